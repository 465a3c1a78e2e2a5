#include <gmock/gmock.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <set>

#include "core/export/model/glb.h"
#include "core/export/model/obj.h"
#include "core/formats/bytes.h"
#include "core/formats/image/image_codec.h"
#include "tests/support/playing.h"

namespace merlon {
namespace {

using testing::HasSubstr;

TEST(Glb, HoldsTheLevelYUpWithItsTexturesAndThings) {
    const Scene scene(room({"{'op':'set-sector','at':[9,9],'floor':32,'ceiling-texture':'F_SKY1'}",
                            "{'op':'place','thing':1,'at':[64,96]}"}),
                      starterAssets());
    const std::string bytes = writeGlb(scene);
    ByteReader in(bytes, 12);
    const std::size_t size = in.u32();
    const auto gltf = nlohmann::json::parse(bytes.substr(20, size));

    ASSERT_EQ(gltf["materials"].size(), 2U) << "the sky is no surface";
    EXPECT_EQ(gltf["materials"][0]["name"], "FLAGSTON");
    const auto& floor = gltf["accessors"][gltf["meshes"][0]["primitives"][0]["attributes"]["POSITION"].get<int>()];
    EXPECT_EQ(floor["min"], nlohmann::json({0, 1, -8}));
    EXPECT_EQ(floor["max"], nlohmann::json({8, 1, 0}));
    const auto& picture = gltf["bufferViews"][gltf["images"][0]["bufferView"].get<int>()];
    EXPECT_EQ(
        must(decodeImage(bytes.substr(28 + size + picture["byteOffset"].get<std::size_t>(), picture["byteLength"]))),
        starterAssets()->textures.get(Name("FLAGSTON"), TextureUse::Flat).image());
    EXPECT_EQ(gltf["nodes"][1]["translation"], nlohmann::json({2, 1, -3}));
    EXPECT_EQ(gltf["nodes"][1]["extras"]["type"], 1);
}

/// The JSON of a level's glTF, and its nodes by name.
struct Exported {
    explicit Exported(const Topology& level, bool collision = false)
        : bytes(writeGlb(Scene(level, assetsOf(level.level())), {.collision = collision})) {
        size = ByteReader(bytes, 12).u32();
        gltf = nlohmann::json::parse(bytes.substr(20, size));
    }
    /// The first whose name starts so; null for none.
    [[nodiscard]] nlohmann::json first(const std::string& list, const std::string& name) const {
        for (const auto& item : gltf.value(list, nlohmann::json::array())) {
            if (item.value("name", "").starts_with(name)) return item;
        }
        return {};
    }
    /// How high a node's mesh is, from its origin.
    [[nodiscard]] double topOf(const std::string& node) const {
        double top = 0;
        for (const auto& primitive : gltf["meshes"][first("nodes", node).at("mesh").get<int>()]["primitives"])
            top = std::max(top,
                           gltf["accessors"][primitive["attributes"]["POSITION"].get<int>()]["max"][1].get<double>());
        return top;
    }
    /// One coordinate of each key of an animation's translation.
    [[nodiscard]] std::vector<float> keysOf(const std::string& animation, std::size_t axis) const {
        const auto& accessor = gltf["accessors"][first("animations", animation).at("samplers")[0]["output"].get<int>()];
        const std::size_t start =
            28 + size + gltf["bufferViews"][accessor["bufferView"].get<int>()].value("byteOffset", 0U);
        std::vector<float> keys(accessor["count"].get<std::size_t>());
        for (std::size_t i = 0; i < keys.size(); ++i) std::memcpy(&keys[i], &bytes[start + 12 * i + 4 * axis], 4);
        return keys;
    }

    std::string bytes;
    std::size_t size = 0;
    nlohmann::json gltf;
};

TEST(Glb, ADoorIsANodeThatOpensAndItsWallsSayWhatTheyMoveAndNeed) {
    const Exported out(
        hallFor("merlon", {"{'op':'make-door','at':[300,64]}", "{'op':'set-wall','at':[300,1],'middle':'STONESND'}",
                           "{'op':'set-wall','at':[250,64],'keys':{'needs':'Key'}}"}));
    const nlohmann::json door = out.first("nodes", "Door ");
    EXPECT_EQ(door.at("translation"), nlohmann::json({10, 0, -2}));
    EXPECT_EQ(out.topOf("Door "), 4);
    const std::vector<float> heights = out.keysOf("Door ", 1);
    EXPECT_EQ(std::tuple(heights.front(), std::ranges::max(heights), heights.back()), std::tuple(0, 124 / 32.0F, 0));
    std::vector<nlohmann::json> needs;
    for (const auto& node : out.gltf["nodes"]) {
        if (!node.value("name", "").starts_with("Action ")) continue;
        EXPECT_EQ(node["extras"].at("moves"), nlohmann::json({door["name"]}));
        EXPECT_EQ(node["extras"].at("on"), nlohmann::json({"use"}));
        needs.push_back(node["extras"].value("needs", nlohmann::json()));
    }
    EXPECT_THAT(needs, testing::UnorderedElementsAre(nlohmann::json(), nlohmann::json::parse(R"([["key"]])")));
    // The door's tracks have no height until it opens.
    std::set<std::string> materials;
    for (const auto& material : out.gltf["materials"])
        EXPECT_TRUE(materials.insert(material["name"].get<std::string>()).second);
    EXPECT_THAT(materials, testing::Contains("STONESND"));
}

TEST(Glb, AnObjectCarriesItsMotionASpriteIsAQuadAndOnlyWhatBlocksHasCollision) {
    const Exported out(
        hallFor("merlon",
                {"{'op':'place','model':':/kit/crate.obj','name':'Cart','at':[128,32],'components':{'motion':{}}}",
                 "{'op':'set-path','at':'Cart','points':[[192,32]]}", presetAt("sprite", "Bush", 500, 64),
                 "{'op':'set-wall','at':[380,64],'middle':'BARSIRON'}"}),
        /*collision=*/true);
    const std::vector<float> places = out.keysOf("Cart", 0);
    EXPECT_EQ(std::pair(places.front(), std::ranges::max(places)), std::pair(4.0F, 6.0F));
    EXPECT_GT(out.topOf("Bush sprite"), 1);
    EXPECT_EQ(out.first("nodes", "Level")["name"], "Level-col");
    EXPECT_EQ(out.first("nodes", "Hangings")["name"], "Hangings");
}

TEST(Obj, NamesFromTheLevelCannotLeadOutOfItsFolder) {
    const ObjFiles files = writeObj(
        Scene(room({"{'op':'set-sector','at':[9,9],'floor-texture':'../x y'}"}), starterAssets()), 32, "my level");
    EXPECT_THAT(files.obj, testing::StartsWith("mtllib my_level.mtl\n"));
    EXPECT_THAT(files.obj, HasSubstr("\nv 8 4 -8\n"));
    EXPECT_THAT(files.companions, testing::Contains(testing::Field(&Lump::name, "my_level_textures/___X_Y.png")));
    EXPECT_THAT(files.companions.back().bytes, HasSubstr("map_Kd my_level_textures/STONEGRY.png"));
}

}  // namespace
}  // namespace merlon

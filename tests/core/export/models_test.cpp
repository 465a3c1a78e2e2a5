#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/export/model/glb.h"
#include "core/export/model/obj.h"
#include "core/formats/bytes.h"
#include "core/formats/image/image_codec.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::HasSubstr;

TEST(Glb, HoldsTheLevelYUpWithItsTexturesAndThings) {
    const Scene scene(room({"{'op':'set-sector','at':[9,9],'floor':32,'ceiling-texture':'F_SKY1'}",
                            "{'op':'place','thing':1,'at':[64,96]}"}),
                      starterAssets());
    const std::string bytes = writeGlb(scene, 32);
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

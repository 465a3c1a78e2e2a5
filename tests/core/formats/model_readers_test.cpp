#include "core/formats/model/model_readers.h"

#include <gmock/gmock.h>

#include "core/checks/problems.h"
#include "core/formats/bytes.h"
#include "core/formats/image/image_codec.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "core/storage/model_files.h"
#include "core/storage/pictures.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ModelReading : public testing::Test {
protected:
    Result<Model> read(const std::string& name, std::string_view bytes) {
        std::vector<std::string> files;
        return diskReaders().model({scratch.write(name, bytes)}, files);
    }
    ModelMesh meshOf(const std::string& name, std::string_view bytes, const ModelLook& look = {.unit = 1},
                     double seconds = 0) {
        return {std::make_shared<Model>(must(read(name, bytes))), look, seconds};
    }

    Scratch scratch;
};

/// Signed, so that a triangle which faces down counts against the rest.
std::vector<double> planAreas(const ModelMesh& mesh) {
    std::vector<double> areas;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t which) {
            return vectorOf(mesh.vertices[mesh.indices[i + which]].position);
        };
        areas.push_back(crossed(corner(1) - corner(0), corner(2) - corner(0)).z() / 2);
    }
    return areas;
}

TEST_F(ModelReading, AConcaveFaceIsFilledInsideHoweverTheFileWasSaved) {
    const std::vector<double> areas = planAreas(meshOf("a.OBJ",
                                                       "\xEF\xBB\xBFv 3 0 -1\r\nV\t1 0 -1 # notch\r\nv 1,0 0 -3\rv 0 0 "
                                                       "-3e0\nv 0 0 0\nv +3 0 0\nf 1 2 3 \\\n -3 -2 -1"));
    EXPECT_THAT(areas, testing::AllOf(testing::SizeIs(4), testing::Each(testing::Gt(0))));
    EXPECT_EQ(std::accumulate(areas.begin(), areas.end(), 0.0), 5);
}

TEST_F(ModelReading, ASmoothingGroupBlendsNormalsUnlessTheLookIsFlat) {
    const std::string roof = "v 0 0 0\nv 1 1 0\nv 1 1 -1\nv 2 0 0\ns 1\nf 1 2 3\nf 2 4 3\n";
    EXPECT_THAT(meshOf("a.obj", roof).vertices[1].normal, ElementsAre(0, 0, 1));
    EXPECT_NEAR(meshOf("a.obj", roof, {.normals = ModelLook::Normals::Flat}).vertices[1].normal[0], -std::sqrt(0.5),
                1e-6);
}

TEST_F(ModelReading, ATextureIsFoundByAWindowsPathAndProjectedWhereThereAreNoCoordinates) {
    scratch.write("Maps/Old Wood.png", encodePng(Image(16, 16, rgb(9, 9, 9))));
    scratch.write("my lib.mtl", "newmtl a\nmap_Kd -s 1 1 1 -clamp on maps\\old wood.PNG\nnewmtl b\nmap_Kd gone.png\n");
    const ModelMesh mesh =
        meshOf("a.obj", "mtllib my lib.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 -1\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n", {});
    EXPECT_EQ(mesh.parts[0].shown->width(), 16);
    EXPECT_EQ(mesh.vertices[1].u, 2);
    EXPECT_THAT(mesh.model->warnings, ElementsAre("its texture gone.png: there is no such file"));
}

TEST_F(ModelReading, StlIsToldApartByItsContentAndNotItsFirstWord) {
    std::string binary = std::string("solid, but binary").append(63, ' ');
    appendBytes<std::uint32_t>(binary, 1);
    appendBytes(binary, std::array<float, 12>{0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 2, 0});
    const ModelLook upright{.unit = 1, .zUp = true};
    EXPECT_THAT(planAreas(meshOf("a.stl", binary + std::string(3, '\0'), upright)), ElementsAre(2));
    EXPECT_THAT(planAreas(meshOf("a.stl",
                                 "SOLID vertex\r\nFacet normal 0 0 1\nouter loop\nVERTEX 0 0 0\nvertex 2 0 0\nvertex 0 "
                                 "2 0\nEndLoop\nendfacet\n",
                                 upright)),
                ElementsAre(2));
    EXPECT_THAT(errorOf(read("a.stl", binary)), HasSubstr("truncated"));
}

TEST_F(ModelReading, AMistakeIsNamedWithItsLine) {
    EXPECT_EQ(errorOf(read("a.obj", "v 0 0 0\n\nf 1 2 77\n")), "line 3: a face uses vertex 2, but there are 1");
    EXPECT_EQ(errorOf(read("a.obj", "v 0 nan 0\n")), "line 1: \"nan\" is not a number");
    EXPECT_EQ(errorOf(read("a.obj", "# nothing\n")), "the model has no faces");
    EXPECT_THAT(errorOf(read("a.gltf",
                             R"({"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"]})")),
                HasSubstr("without compression"));
}

TEST_F(ModelReading, ASkinnedGltfPlaysItsAnimationAndARangePastItsBufferIsRefused) {
    std::string data;
    appendBytes(data, std::array<float, 9>{0, 0, 0, 1, 0, 0, 0, 0, -1});
    appendBytes(data, std::array<std::uint8_t, 12>{0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0});
    appendBytes(data, std::array<float, 20>{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, /* times */ 0, 2, /* shifts */ 0,
                                            0, 0, 0, 8, 0});
    scratch.write("a b.bin", data);
    std::string text =
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {}],
        "skins": [{"joints": [1, 2]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "animations": [{"name": "Wave", "samplers": [{"input": 3, "output": 4}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}],
        "buffers": [{"uri": "a%20b.bin", "byteLength": 128}], "bufferViews": [{"buffer": 0, "byteLength": 128}], "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "count": 3, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 3, "type": "VEC4"}, {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 104, "componentType": 5126, "count": 2, "type": "VEC3"}]})";
    const ModelMesh waving = meshOf("a.gltf", text, {.unit = 1, .animation = "Wave"}, 2.5);
    EXPECT_THAT(waving.vertices[1].position, ElementsAre(1, 0, 2));
    EXPECT_THAT(waving.vertices[2].position, ElementsAre(0, 1, 0));
    const Topology level = edited({}, {"{'op':'place','model':'" + scratch.path("a.gltf") + "','at':[0,0]}"});
    must(exportModel(scratch.path("out.glb"), Scene(level, starterAssets()), {.trust = Trust::everything()}));
    const ModelMesh back =
        meshOf("out.glb", must(readFile(scratch.path("out.glb"))), {.unit = 1, .animation = "Wave"}, 2.5);
    EXPECT_THAT(back.vertices.at(1).position, ElementsAre(1, 0, 2)) << "an export keeps the skin and its animation";
    EXPECT_THAT(errorOf(read("a.gltf", text.replace(text.find("104"), 3, "120"))), HasSubstr("truncated"));
}

TEST_F(ModelReading, ExportedInstancesShareAMeshAndComeBackWhereTheyStood) {
    const Topology level = edited(
        {}, {"{'op':'place','model':':/kit/crate.obj','at':[0,0],'scale':[1,2,3],'angle':30,'name':'a'}",
             "{'op':'place','model':':/kit/crate.obj','at':[200,50,70],'pitch':20,'components':{'light':{'range':99}}}",
             "{'op':'parent','at':[200,50],'to':'a'}"});
    const Scene scene(level, starterAssets());
    for (const char* name : {"out.glb", "out.obj"}) {
        must(exportModel(scratch.path(name), scene, {.trust = Trust::everything()}));
        const ModelMesh back = meshOf(name, must(readFile(scratch.path(name))), {});
        EXPECT_EQ(back.indices.size(), 2 * scene.props().find(ObjectId(0))->mesh->indices.size());
        EXPECT_NEAR(back.bounds.high[2], scene.bounds().high[2], 1) << name;
        EXPECT_NEAR(back.bounds.low[1], scene.bounds().low[1], 0.01) << name;
    }
    const std::string glb = must(readFile(scratch.path("out.glb")));
    EXPECT_THAT(glb, testing::AllOf(HasSubstr(R"("range":99.0)"), HasSubstr(R"("file":"crate.obj")"),
                                    testing::Not(HasSubstr(R"("mesh":1)"))));
}

TEST_F(ModelReading, PathsAreSavedRelativeAndAMissingOrHugeModelIsAProblemAndNoLoss) {
    const std::string giant = scratch.write("art/giant.obj", "v 0 0 0\nv 1800 0 0\nv 0 0 -1\nf 1 2 3\n");
    const Topology level =
        edited({}, {"{'op':'place','thing':1,'at':[0,0]}", "{'op':'place','model':'" + giant + "','at':[0,0]}",
                    "{'op':'place','model':'" + scratch.path("gone.glb") + "','at':[9,0]}"});
    must(saveLevel(scratch.path("a.merlon"), level.level()));
    EXPECT_THAT(must(readFile(scratch.path("a.merlon"))), HasSubstr(R"("file": "art/giant.obj")"));
    EXPECT_EQ(must(openLevel(scratch.path("a.merlon"))), level.level());
    const std::vector<Problem> problems = findProblems(level, *starterAssets());
    ASSERT_EQ(problems.size(), 2U);
    EXPECT_EQ(std::pair(problems[0].kindName(), problems[1].kindName()),
              (std::pair<std::string_view, std::string_view>("missing-file", "model-size")));
    const Scene fixed(must(fixProblems(level, *starterAssets(), problems)), starterAssets());
    EXPECT_FLOAT_EQ(fixed.props().find(ObjectId(1))->bounds.longestSide(), 57.6F);
    EXPECT_EQ(fixed.props().find(ObjectId(2))->bounds.longestSide(), 32);
    EXPECT_THAT(must(saveLevel(scratch.path("a.wad"), level.level(), {.nodes = false})),
                testing::Contains(HasSubstr("left out 2 other objects")));
}

TEST_F(ModelReading, AMissingPanoramaIsAProblem) {
    const auto problemsWith = [](const std::string& name) {
        return findFileProblems(edited({}, {"{'op':'set-environment','to':{'panorama':'" + name + "'}}"}).level(),
                                *starterAssets());
    };
    EXPECT_THAT(problemsWith("SKYPEAKS"), testing::IsEmpty());
    EXPECT_THAT(problemsWith("NOSUCH"), ElementsAre(testing::Field(&Problem::message, HasSubstr("NOSUCH"))));
}

TEST_F(ModelReading, AnIconFillsItsFrameWithoutTouchingItAndIsDrawnAgainWhenItsMaterialChanges) {
    const std::string model = scratch.write("a.obj", "mtllib a.mtl\nusemtl a\nv -9 0 0\nv 9 0 0\nv 0 40 0\nf 1 2 3\n");
    const auto icon = [&](const std::string& colour) {
        scratch.write("a.mtl", "newmtl a\nKd " + colour);
        return must(decodeImage(iconFor(model, *starterAssets(), 32, scratch.path("cache"))));
    };
    const Image red = icon("1 0 0");
    EXPECT_GT(redOf(red.at(16, 24)), 150U);
    for (int i = 0; i < 32; ++i) EXPECT_EQ(red.at(i, 0) | red.at(0, i) | red.at(i, 31) | red.at(31, i), 0U);
    EXPECT_EQ(redOf(icon("0 0.9 0").at(16, 24)), 0U);
}

TEST_F(ModelReading, AGameAddsItsOwnTypedProperties) {
    scratch.write(
        "game/merlon.json",
        R"({"components": [{"type": "loot", "properties": [{"key": "gold", "kind": "whole", "default": 5, "most": 99}]}],
                                          "objects": [{"type": "chest", "components": {"loot": {"gold": 20}}}]})");
    Warnings warnings;
    const AssetsPtr assets = loadAssets(must(newLevel({.resources = {scratch.path("game")}})), warnings);
    EXPECT_THAT(warnings, ElementsAre());
    EXPECT_EQ(assets->definitions.properties("loot", {}).number({"gold"}), 5);
    EXPECT_EQ(assets->definitions.properties("loot", assets->definitions.objects.at("chest").components[0].second)
                  .number({"gold"}),
              20);
    EXPECT_THAT(errorOf(assets->definitions.components.at("loot").properties[0].checked(100.0)), HasSubstr("to 99"));
}

}  // namespace

}  // namespace merlon

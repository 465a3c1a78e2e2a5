#include <gmock/gmock.h>

#include <QBuffer>
#include <QImage>
#include <nlohmann/json.hpp>

#include "core/formats/bytes.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/json/base64.h"
#include "core/render/pictures.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "core/storage/model_files.h"
#include "core/storage/pictures.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::HasSubstr;

constexpr Colour kPureRed = rgb(255, 0, 0);
constexpr Colour kPureBlue = rgb(0, 0, 255);

/// A glTF of a square that stands upright, with its texture laid three times across it: red, then blue.
class ModelMaterials : public testing::Test {
protected:
    ModelMaterials() {
        std::string numbers;
        for (const int number : {0, 0, 0, 3, 0, 0, 0, 3, 0, 3, 3, 0, 0, 0, 3, 0, 0, 1, 3, 1})
            appendBytes(numbers, static_cast<float>(number));
        scratch.write("a+b.bin", numbers);
        paint(255);
    }

    void paint(unsigned alpha) const {
        Image picture(2, 1, rgb(255, 0, 0, alpha));
        picture.at(1, 0) = rgb(0, 0, 255, alpha);
        scratch.write("caf\u0065\u0301.png", encodePng(picture));
    }

    [[nodiscard]] Level opened() const { return must(openLevel(scratch.write("in.gltf", file.dump()))); }

    static Scene sceneOf(const Level& level) {
        Warnings unheeded;
        return {Topology(level), loadAssets(level, unheeded)};
    }

    /// The level after it has been exported to a file of that name.
    [[nodiscard]] Level through(const std::string& name, const Level& level) const {
        must(exportModel(scratch.path(name), sceneOf(level), {.trust = Trust::everything()}));
        return must(openLevel(scratch.path(name)));
    }

    /// Of the square, from the front.
    [[nodiscard]] Image pictureOf(const Level& level) const {
        const Camera camera{{48, -48, 48}, 90, 0};
        must(savePicture(scratch.path("seen.png"), sceneOf(level), {.width = 60, .height = 60, .camera = camera}));
        return must(decodeImage(must(readFile(scratch.path("seen.png")))));
    }

    static char letterOf(Colour seen) {
        if (redOf(seen) > 100 && blueOf(seen) < 20) return 'r';
        return blueOf(seen) > 100 && redOf(seen) < 20 ? 'b' : '.';
    }

    /// The colours of the square's six stripes, with a dot for a hole.
    [[nodiscard]] std::string stripesOf(const Level& level) const {
        const Image seen = pictureOf(level);
        std::string letters;
        for (int x = 5; x < 60; x += 10) letters += letterOf(seen.at(x, 30));
        return letters;
    }

    void expectEverywhere(const std::string& stripes) const {
        EXPECT_EQ(stripesOf(opened()), stripes);
        for (const char* name : {"out.glb", "out.obj"}) EXPECT_EQ(stripesOf(through(name, opened())), stripes) << name;
    }

    Scratch scratch;
    nlohmann::json file = nlohmann::json::parse(R"({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0, "mode": 5}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "buffers": [{"byteLength": 80, "uri": "a+b.bin"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 32}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2"}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{}], "images": [{"uri": "caf\u00e9.png"}]})");
    nlohmann::json& material = file["materials"][0];
};

TEST_F(ModelMaterials, WrapModesHoldInThePictureAndInExports) {
    expectEverywhere("rbrbrb");
    file["samplers"][0]["wrapS"] = 33648;
    expectEverywhere("rbbrrb");
    file["samplers"][0]["wrapS"] = 33071;
    expectEverywhere("rbbbbb");
    file["samplers"][0]["wrapT"] = 33071;
    expectEverywhere("rbbbbb");
}

TEST_F(ModelMaterials, AlphaIsIgnoredOrCutAsTheMaterialSays) {
    paint(77);
    expectEverywhere("rbrbrb");
    material["alphaMode"] = "MASK";
    expectEverywhere("......");
    material["alphaCutoff"] = 0.2;
    expectEverywhere("rbrbrb");
    material["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, 0.5};
    expectEverywhere("......");
}

TEST_F(ModelMaterials, ABlendedSurfaceIsMixedWithWhatIsBehindIt) {
    paint(128);
    const double opaque = redOf(pictureOf(opened()).at(5, 30));
    material["alphaMode"] = "BLEND";
    material["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, 0.5};
    for (const Level& level : {opened(), through("out.glb", opened()), through("out.obj", opened())})
        EXPECT_NEAR(redOf(pictureOf(level).at(5, 30)), opaque / 4 + redOf(kVoidColour) * 0.75, 3);
}

TEST_F(ModelMaterials, SpecularGlossinessAndATransformsOwnCoordinatesAreRead) {
    auto& attributes = file["meshes"][0]["primitives"][0]["attributes"];
    attributes = {{"POSITION", 0}, {"TEXCOORD_1", 1}};
    material = nlohmann::json::parse(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture":
        {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1, "offset": [0.5, 0]}}}}}})");
    file["extensionsRequired"] = {"KHR_materials_pbrSpecularGlossiness", "KHR_texture_transform"};
    expectEverywhere("brbrbr");
}

TEST_F(ModelMaterials, AWebpInADataUriIsRead) {
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(kPureBlue);
    QBuffer webp;
    ASSERT_TRUE(image.save(&webp, "webp", 100));
    file["images"][0]["uri"] = "data:image/webp;base64," + toBase64(webp.data().toStdString());
    file["textures"][0] = {{"extensions", {{"EXT_texture_webp", {{"source", 0}}}}}};
    file["extensionsRequired"] = {"EXT_texture_webp"};
    EXPECT_EQ(stripesOf(opened()), "bbbbbb");
}

TEST_F(ModelMaterials, InstancesAreAllThereAndAnUnknownExtensionIsNamed) {
    file["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = 0;
    const Scene scene = sceneOf(opened());
    const ModelMesh& mesh = *scene.props().all().begin()->second.mesh;
    EXPECT_EQ(mesh.indices.size(), 4 * 6);
    EXPECT_EQ(mesh.bounds.high[0], 6 * 32);
    file["extensionsRequired"] = {"ACME_folded_space"};
    EXPECT_THAT(errorOf(openLevel(scratch.write("in.gltf", file.dump()))), HasSubstr("ACME_folded_space"));
}

TEST_F(ModelMaterials, AnObjMayHaveWhatExportersReallyWrite) {
    scratch.write("in.mtl", "newmtl a\nKd 0.5\nnewmtl b\nKd spectral x.rfl\nnewmtl c\nKd 1 0 0 # red\n");
    const Level level = must(openLevel(
        scratch.write("in.obj",
                      "mtllib in.mtl\nv 0 0 0\nv 9 0 0\nv 0 9 0\nvn -1.#IND00 -1.#IND00 -1.#IND00\nvt nan nan\n"
                      "usemtl c\nf 1/1/1 2/1/1 3/1/1\nf 1 2\n")));
    EXPECT_EQ(stripesOf(level), "rrrrrr");
}

TEST_F(ModelMaterials, AnObjKeepsItsVertexColoursAndAnStlItsAxes) {
    const Level level =
        must(openLevel(scratch.write("in.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 0 1\nv 0 5 0 0 0 1\nf 1 2 3\n")));
    const Scene coloured = sceneOf(through("out.obj", level));
    const std::vector<ModelVertex>& vertices = coloured.props().all().begin()->second.mesh->vertices;
    EXPECT_EQ(vertices.at(0).colour, kPureRed);
    EXPECT_EQ(vertices.at(1).colour, kPureBlue);
    EXPECT_EQ(sceneOf(through("second.stl", through("first.stl", level))).bounds().high[2], 5 * 32);
}

TEST_F(ModelMaterials, AWallWithoutATextureIsNotExported) {
    const Level bare = room({"{'op': 'set-wall', 'at': [2, 128], 'middle': ''}"}).level();
    EXPECT_EQ(sceneOf(through("out.stl", bare)).props().all().begin()->second.mesh->indices.size(), 5 * 6);
}

}  // namespace
}  // namespace merlon

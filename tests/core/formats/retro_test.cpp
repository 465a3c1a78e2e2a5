#include <gmock/gmock.h>

#include "core/assets/colours.h"
#include "core/compile/scripted_walk.h"
#include "core/edit/terrain/blocks.h"
#include "core/editor/walk.h"
#include "core/formats/image/image_codec.h"
#include "core/render/pictures.h"
#include "core/scene/facts.h"
#include "core/storage/asset_loading.h"
#include "core/storage/level_io.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::HasSubstr;

TEST(Palettes, APictureHasOnlyThePalettesColoursInLargePixels) {
    const Scene scene(
        room({"{'op':'set-palette','to':'rgbi'}", "{'op':'set-environment','to':{'dither':1,'rows':30}}"}),
        starterAssets());
    const Image picture = pictureFrom(scene, {}, {{32, 32, 41}, 45, 0}, 120, 90, Rasteriser::Shading::Gouraud);
    for (const ColourCount& count : coloursOf(picture))
        EXPECT_THAT(paletteFrom("rgbi").value(), testing::Contains(count.colour));
    EXPECT_GT(coloursOf(picture).size(), 3U);
    for (int x = 0; x < 120; ++x) EXPECT_EQ(picture.at(x, 47), picture.at(x - x % 3, 45));
}

TEST(Palettes, DitheringKeepsTheMeanAndAPaletteComesFromAPictureOrAGame) {
    const auto table = PaletteTable::of("#000000 #FFFFFF", 1);
    int white = 0;
    for (int i = 0; i < 16; ++i) white += table->at(rgb(128, 128, 128), i % 4, i / 4) == rgb(255, 255, 255);
    EXPECT_EQ(white, 8);
    int green = 0;
    for (int i = 0; i < 16; ++i)
        green += PaletteTable::of("rgbi", 1)->at(rgb(60, 110, 50), i % 4, i / 4) == rgb(0, 170, 0);
    EXPECT_GE(green, 4);
    const Scratch scratch;
    Image picture(3, 1, rgb(1, 2, 3));
    picture.at(0, 0) = rgb(255, 0, 0);
    EXPECT_EQ(must(paletteIn(scratch.write("a.png", encodePng(picture)))), "#010203 #ff0000");
    EXPECT_EQ(paletteFrom(must(doomPaletteFor({}))).value().size(), 256U);
    EXPECT_FALSE(paletteFrom("#12"));
}

TEST(Atlases, TilesAreTexturesByName) {
    const Scratch scratch;
    Image sheet(7, 4);
    sheet.at(5, 2) = rgb(9, 8, 7);
    scratch.write("my sheet.png", encodePng(sheet));
    const std::string start =
        "\xEF\xBB\xBF{\"Image\": \"my sheet.png\",\r\n\"tile\": [2, 2], \"margin\": 1, \"spacing\": 1, \"zoom\": 4, "
        "\"names\": ";
    Warnings warnings;
    const AssetsPtr assets = loadAssets(
        must(newLevel({.resources = {scratch.write("a.atlas.json", start + R"(["", "moss"]})")}})), warnings);
    const Image& tile = assets->textures.get(Name("MOSS"), TextureUse::Flat).image();
    EXPECT_EQ(std::tuple(tile.width, tile.at(4, 7), tile.at(3, 7)), std::tuple(8, rgb(9, 8, 7), 0U));
    EXPECT_THAT(errorOf(openResource(scratch.write("b.atlas.json", start + R"(["a", "b", "c"]})"))),
                HasSubstr("b.atlas.json: it has 3 names, but its picture has 2 tiles"));
}

TEST(Blocks, ColumnsOfOneHeightMergeAndStopThePlayer) {
    const BlockOptions options{
        .size = 64, .across = 4, .storeys = 2, .top = Name("SNOWPACK"), .side = Name("CLIFFRCK")};
    const Image heights = must(blockHeights({4, 2, {0, 0, 5, 9, 0, 0, 5, 9}}, options));
    const Topology level =
        must(addBitmapLevel({}, must(levelFromBlocks(heights, options, {})), factsOf(*starterAssets())));
    EXPECT_EQ(level.level().sectors.size(), 4U);
    EXPECT_EQ(floorAreas(level).at(128), 64 * 128);
    EXPECT_EQ(sectorAt(level, 9, 9).floor.texture, options.top);
    EXPECT_EQ(level.level().side(sideAt(level, 120, 64))->lower, options.side);
    EXPECT_EQ(level.level().segment(sideAt(level, 120, 64)).length(), 128);
    EXPECT_NEAR(must(walkThrough(level, *starterAssets(), pointAt(32, 64), {pointAt(220, 64)}, false)).feet.x(), 112,
                0.1);
}

class Rigs : public testing::Test {
protected:
    /// Two triangles that each have their own copies of the two corners between them.
    Model rigged(const std::string& rig) {
        scratch.write("Arm.RIG.json", rig);
        return read(scratch.write(
            "arm.obj",
            "v 1 0 0\nv 2 0 0\nv 1 1 0\ng Hand\nf 1 2 3\nv 0 0 0\nv 1 0 0\nv 1 1 0\ng upper arm\nf 4 5 6\n"));
    }
    static Model read(const std::string& path) {
        std::vector<std::string> files;
        return must(diskReaders().model({path}, files));
    }
    Scratch scratch;
};

TEST_F(Rigs, ASeamGoesToTheBoneNearerTheRootAndSurvivesGltf) {
    const Model model =
        rigged(R"({"bones": [{"name": "hand", "parent": "upper arm", "at": [1, 0, 0]}, {"name": "Upper Arm"}],
        "animations": [{"name": "bend", "keys": [{"bone": "hand", "time": 2, "turn": [0, 120, 0]}, {"bone": "hand", "time": 0, "turn": [0, 60, 0], "move": [0, 3, 0]}]}]})");
    Warnings unheeded;
    const Level level = must(openLevel(scratch.path("arm.obj")));
    must(exportModel(scratch.path("arm.glb"), Scene(Topology(level), loadAssets(level, unheeded)),
                     {.trust = Trust::everything()}));
    for (const Model& each : {model, read(scratch.path("arm.glb"))}) {
        const std::vector<ModelVertex> bent = each.posed("bend", 1);
        ASSERT_EQ(bent.size(), 6U);
        for (std::size_t i = 0; i < bent.size(); ++i) {
            const Vector3 rest = vectorOf(each.vertices[i].position);
            EXPECT_LT((vectorOf(bent[i].position) - (rest.x() == 2 ? Vector3(1, 3, -1) : rest)).norm(), 1e-5) << i;
        }
    }
}

TEST_F(Rigs, ABadSkeletonIsAWarningThatNamesItsFile) {
    EXPECT_THAT(rigged(R"({"bones": [{"name": "a", "parent": "a"}]})").warnings,
                testing::ElementsAre(HasSubstr("arm.rig.json: the parent \"a\"")));
    EXPECT_THAT(rigged(R"({"bones": [{"name": "hand"}, {"name": "claw", "parent": "hand"}]})").warnings,
                testing::ElementsAre(HasSubstr("the bone \"claw\" has no group")));
}

}  // namespace

}  // namespace merlon

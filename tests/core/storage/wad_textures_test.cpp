#include <QFile>

#include "core/formats/image/image_codec.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/resources.h"
#include "tests/core/storage/wad_fixture.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Both are in Doom's palette.
constexpr Colour kDoomRed = rgb(255, 0, 0);
constexpr Colour kDoomBlue = rgb(0, 0, 255);

class WadTextures : public WithWads {
protected:
    [[nodiscard]] static Name onEastWall(const Topology& map) {
        return map.level().side(sideAt(map, 254, 128))->middle;
    }
    [[nodiscard]] Image eastWallOf(const std::string& wad) const { return wallInEngine({wad}, onEastWall(mapIn(wad))); }
};

TEST_F(WadTextures, AMapOfAProjectGetsNoCopiesOfItsPictures) {
    paint("textures/MYWALL", kDoomRed, 96, 256);
    paint("flats/MYFLAT", kDoomRed, 128, 128);
    scratch.write("art/maps/MAP01.wad", "");
    const Level level =
        roomWith({art}, {"{'op':'paint','at':[9,9],'part':'walls','texture':'MYWALL'}",
                         "{'op':'set-sector','at':[9,9],'floor-texture':'MYFLAT','ceiling-texture':'MYFLAT'}"});
    EXPECT_THAT(save("art/maps/MAP01.wad", level, {.format = MapFormat::Udmf}), IsEmpty());
    EXPECT_THAT(lumpNamesOf("art/maps/MAP01.wad"), ElementsAre("MAP01", "TEXTMAP", "ZNODES", "ENDMAP"));
}

TEST_F(WadTextures, ARepaintedPictureIsEmbeddedAgain) {
    for (const Colour colour : {kDoomRed, kDoomBlue}) {
        paint("MYWALL", colour);
        save("a.wad", roomWith({art}, {eastWall("MYWALL")}));
        EXPECT_EQ(eastWallOf("a.wad").at(5, 5), colour);
    }
}

TEST_F(WadTextures, OneThatIsNoLongerUsedGoesUnlessAnotherMapShowsIt) {
    paint("MYWALL", kDoomRed);
    for (const char* map : {"MAP01", "MAP02"}) save("a.wad", roomWith({art}, {eastWall("MYWALL")}), {map});
    save("a.wad", roomWith({}), {"MAP01"});
    EXPECT_EQ(wallInEngine({"a.wad"}, Name("MYWALL")).at(5, 5), kDoomRed);
    save("a.wad", roomWith({}), {"MAP02"});
    EXPECT_THAT(bytesOf("a.wad"), Not(HasSubstr("MYWALL")));
}

TEST_F(WadTextures, APackThatIsAddedLaterKeepsItsPatches) {
    paint("PACKED", kDoomBlue);
    save("made.wad", roomWith({art}, {eastWall("PACKED")}), {"MAP30"});
    const std::string pack = scratch.write("pack.wad", replaced(bytesOf("made.wad"), "MERLONTX", "ANYOTHER"));
    paint("MYWALL", kDoomRed);
    QFile::remove(scratch.path("art/PACKED.png").c_str());
    const std::string west = "{'op':'set-wall','at':[2,128],'middle':'MYWALL'}";
    save("a.wad", roomWith({art}, {west}));
    save("a.wad", roomWith({pack, art}, {west, eastWall("PACKED")}));
    EXPECT_EQ(wallInEngine({"pack.wad", "a.wad"}, Name("PACKED")).at(5, 5), kDoomBlue);
    EXPECT_EQ(wallInEngine({"pack.wad", "a.wad"}, Name("MYWALL")).at(5, 5), kDoomRed);
}

TEST_F(WadTextures, LongNamesStayApartAndComeBackWhenTheWadIsOpened) {
    paint("brick_wall_01", kDoomRed);
    paint("brick_wall_02", kDoomBlue);
    save("a.wad", roomWith({art}, {"{'op':'paint','at':[9,9],'part':'walls','texture':'brick_wall_01'}",
                                   eastWall("brick_wall_02")}));
    EXPECT_EQ(eastWallOf("a.wad").at(5, 5), kDoomBlue);
    const Topology map = mapIn("a.wad");
    EXPECT_EQ(wallInEngine({"a.wad"}, map.level().side(sideAt(map, 2, 128))->middle).at(5, 5), kDoomRed);
    EXPECT_EQ(onEastWall(Topology(must(openLevel(scratch.path("a.wad"))))).upper(), Name("BRICK_WALL_02"));
}

TEST_F(WadTextures, APictureThatReplacesTheGamesDoesSoInTheEngine) {
    paint("STARTAN2", kDoomBlue);
    save("a.wad", roomWith({game, art}, {eastWall("STARTAN2")}));
    EXPECT_EQ(eastWallOf("a.wad").at(5, 5), kDoomBlue);
}

TEST_F(WadTextures, AShortPictureIsStackedOnAWallButNotInAnOpening) {
    Image bars(64, 32, kDoomRed);
    bars.at(0, 0) = 0;
    scratch.write("art/BARS.png", encodePng(bars));
    save("a.wad", roomWith({art}, {eastWall("BARS"), "{'op':'draw','points':[[128,0],[128,256]]}",
                                   "{'op':'set-wall','at':[126,128],'middle':'BARS'}"}));
    EXPECT_EQ(eastWallOf("a.wad").height, 128);
    EXPECT_EQ(eastWallOf("a.wad").at(5, 127), kDoomRed);
    const Topology map = mapIn("a.wad");
    const Image hung = wallInEngine({"a.wad"}, map.level().side(sideAt(map, 126, 128))->middle);
    EXPECT_EQ(hung.height, 32);
    EXPECT_EQ(alphaOf(hung.at(0, 0)), 0);
}

TEST_F(WadTextures, ASwitchBringsItsOtherPictureAndTheGamesPairsStay) {
    paint("SW1MINE", kDoomRed);
    paint("SW2MINE", kDoomBlue);
    save("a.wad", roomWith({art}, {eastWall("SW1MINE")}));
    EXPECT_EQ(wallInEngine({"a.wad"}, Name("SW2MINE")).at(5, 5), kDoomBlue);
    using namespace std::string_literals;
    EXPECT_THAT(lumpOf("a.wad", "SWITCHES"), HasSubstr("SW1MINE\0\0SW2MINE\0\0"s));
    EXPECT_THAT(lumpOf("a.wad", "SWITCHES"), HasSubstr("SW1BRCOM\0SW2BRCOM\0"s));
}

TEST_F(WadTextures, TheSkyHasTheGamesName) {
    const Warnings warnings = save(
        "a.wad", roomWith({game}, {"{'op':'set-sector','at':[9,9],'ceiling-texture':'F_SKY'}", eastWall("F_SKY1")}));
    EXPECT_EQ(sectorAt(mapIn("a.wad"), 9, 9).ceiling.texture, Name("F_SKY1"));
    EXPECT_EQ(onEastWall(mapIn("a.wad")), Name("SKY1"));
    EXPECT_THAT(warnings, Contains(HasSubstr("no sky for a wall")));
}

TEST_F(WadTextures, AMappersFlatNeedsNoStartMarkerAndIsNotTouched) {
    const std::string flat(4096, '\xB0');
    const std::string path = scratch.write("a.wad", Wad().withMap({{"MYFLAT", flat}, {"F_END", ""}}));
    const Warnings warnings =
        save("a.wad", roomWith({path}, {"{'op':'set-sector','at':[9,9],'floor-texture':'MYFLAT'}"}));
    EXPECT_THAT(warnings, Not(Contains(HasSubstr("MYFLAT"))));
    EXPECT_THAT(lumpNamesOf("a.wad"), Contains("MYFLAT").Times(1));
    EXPECT_EQ(lumpOf("a.wad", "MYFLAT"), flat);
}

TEST_F(WadTextures, LumpsThatAnotherProgramHasChangedAreTheMappers) {
    paint("MYWALL", kDoomRed);
    save("a.wad", roomWith({art}, {eastWall("MYWALL")}));
    const std::string path =
        scratch.write("a.wad", replaced(bytesOf("a.wad"), std::string(128, '\xB0'), std::string(128, '\xC8')));
    ASSERT_EQ(eastWallOf("a.wad").at(5, 5), kDoomBlue);
    save("a.wad", roomWith({path}));
    EXPECT_EQ(wallInEngine({"a.wad"}, Name("MYWALL")).at(5, 5), kDoomBlue);
}

TEST_F(WadTextures, TheFixtureOpensWithItsNamesAndResources) {
    const Topology level(must(openLevel(sourcePath("tests/fixtures/embedded-1.wad"))));
    EXPECT_EQ(onEastWall(level).upper(), Name("BRICK_WALL_01"));
    EXPECT_THAT(level.level().settings->resources, Contains(testing::EndsWith("tests/fixtures/embedded-1-art")));
    Warnings unheeded;
    const AssetsPtr assets = loadAssets(level.level(), unheeded);
    EXPECT_EQ(assets->textures.get(onEastWall(level), TextureUse::Wall).image().at(5, 5), kDoomRed);
}

}  // namespace
}  // namespace merlon

#include "core/edit/build/wiring.h"

#include <gmock/gmock.h>

#include "core/compile/reach.h"
#include "core/edit/texture/texturing.h"
#include "core/game/links.h"
#include "core/level/texture_placement.h"
#include "core/scene/facts.h"
#include "tests/support/games.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A start room, a gateway 32 deep, and a room beyond.
std::vector<std::string> gatedRooms(const std::vector<std::string>& more = {}) {
    std::vector<std::string> operations{drawBox(0, 0, 256, 256), drawBox(256, 64, 288, 192), drawBox(288, 0, 544, 256),
                                        "{'op':'place','thing':1,'at':[64,64]}"};
    operations.insert(operations.end(), more.begin(), more.end());
    return operations;
}

constexpr const char* kSwitchForGate = "{'op':'wire','wall':[128,255],'to':[272,128],'does':'open'}";

TEST(Wiring, ASwitchOpensAGateInEveryGameAndFormat) {
    for (const OpenOptions& options : {OpenOptions{.game = "doom"},
                                       {.game = "boom"},
                                       {.game = "gzdoom"},
                                       {.game = "hexen"},
                                       {.game = "heretic"},
                                       {.game = "merlon"}}) {
        const Topology level = levelFor(options, gatedRooms({kSwitchForGate}));
        const AssetsPtr assets = assetsOf(level.level());
        const WallId panel = sideAt(level, 128, 255).wall;
        const std::vector<Link> links = linksOf(level.level(), assets->definitions);
        ASSERT_EQ(links.size(), 1U) << options.game;
        EXPECT_THAT(links[0].sources, ElementsAre(panel));
        EXPECT_THAT(links[0].targets, ElementsAre(Item(level.sectorAt(pointAt(272, 128)))));
        EXPECT_EQ(sectorAt(level, 272, 128).ceiling.height, 0);
        EXPECT_FALSE(assets->textures.switchPartnerOf(level.level().side({panel})->middle).empty()) << options.game;
        EXPECT_LT(level.level().segment(panel).length(), 256);
        EXPECT_EQ(reachOf(level, *assets).faces.size(), 3U) << options.game;
        EXPECT_THAT(flawsOf(level), IsEmpty());
    }
}

TEST(Wiring, DoomGetsTheNumbersThatItsMappersKnow) {
    const auto specialFor = [](const std::string& more) {
        const Topology level =
            levelFor({.game = "doom"}, gatedRooms({"{'op':'wire','wall':[256,128],'to':[400,128]," + more + "}"}));
        return level.level().walls[sideAt(level, 255, 128).wall].action.special;
    };
    EXPECT_EQ(specialFor("'does':'open','by':'use'"), 103);
    EXPECT_EQ(specialFor("'does':'open'"), 2);
    EXPECT_EQ(specialFor("'does':'open-and-close','by':'use'"), 63);
    EXPECT_EQ(specialFor("'does':'lift'"), 88);
    EXPECT_EQ(specialFor("'does':'lower-floor'"), 38);
    EXPECT_EQ(specialFor("'does':'teleport'"), 97);
    EXPECT_EQ(specialFor("'does':'stairs'"), 8);
    EXPECT_EQ(specialFor("'does':'lights-on'"), 13);
}

TEST(Wiring, EveryOfferMakesALinkAndNoProblem) {
    for (const char* game : {"doom", "mbf21", "gzdoom"}) {
        const Topology before = levelFor({.game = game}, gatedRooms());
        const AssetsPtr assets = assetsOf(before.level());
        const GameFacts facts = factsOf(*assets);
        const Wire wire{
            sideAt(before, 128, 255).wall, pointAt(128, 256), {before.sectorAt(pointAt(400, 128))}, pointAt(400, 128)};
        const std::vector<Wiring> wirings = wiringsFor(before, wire, facts);
        EXPECT_GT(wirings.size(), 12U);
        for (const Wiring& wiring : wirings) {
            const Topology after = must(wireUp(before, wire, wiring, facts)).topology;
            const bool aimsAtAThing = wiring.does == "teleport" && after.level().origin->hasHexenActions();
            EXPECT_EQ(linksOf(after.level(), assets->definitions).size(), aimsAtAThing ? 0U : 1U)
                << game << wiring.text << wiring.when;
            EXPECT_THAT(flawsOf(after), IsEmpty());
        }
    }
}

TEST(Wiring, ASecondWireKeepsTheTagAndATeleporterGetsOneDestination) {
    const Topology twice = levelFor(
        {.game = "boom"}, gatedRooms({kSwitchForGate, "{'op':'wire','wall':[400,255],'to':[272,128],'does':'close'}"}));
    EXPECT_EQ(linksOf(twice.level(), assetsOf(twice.level())->definitions).at(0).sources.size(), 2U);
    for (const char* game : {"doom", "gzdoom"}) {
        const Topology level =
            levelFor({.game = game}, {drawBox(0, 0, 256, 256), drawBox(64, 64, 128, 128), drawBox(512, 0, 768, 256),
                                      "{'op':'place','thing':1,'at':[32,32]}",
                                      "{'op':'wire','wall':[64,96],'to':[600,100],'does':'teleport'}"});
        EXPECT_EQ(level.level().thingsOfType(14).size(), 1U);
        EXPECT_EQ(reachOf(level, *assetsOf(level.level())).faces.size(), 3U) << game;
    }
}

TEST(Wiring, ATriggerTeleportsOrOpensADoor) {
    for (const char* does : {"'open','to':[272,128]", "'teleport','to':[400,128]"}) {
        const Topology level = levelFor(
            {.game = "merlon"}, gatedRooms({"{'op':'set-sector','at':[272,128],'ceiling':0}",
                                            "{'op':'place','object':'message','at':[128,128]}",
                                            "{'op':'wire','object':[128,128],'does':" + std::string(does) + "}"}));
        const Reach reach = reachOf(level, *assetsOf(level.level()));
        EXPECT_THAT(reach.faces, testing::Contains(level.faceAt(pointAt(400, 128)))) << does;
    }
}

TEST(Doors, ATallRoomGetsALintelAndTheDoorStaysWhole) {
    const Topology level = levelFor({.game = "doom"}, gatedRooms({"{'op':'set-sector','at':[64,64],'ceiling':256}",
                                                                  "{'op':'make-door','at':[272,128],'lintel':true}"}));
    EXPECT_EQ(sectorAt(level, 260, 128).ceiling.height, 128);
    EXPECT_EQ(sectorAt(level, 284, 128).ceiling.height, 0);
    EXPECT_EQ(level.level().side(sideAt(level, 255, 128))->upper, Name("STARTAN2"));
    EXPECT_EQ(level.level().walls[sideAt(level, 255, 128).wall].action.special, 0);
    EXPECT_EQ(level.level().side(sideAt(level, 263, 128))->upper, Name("BIGDOOR2"));
    EXPECT_EQ(reachOf(level, *assetsOf(level.level())).faces.size(), 4U);
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST(Doors, TheTextureIsTheOneThatFitsAndIsStretchedWhereTheGameCan) {
    const auto faceOf = [](const char* game, int width, int height) {
        const Topology level =
            levelFor({.game = game}, {drawBox(0, 0, 256, 256), drawBox(256, 0, 272, width),
                                      "{'op':'set-sector','at':[9,9],'ceiling':" + std::to_string(height) + "}",
                                      "{'op':'make-door','at':[264,9]}"});
        return *level.level().side(sideAt(level, 255, 9));
    };
    EXPECT_EQ(faceOf("doom", 64, 72).upper, Name("DOOR3"));
    EXPECT_EQ(faceOf("doom", 128, 96).upper, Name("BIGDOOR1"));
    EXPECT_EQ(faceOf("doom", 96, 128).offsetX, 16);
    EXPECT_DOUBLE_EQ(placementOf(faceOf("gzdoom", 96, 128), Tier::Upper).scaleX, 128.0 / 96);
}

TEST(Switches, OnATallWallTheTextureStandsOnTheFloor) {
    const Topology level =
        levelFor({.game = "doom"}, {drawBox(0, 0, 64, 64), "{'op':'set-sector','at':[9,9],'ceiling':200}",
                                    "{'op':'paint','at':[16,63],'texture':'SW1COMP'}"});
    EXPECT_EQ(level.level().side(sideAt(level, 16, 63))->offsetY, 2 * 128 - 200);
}

TEST(Switches, TheButtonIsInSightOnAWallOfAnySize) {
    for (const auto& [game, texture] : {std::pair("doom", "SW1COMP"), {"doom", "SW1BRCOM"}, {"merlon", "SWITCHUP"}}) {
        for (const auto& [length, height] : {std::pair(32, 128), {64, 48}, {40, 40}, {256, 64}}) {
            const Topology level =
                levelFor({.game = game}, {drawBox(0, 0, length, 64),
                                          "{'op':'set-sector','at':[9,9],'ceiling':" + std::to_string(height) + "}",
                                          "{'op':'paint','at':[16,63],'texture':'" + std::string(texture) + "'}"});
            const AssetsPtr assets = assetsOf(level.level());
            const TextureArea button = factsOf(*assets).switchButton(Name(texture)).value();
            const TexturePlacement placed = placementOn(level.level(), {sideAt(level, 16, 63), Tier::Middle});
            SCOPED_TRACE(testing::Message() << texture << " on " << length << " by " << height);
            EXPECT_LE(placed.offsetX, button.left);
            EXPECT_GE(placed.offsetX + length * placed.scaleX, button.left + button.size.width);
            EXPECT_LE(placed.offsetY, button.top);
            EXPECT_GE(placed.offsetY + height * placed.scaleY, button.top + button.size.height);
        }
    }
}

}  // namespace
}  // namespace merlon

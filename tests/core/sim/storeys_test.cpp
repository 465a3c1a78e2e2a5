#include "tests/support/storeys.h"

#include <gmock/gmock.h>

#include "core/compile/reach.h"
#include "core/compile/sim_world.h"
#include "core/render/portal_culling.h"
#include "core/sim/game.h"
#include "tests/support/games.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

void play(sim::Game& game, const sim::Input& input, double seconds) {
    for (int step = 0; step * sim::kSeconds < seconds; ++step) game.step(input);
}

TEST(Storeys, ABridgeIsWalkedOverAndUnder) {
    const Topology bridged = ravine({kBridge});
    EXPECT_LT((endOfWalk(bridged, {64, 64, 0}, {pointAt(320, 64)}) - Vector3(320, 64, 0)).norm(), 2);
    EXPECT_LT((endOfWalk(bridged, {150, 30, -128}, {pointAt(230, 100)}) - Vector3(230, 100, -128)).norm(), 2);
    EXPECT_EQ(endOfWalk(ravine({kBridge, "{'op':'set-slab','at':[192,64,-8],'kind':'mist'}"}), {64, 64, 0},
                        {pointAt(192, 64)})
                  .z(),
              -128);
}

TEST(Storeys, ASlabAtHeadHeightAndGlassStopThePlayer) {
    const std::string beam = "{'op':'add-slab','points':[[128,0],[128,256],[144,256],[144,0]],'top':128,";
    EXPECT_NEAR(endOfWalk(room({beam + "'bottom':55}"}), {32, 99, 0}, {pointAt(220, 99)}).x(), 112, 0.1);
    EXPECT_NEAR(endOfWalk(room({beam + "'bottom':56}"}), {32, 99, 0}, {pointAt(220, 99)}).x(), 220, 2);
    EXPECT_NEAR(endOfWalk(room({beam + "'bottom':0,'kind':'glass'}"}), {32, 99, 0}, {pointAt(220, 99)}).x(), 112, 0.1);
}

TEST(Storeys, AMiddleTextureThatCanBeWalkedOnCarriesThePlayer) {
    const auto heightOnRail = [](const char* keys) {
        const Topology level =
            levelFor({.game = "merlon", .format = MapFormat::Udmf},
                     {drawBox(0, 0, 256, 256), "{'op':'set-sector','at':[9,9],'ceiling':256}",
                      "{'op':'draw','points':[[128,0],[128,256]]}",
                      std::string("{'op':'set-wall','at':[127,99],'middle':'BARSIRON','dontpegbottom':true,'keys':") +
                          keys + "}"});
        return endOfWalk(level, {128, 64, 150}, {pointAt(128, 200)}).z();
    };
    EXPECT_EQ(heightOnRail("{}"), 0);
    EXPECT_EQ(heightOnRail("{'midtex3d':true}"), 128);
}

TEST(Storeys, ASlabLiftComesDownAndTakesThePlayerUp) {
    const Topology level =
        ravine({"{'op':'add-slab','points':[[192,0],[192,128],[256,128],[256,0]],'bottom':-16,'top':0}",
                "{'op':'make-lift','at':[220,64,-8]}"});
    sim::Game game(worldOf(level, *starterAssets()));
    game.place({160, 64, -128});
    game.step({.faceEast = 1, .use = true});
    play(game, {}, 2);
    play(game, {1, 0}, 0.5);
    EXPECT_EQ(game.player().feet.z, -128);
    play(game, {}, 6);
    EXPECT_EQ(game.player().feet.z, 0);
}

TEST(Storeys, ThePlayerFloatsDivesAndClimbsOut) {
    sim::Game game(worldOf(ravine({"{'op':'fill-water','at':[192,64],'height':-8}"}), *starterAssets()));
    game.place({192, 64, -128});
    play(game, {}, 6);
    EXPECT_TRUE(game.state().swimming);
    EXPECT_NEAR(game.renderState().eye.z, 0, 1);
    EXPECT_EQ(game.renderState().water, sim::kNone);
    play(game, {.rise = -1}, 2);
    EXPECT_EQ(game.player().feet.z, -128);
    EXPECT_NE(game.renderState().water, sim::kNone);
    play(game, {.east = 1, .jump = true}, 4);
    EXPECT_GT(game.player().feet.x, 300);
}

TEST(Storeys, ReachGoesOverABridgeAndThroughWaterButNotUpToALoft) {
    const auto complaints = [](std::vector<std::string> more) {
        more.insert(more.end(),
                    {"{'op':'place','thing':1,'at':[64,64]}", "{'op':'place','object':'exit','at':[340,64]}"});
        return complaintsAbout(edited(edited(ravine(), {"{'op':'set-environment','to':{'player_jump':0}}"}), more));
    };
    EXPECT_THAT(complaints({}), Contains(HasSubstr("no way")));
    EXPECT_THAT(complaints({kBridge}), IsEmpty());
    EXPECT_THAT(complaints({"{'op':'fill-water','at':[192,64],'height':-8}"}), IsEmpty());
    const Topology loft =
        room({"{'op':'set-sector','at':[9,9],'ceiling':256}", "{'op':'add-slab','at':[9,9],'bottom':112,'top':128}",
              "{'op':'place','thing':1,'at':[64,64]}", "{'op':'place','object':'exit','at':[200,200,128]}"});
    EXPECT_THAT(complaintsAbout(loft), Contains(HasSubstr("no way")));
}

TEST(Storeys, SightEndsAtASlabThatFillsAnOpeningUnlessThatIsGlass) {
    const auto eastmost = [](const std::string& kind) {
        const Topology level = room({drawBox(256, 0, 272, 256), drawBox(272, 0, 9000, 256),
                                     "{'op':'add-slab','at':[264,9],'bottom':0,'top':128,'kind':'" + kind + "'}"});
        return visibleSetFrom(Scene(level, starterAssets()), {99, 99, 41}).value().area.max.x / kUnit;
    };
    EXPECT_EQ(eastmost("solid"), 256);
    EXPECT_EQ(eastmost("glass"), 9000);
}

}  // namespace
}  // namespace merlon

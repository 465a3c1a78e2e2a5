#include <gmock/gmock.h>

#include <numbers>
#include <random>
#include <set>

#include "core/checks/problems.h"
#include "core/compile/reach.h"
#include "core/compile/scripted_walk.h"
#include "core/editor/walk.h"
#include "core/geometry/predicates.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "core/topology/queries.h"
#include "tests/support/games.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A corridor from x = 0 to 768, in three sectors, with a start at its west end.
Topology corridor(std::vector<std::string> more = {}) {
    more.insert(more.begin(),
                {drawBox(0, 0, 768, 128), drawBox(256, 0, 288, 128), "{'op':'place','thing':1,'at':[64,64]}"});
    return edited({}, more);
}
WalkResult walked(const Topology& level, const std::vector<Point>& targets, bool uses = false,
                  Point from = pointAt(64, 64)) {
    return must(walkThrough(level, *starterAssets(), from, targets, uses));
}
WalkResult walkedEast(const Topology& level, bool uses = false) { return walked(level, {pointAt(700, 64)}, uses); }
void run(sim::Game& game, const sim::Input& input, int steps) {
    for (int i = 0; i < steps; ++i) game.step(input);
}
std::vector<std::string> unreachableIn(const Topology& level) {
    std::vector<std::string> messages;
    for (const Problem& problem : findProblems(level, *starterAssets())) {
        if (problem.kind == Problem::Kind::Unreachable) messages.push_back(problem.message);
    }
    return messages;
}

TEST(Walking, StepsCeilingsAndTheLevelsOwnSizesDecideWhatIsPassed) {
    EXPECT_TRUE(walkedEast(corridor({"{'op':'set-sector','at':[270,64],'floor':24}"})).reached);
    const std::string high = "{'op':'set-sector','at':[270,64],'floor':25}";
    EXPECT_NEAR(walkedEast(corridor({high})).feet.x(), 240, 0.1);
    EXPECT_TRUE(walkedEast(corridor({high, "{'op':'set-environment','to':{'player_step':32}}"})).reached);
    EXPECT_FALSE(walkedEast(corridor({"{'op':'set-sector','at':[270,64],'ceiling':55}"})).reached);
}

TEST(Walking, AJumpClearsWhatAStepDoesNotAndStopsAtTheCeiling) {
    sim::Game game(worldOf(
        corridor({"{'op':'set-sector','at':[270,64],'floor':48}", "{'op':'set-sector','at':[64,64],'ceiling':110}"}),
        *starterAssets()));
    run(game, {1, 0}, 64);
    EXPECT_NEAR(game.player().feet.x, 240, 0.1);
    run(game, {.east = 1, .jump = true}, 128);
    EXPECT_GT(game.player().feet.x, 400);

    sim::Game low(worldOf(corridor({"{'op':'set-sector','at':[64,64],'ceiling':64}"}), *starterAssets()));
    double highest = 0;
    for (int i = 0; i < 32; ++i, highest = std::max(highest, low.player().feet.z)) low.step({.jump = true});
    EXPECT_EQ(highest, 8);
}

TEST(Walking, NoSpeedPassesAThinWallAndNoCornerHoldsOn) {
    const Topology fast = corridor(
        {"{'op':'set-wall','at':[250,64],'blocking':true}", "{'op':'set-environment','to':{'player_speed':100000}}"});
    sim::Game game(worldOf(fast, *starterAssets()));
    run(game, {2, 0}, 20);
    EXPECT_NEAR(game.player().feet.x, 240, 0.1);
    const Topology wedge = edited({}, {"{'op':'draw','points':[[0,0],[0,128],[900,64]],'close':true}"});
    const WalkResult back = walked(wedge, {pointAt(2000, 70), pointAt(64, 64)});
    EXPECT_NEAR(back.feet.x(), 64, 0.1);
}

TEST(Walking, SlopesAndTerrainAreFollowedUpToTheSteepnessLimit) {
    const auto ramp = [](int top) {
        return corridor(
            {"{'op':'set-sector','at':[[270,64],[500,64]],'ceiling':900}",
             "{'op':'slope','at':[500,64],'through':[[288,0,0],[288,128,0],[768,0," + std::to_string(top) + "]]}"});
    };
    EXPECT_NEAR(walkedEast(ramp(480)).feet.z(), 412, 0.1);
    EXPECT_LT(walkedEast(ramp(600)).feet.x(), 310);
    const Topology hills = edited({}, {"{'op':'new-terrain','hills':300}"});
    const WalkResult end = walked(hills, {pointAt(3000, 2500)});
    EXPECT_TRUE(end.reached);
    EXPECT_NEAR(end.feet.z(), groundUnder(hills, pointAt(3000, 2500)), 0.01);
    EXPECT_NEAR(walked(hills, {pointAt(-500, 64)}).feet.x(), 16, 0.1) << "the horizon";
}

TEST(Walking, ModelsCollideAsTheySay) {
    const auto past = [](const std::string& model, const std::string& collision) {
        return walkedEast(corridor({"{'op':'place','model':':/kit/" + model +
                                    ".obj','at':[500,64],'angle':90,'components':{'model':{'collision':'" + collision +
                                    "'}}}"}))
            .reached;
    };
    EXPECT_FALSE(past("crate", "mesh"));
    EXPECT_TRUE(past("crate", "none"));
    EXPECT_TRUE(past("doorway", "mesh"));
    EXPECT_FALSE(past("doorway", "box"));
    const Topology tiles = edited({}, {"{'op':'place','model':':/kit/floor.obj','at':[64,64,16]}"});
    EXPECT_NEAR(walked(tiles, {pointAt(64, 64)}, false, pointAt(-200, 64)).feet.z(),
                Scene(tiles, starterAssets()).bounds().high[2], 0.01);
}

TEST(Playing, ADoorOpensWhenUsedWaitsForThePlayerAndShuts) {
    const Topology level = corridor({"{'op':'make-door','at':[270,64]}"});
    EXPECT_FALSE(walkedEast(level).reached);
    EXPECT_TRUE(walkedEast(level, true).reached);
    sim::Game game(worldOf(level, *starterAssets()));
    const auto door = static_cast<std::int32_t>(level.sectorAt(pointAt(270, 64)).value);
    game.place({220, 64});
    run(game, {.use = true}, 128);
    EXPECT_EQ(game.collisionWorld().heightOf(door, sim::kCeiling), 124);
    game.place({272, 64});
    run(game, {}, 1000);
    EXPECT_GE(game.collisionWorld().heightOf(door, sim::kCeiling), 56);
    game.place({64, 64});
    run(game, {}, 600);
    EXPECT_EQ(game.collisionWorld().heightOf(door, sim::kCeiling), 0);
}

TEST(Playing, ALiftCarriesThePlayerUp) {
    const Topology level =
        corridor({"{'op':'set-sector','at':[[64,64],[270,64],[500,64]],'ceiling':256}",
                  "{'op':'set-sector','at':[500,64],'floor':100}", "{'op':'make-lift','at':[270,64]}"});
    const WalkResult end = walkedEast(level, /*uses=*/true);
    EXPECT_TRUE(end.reached);
    EXPECT_EQ(end.feet.z(), 100);
}

TEST(Playing, ALockedDoorNeedsItsKeyAndAKeyBehindItIsAProblem) {
    const std::vector<std::string> locked{"{'op':'make-door','at':[270,64]}",
                                          "{'op':'set-wall','at':[250,64],'special':26}",
                                          "{'op':'set-wall','at':[760,64],'special':11}"};
    const auto withKeyAt = [&](int x) {
        return edited(corridor(locked), {"{'op':'place','thing':40,'at':[" + std::to_string(x) + ",64]}"});
    };
    EXPECT_TRUE(walkedEast(withKeyAt(160), true).reached);
    EXPECT_THAT(unreachableIn(withKeyAt(160)), ElementsAre());
    EXPECT_FALSE(walkedEast(withKeyAt(600), true).reached);
    EXPECT_THAT(unreachableIn(withKeyAt(600)),
                ElementsAre(HasSubstr("an exit (walls and triggers: 1). The player lacks the blue key"),
                            HasSubstr("the blue key")));
}

TEST(Playing, ATeleporterDoesNotFireAgainUntilItsDestinationIsLeft) {
    const auto pad = [](const std::string& name, const std::string& to, int x) {
        return "{'op':'place','object':'teleporter','name':'" + name + "','at':[" + std::to_string(x) +
               ",64],'components':{'trigger':{'to':'" + to + "'}}}";
    };
    sim::Game game(worldOf(corridor({pad("a", "b", 160), pad("b", "a", 600)}), *starterAssets()));
    const auto goUntilTeleported = [&](double east) {
        for (int i = 0; i < 200; ++i) {
            game.step({east, 0});
            if (!game.events().empty()) return true;
        }
        return false;
    };
    ASSERT_TRUE(goUntilTeleported(1));
    EXPECT_EQ(game.player().feet.x, 600);
    EXPECT_FALSE(goUntilTeleported(0));
    EXPECT_FALSE(goUntilTeleported(1));
    EXPECT_TRUE(goUntilTeleported(-1));
    EXPECT_EQ(game.player().feet.x, 160);
}

TEST(Reach, NamesWhatIsInTheWay) {
    const auto kindsIn = [](const Topology& level) {
        std::set<Reach::Obstacle::Kind> kinds;
        for (const Reach::Obstacle& obstacle : reachOf(level, *starterAssets()).obstacles) kinds.insert(obstacle.kind);
        return std::pair(*kinds.rbegin(), reachOf(level, *starterAssets()).faces.size());
    };
    using Kind = Reach::Obstacle::Kind;
    EXPECT_EQ(kindsIn(corridor()), std::pair(Kind::Blocking, std::size_t{3}));
    EXPECT_EQ(kindsIn(corridor({"{'op':'set-sector','at':[270,64],'floor':64}"})),
              std::pair(Kind::TooHigh, std::size_t{1}));
    EXPECT_EQ(kindsIn(corridor({"{'op':'set-sector','at':[270,64],'ceiling':40}"})),
              std::pair(Kind::TooLow, std::size_t{1}));
    EXPECT_EQ(kindsIn(corridor({drawBox(100, 128, 130, 300)})), std::pair(Kind::TooNarrow, std::size_t{3}));
}

TEST(Reach, NamesTheSwitchThatIsBehindItsOwnDoor) {
    const Topology level = corridor({"{'op':'set-sector','at':[270,64],'ceiling':0,'tag':3}",
                                     "{'op':'set-wall','at':[767,64],'special':103,'tag':3}",
                                     "{'op':'place','object':'exit','at':[600,64]}"});
    EXPECT_THAT(
        unreachableIn(level),
        ElementsAre(HasSubstr("The switch of wall " + std::to_string(sideAt(level, 767, 64).wall.value) + " is out")));
}

TEST(Reach, FindsEveryKeyAndExitOfFreedoom) {
    // The maps with an arena for deathmatches, or with a leap. ./dev soak sets MERLON_STEPS, and then takes all 68.
    std::vector<std::string> maps{"E1M7", "E2M4", "E3M5", "MAP03", "MAP25"};
    for (int number = 0; number < 36 && qEnvironmentVariableIsSet("MERLON_STEPS"); ++number) {
        maps.push_back("E" + std::to_string(number / 9 + 1) + "M" + std::to_string(number % 9 + 1));
        if (number < 32) maps.push_back((number < 9 ? "MAP0" : "MAP") + std::to_string(number + 1));
    }
    for (const std::string& map : maps) {
        const Topology level(must(openLevel(findFreedoom(map), {map})));
        const Reach reach = reachOf(level, *assetsOf(level.level()));
        EXPECT_TRUE(reach.lostExits.empty() && reach.lostKeys.empty()) << map;
    }
}

class WalkMode : public InAWorkspace {
protected:
    /// Of the corridor's door.
    double shownRise() {
        const SectorId door = workspace.document.committed().sectorAt(pointAt(270, 64));
        return workspace.play.walk()
                   ? workspace.play.walk()->painter().state().sectors[door.value].shifts[sim::kCeiling]
                   : 0;
    }
};

TEST_F(WalkMode, ShowsTheGameWithoutChangingTheLevelAndFollowsEdits) {
    open(corridor({"{'op':'make-door','at':[270,64]}", "{'op':'place','thing':5,'at':[160,64]}",
                   "{'op':'place','object':'exit','at':[700,64]}"}));
    std::vector<std::string> told;
    const Connection listening = workspace.said.connect([&](const std::string& message) { told.push_back(message); });
    const auto play = [&](const WalkKeys& keys, int frames) {
        for (int i = 0; i < frames; ++i) workspace.play.advanceWalk(0.05, keys);
    };
    workspace.play.setWalking(/*on=*/true);
    play({.forward = 1}, 30);
    EXPECT_THAT(workspace.play.walk()->painter().state().gone, ElementsAre(1));
    play({.use = true}, 40);
    EXPECT_EQ(shownRise(), 124);
    EXPECT_FALSE(workspace.document.modified());
    workspace.tools.apply("", [](const Topology& before) {
        return edited(
            before, {"{'op':'draw','points':[[500,0],[500,128]]}", "{'op':'set-wall','at':[499,64],'blocking':true}"});
    });
    play({.forward = 1}, 40);
    EXPECT_NEAR(workspace.view.camera().position.x(), 484, 0.1);
    workspace.tools.undo();
    play({.forward = 1}, 40);
    EXPECT_THAT(told, ElementsAre("Picked up: blue key.", "You have reached the exit."));
    EXPECT_FALSE(workspace.play.walking());
    EXPECT_EQ(workspace.view.scene().topology().level(), level());
}

TEST_F(WalkMode, TheOldGameGoesOnInAnEditedLevelUntilTheNewOneIsMade) {
    open(corridor({"{'op':'place','thing':5,'at':[160,64]}"}));
    holdsWork = true;
    const auto walk = [&](double forward) {
        for (int i = 0; i < 80; ++i) workspace.play.advanceWalk(0.05, {.forward = forward});
        return workspace.view.camera().position.x();
    };
    workspace.play.setWalking(/*on=*/true);
    EXPECT_NEAR(walk(1), 752, 0.1);
    // The game knows the key that is gone, and not the sector that is new.
    workspace.tools.apply("", [](const Topology& before) {
        Level after = edited(before, {"{'op':'draw','points':[[500,0],[500,128]]}",
                                      "{'op':'set-wall','at':[499,64],'blocking':true}"})
                          .level();
        after.objects.erase(ObjectId(1));
        return before.updated(std::move(after));
    });
    EXPECT_TRUE(workspace.play.isBehind());
    EXPECT_EQ(workspace.view.scene().topology().level().sectors.size(), 4U);
    EXPECT_NEAR(walk(-1), 16, 0.1);
    finishWork();
    EXPECT_NEAR(walk(1), 484, 0.1);
}

TEST_F(WalkMode, StartsAtTheCameraOverATileAndElseAtTheStart) {
    open(corridor({"{'op':'place','model':':/kit/floor.obj','at':[64,600,32]}"}));
    const auto startFrom = [&](const Vector3& eye) {
        workspace.view.setCamera({eye, 0, 0});
        workspace.play.setWalking(/*on=*/true);
        return workspace.play.walk()->game().player().feet;
    };
    EXPECT_EQ(startFrom({64, 600, 100}).y, 600);
    EXPECT_EQ(startFrom({64, 900, 100}).y, 64);
}

TEST(Blockmap, GrowWhereLongFiguresWouldEachCrossHundreds) {
    std::vector<sim::Blockmap::Figure> figures;
    for (int row = 0; row < 4000; ++row) {
        const double y = 4.0 * row;
        figures.push_back({{0, 16000, 16000}, {y, y, y}});
    }
    const sim::Blockmap cells(figures);
    // With cells of 64 units, each would be listed 250 times.
    EXPECT_EQ(cells.at(10, 10).data(), cells.at(1000, 1000).data());
    EXPECT_THAT(cells.at(9000, 8000), testing::Contains(2000U));
    EXPECT_LT(cells.at(9000, 8000).size(), figures.size() / 8);
}

TEST_F(WalkMode, APreviewMovesTheDoorAndEndsByItself) {
    open(corridor({"{'op':'make-door','at':[270,64]}"}));
    click(272, 64);
    workspace.play.previewMotion();
    double highest = 0;
    for (int i = 0; i < 200 && workspace.play.walk(); ++i, highest = std::max(highest, shownRise()))
        workspace.play.advanceWalk(0.05);
    EXPECT_EQ(highest, 124);
    EXPECT_FALSE(workspace.play.walk());
}

/// Random steps from random places. ./dev soak sets MERLON_STEPS, for more on each of the 32 maps.
TEST(Walking, RandomStepsOverFreedoomNeverLeaveTheLevel) {
    const int wanted = qEnvironmentVariableIntValue("MERLON_STEPS");
    for (int number = 1; number <= 32; ++number) {
        const std::string name = (number < 10 ? "MAP0" : "MAP") + std::to_string(number);
        const Topology level(must(openLevel(findFreedoom(name), {name})));
        sim::Game game(worldOf(level, *starterAssets()));
        std::vector<Point> places;
        for (const auto& [id, object] : level.level().objects) {
            if (starterAssets()->definitions.thing(object.thingType()).moves && level.sectorAt(object.at))
                places.push_back(object.at);
        }
        std::mt19937 dice(number);
        sim::Input input;
        for (int step = 0; step < std::max(wanted, 3000); ++step) {
            const Point place = places[dice() % places.size()];
            if (step % 500 == 0) game.place({toUnits(place.x), toUnits(place.y), -kHeightRange});
            const double angle = dice() % 8 * std::numbers::pi / 4 + (dice() % 2 ? 0 : dice() % 1000 / 1000.0);
            if (dice() % 24 == 0)
                input = {2 * std::cos(angle), 2 * std::sin(angle), std::cos(angle),
                         std::sin(angle),     dice() % 3 == 0,     dice() % 2 == 0};
            const sim::Vec before = game.player().feet;
            game.step(input);
            const sim::Vec feet = game.player().feet;
            const Segment way{pointAt(before.x, before.y), pointAt(feet.x, feet.y)};
            ASSERT_TRUE(sectorTouching(level, way.to)) << name << " " << pointText(way.to);
            level.walls().along(way, 0, [&](WallId wall, const Segment& segment) {
                EXPECT_FALSE(!level.level().walls[wall].isOpening() && way.length() < 24 && crosses(way, segment))
                    << name << " " << pointText(way.to);
            });
        }
    }
}

}  // namespace

}  // namespace merlon

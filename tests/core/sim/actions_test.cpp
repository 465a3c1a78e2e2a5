#include <gmock/gmock.h>

#include <set>

#include "core/checks/problems.h"
#include "core/game/motions.h"
#include "core/storage/games.h"
#include "tests/support/playing.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// The hall's first opening has the action, and its middle sector the tag.
Topology wired(int special, std::vector<std::string> more = {}, const std::string& game = "mbf21") {
    more.insert(more.begin(), {"{'op':'set-sector','at':[300,64],'tag':7}",
                               "{'op':'set-wall','at':[255,64],'tag':7,'special':" + std::to_string(special) + "}"});
    return hallFor(game, more);
}

TEST(Actions, EveryOneOfDoomsBoomsAndHereticsThatIsSetOffCanBePerformed) {
    for (const char* game : {"mbf21", "heretic"}) {
        const DefinitionsPtr definitions = builtInGame(game);
        for (int special = 1; special < 0x8000; ++special) {
            const ActionTypePtr type = definitions->doom.action(special);
            if (!type || type->trigger.cause == Trigger::Cause::None) continue;
            EXPECT_TRUE(motionOf(type->counterpart.withTag(1), definitions->hexen)) << game << ' ' << special;
        }
    }
}

TEST(Actions, ACrusherKillsThePlayerOfAGameWithFightsAndWaitsForAnyOther) {
    Played doom(wired(73));
    doom.player.walkTo(pointAt(320, 64));
    doom.player.wait(8);
    EXPECT_TRUE(doom.game.isPlayerDead());

    Played merlon(wired(73, {}, "merlon"));
    merlon.player.walkTo(pointAt(320, 64));
    merlon.player.wait(8);
    EXPECT_EQ(merlon.heightAt(320, sim::kCeiling), 56);
    EXPECT_TRUE(merlon.player.walkTo(pointAt(600, 64)));
}

TEST(Actions, AnElevatorCarriesThePlayerWithItsCeiling) {
    Played played(wired(227, {"{'op':'set-sector','at':[500,64],'floor':64,'ceiling':256}"}));
    played.player.walkTo(pointAt(320, 64));
    played.player.wait(1);
    EXPECT_EQ(played.game.player().feet.z, 64);
    EXPECT_EQ(played.heightAt(320, sim::kCeiling), 192);
}

TEST(Actions, ADoorThatIsUsedAgainShuts) {
    Played played(wired(1, {"{'op':'set-sector','at':[300,64],'ceiling':0}"}));
    played.player.walkTo(pointAt(220, 64));
    played.player.use();
    played.player.wait(1);
    EXPECT_EQ(played.heightAt(320, sim::kCeiling), 70);
    played.player.use();
    played.player.wait(1.5);
    EXPECT_EQ(played.heightAt(320, sim::kCeiling), 0);
}

TEST(Actions, BoomsLocksTellACardFromASkull) {
    const auto opensWith = [](int lock, int key) {
        constexpr int kLockedDoorThatStaysOpen = 0x3800 + 32 + 6;
        Played played(wired(kLockedDoorThatStaysOpen + lock,
                            {"{'op':'set-sector','at':[300,64],'ceiling':0}", thingAt(key, 100)}));
        return played.player.walkTo(pointAt(600, 64), /*uses=*/true);
    };
    constexpr int kRedCard = 13;
    constexpr int kRedSkull = 38;
    EXPECT_TRUE(opensWith(64, kRedCard));
    EXPECT_FALSE(opensWith(64, kRedSkull));
    EXPECT_TRUE(opensWith(576, kRedSkull)) << "either";
    EXPECT_TRUE(opensWith(0, kRedSkull)) << "any key";
    EXPECT_FALSE(opensWith(448, kRedSkull)) << "all six";
}

TEST(Actions, ATeleporterBetweenWallsKeepsThePlaceAlongThemAndTheSpeed) {
    Played played(wired(244, {drawBox(1024, 0, 1152, 512), "{'op':'draw','points':[[1152,256],[1024,256]]}",
                              "{'op':'set-wall','at':[1088,257],'tag':7}"}));
    played.game.place({200, 32});
    while (played.game.events().empty() && played.game.state().tic < 35) played.game.step({.east = 1});
    const sim::Entity& player = played.game.player();
    EXPECT_NEAR(player.feet.x, 1120, 0.01);
    EXPECT_NEAR(player.feet.y, 260, 4);
    EXPECT_NEAR(player.facing.y, 1, 1e-9);
    EXPECT_GT(player.velocity.y, 250);
}

TEST(Actions, AConveyorCarriesThePlayerAndThingsAtAThirtySecondOfItsWallsLength) {
    // The opening runs south, and is 128 long.
    Played played(wired(253, {thingAt(2012, 340, 100)}));
    played.game.place({280, 100});
    played.player.wait(10 * sim::kSeconds);
    EXPECT_NEAR(played.game.player().feet.y, 60, 0.01);
    EXPECT_NEAR(played.actor("medikit")->feet.y, 60, 0.01);
    EXPECT_THAT(played.game.renderState().scrolls, Contains(sim::Vec{0, -40}));
}

TEST(Actions, IceTakesLongerToGetGoingOnAndWindBlowsOnlyWhereItsEffectIs) {
    const auto placeAfter = [](int special, int effect, double east) {
        Played played(wired(special, {"{'op':'set-sector','at':[300,64],'special':" + std::to_string(effect) + "}"}));
        played.game.place({280, 100});
        for (int tic = 0; tic < 8; ++tic) played.game.step({.east = east});
        return played.game.player().feet;
    };
    EXPECT_LT(placeAfter(223, 256, 1).x, placeAfter(223, 0, 1).x - 2);
    EXPECT_EQ(placeAfter(224, 0, 0).y, 100);
    EXPECT_NEAR(placeAfter(224, 512, 0).y, 100 - 8 * 128 / 24.0, 0.01);
}

TEST(Effects, AStrobeIsBrightForFiveTicsInTwentyAndOtherwiseAsDarkAsItsNeighbour) {
    Played played(hallFor("doom", {"{'op':'set-sector','at':[300,64],'special':13,'light':200}",
                                   "{'op':'set-sector','at':[64,64],'light':96}"}));
    std::map<double, int> tics;
    for (int tic = 0; tic < 200; ++tic) {
        played.game.step({});
        ++tics[played.game.renderState().sectors[played.sectorAt(300)].light];
    }
    EXPECT_THAT(tics, ElementsAre(std::pair(96.0, 150), std::pair(200.0, 50)));
}

TEST(Effects, SlimeHurtsOnlyInAGameWithFightsAndNotThroughASuit) {
    const auto healthAfter = [](const std::string& game, int thing) {
        Played played(hallFor(game, {"{'op':'set-sector','at':[64,64],'special':5}", thingAt(thing, 70)}));
        played.player.wait(100 * sim::kSeconds);
        return played.game.renderState().gauges;
    };
    EXPECT_THAT(healthAfter("doom", 2007), Contains("Health 70"));
    EXPECT_THAT(healthAfter("doom", 2025), Contains("Health 100"));
    EXPECT_THAT(healthAfter("merlon", 2007), ElementsAre());
}

TEST(Actions, OneThatPlayCannotPerformIsAProblemInMerlonsOwnGames) {
    const std::string script =
        "{'op':'set-wall','at':[255,64],'special':80,'args':[1,0,0,0,0],'keys':{'playercross':true}}";
    const Topology hexen = hallFor("hexen", {script});
    EXPECT_THAT(complaintsAbout(hexen), testing::Not(Contains(HasSubstr("does nothing"))));
    EXPECT_EQ(findUnplayedActions(hexen, assetsOf(hexen.level())->definitions).size(), 1U);
    const Topology merlon = edited(hallFor("merlon", {}), {"{'op':'set-wall','at':[255,64],'special':270,'tag':1}"});
    EXPECT_THAT(complaintsAbout(merlon), Contains(HasSubstr("Action 270")));
}

}  // namespace
}  // namespace merlon

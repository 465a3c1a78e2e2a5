#include <gmock/gmock.h>

#include "core/compile/live_scenery.h"
#include "core/formats/definitions/definitions_file.h"
#include "core/game/cast_types.h"
#include "core/operations/play_steps.h"
#include "core/sim/session.h"
#include "core/storage/games.h"
#include "tests/support/playing.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr int kZombie = 3004;
constexpr int kImp = 3001;
constexpr int kDemon = 3002;

void holdTrigger(Played& played, double seconds) {
    for (int tic = 0; tic * sim::kSeconds < seconds; ++tic) played.game.step({.fire = true});
}

TEST(Fights, EachOfDoomsMonstersHurtsAPlayerWhoStandsStill) {
    for (const auto& [number, type] : builtInGame("doom")->things) {
        if (type.category != "Monsters" || !type.moves) continue;
        Played played(levelFor({.game = "doom"}, {drawBox(0, 0, 1024, 512), "{'op':'place','thing':1,'at':[64,256]}",
                                                  thingAt(number, 700, 256)}));
        played.player.wait(20);
        EXPECT_LT(played.health(), 100) << type.name;
    }
}

TEST(Fights, EachWeaponIsTakenUpAndKillsAnImp) {
    for (const int weapon : {2001, 82, 2002, 2003, 2004, 2005, 2006}) {
        Played played(
            hallFor("doom", {thingAt(weapon, 64), thingAt(2022, 64), thingAt(kImp, weapon == 2005 ? 120 : 400)}));
        played.player.wait(0.7);
        for (int round = 0; round < 30 && played.actor("imp")->health > 0; ++round) {
            played.player.faceThing(kImp);
            played.player.fire();
            played.player.wait(0.25);
        }
        EXPECT_LE(played.actor("imp")->health, 0) << weapon;
        EXPECT_THAT(played.game.renderState().gauges, testing::Not(Contains("Pistol"))) << weapon;
    }
}

TEST(Fights, ThePistolFiresEveryFourteenTicsAndGivesWayToTheFistWhenEmpty) {
    Played played(hallFor("doom", {}));
    holdTrigger(played, 140 * sim::kSeconds);
    EXPECT_THAT(played.game.renderState().gauges, Contains("Bullets 40"));
    holdTrigger(played, 18);
    EXPECT_THAT(played.game.renderState().gauges, Contains("Fist"));
}

TEST(Fights, ArmourTakesItsShareAndAMedikitWaitsUntilItIsNeeded) {
    Played played(
        hallFor("doom", {thingAt(2019, 64), thingAt(2012, 64), "{'op':'set-sector','at':[300,64],'special':16}"}));
    played.player.wait(1);
    EXPECT_TRUE(played.actor("medikit"));
    played.game.place({320, 64});
    played.player.wait(32 * sim::kSeconds);
    EXPECT_THAT(played.game.renderState().gauges, testing::IsSupersetOf({"Health 90", "Armour 190"}));
    played.player.walkTo(pointAt(64, 64));
    EXPECT_EQ(played.health(), 100);
}

TEST(Fights, AZombieDropsHalfAClipAndItsCorpseIsNotInTheWay) {
    Played played(hallFor("doom", {thingAt(kZombie, 200)}));
    holdTrigger(played, 2);
    ASSERT_LE(played.actor("zombieman")->health, 0);
    played.player.wait(1);
    const int bullets = played.game.state().arms.counters[sim::kFirstAmmunition];
    const sim::Vec clip = played.actor("clip")->feet;
    EXPECT_TRUE(played.player.walkTo(pointAt(clip.x, clip.y)));
    EXPECT_EQ(played.game.state().arms.counters[sim::kFirstAmmunition], bullets + 5);
}

TEST(Fights, AMonsterOpensADoorButNotOneThatIsMarkedSecret) {
    const auto isBitten = [](const std::string& flags) {
        Played played(
            hallFor("doom", {"{'op':'set-sector','at':[300,64],'ceiling':4}", "{'op':'flip-wall','at':[385,64]}",
                             "{'op':'set-wall','at':[385,64],'special':1" + flags + "}", thingAt(kDemon, 600)}));
        played.player.fire();
        played.player.wait(15);
        return played.health() < 100;
    };
    EXPECT_TRUE(isBitten(""));
    EXPECT_FALSE(isBitten(",'secret':true"));
}

TEST(Fights, AMonsterFindsItsWayThroughAMaze) {
    Played played(
        levelFor({.game = "doom"}, {"{'op':'draw','close':true,'points':[[0,0],[0,128],[896,128],[896,192],[0,192],[0,"
                                    "512],[1024,512],[1024,384],[128,384],[128,320],[1024,320],[1024,0]]}",
                                    "{'op':'place','thing':1,'at':[64,64]}", thingAt(kDemon, 960, 448)}));
    played.player.fire();
    // The way is 3,000 units long, and it runs 175 a second.
    played.player.wait(24);
    EXPECT_LT(played.health(), 100);
}

TEST(Fights, ASlabStopsSightAndBullets) {
    Played played(hallFor(
        "gzdoom",
        {"{'op':'set-sector','at':[[64,64],[300,64],[500,64]],'ceiling':256}",
         "{'op':'add-slab','points':[[0,0],[0,128],[768,128],[768,0]],'bottom':100,'top':116}", thingAt(kZombie, 300)},
        MapFormat::Udmf));
    played.game.place({200, 64, 116});
    holdTrigger(played, 5);
    EXPECT_EQ(played.health(), 100);
    EXPECT_EQ(played.actor("zombieman")->health, 20);
}

TEST(Fights, MonstersComeBySkillAndCanBeLeftOut) {
    Level hall = hallFor("doom", {thingAt(kImp, 600), thingAt(2035, 700)}).level();
    constexpr std::uint32_t kEasySkills = 3;
    hall.objects.edit(ObjectId(1)).thing.value().flags &= ~kEasySkills;
    const Topology level(hall);
    EXPECT_TRUE(Played(level).actor("imp"));
    EXPECT_FALSE(Played(level, {.skill = 2}).actor("imp"));
    EXPECT_FALSE(Played(level, {.hasMonsters = false}).actor("imp"));
    EXPECT_TRUE(Played(level, {.hasMonsters = false}).actor("barrel"));
}

TEST(Fights, TheLastKeenOpensItsDoor) {
    Played played(hallFor("doom", {"{'op':'set-sector','at':[300,64],'ceiling':0,'tag':666}", thingAt(72, 200)}));
    holdTrigger(played, 15);
    EXPECT_EQ(played.heightAt(300, sim::kCeiling), 124);
}

TEST(Fights, ADeadPlayerBeginsAgainByUsingAndAnEditLeavesTheFightAsItIs) {
    const Topology level = hallFor("doom", {thingAt(kImp, 120), thingAt(2007, 64)});
    const AssetsPtr assets = assetsOf(level.level());
    const auto sessionOf = [&](const Topology& own) {
        const sim::World world = worldOf(own, *assets);
        return sim::Session(world, liveSceneryOf(own, *assets, world).scenery);
    };
    sim::Session first = sessionOf(level);
    for (int tic = 0; tic < 100; ++tic) first.step({});
    sim::Session second = sessionOf(edited(level, {thingAt(kZombie, 700)}));
    second.resume(first);
    second.step({});
    EXPECT_LT(second.game().player().health, 100);
    EXPECT_THAT(second.painter().state().gauges, Contains("Bullets 60")) << "the clip is taken once";
    EXPECT_EQ(second.painter().state().figures.size(), 2U);

    for (int tic = 0; tic < 1000; ++tic) second.step({});
    ASSERT_TRUE(second.game().isPlayerDead());
    second.step({.use = true});
    EXPECT_EQ(second.game().player().health, 100);
}

TEST(Casts, ErrorsNameTheirCause) {
    const auto errorIn = [](const std::string& actor) {
        Definitions definitions;
        return errorOf(
            readDefinitions(replaced("{'cast':{'actors':[{'name':'rat'," + actor + "}]}}", "'", "\""), definitions));
    };
    EXPECT_EQ(errorIn("'sprite':'RATS','stands':'AB10 C5*'"), "");
    EXPECT_THAT(errorIn("'stands':'AB'"), HasSubstr("\"AB\" is not frame letters and their tics"));
    EXPECT_THAT(errorIn("'drops':'cheese'"), HasSubstr("one of rat"));
    EXPECT_THAT(errorIn("'attacks':[{'kind':'melee','frames':'A5','dice':0}]"), HasSubstr("from 1 to 256"));
}

TEST(PlaySteps, ReportEachTimeAndAreRefusedWholeWithTheLine) {
    const Topology level = hallFor("doom", {thingAt(kZombie, 700)});
    std::vector<std::string> reports;
    const auto play = [&](const std::string& steps) {
        return errorOf(playSteps(level.level(), worldOf(level, *assetsOf(level.level())), replaced(steps, "'", "\""),
                                 [&](const std::string& report) { reports.push_back(report); }));
    };
    EXPECT_THAT(play("{'do':'report'}\n\n{'do':'wait','seconds':-1}"), HasSubstr("line 3"));
    EXPECT_TRUE(reports.empty());
    EXPECT_EQ(play("\xEF\xBB\xBF{'do':'Walk','to':[100,32]}\r\n{'do':'report'}\r\n"), "");
    EXPECT_THAT(reports, testing::ElementsAre(testing::AllOf(HasSubstr("{\"position\":[100,32,0],\"health\":100"),
                                                             HasSubstr("\"thing\":3004"))));
}

}  // namespace
}  // namespace merlon

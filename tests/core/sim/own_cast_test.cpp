#include <gmock/gmock.h>

#include "core/checks/problems.h"
#include "core/compile/live_scenery.h"
#include "core/sim/session.h"
#include "core/storage/level_io.h"
#include "tests/support/playing.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

const std::string kIssuedSword = presetAt("sword", "Sword", 700, 20, "'weapon':{'issued':true}");

/// It faces west.
std::string goblinAt(int x, int y, const std::string& changes = "") {
    return presetAt("goblin", "Goblin", x, y, "'actor':{" + changes + "}", 270);
}

double gapOf(const Played& play, const std::string& name) { return (play.actor(name)->feet - play.feet()).across(); }

TEST(OwnCast, AVillagerAloneGivesNoHealthAndStopsOnHisRoundToTalk) {
    Played play(
        hallFor("merlon", {presetAt("villager", "Sam", 600, 64), "{'op':'set-path','at':'Sam','points':[[110,64]]}"}));
    EXPECT_THAT(play.game.renderState().gauges, testing::IsEmpty());
    ASSERT_TRUE(play.waitFor([&] { return gapOf(play, "Sam") < 50; }, 10));
    ASSERT_TRUE(play.waitFor([&] { return gapOf(play, "Sam") > 70; }, 2));
    play.player.use();
    EXPECT_EQ(play.said(), "Good day.");
    play.player.wait(2);
    EXPECT_LT(gapOf(play, "Sam"), 75);
    EXPECT_NEAR(play.actor("Sam")->shownFacing.x, -1, 0.01);
    EXPECT_TRUE(play.waitFor([&] { return play.actor("Sam")->feet.x > 590; }, 14));
}

TEST(OwnCast, AnActorSeesAndHearsOnlyAsFarAsItSays) {
    const auto wakes = [](const std::string& goblin, bool fires) {
        Played play(hallFor("merlon", {kIssuedSword, goblin}));
        if (fires) play.player.fire();
        return play.waitFor([&] { return play.actor("Goblin")->target == 0; }, 2);
    };
    EXPECT_TRUE(wakes(goblinAt(500, 64), false));
    EXPECT_FALSE(wakes(goblinAt(500, 64, "'sight':400"), false));
    EXPECT_FALSE(wakes(presetAt("goblin", "Goblin", 500, 64, "", 90), false));
    EXPECT_TRUE(wakes(goblinAt(500, 64, "'sight':400"), true));
    EXPECT_FALSE(wakes(goblinAt(500, 64, "'sight':400,'hearing':400"), true));
}

TEST(OwnCast, EachOfTheThreeEnemiesHurtsInItsOwnWay) {
    for (const auto& [type, damage] : {std::pair("goblin", 8), {"archer", 12}, {"watcher", 7}}) {
        Played play(hallFor("merlon", {presetAt(type, "foe", 500, 64, "", 270)}));
        ASSERT_TRUE(play.waitFor([&] { return play.health() < 100; }, 20)) << type;
        EXPECT_EQ(play.health(), 100 - damage) << type;
        EXPECT_EQ(gapOf(play, "foe") < 64, std::string(type) == "goblin");
    }
}

TEST(OwnCast, AWeaponIsPickedUpRunsOutAndKillsAndTheDeadDropAndRunTheirScript) {
    Played play(hallFor(
        "merlon", {presetAt("crossbow", "Crossbow", 128, 64, "'weapon':{'amount':3}"),
                   presetAt("goblin", "Goblin", 600, 64,
                            "'actor':{'speed':0,'drops':'key'},'script':{'source':'SUB die\\nSAY 7\\nEND SUB'}")}));
    play.player.walkTo(pointAt(160, 64));
    for (int shot = 0; shot < 4; ++shot) {
        play.player.wait(1);
        if (shot == 1) {
            EXPECT_EQ(play.actor("Goblin")->health, 10);
        }
        play.player.fire();
    }
    EXPECT_EQ(play.said(), "7");
    EXPECT_THAT(play.game.renderState().gauges, testing::IsSupersetOf({"Crossbow", "Bolts 0"}));
    play.player.walkTo(pointAt(750, 64));
    EXPECT_THAT(play.game.state().items, testing::ElementsAre("key"));
}

TEST(OwnCast, SuppliesAreTakenOnlyWhenWantedAndArmourTakesHalf) {
    Played play(hallFor("merlon", {presetAt("potion", "Potion", 128, 64), presetAt("shield", "Shield", 200, 64),
                                   scriptOf("AFTER 2, \"ouch\"\nSUB ouch\nHURT 60\nEND SUB")}));
    play.player.walkTo(pointAt(200, 64));
    EXPECT_TRUE(play.actor("Potion"));
    play.player.wait(2);
    EXPECT_EQ(play.health(), 70);
    play.player.walkTo(pointAt(64, 64));
    EXPECT_THAT(play.game.renderState().gauges, testing::ElementsAre("Health 95", "Armour 20"));
}

TEST(OwnCast, OneFleesWhenItIsBadlyHurtAndOneFleesAtSight) {
    Played play(hallFor("merlon", {goblinAt(200, 64), scriptOf("HURT 30, \"Goblin\"")}));
    EXPECT_TRUE(play.waitFor([&] { return gapOf(play, "Goblin") > 500; }, 5));
    Played shy(hallFor("merlon", {presetAt("villager", "Sam", 200, 64, "'actor':{'reacts':'flees'}", 270)}));
    EXPECT_TRUE(shy.waitFor([&] { return gapOf(shy, "Sam") > 300; }, 5));
}

TEST(OwnCast, AFriendFollowsAndFightsForThePlayer) {
    Played play(hallFor("merlon", {presetAt("archer", "Ally", 128, 100, "'actor':{'side':'friend','health':500}", 270),
                                   goblinAt(740, 30, "'sight':0,'hearing':0,'flees_below':0")}));
    EXPECT_TRUE(play.waitFor([&] { return play.actor("Goblin")->health <= 0; }, 40));
    play.player.walkTo(pointAt(700, 100));
    play.player.walkTo(pointAt(32, 32));
    EXPECT_TRUE(play.waitFor([&] { return gapOf(play, "Ally") < 150; }, 15));
}

/// Each stands between the hall's two ends.
std::vector<std::vector<std::string>> hindrances() {
    return {{"{'op':'make-door','at':[300,64]}"},
            {drawBox(288, 0, 312, 32), drawBox(288, 96, 312, 128),
             "{'op':'set-sector','at':[[300,16],[300,112]],'floor':128}", presetAt("gate", "gate", 300, 64, "", 90)},
            {"{'op':'set-sector','at':[[99,64],[300,64],[600,64]],'ceiling':256}",
             "{'op':'set-sector','at':[[99,64],[300,64]],'floor':96}", "{'op':'make-lift','at':[300,64]}"},
            {"{'op':'set-sector','at':[[99,64],[300,64],[600,64]],'ceiling':256}",
             "{'op':'set-sector','at':[[600,64],[300,64]],'floor':96}", "{'op':'make-lift','at':[300,64]}"},
            {"{'op':'place','model':':/kit/wall.obj','at':[300,108],'angle':90}",
             "{'op':'place','model':':/kit/wall.obj','at':[420,20],'angle':90}"}};
}

TEST(OwnCast, AnActorChasesAndPatrolsThroughADoorAGateALiftEitherWayAndRoundModels) {
    for (std::vector<std::string> operations : hindrances()) {
        SCOPED_TRACE(operations.back());
        operations.push_back(goblinAt(600, 64, "'health':99"));
        Played chase(hallFor("merlon", operations));
        // It is woken from near by, since it cannot see the start.
        chase.game.place({560, 64, 0});
        chase.player.wait(0.3);
        chase.game.place({64, 64, 0});
        EXPECT_TRUE(chase.waitFor([&] { return chase.health() < 100 && chase.actor("Goblin")->feet.x < 128; }, 25));

        operations.back() = goblinAt(600, 64, "'reacts':'ignores'");
        operations.emplace_back("{'op':'set-path','at':'Goblin','points':[[150,64]]}");
        Played round(hallFor("merlon", operations));
        EXPECT_TRUE(round.waitFor([&] { return round.actor("Goblin")->feet.x < 160; }, 25));
        EXPECT_TRUE(round.waitFor([&] { return round.actor("Goblin")->feet.x > 590; }, 25));
    }
}

TEST(OwnCast, ADeathGoesBackToTheCheckpointWithWhatWasDoneByThen) {
    Played play(hallFor(
        "merlon",
        {presetAt("key", "key", 128, 64), presetAt("checkpoint", "flag", 250, 64), presetAt("key", "coin", 400, 64),
         presetAt("script", "pit", 600, 64,
                  "'script':{'source':'SUB enter\\nn = n + 1\\nSAY n\\nHURT 999\\nEND SUB'}")}));
    for (int life = 0; life < 2; ++life) {
        play.player.walkTo(pointAt(600, 64));
        EXPECT_EQ(play.said(), "1");
        ASSERT_TRUE(play.game.isPlayerDead());
        play.player.wait(1.2);
        play.player.use();
        EXPECT_EQ(play.health(), 100);
        EXPECT_NEAR(play.feet().x, 190, 10);
        EXPECT_THAT(play.game.state().items, testing::ElementsAre("key"));
    }
}

TEST(OwnCast, ScriptsSpawnShowAndSendActors) {
    Played play(
        hallFor("merlon", {presetAt("villager", "Sam", 600, 64, "'absent':{}"), presetAt("group", "well", 300, 100),
                           scriptOf("AFTER 1, \"go\"\nSUB go\nSHOW \"Sam\"\nSPAWN \"potion\", \"well\"\nAFTER 1, "
                                    "\"walk\"\nEND SUB\nSUB walk\nMOVE \"Sam\", \"well\", 1\nEND SUB")}));
    EXPECT_FALSE(play.actor("Sam"));
    play.player.wait(1.5);
    ASSERT_TRUE(play.actor("Sam") && play.actor("Potion"));
    EXPECT_EQ(play.actor("Potion")->feet, (sim::Vec{300, 100, 0}));
    EXPECT_TRUE(play.waitFor([&] { return (play.actor("Sam")->feet - sim::Vec{300, 100}).across() < 8; }, 8));
}

TEST(OwnCast, AnActorMayBeSpriteFrames) {
    Played play(hallFor(
        "merlon",
        {presetAt("group", "Imp", 400, 64,
                  "'actor':{'stands':'TROO: AB10','walks':'TROO: ABCD6','attacks':'TROO: EF8 G6!','melee_damage':5}",
                  180)}));
    std::set<std::string> seen;
    EXPECT_TRUE(play.waitFor(
        [&] {
            seen.insert(play.game.world().cast.sprites.at(play.game.renderState().figures.at(0).look.sprite));
            return play.health() == 95;
        },
        10));
    EXPECT_THAT(seen, testing::ElementsAre("TROOA", "TROOB", "TROOC", "TROOD", "TROOE", "TROOF", "TROOG"));
}

TEST(OwnCast, EachModelIsPaintedAtItsOwnMomentAndACorpseAtItsLast) {
    const Topology level = hallFor("merlon", {goblinAt(400, 40, "'sight':0"), presetAt("goblin", "Victim", 400, 90),
                                              scriptOf("HURT 99, \"Victim\"")});
    const sim::World world = worldOf(level, *starterAssets());
    const LiveScenery live = liveSceneryOf(level, *starterAssets(), world);
    sim::Session session(world, live.scenery);
    for (int tic = 0; tic < 70; ++tic) session.step({});
    session.painter().paintObjects({{64, 64, 41}, {1, 0}, {0, -1}, {0, 0, 1}}, session.game().collisionWorld());
    std::map<float, float> heights;
    for (std::size_t i = 0; i < live.models.size(); ++i) {
        for (const sim::Instance& instance : session.painter().instances()[i])
            heights[instance.rows[1][3]] = live.models[i]->bounds.high[2];
    }
    EXPECT_THAT(heights,
                testing::ElementsAre(testing::Pair(40, testing::FloatNear(42, 1)), testing::Pair(90, testing::Lt(30))));
}

TEST(OwnCast, WhatAnObjectAsksForAndCannotHaveIsAProblem) {
    const Topology level =
        hallFor("merlon", {goblinAt(400, 64, "'walks':'skip','drops':'crown','pain_sound':'bong'"),
                           presetAt("lever", "lever", 100, 64, "'motion':{'opens':'sesame'}"),
                           presetAt("group", "Ghost", 500, 64, "'actor':{'stands':'NONE: A4','dies':'B'}")});
    std::string all;
    for (const Problem& problem : findProblems(level, *starterAssets())) all += problem.message + '\n';
    for (const char* cause : {"Goblin: its model has no animation skip", "crown", "Sound bong: no resource has it",
                              "sesame", "NONEA", "\"B\" is not frame letters"})
        EXPECT_THAT(all, testing::HasSubstr(cause));
}

TEST(OwnCast, TheExampleIsWonByFighting) {
    Played play{Topology(must(openLevel(sourcePath("resources/examples/outpost.merlon"))))};
    const auto standAndFight = [&](double seconds, double reach) {
        for (int tic = 0; tic < seconds * sim::kTicsASecond; ++tic) {
            const auto isFoe = [&](const sim::Entity& entity) {
                return entity.health > 0 && play.game.world().cast.actors[entity.type].side == sim::ActorType::kEnemy &&
                       (entity.feet - play.feet()).across() < reach;
            };
            const auto foe = std::ranges::find_if(play.game.state().entities, isFoe);
            if (foe != play.game.state().entities.end()) play.player.face(pointAt(foe->feet.x, foe->feet.y));
            foe == play.game.state().entities.end() ? play.player.wait(sim::kSeconds) : play.player.fire();
        }
    };
    const auto openAhead = [&](Point from, Point towards) {
        play.player.walkTo(from);
        play.player.face(towards);
        play.player.use();
        play.player.wait(1.2);
    };
    play.player.walkTo(pointAt(192, 224));
    openAhead(pointAt(376, 152), pointAt(416, 152));
    play.player.walkTo(pointAt(420, 230));

    for (const Point next : {pointAt(600, 230), pointAt(1296, 200)}) play.player.walkTo(next);
    standAndFight(4, 80);
    play.player.walkTo(pointAt(1410, 224));
    play.player.wait(3);
    const auto goTo = [&](const sim::Entity* entity) { play.player.walkTo(pointAt(entity->feet.x, entity->feet.y)); };
    play.player.walkTo(pointAt(1730, 224));
    for (int round = 0; round < 8 && play.actor("Watcher")->health > 0; ++round) {
        goTo(play.actor("Watcher"));
        standAndFight(0.5, 80);
    }
    goTo(play.actor("Watcher"));
    openAhead(pointAt(1830, 230), pointAt(1900, 230));
    play.player.walkTo(pointAt(1960, 230));
    EXPECT_TRUE(play.game.state().finished) << play.feet().x << ' ' << play.feet().y << ' ' << play.health();
    EXPECT_LT(play.health(), 100);
}

}  // namespace
}  // namespace merlon

#include <gmock/gmock.h>

#include "core/checks/problems.h"
#include "core/compile/reach.h"
#include "core/level/paths.h"
#include "tests/support/playing.h"

namespace merlon {
namespace {

/// A doorway as wide as a gate at x = 300, between the hall's two ends.
Topology gateway(const std::string& motion, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {drawBox(288, 0, 312, 32), drawBox(288, 96, 312, 128),
                               "{'op':'set-sector','at':[[300,16],[300,112]],'floor':128}",
                               presetAt("gate", "gate", 300, 64, "'motion':{" + motion + "}", 90)});
    return hallFor("merlon", more);
}

TEST(LiveObjects, AGateBlocksUntilItIsUsedAndShutsOnASecondUse) {
    Played play(gateway("'swing':-90"));
    EXPECT_FALSE(play.player.walkTo(pointAt(450, 64)));
    play.player.use();
    play.player.wait(1.1);
    // About its hinge, at the south end.
    EXPECT_NEAR(play.placeOf(0).x, 332, 0.01);
    EXPECT_NEAR(play.placeOf(0).y, 32, 0.01);
    EXPECT_TRUE(play.player.walkTo(pointAt(380, 70)));
    play.player.face(pointAt(350, 32));
    play.player.use();
    play.player.wait(3);
    EXPECT_NEAR(play.placeOf(0).x, 300, 0.01);

    Played pushed(gateway("'swing':90"));
    pushed.player.walkTo(pointAt(275, 64));
    pushed.player.use();
    pushed.player.wait(2);
    EXPECT_NEAR(pushed.placeOf(0).x, 268, 0.1);
    EXPECT_LT(pushed.feet().x, 240);
}

TEST(LiveObjects, ALockedGateNeedsItsItem) {
    Played locked(gateway("'needs':'Key','swing':-90"));
    EXPECT_FALSE(locked.player.walkTo(pointAt(450, 64), /*uses=*/true));
    Played play(gateway("'needs':'Key','swing':-90", {presetAt("key", "key", 128, 64)}));
    play.player.walkTo(pointAt(450, 64));
    play.player.use();
    play.player.wait(1.1);
    EXPECT_TRUE(play.player.walkTo(pointAt(450, 70)));
}

TEST(LiveObjects, OneThatWouldCrushThePlayerWaitsOrOpensAgain) {
    Played play(gateway("'swing':0,'z':80,'then':'returns','wait':2"));
    play.player.walkTo(pointAt(450, 64));
    play.player.use();
    play.player.wait(1.1);
    ASSERT_TRUE(play.player.walkTo(pointAt(300, 64)));
    for (int tic = 0; tic < 200; ++tic) {
        play.player.wait(sim::kSeconds);
        ASSERT_GE(play.placeOf(0).z, 55);
    }
    EXPECT_TRUE(play.player.walkTo(pointAt(450, 64)));
    EXPECT_TRUE(play.waitFor([&] { return play.placeOf(0).z == 0; }, 5));
}

TEST(LiveObjects, AWallATriggerALeverAndAScriptEachOpenAGate) {
    const std::vector<std::vector<std::string>> ways{
        {"{'op':'wire','wall':[64,127],'mover':'gate','does':'move'}"},
        {presetAt("message", "mat", 64, 100), "{'op':'wire','object':'mat','mover':'gate','does':'move'}"},
        {presetAt("lever", "lever", 64, 118), "{'op':'wire','object':'lever','mover':'gate','does':'move'}"},
        {scriptOf("OPEN \"Gate\"")}};
    for (const std::vector<std::string>& way : ways) {
        Played play(gateway("'swing':-90", way));
        play.player.face(pointAt(64, 128));
        play.player.use();
        play.player.wait(1.2);
        EXPECT_TRUE(play.player.walkTo(pointAt(450, 70))) << way.back();
    }
}

TEST(LiveObjects, ALeverOpensADoorAndShutsItAgain) {
    Played play(hallFor(
        "merlon", {presetAt("lever", "lever", 110, 44), "{'op':'wire','object':'lever','to':[300,64],'does':'open'}"}));
    for (const bool isOpen : {true, false}) {
        play.player.use();
        play.player.wait(3);
        EXPECT_EQ(play.heightAt(320, sim::kCeiling) > 100, isOpen);
    }
}

Topology ferryOverAPit(bool hasAPath) {
    std::vector<std::string> all{"{'op':'draw','points':[[640,128],[640,0]]}",
                                 "{'op':'set-sector','at':[[300,64],[500,64]],'floor':-128}",
                                 "{'op':'place','object':'platform','name':'ferry','at':[304,64,-8],'components':{'"
                                 "motion':{'z':0,'then':'toggles'}}}",
                                 presetAt("exit", "exit", 740, 64)};
    if (hasAPath) all.emplace_back("{'op':'set-path','at':'ferry','points':[[450,64],[592,64]]}");
    return hallFor("merlon", all);
}

TEST(LiveObjects, APlatformCarriesThePlayerAlongItsPathAndWaitsThere) {
    Played play(ferryOverAPit(true));
    play.player.walkTo(pointAt(280, 64));
    play.player.wait(4);
    EXPECT_NEAR(play.placeOf(0).x, 592, 0.01);
    EXPECT_NEAR(play.feet().x, 560, 12);
    EXPECT_NEAR(play.feet().z, 0, 0.1);
    play.player.walkTo(pointAt(740, 64));
    EXPECT_TRUE(play.game.state().finished);
    EXPECT_THAT(reachOf(ferryOverAPit(true), *starterAssets()).lostExits, testing::IsEmpty());
    EXPECT_THAT(reachOf(ferryOverAPit(false), *starterAssets()).lostExits, testing::SizeIs(1));
}

TEST(LiveObjects, APlatformLiftsThePlayerWithWhatHangsOnItAndStopsUnderACeiling) {
    Played play(
        hallFor("merlon", {presetAt("platform", "lift", 160, 64, "'motion':{'z':200,'then':'stays'}"),
                           presetAt("message", "sign", 190, 90, "'trigger':{'radius':1,'height':8,'does':'exit'}"),
                           "{'op':'parent','at':'sign','to':'lift'}"}));
    play.player.walkTo(pointAt(150, 64));
    play.player.wait(3);
    EXPECT_NEAR(play.feet().z, 128 - 56, 3);
    EXPECT_FALSE(play.game.state().finished);
    play.player.walkTo(pointAt(190, 90));
    EXPECT_TRUE(play.game.state().finished);
}

TEST(LiveObjects, AMirroredGateSwingsTheMirroredWayAndACopyIsWiredToItself) {
    const Topology level =
        gateway("'swing':-90",
                {presetAt("lever", "lever", 64, 118), "{'op':'wire','object':'lever','mover':'gate','does':'move'}",
                 "{'op':'duplicate','box':[-8,-8,776,136],'mirror':'y','about':[0,-100]}"});
    Played play(level);
    ASSERT_EQ(play.game.world().objects.size(), 4U);
    play.game.place({64, -264, 0});
    play.player.face(pointAt(64, -400));
    play.player.use();
    play.player.wait(1.2);
    EXPECT_NEAR(play.placeOf(0).x, 300, 0.01);
    EXPECT_NEAR(play.placeOf(2).x, 332, 0.01);
    EXPECT_NEAR(play.placeOf(2).y, -232, 0.01);
}

TEST(LiveObjects, APathGoesWithItsOwnerAndIsReplacedWhole) {
    const Topology level = hallFor("merlon", {"{'op':'place','model':':/kit/crate.obj','name':'crate','at':[128,64]}",
                                              "{'op':'set-path','at':'crate','points':[[9,9]]}",
                                              "{'op':'set-path','at':'crate','points':[[224,64],[224,100]]}",
                                              "{'op':'put','at':'crate','to':[128,32]}"});
    const std::vector<ObjectId> path = pathsIn(level.level()).at(ObjectId(1));
    ASSERT_EQ(path.size(), 2U);
    EXPECT_EQ(level.level().objects[path[1]].at, pointAt(224, 68));
    Played play(level);
    EXPECT_TRUE(play.waitFor([&] { return play.placeOf(0) == sim::Vec{224, 68, 0}; }, 2));
    EXPECT_TRUE(play.waitFor([&] { return play.placeOf(0) == sim::Vec{128, 32, 0}; }, 4));
}

TEST(StoryWords, MoveTurnShowAndHideChangeWhatIsInTheWay) {
    Played play(gateway(
        "'when':'opened'",
        {"{'op':'place','model':':/kit/wall.obj','name':'bar','at':[600,64],'angle':90,'components':{'absent':{}}}",
         scriptOf("HIDE \"gate\"\nAFTER 5, \"later\"\nSUB later\nSHOW \"bar\"\nMOVE \"bar\", [-100, 0, 0], 1\nTURN "
                  "\"gate\", 90\nEND SUB")}));
    EXPECT_TRUE(play.player.walkTo(pointAt(700, 64)));
    play.player.wait(5);
    EXPECT_FALSE(play.player.walkTo(pointAt(64, 64)));
    EXPECT_NEAR(play.feet().x, 500 + 11.2 + 16, 4);
    EXPECT_NEAR(play.game.state().objects[0].transform.x.y, 1, 1e-9);
}

TEST(StoryWords, TimersRepeatUntilCancelledAndHurtAndHealShowHealth) {
    Played play(hallFor("merlon", {scriptOf("EVERY 1, \"sting\"\nSUB sting\nn = n + 1\nHURT 20\nIF n = 3 THEN\nCANCEL "
                                            "\"sting\"\nHEAL 5\nSAY health()\nENDIF\nEND SUB")}));
    play.player.wait(1.5);
    EXPECT_THAT(play.game.renderState().gauges, testing::Contains("Health 80"));
    play.player.wait(3.5);
    EXPECT_EQ(play.said(), "45");
    EXPECT_EQ(play.health(), 45);
}

TEST(StoryWords, AScriptMayStillUseTheirNamesForItsOwn) {
    Played play(hallFor("merlon", {scriptOf("hurt = 2\nhealth = hurt\nFOR turn = 1 TO 3\nsound = sound + turn\nNEXT "
                                            "turn\nmove(health)\nshow\nGOSUB hide\nSAY (sound) + after\n"
                                            "SUB move(every)\nafter = every\nEND SUB\nSUB show\nafter = after * "
                                            "10\nEND SUB\nhide: after = after + 100\nRETURN")}));
    play.player.wait(0.1);
    EXPECT_EQ(play.said(), "126");
    EXPECT_THAT(play.game.renderState().gauges, testing::IsEmpty());
}

TEST(StoryWords, WhatIsNotThereIsSaid) {
    for (const auto& [line, cause] :
         std::vector<std::pair<std::string, std::string>>{{"MOVE \"it\", [1, 2, 3]", "no object is called it"},
                                                          {"MOVE me, [1]", "a vector of three is needed"},
                                                          {"SOUND \"bong\"", "no sound is called bong"},
                                                          {"AFTER 1, \"nap\"", "no SUB called nap"},
                                                          {"SPAWN \"dragon\"", "is called dragon"},
                                                          {"ANIMATE me, \"jig\"", "no animation called jig"}}) {
        Played play(hallFor("merlon", {scriptOf(line)}));
        play.player.wait(0.1);
        EXPECT_THAT(play.said(), testing::HasSubstr(cause));
    }
}

}  // namespace
}  // namespace merlon

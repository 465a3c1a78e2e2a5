#include <gmock/gmock.h>

#include "core/checks/problems.h"
#include "core/compile/sim_world.h"
#include "core/formats/json/json_line.h"
#include "core/sim/game.h"
#include "core/sim/world_bytes.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A room with a shut strip across it, tagged 3, and someone before the player's start.
Topology stage(const std::string& source) {
    return room({drawBox(160, 0, 176, 256), "{'op':'set-sector','at':[168,9],'ceiling':0,'tag':3}",
                 "{'op':'place','thing':1,'at':[32,128]}",
                 "{'op':'place','object':'exit','name':'Beyond','at':[220,32]}",
                 "{'op':'place','object':'script','name':'Old man','at':[96,128],'components':{'script':{'source':" +
                     jsonText(source) + "}}}"});
}

class Stories : public testing::Test {
protected:
    void begin(const std::string& source) {
        game.emplace(sim::worldFrom(sim::bytesOf(worldOf(stage(source), *starterAssets()), 2)).value());
    }
    std::vector<std::string> answer(const std::string& command) {
        game->story().type(command);
        game->step({});
        return game->story().screen().lines;
    }
    void pass(int steps, const sim::Input& input = {}) {
        for (int i = 0; i < steps; ++i) game->step(input);
    }
    std::optional<sim::Game> game;
};

TEST_F(Stories, ScriptsRunOnEnterLeaveAndUse) {
    begin("enter: n = n + 1\nSAY \"in \" + n\nEND\nleave: SAY \"out\"\nEND\nuse: OPEN 3");
    pass(7, {.east = 1});
    EXPECT_THAT(game->story().screen().lines, ElementsAre("in 1"));
    pass(33, {.east = -1});
    EXPECT_THAT(game->story().screen().lines, ElementsAre("out"));
    pass(1, {.faceEast = -1, .use = true});
    EXPECT_THAT(game->state().movers, IsEmpty());
    pass(9, {.east = 1});
    EXPECT_THAT(game->story().screen().lines, ElementsAre("in 2"));
    pass(1, {.use = true});
    pass(400, {.east = 1});
    EXPECT_NEAR(game->player().feet.x, 240, 0.1);
}

TEST_F(Stories, CommandsAndChoices) {
    begin(
        "SUB talk\nSAY \"Well?\"\nc = CHOOSE \"Key\", \"Away\"\nIF c = 1 THEN GIVE \"Iron Key\" ELSE TELEPORT "
        "\"beyond\"\nEND SUB\n"
        "SUB use\nIF take(item) THEN SAY \"Thanks for the \" + item\nEND SUB");
    EXPECT_THAT(answer("LOOK"), ElementsAre("You see: Old man."));
    EXPECT_THAT(answer("look at cat"), ElementsAre("You see no cat here."));
    EXPECT_THAT(answer("talk to the man"), ElementsAre("Well?"));
    answer("7");
    EXPECT_THAT(game->story().screen().choices, ElementsAre("Key", "Away"));
    answer("1");
    EXPECT_THAT(answer("inventory"), ElementsAre("You have: iron key."));
    EXPECT_THAT(answer("use key on old man"), ElementsAre("Thanks for the iron key"));
    EXPECT_THAT(answer("use key on old man"), ElementsAre("You have no key."));
    answer("talk");
    answer("2");
    EXPECT_EQ(game->player().feet.x, 220);
    EXPECT_THAT(answer("talk to man"), ElementsAre("You see no man here."));
    pass(1000);
    EXPECT_THAT(game->story().screen().lines, IsEmpty());
}

TEST_F(Stories, WhatIsAboveTheFirstLabelRunsOnceAtTheStart) {
    begin("gold = 5\nSUB look\nSAY gold\nEND SUB\nGOSUB use\nuse: gold = gold + 1\nRETURN");
    pass(3);
    EXPECT_THAT(answer("look at man"), ElementsAre("6"));
}

TEST_F(Stories, ALargeModelIsUsedFromBesideIt) {
    game.emplace(
        worldOf(room({"{'op':'place','thing':1,'at':[20,100]}",
                      "{'op':'place','object':'group','at':[200,128],'components':{'script':{'source':'use: SAY 1'},"
                      "'model':{'source':'RETURN csgaabb([-190,-4,0],[9,4,64])'}}}"}),
                *starterAssets()));
    pass(1, {.faceEast = 0, .faceNorth = 1, .use = true});
    EXPECT_THAT(game->story().screen().lines, ElementsAre("1"));
}

TEST_F(Stories, AnErrorIsShownAndTheGameGoesOn) {
    begin("use: OPEN 4");
    EXPECT_THAT(
        answer("use man"),
        ElementsAre(
            "The script of Old man: line 1, column 6: no sector has the tag 4, or an object of that name in it"));
}

TEST_F(Stories, TheChecksReadScripts) {
    const auto has = [](const std::string& source, Problem::Kind kind) {
        const std::vector<Problem> problems = findProblems(stage(source), *starterAssets());
        return std::any_of(problems.begin(), problems.end(),
                           [&](const Problem& problem) { return problem.kind == kind; });
    };
    EXPECT_TRUE(has("use: SAY", Problem::Kind::ScriptError));
    EXPECT_TRUE(has("uze: SAY 1", Problem::Kind::ScriptError));
    EXPECT_TRUE(has("use: TELEPORT \"nowhere\"", Problem::Kind::ScriptError));
    EXPECT_FALSE(has("use: SAY 1", Problem::Kind::ScriptError));
    EXPECT_TRUE(has("use: SAY 1", Problem::Kind::Unreachable));
    EXPECT_FALSE(has("use: OPEN 3", Problem::Kind::Unreachable));
}

}  // namespace

}  // namespace merlon

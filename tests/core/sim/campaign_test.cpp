#include "core/sim/campaign.h"

#include <gmock/gmock.h>

#include <random>

#include "core/compile/guests.h"
#include "core/compile/live_scenery.h"
#include "core/compile/sim_world.h"
#include "core/storage/files.h"
#include "core/storage/publishing.h"
#include "tests/support/playing.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string exitAt(int x, const std::string& trigger = "") {
    return presetAt("exit", "Exit " + std::to_string(x), x, 64, "'trigger':{" + trigger + "}");
}

std::string keyAt(int x) {
    return "{'op':'place','model':':/kit/crate.obj','name':'Key','at':[" + std::to_string(x) +
           ",64],'components':{'pickup':{'item':'key'}}}";
}

/// A hall whose middle is a door that needs the key.
Topology lockedHall(std::vector<std::string> operations) {
    operations.insert(operations.begin(),
                      {"{'op':'make-door','at':[300,64]}", "{'op':'set-wall','at':[250,64],'keys':{'needs':'key'}}"});
    return hallFor("merlon", operations);
}

/// Plays levels one after another, as the page does.
class Campaigns : public testing::Test {
protected:
    void begin(const std::vector<std::pair<std::string, Topology>>& named, std::string_view save = {}) {
        std::vector<Object> guests;
        for (const auto& [name, level] : named) gatherWeapons(level.level(), guests);
        names.clear();
        levels.clear();
        for (const auto& [name, level] : named) {
            names.push_back(name);
            levels.emplace_back(withGuests(level.level(), guests));
        }
        campaign = sim::Campaign::fromSave(names, save).value_or(sim::Campaign(names));
        enter();
    }
    void enter() {
        const Topology& level = levels.at(campaign.level());
        const AssetsPtr assets = assetsOf(level.level());
        const sim::World world = worldOf(level, *assets, {.isInCampaign = true});
        session = std::make_unique<sim::Session>(world, liveSceneryOf(level, *assets, world).scenery);
        campaign.enter(*session);
    }
    void pass(int tics, const sim::Input& input = {}) {
        for (int tic = 0; tic < tics; ++tic) session->step(input);
    }
    /// East or west, using what is in the way, until an exit. Returns whether the game goes on.
    bool walkOut(double east) {
        for (int tic = 0; tic < 700 && !game().state().finished; ++tic)
            session->step({.east = east, .faceEast = east, .use = tic % 140 == 50});
        EXPECT_TRUE(game().state().finished) << "stuck at " << game().player().feet.x;
        if (!campaign.leave(*session)) return false;
        enter();
        return true;
    }
    std::string saved() {
        campaign.note(*session);
        return campaign.saved();
    }
    [[nodiscard]] sim::Game& game() const { return session->game(); }

    std::vector<std::string> names;
    std::vector<Topology> levels;
    sim::Campaign campaign{{}};
    std::unique_ptr<sim::Session> session;
};

TEST_F(Campaigns, ItemsHealthWeaponsAndVariablesGoThroughALevelThatKnowsNoneOfThem) {
    begin({{"one", hallFor("merlon", {keyAt(128), presetAt("crossbow", "Crossbow", 200, 64, "'weapon':{'amount':3}"),
                                      scriptOf("mood = \"grim\"\nGIVE \"coin\", 5\nHURT 30"), exitAt(400)})},
           {"two", hallFor("merlon", {exitAt(400)})},
           {"three", lockedHall({scriptOf("TAKE \"coin\", 2\nSAY mood + count(\"coin\")"), exitAt(600)})}});
    ASSERT_TRUE(walkOut(1));
    ASSERT_TRUE(walkOut(1));
    pass(1);
    EXPECT_THAT(game().story().screen().lines, ElementsAre("grim3"));
    EXPECT_EQ(game().player().health, 70);
    pass(20, {.fire = true});
    EXPECT_THAT(sim::inventoryOf(game()), ElementsAre(HasSubstr("Crossbow (2)"), HasSubstr("coin"), "key"));
    EXPECT_FALSE(walkOut(1));
}

TEST_F(Campaigns, AHubRemembersWhatWasTakenAndIsEnteredAtTheNamedPlace) {
    begin({{"hub", hallFor("merlon", {keyAt(128), scriptOf("GIVE \"coin\", 1"), exitAt(200, "'level':'Side'"),
                                      presetAt("group", "Landing", 500, 64), exitAt(700, "'level':'end'")})},
           {"unvisited", hallFor("merlon", {})},
           {"side", hallFor("merlon", {scriptOf("TAKE \"key\""), exitAt(300, "'level':'hub','to':'landing'")})}});
    ASSERT_TRUE(walkOut(1));
    EXPECT_EQ(campaign.level(), 2);
    ASSERT_TRUE(walkOut(1));
    EXPECT_EQ(std::pair(campaign.level(), game().player().feet.x), std::pair(std::size_t{0}, 500.0));
    session->place({128, 64, 0});
    pass(5);
    EXPECT_EQ(std::pair(game().state().countOf("key"), game().state().countOf("coin")), std::pair(0, 1));
    session->place({600, 64, 0});
    EXPECT_FALSE(walkOut(1));
}

TEST_F(Campaigns, ASaveGivesTheSameStateAgainAndARestartGoesBackToTheEntry) {
    const Topology level = lockedHall({keyAt(128), presetAt("goblin", "Goblin", 700, 64, "", 90),
                                       scriptOf("word = \"a\tb\"\nEVERY 1, \"beat\"\nEND\nbeat: n = n + 1")});
    begin({{"one", level}});
    pass(60, {.east = 1});
    const sim::Records before = session->records();
    const std::string save = saved();
    begin({{"one", level}}, save);
    EXPECT_EQ(session->records(), before);
    EXPECT_EQ(saved(), save);
    campaign.restartLevel();
    enter();
    EXPECT_EQ(std::pair(game().player().feet.x, game().state().countOf("key")), std::pair(64.0, 0));
    EXPECT_FALSE(sim::Campaign::fromSave({"other"}, save));
    EXPECT_FALSE(sim::Campaign::fromSave({"one"}, "merlon-save\t2\nlevel\tone\n"));
}

Topology relayLevel(const std::string& name) {
    return Topology(must(openLevel(sourcePath("tests/fixtures/relay/" + name + ".merlon"))));
}

TEST_F(Campaigns, ASaveOfVersionOneAlwaysOpensWhole) {
    begin({{"gatehouse", relayLevel("gatehouse")}, {"vault", relayLevel("vault")}},
          must(readFile(sourcePath("tests/fixtures/relay/save-1.txt"))));
    EXPECT_EQ(campaign.level(), 1);
    EXPECT_NEAR(game().player().feet.x, 240, 0.1);
    EXPECT_THAT(sim::inventoryOf(game()), ElementsAre(HasSubstr("Crossbow"), "brass key", HasSubstr("coin")));
    EXPECT_THAT(campaign.saved(), HasSubstr("#memory\tgatehouse\n"));
    EXPECT_FALSE(walkOut(1));
}

TEST_F(Campaigns, WhateverNumbersASaveHoldsTheGameGoesOn) {
    const Topology level = lockedHall(
        {keyAt(128), presetAt("goblin", "Goblin", 700, 64), presetAt("sword", "Sword", 100, 64), scriptOf("n = 1")});
    begin({{"one", level}});
    const std::array kinds{"tic",     "item",    "health", "counter",  "timer", "moved",   "light",
                           "changed", "running", "thrown", "turned",   "along", "shifted", "actor",
                           "copy",    "gone",    "player", "variable", "seen"};
    const std::array fields{"0", "1", "2", "3", "-1", "1e9", "-1e9", "1e300", "nan", "Goblin", ""};
    std::mt19937 random(22);
    for (unsigned length = 0; length < 400; ++length) {
        sim::Records records;
        for (unsigned count = 0; count <= length % 8; ++count) {
            sim::Record& record = records.emplace_back(sim::Record{kinds.at(random() % kinds.size())});
            for (unsigned left = random() % 11; left > 0; --left)
                record.emplace_back(fields.at(random() % fields.size()));
        }
        sim::Game own(game().world());
        own.recall(records);
        for (int tic = 0; tic < 3; ++tic) own.step({.east = 1, .use = true});
        EXPECT_TRUE(std::isfinite(own.player().feet.x + own.player().feet.z)) << sim::textOf(records);
    }
}

TEST_F(Campaigns, TheMapHasWhatHasBeenSeenAndNothingBehindADoor) {
    begin({{"one", lockedHall({keyAt(128), exitAt(700)})}});
    const auto farthest = [&] {
        double east = 0;
        for (const sim::Automap::Line& line : session->automap().linesOf(game()))
            east = std::max({east, line.x0, line.x1});
        return east;
    };
    pass(60, {.east = 1});
    EXPECT_EQ(farthest(), 256);
    pass(1, {.use = true});
    pass(70);
    EXPECT_EQ(farthest(), 768);
}

TEST_F(Campaigns, CommandsKnowWhatIsInViewAndOpenDoors) {
    begin({{"one",
            lockedHall({keyAt(128), "{'op':'place','model':':/kit/crate.obj','name':'Old lamp','at':[200,110]}"})}});
    const auto answer = [&](const std::string& command) {
        game().story().type(command);
        pass(1);
        return game().story().screen().lines;
    };
    EXPECT_FALSE(game().story().takesCommands());
    EXPECT_THAT(answer("Look at the lamp."), ElementsAre("You see nothing special about the lamp."));
    EXPECT_THAT(answer("use door"), ElementsAre("You are too far away."));
    pass(60, {.east = 1});
    EXPECT_THAT(answer("open the door!"), IsEmpty());
    pass(140, {.east = 1});
    EXPECT_GT(game().player().feet.x, 400);
}

Warnings warningsAbout(const std::vector<Topology>& levels) {
    std::vector<NamedLevel> named;
    for (const Topology& level : levels) named.push_back({"level" + std::to_string(named.size()), level.level()});
    Warnings warnings;
    must(packGame(named, {}, warnings));
    return warnings;
}

TEST(CampaignReach, AKeyOfAnEarlierLevelOrOfASideTripOpensADoor) {
    const Topology giver = hallFor("merlon", {keyAt(128), exitAt(400)});
    const Topology locked = lockedHall({exitAt(600)});
    EXPECT_THAT(warningsAbout({giver, locked}), IsEmpty());
    EXPECT_THAT(warningsAbout({locked, giver}), Contains(HasSubstr("level1: No exit that the player can reach leads")));
    EXPECT_THAT(warningsAbout({lockedHall({exitAt(160), exitAt(600, "'level':'end'")}),
                               hallFor("merlon", {keyAt(128), exitAt(400, "'level':'level0'")})}),
                IsEmpty());
}

TEST(CampaignReach, AnExitToNoLevelOrNoPlaceAndAGameWithoutAnEndAreNamed) {
    const Topology plain = hallFor("merlon", {exitAt(400)});
    EXPECT_THAT(warningsAbout({hallFor("merlon", {exitAt(400, "'level':'attic'")}), plain}),
                ElementsAre(HasSubstr("“attic”")));
    EXPECT_THAT(warningsAbout({hallFor("merlon", {exitAt(400, "'level':'level1','to':'porch'")}), plain}),
                ElementsAre(HasSubstr("“porch”")));
    EXPECT_THAT(warningsAbout({plain, hallFor("merlon", {exitAt(400, "'level':'level0'")})}),
                ElementsAre(HasSubstr("No way through")));
}

TEST(GameFile, ATextureOfTwoLevelsIsStoredOnce) {
    const Topology plain = hallFor("merlon", {exitAt(400)});
    const Topology painted = hallFor("merlon", {exitAt(400), "{'op':'paint','at':[1,30],'texture':'STONESND'}"});
    const auto texturesOf = [](const std::vector<NamedLevel>& levels) {
        Warnings unheeded;
        return must(packGame(levels, {}, unheeded)).sizes.at("textures");
    };
    EXPECT_LT(texturesOf({{"a", plain.level()}}), texturesOf({{"b", painted.level()}}));
    EXPECT_EQ(texturesOf({{"a", plain.level()}, {"b", painted.level()}}), texturesOf({{"b", painted.level()}}));
}

}  // namespace
}  // namespace merlon

#include "core/edit/games/translation.h"

#include <gmock/gmock.h>

#include <random>

#include "core/compile/sim_world.h"
#include "core/level/tags.h"
#include "core/sim/game.h"
#include "core/storage/games.h"
#include "tests/support/games.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

/// A hall with a wall across it at x = 256, and one at its end. Beyond lie sectors of many heights, two with tag 7.
Topology stage(const std::string& game, MapFormat format) {
    return levelFor(
        {.game = game, .format = format},
        {drawBox(0, 0, 1024, 512), drawBox(256, 0, 288, 512), drawBox(512, 256, 640, 384), drawBox(640, 256, 768, 384),
         drawBox(512, 384, 640, 448), "{'op':'set-sector','at':[600,300],'floor':16,'ceiling':96,'tag':7}",
         "{'op':'set-sector','at':[700,300],'floor':48,'ceiling':200}",
         "{'op':'set-sector','at':[600,400],'floor':-40,'ceiling':80}", "{'op':'flip-wall','at':[255,64]}",
         "{'op':'place','thing':1,'at':[200,64]}", "{'op':'place','thing':14,'at':[576,320]}"});
}

/// The player's place and all that moves, at several moments after using and crossing the wall twice.
std::vector<double> played(const Level& level, const Assets& assets) {
    sim::Game game(worldOf(Topology(level), assets, {.hasFights = false}));
    std::vector<double> trace;
    for (const double east : {1.0, 0.0, -1.0, 1.0, 0.0, 0.0}) {
        for (int step = 0; step < 14; ++step) {
            game.step({.east = east, .use = step == 1});
            for (const sim::Event& event : game.events()) trace.push_back(static_cast<double>(event.kind));
        }
        const sim::RenderState shown = game.renderState();
        trace.insert(trace.end(), {game.player().feet.x, game.player().feet.y});
        for (const sim::RenderState::Sector& sector : shown.sectors)
            trace.insert(trace.end(), {sector.shifts[0], sector.shifts[1], sector.light, 1.0 * sector.textures[0]});
        for (const sim::Vec& scroll : shown.scrolls) trace.insert(trace.end(), {scroll.x, scroll.y});
        for (const sim::Mover& mover : game.state().movers)
            trace.insert(trace.end(), {mover.goal, mover.how.speed, mover.how.wait, mover.how.damage});
    }
    return trace;
}

Level withAction(const Topology& stage, int special) {
    Level level = stage.level();
    const WallSide side = sideAt(stage, 255, 64);
    Wall& wall = level.walls.edit(side.wall);
    wall.action.special = special;
    setTag(wall, 7, *level.origin);
    return level;
}

/// Every action of the game, and some of each generalised kind.
std::vector<int> specialsOf(const Numbering& numbering) {
    std::vector<int> specials;
    specials.reserve(numbering.actions.size());
    for (const auto& [number, type] : numbering.actions) specials.push_back(number);
    std::mt19937 random(1993);
    for (const GeneralisedKind& kind : numbering.generalised) {
        for (int i = 0; i < 12; ++i)
            specials.push_back(kind.first + static_cast<int>(random() % (kind.last - kind.first + 1)));
    }
    return specials;
}

void expectActionsPlayAlike(const std::string& game, const std::string& portName) {
    Assets source;
    Assets port;
    source.definitions = *builtInGame(game);
    port.definitions = *builtInGame(portName);
    const Topology hall = stage(game, MapFormat::Doom);
    const WallId place = sideAt(hall, 255, 64).wall;
    // The walls are translated all at once, as spare copies, and then each in turn takes the place of the real one.
    Level spares = hall.level();
    std::map<int, WallId> copies;
    for (const int special : specialsOf(source.definitions.doom))
        copies[special] = spares.walls.add(withAction(hall, special).walls[place]);
    const auto playedWith = [&](const Level& level, WallId copy, const Assets& assets) {
        Level one = level;
        one.walls = hall.level().walls;
        one.walls.edit(place) = level.walls[copy];
        return played(one, assets);
    };
    const std::vector<double> idle = played(hall.level(), source);
    for (const MapFormat format : {MapFormat::Hexen, MapFormat::Udmf}) {
        Losses losses;
        const Level there = translated(spares, source.definitions, port.definitions, format, losses);
        const Level back = translated(there, port.definitions, source.definitions, MapFormat::Doom, losses);
        ASSERT_TRUE(there.origin->hasHexenActions());
        std::size_t active = 0;
        for (const auto& [special, copy] : copies) {
            const std::vector<double> expected = playedWith(spares, copy, source);
            active += expected != idle;
            // Hexen's format has no room for a number above 255, and takes the nearest action with a loss.
            if (format == MapFormat::Hexen &&
                source.definitions.doom.action(special)->counterpart.action.special > 255) {
                const auto isOfIt = [item = Item(copy)](const Loss& loss) {
                    return std::ranges::count(loss.items, item) > 0;
                };
                EXPECT_TRUE(std::ranges::any_of(losses, isOfIt)) << special;
                continue;
            }
            EXPECT_EQ(playedWith(there, copy, port), expected) << special;
            EXPECT_EQ(playedWith(back, copy, source), expected) << special << " and back";
        }
        EXPECT_GT(active, copies.size() / 3);
    }
}

TEST(Translation, EachOfDoomsActionsPlaysAlikeInEveryFormAndOnItsWayBack) { expectActionsPlayAlike("mbf21", "gzdoom"); }
TEST(Translation, SoDoesEachOfHeretics) { expectActionsPlayAlike("heretic", "gzdoom-heretic"); }

TEST(Translation, GivesTheNumbersThatZDoomItselfDoes) {
    const Topology hall = stage("boom", MapFormat::Doom);
    Level level = withAction(hall, 62);
    level.sectors.edit(hall.sectorAt(pointAt(9, 9))).special = 9;
    Losses losses;
    const Level there = must(forGame(level, "gzdoom", MapFormat::Udmf, losses));
    const Wall& wall = there.walls[sideAt(hall, 255, 64).wall];
    EXPECT_EQ(wall.action, (Action{206, {7, 32, 105, 0, 0}}));
    EXPECT_TRUE(wall.extras.flag("playeruse") && wall.extras.flag("repeatspecial"));
    EXPECT_EQ(there.sectors[hall.sectorAt(pointAt(9, 9))].special, 1024);
    EXPECT_THAT(losses, IsEmpty());
}

TEST(Translation, APortKeepsWhatOnlyItKnowsOfTheOldNumbers) {
    const Topology hall = stage("doom", MapFormat::Doom);
    Losses losses;
    const Level there = must(forGame(withAction(hall, 242), "gzdoom", MapFormat::Udmf, losses));
    EXPECT_EQ(there.walls[sideAt(hall, 255, 64).wall].action.special, 209);
}

TEST(Translation, WhatHasNoEqualIsAListedLoss) {
    const Topology hall = stage("gzdoom", MapFormat::Udmf);
    Losses losses;
    const Level there = must(forGame(withAction(hall, 80), "doom", std::nullopt, losses));
    EXPECT_EQ(there.walls[sideAt(hall, 255, 64).wall].action, Action());
    EXPECT_THAT(losses, Contains(testing::Field(&Loss::message, HasSubstr("has no equal in"))));
}

TEST(Translation, APastedDoorIsADoorInItsNewGame) {
    const Scratch scratch;
    must(saveLevel(scratch.path("door.merlon"), withAction(stage("doom", MapFormat::Doom), 63)));
    const Topology host = levelFor({.game = "gzdoom"}, {"{'op':'paste','file':'" + scratch.path("door.merlon") + "'}"});
    const Wall& wall = host.level().walls[sideAt(host, 255, 64).wall];
    EXPECT_EQ(wall.action, (Action{12, {sectorAt(host, 600, 300).tag, 16, 150, 0, 0}}));
}

}  // namespace
}  // namespace merlon

#include "core/sim/game.h"

#include <map>
#include <tuple>
#include <utility>

#include "core/sim/actors.h"
#include "core/sim/arms.h"
#include "core/sim/bodies.h"
#include "core/sim/lamps.h"
#include "core/sim/movers.h"
#include "core/sim/surroundings.h"
#include "core/sim/triggers.h"
#include "core/sim/walking.h"

namespace merlon::sim {

Game::Game(World world) : play_(std::move(world)) {
    State& state = play_.state;
    for (const Sector& sector : play_.world().sectors)
        state.sectors.push_back({.light = 1.0 * sector.light, .textures = sector.textures, .effect = sector.effect});
    state.scrollers.resize(play_.world().scrollers.size());
    issueArms(play_);
    play_.player().facing = play_.world().start.facing;
    place(play_.world().start.at);
    for (std::int32_t i = 0; i < std::ssize(play_.world().spawns); ++i) spawnActor(i);
    for (const std::int32_t opener : play_.world().openers) perform(play_, opener, play_.player());
}

void Game::spawnActor(std::int32_t number) {
    const Spawn& own = world().spawns[number];
    Entity& entity = *spawn(play_, own.type, own.at, own.facing);
    entity.spawn = number;
    if (!play_.typeOf(entity).is(ActorType::kWeightless)) settle(play_, entity, own.at);
    // A row of them is not to be in step.
    entity.tics = entity.tics > 0 ? 1 + play_.state.roll(entity.tics) : 0;
    entity.rest = 1 + play_.state.roll(10);
}

void Game::resume(const Game& earlier) {
    State& state = play_.state;
    const State& old = earlier.state();
    story_.resume(earlier.story_);
    const std::size_t shared = std::min(old.sectors.size(), state.sectors.size());
    std::copy_n(earlier.play_.space.shifts.begin(), shared, play_.space.shifts.begin());
    for (std::size_t i = 0; i < shared; ++i) {
        const double change = old.sectors[i].light - earlier.world().sectors[i].light;
        if (!old.sectors[i].hasLamp) state.sectors[i].light = std::clamp(state.sectors[i].light + change, 0.0, 255.0);
        state.sectors[i].isMoving = old.sectors[i].isMoving;
        state.sectors[i].isFound = old.sectors[i].isFound;
    }
    state.movers = old.movers;
    std::erase_if(state.movers, [&](const Mover& mover) { return static_cast<std::size_t>(mover.sector) >= shared; });
    // Textures and effects are numbered anew in each world.
    for (Mover& mover : state.movers) mover.makeover = {};
    for (const auto list :
         {&State::thrown, &State::spentWalls, &State::spentObjects, &State::within, &State::turnedWalls})
        state.*list = old.*list;
    std::tie(state.tic, state.items, state.forms, state.buttons, state.arrival, state.arrived, state.wasUsing) =
        std::tie(old.tic, old.items, old.forms, old.buttons, old.arrival, old.arrived, old.wasUsing);
    resumeActors(earlier);

    Entity& player = play_.player();
    const Entity& before = earlier.player();
    std::tie(player.feet, player.velocity, player.facing, player.grounded) =
        std::tie(before.feet, before.velocity, before.facing, before.grounded);
    player.sector = play_.space.sectorAt(player.feet.x, player.feet.y);
    if (player.sector == kNone && before.sector != kNone) place(world().start.at);
}

void Game::resumeActors(const Game& earlier) {
    if (!world().cast.hasFights() || world().cast.actorNames != earlier.world().cast.actorNames) return;
    play_.state.arms = earlier.state().arms;
    play_.player().health = earlier.player().health;
    // Those whose objects have not been edited stay as they were. What they had launched or dropped is gone.
    std::map<std::int32_t, const Entity*> before;
    for (const Entity& entity : earlier.state().entities) {
        if (entity.spawn != kNone) before[earlier.world().spawns[entity.spawn].object] = &entity;
    }
    for (Entity& entity : play_.state.entities) {
        if (entity.spawn == kNone) continue;
        const Spawn& now = world().spawns[entity.spawn];
        const auto found = before.find(now.object);
        if (found == before.end()) {
            // One that was picked up has lost its place in the list.
            const auto isSame = [&](const Spawn& spawn) { return spawn.object == now.object; };
            if (std::any_of(earlier.world().spawns.begin(), earlier.world().spawns.end(), isSame))
                entity.pose = Entity::kGone;
            continue;
        }
        Entity kept = *found->second;
        kept.sector = play_.space.sectorAt(kept.feet.x, kept.feet.y);
        if (earlier.world().spawns[kept.spawn].at != now.at || kept.type != now.type || kept.sector == kNone) continue;
        std::tie(kept.index, kept.spawn, kept.sender) = std::tuple(entity.index, entity.spawn, kNone);
        kept.target = kept.target == kNone ? kNone : 0;
        entity = kept;
    }
}

void Game::place(Vec feet) {
    settle(play_, play_.player(), feet);
    play_.state.lag = 0;
}

void Game::step(const Input& input) {
    const Vec velocity = velocityFor(play_, play_.isPlayerDead() ? Input() : input);
    stride(input, velocity.x, velocity.y);
}

void Game::stride(const Input& input, double east, double north) {
    State& state = play_.state;
    Entity& player = play_.player();
    play_.events.clear();
    ++state.tic;
    for (Entity& entity : state.entities) entity.hasLeapt = false;
    play_.crowd.gather(world(), state.entities);
    stepMovers(play_, /*mindsEntities=*/true);
    stepLamps(play_);
    stepScrollers(play_);
    stepButtons(play_);

    const bool isDead = play_.isPlayerDead();
    const bool uses = input.use && !state.wasUsing;
    state.wasUsing = input.use;
    player.facing = Vec{input.faceEast, input.faceNorth}.heading();
    // What the player starts on is picked up before any wall can be crossed.
    if (state.tic == 1) enterSpots(play_, /*quietly=*/false);
    walk(play_, isDead ? Input() : input, {east, north});
    if (isDead) {
        if (++state.arms.deadFor > kTicsASecond && uses) play_.events.push_back({Event::kGaveUp});
    } else {
        if (uses && !story_.useAhead(input.faceEast, input.faceNorth)) useWall(play_);
        enterSpots(play_, /*quietly=*/false);
        pickUp(play_);
        feelEffect(play_, player);
    }
    stepArms(play_, input);
    // The list grows as they fire.
    for (std::size_t i = 1; i < state.entities.size(); ++i) think(play_, state.entities[i]);
    story_.step();
}

void Game::moveSectors() {
    ++play_.state.tic;
    stepMovers(play_, /*mindsEntities=*/false);
}

void Game::stopSectors() {
    play_.state.movers.clear();
    for (SectorState& sector : play_.state.sectors) sector.isMoving = {};
}

bool Game::start(const Action& action) { return startMovers(play_, action); }

}  // namespace merlon::sim

#include "core/sim/game.h"

#include <map>
#include <tuple>
#include <utility>

#include "core/sim/actors.h"
#include "core/sim/arms.h"
#include "core/sim/bodies.h"
#include "core/sim/lamps.h"
#include "core/sim/live_objects.h"
#include "core/sim/movers.h"
#include "core/sim/sounds.h"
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
    state.music = play_.world().music;
    for (const LiveObject& object : play_.world().objects)
        state.objects.push_back(
            {.way = object.movement.when == Movement::kAlways ? 1.0 : 0.0, .wasHidden = object.startsHidden != 0});
    placeObjects(play_);
    for (std::int32_t i = 0; i < std::ssize(play_.world().spawns); ++i) {
        if (play_.world().spawns[i].owner == kNone) spawnActor(play_, i, play_.world().spawns[i].at);
    }
    for (const std::int32_t opener : play_.world().openers) perform(play_, opener, play_.player());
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
    play_.noisesMade = earlier.play_.noisesMade;
    resumeObjects(earlier);
    resumeActors(earlier);

    Entity& player = play_.player();
    const Entity& before = earlier.player();
    std::tie(player.feet, player.velocity, player.facing, player.grounded) =
        std::tie(before.feet, before.velocity, before.facing, before.grounded);
    player.sector = play_.space.sectorAt(player.feet.x, player.feet.y);
    if (player.sector == kNone && before.sector != kNone) place(world().start.at);
}

void Game::resumeObjects(const Game& earlier) {
    std::map<std::int32_t, std::size_t> before;
    for (std::size_t i = 0; i < earlier.world().objects.size(); ++i) before[earlier.world().objects[i].object] = i;
    for (std::size_t i = 0; i < world().objects.size(); ++i) {
        const LiveObject& own = world().objects[i];
        const auto found = before.find(own.object);
        if (found == before.end() || earlier.world().objects[found->second].startsHidden != own.startsHidden) continue;
        const Movement& movement = earlier.world().objects[found->second].movement;
        const ObjectState& old = earlier.state().objects[found->second];
        ObjectState& now = play_.state.objects[i];
        std::tie(now.wasHidden, now.shift, now.turn) = std::tie(old.wasHidden, old.shift, old.turn);
        if (movement.when != own.movement.when || movement.then != own.movement.then || movement.tics == 0) continue;
        now.along = std::min(old.along, own.movement.tics);
        if (old.along == movement.tics) now.along = own.movement.tics;
        std::tie(now.way, now.waiting, now.isHeard) = std::tie(old.way, old.waiting, old.isHeard);
    }
    placeObjects(play_);
}

void Game::resumeActors(const Game& earlier) {
    // Their state holds places in the cast's lists.
    const auto layoutOf = [](const Cast& cast) {
        return std::tuple(cast.actorNames, cast.weaponNames, cast.counterNames, cast.frames.size(),
                          cast.attacks.size());
    };
    if (!world().cast.hasActors() || layoutOf(world().cast) != layoutOf(earlier.world().cast)) return;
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
        if (earlier.world().spawns[kept.spawn].at != now.at || kept.type != now.type ||
            (kept.sector == kNone && entity.sector != kNone))
            continue;
        std::tie(kept.index, kept.serial, kept.spawn, kept.sender) =
            std::tuple(entity.index, entity.serial, entity.spawn, kNone);
        kept.waypoint %= std::max(1, now.path.count);
        kept.route.clear();
        kept.ride = {};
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
    stepObjects(play_, /*mindsEntities=*/true);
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
        const bool givesUp = ++state.arms.deadFor > kTicsASecond && uses;
        if (givesUp && checkpoint_) return returnToCheckpoint(*checkpoint_);
        if (givesUp) play_.events.push_back({Event::kGaveUp});
    } else {
        // An object may have both a script and a movement.
        const bool hasAnswered = uses && story_.useAhead(input.faceEast, input.faceNorth);
        if (uses && !useObjectAhead(play_, player, player.facing) && !hasAnswered) useWall(play_);
        enterSpots(play_, /*quietly=*/false);
        pickUp(play_);
        feelEffect(play_, player);
    }
    stepArms(play_, input);
    // The list grows as they fire.
    for (std::size_t i = 1; i < state.entities.size(); ++i) think(play_, state.entities[i]);
    story_.step();
    stepSounds(play_);
    if (!std::exchange(play_.isAtCheckpoint, false) || play_.isPlayerDead()) return;
    checkpoint_ = {state, play_.space.shifts, story_.progress()};
    play_.events.push_back({Event::kCheckpoint});
}

void Game::returnToCheckpoint(const Checkpoint& checkpoint) {
    play_.state = checkpoint.state;
    play_.state.noises.clear();
    play_.state.wasUsing = true;
    play_.space.shifts = checkpoint.shifts;
    play_.trailTic = -kTicsASecond;
    story_.restore(checkpoint.story);
    placeObjects(play_);
    Entity& player = play_.player();
    // One that was reached on the last legs must not be a trap.
    player.health = std::max(player.health, play_.typeOf(player).health / 2);
    player.velocity = {};
    play_.events.push_back({Event::kTeleported});
}

void Game::moveSectors() {
    ++play_.state.tic;
    stepMovers(play_, /*mindsEntities=*/false);
    stepObjects(play_, /*mindsEntities=*/false);
}

void Game::stopSectors() {
    play_.state.movers.clear();
    for (SectorState& sector : play_.state.sectors) sector.isMoving = {};
    for (ObjectState& object : play_.state.objects) object.way = 0;
}

bool Game::start(const Action& action) { return startMovers(play_, action); }

void Game::preview(std::int32_t object) {
    ObjectState& now = play_.state.objects[object];
    now.way = 1;
    now.isPreviewed = true;
    now.wasHidden = false;
}

bool Game::isAnythingMoving() const {
    const auto isOnItsWay = [](const ObjectState& object) { return object.way != 0; };
    return !state().movers.empty() || std::any_of(state().objects.begin(), state().objects.end(), isOnItsWay);
}

}  // namespace merlon::sim

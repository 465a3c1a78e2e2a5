#include "core/compile/motions.h"

#include <set>

#include "core/sim/game.h"

namespace merlon {
namespace {

constexpr int kLongestMotion = 120 * sim::kTicsASecond;

/// A key that lies on the line between its neighbours is left out.
void appendKey(std::vector<Motions::Key>& keys, const Motions::Key& key) {
    const auto speed = [](const Motions::Key& from, const Motions::Key& to) {
        return (to.shift - from.shift) / (to.seconds - from.seconds);
    };
    if (keys.size() > 1 && std::abs(speed(keys[keys.size() - 2], keys.back()) - speed(keys.back(), key)) < 1e-6)
        keys.pop_back();
    keys.push_back(key);
}

/// Plays out the movers that have been started. Sectors that have moved join `done`.
void recordMovers(sim::Game& game, Motions& motions, std::set<std::int32_t>& done) {
    decltype(motions.flats) tracks;
    for (int tic = 1; tic <= kLongestMotion && !game.state().movers.empty(); ++tic) {
        std::set<std::int32_t> moving;
        for (const sim::Mover& mover : game.state().movers) moving.insert(mover.sector);
        game.moveSectors();
        for (const std::int32_t sector : moving) {
            for (const sim::Part part : {sim::kFloor, sim::kCeiling}) {
                std::vector<Motions::Key>& keys =
                    tracks.try_emplace({sector, part}, 1, Motions::Key{0, 0}).first->second;
                appendKey(keys, {tic * sim::kSeconds, game.collisionWorld().shifts[sector][part]});
            }
        }
    }
    std::erase_if(tracks, [&](const auto& track) {
        return done.contains(track.first.first) ||
               std::ranges::all_of(track.second, [](const Motions::Key& key) { return key.shift == 0; });
    });
    for (const auto& [flat, keys] : tracks) done.insert(flat.first);
    motions.flats.merge(tracks);
}

void recordFlats(const sim::World& world, Motions& motions) {
    // A sector takes one action at a time, and that may leave it where it is: a shut door is shut. So there are rounds.
    constexpr int kRounds = 4;
    std::set<std::int32_t> done;
    std::set<std::tuple<sim::Run, sim::Part, sim::Action::Goal, double>> tried;
    for (int round = 0; round < kRounds; ++round) {
        sim::Game game(world);
        game.stopSectors();
        for (sim::Action action : world.actions) {
            const std::tuple kind(action.targets, action.part, action.goal, action.by);
            if (!action.movesSectors() || tried.contains(kind) ||
                std::ranges::all_of(world.targetsOf(action),
                                    [&](std::int32_t sector) { return done.contains(sector); }))
                continue;
            if (action.cycle == sim::Action::kRepeats || action.cycle == sim::Action::kShuttles)
                action.cycle = sim::Action::kReturns;
            action.isManual = 0;
            if (game.start(action)) tried.insert(kind);
        }
        if (game.state().movers.empty()) return;
        recordMovers(game, motions, done);
    }
}

void recordObjects(const sim::World& world, Motions& motions) {
    std::set<std::int32_t> moving;
    for (std::int32_t i = 0; i < std::ssize(world.objects); ++i) {
        if (world.objects[i].movement.tics > 0) moving.insert(i);
    }
    if (moving.empty()) return;
    sim::Game game(world);
    game.stopSectors();
    for (const std::int32_t object : moving) game.preview(object);
    for (int tic = 0; tic <= kLongestMotion && !moving.empty(); ++tic) {
        const auto& states = game.state().objects;
        for (const std::int32_t object : moving) {
            const std::int32_t parent = world.objects[object].parent;
            const sim::Transform above = parent == sim::kNone ? sim::Transform() : states[parent].transform;
            const sim::Transform& own = states[object].transform;
            const auto turnedBack = [&](const sim::Vec& way) { return above.back(way + above.shift); };
            motions.objects[world.objects[object].object].push_back(
                {turnedBack(own.x), turnedBack(own.y), turnedBack(own.z), above.back(own.shift)});
        }
        std::erase_if(moving, [&](std::int32_t object) { return states[object].way == 0; });
        game.moveSectors();
    }
}

}  // namespace

Motions motionsOf(const sim::World& world) {
    Motions motions;
    recordFlats(world, motions);
    recordObjects(world, motions);
    return motions;
}

}  // namespace merlon

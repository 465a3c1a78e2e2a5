#pragma once

#include "core/sim/crowd.h"
#include "core/sim/traces.h"
#include "core/sim/trail.h"

namespace merlon::sim {

/// A world, its state, and the indexes over both. The rules are functions on it, in a file for each kind of thinker.
struct Play {
    explicit Play(World world) : space(std::move(world)) {}
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;

    CollisionWorld space;
    State state;
    /// Of this tic.
    std::vector<Event> events;
    bool isAtCheckpoint = false;
    std::int32_t noisesMade = 0;
    /// The spawns of those that have died since the story last looked.
    std::vector<std::int32_t> deaths;

    Tracer tracer{space};
    Crowd crowd;
    Trail trail{space};
    /// The tic in which the trail to the player was last laid.
    std::int32_t trailTic = -kTicsASecond;
    /// For ways to anywhere else.
    Trail errands{space};
    const bool hasFriends = std::any_of(cast().actors.begin(), cast().actors.end(), [](const ActorType& type) {
        return type.side == ActorType::kFriend && type.walks.count > 0;
    });

    [[nodiscard]] const World& world() const { return space.world(); }
    [[nodiscard]] const Cast& cast() const { return space.world().cast; }
    [[nodiscard]] Entity& player() { return state.entities[0]; }
    [[nodiscard]] const Entity& player() const { return state.entities[0]; }
    /// The entity must have one.
    [[nodiscard]] const ActorType& typeOf(const Entity& entity) const { return cast().actors[entity.type]; }

    [[nodiscard]] Body bodyOf(const Entity& entity) const {
        return entity.isPlayer() ? world().body
                                 : Body{.radius = typeOf(entity).radius, .height = typeOf(entity).height};
    }
    /// Good until the next call.
    [[nodiscard]] Collider& colliderFor(const Entity& entity) {
        std::int32_t stoppedBy = Wall::kPlayers;
        if (!entity.isPlayer()) stoppedBy = typeOf(entity).is(ActorType::kFlies) ? Wall::kFliers : Wall::kWalkers;
        collider_.become(bodyOf(entity), stoppedBy);
        return collider_;
    }
    /// Whether it can be hurt, and so is also in the way.
    [[nodiscard]] static bool isAlive(const Entity& entity) { return entity.health > 0; }
    [[nodiscard]] bool isPlayerDead() const { return cast().hasFights() && !isAlive(player()); }

    /// Where a point of that live object is now, which may be `kNone`.
    [[nodiscard]] Vec placeOn(std::int32_t owner, const Vec& point) const {
        return owner == kNone ? point : state.objects[owner].transform.of(point);
    }
    [[nodiscard]] bool isGone(std::int32_t owner) const { return owner != kNone && state.objects[owner].isGone; }

    void say(std::string text) { events.push_back({Event::kSaid, std::move(text)}); }

private:
    Collider collider_{space};
};

}  // namespace merlon::sim

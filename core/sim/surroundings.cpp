#include "core/sim/surroundings.h"

#include <utility>

#include "core/sim/wounds.h"

namespace merlon::sim {
namespace {

Vec pointForcesOn(Play& play, const Entity& entity) {
    // Boom adds a 256th of what is left of the strength to the speed, which its friction holds at this many times that.
    constexpr double kSpeedPerStrength = 32.0 / 3 / 256;
    Vec sum;
    for (const auto& [at, strength] : play.world().pointForces) {
        const double left = std::abs(strength) - (entity.feet - at).across() / 2;
        if (left > 0 && play.tracer.sight(at + Vec{0, 0, 8}, entity.feet, play.world().body.height))
            sum = sum + (entity.feet - at).heading() * (left * (strength < 0 ? -kSpeedPerStrength : kSpeedPerStrength));
    }
    return sum;
}

}  // namespace

void stepScrollers(Play& play) {
    const std::vector<Scroller>& scrollers = play.world().scrollers;
    for (const Scroller& scroller : scrollers) {
        if (scroller.kind == Scroller::kThings) play.state.sectors[scroller.target].carry = {};
    }
    for (std::size_t i = 0; i < scrollers.size(); ++i) {
        const Scroller& scroller = scrollers[i];
        ScrollerState& own = play.state.scrollers[i];
        Vec by = scroller.by;
        if (scroller.control != kNone) {
            const auto [floor, ceiling] = play.space.shifts[scroller.control];
            by = by * (floor + ceiling - own.lastHeight);
            own.lastHeight = floor + ceiling;
        }
        own.speed = scroller.speedsUp ? own.speed + by : by;
        own.offset = own.offset + own.speed;
        if (scroller.kind != Scroller::kThings) continue;
        Vec& carry = play.state.sectors[scroller.target].carry;
        carry = carry + own.speed;
    }
}

const Sector* floorUnder(const Play& play, const Entity& entity) {
    const bool isOnFloor =
        entity.sector != kNone && entity.grounded &&
        entity.feet.z <= play.space.heightAt(entity.sector, kFloor, entity.feet.x, entity.feet.y) + 0.5;
    return isOnFloor ? &play.world().sectors[entity.sector] : nullptr;
}

Vec driftOf(Play& play, const Entity& entity) {
    constexpr double kFastest = 32;
    if (entity.sector == kNone) return {};
    const SectorState& now = play.state.sectors[entity.sector];
    if (!entity.isPlayer() && now.carry == Vec()) return {};
    const bool isOnFloor = floorUnder(play, entity) != nullptr;
    Vec drift = isOnFloor ? now.carry : Vec();
    if (entity.isPlayer()) {
        const Effect& effect = play.world().effects[now.effect];
        const Sector& sector = play.world().sectors[entity.sector];
        if (isOnFloor || (effect.traits & Effect::kWindy)) drift = drift + effect.push;
        if (effect.traits & Effect::kTakesForces)
            drift =
                drift + (isOnFloor ? sector.current + sector.wind * 0.5 : sector.wind) + pointForcesOn(play, entity);
    }
    return drift.across() > kFastest ? drift.heading() * kFastest : drift;
}

void feelEffect(Play& play, Entity& entity) {
    constexpr std::int32_t kNearDeath = 10;
    if (entity.sector == kNone || play.state.sectors[entity.sector].effect == 0 || !play.cast().hasFights()) return;
    SectorState& sector = play.state.sectors[entity.sector];
    const Effect& effect = play.world().effects[sector.effect];
    if (!floorUnder(play, entity)) return;
    if (!entity.isPlayer()) {
        if (effect.traits & Effect::kKillsMonsters) hurt(play, entity, kFatal);
        return;
    }
    if ((effect.traits & Effect::kSecret) && !std::exchange(sector.isFound, true)) play.say("A secret!");
    const bool endsLevel = (effect.traits & Effect::kEndsLevel) != 0;
    const bool isProtected = play.state.arms.counters[kProtection] > 0 && effect.damage > 0 && effect.damage < kFatal;
    if (effect.damage != 0 && play.state.tic % effect.every == 0 && (endsLevel || !isProtected))
        hurt(play, entity, endsLevel ? std::min(effect.damage, entity.health - 1) : effect.damage);
    if (endsLevel && entity.health <= kNearDeath && !std::exchange(play.state.finished, true))
        play.events.push_back({Event::kExited});
}

}  // namespace merlon::sim

#include "core/sim/combat.h"

#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/sounds.h"
#include "core/sim/triggers.h"
#include "core/sim/wounds.h"

namespace merlon::sim {
namespace {

constexpr std::int32_t kLongestFlight = 30 * kTicsASecond;

struct Met {
    double share;
    std::int32_t entity;
    bool operator<(const Met& other) const {
        return share < other.share || (share == other.share && entity < other.entity);
    }
    bool operator==(const Met&) const = default;
};

/// The living entities that something that wide meets on a line in the plan, in order.
std::vector<Met> entitiesAlong(const Play& play, const Vec& from, const Vec& way, std::int32_t except, double radius) {
    constexpr double kPiece = 256;
    const double length = way.across();
    const Vec heading = way.heading();
    std::vector<Met> met;
    for (int piece = 0; piece * kPiece < length; ++piece) {
        const double half = std::min(kPiece, length - piece * kPiece) / 2;
        play.crowd.near(from + heading * (piece * kPiece + half), half + radius, [&](std::int32_t index) {
            const Entity& other = play.state.entities[index];
            if (index == except || !Play::isAlive(other)) return;
            const Vec gap = (other.feet - from).turnedBack(heading);
            const double reach = play.bodyOf(other).radius + radius;
            if (std::abs(gap.y) >= reach || gap.x < 0) return;
            const double entered = std::max(0.0, gap.x - std::sqrt(reach * reach - gap.y * gap.y));
            if (entered <= length) met.push_back({entered / length, index});
        });
    }
    std::sort(met.begin(), met.end());
    met.erase(std::unique(met.begin(), met.end()), met.end());
    return met;
}

/// Turned by that much to the left in 1, and with that much more rise.
Vec veered(const Vec& way, double aside, double rise) {
    return Vec{way.x, way.y}.turned({1, aside}).heading() + Vec{0, 0, way.z + rise};
}

/// How far aside that one of several goes, when they are spread evenly.
double fanOf(const Attack& attack, std::int32_t which) {
    return attack.count > 1 ? attack.spread * (2.0 * which / (attack.count - 1) - 1) : 0;
}

void shoot(Play& play, Entity& attacker, const Attack& attack, const Vec& direction) {
    constexpr std::int32_t kStrengthFactor = 10;
    const Vec from = muzzleOf(play, attacker);
    const Vec way = direction * attack.range;
    double reach = play.tracer.reach(from, from + way, Wall::kBullets);
    const std::vector<Tracer::Crossing> crossings = play.tracer.crossings();
    Entity* hit = nullptr;
    for (const Met& met : entitiesAlong(play, from, way * std::min(reach, 1.0), attacker.index, 0)) {
        Entity& other = play.state.entities[met.entity];
        const double share = met.share * std::min(reach, 1.0);
        const double above = from.z + way.z * share - other.feet.z;
        if (above < 0 || above > play.bodyOf(other).height) continue;
        hit = &other;
        reach = share;
        break;
    }
    for (const auto& [share, wall] : crossings) {
        if (share <= reach)
            setOff(play, wall, attacker, attacker.isPlayer() ? Action::kPlayerShoots : Action::kMonsterShoots, from);
    }
    if (reach > 1) return;
    const bool bleeds = hit && !play.typeOf(*hit).is(ActorType::kBloodless);
    const Vec mark = from + way * reach - direction * 4;
    if (!hit || !hit->isPlayer()) spawn(play, bleeds ? play.cast().roles.blood : play.cast().roles.puff, mark);
    const bool isStrong = attack.kind == Attack::kMelee && play.state.arms.counters[kStrength] > 0;
    if (hit) hurt(play, *hit, damageOf(play, attack) * (isStrong ? kStrengthFactor : 1), attacker.index, &from);
}

void launchMissile(Play& play, const Entity& attacker, std::int32_t type, const Vec& way) {
    Entity* missile = spawn(play, type, muzzleOf(play, attacker) - Vec{0, 0, 4}, way.heading());
    if (!missile) return;
    missile->velocity = way * (play.typeOf(*missile).speed * kTicsASecond);
    missile->sender = attacker.index;
    missile->target = attacker.target;
}

void summon(Play& play, const Entity& attacker, std::int32_t type, const Vec& way) {
    constexpr std::ptrdiff_t kMostAtOnce = 21;
    const auto isLike = [&](const Entity& other) {
        return other.type == type && other.spawn == kNone && Play::isAlive(other);
    };
    if (std::count_if(play.state.entities.begin(), play.state.entities.end(), isLike) >= kMostAtOnce) return;
    Entity* summoned = spawn(play, type, attacker.feet + Vec{0, 0, 8}, way);
    if (!summoned) return;
    const ActorType& kind = play.typeOf(*summoned);
    const Vec place = summoned->feet + way * (4 + 1.5 * (kind.radius + play.bodyOf(attacker).radius));
    if (!play.colliderFor(*summoned).placeAt(summoned->feet, place).fits) return hurt(play, *summoned, kFatal);
    settle(play, *summoned, place);
    summoned->target = attacker.target;
    summoned->wasJustHit = true;
    takePose(play, *summoned, Entity::kWalks, kind.walks);
}

void blast(Play& play, const Entity& source, const Attack& attack) {
    std::vector<std::int32_t> near;
    play.crowd.near(source.feet, attack.range, [&](std::int32_t index) { near.push_back(index); });
    for (const std::int32_t index : near) {
        Entity& other = play.state.entities[index];
        const double gap = std::max(0.0, (other.feet - source.feet).across() - play.bodyOf(other).radius);
        const auto damage = static_cast<std::int32_t>(attack.damage * (1 - gap / attack.range));
        if (damage > 0 && Play::isAlive(other) && !play.typeOf(other).is(ActorType::kIgnoresBlasts) &&
            std::abs(other.feet.z - source.feet.z) < attack.range + play.bodyOf(other).height &&
            canSee(play, source, other))
            hurt(play, other, damage, source.sender, &source.feet);
    }
}

void spray(Play& play, const Entity& missile, const Attack& attack) {
    if (missile.sender == kNone) return;
    const Entity& sender = play.state.entities[missile.sender];
    for (std::int32_t i = 0; i < attack.count; ++i) {
        const Vec way = veered(missile.facing, fanOf(attack, i), 0) * attack.range;
        for (const Met& met : entitiesAlong(play, sender.feet, way, sender.index, 0)) {
            Entity& other = play.state.entities[met.entity];
            if (!canSee(play, sender, other)) continue;
            spawn(play, attack.actor, other.feet + Vec{0, 0, play.bodyOf(other).height / 4});
            hurt(play, other, damageOf(play, attack), sender.index, &sender.feet);
            break;
        }
    }
}

void homeIn(Play& play, Entity& missile) {
    // A turn of 17 degrees, in every fourth tic.
    constexpr Vec kSharpest{0.9569, 0.2903};
    if (missile.target == kNone || play.state.tic % 4 != 0 || !Play::isAlive(play.state.entities[missile.target]))
        return;
    const Vec gap = muzzleOf(play, play.state.entities[missile.target]) - missile.feet;
    Vec turn = gap.heading().turnedBack(missile.facing);
    if (turn.x < kSharpest.x) turn = {kSharpest.x, turn.y < 0 ? -kSharpest.y : kSharpest.y};
    missile.facing = missile.facing.turned(turn).heading();
    const double rise = std::clamp(gap.z / std::max(1.0, gap.across()), -1.0, 1.0);
    missile.velocity = (missile.facing + Vec{0, 0, rise}) * (play.typeOf(missile).speed * kTicsASecond);
}

}  // namespace

std::int32_t damageOf(Play& play, const Attack& attack) { return attack.damage * (1 + play.state.roll(attack.dice)); }

Vec muzzleOf(const Play& play, const Entity& attacker) {
    return attacker.feet + Vec{0, 0, std::min(36.0, play.bodyOf(attacker).height * 0.65)};
}

bool canSee(Play& play, const Entity& one, const Entity& other) {
    return play.tracer
        .sight(one.feet + Vec{0, 0, play.bodyOf(one).height * 0.75}, other.feet, play.bodyOf(other).height)
        .has_value();
}

Aim aimAlong(Play& play, const Entity& attacker, const Vec& way, double range) {
    const Vec from = muzzleOf(play, attacker);
    for (const Met& met : entitiesAlong(play, from, Vec{way.x, way.y} * range, attacker.index, 0)) {
        const Entity& other = play.state.entities[met.entity];
        const std::optional<double> seen = play.tracer.sight(from, other.feet, play.bodyOf(other).height);
        const double rise = (seen.value_or(0) - from.z) / std::max(1.0, (other.feet - from).across());
        if (seen && std::abs(rise - way.z) < 1) return {{way.x, way.y, rise}};
    }
    return {way};
}

void strike(Play& play, Entity& attacker, const Attack& attack, const Aim& aim) {
    Entity* target = attacker.target == kNone ? nullptr : &play.state.entities[attacker.target];
    playSound(play, attack.sound, attacker);
    if (attack.kind == Attack::kBlast) return blast(play, attacker, attack);
    if (attack.kind == Attack::kSpray) return spray(play, attacker, attack);
    if (attack.kind == Attack::kCharge) {
        attacker.isCharging = true;
        attacker.velocity = aim.way * (attack.range * kTicsASecond);
        return;
    }
    if (attack.kind == Attack::kCurse || (attack.kind == Attack::kMelee && !attacker.isPlayer())) {
        const bool reaches =
            target && (target->feet - attacker.feet).across() - play.bodyOf(*target).radius < attack.range;
        if (!reaches || !canSee(play, attacker, *target)) return;
        hurt(play, *target, damageOf(play, attack), attacker.index, &attacker.feet);
        if (attack.kind != Attack::kCurse) return;
        target->velocity.z = 1000 * kTicsASecond / play.typeOf(*target).mass;
        target->grounded = false;
        spawn(play, attack.actor, target->feet + (attacker.feet - target->feet).heading() * 24);
        return;
    }
    for (std::int32_t i = 0; i < attack.count; ++i) {
        if (attack.kind == Attack::kMissile) {
            launchMissile(play, attacker, attack.actor, veered(aim.way, fanOf(attack, i), 0));
        } else if (attack.kind == Attack::kSummon) {
            summon(play, attacker, attack.actor, veered(attacker.facing, fanOf(attack, i), 0));
        } else {
            const double aside = aim.isTrue ? 0 : play.state.stray() * attack.spread;
            shoot(play, attacker, attack, veered(aim.way, aside, play.state.stray() * attack.rise));
        }
    }
}

void fly(Play& play, Entity& missile) {
    const ActorType& type = play.typeOf(missile);
    if (type.is(ActorType::kHomes)) homeIn(play, missile);
    const Vec from = missile.feet;
    const Vec way = missile.velocity * kSeconds;
    const double reach = play.tracer.reach(from, from + way, Wall::kMissiles);
    const bool isAtAction = std::any_of(
        play.tracer.crossings().begin(), play.tracer.crossings().end(),
        [&](const Tracer::Crossing& crossing) { return play.world().walls[crossing.wall].action != kNone; });
    for (const Met& met : entitiesAlong(play, from, way, missile.sender, type.radius)) {
        Entity& other = play.state.entities[met.entity];
        const double above = from.z + way.z * met.share - other.feet.z;
        if (met.share > reach || above > play.bodyOf(other).height || above < -type.height) continue;
        missile.feet = from + way * met.share;
        const std::int32_t kin = play.typeOf(play.state.entities[missile.sender]).kin;
        if (type.impact != kNone && (other.isPlayer() || kin != play.typeOf(other).kin))
            hurt(play, other, damageOf(play, play.cast().attacks[type.impact]), missile.sender, &from);
        return kill(play, missile, missile.sender);
    }
    missile.feet = from + way * (reach > 1 ? 1 : std::max(0.0, reach - 2 / std::max(2.0, type.speed)));
    if (!play.tracer.crossings().empty()) missile.sector = play.space.sectorAt(missile.feet.x, missile.feet.y);
    if (isAtAction) crossWalls(play, missile, from);
    if (reach <= 1 || ++missile.steps > kLongestFlight) kill(play, missile, missile.sender);
}

void makeNoise(Play& play) {
    play.state.shotFrom = play.player().feet;
    play.state.shotAt = play.state.tic;
    if (play.player().sector == kNone) return;
    // How many walls that stop noise it has passed on its best way to each sector.
    std::vector<std::int32_t> passed(play.world().sectors.size(), 2);
    std::vector<std::int32_t> waiting{play.player().sector};
    passed[waiting[0]] = 0;
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        const std::int32_t sector = waiting[i];
        play.state.sectors[sector].heardAt = play.state.tic;
        for (const std::int32_t index : play.space.openingsOf(sector)) {
            const Wall& wall = play.world().walls[index];
            const std::int32_t next = play.space.beyond(index, sector);
            const std::int32_t count = passed[sector] + ((wall.blocks & Wall::kNoise) != 0);
            if (count >= passed[next] || isShutAt(play.space, wall, {wall.x0, wall.y0})) continue;
            passed[next] = count;
            waiting.push_back(next);
        }
    }
}

}  // namespace merlon::sim

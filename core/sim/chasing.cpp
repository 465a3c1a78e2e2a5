#include "core/sim/chasing.h"

#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/combat.h"
#include "core/sim/routes.h"
#include "core/sim/senses.h"
#include "core/sim/sounds.h"

namespace merlon::sim {
namespace {

constexpr std::int32_t kTicsBetweenLooks = 10;

/// The farther it is, the more often it would rather come closer.
bool choosesToShoot(Play& play, Entity& monster, double distance, bool hasMelee) {
    constexpr double kLeastEager = 200;
    if (std::exchange(monster.wasJustHit, false)) return true;
    double reluctance = distance - (hasMelee ? 64 : 192);
    if (play.typeOf(monster).is(ActorType::kEager)) reluctance /= 2;
    return monster.hesitation == 0 && play.state.roll(256) >= std::min(reluctance, kLeastEager);
}

bool beginAttack(Play& play, Entity& monster, const Entity& target) {
    const Run attacks = play.typeOf(monster).attacks;
    const double distance = (target.feet - monster.feet).across();
    const double gap = distance - play.bodyOf(target).radius;
    bool hasMelee = false;
    for (std::int32_t index = attacks.first; index < attacks.end(); ++index) {
        const Attack& attack = play.cast().attacks[index];
        const bool isMelee = attack.kind == Attack::kMelee;
        hasMelee |= isMelee;
        const bool isInRange = gap >= attack.nearest && (gap < attack.range || attack.kind == Attack::kCharge);
        const bool isLevel = std::abs(target.feet.z - monster.feet.z) < play.bodyOf(monster).height + 16;
        if (!isInRange ||
            (isMelee ? !isLevel : monster.steps > 0 || !choosesToShoot(play, monster, distance, hasMelee)) ||
            !canSee(play, monster, target))
            continue;
        monster.attack = index;
        monster.hasJustAttacked = !isMelee;
        monster.facing = (target.feet - monster.feet).heading();
        takePose(play, monster, Entity::kAttacks, attack.frames);
        return true;
    }
    return false;
}

void reviveNear(Play& play, const Entity& healer) {
    play.crowd.near(healer.feet, 2 * play.typeOf(healer).radius, [&](std::int32_t index) {
        Entity& corpse = play.state.entities[index];
        const ActorType& type = play.typeOf(corpse);
        const bool liesStill = corpse.pose == Entity::kDies && corpse.tics == 0 && type.walks.count > 0;
        if (!liesStill || type.is(ActorType::kRevives) || type.is(ActorType::kIgnoresBlasts) ||
            (corpse.feet - healer.feet).across() > type.radius + 3 * play.typeOf(healer).radius ||
            !occupantsAt(play, corpse, corpse.feet).empty())
            return;
        corpse.health = type.health;
        corpse.target = healer.target;
        corpse.attack = kNone;
        takePose(play, corpse, Entity::kRises, type.dies);
    });
}

void standStill(Play& play, Entity& monster) {
    monster.target = kNone;
    monster.grudge = 0;
    takePose(play, monster, Entity::kStands, play.typeOf(monster).stands);
}

/// Those that are on the move take turns.
bool isTimeToLook(const Play& play, const Entity& monster) {
    return (play.state.tic + monster.index) % kTicsBetweenLooks < play.typeOf(monster).pace;
}

void follow(Play& play, Entity& monster) {
    constexpr double kAtHeel = 96;
    const Vec gap = play.player().feet - monster.feet;
    if (isTimeToLook(play, monster) && lookOut(play, monster) && monster.target != 0) return;
    if (rideLift(play, monster)) return;
    if (gap.across() < kAtHeel && std::abs(gap.z) <= play.world().body.height) return standStill(play, monster);
    walkTowards(play, monster, wayTo(play, monster, play.player()));
}

void flee(Play& play, Entity& monster, const Entity& threat) {
    const Vec away = monster.feet - threat.feet;
    if (away.across() > std::clamp(play.typeOf(monster).sight, 256.0, 1024.0)) return standStill(play, monster);
    walkTowards(play, monster, away.heading());
}

}  // namespace

void watch(Play& play, Entity& monster) {
    monster.rest = kTicsBetweenLooks;
    monster.pause = std::max(0, monster.pause - kTicsBetweenLooks);
    if (!lookOut(play, monster) && (monster.pause > 0 || !hasErrand(play, monster))) return;
    takePose(play, monster, Entity::kWalks, play.typeOf(monster).walks);
    if (play.typeOf(monster).pace == 1) monster.rest = 1;
}

void chase(Play& play, Entity& monster) {
    constexpr std::int32_t kTicsBetweenCries = 211;
    const ActorType& type = play.typeOf(monster);
    monster.rest = type.pace;
    monster.hesitation = std::max(0, monster.hesitation - 1);
    monster.grudge = std::max(0, monster.grudge - 1);
    if (monster.target == kNone && monster.pause == 0 && hasErrand(play, monster)) {
        if (!isTimeToLook(play, monster) || !lookOut(play, monster)) patrol(play, monster);
        return;
    }
    if (monster.target == kNone || !Play::isAlive(play.state.entities[monster.target]))
        return standStill(play, monster);
    const Entity& target = play.state.entities[monster.target];
    if ((play.state.tic + 37 * monster.index) % kTicsBetweenCries < type.pace)
        playSound(play, type.cries[ActorType::kIdleCry], monster);
    const bool follows = monster.isFollowing && target.isPlayer();
    const bool flees = type.reaction == ActorType::kFlees || monster.health < type.fleesBelow ||
                       (type.attacks.count == 0 && (monster.grudge > 0 || type.side != ActorType::kEnemy));
    if (type.is(ActorType::kRevives)) reviveNear(play, monster);
    if (!follows && !flees) {
        // It takes a few steps between one attack from afar and the next.
        if (std::exchange(monster.hasJustAttacked, false))
            return chooseWay(play, monster, wayTo(play, monster, target));
        if (beginAttack(play, monster, target)) return;
    }
    if (type.is(ActorType::kFlies)) hover(play, monster, target.feet.z + play.bodyOf(target).height / 4);
    if (follows) return follow(play, monster);
    if (flees) return flee(play, monster, target);
    if (monster.ride.lift != kNone && rideLift(play, monster)) return;
    if (--monster.steps < 0 || !monster.hasWay || !takeStep(play, monster, monster.facing))
        chooseWay(play, monster, wayTo(play, monster, target));
}

void turnToPlayer(Play& play, Entity& monster) {
    const bool isAtPeace = monster.target == kNone || (monster.isFollowing && monster.target == 0);
    if (!isAtPeace || play.typeOf(monster).walks.count == 0 || monster.pose > Entity::kWalks || monster.errand) return;
    monster.facing = (play.player().feet - monster.feet).heading();
    monster.pause = 4 * kTicsASecond;
    if (monster.pose == Entity::kWalks) standStill(play, monster);
}

}  // namespace merlon::sim

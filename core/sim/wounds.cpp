#include "core/sim/wounds.h"

#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/sounds.h"

namespace merlon::sim {
namespace {

std::int32_t pastArmour(Arms& arms, std::int32_t damage) {
    if (arms.counters[kInvulnerability] > 0 && damage < kFatal) return 0;
    const std::int32_t absorbed = std::min(arms.counters[kArmour], damage * arms.counters[kAbsorption] / 6);
    arms.counters[kArmour] -= absorbed;
    if (arms.counters[kArmour] == 0) arms.counters[kAbsorption] = 0;
    arms.pain = std::min(100, arms.pain + damage - absorbed);
    return damage - absorbed;
}

}  // namespace

void kill(Play& play, Entity& victim, std::int32_t blame) {
    const ActorType& type = play.typeOf(victim);
    playSound(play, type.cries[ActorType::kDeathCry], victim);
    if (victim.isPlayer()) return play.say("You have died. Use to try again.");
    if (victim.spawn != kNone) play.deaths.push_back(victim.spawn);
    if (type.is(ActorType::kIsMissile)) victim.velocity = {};
    victim.sender = blame;
    victim.attack = type.parting;
    victim.grounded = false;
    takePose(play, victim, Entity::kDies,
             victim.health < -type.health && type.bursts.count > 0 ? type.bursts : type.dies);
    if (Entity* drop = spawn(play, type.drops, victim.feet)) drop->wasDropped = !type.is(ActorType::kDropsWhole);
}

void hurt(Play& play, Entity& victim, std::int32_t damage, std::int32_t blame, const Vec* from) {
    constexpr double kKickADamage = 12.5 * kTicsASecond;
    constexpr std::int32_t kGrudgeSteps = 100;
    if (!Play::isAlive(victim) || (victim.isPlayer() && !play.cast().hasFights())) return;
    const ActorType& type = play.typeOf(victim);
    const bool isAmongFriends = blame != kNone && type.side == ActorType::kFriend &&
                                play.typeOf(play.state.entities[blame]).side == ActorType::kFriend;
    // The player can hurt a friend, who bears it. A friend's stray shots do nothing.
    if (isAmongFriends && blame != 0) return;
    if (damage <= 0) {
        victim.health = std::max(victim.health, std::min(victim.health - damage, type.health));
        return;
    }
    if (std::exchange(victim.isCharging, false)) victim.velocity = {};
    if (from)
        victim.velocity =
            victim.velocity + (victim.feet - *from).heading() * (std::min(damage, 400) * kKickADamage / type.mass);
    victim.health -= victim.isPlayer() ? pastArmour(play.state.arms, damage) : damage;
    if (victim.health <= 0) return kill(play, victim, blame);
    if (victim.isPlayer()) return playSound(play, type.cries[ActorType::kPainCry]);
    victim.hesitation = 0;
    const bool isNewEnemy = blame != kNone && blame != victim.index && !isAmongFriends && type.walks.count > 0 &&
                            (victim.grudge == 0 || type.is(ActorType::kRevives)) &&
                            !play.typeOf(play.state.entities[blame]).is(ActorType::kRevives);
    if (isNewEnemy) {
        victim.target = blame;
        victim.grudge = kGrudgeSteps * type.stepsToAStride();
        victim.isFollowing &= blame != 0;
        if (victim.pose == Entity::kStands) takePose(play, victim, Entity::kWalks, type.walks);
    }
    if (type.hurts.count > 0 && play.state.roll(256) >= type.pain) return;
    playSound(play, type.cries[ActorType::kPainCry], victim);
    if (type.hurts.count == 0) return;
    victim.wasJustHit = true;
    takePose(play, victim, Entity::kHurts, type.hurts);
}

}  // namespace merlon::sim

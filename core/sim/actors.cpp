#include "core/sim/actors.h"

#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/chasing.h"
#include "core/sim/combat.h"
#include "core/sim/surroundings.h"
#include "core/sim/triggers.h"
#include "core/sim/wounds.h"

namespace merlon::sim {
namespace {

Aim aimOf(Play& play, Entity& attacker) {
    constexpr double kStrayAtTheUnseen = 0.4;
    if (attacker.target == kNone || attacker.pose != Entity::kAttacks) return {attacker.facing};
    const Entity& target = play.state.entities[attacker.target];
    const Vec gap = muzzleOf(play, target) - muzzleOf(play, attacker);
    attacker.facing = gap.heading();
    const bool isUnseen =
        target.isPlayer() ? play.state.arms.counters[kInvisibility] > 0 : play.typeOf(target).is(ActorType::kShadowy);
    if (isUnseen) attacker.facing = attacker.facing.turned({1, play.state.stray() * kStrayAtTheUnseen}).heading();
    return {attacker.facing + Vec{0, 0, gap.z / std::max(1.0, gap.across())}};
}

void endCharge(Play& play, Entity& entity, std::int32_t victim) {
    const ActorType& type = play.typeOf(entity);
    entity.isCharging = false;
    entity.velocity = {};
    takePose(play, entity, Entity::kWalks, type.walks);
    if (victim != kNone && type.impact != kNone)
        hurt(play, play.state.entities[victim], damageOf(play, play.cast().attacks[type.impact]), entity.index,
             &entity.feet);
}

void comeRound(Entity& entity) {
    // A turn of 20 degrees.
    constexpr Vec kSharpest{0.9397, 0.342};
    const Vec turn = entity.facing.turnedBack(entity.shownFacing);
    entity.shownFacing =
        turn.x >= kSharpest.x
            ? entity.facing
            : entity.shownFacing.turned({kSharpest.x, turn.y < 0 ? -kSharpest.y : kSharpest.y}).heading();
}

void playFinales(Play& play, const Entity& dead) {
    const auto isSurvivor = [&](const Entity& other) { return other.type == dead.type && Play::isAlive(other); };
    for (std::size_t i = 0; i < play.world().finales.size(); ++i) {
        const Finale& finale = play.world().finales[i];
        if (finale.type != dead.type || play.isPlayerDead() || holds(play.state.spentFinales, i) ||
            std::any_of(play.state.entities.begin(), play.state.entities.end(), isSurvivor))
            continue;
        put(play.state.spentFinales, i);
        perform(play, finale.action, play.player());
    }
}

/// Whether an attack that can go on does.
bool keepsAttacking(Play& play, const Entity& entity) {
    if (entity.isCharging) return true;
    const Entity* target = entity.target == kNone ? nullptr : &play.state.entities[entity.target];
    return play.cast().attacks[entity.attack].kind != Attack::kCharge && target && Play::isAlive(*target) &&
           canSee(play, entity, *target);
}

void nextFrame(Play& play, Entity& entity) {
    const ActorType& type = play.typeOf(entity);
    const auto show = [&](std::int32_t frame) {
        entity.frame = frame;
        entity.tics = play.cast().frames[entity.frames.first + frame].tics;
        entity.isDue = true;
    };
    if (entity.frame + 1 < entity.frames.count) return show(entity.frame + 1);
    const bool vanishes = type.is(ActorType::kVanishes);
    if (entity.pose == Entity::kDies) {
        playFinales(play, entity);
        if (vanishes || type.is(ActorType::kIsMissile)) removeEntity(play, entity);
    } else if (entity.pose == Entity::kStands && vanishes && type.health == 0) {
        removeEntity(play, entity);
    } else if (entity.pose == Entity::kStands || entity.pose == Entity::kWalks) {
        show(0);
    } else if (entity.pose == Entity::kAttacks && play.cast().attacks[entity.attack].again != kNone &&
               keepsAttacking(play, entity)) {
        show(play.cast().attacks[entity.attack].again);
    } else {
        const bool hunts = type.walks.count > 0 && entity.target != kNone;
        takePose(play, entity, hunts ? Entity::kWalks : Entity::kStands, hunts ? type.walks : type.stands);
    }
}

}  // namespace

void think(Play& play, Entity& entity) {
    if (entity.pose == Entity::kGone) return;
    const ActorType& type = play.typeOf(entity);
    if (type.is(ActorType::kIsMissile)) {
        if (entity.pose == Entity::kStands) fly(play, entity);
    } else if (const Attempt attempt = coast(play, entity); entity.isCharging && !attempt.hasMoved) {
        endCharge(play, entity, attempt.entity);
    }
    if (entity.shownFacing != entity.facing) comeRound(entity);
    if (Play::isAlive(entity)) feelEffect(play, entity);
    if (entity.tics > 0 && --entity.tics == 0) nextFrame(play, entity);
    if (std::exchange(entity.isDue, false) && entity.frame < entity.frames.count && entity.attack != kNone &&
        play.cast().frames[entity.frames.first + entity.frame].strikes)
        strike(play, entity, play.cast().attacks[entity.attack], aimOf(play, entity));
    if (entity.frames.count == 0 && entity.pose == Entity::kDies) removeEntity(play, entity);
    if (type.walks.count == 0 || --entity.rest > 0) return;
    if (entity.pose == Entity::kStands) watch(play, entity);
    if (entity.pose == Entity::kWalks) chase(play, entity);
}

}  // namespace merlon::sim

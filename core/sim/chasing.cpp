#include "core/sim/chasing.h"

#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/combat.h"
#include "core/sim/triggers.h"

namespace merlon::sim {
namespace {

constexpr double kDiagonal = 0.7071067811865476;
/// Anticlockwise, each an eighth of a turn from the last.
constexpr std::array<Vec, 8> kCompass{{{1, 0},
                                       {kDiagonal, kDiagonal},
                                       {0, 1},
                                       {-kDiagonal, kDiagonal},
                                       {-1, 0},
                                       {-kDiagonal, -kDiagonal},
                                       {0, -1},
                                       {kDiagonal, -kDiagonal}}};
constexpr double kClimbAStep = 4;

/// Returns whether it has moved, or set off what is in its way.
bool takeStep(Play& play, Entity& monster, const Vec& way) {
    const ActorType& type = play.typeOf(monster);
    const Vec facing = std::exchange(monster.facing, way);
    const Attempt attempt = tryMove(play, monster, way * (type.speed * type.pace), type.is(ActorType::kFlies));
    if (attempt.hasMoved) return true;
    monster.facing = facing;
    if (attempt.wall == kNone) return false;
    monster.hasWay = false;
    return setOff(play, attempt.wall, monster, Action::kMonsterUses, monster.feet);
}

/// A flier makes for its target's height, or for that of the gap which it is at.
void hover(Play& play, Entity& monster, const Entity& target) {
    const ActorType& type = play.typeOf(monster);
    const Stance here = play.colliderFor(monster).stanceAt(monster.feet);
    const Vec ahead = monster.feet + monster.facing * (type.radius + 16);
    const std::int32_t next = play.space.sectorAt(ahead.x, ahead.y);
    double wish = target.feet.z + play.bodyOf(target).height / 4;
    if (next != kNone) {
        const double lowest = play.space.heightAt(next, kFloor, ahead.x, ahead.y);
        const double highest = play.space.heightAt(next, kCeiling, ahead.x, ahead.y) - type.height;
        if (lowest <= highest) wish = std::clamp(wish, lowest, highest);
    }
    const double height = std::clamp(wish, monster.feet.z - kClimbAStep * 2, monster.feet.z + kClimbAStep * 2);
    monster.feet.z = std::max(here.floor, std::min(height, here.ceiling - type.height));
    monster.grounded = monster.feet.z == here.floor;
}

/// Along the trail where there is one, and else straight at the target.
Vec wayTo(Play& play, const Entity& monster, const Entity& target) {
    constexpr double kNear = 96;
    const Vec gap = target.feet - monster.feet;
    if (!target.isPlayer() || gap.across() < kNear) return gap.heading();
    if (play.state.tic - play.trailTic >= kTicsASecond) {
        play.trail.layTo(target.feet);
        play.trailTic = play.state.tic;
    }
    const std::optional<Vec> next = play.trail.nextFrom(monster.feet);
    return next ? (*next - monster.feet).heading() : gap.heading();
}

void chooseWay(Play& play, Entity& monster, const Entity& target) {
    const ActorType& type = play.typeOf(monster);
    const double stride = type.speed * type.pace;
    const std::vector<Collider::Post> posts = postsRound(play, monster, type.radius + stride);
    const Vec wanted = wayTo(play, monster, target);
    const Vec back = monster.facing * -1;
    const std::size_t hand = play.state.roll(2) == 0 ? 1 : kCompass.size() - 1;
    // Ever farther from the way that it wants, to one hand and then the other. It turns right round only at last.
    for (const std::size_t eighths : {0, 1, 7, 2, 6, 3, 5, 4}) {
        const Vec way = wanted.turned(kCompass[eighths * hand % kCompass.size()]);
        const bool isBack = eighths != 0 && monster.hasWay && way.turnedBack(back).x > 0.9;
        const auto blocks = [&](const Collider::Post& post) {
            return post.blocks(monster.feet, monster.feet + way * stride, type.radius);
        };
        if (isBack || std::any_of(posts.begin(), posts.end(), blocks) || !takeStep(play, monster, way)) continue;
        monster.hasWay = true;
        monster.steps = eighths == 0 ? 2 + play.state.roll(10) : play.state.roll(6);
        return;
    }
    // One that is hemmed in waits a little for room.
    monster.hasWay = false;
    monster.steps = 0;
    monster.rest += play.state.roll(2 * type.pace);
}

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

}  // namespace

void watch(Play& play, Entity& monster) {
    constexpr std::int32_t kTicsBetweenLooks = 10;
    constexpr std::int32_t kStepsBeforeShooting = 8;
    constexpr double kFeltBehind = 64;
    monster.rest = kTicsBetweenLooks;
    if (play.isPlayerDead()) return;
    const Vec gap = play.player().feet - monster.feet;
    const bool hasHeard = monster.sector != kNone && play.state.sectors[monster.sector].isAlerted;
    const bool lurks = monster.spawn != kNone && play.world().spawns[monster.spawn].lurks;
    const bool mayNotice = hasHeard || gap.turnedBack(monster.facing).x >= 0 || gap.across() < kFeltBehind;
    if (!(hasHeard && !lurks) && !(mayNotice && canSee(play, monster, play.player()))) return;
    monster.target = 0;
    monster.hesitation = kStepsBeforeShooting;
    takePose(play, monster, Entity::kWalks, play.typeOf(monster).walks);
}

void chase(Play& play, Entity& monster) {
    const ActorType& type = play.typeOf(monster);
    monster.rest = type.pace;
    monster.hesitation = std::max(0, monster.hesitation - 1);
    monster.grudge = std::max(0, monster.grudge - 1);
    if (monster.target == kNone || !Play::isAlive(play.state.entities[monster.target])) {
        monster.target = kNone;
        monster.grudge = 0;
        return takePose(play, monster, Entity::kStands, type.stands);
    }
    const Entity& target = play.state.entities[monster.target];
    if (type.is(ActorType::kRevives)) reviveNear(play, monster);
    // It takes a few steps between one attack from afar and the next.
    if (std::exchange(monster.hasJustAttacked, false)) return chooseWay(play, monster, target);
    if (beginAttack(play, monster, target)) return;
    if (type.is(ActorType::kFlies)) hover(play, monster, target);
    if (--monster.steps < 0 || !monster.hasWay || !takeStep(play, monster, monster.facing))
        chooseWay(play, monster, target);
}

}  // namespace merlon::sim

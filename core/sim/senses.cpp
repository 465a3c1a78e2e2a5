#include "core/sim/senses.h"

#include "core/sim/combat.h"
#include "core/sim/sounds.h"

namespace merlon::sim {
namespace {

bool sees(Play& play, const Entity& monster, const Entity& other, bool isAlert) {
    constexpr double kFeltBehind = 64;
    const ActorType& type = play.typeOf(monster);
    const Vec gap = other.feet - monster.feet;
    const bool isInField = gap.turnedBack(monster.facing).x >= type.field * gap.across() || gap.across() < kFeltBehind;
    return gap.across() < type.sight && (isAlert || isInField) && canSee(play, monster, other);
}

bool hasHeardAShot(const Play& play, const Entity& monster) {
    const State& state = play.state;
    const double hearing = play.typeOf(monster).hearing;
    const std::int32_t heardAt = monster.sector == kNone ? state.shotAt : state.sectors[monster.sector].heardAt;
    if (heardAt == kNone || hearing == HUGE_VAL) return heardAt != kNone;
    return state.tic - heardAt <= kTicsASecond && (state.shotFrom - monster.feet).across() < hearing;
}

bool noticesPlayer(Play& play, const Entity& monster) {
    const bool hasHeard = hasHeardAShot(play, monster);
    const bool lurks = monster.spawn != kNone && play.world().spawns[monster.spawn].lurks;
    return (hasHeard && !lurks) || sees(play, monster, play.player(), hasHeard);
}

/// The nearest actor of the other side that it sees; `kNone` for none.
std::int32_t foeInSight(Play& play, const Entity& monster) {
    constexpr double kFarthest = 1024;
    const ActorType& type = play.typeOf(monster);
    if (!play.hasFriends || type.attacks.count == 0 || type.side == ActorType::kNeutral) return kNone;
    const ActorType::Side other = type.side == ActorType::kFriend ? ActorType::kEnemy : ActorType::kFriend;
    std::int32_t nearest = kNone;
    double distance = std::min(type.sight, kFarthest);
    play.crowd.near(monster.feet, distance, [&](std::int32_t index) {
        const Entity& foe = play.state.entities[index];
        const double away = (foe.feet - monster.feet).across();
        if (foe.isPlayer() || !Play::isAlive(foe) || play.typeOf(foe).side != other ||
            play.typeOf(foe).walks.count == 0 || away >= distance || !sees(play, monster, foe, monster.isFollowing))
            return;
        nearest = index;
        distance = away;
    });
    return nearest;
}

}  // namespace

bool lookOut(Play& play, Entity& monster) {
    constexpr std::int32_t kStepsBeforeShooting = 8;
    constexpr double kLeftBehind = 144;
    const ActorType& type = play.typeOf(monster);
    std::int32_t found = foeInSight(play, monster);
    if (found == kNone && type.reaction != ActorType::kIgnores && !play.isPlayerDead()) {
        const Vec gap = play.player().feet - monster.feet;
        if (monster.isFollowing ? std::sqrt(gap.dot(gap)) > kLeftBehind : noticesPlayer(play, monster)) found = 0;
    }
    if (found == kNone) return false;
    if (found != 0 || !monster.isFollowing) playSound(play, type.cries[ActorType::kWakeCry], monster);
    monster.isFollowing |= found == 0 && type.reaction == ActorType::kFollows;
    monster.target = found;
    monster.hesitation = kStepsBeforeShooting * type.stepsToAStride();
    monster.route.clear();
    return true;
}

}  // namespace merlon::sim

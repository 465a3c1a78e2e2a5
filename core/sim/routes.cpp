#include "core/sim/routes.h"

#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/live_objects.h"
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

constexpr double kCloseEnough = 20;

void beginRide(const Play& play, Entity& monster, const Leg& leg) {
    constexpr std::int32_t kPatience = 20 * kTicsASecond;
    if (leg.lift == kNone || play.typeOf(monster).is(ActorType::kFlies)) return;
    monster.ride = leg;
    monster.rideEnds = play.state.tic + kPatience;
}

void planRoute(Play& play, Entity& monster, const Vec& goal) {
    if (play.state.tic < monster.nextPlan) return;
    monster.nextPlan = play.state.tic + 3 * kTicsASecond;
    play.errands.layTo(goal, monster.feet);
    monster.route = play.errands.routeFrom(monster.feet);
}

void arriveAtGoal(Play& play, Entity& monster) {
    monster.route.clear();
    monster.nextPlan = 0;
    if (std::exchange(monster.errand, std::nullopt)) return;
    const Run path = play.world().spawns[monster.spawn].path;
    monster.pause = static_cast<std::int32_t>(play.world().waypoints[path.first + monster.waypoint].wait);
    monster.waypoint = (monster.waypoint + 1) % path.count;
}

}  // namespace

bool takeStep(Play& play, Entity& monster, const Vec& way) {
    const ActorType& type = play.typeOf(monster);
    const Vec facing = std::exchange(monster.facing, way);
    const Attempt attempt = tryMove(play, monster, way * (type.speed * type.pace), type.is(ActorType::kFlies));
    if (attempt.hasMoved) return true;
    monster.facing = facing;
    if (attempt.wall == kNone) return attempt.entity == kNone && useObjectAhead(play, monster, way);
    monster.hasWay = false;
    return setOff(play, attempt.wall, monster, Action::kMonsterUses, monster.feet);
}

void chooseWay(Play& play, Entity& monster, const Vec& wanted) {
    const ActorType& type = play.typeOf(monster);
    const double stride = type.speed * type.pace;
    const std::vector<Collider::Post> posts = postsRound(play, monster, type.radius + stride);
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
        monster.steps = (eighths == 0 ? 2 + play.state.roll(10) : play.state.roll(6)) * type.stepsToAStride();
        return;
    }
    // One that is hemmed in waits a little for room.
    monster.hasWay = false;
    monster.steps = 0;
    monster.rest += play.state.roll(2 * type.pace);
}

void walkTowards(Play& play, Entity& monster, const Vec& way) {
    if (monster.steps-- > 0 && monster.hasWay && takeStep(play, monster, monster.facing)) return;
    monster.steps = 0;
    if (!takeStep(play, monster, way)) chooseWay(play, monster, way);
}

void hover(Play& play, Entity& monster, double wish) {
    const ActorType& type = play.typeOf(monster);
    const Stance here = play.colliderFor(monster).stanceAt(monster.feet);
    const Vec ahead = monster.feet + monster.facing * (type.radius + 16);
    const std::int32_t next = play.space.sectorAt(ahead.x, ahead.y);
    if (next != kNone) {
        const double lowest = play.space.heightAt(next, kFloor, ahead.x, ahead.y);
        const double highest = play.space.heightAt(next, kCeiling, ahead.x, ahead.y) - type.height;
        if (lowest <= highest) wish = std::clamp(wish, lowest, highest);
    }
    const double height = std::clamp(wish, monster.feet.z - kClimbAStep * 2, monster.feet.z + kClimbAStep * 2);
    monster.feet.z = std::max(here.floor, std::min(height, here.ceiling - type.height));
    monster.grounded = monster.feet.z == here.floor;
}

Vec wayTo(Play& play, Entity& monster, const Entity& target) {
    constexpr double kNear = 96;
    const Vec gap = target.feet - monster.feet;
    const bool mayNeedLift = !play.trail.lifts().empty() && std::abs(gap.z) > play.world().body.step;
    if (!target.isPlayer() || (gap.across() < kNear && !mayNeedLift)) return gap.heading();
    if (play.state.tic - play.trailTic >= kTicsASecond) {
        play.trail.layTo(target.feet);
        play.trailTic = play.state.tic;
    }
    const std::optional<Leg> next = play.trail.nextFrom(monster.feet);
    if (!next) return gap.heading();
    beginRide(play, monster, *next);
    return (next->to - monster.feet).heading();
}

bool rideLift(Play& play, Entity& monster) {
    const double step = play.bodyOf(monster).step;
    const Vec toStop = monster.ride.to - monster.feet;
    const bool isAtItsEnd = std::abs(toStop.z) <= step;
    if (play.state.tic > monster.rideEnds || (isAtItsEnd && toStop.across() < kCloseEnough)) monster.ride = {};
    if (monster.ride.lift == kNone) return false;
    const Trail::Lift& lift = play.trail.lifts()[monster.ride.lift];
    const auto& [low, high] = play.space.extentOf(lift.sector);
    const Vec toMiddle = (low + high) * 0.5 - monster.feet;
    const bool isHere = std::abs(play.space.heightOf(lift.sector, lift.top) - monster.feet.z) <= step;
    const ActorType& type = play.typeOf(monster);
    if (isAtItsEnd) {
        walkTowards(play, monster, toStop.heading());
    } else if (isHere && toMiddle.across() > std::max(8.0, type.speed * type.pace)) {
        walkTowards(play, monster, toMiddle.heading());
    } else if (!play.state.sectors[lift.sector].isMoving[kFloor]) {
        perform(play, lift.action, monster);
    }
    return true;
}

bool hasErrand(const Play& play, const Entity& monster) {
    return monster.errand || (monster.spawn != kNone && play.world().spawns[monster.spawn].path.count > 0);
}

void patrol(Play& play, Entity& monster) {
    constexpr double kAnotherStorey = 48;
    if (rideLift(play, monster)) return;
    const ActorType& type = play.typeOf(monster);
    const Vec goal = monster.errand
                         ? *monster.errand
                         : play.world().waypoints[play.world().spawns[monster.spawn].path.first + monster.waypoint].at;
    const Vec gap = goal - monster.feet;
    const bool isOver = gap.across() <= std::max(4.0, type.speed * type.pace);
    if (type.is(ActorType::kFlies)) {
        hover(play, monster, goal.z);
    } else if (isOver && std::abs(gap.z) > kAnotherStorey && monster.route.empty()) {
        planRoute(play, monster, goal);
    }
    if (isOver && monster.route.empty()) return arriveAtGoal(play, monster);
    while (!monster.route.empty() && monster.ride.lift == kNone) {
        const Leg leg = monster.route.back();
        if (leg.lift == kNone && (leg.to - monster.feet).across() > kCloseEnough) break;
        beginRide(play, monster, leg);
        monster.route.pop_back();
    }
    if (monster.ride.lift != kNone) return;
    const Vec way = ((monster.route.empty() ? goal : monster.route.back().to) - monster.feet).heading();
    walkTowards(play, monster, way);
    // It keeps to the line that was drawn, and looks for a way round only when that is barred.
    if (monster.facing != way) planRoute(play, monster, goal);
}

}  // namespace merlon::sim

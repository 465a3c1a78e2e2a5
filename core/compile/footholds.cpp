#include "core/compile/footholds.h"

#include <algorithm>
#include <cmath>

#include "core/compile/world_draft.h"
#include "core/geometry/predicates.h"
#include "core/sim/goals.h"

namespace merlon {
namespace {

constexpr double kLeastRise = 0.01;

}  // namespace

Footholds::Footholds(const Topology& topology, const sim::CollisionWorld& collisionWorld)
    : topology_(topology), collisionWorld_(collisionWorld), freedoms_(collisionWorld.world().sectors.size()) {}

void Footholds::letMove(const sim::Action& action) {
    using sim::Action;
    const sim::World& world = collisionWorld_.world();
    if (!action.movesSectors() ||
        !moves_.emplace(action.targets, action.kind, action.part, action.goal, action.cycle, action.way, action.by)
             .second)
        return;
    for (const std::int32_t first : world.targetsOf(action)) {
        for (const std::int32_t sector : sectorsMovedBy(collisionWorld_, action, first)) {
            const double shift =
                goalOf(collisionWorld_, action, sector) - collisionWorld_.heightOf(sector, action.part);
            const bool goesBothWays =
                action.kind == Action::kDonut || action.cycle == Action::kShuttles || action.has(Action::kAlternates);
            Freedom& freedom = freedoms_[sector];
            for (const sim::Part part : {sim::kFloor, sim::kCeiling}) {
                if (part != action.part && !action.has(Action::kBothParts) && world.sectors[sector].travel == 0)
                    continue;
                freedom.rises.at(part) |= goesBothWays || shift > 0 || action.way > 0;
                freedom.sinks.at(part) |= goesBothWays || shift < 0 || action.way < 0;
            }
        }
    }
}

void Footholds::letMoveAnywhere(SectorId sector) { freedoms_[sector.value] = {{true, true}, {true, true}}; }

double Footholds::heightAt(std::int32_t sector, sim::Part part, Point point) const {
    return collisionWorld_.heightAt(sector, part, toUnits(point.x), toUnits(point.y));
}

std::vector<Foothold> Footholds::in(SectorId sector) const {
    std::vector<Foothold> all{nullptr};
    for (const sim::Slab& slab : collisionWorld_.slabsIn(simNumberOf(sector))) {
        if (slab.water == sim::kNone) all.push_back(&slab);
    }
    return all;
}

Foothold Footholds::under(SectorId sector, Point point, double height) const {
    Foothold best = nullptr;
    for (const Foothold slab : in(sector)) {
        // From within a slab the player comes out on top.
        const bool isBelow = slab && std::min(this->height(sector, slab, point) - collisionWorld_.world().body.step,
                                              heightAt(slab->body, slab->bottom, point)) <= height;
        if (isBelow && this->height(sector, slab, point) > this->height(sector, best, point)) best = slab;
    }
    return best;
}

double Footholds::height(SectorId sector, Foothold foothold, Point point) const {
    const double floor = heightAt(simNumberOf(sector), sim::kFloor, point);
    return foothold ? std::max(floor, heightAt(foothold->body, foothold->top, point)) : floor;
}

double Footholds::lowest(SectorId sector, Foothold foothold, Point point) const {
    if (!foothold)
        return height(sector, nullptr, point) - (freedoms_[sector.value].sinks[sim::kFloor] ? kHeightRange : 0);
    const double travel = collisionWorld_.world().sectors[foothold->body].travel;
    const double sinks = travel > 0 ? travel : kHeightRange;
    return std::max(lowest(sector, nullptr, point),
                    heightAt(foothold->body, foothold->top, point) -
                        (freedoms_[foothold->body].sinks.at(foothold->top) ? sinks : 0));
}

double Footholds::highest(SectorId sector, Foothold foothold, Point point) const {
    const bool rises =
        foothold ? freedoms_[foothold->body].rises.at(foothold->top) : freedoms_[sector.value].rises[sim::kFloor];
    return height(sector, foothold, point) + (rises ? kHeightRange : 0);
}

double Footholds::ceiling(SectorId sector, Foothold foothold, Point point) const {
    double over = heightAt(simNumberOf(sector), sim::kCeiling, point) +
                  (freedoms_[sector.value].rises[sim::kCeiling] ? kHeightRange : 0);
    for (const sim::Slab& slab : collisionWorld_.slabsIn(simNumberOf(sector))) {
        if (slab.water == sim::kNone && freedoms_[slab.body] == Freedom() &&
            heightAt(slab.body, slab.top, point) > height(sector, foothold, point) + kLeastRise)
            over = std::min(over, heightAt(slab.body, slab.bottom, point));
    }
    return over;
}

double Footholds::highestSwimming(SectorId sector, Foothold foothold, Point point) const {
    double top = highest(sector, foothold, point);
    for (const sim::Slab& slab : collisionWorld_.slabsIn(simNumberOf(sector))) {
        if (slab.water != sim::kNone &&
            heightAt(slab.body, slab.bottom, point) <= top + collisionWorld_.world().body.height)
            top = std::max(top, heightAt(slab.body, slab.top, point));
    }
    return top;
}

bool Footholds::isPost(Point end) const {
    return std::ranges::any_of(topology_.walls().endingAt(end), [&](WallId id) {
        return !topology_.level().walls[id].isOpening() ||
               (collisionWorld_.world().walls[id.value].blocks & sim::Wall::kPlayers);
    });
}

std::optional<Reach::Obstacle::Kind> Footholds::obstacleAt(WallSide side, Foothold from, Foothold to,
                                                           double jump) const {
    using Kind = Reach::Obstacle::Kind;
    const sim::Body& body = collisionWorld_.world().body;
    const SectorId near = topology_.level().sectorOn(side);
    const SectorId far = topology_.level().sectorOn(side.other());
    if (!near || !far || (collisionWorld_.world().walls[side.wall.value].blocks & sim::Wall::kPlayers))
        return Kind::Blocking;
    const Segment segment = topology_.level().segment(side);
    double rise = HUGE_VAL;
    double room = -HUGE_VAL;
    for (const Point point : {segment.from, segment.middle(), segment.to}) {
        rise = std::min(rise, lowest(far, to, point) - highestSwimming(near, from, point));
        room = std::max(room, std::min(ceiling(near, from, point), ceiling(far, to, point)) -
                                  std::max(lowest(near, from, point), lowest(far, to, point)));
    }
    if (room < body.height) return Kind::TooLow;
    if (segment.length() < 2 * body.radius && isPost(segment.from) && isPost(segment.to)) return Kind::TooNarrow;
    return rise > body.step + jump + kLeastRise ? std::optional(Kind::TooHigh) : std::nullopt;
}

double Footholds::longestLeap(double drop, double jump) const {
    const sim::Body& body = collisionWorld_.world().body;
    const double fall = jump + drop + body.step;
    if (fall < 0) return -1;
    // It leaves with its middle at one edge, and needs a unit of its front over the other.
    return 2 * body.speed * (std::sqrt(2 * jump / sim::kGravity) + std::sqrt(2 * fall / sim::kGravity)) + body.radius -
           1;
}

bool Footholds::isInTheClear(const Segment& way) const {
    bool clear = true;
    topology_.walls().along(way, 0, [&](WallId wall, const Segment& segment) {
        clear &= topology_.level().walls[wall].isOpening() || !crosses(way, segment);
    });
    return clear;
}

}  // namespace merlon

#include "core/checks/clearance.h"

#include "core/topology/poses.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {

Clearance::Clearance(const Topology& topology, const Definitions& definitions)
    : topology_(topology), definitions_(definitions) {
    for (const auto& [number, type] : definitions.things) widest_ = std::max(widest_, toFixed(type.radius));
}

std::vector<ObjectId> Clearance::thingsThatMayTouch(const Box& box) const {
    if (box.empty()) return {};
    std::vector<ObjectId> near = topology_.objectsIn(box.grown(widest_));
    std::erase_if(near, [&](ObjectId id) { return !bodyOf(topology_.level().objects[id]).grown(kUnit).touches(box); });
    return near;
}

// A little smaller than it is: touching is not overlapping, and a monster works itself free of a unit or so.
Box Clearance::bodyOf(const Object& object) const {
    return Box::around(object.at, toFixed(std::max(0.0, definitions_.thing(object.thingType()).radius - 2)));
}

bool Clearance::meetsWall(const Box& body) const {
    bool meets = false;
    topology_.walls().touching(body, [&](WallId id, const Segment& segment) {
        const Wall& wall = topology_.level().walls[id];
        const bool stopsPlayers = !wall.isOpening() || wall.has(kBlocking);
        if (!stopsPlayers || !segment.box().touches(body)) return;
        int sides = 0;
        for (const Point corner : {body.min, body.max, Point{body.min.x, body.max.y}, Point{body.max.x, body.min.y}}) {
            sides += turn(segment.from, segment.to, corner);
        }
        meets |= std::abs(sides) < 4;
    });
    return meets;
}

bool Clearance::meetsThing(const Object& object, ObjectId id, const Box& body) const {
    constexpr std::uint32_t kSkills = 0b11111;
    constexpr std::uint32_t kModes = 0b111 << 6;
    const auto isStart = [&](const Object& any) { return definitions_.thing(any.thingType()).isStart(); };
    if (!(object.thing->flags & kSkills) || !(object.thing->flags & kModes)) return false;
    return topology_.anyObjectIn(body.grown(widest_), [&](ObjectId near) {
        const Object& other = topology_.level().objects[near];
        if (!definitions_.thing(other.thingType()).solid) return false;
        const std::uint32_t together = object.thing->flags & other.thing->flags;
        const bool apart = object.storey != other.storey ||
                           object.height >= other.height + definitions_.thing(other.thingType()).height ||
                           other.height >= object.height + definitions_.thing(object.thingType()).height;
        if (near == id || !(together & kSkills) || !(together & kModes) || apart) return false;
        return !(isStart(object) && isStart(other)) && bodyOf(other).touches(body);
    });
}

Clearance::Trouble Clearance::troubleOf(const Object& object, ObjectId id) const {
    const SectorId sector = sectorTouching(topology_, object.at);
    if (!sector) return Trouble::Outside;
    const ThingType& type = definitions_.thing(object.thingType());
    if (!type.moves) return Trouble::None;
    if (meetsWall(bodyOf(object))) return Trouble::InWall;
    const auto height = [&](FlatKind kind) { return heightOf(topology_, sector, kind, object.at); };
    // A tagged sector may open, as a monster's closet does.
    const bool fixed = topology_.level().sectors[sector].tag == 0;
    if (fixed && height(FlatKind::Ceiling) - height(FlatKind::Floor) < type.height) return Trouble::TooTall;
    const double feet = groundUnder(topology_, object) + object.height;
    const auto isInTheWay = [&](const SlabView& slab) {
        return slab.blocks() && topology_.level().sectors[slab.body].tag == 0 &&
               slab.bottom.heightAt(object.at) > feet && slab.bottom.heightAt(object.at) < feet + type.height;
    };
    if (std::ranges::any_of(slabsIn(topology_, sector), isInTheWay)) return Trouble::TooTall;
    return type.solid && meetsThing(object, id, bodyOf(object)) ? Trouble::InThing : Trouble::None;
}

std::optional<Point> Clearance::nearestFreePlace(Object object, ObjectId id) const {
    constexpr Fixed kStep = 8 * kUnit;
    constexpr Fixed kReach = 256 * kUnit;
    static const std::vector<Point> steps = [] {
        std::vector<Point> all;
        for (Fixed x = -kReach; x <= kReach; x += kStep) {
            for (Fixed y = -kReach; y <= kReach; y += kStep) all.push_back({x, y});
        }
        std::stable_sort(all.begin(), all.end(), [](Point a, Point b) { return dot(a, a) < dot(b, b); });
        return all;
    }();
    const Point start = rounded(object.at, kStep);
    for (const Point step : steps) {
        object.at = start + step;
        if (inRange(object.at) && troubleOf(object, id) == Trouble::None && !meetsWall(bodyOf(object).grown(kUnit)))
            return object.at;
    }
    return std::nullopt;
}

}  // namespace merlon

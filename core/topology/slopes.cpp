#include "core/topology/slopes.h"

#include <numbers>
#include <unordered_map>

#include "core/base/sorted.h"
#include "core/level/tags.h"
#include "core/topology/queries.h"
#include "core/topology/topology.h"

namespace merlon {
namespace {

/// The places of the ends of each of these sectors' walls.
std::map<SectorId, std::vector<Point>> cornersOf(const Level& level, const std::vector<SectorId>& sectors) {
    std::map<SectorId, std::vector<Point>> corners;
    for (const WallSide side : sidesOf(level, sectors)) {
        const Segment segment = level.segment(side.wall);
        std::vector<Point>& points = corners[level.sectorOn(side)];
        points.insert(points.end(), {segment.from, segment.to});
    }
    return corners;
}

/// In their order, each with the arguments that say which side's floor and ceiling it slopes.
std::map<WallId, ActionArguments> aligningWalls(const Level& level) {
    // Doom's format has a number for each of these.
    constexpr int kFirstInDoom = 340;
    static constexpr std::array<ActionArguments, 8> kInDoom{
        {{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2}, {2, 2}, {2, 1}, {1, 2}}};
    std::map<WallId, ActionArguments> walls;
    if (level.origin->hasHexenActions()) {
        for (const WallId id : level.wallsWithAction(kPlaneAlign)) walls[id] = level.walls[id].action.args;
        return walls;
    }
    static constexpr std::array<std::string_view, 4> kWithoutThem{"doom", "boom", "mbf21", "heretic"};
    if (std::count(kWithoutThem.begin(), kWithoutThem.end(), level.origin->game) > 0) return walls;
    for (const WallId id : level.walls.withKeys(
             std::array{KeyRange{typeKey(kFirstInDoom), typeKey(kFirstInDoom + kInDoom.size() - 1)}})) {
        const auto which = static_cast<std::size_t>(level.walls[id].action.special) - kFirstInDoom;
        if (which < kInDoom.size()) walls[id] = kInDoom.at(which);
    }
    return walls;
}

// Each is the thing for a floor, and the next number is the one for a ceiling.
constexpr int kTowardsWallThing = 9500;
constexpr int kTiltThing = 9502;
constexpr int kVavoomThing = 1500;

/// By the tags that they have, which in Hexen's format stand among the arguments of two actions.
std::multimap<int, WallId> taggedWalls(const Level& level) {
    constexpr int kSetIdentification = 121;
    std::multimap<int, WallId> walls;
    for (const auto& [id, wall] : level.walls) {
        const auto& [special, args] = wall.action;
        for (const int tag : tagsOf(wall)) walls.emplace(tag, id);
        if (level.origin->format != MapFormat::Hexen) continue;
        if (special == kSetIdentification) walls.emplace((args[0] & 255) + 256 * (args[4] & 255), id);
        if (special == kPlaneAlign) walls.emplace(args[2], id);
    }
    return walls;
}

/// Through that point, leaning towards the angle; at 90 degrees it is level.
Plane tiltedPlane(Point at, double height, double angle, int degrees) {
    const double lean = std::clamp(degrees, 1, 179) * std::numbers::pi / 180;
    const double heading = angle * std::numbers::pi / 180;
    const double a = std::cos(heading) / std::tan(lean);
    const double b = std::sin(heading) / std::tan(lean);
    return {a, b, 1, -a * toUnits(at.x) - b * toUnits(at.y) - height};
}

}  // namespace

std::optional<Plane> planeThrough(const std::array<Point, 3>& points, const std::array<double, 3>& heights) {
    const Point u = points[1] - points[0];
    const Point v = points[2] - points[0];
    if (cross(u, v) == 0) return std::nullopt;
    const double area = 2 * squareUnits(cross(u, v));
    const double riseU = heights[1] - heights[0];
    const double riseV = heights[2] - heights[0];
    const double east = (riseU * toUnits(v.y) - riseV * toUnits(u.y)) / area;
    const double north = (riseV * toUnits(u.x) - riseU * toUnits(v.x)) / area;
    return Plane{-east, -north, 1, east * toUnits(points[0].x) + north * toUnits(points[0].y) - heights[0]};
}

Slopes::Slopes(const Topology& topology) {
    const Level& level = topology.level();
    const bool hasSlopeLines = level.origin->hasHexenActions();
    alignToLines(level);
    if (hasSlopeLines) tiltToThings(topology);
    if (hasSlopeLines || level.origin->format == MapFormat::Udmf) followVertices(topology);
    if (hasSlopeLines) copyToThings(topology);
    if (hasSlopeLines) copyAcrossLines(level);
}

Plane Slopes::plane(const Level& level, SectorId sector, FlatKind kind) const {
    const auto found = derived_.find({sector, kind});
    return found == derived_.end() ? level.sectors[sector].flat(kind).plane() : found->second;
}

// The sector meets its neighbour's height along the line, and has its own at its vertex farthest from the line.
void Slopes::alignToLines(const Level& level) {
    std::vector<std::pair<WallSide, FlatKind>> hinges;
    std::vector<SectorId> sectors;
    for (const auto& [id, args] : aligningWalls(level)) {
        if (!level.walls[id].isOpening()) continue;
        for (const FlatKind kind : kFlatKinds) {
            const int choice = [&, &args = args]() -> int {
                if (kind == FlatKind::Floor) return args[0] & 3;
                return (args[1] & 3) != 0 ? args[1] & 3 : args[0] >> 2 & 3;
            }();
            if (choice != 1 && choice != 2) continue;
            hinges.emplace_back(WallSide{id, choice == 1 ? Facing::Front : Facing::Back}, kind);
            sectors.push_back(level.sectorOn(hinges.back().first));
        }
    }
    const auto corners = cornersOf(level, sectors);
    for (const auto& [side, kind] : hinges) {
        const Segment hinge = level.segment(side);
        const SectorId sector = level.sectorOn(side);
        const auto away = [&](Point point) {
            const Wide area = cross(hinge.to - hinge.from, point - hinge.from);
            return area < 0 ? -area : area;
        };
        const std::vector<Point>& points = corners.at(sector);
        const Point far =
            *std::max_element(points.begin(), points.end(), [&](Point a, Point b) { return away(a) < away(b); });
        const double meets = level.sectors[level.sectorOn(side.other())].flat(kind).height;
        const double own = level.sectors[sector].flat(kind).height;
        if (const auto tilted = planeThrough({hinge.from, hinge.to, far}, {meets, meets, own}))
            derived_[{sector, kind}] = *tilted;
    }
}

void Slopes::tiltToThings(const Topology& topology) {
    const Level& level = topology.level();
    std::vector<ObjectId> things;
    for (const int first : {kTowardsWallThing, kTiltThing, kVavoomThing}) {
        for (const int type : {first, first + 1}) {
            for (const ObjectId id : level.thingsOfType(type)) things.push_back(id);
        }
    }
    sortUnique(things);
    const std::multimap<int, WallId> walls = things.empty() ? std::multimap<int, WallId>() : taggedWalls(level);
    for (const ObjectId id : things) {
        const Object& object = level.objects[id];
        const Thing& thing = object.thing.value();
        const SectorId home = topology.sectorAt(object.at);
        if (!home) continue;
        const FlatKind kind = kFlatKinds.at(thing.type % 2);
        const int type = thing.type - thing.type % 2;
        const double height = plane(level, home, kind).heightAt(object.at) + object.height;
        const auto hinge = [&](SectorId sector, const Segment& line, const Plane& along, double top) {
            if (const auto tilted = planeThrough({line.from, line.to, object.at},
                                                 {along.heightAt(line.from), along.heightAt(line.to), top}))
                derived_[{sector, kind}] = *tilted;
        };
        if (type == kTiltThing) {
            derived_[{home, kind}] = tiltedPlane(object.at, height, object.angle, thing.action.args[0]);
        } else if (type == kVavoomThing) {
            const std::vector<WallSide> sides = sidesOf(level, {home});
            const auto named = std::find_if(sides.begin(), sides.end(), [&](WallSide side) {
                return level.walls[side.wall].action.args[0] == thing.tag;
            });
            // Its height is above 0, and not above the floor.
            if (named != sides.end())
                hinge(home, level.segment(named->wall), Plane::level(level.sectors[home].flat(kind).height),
                      object.height);
        } else if (thing.action.args[0] != 0) {
            for (auto [entry, end] = walls.equal_range(thing.action.args[0]); entry != end; ++entry) {
                const Segment line = level.segment(entry->second);
                const bool isInFront = cross(line.to - line.from, object.at - line.from) < 0;
                const SectorId sector = level.sectorOn({entry->second, isInFront ? Facing::Front : Facing::Back});
                if (sector) hinge(sector, line, plane(level, sector, kind), height);
            }
        }
    }
}

void Slopes::followVertices(const Topology& topology) {
    const Level& level = topology.level();
    constexpr int kFloorHeightThing = 1504;
    for (const FlatKind kind : kFlatKinds) {
        std::unordered_map<Point, double> heights;
        for (const ObjectId id : level.thingsOfType(kFloorHeightThing + (kind == FlatKind::Ceiling)))
            heights[level.objects[id].at] = level.objects[id].height;
        for (const VertexId id : level.vertices.withKeys(std::array{KeyRange{kHasExtras, kHasExtras}})) {
            const Vertex& vertex = level.vertices[id];
            const Value* height = vertex.extras.find(kind == FlatKind::Floor ? "zfloor" : "zceiling");
            if (height) heights[vertex.at] = numberIn(*height).value_or(0);
        }
        if (heights.empty()) continue;
        std::vector<SectorId> sectors;
        for (const auto& [point, height] : heights) {
            for (const WallId id : topology.walls().endingAt(point)) {
                for (const Facing facing : kFacings) sectors.push_back(level.sectorOn({id, facing}));
            }
        }
        for (auto& [sector, points] : cornersOf(level, sectors)) {
            const std::size_t sides = points.size() / 2;
            sortUnique(points);
            if (sides != 3 || points.size() != 3) continue;
            std::array<double, 3> levels{};
            for (std::size_t i = 0; i < 3; ++i) {
                levels.at(i) =
                    heights.contains(points[i]) ? heights[points[i]] : level.sectors[sector].flat(kind).height;
            }
            if (const auto tilted = planeThrough({points[0], points[1], points[2]}, levels))
                derived_[{sector, kind}] = *tilted;
        }
    }
}

void Slopes::copyTagged(const Level& level, int tag, SectorId target, FlatKind kind) {
    if (!target || tag == 0) return;
    for (const auto& [source, sector] : level.sectors) {
        if (!hasTag(sector, tag)) continue;
        derived_[{target, kind}] = plane(level, source, kind);
        return;
    }
}

void Slopes::copyToThings(const Topology& topology) {
    constexpr int kCopyFloorThing = 9510;
    const Level& level = topology.level();
    for (const FlatKind kind : kFlatKinds) {
        for (const ObjectId id : level.thingsOfType(kCopyFloorThing + (kind == FlatKind::Ceiling)))
            copyTagged(level, level.objects[id].thing->action.args[0], topology.sectorAt(level.objects[id].at), kind);
    }
}

// The arguments are the tags to copy to the front floor and ceiling and to the back ones, then bits for sharing.
void Slopes::copyAcrossLines(const Level& level) {
    for (const WallId id : level.wallsWithAction(kPlaneCopy)) {
        const Wall& wall = level.walls[id];
        for (const FlatKind kind : kFlatKinds) {
            const int ceiling = kind == FlatKind::Ceiling;
            for (const Facing facing : kFacings) {
                copyTagged(level, wall.action.args.at(ceiling + 2 * (facing == Facing::Back)),
                           level.sectorOn({id, facing}), kind);
            }
            const int share = wall.action.args[4] >> (2 * ceiling) & 3;
            if (!wall.isOpening() || (share != 1 && share != 2)) continue;
            const WallSide source{id, share == 1 ? Facing::Front : Facing::Back};
            derived_[{level.sectorOn(source.other()), kind}] = plane(level, level.sectorOn(source), kind);
        }
    }
}

std::vector<SectorId> Slopes::differences(const Slopes& a, const Slopes& b) {
    std::vector<SectorId> sectors;
    for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        for (const auto& [key, plane] : one->derived_) {
            const auto found = other->derived_.find(key);
            if (found == other->derived_.end() || found->second != plane) sectors.push_back(key.first);
        }
    }
    sortUnique(sectors);
    return sectors;
}

}  // namespace merlon

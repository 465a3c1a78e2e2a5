#include "core/base/sorted.h"
#include "core/edit/build/bridge.h"
#include "core/edit/build/doors_and_lifts.h"
#include "core/edit/build/grading.h"
#include "core/edit/build/grids_and_bevels.h"
#include "core/edit/build/reshape.h"
#include "core/edit/build/stairs.h"
#include "core/edit/build/wiring.h"
#include "core/edit/kernel/draw.h"
#include "core/geometry/shapes.h"
#include "core/operations/call.h"
#include "core/topology/queries.h"
#include "core/topology/topology.h"

namespace merlon {
namespace {

Result<Topology> ellipse(const Call& call) {
    const int sides = call.valueOr("sides", 16);
    if (sides < 3 || sides > kMostPieces) call.in["sides"].refuse("from 3 to " + std::to_string(kMostPieces));
    return drawOutdoors(call.topology, {.points = ellipseIn(boxFrom(call.in["box"]), sides), .closed = true},
                        call.outdoors());
}

Result<Topology> stair(const Call& call) {
    const std::vector<JsonField> foot = call.in["foot"].list(2, 2);
    Stair stair = Stair::toward({foot[0].point(), foot[1].point()}, call.in["to"].point(),
                                call.valueOr("long-way", /*fallback=*/false));
    call.in.read("steps", stair.steps);
    if (const auto rise = call.in.find("rise")) stair.rise = rise->number(kHeightRange);
    if (const auto storey = call.in.find("storey")) stair.storey = storey->number(kHeightRange);
    const Result<BuiltStair> built = buildStair(call.topology, stair);
    if (!built) return built.error();
    return built->topology;
}

/// The points of a field that has one or a list of them.
std::vector<JsonField> eachOf(const JsonField& at) {
    const std::vector<JsonField> elements = at.list(1);
    return elements[0].isList() ? elements : std::vector{at};
}

Result<Topology> split(const Call& call) {
    std::vector<std::pair<WallId, Point>> cuts;
    for (const JsonField& at : eachOf(call.in["at"])) cuts.emplace_back(call.walls(at)[0], at.point());
    return splitWalls(call.topology, cuts);
}

Result<Topology> fillSolid(const Call& call) {
    Result<Topology> after = call.topology;
    for (const JsonField& at : eachOf(call.in["at"])) {
        if (after) after = openSolid(*after, after->faceAt(at.point()));
    }
    return after;
}

Result<Topology> gradient(const Call& call) {
    static constexpr std::array<std::string_view, 3> kGraded{"floor", "ceiling", "light"};
    return gradeSectors(call.topology, call.sectors(call.in["at"]), static_cast<Graded>(call.in["of"].choice(kGraded)));
}

Result<Topology> slope(const Call& call) {
    std::array<Point, 3> points;
    std::array<double, 3> heights{};
    std::size_t i = 0;
    for (const JsonField& field : call.in["through"].list(3, 3)) {
        const std::vector<JsonField> xyz = field.list(3, 3);
        points.at(i) = pointAt(xyz[0].number(kCoordinateRange), xyz[1].number(kCoordinateRange));
        heights.at(i++) = xyz[2].number(kHeightRange);
    }
    const std::optional<Plane> plane = planeThrough(points, heights);
    if (!plane) call.in["through"].refuse("three points that are not in line");
    return slopeFlats(call.topology, call.flats(), *plane);
}

Result<Topology> bridge(const Call& call) {
    const auto pieces = call.in.find("pieces");
    const Result<BuiltBridge> built =
        bridgeWalls(call.topology, call.walls(call.in["at"]), pieces ? std::optional(pieces->whole()) : std::nullopt);
    if (!built) return built.error();
    return built->topology;
}

Result<Topology> makeDoor(const Call& call) {
    Result<Doorways> doors = Doorways{call.topology, call.sectors(call.in["at"])};
    // Only when asked, since later operations may name the door's faces by their places.
    if (call.valueOr("lintel", /*fallback=*/false)) doors = withLintels(doors->topology, doors->sectors, call.facts());
    return doors ? makeDoors(doors->topology, doors->sectors, call.facts()) : doors.error();
}

Result<Topology> wire(const Call& call) {
    static constexpr std::array<std::string_view, 4> kCauses{"", "walking", "use", "shot"};
    const auto object = call.in.find("object");
    const auto mover = call.in.find("mover");
    Wire ends{.source = object ? Item(call.objects(*object)[0]) : Item(call.walls(call.in["wall"])[0]),
              .from = object ? Point() : call.in["wall"].point()};
    if (mover) {
        ends.destination = call.objects(*mover)[0];
        if (!call.level().objects[ends.destination].component(component::kMotion))
            return Error{"the mover has no motion"};
    } else {
        ends.sectors = call.sectors(call.in["to"]);
        ends.to = eachOf(call.in["to"])[0].point();
    }
    std::vector<Wiring> wirings = wiringsFor(call.topology, ends, call.facts());
    if (wirings.empty()) return Error{"in this game only a wall can set something off"};
    std::vector<std::string> names;
    for (const Wiring& wiring : wirings) names.push_back(wiring.does);
    sortUnique(names);
    const std::string does = names[call.in["does"].choice(std::vector<std::string_view>(names.begin(), names.end()))];
    const auto by = call.in.find("by");
    const auto repeats = call.in.find("repeats");
    std::erase_if(wirings, [&](const Wiring& wiring) {
        return wiring.does != does ||
               (by && wiring.trigger.cause != static_cast<Trigger::Cause>(by->choice(kCauses))) ||
               (repeats && wiring.trigger.repeats != repeats->flag());
    });
    if (wirings.empty()) return Error{"this game has no action that does so when it is set off in that way"};
    const Result<Wired> wired = wireUp(call.topology, ends, wirings[0], call.facts());
    if (!wired) return wired.error();
    return wired->topology;
}

}  // namespace

OperationTable buildingOperations() {
    using Edited = Result<Topology>;
    return {
        {"ellipse", ellipse},
        {"stair", stair},
        {"bridge", bridge},
        {"wire", wire},
        {"grid",
         [](const Call& c) {
             return drawGrid(c.topology, boxFrom(c.in["box"]), c.in["columns"].whole(), c.in["rows"].whole());
         }},
        {"bevel",
         [](const Call& c) {
             return bevelCorners(c.topology, c.vertices(c.in["at"]), c.in["by"].number(kCoordinateRange),
                                 c.valueOr("pieces", 1));
         }},
        {"split-wall", split},
        {"open-solid", fillSolid},
        {"gradient", gradient},
        {"slope", slope},
        {"ramp", [](const Call& c) { return rampFlats(c.topology, c.flats()); }},
        {"level", [](const Call& c) { return levelFlats(c.topology, c.flats()); }},
        {"curve",
         [](const Call& c) {
             return curveWalls(c.topology, c.sides(c.in["at"]), c.in["angle"].number(), c.valueOr("pieces", 8));
         }},
        {"inset",
         [](const Call& c) {
             return insetSectors(c.topology, c.sectors(c.in["at"]), c.in["by"].number(kCoordinateRange));
         }},
        {"flip-wall", [](const Call& c) -> Edited { return flipWalls(c.topology, c.walls(c.in["at"])); }},
        {"merge-sectors", [](const Call& c) { return mergeSectors(c.topology, c.sectors(c.in["at"])); }},
        {"split-sector",
         [](const Call& c) -> Edited { return separateFaces(c.topology, facesOf(c.topology, c.sectors(c.in["at"]))); }},
        {"make-door", makeDoor},
        {"make-building", [](const Call& c) { return makeBuilding(c.topology, c.sectors(c.in["at"])); }},
        {"make-doorway",
         [](const Call& c) {
             return makeDoorway(c.topology, c.walls(c.in["at"])[0], c.in["at"].point(),
                                c.valueOr("door", /*fallback=*/false), c.facts());
         }},
        {"make-lift", [](const Call& c) { return makeLift(c.topology, c.sectors(c.in["at"]), c.facts()); }},
    };
}

}  // namespace merlon

#include "core/edit/build/bridge.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numbers>
#include <set>

#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/kernel/draw.h"
#include "core/geometry/predicates.h"
#include "core/geometry/shapes.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

/// Walls that follow one another. Once it has been turned, the bridge leaves to its left.
struct Run {
    std::deque<WallSide> sides;

    [[nodiscard]] Segment chord(const Level& level) const {
        return {level.segment(sides.front()).from, level.segment(sides.back()).to};
    }
    [[nodiscard]] bool isClosed(const Level& level) const { return chord(level).from == chord(level).to; }

    [[nodiscard]] std::vector<Point> points(const Level& level) const {
        std::vector<Point> all{chord(level).from};
        for (const WallSide side : sides) all.push_back(level.segment(side).to);
        return all;
    }

    /// That from which the bridge leaves.
    [[nodiscard]] Sector sector(const Level& level) const {
        const SectorId id = level.sectorOn(sides[sides.size() / 2]);
        return id ? level.sectors[id] : level.defaultSector();
    }

    /// A solid wall is left by its back, and an opening by the side that the point is on.
    void turnToward(const Level& level, Point point) {
        const WallSide middle = sides[sides.size() / 2];
        if (level.walls[middle.wall].isOpening() ? leftOf(chord(level), point) >= 0 : level.side(middle) != nullptr)
            return;
        std::reverse(sides.begin(), sides.end());
        for (WallSide& side : sides) side = side.other();
    }
};

/// In the order of their first walls.
std::vector<Run> runsOf(const Topology& topology, const std::vector<WallId>& walls) {
    const Level& level = topology.level();
    std::set<WallId> left(walls.begin(), walls.end());
    const auto takeFrom = [&](Point end) -> std::optional<WallSide> {
        for (const WallId id : topology.walls().endingAt(end)) {
            if (left.erase(id) > 0) return WallSide{id, level.segment(id).from == end ? Facing::Front : Facing::Back};
        }
        return std::nullopt;
    };
    std::vector<Run> runs;
    for (const WallId id : walls) {
        if (left.erase(id) == 0) continue;
        Run& run = runs.emplace_back(Run{{{id, Facing::Front}}});
        while (const auto next = takeFrom(run.chord(level).to)) run.sides.push_back(*next);
        while (const auto next = takeFrom(run.chord(level).from)) run.sides.push_front(next->other());
    }
    return runs;
}

int usualPieces(const Segment& start, const Segment& end, double rise) {
    constexpr double kDegreesAPiece = 15;
    constexpr double kStep = 16;
    const double way = Segment{start.middle(), end.middle()}.angle();
    const double bend =
        std::abs(std::remainder(start.angle() + 90 - way, 360)) + std::abs(std::remainder(end.angle() - 90 - way, 360));
    const double pieces = std::max(std::round(bend / kDegreesAPiece), std::ceil(std::abs(rise) / kStep) - 1);
    return static_cast<int>(std::clamp<double>(pieces, 1, kMostPieces));
}

/// The points of a cubic curve that leaves each end in that direction, with both ends.
std::vector<Point> railBetween(Point from, double leaving, Point to, double arriving, int pieces, const Level& level) {
    // Handles of this length make a quarter or a half turn very nearly part of a circle.
    const double quarterOfTurn = std::remainder(arriving + 180 - leaving, 360) / 4 * std::numbers::pi / 180;
    const double handle = distance(from, to) / 3 / std::pow(std::cos(quarterOfTurn), 2);
    std::vector<Point> points{from};
    for (int i = 1; i < pieces; ++i) {
        std::array corners{from, pointToward(from, leaving, handle), pointToward(to, arriving, handle), to};
        for (std::size_t count = corners.size() - 1; count > 0; --count) {
            for (std::size_t k = 0; k < count; ++k)
                corners.at(k) = pointAlong({corners.at(k), corners.at(k + 1)}, 1.0 * i / pieces);
        }
        points.push_back(rounded(corners[0], level.settings->lattice));
    }
    points.push_back(to);
    return points;
}

bool crossesItself(const std::vector<Point>& outline) {
    const auto edge = [&](std::size_t i) { return Segment{outline[i], outline[(i + 1) % outline.size()]}; };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        for (std::size_t k = i + 2; k < outline.size(); ++k) {
            if (crosses(edge(i), edge(k))) return true;
        }
    }
    return false;
}

}  // namespace

Result<BuiltBridge> bridgeWalls(const Topology& before, const std::vector<WallId>& walls, std::optional<int> pieces) {
    const Level& level = before.level();
    std::vector<Run> runs = runsOf(before, walls);
    if (runs.size() != 2 || runs[0].isClosed(level) || runs[1].isClosed(level))
        return Error{tr("a bridge needs two runs of walls that do not touch, each with two ends")};
    runs[0].turnToward(level, runs[1].chord(level).middle());
    runs[1].turnToward(level, runs[0].chord(level).middle());
    const Segment start = runs[0].chord(level);
    const Segment end = runs[1].chord(level);
    const Sector first = runs[0].sector(level);
    const Sector last = runs[1].sector(level);

    const int count = pieces.value_or(usualPieces(start, end, last.floor.height - first.floor.height));
    if (count < 1 || count > kMostPieces) return Error{tr("a bridge has from 1 to %1 pieces", kMostPieces)};
    const std::vector<Point> right =
        railBetween(start.to, start.angle() + 90, end.from, end.angle() + 90, count, level);
    const std::vector<Point> left = railBetween(start.from, start.angle() + 90, end.to, end.angle() + 90, count, level);
    const auto outlineOf = [&](int from, int to) {
        std::vector<Point> outline = from == 0 ? runs[0].points(level) : std::vector{left[from], right[from]};
        outline.insert(outline.end(), right.begin() + from + 1, right.begin() + to);
        const std::vector<Point> far = to == count ? runs[1].points(level) : std::vector{right[to], left[to]};
        outline.insert(outline.end(), far.begin(), far.end());
        outline.insert(outline.end(), left.rend() - to, left.rend() - from - 1);
        return outline;
    };
    if (crossesItself(outlineOf(0, count)))
        return Error{tr("there is no room for a bridge to turn between those walls")};

    Result<Topology> after = drawWalls(before, {outlineOf(0, count), /*closed=*/true});
    for (int i = 1; i < count && after; ++i) after = drawWalls(*after, {{left[i], right[i]}});
    BuiltBridge built{.pieces = count};
    for (int i = 0; i < count && after; ++i) {
        std::vector<SectorId> sectors;
        for (const FaceId id : facesWithin(*after, outlineOf(i, i + 1))) {
            if (after->face(id).sector) sectors.push_back(after->face(id).sector);
        }
        const auto between = [share = (i + 1.0) / (count + 1)](double from, double to) {
            return std::round(std::lerp(from, to, share));
        };
        after = changeSectors(*after, sectors, [&](Sector& sector) {
            sector.floor.moveTo(between(first.floor.height, last.floor.height));
            sector.ceiling.moveTo(between(first.ceiling.height, last.ceiling.height));
            sector.light = static_cast<int>(between(first.light, last.light));
        });
        built.sectors.insert(built.sectors.end(), sectors.begin(), sectors.end());
    }
    if (!after) return after.error();
    built.topology = *std::move(after);
    return built;
}

}  // namespace merlon

#include "core/edit/slabs/water.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/geometry/predicates.h"
#include "core/geometry/shapes.h"
#include "core/terrain/sampling.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// The cells of a terrain that have a corner under water, and are joined to one point.
class Basin {
public:
    Basin(const Terrain& ground, Point at, double height)
        : ground_(ground),
          height_(height),
          deepest_(height),
          columns_(ground.samples.columns() - 1),
          rows_(ground.samples.rows() - 1),
          isWet_(static_cast<std::size_t>(columns_) * rows_) {
        const Point offset = at - ground.origin;
        std::vector<Cell> waiting{{static_cast<int>(std::clamp<Fixed>(offset.x / ground.cell, 0, columns_ - 1)),
                                   static_cast<int>(std::clamp<Fixed>(offset.y / ground.cell, 0, rows_ - 1))}};
        first_ = waiting[0];
        isWet_[placeOf(first_)] = true;
        while (!waiting.empty()) {
            const auto [column, row] = waiting.back();
            waiting.pop_back();
            first_ = std::min(first_, Cell(column, row));
            // Water runs into the next cell where an end of the edge between them is under it.
            for (std::size_t way = 0; way < kWays.size(); ++way) {
                const Cell next{column + kWays.at(way).first, row + kWays.at(way).second};
                const auto depthAt = [&, column = column, row = row](std::size_t corner) {
                    return ground.height(column + kCorners.at(corner % 4).first, row + kCorners.at(corner % 4).second);
                };
                deepest_ = std::min(deepest_, depthAt(way));
                if (!isInside(next) || has(next) || std::min(depthAt(way), depthAt(way + 1)) >= height) continue;
                isWet_[placeOf(next)] = true;
                waiting.push_back(next);
            }
        }
    }

    [[nodiscard]] double deepest() const { return deepest_; }

    /// Clockwise round them on dry ground, in few pieces. The terrain itself hides what of the water is under it.
    [[nodiscard]] std::vector<Point> shore() const {
        constexpr std::size_t kLongestPiece = 16;
        const std::vector<Point> steps = border();
        std::vector<Point> corners;
        for (std::size_t from = 0; from < steps.size();) {
            corners.push_back(steps[from]);
            std::size_t to = std::min(from + kLongestPiece, steps.size());
            while (to > from + 1 && !isShortCut(steps, from, to)) --to;
            from = to;
        }
        return corners;
    }

private:
    using Cell = std::pair<int, int>;
    /// A cell's corners clockwise from the south-west, and the way out through the edge that starts at each.
    static constexpr std::array<Cell, 4> kCorners{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
    static constexpr std::array<Cell, 4> kWays{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

    [[nodiscard]] bool isInside(Cell cell) const {
        return cell.first >= 0 && cell.second >= 0 && cell.first < columns_ && cell.second < rows_;
    }
    [[nodiscard]] std::size_t placeOf(Cell cell) const {
        return static_cast<std::size_t>(cell.second) * columns_ + cell.first;
    }
    [[nodiscard]] bool has(Cell cell) const { return isInside(cell) && isWet_[placeOf(cell)]; }

    /// From sample to sample, starting with the west edge of the westernmost cell.
    [[nodiscard]] std::vector<Point> border() const {
        std::vector<Point> points;
        Cell cell = first_;
        std::size_t edge = 0;
        const auto beside = [](Cell own, std::size_t way) {
            return Cell(own.first + kWays.at(way % 4).first, own.second + kWays.at(way % 4).second);
        };
        do {
            points.push_back(
                ground_.pointOf(cell.first + kCorners.at(edge).first, cell.second + kCorners.at(edge).second));
            const Cell ahead = beside(cell, edge + 1);
            if (!has(ahead)) {
                edge = (edge + 1) % 4;
            } else if (has(beside(ahead, edge))) {
                cell = beside(ahead, edge);
                edge = (edge + 3) % 4;
            } else {
                cell = ahead;
            }
        } while (cell != first_ || edge != 0);
        return points;
    }

    /// Whether the straight way between two of the steps keeps close to those between, and to dry ground.
    [[nodiscard]] bool isShortCut(const std::vector<Point>& steps, std::size_t from, std::size_t to) const {
        const Segment way{steps[from], steps[to % steps.size()]};
        const double cell = toUnits(ground_.cell);
        double furthest = 0;
        for (std::size_t i = from + 1; i < to; ++i)
            furthest = std::max(furthest, distance(steps[i], way.nearest(steps[i])));
        if (furthest == 0 || furthest > cell || way.length() < 2 * cell) return furthest == 0;
        return std::ranges::all_of(profileOf(ground_, way),
                                   [&](Point point) { return heightAt(ground_, point) >= height_; });
    }

    const Terrain& ground_;
    double height_;
    double deepest_;
    int columns_;
    int rows_;
    std::vector<bool> isWet_;
    Cell first_;
};

}  // namespace

Result<Laid> fillWithWater(const Topology& before, Point at, double height, const GameFacts& facts) {
    if (!before.sectorAt(at) || groundUnder(before, at) >= height)
        return Error{tr("water needs ground that is lower than %1", height)};
    std::vector<SectorId> old = *before.level().sectors[before.sectorAt(at)].slabs;
    std::erase_if(old, [&](SectorId id) { return before.level().sectors[id].slab.value().kind != Slab::Kind::Water; });
    const Result<Topology> dry = deleteSlabs(before, old);
    if (!dry) return dry.error();

    const SectorId start = dry->sectorAt(at);
    const Level& level = dry->level();
    Result<Outlined> basin = Outlined{*dry};
    double deepest = height;
    if (const Terrain* ground = dry->groundOf(start)) {
        const Basin wet(*ground, at, height - level.sectors[start].floor.height);
        basin = outline(*dry, {wet.shore()});
        deepest = wet.deepest() + level.sectors[start].floor.height;
        // A house in the basin keeps the water out.
        if (basin)
            std::erase_if(basin->sectors, [&](SectorId id) {
                const Sector& sector = basin->topology.level().sectors[id];
                return sector.house != 0 || sector.isRoofed();
            });
    } else {
        basin->sectors = connectedSectors(level, {start}, [&](WallSide side) {
            const Sector& beyond = level.sectors[level.sectorOn(side.other())];
            return !level.walls[side.wall].closed && !beyond.terrain &&
                   beyond.floor.height < std::min(height, beyond.ceiling.height);
        });
        for (const WallSide side : sidesOf(level, basin->sectors))
            deepest =
                std::min(deepest, heightOf(*dry, level.sectorOn(side), FlatKind::Floor, level.segment(side).from));
    }
    if (!basin) return basin.error();
    // It reaches well into the ground, which may be dug deeper later.
    constexpr double kSpare = 256;
    Sector water = old.empty() ? newSlab(level, Slab::Kind::Water, 0, 0, facts) : before.level().sectors[old[0]];
    water.floor.height = std::max<double>(std::floor(deepest) - kSpare, -kHeightRange);
    water.ceiling.height = height;
    return addSlab(basin->topology, basin->sectors, std::move(water));
}

double brimAt(const Topology& topology, Point at) {
    constexpr double kUsualDepth = 48;
    constexpr double kFreeboard = 8;
    const SectorId sector = topology.sectorAt(at);
    const double floor = std::round(groundUnder(topology, at));
    if (!sector || topology.groundOf(sector)) return floor + kFreeboard;
    double rim = kHeightRange;
    for (const WallSide side : sidesOf(topology.level(), {sector})) {
        const SectorId beyond = topology.level().sectorOn(side.other());
        const double bank =
            beyond ? heightOf(topology, beyond, FlatKind::Floor, topology.level().segment(side).middle()) : floor;
        if (bank > floor + kFreeboard) rim = std::min(rim, std::round(bank));
    }
    return rim < kHeightRange ? rim - kFreeboard : floor + kUsualDepth;
}

}  // namespace merlon

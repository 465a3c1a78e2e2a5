#include "core/terrain/sampling.h"

#include <numbers>

#include "core/geometry/predicates.h"

namespace merlon {
namespace {

template <class Whole>
Whole floorDivide(Whole value, Whole by) {
    return value / by - (value % by != 0 && (value < 0) != (by < 0));
}

/// The corners of the triangle under a point, and how much of each is in it.
struct Corners {
    std::array<std::pair<int, int>, 3> samples;
    std::array<double, 3> weights;

    Corners(const Terrain& terrain, Point point) {
        const Point offset = point - terrain.origin;
        const auto column = static_cast<int>(floorDivide(offset.x, terrain.cell));
        const auto row = static_cast<int>(floorDivide(offset.y, terrain.cell));
        const double east = static_cast<double>(offset.x - column * terrain.cell) / static_cast<double>(terrain.cell);
        const double north = static_cast<double>(offset.y - row * terrain.cell) / static_cast<double>(terrain.cell);
        samples = {{{column, row},
                    east > north ? std::pair(column + 1, row) : std::pair(column, row + 1),
                    {column + 1, row + 1}}};
        weights = {1 - std::max(east, north), std::abs(east - north), std::min(east, north)};
    }
};

/// 1 inside the limits and 0 outside, with an edge that soft.
float between(double value, double least, double most, double softness) {
    return static_cast<float>(std::clamp(std::min(value - least, most - value) / softness + 0.5, 0.0, 1.0));
}

std::array<float, kGroundLayers> sharesByRule(const Terrain& terrain, double height, double degrees) {
    constexpr double kSoftDegrees = 10;
    const double softHeight = 2 * toUnits(terrain.cell);
    std::array<float, kGroundLayers> shares{1};
    for (std::size_t i = 1; i < kGroundLayers; ++i) {
        const GroundLayer& layer = terrain.layers[i];
        if (layer.texture.empty() || layer.flattest >= layer.steepest) continue;
        const float cover = between(height, layer.lowest, layer.highest, softHeight) *
                            between(degrees, layer.flattest > 0 ? layer.flattest : -90,
                                    layer.steepest < 90 ? layer.steepest : 180, kSoftDegrees);
        for (float& share : shares) share *= 1 - cover;
        shares[i] = cover;
    }
    return shares;
}

}  // namespace

Window windowAround(const Terrain& terrain, const Box& box) {
    const auto below = [&](Fixed offset) { return static_cast<int>(floorDivide(offset, terrain.cell)); };
    const Point low = box.min - terrain.origin;
    const Point high = box.max - terrain.origin;
    return box.empty() ? Window() : Window{below(low.x), below(low.y), -below(-high.x), -below(-high.y)};
}

double heightAt(const Terrain& terrain, Point point) {
    const Corners corners(terrain, point);
    const auto height = [&](std::size_t i) {
        return terrain.height(corners.samples[i].first, corners.samples[i].second);
    };
    const double first = height(0);
    return first + (height(1) - first) * corners.weights[1] + (height(2) - first) * corners.weights[2];
}

std::pair<double, double> rangeIn(const Terrain& terrain, const Window& window) {
    const Grid<float>& grid = terrain.samples;
    const auto column = [&](int any) { return std::clamp(any, 0, grid.columns() - 1); };
    const auto row = [&](int any) { return std::clamp(any, 0, grid.rows() - 1); };
    float least = grid.at(window.west, window.south);
    float most = least;
    grid.eachTileIn({column(window.west), row(window.south), column(window.east), row(window.north)}, [&](auto id) {
        least = std::min(least, grid.tile(id).least);
        most = std::max(most, grid.tile(id).most);
    });
    return std::minmax({least * terrain.scale + terrain.offset, most * terrain.scale + terrain.offset});
}

double meanHeight(const Terrain& terrain) {
    double sum = 0;
    for (const auto& [id, tile] : terrain.samples.tiles()) {
        for (const float sample : tile->samples) sum += sample;
    }
    return sum / static_cast<double>(terrain.samples.whole().size()) * terrain.scale + terrain.offset;
}

GroundSpot spotAt(const Terrain& terrain, int column, int row) {
    const Grid<float>& grid = terrain.samples;
    const auto rise = [&](int east, int north) {
        const int place = east ? column : row;
        const bool onEdge = place == 0 || place == (east ? grid.columns() : grid.rows()) - 1;
        return (grid.at(column + east, row + north) - grid.at(column - east, row - north)) * terrain.scale /
               (toUnits(terrain.cell) * (onEdge ? 1 : 2));
    };
    const Vector3 normal = Vector3(-rise(1, 0), -rise(0, 1), 1).normalized();
    const double height = terrain.height(column, row);
    GroundSpot spot{static_cast<float>(height), floatsOf(normal),
                    sharesByRule(terrain, height, std::acos(static_cast<float>(normal.z())) * 180 / std::numbers::pi)};
    if (terrain.paint.tiles().empty()) return spot;
    const Paint paint = terrain.paint.at(column, row);
    std::array<float, kGroundLayers> brushed{};
    float covered = 0;
    for (std::size_t i = 0; i < kGroundLayers; ++i)
        covered += brushed[i] = terrain.layers[i].texture.empty() ? 0 : static_cast<float>(paint[i]) / 255;
    for (std::size_t i = 0; i < kGroundLayers; ++i)
        spot.shares[i] = spot.shares[i] * std::max(0.0F, 1 - covered) + brushed[i] / std::max(1.0F, covered);
    return spot;
}

GroundSpot spotAt(const Terrain& terrain, Point point) {
    const Corners corners(terrain, point);
    if (corners.weights[0] == 1) return spotAt(terrain, corners.samples[0].first, corners.samples[0].second);
    GroundSpot spot{static_cast<float>(heightAt(terrain, point))};
    Vector3 normal = Vector3::Zero();
    for (std::size_t i = 0; i < 3; ++i) {
        const GroundSpot corner = spotAt(terrain, corners.samples[i].first, corners.samples[i].second);
        normal += vectorOf(corner.normal) * corners.weights[i];
        for (std::size_t layer = 0; layer < kGroundLayers; ++layer)
            spot.shares[layer] += corner.shares[layer] * static_cast<float>(corners.weights[i]);
    }
    spot.normal = floatsOf(normal.normalized());
    return spot;
}

std::vector<Point> profileOf(const Terrain& terrain, const Segment& segment, int step,
                             const std::optional<Window>& window) {
    // From its western end, so that both sides of a wall round alike.
    const Point from = std::min(segment.from, segment.to);
    const Point span = std::max(segment.from, segment.to) - from;
    const Point start = from - terrain.origin;
    const Window near = window.value_or(windowAround(terrain, segment.box()));
    std::vector<Point> points{from, from + span};
    const auto addCrossings = [&](Fixed begin, Fixed travel, Fixed firstLine, Fixed lastLine) {
        const Fixed stride = std::max(step, 1);
        const Fixed first = std::max(firstLine, floorDivide(std::min(begin, begin + travel), terrain.cell) + 1);
        const Fixed last = std::min(lastLine, floorDivide(std::max(begin, begin + travel) - 1, terrain.cell));
        for (Fixed line = -floorDivide(-first, stride) * stride; line <= last; line += stride) {
            const auto part = [&](Fixed whole) {
                return static_cast<Fixed>(
                    floorDivide(2 * Wide{whole} * (line * terrain.cell - begin) + travel, 2 * Wide{travel}));
            };
            points.push_back(from + Point{part(span.x), part(span.y)});
        }
    };
    addCrossings(start.x, span.x, near.west, near.east);
    addCrossings(start.y, span.y, near.south, near.north);
    if (step == 0) addCrossings(start.x - start.y, span.x - span.y, near.west - near.north, near.east - near.south);
    std::sort(points.begin(), points.end(), [&](Point a, Point b) {
        if (a.x != b.x) return a.x < b.x;
        return span.y < 0 ? a.y > b.y : a.y < b.y;
    });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (from != segment.from) std::reverse(points.begin(), points.end());
    return points;
}

std::optional<double> rayToGround(const Terrain& terrain, const Ray& ray, const Box& box, std::optional<double> limit,
                                  const std::function<bool(Point)>& counts) {
    const auto [lowest, highest] = rangeIn(terrain, windowAround(terrain, box));
    const Vector3 low = lifted(box.min, lowest - 1);
    const Vector3 high = lifted(box.max, highest + 1);
    const std::optional<double> enters = ray.toBox(low, high);
    if (!enters) return std::nullopt;
    const double from = *enters;
    double to = limit.value_or(std::numeric_limits<double>::infinity());
    for (int axis = 0; axis < 3; ++axis) {
        if (ray.direction[axis] != 0)
            to = std::min(to, ((ray.direction[axis] > 0 ? high : low)[axis] - ray.origin[axis]) / ray.direction[axis]);
    }
    const Vector3 start = (ray.at(from) - lifted(terrain.origin, 0)) / toUnits(terrain.cell);
    const Vector3 pace = ray.direction / toUnits(terrain.cell);
    // When it next crosses a column, a row and a diagonal, and how long it takes from one of each to the next.
    std::array<double, 3> next{};
    std::array<double, 3> period{};
    std::size_t family = 0;
    for (const auto& [place, speed] :
         {std::pair(start.x(), pace.x()), {start.y(), pace.y()}, {start.x() - start.y(), pace.x() - pace.y()}}) {
        period[family] = speed == 0 ? to : 1 / std::abs(speed);
        next[family++] = speed == 0 ? to : from + (std::floor(place) + (speed > 0) - place) / speed;
    }
    const auto clearance = [&](double at) { return ray.at(at).z() - heightAt(terrain, planPoint(ray.at(at))); };
    for (double at = from, above = clearance(from); at < to;) {
        const auto soonest = static_cast<std::size_t>(std::min_element(next.begin(), next.end()) - next.begin());
        const double until = std::min(to, next[soonest]);
        next[soonest] += period[soonest];
        const double then = clearance(until);
        if (above > 0 && then <= 0) {
            const double hit = std::lerp(at, until, above / (above - then));
            if (counts(planPoint(ray.at(hit)))) return hit;
        }
        at = until;
        above = then;
    }
    return std::nullopt;
}

std::vector<Box> differencesOf(const Terrain& before, const Terrain& after) {
    const Box everywhere = Box::around({}, kCoordinateRange * kUnit);
    const auto header = [](const Terrain& t) {
        return std::tuple(t.origin, t.cell, t.scale, t.offset, t.samples.whole(), t.layers);
    };
    if (header(before) != header(after)) return {everywhere};
    std::vector<Box> boxes;
    const auto add = [&]<class Samples>(const Samples& a, const Samples& b) {
        for (const auto id : Samples::differences(a, b)) {
            // A sample tilts the normals of its neighbours, and one on an edge stands for all that lies past it.
            const Window window = Samples::difference(a, b, id);
            Box& box = boxes.emplace_back(after.boxOf(window.grown(2)));
            if (window.west == 0) box.min.x = everywhere.min.x;
            if (window.south == 0) box.min.y = everywhere.min.y;
            if (window.east == a.columns() - 1) box.max.x = everywhere.max.x;
            if (window.north == a.rows() - 1) box.max.y = everywhere.max.y;
        }
    };
    add(before.samples, after.samples);
    add(before.paint, after.paint);
    return boxes;
}

TerrainId terrainNear(const Level& level, Point point) {
    std::pair nearest(std::numeric_limits<double>::infinity(), TerrainId());
    for (const auto& [id, terrain] : level.terrains) {
        const Box box = terrain.box();
        const double away =
            distance(point, {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)});
        if (away <= nearest.first) nearest = {away, id};
    }
    return nearest.second;
}

}  // namespace merlon

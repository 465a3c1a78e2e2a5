#pragma once

#include <functional>
#include <optional>

#include "core/geometry/ray.h"
#include "core/level/level.h"

namespace merlon {

// Questions about a terrain's surface. All hold past its edges too.

/// The samples of every cell that the box touches, whether or not the terrain reaches so far.
[[nodiscard]] Window windowAround(const Terrain& terrain, const Box& box);

[[nodiscard]] double heightAt(const Terrain& terrain, Point point);

/// The lowest and highest of the tiles that the window touches.
[[nodiscard]] std::pair<double, double> rangeIn(const Terrain& terrain, const Window& window);
[[nodiscard]] double meanHeight(const Terrain& terrain);

/// How the surface looks at one place.
struct GroundSpot {
    float height = 0;
    /// Smoothed over the cells around.
    Float3 normal{};
    /// The share of each layer; they sum to 1.
    std::array<float, kGroundLayers> shares{};
    bool operator==(const GroundSpot&) const = default;
};
[[nodiscard]] GroundSpot spotAt(const Terrain& terrain, int column, int row);
[[nodiscard]] GroundSpot spotAt(const Terrain& terrain, Point point);

/// The points, from the segment's start to its end and with both, between which the surface is straight: where it
/// crosses a side or a diagonal of a cell. Walls and ground both take their corners from here, so they meet exactly.
/// With a `step` above 0, only where it crosses every so-manyth column or row. With a window, those far outside it are
/// left out.
[[nodiscard]] std::vector<Point> profileOf(const Terrain& terrain, const Segment& segment, int step = 0,
                                           const std::optional<Window>& window = {});

/// How far along the ray it first comes down onto the surface within the box, at a point that `counts` and before any
/// `limit`.
[[nodiscard]] std::optional<double> rayToGround(const Terrain& terrain, const Ray& ray, const Box& box,
                                                std::optional<double> limit, const std::function<bool(Point)>& counts);

/// Boxes around whatever looks different between two states of a terrain.
[[nodiscard]] std::vector<Box> differencesOf(const Terrain& before, const Terrain& after);

/// The last terrain that reaches the point, else the nearest; none when the level has none.
[[nodiscard]] TerrainId terrainNear(const Level& level, Point point);

}  // namespace merlon

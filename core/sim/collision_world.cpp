#include "core/sim/collision_world.h"

namespace merlon {

namespace sim {
namespace {

Vec fieldAt(const HeightField& field, double x, double y) {
    const HeightField::Frame& frame = field.frame;
    const double across = (x - frame.x) / frame.cell;
    const double up = (y - frame.y) / frame.cell;
    const auto height = [&](int east, int north) {
        const auto column = static_cast<int>(std::clamp(std::floor(across) + east, 0.0, frame.columns - 1.0));
        const auto row = static_cast<int>(std::clamp(std::floor(up) + north, 0.0, frame.rows - 1.0));
        return field.tiles[row / 64 * ((frame.columns + 63) / 64) + column / 64][row % 64 * 64 + column % 64] *
                   frame.scale +
               frame.offset;
    };
    const double east = across - std::floor(across);
    const double north = up - std::floor(up);
    const double southWest = height(0, 0);
    const double northEast = height(1, 1);
    const double perColumn = east > north ? height(1, 0) - southWest : northEast - height(0, 1);
    const double perRow = northEast - southWest - perColumn;
    return {perColumn / frame.cell, perRow / frame.cell, southWest + perColumn * east + perRow * north};
}

}  // namespace

CollisionWorld::CollisionWorld(World world)
    : shifts(world.sectors.size()), world_(std::move(world)), openings_(world_.sectors.size()) {
    std::vector<Blockmap::Figure> figures;
    for (const Footprint& footprint : world_.footprints) figures.push_back({footprint.x, footprint.y});
    floorCells_ = Blockmap(figures);
    figures.clear();
    for (const Wall& wall : world_.walls) {
        if (wall.front != kNone && wall.back != kNone && wall.front != wall.back) {
            for (const std::int32_t sector : {wall.front, wall.back})
                openings_[sector].push_back(static_cast<std::int32_t>(figures.size()));
        }
        figures.push_back({{wall.x0, wall.x1, wall.x1}, {wall.y0, wall.y1, wall.y1}});
    }
    wallCells_ = Blockmap(figures);
    figures.clear();
    // A triangle round each.
    for (const Spot& spot : world_.spots) {
        if (spot.owner != kNone) movingSpots_.push_back(static_cast<std::uint32_t>(figures.size()));
        const Vec low = spot.at - Vec{spot.radius, spot.radius};
        figures.push_back({{low.x, low.x + 4 * spot.radius, low.x}, {low.y, low.y, low.y + 4 * spot.radius}});
    }
    spotCells_ = Blockmap(figures);
    placeSolids();
    measureSectors();
}

void CollisionWorld::measureSectors() {
    extents_.assign(world_.sectors.size(), {Vec{HUGE_VAL, HUGE_VAL}, Vec{-HUGE_VAL, -HUGE_VAL}});
    for (const Footprint& footprint : world_.footprints) {
        const auto widen = [&](std::int32_t sector) {
            auto& [low, high] = extents_[sector];
            for (std::size_t i = 0; i < 3; ++i) {
                low = {std::min(low.x, footprint.x[i]), std::min(low.y, footprint.y[i])};
                high = {std::max(high.x, footprint.x[i]), std::max(high.y, footprint.y[i])};
            }
        };
        widen(footprint.sector);
        for (const Slab& slab : slabsIn(footprint.sector)) widen(slab.body);
    }
}

void CollisionWorld::placeSolids() {
    // In an order of their own, so that a shape collides the same however a packer has shuffled it.
    using Corners = std::array<std::array<std::uint16_t, 3>, 3>;
    std::vector<std::vector<Corners>> shapes;
    for (const Shape& shape : world_.shapes) {
        std::vector<Corners>& own = shapes.emplace_back();
        for (std::size_t i = 0; i + 2 < shape.indices.size(); i += 3) {
            Corners& corners =
                own.emplace_back(Corners{shape.corners[shape.indices[i]], shape.corners[shape.indices[i + 1]],
                                         shape.corners[shape.indices[i + 2]]});
            std::sort(corners.begin(), corners.end());
        }
        std::sort(own.begin(), own.end());
        own.erase(std::unique(own.begin(), own.end()), own.end());
    }
    std::vector<Blockmap::Figure> figures;
    std::vector<Solid> solids = world_.solids;
    std::stable_sort(solids.begin(), solids.end(), [](const Solid& a, const Solid& b) { return a.owner < b.owner; });
    for (const Solid& solid : solids) {
        if (solid.owner != kNone && (moving_.empty() || moving_.back().owner != solid.owner))
            moving_.push_back({.owner = solid.owner, .first = static_cast<std::uint32_t>(triangles_.size())});
        const auto placed = [&m = solid.place](const std::array<std::uint16_t, 3>& p) {
            const auto row = [&](std::size_t i) { return m[i] * p[0] + m[i + 1] * p[1] + m[i + 2] * p[2] + m[i + 3]; };
            return Vec{row(0), row(4), row(8)};
        };
        for (const Corners& corners : shapes[solid.shape]) {
            const auto [a, b, c] =
                triangles_.emplace_back(Triangle{placed(corners[0]), placed(corners[1]), placed(corners[2])});
            if (solid.owner == kNone) {
                figures.push_back({{a.x, b.x, c.x}, {a.y, b.y, c.y}});
            } else {
                moving_.back().built.push_back({a, b, c});
            }
            opaque_.push_back(solid.isOpaque != 0);
            owners_.push_back(solid.owner);
        }
    }
    solidCells_ = Blockmap(figures);
    for (const MovingSolid& solid : moving_) placeObject(solid.owner, {}, /*isHidden=*/false);
}

const CollisionWorld::MovingSolid* CollisionWorld::solidOf(std::int32_t owner) const {
    const auto found = std::partition_point(moving_.begin(), moving_.end(),
                                            [&](const MovingSolid& solid) { return solid.owner < owner; });
    return found == moving_.end() || found->owner != owner ? nullptr : &*found;
}

void CollisionWorld::placeObject(std::int32_t owner, const Transform& transform, bool isHidden) {
    if (!solidOf(owner)) return;
    MovingSolid& solid = moving_[solidOf(owner) - moving_.data()];
    solid.low = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
    solid.high = solid.low * -1;
    std::vector<Blockmap::Figure> figures;
    for (std::size_t i = 0; i < solid.built.size() && !isHidden; ++i) {
        Triangle& now = triangles_[solid.first + i];
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec& at = now[corner] = transform.of(solid.built[i][corner]);
            solid.low = {std::min(solid.low.x, at.x), std::min(solid.low.y, at.y), std::min(solid.low.z, at.z)};
            solid.high = {std::max(solid.high.x, at.x), std::max(solid.high.y, at.y), std::max(solid.high.z, at.z)};
        }
        figures.push_back({{now[0].x, now[1].x, now[2].x}, {now[0].y, now[1].y, now[2].y}});
    }
    solid.cells = Blockmap(figures);
}

void CollisionWorld::solidsNear(double x, double y, double reach, std::vector<std::uint32_t>& found) const {
    solidCells_.near(x, y, reach, found);
    for (const MovingSolid& solid : moving_) {
        if (!solid.isNear(x, y, reach)) continue;
        std::vector<std::uint32_t> own;
        solid.cells.near(x, y, reach, own);
        for (const std::uint32_t index : own) found.push_back(solid.first + index);
    }
}

void CollisionWorld::spotsNear(double x, double y, double reach, std::vector<std::uint32_t>& found) const {
    spotCells_.near(x, y, reach, found);
    std::erase_if(found, [&](std::uint32_t index) { return world_.spots[index].owner != kNone; });
    found.insert(found.end(), movingSpots_.begin(), movingSpots_.end());
}

std::int32_t CollisionWorld::sectorAt(double x, double y) const {
    // Rounding must not open a crack between two triangles, so each counts as a little larger.
    constexpr double kHair = 1e-6;
    for (const std::uint32_t index : floorCells_.at(x, y)) {
        const Footprint& f = world_.footprints[index];
        const auto inside = [&](std::size_t a, std::size_t b) {
            return (f.x[b] - f.x[a]) * (y - f.y[a]) - (f.y[b] - f.y[a]) * (x - f.x[a]) >= -kHair;
        };
        if (inside(0, 1) && inside(1, 2) && inside(2, 0)) return f.sector;
    }
    return kNone;
}

Vec CollisionWorld::surfaceAt(std::int32_t sector, Part part, double x, double y) const {
    if (sector == kNone) return {0, 0, part == kFloor ? world_.start.bedrock : HUGE_VAL};
    const Sector& own = world_.sectors[sector];
    const Surface& surface = own.parts[part];
    Vec found = part == kFloor && own.field != kNone
                    ? fieldAt(world_.fields[own.field], x, y)
                    : Vec{surface.perX, surface.perY, surface.perX * x + surface.perY * y};
    found.z += surface.base + shifts[sector][part];
    return found;
}

std::span<const Slab> CollisionWorld::slabsIn(std::int32_t sector) const {
    if (sector == kNone) return {};
    return {world_.slabs.data() + world_.sectors[sector].firstSlab,
            static_cast<std::size_t>(world_.sectors[sector].slabCount)};
}

CollisionWorld::Span CollisionWorld::spanAt(std::int32_t sector, double x, double y, double height, double away) const {
    Span span{surfaceAt(sector, kFloor, x, y), heightAt(sector, kCeiling, x, y)};
    for (const Slab& slab : slabsIn(sector)) {
        if (slab.water != kNone) continue;
        const Vec top = surfaceAt(slab.body, slab.top, x, y);
        if (top.z > height + away * std::min(world_.body.steepest, std::sqrt(top.x * top.x + top.y * top.y))) {
            span.ceiling = std::min(span.ceiling, heightAt(slab.body, slab.bottom, x, y));
        } else if (top.z > span.floor.z) {
            span.floor = top;
        }
    }
    return span;
}

const Slab* CollisionWorld::waterAt(const Vec& point) const {
    if (world_.slabs.empty()) return nullptr;
    for (const Slab& slab : slabsIn(sectorAt(point.x, point.y))) {
        if (slab.water != kNone && heightAt(slab.body, slab.bottom, point.x, point.y) <= point.z &&
            point.z < heightAt(slab.body, slab.top, point.x, point.y))
            return &slab;
    }
    return nullptr;
}

}  // namespace sim

}  // namespace merlon

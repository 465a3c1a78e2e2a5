#pragma once

#include <span>

#include "core/sim/blockmap.h"

namespace merlon {

namespace sim {

/// A world with its indexes, and with its floors and ceilings where they are now.
class CollisionWorld {
public:
    using Triangle = std::array<Vec, 3>;

    explicit CollisionWorld(World world);

    [[nodiscard]] const World& world() const { return world_; }
    /// `kNone` outside them all.
    [[nodiscard]] std::int32_t sectorAt(double x, double y) const;

    /// The height at the point as z, and its rise in 1 eastwards and northwards as x and y.
    [[nodiscard]] Vec surfaceAt(std::int32_t sector, Part part, double x, double y) const;
    [[nodiscard]] double heightAt(std::int32_t sector, Part part, double x, double y) const {
        return surfaceAt(sector, part, x, y).z;
    }
    /// Empty for `kNone`.
    [[nodiscard]] std::span<const Slab> slabsIn(std::int32_t sector) const;
    /// Open space between a floor, as `surfaceAt` gives it, and a ceiling.
    struct Span {
        Vec floor;
        double ceiling = 0;
    };
    /// What is under and over something that can step up to that height. Any solid slab whose top is higher is over it.
    /// For a body that is up to `away` from the point, a sloping top counts as no higher than it would be there.
    [[nodiscard]] Span spanAt(std::int32_t sector, double x, double y, double height, double away = 0) const;
    /// Null where there is none.
    [[nodiscard]] const Slab* waterAt(const Vec& point) const;
    /// Slopes aside.
    [[nodiscard]] double heightOf(std::int32_t sector, Part part) const {
        return world_.sectors[sector].parts[part].height + shifts[sector][part];
    }
    /// The sector's walls that lead to another, in order, and that other.
    [[nodiscard]] const std::vector<std::int32_t>& openingsOf(std::int32_t sector) const { return openings_[sector]; }
    [[nodiscard]] std::int32_t beyond(std::int32_t wall, std::int32_t sector) const {
        return world_.walls[wall].front == sector ? world_.walls[wall].back : world_.walls[wall].front;
    }
    /// The south-west and north-east corners of the part of the plan in which its movement can be felt.
    [[nodiscard]] const std::array<Vec, 2>& extentOf(std::int32_t sector) const { return extents_[sector]; }

    [[nodiscard]] const Blockmap& walls() const { return wallCells_; }
    /// The spots that may come within reach of the point either way. All that can move are among them.
    void spotsNear(double x, double y, double reach, std::vector<std::uint32_t>& found) const;
    /// The triangles that may come within reach of the point either way, where they are now.
    void solidsNear(double x, double y, double reach, std::vector<std::uint32_t>& found) const;
    /// As `Blockmap::along`, once for what stands still and once for each live object near the line. The figures count
    /// from the triangle that `visit` gets after them.
    template <class Visit>
    void solidsAlong(const Vec& from, const Vec& to, const Visit& visit) const {
        solidCells_.along(from, to,
                          [&](std::span<const std::uint32_t> own, double left) { return visit(own, 0, left); });
        const Vec middle = (from + to) * 0.5;
        for (const MovingSolid& solid : moving_) {
            if (!solid.isNear(middle.x, middle.y, (to - middle).across())) continue;
            solid.cells.along(from, to, [&](std::span<const std::uint32_t> own, double left) {
                return visit(own, solid.first, left);
            });
        }
    }
    /// The live object that the triangle goes with.
    [[nodiscard]] std::int32_t ownerOf(std::uint32_t triangle) const { return owners_[triangle]; }

    /// The triangles of one live object.
    struct MovingSolid {
        std::int32_t owner = 0;
        std::uint32_t first = 0;
        std::vector<Triangle> built;
        Blockmap cells;
        /// Round them; with nothing between them while it is hidden.
        Vec low;
        Vec high;

        [[nodiscard]] bool isNear(double x, double y, double reach) const {
            return x + reach >= low.x && x - reach <= high.x && y + reach >= low.y && y - reach <= high.y;
        }
    };
    /// In the order of their owners.
    [[nodiscard]] const std::vector<MovingSolid>& movingSolids() const { return moving_; }
    /// Null for a live object that is in nobody's way.
    [[nodiscard]] const MovingSolid* solidOf(std::int32_t owner) const;
    void placeObject(std::int32_t owner, const Transform& transform, bool isHidden);
    [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }
    [[nodiscard]] bool isOpaque(std::uint32_t triangle) const { return opaque_[triangle]; }

    /// How far each sector's floor and ceiling have moved.
    std::vector<std::array<double, 2>> shifts;

private:
    void placeSolids();
    void measureSectors();

    World world_;
    Blockmap floorCells_;
    Blockmap wallCells_;
    Blockmap spotCells_;
    std::vector<std::uint32_t> movingSpots_;
    Blockmap solidCells_;
    std::vector<Triangle> triangles_;
    std::vector<bool> opaque_;
    std::vector<std::int32_t> owners_;
    std::vector<MovingSolid> moving_;
    std::vector<std::array<Vec, 2>> extents_;
    std::vector<std::vector<std::int32_t>> openings_;
};

}  // namespace sim

}  // namespace merlon

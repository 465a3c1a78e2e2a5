#pragma once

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
    /// Slopes aside.
    [[nodiscard]] double heightOf(std::int32_t sector, Part part) const {
        return world_.sectors[sector].parts[part].height + shifts[sector][part];
    }
    /// Where the action would take the sector's floor or ceiling from where all are now.
    [[nodiscard]] double goalOf(const Action& action, std::int32_t sector) const;
    /// The sector, then each step that a stair goes on to from it.
    [[nodiscard]] std::vector<std::int32_t> stairFrom(std::int32_t sector) const;

    [[nodiscard]] const Blockmap& walls() const { return wallCells_; }
    [[nodiscard]] const Blockmap& spots() const { return spotCells_; }
    [[nodiscard]] const Blockmap& solids() const { return solidCells_; }
    [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }

    /// How far each sector's floor and ceiling have moved.
    std::vector<std::array<double, 2>> shifts;

private:
    void placeSolids();

    World world_;
    Blockmap floorCells_;
    Blockmap wallCells_;
    Blockmap spotCells_;
    Blockmap solidCells_;
    std::vector<Triangle> triangles_;
    /// Each sector's walls that lead to another.
    std::vector<std::vector<std::int32_t>> openings_;
};

}  // namespace sim

}  // namespace merlon

#pragma once

#include <span>

#include "core/level/terrain.h"

namespace merlon {

/// A wall at which the ground is to meet a floor.
struct Footing {
    Segment wall;
    /// Of the floor, at each end.
    double fromHeight;
    double toHeight;
    /// Over this distance the ground goes back to its own height.
    double margin;
    auto operator<=>(const Footing&) const = default;
};

/// A terrain as it lies once it has been levelled at its footings. The terrain itself is not changed, so the ground
/// springs back when a building moves on. A value; what no footing reaches shares the terrain's tiles.
class Ground {
public:
    Ground() = default;

    /// The same as making it anew, at a cost that follows what has changed.
    [[nodiscard]] Ground updated(const Terrain& terrain, std::vector<Footing> footings) const;
    [[nodiscard]] const Terrain& surface() const { return surface_; }

private:
    Terrain natural_;
    std::vector<Footing> footings_;
    Terrain surface_;
};

}  // namespace merlon

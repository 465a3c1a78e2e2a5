#pragma once

#include <array>
#include <vector>

#include "core/sim/basics.h"

namespace merlon::sim {

/// The shapes with which a level's models stop the light of lamps that have moved. Each is a tree of boxes round its
/// triangles, so a ray costs little more in a fine model than in a rough one. A shape is named by its root.
struct ScreenShapes {
    struct Corner {
        std::array<float, 3> position{};
        /// On the stencil, from 0 to 1.
        std::array<float, 2> coordinates{};
    };
    struct Triangle {
        std::array<std::int32_t, 3> corners{};
        std::int32_t stencil = kNone;
    };
    struct Node {
        std::array<float, 3> low{};
        std::array<float, 3> high{};
        /// A leaf's triangles. Any other node has a count of 0, and two children side by side from `first` on.
        Run content;
    };
    /// Where a texture has holes.
    struct Stencil {
        static constexpr int kSide = 128;

        /// For each coordinate, whether its edge goes on outside 0 to 1. Otherwise it repeats.
        std::array<std::int32_t, 2> isClamped{};
        /// A bit for each cell, row by row.
        std::array<std::uint32_t, kSide * kSide / 32> holes{};

        void punch(int column, int row);
        [[nodiscard]] bool isHoleAt(double u, double v) const;
    };

    /// A stretch of the line `from + way * distance`, in a model's own space.
    struct Ray {
        Vec from;
        Vec way;
        double least = 0;
        double most = 0;
    };
    /// Ends the ray where the shape first stops it. Returns the boxes and triangles that it has tried.
    std::size_t shorten(Ray& ray, std::int32_t root) const;

    std::vector<Corner> corners;
    std::vector<Triangle> triangles;
    std::vector<Node> nodes;
    std::vector<Stencil> stencils;
};

}  // namespace merlon::sim

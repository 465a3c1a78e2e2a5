#pragma once

#include <memory>
#include <vector>

#include "core/geometry/similarity.h"
#include "core/topology/queries.h"

namespace merlon {

/// The outline of something too large to edit at each movement of the mouse. The windows draw it once, and then only
/// move it.
struct Ghost {
    struct Shape {
        struct Wall {
            Segment line;
            float floor = 0;
            float ceiling = 0;
            bool isOpening = false;
        };
        /// Those that move whole.
        std::vector<Wall> walls;
        /// Those that are stretched, each from the end that stays to the end that moves.
        std::vector<Segment> ties;
        std::vector<Point> objects;
    };

    std::shared_ptr<const Shape> shape;
    /// Where it is now.
    Similarity by;

    bool operator==(const Ghost&) const = default;
};

/// Null for a cargo that is small enough to be moved in earnest at each step.
[[nodiscard]] std::shared_ptr<const Ghost::Shape> ghostShapeOf(const Topology& topology, const Cargo& cargo);
/// Likewise for all of a level that is being pasted.
[[nodiscard]] std::shared_ptr<const Ghost::Shape> ghostShapeOf(const Level& fragment);

}  // namespace merlon

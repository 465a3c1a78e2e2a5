#pragma once

#include <string>
#include <vector>

#include "core/geometry/point.h"
#include "core/render/debug_draw.h"
#include "core/render/ghost.h"

namespace merlon {

/// What a tool draws over the level. Plain data: each window paints it in its own way.
struct Overlay {
    /// A point of the plan, and the height at which the 3D window shows it.
    struct Spot {
        Point at;
        double height = 0;
        bool operator==(const Spot&) const = default;
    };
    struct Line {
        Spot from;
        Spot to;
        /// A construction line rather than a wall to be.
        bool guide = false;
        bool operator==(const Line&) const = default;
    };
    struct Label {
        /// It stands beside the middle of this.
        Segment along;
        std::string text;
        bool operator==(const Label&) const = default;
    };

    /// Something to grab in 3D.
    struct Handle {
        Spot spot;
        bool lit = false;
        bool operator==(const Handle&) const = default;
    };

    std::vector<Line> lines;
    std::vector<Spot> dots;
    std::vector<Label> labels;
    std::vector<Handle> handles;
    DebugDraw shapes;
    std::optional<Ghost> ghost;
    /// A selection box.
    std::optional<Box> box;
    /// The tool's current figures, for the status bar.
    std::string readout;

    /// Labels the segment with its length, and its angle too when asked.
    void measure(const Segment& segment, bool withAngle);
    /// Adds the lines of a path, at one height.
    void trace(const std::vector<Point>& path, bool closed, double height, bool guide = false);
    bool operator==(const Overlay&) const = default;
};

/// Points along the segment, a little apart, on the terrain that lies under it or nearest to it. There must be one.
[[nodiscard]] std::vector<Overlay::Spot> drapedLine(const Topology& topology, const Segment& segment);
/// With the lines and dots that are on terrain laid onto it.
[[nodiscard]] Overlay draped(Overlay overlay, const Topology& topology);

}  // namespace merlon

#pragma once

#include "core/geometry/plane.h"
#include "core/geometry/point.h"

namespace merlon {

/// Moves the plan without changing its shapes. About the centre it mirrors east and west, then scales and turns;
/// last it shifts. Heights stay.
struct Similarity {
    Point centre;
    bool mirrored = false;
    double scale = 1;
    /// Degrees anticlockwise.
    double angle = 0;
    Point shift;

    /// The result may be outside the coordinate range. Shifts and quarter turns are exact.
    [[nodiscard]] Point operator()(Point point) const;
    [[nodiscard]] Plane operator()(const Plane& plane) const;
    /// In degrees, from 0 to 360.
    [[nodiscard]] double heading(double degrees) const;
    [[nodiscard]] bool onlyShifts() const { return !mirrored && scale == 1 && std::fmod(angle, 360) == 0; }
    /// This one and then the other, with the origin for its centre.
    [[nodiscard]] Similarity then(const Similarity& next) const;
    [[nodiscard]] Similarity inverse() const;

    bool operator==(const Similarity&) const = default;
};

}  // namespace merlon

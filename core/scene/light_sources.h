#pragma once

#include "core/geometry/bounds.h"

namespace merlon {

struct PointLight {
    Float3 position;
    float range;
    /// With its strength counted in.
    Float3 colour;

    bool operator==(const PointLight&) const = default;
};

/// How a surface takes the light.
struct Exposure {
    /// Its sector's, from 0 to 255.
    int light = 255;
    bool outdoors = false;
    /// Models are shaded by their slope too, so that they have a shape in even light.
    bool relief = false;

    bool operator==(const Exposure&) const = default;
};

}  // namespace merlon

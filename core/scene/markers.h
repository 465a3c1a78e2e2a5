#pragma once

#include <string_view>

#include "core/game/definitions.h"

namespace merlon {

/// How an object that has no picture or model is told from others.
struct Marker {
    /// One of `resources/icons`; empty for a thing that is known by its colour alone.
    std::string_view icon;
    Colour colour;
};

[[nodiscard]] Marker markerOf(const Object& object, const Definitions& definitions);

}  // namespace merlon

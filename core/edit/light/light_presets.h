#pragma once

#include <span>

#include "core/topology/topology.h"

namespace merlon {

/// A sun, a sky, fog and ambient light that go together.
struct LightPreset {
    std::string_view id;
    std::string label;
    Extras environment;
};

[[nodiscard]] std::span<const LightPreset> lightPresets();

/// The sun keeps its bearing.
[[nodiscard]] Topology withLightPreset(const Topology& before, const LightPreset& preset);

}  // namespace merlon

#pragma once

#include "core/scene/scene.h"

namespace merlon {

/// How much of a scene an export holds. Each takes in the ones before.
enum class Holding : std::uint8_t {
    Shapes,
    /// Also the textures of surfaces, terrain and models.
    Textures,
    /// Also the front of each sprite that is seen in play.
    Sprites,
    /// Also all else of those, the sky, thrown switches and sounds.
    Game,
};

/// Whether the sky can be seen anywhere. A game that never shows it does not take its picture along.
[[nodiscard]] bool showsSky(const Scene& scene);

/// Whether a glTF shows its sprite.
[[nodiscard]] bool hasQuad(const Scene& scene, const Prop& prop);

/// The files that such an export takes anything from, in no order and with repeats.
[[nodiscard]] std::vector<std::string> filesUsedBy(const Scene& scene, Holding holding);

}  // namespace merlon

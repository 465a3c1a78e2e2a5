#pragma once

#include "core/edit/build/fragment.h"

namespace merlon {

/// Mirrors sectors and walls by cutting them out and pasting them back, since moving their vertices would turn their
/// faces inside out. An action on the wall between them and the rest goes with the sector that it belongs to: a door's
/// with the door, and a switch's with the room that it faces.
[[nodiscard]] Result<Placed> mirrorSelection(const Topology& before, const Selection& selection, const Similarity& by,
                                             const GameFacts& facts, bool lockTextures);

/// Gives a door or lift that stayed behind its face again, wherever an opening still lies along that.
[[nodiscard]] Result<Topology> withFaceRestored(Topology after, const Level& before, WallId face);

}  // namespace merlon

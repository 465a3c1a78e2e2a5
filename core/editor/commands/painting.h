#pragma once

#include "core/editor/workbench.h"

namespace merlon {

// The texture commands.

/// What they act on: the surfaces that were picked in 3D; with none, what is under the pointer; else the selection's.
[[nodiscard]] std::vector<Item> surfaceTargets(const Workbench& bench);

/// Takes the texture under the pointer in hand.
void pickTexture(Workbench& bench);
/// Puts the texture in hand on the surface under the pointer, and on the other picked ones when it is one of them.
/// A flood goes on over all that is joined to it and had the same texture.
[[nodiscard]] Proposal proposeTexturePaste(const Workbench& bench, bool flood);
/// Puts the texture on the selection. A whole sector gets it on its floor, or on its walls when it is no flat.
[[nodiscard]] Proposal proposePaint(const Workbench& bench, Name texture, bool suitsFlats);

[[nodiscard]] Proposal proposeAlignment(const Workbench& bench);
[[nodiscard]] Proposal proposeFit(const Workbench& bench);
[[nodiscard]] Proposal proposePlacementReset(const Workbench& bench);
[[nodiscard]] Proposal proposePegging(const Workbench& bench);

/// Moves the textures right and up, as the camera sees them.
[[nodiscard]] Proposal proposeNudge(const Workbench& bench, double right, double up);
/// Makes the textures that many times as wide and as tall.
[[nodiscard]] Proposal proposeStretch(const Workbench& bench, double wider, double taller);
/// Turns those on floors and ceilings clockwise.
[[nodiscard]] Proposal proposeTurn(const Workbench& bench, double degrees);

}  // namespace merlon

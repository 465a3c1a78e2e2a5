#pragma once

#include "core/editor/workspace.h"

namespace merlon {

// The texture commands.

/// What they act on: the surfaces that were picked in 3D; with none, what is under the pointer; else the selection's.
[[nodiscard]] std::vector<Item> surfaceTargets(const Workspace& workspace);

/// Takes the texture under the pointer in hand.
void pickTexture(Workspace& workspace);
/// Puts the texture in hand on the surface under the pointer, and on the other picked ones when it is one of them.
/// A flood goes on over all that is joined to it and had the same texture.
[[nodiscard]] Proposal proposeTexturePaste(const Workspace& workspace, bool flood);
/// Puts the texture on the selection. A whole sector gets it on its floor, or on its walls when it is no flat.
[[nodiscard]] Proposal proposePaint(const Workspace& workspace, Name texture, bool suitsFlats);

[[nodiscard]] Proposal proposeAlignment(const Workspace& workspace);
/// Lines the floor or ceiling of the selected sectors up with the wall nearest to the pointer. With none selected, it
/// is the sector in front of that wall.
[[nodiscard]] Proposal proposeFlatAlignment(const Workspace& workspace, FlatKind kind);
[[nodiscard]] Proposal proposeFit(const Workspace& workspace);
[[nodiscard]] Proposal proposePlacementReset(const Workspace& workspace);
[[nodiscard]] Proposal proposePegging(const Workspace& workspace);

/// Moves the textures right and up, as the camera sees them.
[[nodiscard]] Proposal proposeNudge(const Workspace& workspace, double right, double up);
/// Makes the textures that many times as wide and as tall.
[[nodiscard]] Proposal proposeStretch(const Workspace& workspace, double wider, double taller);
/// Turns those on floors and ceilings clockwise.
[[nodiscard]] Proposal proposeTurn(const Workspace& workspace, double degrees);

}  // namespace merlon

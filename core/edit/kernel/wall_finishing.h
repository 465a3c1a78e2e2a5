#pragma once

#include "core/edit/kernel/draft.h"
#include "core/topology/surfaces.h"

namespace merlon {

/// The texture that suits a bare tier: another of the same wall's, else that of a wall nearby, else the default.
[[nodiscard]] Name fittingTexture(const Level& level, const WallIndex& index, WallSide side, Tier tier);

/// Like the sector that shares most wall with the face, but with no tag or effect, and never a shut door.
[[nodiscard]] Sector sectorLikeNeighbour(const Level& level, const Face& face);

constexpr double kUsualLevelling = 192;

/// Gives a room that comes to stand on open ground a roof, and has it level the ground, unless it does already.
void fitForOutdoors(Sector& sector);

/// Makes an opening a closed wall that blocks, with a texture on each side.
void closeWall(Draft& draft, WallId wall);
/// Makes a wall with two sides one that does not block and has no middle texture.
void openWall(Draft& draft, WallId wall);

/// Makes each wall that the draft touched what its sides call for. One without sides goes. One with a single side
/// faces it, blocks and is textured, and loses an action that was used from the side that has gone. One that has just
/// become an opening does not block and has no middle texture. A room's wall that comes to face open ground is closed
/// instead, and a new edge of open ground is a horizon. Steps that were not exposed before get a texture.
void finishWalls(Draft& draft);

}  // namespace merlon

#pragma once

#include "core/edit/draft.h"

namespace merlon {

/// Whether the side shows that tier of wall: a solid wall's middle, or a step up to the floor or down from the
/// ceiling beyond. There is no upper wall between two skies.
[[nodiscard]] bool isExposed(const Level& level, WallSide side, Tier tier);

/// The texture that suits a bare tier: another of the same wall's, else that of a wall nearby, else the default.
[[nodiscard]] Name fittingTexture(const Level& level, const WallIndex& index, WallSide side, Tier tier);

/// Makes each wall that the draft touched what its sides call for. One without sides goes. One with a single side
/// faces it, blocks and is textured. One that has just become an opening does not block and has no middle texture.
/// Steps that were not exposed before get a texture.
void dressWalls(Draft& draft);

}  // namespace merlon

#pragma once

#include "core/base/result.h"
#include "core/game/game_facts.h"
#include "core/geometry/similarity.h"
#include "core/level/records.h"

namespace merlon {

// What becomes of a record's slopes, textures and heading when the plan under it is moved. With `lock`, textures go
// along; without, they keep their size and floors' textures stay on the grid.

void carry(Sector& sector, const Similarity& by, const GameFacts* lock);
/// `length` is the wall's before the move. A mirrored side's texture still reads from left to right, and still meets
/// its neighbours' without a seam.
void carry(Side& side, double length, const Similarity& by, const GameFacts* lock);
/// Quarter turns, mirrors and scales keep every sample; any other turn lays new ones over the turned ground. Fails when
/// it would pass a terrain's limits.
Status carry(Terrain& terrain, const Similarity& by, Fixed lattice);
/// A model is mirrored by its property `mirrored`, since a scale is never negative.
void carry(Object& object, const Similarity& by, Fixed lattice);

}  // namespace merlon

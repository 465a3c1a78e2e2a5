#pragma once

#include "core/base/result.h"
#include "core/formats/json/fields.h"
#include "core/formats/json/json_line.h"
#include "core/level/level.h"

namespace merlon {

// A terrain in a level file: one line for itself, and one for each tile of its heights and of its paint.

/// A level's terrains have no more samples than this together, since a small file could otherwise ask for any memory.
constexpr std::size_t kMostSamples = std::size_t{2} * Terrain::kLargestSide * Terrain::kLargestSide;
Status checkSampleCount(const Level& level);

[[nodiscard]] JsonLine terrainLine(TerrainId id, const Terrain& terrain);
[[nodiscard]] std::vector<JsonLine> tileLines(const Level& level);

/// These throw a `Refusal`.
[[nodiscard]] Terrain terrainFrom(JsonFields& in);
void readLayers(const JsonField& list, Terrain& terrain);
void addTile(JsonFields& in, Level& level);

}  // namespace merlon

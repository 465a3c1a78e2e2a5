#pragma once

#include "core/export/wad/embedding.h"
#include "core/scene/assets.h"

namespace merlon {

/// A level as a WAD will hold it, but for its nodes.
struct LoweredMap {
    /// The first names the map.
    std::vector<Lump> lumps;
    Embedding embedding;
};

/// The one step from a level to a map: whatever a WAD cannot hold is changed or left out here, and added to the losses.
/// Saving and the problem list both take it, so the designer sees while editing what a save will do. The assets, the
/// engine's files and the losses must outlive the result.
[[nodiscard]] Result<LoweredMap> lowerToWad(const Level& level, const std::string& name, MapFormat format,
                                            const Assets& assets, const EngineFiles& engine, Losses& losses);

}  // namespace merlon

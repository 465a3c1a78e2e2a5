#pragma once

#include "core/formats/wad/wad.h"

namespace merlon {

/// What a node builder or the mapper made for an earlier version of a map, as far as it still holds for the map now.
/// A REJECT table may be handmade, and GL nodes or a tuned blockmap are more than Merlon's own builder gives.
class KeptLumps {
public:
    KeptLumps() = default;
    KeptLumps(const std::vector<Lump>& map, const Wad& wad, const Wad::Map& earlier);

    /// Whether they include nodes, so that none need be built.
    [[nodiscard]] bool hasNodes() const { return hasNodes_; }
    void addTo(std::vector<Lump>& map) const;

private:
    std::vector<Lump> lumps_;
    bool hasNodes_ = false;
};

}  // namespace merlon

#pragma once

#include "core/level/level.h"
#include "core/level/selection.h"

namespace merlon {

/// How one surface's texture is shifted, scaled and turned, as ZDoom's UDMF keys say it among a record's extras.
/// A scale of 2 makes the texture half as large. Offsets are in texture units and add to a side's own.
struct TexturePlacement {
    double offsetX = 0;
    double offsetY = 0;
    double scaleX = 1;
    double scaleY = 1;
    /// Degrees clockwise; only floors and ceilings turn.
    double rotation = 0;
    bool operator==(const TexturePlacement&) const = default;
};

/// Scales are never 0.
[[nodiscard]] TexturePlacement placementOf(const Side& side, Tier tier);
[[nodiscard]] TexturePlacement placementOf(const Sector& sector, FlatKind kind);
/// That of a slab's edges, under the keys of a middle texture.
[[nodiscard]] TexturePlacement edgePlacementOf(const Sector& slab);
void setEdgePlacement(Sector& slab, const TexturePlacement& placement);
void setPlacement(Side& side, Tier tier, const TexturePlacement& placement);
void setPlacement(Sector& sector, FlatKind kind, const TexturePlacement& placement);

/// Leaves the side's textures where they are when its start moves that far along it, to the nearest unit.
void startTexturesLater(Side& side, double distance);

/// The floor or ceiling that Doom pegs a tier's texture to. The side must exist.
[[nodiscard]] Item peggedFlat(const Level& level, WallSide side, Tier tier);
/// The height at which Doom puts the top of a tier's texture when the side has no offset. The side must exist.
[[nodiscard]] double peggedTop(const Level& level, WallSide side, Tier tier, double textureHeight);

/// The texture of an item that is one surface.
[[nodiscard]] Name textureOn(const Level& level, const Item& surface);

}  // namespace merlon

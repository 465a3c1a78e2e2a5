#pragma once

#include "core/game/game_facts.h"
#include "core/level/selection.h"
#include "core/level/texture_placement.h"
#include "core/topology/topology.h"

namespace merlon {

// Edits to the textures of surfaces, which are given as items. Offsets on walls go into the side's own, which every
// format holds and its three tiers share. Scales, rotation and offsets on flats need UDMF.

[[nodiscard]] Topology paintSurfaces(const Topology& before, const std::vector<Item>& surfaces, Name texture);
/// Likewise, and a single wall that is just as wide as its new texture, as for a switch, shows it from edge to edge.
[[nodiscard]] Topology paintSurfaces(const Topology& before, const std::vector<Item>& surfaces, Name texture,
                                     const GameFacts& facts);

/// A surface's placement, with its side's offsets counted in.
[[nodiscard]] TexturePlacement placementOn(const Level& level, const Item& surface);
/// Changes that of each surface. Scales are held between 1/1000 and 1000 either way.
[[nodiscard]] Topology changePlacements(const Topology& before, const std::vector<Item>& surfaces,
                                        const std::function<void(TexturePlacement&)>& change);

/// Offsets the walls that `floodFrom` reaches, so that the texture runs on from this surface across and up without a
/// seam. Floors and ceilings take this one's placement.
[[nodiscard]] Topology alignTextures(const Topology& before, const Item& surface, const GameFacts& facts);

/// Scales and offsets each texture so that whole repeats of it fill the surface, as near their own size as may be.
[[nodiscard]] Topology fitTextures(const Topology& before, const std::vector<Item>& surfaces, const GameFacts& facts);

/// The flag that says which end a wall surface's texture hangs from.
[[nodiscard]] WallFlag peggingOf(const Item& surface);
[[nodiscard]] Topology setUnpegged(const Topology& before, const std::vector<Item>& surfaces, bool unpegged);

}  // namespace merlon

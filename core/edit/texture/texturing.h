#pragma once

#include "core/game/game_facts.h"
#include "core/level/selection.h"
#include "core/level/texture_placement.h"
#include "core/topology/topology.h"

namespace merlon {

// Edits to the textures of surfaces, which are given as items. Offsets on walls go into the side's own, which every
// format holds and its three tiers share. Scales, rotation and offsets on flats need UDMF.

[[nodiscard]] Topology paintSurfaces(const Topology& before, const std::vector<Item>& surfaces, Name texture);
/// Likewise, and then `withSwitchesWhole`. A single wall that is just as wide as its new texture shows it from edge to
/// edge.
[[nodiscard]] Topology paintSurfaces(const Topology& before, const std::vector<Item>& surfaces, Name texture,
                                     const GameFacts& facts);

/// Places the textures of those surfaces that are switches so that each one's button is in sight, and in the middle of
/// a surface that is smaller than the texture. Where the game can scale, a button that is too large is shrunk.
[[nodiscard]] Topology withSwitchesWhole(const Topology& before, const std::vector<Item>& surfaces,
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

/// Turns and offsets the textures of floors and ceilings so that they start at the segment's start and run along it.
[[nodiscard]] Topology alignFlatsTo(const Topology& before, const std::vector<Item>& flats, const Segment& along,
                                    const GameFacts& facts);

/// The scale at which whole repeats of that length fill the span, as near their own size as may be.
[[nodiscard]] double fittingScale(double span, double repeat);

/// The flag that says which end a wall surface's texture hangs from.
[[nodiscard]] WallFlag peggingOf(const Item& surface);
[[nodiscard]] Topology setUnpegged(const Topology& before, const std::vector<Item>& surfaces, bool unpegged);

}  // namespace merlon

#pragma once

#include "core/edit/build/fragment.h"
#include "core/topology/queries.h"

namespace merlon {

/// Moves the vertices, onto the lattice, and the objects. Sectors that go whole take their slopes along, and with
/// `lock` their textures. Fails when something would leave the coordinate range.
[[nodiscard]] Result<Topology> moveBy(const Topology& before, const Cargo& cargo, Point offset,
                                      const GameFacts* lock = nullptr);

/// Turns, scales or mirrors what the selection carries. Walls that tie it to the rest are stretched, except that
/// mirrored sectors are cut out and pasted back.
[[nodiscard]] Result<Placed> transformSelection(const Topology& before, const Selection& selection,
                                                const Similarity& by, const GameFacts& facts, bool lockTextures);

}  // namespace merlon

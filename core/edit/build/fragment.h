#pragma once

#include "core/base/result.h"
#include "core/game/game_facts.h"
#include "core/geometry/similarity.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

// A fragment is a piece of a level as a level of its own: what the clipboard and a prefab hold. Sides that faced a
// sector which was left behind keep their textures, and name a stand-in with the extra `surroundings`. A slab
// that was picked without its sectors lies in a stand-in of its own shape.

/// The selection's sectors with all that they surround, its walls, the objects in either, and each terrain that
/// is the floor of those sectors alone.
[[nodiscard]] Level copyOf(const Topology& source, const Selection& selection);

/// Removes what `copyOf` takes. Its ground goes to the sector that shares most of its outline, or becomes solid.
[[nodiscard]] Result<Topology> cutOut(const Topology& source, const Selection& selection);

/// A level, and what an edit has just put into it.
struct Placed {
    Topology topology;
    Selection selection;
};

struct PasteOptions {
    bool lockTextures = true;
    /// See `giveOwnIdentities`.
    bool ownIdentities = true;
    /// A fragment that stood in a sector keeps its heights relative to the sector that it lands in.
    bool followFloor = true;
    /// Objects that bring no floor with them stand on the storey that has this height in it.
    std::optional<double> storey;
    /// The tags and names that it is to have, where it has had its own before.
    Identities identities;
};

/// Adds the fragment, which may be any level. Its sectors and solids cover what they land on.
[[nodiscard]] Result<Placed> pasteFragment(const Topology& before, const Level& fragment, const Similarity& by,
                                           const GameFacts& facts, const PasteOptions& options = {});

/// The fragment where it is to land, still a level of its own.
[[nodiscard]] Result<Level> carriedFragment(const Level& fragment, const Similarity& by, const GameFacts* lock,
                                            Fixed lattice);

/// Refuses a scale outside 1/1000 to 1000.
Status checkScale(const Similarity& by);

[[nodiscard]] bool isSurroundings(const Sector& sector);

}  // namespace merlon

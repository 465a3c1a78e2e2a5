#pragma once

#include "core/edit/houses/openings.h"
#include "core/editor/gesture.h"

namespace merlon {

class Workspace;

/// A place on a wall, as `cutOpening` takes it.
struct WallSpot {
    WallSide side;
    Point at;
    double height = 0;
    /// Nothing for a closed wall, which has no thickness yet.
    std::optional<Embrasure> embrasure;
};

/// Where the pointer would have such an opening; nothing where there is no room for one.
[[nodiscard]] std::optional<WallSpot> wallSpotAt(const Workspace& workspace, const Pointer& pointer, Opening kind);
[[nodiscard]] Proposal proposeOpening(const Workspace& workspace, const std::optional<WallSpot>& spot, Opening kind);

// These act on the house that is selected or pointed at.

[[nodiscard]] Proposal proposeHouse(const Workspace& workspace);
/// Adds it, and has the plan show it.
void addStoreyToTarget(Workspace& workspace);
/// It asks which kind.
[[nodiscard]] Proposal proposeRoof(const Workspace& workspace);
[[nodiscard]] Proposal proposeBattlements(const Workspace& workspace);
/// With its eaves and its slabs, so that it can be moved, copied or deleted whole.
void selectHouse(Workspace& workspace);

// And these on the selected sectors.

[[nodiscard]] Proposal proposeSlab(const Workspace& workspace);
[[nodiscard]] Proposal proposeGate(const Workspace& workspace);
void selectSlabs(Workspace& workspace);

}  // namespace merlon

#include "core/editor/commands/building.h"

#include "core/base/words.h"
#include "core/edit/build/doors_and_lifts.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/build/transform.h"
#include "core/editor/commands/selection_commands.h"
#include "core/editor/tools/tools.h"

namespace merlon {

namespace {

/// The closed wall under the pointer, else a selected one.
WallId closedWallOf(const Workbench& bench) {
    std::vector<WallId> walls = bench.selection().walls();
    if (const std::optional<Item>& hover = bench.document().hover(); hover && hover->wall())
        walls.insert(walls.begin(), hover->wall());
    const auto closed =
        std::find_if(walls.begin(), walls.end(), [&](WallId id) { return bench.committed().level().walls[id].closed; });
    return closed == walls.end() ? WallId() : *closed;
}

}  // namespace

Proposal proposeDoorway(const Workbench& bench, bool door) {
    const WallId wall = closedWallOf(bench);
    if (!wall) return {.excuse = tr("Point at a building's wall, where the way through it is to be.")};
    const bool aimed = bench.document().hover() && bench.document().hover()->wall() == wall;
    const Point near = aimed ? planPoint(bench.pointer().position) : bench.committed().level().segment(wall).middle();
    return {.label = door ? tr("Make door") : tr("Cut doorway"),
            .edit = makeDoorway(bench.committed(), wall, near, door, bench.facts()),
            .selection = Selection()};
}

Proposal proposeBuilding(const Workbench& bench) {
    const std::vector<SectorId> sectors = bench.selection().sectors();
    if (sectors.empty()) return {.excuse = tr("Select the sectors that are to have outer walls and a roof.")};
    return {.label = tr("Make building"), .edit = makeBuilding(bench.committed(), sectors)};
}

Proposal proposeDoor(const Workbench& bench) {
    if (closedWallOf(bench)) return proposeDoorway(bench, true);
    const std::vector<SectorId> sectors = bench.targets().sectors();
    if (sectors.empty()) return {.excuse = tr("Select the sector that is to be a door: a thin one across a doorway.")};
    return {.label = tr("Make door"),
            .edit = makeDoors(bench.committed(), sectors, bench.facts()),
            .report = tr("The door opens when it is used from either side.")};
}

Proposal proposeLift(const Workbench& bench) {
    const std::vector<SectorId> sectors = bench.targets().sectors();
    if (sectors.empty()) return {.excuse = tr("Select the sector that is to be a lift.")};
    return {.label = tr("Make lift"),
            .edit = makeLift(bench.committed(), sectors, bench.facts()),
            .report = tr("The lift comes down when it is used from below or stepped on from above.")};
}

Proposal proposeJoin(const Workbench& bench) {
    const std::vector<SectorId> sectors = bench.selection().sectors();
    if (sectors.size() < 2)
        return {.excuse = tr("Select two or more sectors to join; the first one's properties stay.")};
    return {.label = tr("Join sectors"), .edit = joinSectors(bench.committed(), sectors)};
}

Proposal proposeMerge(const Workbench& bench) {
    const std::vector<SectorId> sectors = bench.selection().sectors();
    if (sectors.size() < 2)
        return {.excuse = tr("Select two or more sectors to merge; the first one's properties stay.")};
    return {.label = tr("Merge sectors"), .edit = mergeSectors(bench.committed(), sectors)};
}

Proposal proposeSplit(const Workbench& bench) {
    const Topology& level = bench.committed();
    const std::optional<Item>& hover = bench.document().hover();
    std::vector<std::pair<WallId, Point>> cuts;
    for (const WallId wall : bench.selection().walls()) cuts.emplace_back(wall, level.level().segment(wall).middle());
    if (hover && hover->wall() && cuts.size() < 2) {
        const Point point = planPoint(bench.pointer().position);
        const Snapping along{bench.snapping().grid, bench.snapping().toGrid, false, true};
        cuts = {{hover->wall(), snap(level, along, level.level().segment(hover->wall()).nearest(point), kUnit / 4).at}};
    }
    const std::string excuse =
        tr("Point at a wall to split it there, or select walls, or a sector that lies in several pieces.");
    if (!cuts.empty()) return {.label = tr("Split walls"), .edit = splitWalls(level, cuts), .excuse = excuse};
    return {.label = tr("Split sectors"),
            .edit = separateFaces(level, facesOf(level, bench.targets().sectors())),
            .excuse = excuse};
}

Proposal proposeFlip(const Workbench& bench) {
    const std::vector<WallId> walls = bench.targets().walls();
    return {.label = tr("Flip walls"),
            .edit = flipWalls(bench.committed(), walls),
            .excuse = walls.empty() ? tr("Select the openings to flip.")
                                    : tr("A solid wall always faces its sector; only openings flip.")};
}

Proposal proposeGradient(const Workbench& bench, Graded what) {
    return {.label = tr("Gradient"),
            .edit = gradeSectors(bench.committed(), bench.selection().sectors(), what),
            .excuse = tr("The values run evenly already. Give the first and the last sector different ones.")};
}

Proposal proposeRamp(const Workbench& bench) {
    const std::vector<Item> flats = flatsOf(bench.committed().level(), bench.targets(), FlatKind::Floor);
    if (flats.empty()) return {.excuse = tr("Select a sector that lies between a lower and a higher one.")};
    return {.label = tr("Make ramp"), .edit = rampFlats(bench.committed(), flats)};
}

Proposal proposeLevelling(const Workbench& bench) {
    std::vector<Item> flats;
    for (const FlatKind kind : kFlatKinds) {
        for (const Item& flat : flatsOf(bench.committed().level(), bench.targets(), kind)) flats.push_back(flat);
    }
    return {.label = tr("Remove slope"),
            .edit = levelFlats(bench.committed(), flats),
            .excuse = tr("Select a sloped floor or ceiling.")};
}

Proposal proposeMirror(const Workbench& bench, bool northSouth) {
    const Box bounds = boundsOf(bench.committed().level(), cargoOf(bench.committed(), bench.targets()));
    if (bounds.empty()) return {.excuse = tr("Select what to mirror.")};
    const Similarity by{.centre = bounds.centre(), .mirrored = true, .angle = northSouth ? 180.0 : 0.0};
    Result<Placed> placed =
        transformSelection(bench.committed(), bench.targets(), by, bench.facts(), bench.texturesLocked());
    if (!placed) return {.label = tr("Mirror"), .edit = placed.error()};
    return {.label = tr("Mirror"), .edit = std::move(placed->topology), .selection = std::move(placed->selection)};
}

Proposal proposeCut(const Workbench& bench) {
    return {
        .label = tr("Cut"), .edit = cutOut(bench.committed(), bench.targets()), .excuse = tr("Select what to cut.")};
}

}  // namespace merlon

#include "core/editor/commands/building.h"

#include "core/base/words.h"
#include "core/edit/build/doors_and_lifts.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/build/transform.h"
#include "core/editor/commands/house_commands.h"
#include "core/editor/commands/selection_commands.h"
#include "core/editor/gestures/gestures.h"
#include "core/editor/tools/drawing.h"

namespace merlon {

namespace {

/// The closed wall under the pointer, else a selected one.
WallId closedWallOf(const Workspace& workspace) {
    std::vector<WallId> walls = workspace.document.selection().walls();
    if (const std::optional<Item>& hover = workspace.document.hover(); hover && hover->wall())
        walls.insert(walls.begin(), hover->wall());
    const auto closed = std::find_if(
        walls.begin(), walls.end(), [&](WallId id) { return workspace.document.committed().level().walls[id].closed; });
    return closed == walls.end() ? WallId() : *closed;
}

}  // namespace

Proposal proposeDoorway(const Workspace& workspace, bool door) {
    const Opening kind = door ? Opening::Door : Opening::Doorway;
    const WallId wall = closedWallOf(workspace);
    if (!wall && holdsSlabs(workspace))
        return proposeOpening(workspace, wallSpotAt(workspace, workspace.tools.pointer(), kind), kind);
    if (!wall) return {.excuse = tr("Point at a building's wall, where the way through it is to be.")};
    const bool aimed = workspace.document.hover() && workspace.document.hover()->wall() == wall;
    const Point near = aimed ? planPoint(workspace.tools.pointer().position)
                             : workspace.document.committed().level().segment(wall).middle();
    return {.label = door ? tr("Make door") : tr("Cut doorway"),
            .edit = makeDoorway(workspace.document.committed(), wall, near, door, workspace.view.facts()),
            .selection = Selection()};
}

Proposal proposeBuilding(const Workspace& workspace) {
    const std::vector<SectorId> sectors = workspace.document.selection().sectors();
    if (sectors.empty()) return {.excuse = tr("Select the sectors that are to have outer walls and a roof.")};
    return {.label = tr("Make building"), .edit = makeBuilding(workspace.document.committed(), sectors)};
}

Proposal proposeDoor(const Workspace& workspace) {
    const std::optional<Item>& hover = workspace.document.hover();
    const bool isOnAThickWall = hover && hover->wall() && holdsSlabs(workspace) &&
                                wallSpotAt(workspace, workspace.tools.pointer(), Opening::Door);
    const auto isInAHouse = [&](SectorId id) { return workspace.document.committed().level().sectors[id].house != 0; };
    if (closedWallOf(workspace) ||
        (isOnAThickWall && std::ranges::all_of(workspace.document.selection().sectors(), isInAHouse)))
        return proposeDoorway(workspace, /*door=*/true);
    const std::vector<SectorId> sectors = workspace.document.targets().sectors();
    if (sectors.empty()) return {.excuse = tr("Select the sector that is to be a door: a thin one across a doorway.")};
    const Result<Doorways> doors = withLintels(workspace.document.committed(), sectors, workspace.view.facts());
    return {.label = tr("Make door"),
            .edit = doors ? makeDoors(doors->topology, doors->sectors, workspace.view.facts()) : doors.error(),
            .report = tr("The door opens when it is used from either side.")};
}

Proposal proposeLift(const Workspace& workspace) {
    const std::vector<SectorId> sectors = workspace.document.targets().sectors();
    if (sectors.empty()) return {.excuse = tr("Select the sector that is to be a lift.")};
    return {.label = tr("Make lift"),
            .edit = makeLift(workspace.document.committed(), sectors, workspace.view.facts()),
            .report = tr("The lift comes down when it is used from below or stepped on from above.")};
}

Proposal proposeJoin(const Workspace& workspace) {
    const std::vector<SectorId> sectors = workspace.document.selection().sectors();
    if (sectors.size() < 2)
        return {.excuse = tr("Select two or more sectors to join; the first one's properties stay.")};
    return {.label = tr("Join sectors"), .edit = joinSectors(workspace.document.committed(), sectors)};
}

Proposal proposeMerge(const Workspace& workspace) {
    const std::vector<SectorId> sectors = workspace.document.selection().sectors();
    if (sectors.size() < 2)
        return {.excuse = tr("Select two or more sectors to merge; the first one's properties stay.")};
    return {.label = tr("Merge sectors"), .edit = mergeSectors(workspace.document.committed(), sectors)};
}

Proposal proposeSplit(const Workspace& workspace) {
    const Topology& level = workspace.document.committed();
    const std::optional<Item>& hover = workspace.document.hover();
    std::vector<std::pair<WallId, Point>> cuts;
    for (const WallId wall : workspace.document.selection().walls())
        cuts.emplace_back(wall, level.level().segment(wall).middle());
    if (hover && hover->wall() && cuts.size() < 2) {
        const Point point = planPoint(workspace.tools.pointer().position);
        const Snapping along{.grid = workspace.settings.snapping().grid,
                             .toGrid = workspace.settings.snapping().toGrid,
                             .toVertices = false};
        cuts = {{hover->wall(), snap(level, along, level.level().segment(hover->wall()).nearest(point), kUnit / 4).at}};
    }
    const std::string excuse =
        tr("Point at a wall to split it there, or select walls, or a sector that lies in several pieces.");
    if (!cuts.empty()) return {.label = tr("Split walls"), .edit = splitWalls(level, cuts), .excuse = excuse};
    return {.label = tr("Split sectors"),
            .edit = separateFaces(level, facesOf(level, workspace.document.targets().sectors())),
            .excuse = excuse};
}

Proposal proposeFlip(const Workspace& workspace) {
    const std::vector<WallId> walls = workspace.document.targets().walls();
    return {.label = tr("Flip walls"),
            .edit = flipWalls(workspace.document.committed(), walls),
            .excuse = walls.empty() ? tr("Select the openings to flip.")
                                    : tr("A solid wall always faces its sector; only openings flip.")};
}

Proposal proposeGradient(const Workspace& workspace, Graded what) {
    return {.label = tr("Gradient"),
            .edit = gradeSectors(workspace.document.committed(), workspace.document.selection().sectors(), what),
            .excuse = tr("The values run evenly already. Give the first and the last sector different ones.")};
}

Proposal proposeRamp(const Workspace& workspace) {
    const std::vector<Item> flats =
        flatsOf(workspace.document.committed().level(), workspace.document.targets(), FlatKind::Floor);
    if (flats.empty()) return {.excuse = tr("Select a sector that lies between a lower and a higher one.")};
    return {.label = tr("Make ramp"), .edit = rampFlats(workspace.document.committed(), flats)};
}

Proposal proposeLevelling(const Workspace& workspace) {
    std::vector<Item> flats;
    for (const FlatKind kind : kFlatKinds) {
        for (const Item& flat : flatsOf(workspace.document.committed().level(), workspace.document.targets(), kind))
            flats.push_back(flat);
    }
    return {.label = tr("Remove slope"),
            .edit = levelFlats(workspace.document.committed(), flats),
            .excuse = tr("Select a sloped floor or ceiling.")};
}

Proposal proposeMirror(const Workspace& workspace, bool northSouth) {
    const Box bounds = boundsOf(workspace.document.committed().level(),
                                cargoOf(workspace.document.committed(), workspace.document.targets()));
    if (bounds.empty()) return {.excuse = tr("Select what to mirror.")};
    const Similarity by{.centre = bounds.centre(), .mirrored = true, .angle = northSouth ? 180.0 : 0.0};
    Result<Placed> placed = transformSelection(workspace.document.committed(), workspace.document.targets(), by,
                                               workspace.view.facts(), workspace.settings.texturesLocked());
    if (!placed) return {.label = tr("Mirror"), .edit = placed.error()};
    return {.label = tr("Mirror"), .edit = std::move(placed->topology), .selection = std::move(placed->selection)};
}

Proposal proposeCut(const Workspace& workspace) {
    return {.label = tr("Cut"),
            .edit = cutOut(workspace.document.committed(), workspace.document.targets()),
            .excuse = tr("Select what to cut.")};
}

Proposal proposeTracing(const Workspace& workspace, const std::string& path, const Box& area) {
    const Texture& picture = workspace.view.assets().models.picture(path);
    if (!picture.problem().empty()) return {.label = tr("Trace a picture"), .edit = Error{picture.problem()}};
    const Point size = area.max - area.min;
    const double widest = std::min(toUnits(size.x), toUnits(size.y) * picture.width() / picture.height());
    Extras values;
    values.set(property::kFile, path);
    values.set(property::kWidth, std::clamp<double>(std::floor(widest / 64) * 64, 64, kCoordinateRange));
    Object object{.at = rounded(area.centre(), workspace.settings.snapping().grid * kUnit)};
    object.setComponent(component::kTracing, values);
    const Topology& level = workspace.document.committed();
    return {.label = tr("Trace a picture"),
            .edit = placeObject(level, object),
            .selection = Selection{level.level().objects.nextId()},
            .report = tr("Drag the mark in its middle to move it. The inspector has its width.")};
}

}  // namespace merlon

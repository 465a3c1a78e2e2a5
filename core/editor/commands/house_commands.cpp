#include "core/editor/commands/house_commands.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/edit/houses/roofs.h"
#include "core/edit/slabs/slab_movers.h"
#include "core/editor/commands/storey_commands.h"
#include "core/editor/viewpoints.h"
#include "core/editor/workspace.h"
#include "core/geometry/shapes.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

std::string noHouse() { return tr("Point at a house, or select a part of one."); }

/// For a wall it is the sector beside it that belongs to a house, or has a roof.
std::vector<SectorId> sectorsIn(const Level& level, const Selection& items) {
    std::vector<SectorId> sectors = items.sectors();
    for (const WallId wall : items.walls()) {
        for (const Facing facing : kFacings) {
            const Sector* sector = level.sectors.find(level.sectorOn({wall, facing}));
            if (sector && (sector->house != 0 || sector->isRoofed())) sectors.push_back(level.sectorOn({wall, facing}));
        }
    }
    return sectors;
}

/// Those of the selection, unless the pointer is on a house.
std::vector<SectorId> sectorsMeant(const Workspace& workspace) {
    const Level& level = workspace.document.committed().level();
    const std::optional<Item>& hover = workspace.document.hover();
    std::vector<SectorId> selected = sectorsIn(level, workspace.document.selection());
    std::vector<SectorId> pointedAt = sectorsIn(level, hover ? Selection{*hover} : Selection());
    const bool isOnAHouse = !pointedAt.empty() && houseAt(level, pointedAt[0]);
    if (selected.empty() || isOnAHouse) return pointedAt;
    return selected;
}

}  // namespace

std::optional<WallSpot> wallSpotAt(const Workspace& workspace, const Pointer& pointer, Opening kind) {
    const Topology& topology = workspace.document.committed();
    const Point at = planPoint(pointer.position);
    if (!pointer.inPlan && !(pointer.item && pointer.item->isUpright())) return std::nullopt;
    const Fixed reach = pointer.inPlan ? std::max(pointer.reachAt(at, 0), toFixed(kWallThickness)) : kUnit;
    for (const WallId id : wallsByDistance(topology, at, reach)) {
        for (const Facing facing : kFacings) {
            const WallSide side{id, facing};
            if (!topology.level().side(side)) continue;
            const Segment line = topology.level().segment(side);
            const double floor = groundAt(workspace.view.scene(), pointToward(line.nearest(at), line.angle() - 90, 2));
            const std::optional<Storey>& storey = workspace.view.scene().storey();
            const double inPlan = std::max(floor, storey ? storey->floor : floor) + kStoreyHeight / 2;
            const double wanted = pointer.inPlan ? inPlan : pointer.position.z();
            if (topology.level().walls[id].closed) return WallSpot{side, at, wanted};
            // The pointer may be at the height of a ceiling's slab, or of the plinth.
            for (const double height : {wanted, wanted - 2 * kSlabThickness, wanted + 2 * kSlabThickness}) {
                if (const auto place = embrasureAt(topology, side, at, height, kind))
                    return WallSpot{side, at, height, place};
            }
        }
    }
    return std::nullopt;
}

Proposal proposeOpening(const Workspace& workspace, const std::optional<WallSpot>& spot, Opening kind) {
    if (!spot) return {.excuse = tr("Point at a wall that has room on both sides, and is at most 64 thick.")};
    return {.label = kind == Opening::Window || kind == Opening::Hole ? tr("Cut window") : tr("Cut door"),
            .edit = cutOpening(workspace.document.committed(), spot->side, spot->at, spot->height, kind,
                               workspace.view.facts()),
            .selection = Selection()};
}

Proposal proposeHouse(const Workspace& workspace) {
    const std::vector<SectorId> sectors = workspace.document.selection().sectors();
    if (sectors.empty())
        return {.excuse = tr("Select the sectors under the sky that are to have walls and a ceiling.")};
    const Result<Outlined> house = makeHouse(workspace.document.committed(), sectors);
    return {.label = tr("Make house"), .edit = house ? Result<Topology>(house->topology) : house.error()};
}

void addStoreyToTarget(Workspace& workspace) {
    const std::vector<SectorId> sectors = sectorsMeant(workspace);
    if (sectors.empty()) return workspace.say(noHouse());
    Result<AddedStorey> added = Error();
    const bool isMade = workspace.tools.perform([&] {
        added = addStorey(workspace.document.committed(), sectors);
        return Proposal{.label = tr("Add storey"),
                        .edit = added ? Result<Topology>(added->topology) : added.error(),
                        .report = added && added->hasStair
                                      ? ""
                                      : tr("There is no room along a wall for a stair: draw one, or a lift.")};
    });
    if (isMade) showStoreyAt(workspace, added->floor);
}

Proposal proposeRoof(const Workspace& workspace) {
    const std::vector<SectorId> sectors = sectorsMeant(workspace);
    if (sectors.empty()) return {.excuse = noHouse()};
    Question question{tr("Which roof?")};
    for (const auto& [text, options] : {std::pair(tr("Gabled"), RoofOptions{Roof::Gabled}),
                                        {tr("Hipped"), {Roof::Hipped}},
                                        {tr("Gabled, steep"), {Roof::Gabled, 1.5}},
                                        {tr("Hipped, steep"), {Roof::Hipped, 1.5}},
                                        {tr("Flat, with eaves"), {Roof::Flat}},
                                        {tr("None: a terrace"), {Roof::None}}}) {
        const auto propose = [&workspace, level = workspace.document.committed(), sectors, options = options] {
            return Proposal{.label = tr("Roof"), .edit = putRoof(level, sectors, options, workspace.view.facts())};
        };
        question.answers.push_back({text, {}, propose});
    }
    return {.question = std::move(question)};
}

Proposal proposeBattlements(const Workspace& workspace) {
    const Topology& level = workspace.document.committed();
    const Selection targets = workspace.document.targets();
    if (targets.empty()) return {.excuse = tr("Point at a high wall or a house, or select some walls.")};
    return {.label = tr("Battlements"), .edit = addBattlements(level, parapetsOf(level, targets))};
}

void selectHouse(Workspace& workspace) {
    const Level& level = workspace.document.committed().level();
    const std::vector<SectorId> sectors = sectorsMeant(workspace);
    const std::optional<House> house = sectors.empty() ? std::nullopt : houseAt(level, sectors[0]);
    if (!house) return workspace.say(noHouse());
    std::vector<Item> items(house->sectors.begin(), house->sectors.end());
    for (const SectorId id : level.sectorsListing(house->crown)) items.emplace_back(id);
    for (const SectorId id : house->sectors)
        items.insert(items.end(), level.sectors[id].slabs->begin(), level.sectors[id].slabs->end());
    workspace.document.select(Selection(items));
}

Proposal proposeSlab(const Workspace& workspace) {
    const Topology& level = workspace.document.committed();
    const std::vector<SectorId> sectors = groundOf(level.level(), workspace.document.targets().sectors());
    const Shape shape = shapeOf(level, sectors);
    if (shape.empty()) return {.excuse = tr("Select the sectors that the slab is to lie in.")};
    const Box box =
        boundsOf(level.level(), cargoOf(level, Selection(std::vector<Item>(sectors.begin(), sectors.end()))));
    const Result<Laid> laid =
        addSlab(level, sectors,
                slabFor(level, shape[0], groundAt(workspace.view.scene(), box.centre()), workspace.view.facts()));
    if (!laid) return {.label = tr("Add slab"), .edit = laid.error()};
    return {.label = tr("Add slab"), .edit = laid->topology, .selection = Selection{laid->slab}};
}

Proposal proposeGate(const Workspace& workspace) {
    const std::vector<SectorId> sectors = workspace.document.targets().sectors();
    if (sectors.empty())
        return proposeOpening(workspace, wallSpotAt(workspace, workspace.tools.pointer(), Opening::Gate),
                              Opening::Gate);
    return {.label = tr("Make gate"),
            .edit = makeGate(workspace.document.committed(), sectors, workspace.view.facts())};
}

void selectSlabs(Workspace& workspace) {
    const Topology& level = workspace.document.committed();
    std::vector<Item> slabs;
    for (const SectorId id : groundOf(level.level(), workspace.document.targets().sectors())) {
        for (const SlabView& slab : slabsIn(level, id)) slabs.emplace_back(slab.body);
    }
    if (slabs.empty()) return workspace.say(tr("Select sectors that have slabs in them."));
    workspace.document.select(Selection(slabs));
}

}  // namespace merlon

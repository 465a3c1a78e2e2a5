#include "core/editor/commands/selection_commands.h"

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/erase.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

/// Nothing unless the targets are one outer wall, without which its room would be no more.
std::optional<Question> questionBeforeDeleting(const Topology& level, const Selection& targets) {
    const WallId wall = targets.size() == 1 ? targets.begin()->wall() : WallId();
    if (!wall || level.level().walls[wall].isOpening()) return std::nullopt;
    const SectorId room = level.level().sectorOn({wall, Facing::Front});
    const Result<Topology> deleted = deleteSelection(level, targets);
    const Segment along = level.level().segment(wall);
    if (!room || !deleted || deleted->sectorAt(pointToward(along.middle(), along.angle() - 90, 0.5)))
        return std::nullopt;

    const auto open = [level, along] {
        constexpr double kDepth = 64;
        const Point out = rounded(pointToward({}, along.angle() + 90, kDepth), kUnit);
        Proposal proposal{
            .label = tr("Open wall"),
            .edit = drawWalls(level, {{along.from, along.from + out, along.to + out, along.to}, /*closed=*/true})};
        if (*proposal.edit)
            proposal.selection = Selection{(*proposal.edit)->sectorAt(Box::of(along.from, along.to + out).centre())};
        return proposal;
    };
    return Question{
        tr("The whole room will go with this outer wall. To open the wall instead, draw a room against it."),
        {{tr("Open it into a new room"), {}, open}, {tr("Delete it, and the room with it"), {}, [deleted] {
                                                         return Proposal{.label = tr("Delete"), .edit = deleted};
                                                     }}}};
}

}  // namespace

void selectAll(Workspace& workspace) {
    workspace.tools.putDown();
    workspace.tools.select([&] {
        return pickInBox(workspace.view.scene(), workspace.document.committed().level().bounds(),
                         workspace.settings.filter());
    });
}

void filterThings(Workspace& workspace, ThingFilter filter) {
    std::vector<Item> kept;
    for (const Item& item : workspace.document.selection()) {
        const Object* object = workspace.document.committed().level().objects.find(item.object());
        if (!object || filter.passes(*object, workspace.view.assets().definitions)) kept.push_back(item);
    }
    workspace.document.setHover(std::nullopt);
    workspace.document.select(Selection(kept));
    workspace.view.setThingFilter(std::move(filter));
}

void deleteTargets(Workspace& workspace) {
    const Selection targets = workspace.document.targets();
    if (std::optional<Question> question = questionBeforeDeleting(workspace.document.committed(), targets)) {
        workspace.tools.perform(Proposal{.question = *std::move(question)});
        return;
    }
    const std::size_t sectors = workspace.document.committed().level().sectors.size();
    const bool tookSlabs = std::ranges::any_of(
        targets.sectors(), [&](SectorId id) { return workspace.document.committed().level().isSlab(id); });
    if (!workspace.tools.apply(tr("Delete"), [&](const Topology& level) { return deleteSelection(level, targets); })) {
        if (targets.empty()) workspace.say(tr("Select something to delete."));
        return;
    }
    const std::size_t lost = sectors - workspace.document.committed().level().sectors.size();
    if (lost > targets.sectors().size() && !tookSlabs)
        workspace.say(tr("Deleted. Sectors that merged or closed up with it: %1.", lost));
}

std::vector<Item> flatsOf(const Level& level, const Selection& selection, FlatKind wholeSectors) {
    std::vector<Item> flats;
    for (const Item& item : selection) {
        if (level.isSlab(item.sector()) && !item.flat()) {
            flats.insert(flats.end(), {Item(item.sector(), FlatKind::Ceiling), Item(item.sector(), FlatKind::Floor)});
        } else if (item.sector()) {
            flats.emplace_back(item.sector(), item.flat().value_or(wholeSectors));
        }
        if (!item.tier() || item.tier() == Tier::Middle) continue;
        const SectorId behind = level.sectorOn(item.side().other());
        if (behind) flats.emplace_back(behind, item.tier() == Tier::Lower ? FlatKind::Floor : FlatKind::Ceiling);
    }
    const Selection distinct(flats);
    return {distinct.begin(), distinct.end()};
}

void raiseSelection(Workspace& workspace, double by, FlatKind wholeSectors) {
    raiseBy(workspace, workspace.document.targets(), by, wholeSectors);
}

void raiseBy(Workspace& workspace, const Selection& targets, double by, FlatKind wholeSectors) {
    const std::vector<Item> flats = flatsOf(workspace.document.committed().level(), targets, wholeSectors);
    if (flats.empty()) return workspace.say(tr("Select the sectors to raise or lower."));
    const auto edit = [&](const Topology& level) { return raiseFlats(level, flats, by); };
    if (!workspace.tools.apply(tr("Change height"), edit, Document::Step::Continued)) return;
    const FlatKind kind = flats[0].flat().value_or(FlatKind::Floor);
    const double height = workspace.document.committed().level().sectors[flats[0].sector()].flat(kind).height;
    if (workspace.document.committed().level().isSlab(flats[0].sector()))
        return workspace.say(kind == FlatKind::Floor ? tr("Underside at %1", height) : tr("Top at %1", height));
    workspace.say(kind == FlatKind::Floor ? tr("Floor at %1", height) : tr("Ceiling at %1", height));
}

void brighten(Workspace& workspace, const Selection& targets, int by) {
    std::vector<Item> items;
    for (const Item& item : targets) {
        items.push_back(item.tier() ? Item(workspace.document.committed().level().sectorOn(item.side())) : item);
    }
    const std::vector<SectorId> sectors = Selection(items).sectors();
    if (sectors.empty()) return;
    const auto change = [&](Sector& sector) {
        if (sector.slab) sector.slab->shades = true;
        sector.light = std::clamp((sector.light == 255 ? 256 : sector.light) + by, 0, 255);
    };
    workspace.tools.apply(
        tr("Change light"), [&](const Topology& level) { return changeSectors(level, sectors, change); },
        Document::Step::Continued);
    workspace.say(tr("Light %1", workspace.document.committed().level().sectors[sectors[0]].light));
}

}  // namespace merlon

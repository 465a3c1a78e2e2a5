#include "core/editor/commands/selection_commands.h"

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/kernel/erase.h"

namespace merlon {

void selectAll(Workbench& bench) {
    bench.setTool(Tool::Select);
    bench.document().select(pickInBox(bench.scene(), bench.committed().level().bounds(), bench.filter()));
}

void deleteTargets(Workbench& bench) {
    const Selection targets = bench.targets();
    const std::size_t sectors = bench.committed().level().sectors.size();
    if (!bench.apply(tr("Delete"), [&](const Topology& level) { return deleteSelection(level, targets); })) {
        if (targets.empty()) bench.say(tr("Select something to delete."));
        return;
    }
    const std::size_t lost = sectors - bench.committed().level().sectors.size();
    if (lost > targets.sectors().size()) bench.say(tr("Deleted. Sectors that merged or closed up with it: %1.", lost));
}

std::vector<Item> flatsOf(const Level& level, const Selection& selection, FlatKind wholeSectors) {
    std::vector<Item> flats;
    for (const Item& item : selection) {
        if (item.sector()) flats.emplace_back(item.sector(), item.flat().value_or(wholeSectors));
        if (!item.tier() || item.tier() == Tier::Middle) continue;
        const SectorId behind = level.sectorOn(item.side().other());
        if (behind) flats.emplace_back(behind, item.tier() == Tier::Lower ? FlatKind::Floor : FlatKind::Ceiling);
    }
    const Selection distinct(flats);
    return {distinct.begin(), distinct.end()};
}

void raiseSelection(Workbench& bench, double by, FlatKind wholeSectors) {
    const std::vector<Item> flats = flatsOf(bench.committed().level(), bench.targets(), wholeSectors);
    if (flats.empty()) return bench.say(tr("Select the sectors to raise or lower."));
    const auto edit = [&](const Topology& level) { return raiseFlats(level, flats, by); };
    if (!bench.apply(tr("Change height"), edit, Document::Step::Continued)) return;
    const FlatKind kind = flats[0].flat().value_or(FlatKind::Floor);
    const double height = bench.committed().level().sectors[flats[0].sector()].flat(kind).height;
    bench.say(kind == FlatKind::Floor ? tr("Floor at %1", height) : tr("Ceiling at %1", height));
}

void brightenSelection(Workbench& bench, int by) {
    std::vector<Item> items;
    for (const Item& item : bench.selection()) {
        items.push_back(item.tier() ? Item(bench.committed().level().sectorOn(item.side())) : item);
    }
    const std::vector<SectorId> sectors = Selection(items).sectors();
    if (sectors.empty()) return;
    const auto brighten = [&](Sector& sector) {
        sector.light = std::clamp((sector.light == 255 ? 256 : sector.light) + by, 0, 255);
    };
    bench.apply(
        tr("Change light"), [&](const Topology& level) { return changeSectors(level, sectors, brighten); },
        Document::Step::Continued);
    bench.say(tr("Light %1", bench.committed().level().sectors[sectors[0]].light));
}

}  // namespace merlon

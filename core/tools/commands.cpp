#include "core/tools/commands.h"

#include "core/base/text.h"
#include "core/edit/erase.h"
#include "core/edit/properties.h"

namespace merlon {

void selectAll(Workbench& bench) {
    bench.setTool(Tool::Select);
    bench.document().select(pickInBox(bench.scene(), bench.committed().level().bounds(), bench.filter()));
}

void deleteTargets(Workbench& bench) {
    const Selection targets = bench.targets();
    const std::size_t sectors = bench.committed().level().sectors.size();
    if (!bench.apply("Delete", [&](const Topology& level) { return deleteSelection(level, targets); })) {
        if (targets.empty()) bench.say("Select something to delete.");
        return;
    }
    const std::size_t lost = sectors - bench.committed().level().sectors.size();
    if (lost > targets.sectors().size())
        bench.say("Deleted, and with it " + counted(lost, "sector") + " merged or closed up.");
}

void joinTargets(Workbench& bench) {
    const std::vector<SectorId> sectors = bench.selection().sectors();
    if (sectors.size() < 2) return bench.say("Select two or more sectors to join; the first one's properties stay.");
    bench.apply("Join sectors", [&](const Topology& level) { return joinSectors(level, sectors); });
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
    const std::vector<Item> flats = flatsOf(bench.committed().level(), bench.selection(), wholeSectors);
    if (flats.empty()) return;
    const auto edit = [&](const Topology& level) { return raiseFlats(level, flats, by); };
    if (!bench.apply("Change height", edit, Document::Step::Continued)) return;
    const FlatKind kind = flats[0].flat().value_or(FlatKind::Floor);
    bench.say((kind == FlatKind::Floor ? "Floor at " : "Ceiling at ") +
              numberText(bench.committed().level().sectors[flats[0].sector()].flat(kind).height));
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
        "Change light", [&](const Topology& level) { return changeSectors(level, sectors, brighten); },
        Document::Step::Continued);
    bench.say("Light " + std::to_string(bench.committed().level().sectors[sectors[0]].light));
}

}  // namespace merlon

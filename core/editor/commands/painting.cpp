#include "core/editor/commands/painting.h"

#include "core/base/words.h"
#include "core/edit/texture/texturing.h"
#include "core/geometry/similarity.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

bool hasPickedSurfaces(const Selection& selection) {
    return std::any_of(selection.begin(), selection.end(), [](const Item& item) { return item.isSurface(); });
}

/// The surfaces under the pointer; with none, the targets.
std::vector<Item> pointedAt(const Workbench& bench) {
    const std::optional<Item>& hover = bench.document().hover();
    return hover ? surfacesOf(bench.committed().level(), Selection{*hover}) : surfaceTargets(bench);
}

Proposal noSurface() { return {.excuse = tr("Point at a surface in 3D, or select some.")}; }

Proposal placing(const Workbench& bench, const std::string& label, const std::vector<Item>& surfaces,
                 const Topology& after) {
    if (surfaces.empty()) return noSurface();
    const TexturePlacement placed = placementOn(after.level(), surfaces[0]);
    const auto brief = [](double number) { return std::round(number * 1000) / 1000; };
    std::string report = tr("Offset %1, %2 · scale %3, %4", brief(placed.offsetX), brief(placed.offsetY),
                            brief(placed.scaleX), brief(placed.scaleY));
    if (placed.rotation != 0) report += " · " + tr("turned %1°", brief(placed.rotation));
    const bool udmfOnly =
        placed.scaleX != 1 || placed.scaleY != 1 || (surfaces[0].flat() && placed != TexturePlacement());
    if (udmfOnly && bench.committed().level().origin->format != MapFormat::Udmf)
        report += " · " + tr("in a WAD this needs UDMF");
    return {.label = label, .edit = after, .report = report};
}

Proposal placing(const Workbench& bench, const std::string& label, const std::vector<Item>& surfaces,
                 const std::function<void(TexturePlacement&)>& change) {
    return placing(bench, label, surfaces, changePlacements(bench.committed(), surfaces, change));
}

}  // namespace

std::vector<Item> surfaceTargets(const Workbench& bench) {
    const std::optional<Item>& hover = bench.document().hover();
    return surfacesOf(bench.committed().level(),
                      hover && !hasPickedSurfaces(bench.selection()) ? Selection{*hover} : bench.selection());
}

void pickTexture(Workbench& bench) {
    const std::vector<Item> surfaces = pointedAt(bench);
    const Name texture = surfaces.empty() ? Name() : textureOn(bench.committed().level(), surfaces[0]);
    bench.setCurrentTexture(texture);
    bench.say(texture.empty() ? tr("Point at a textured surface to pick its texture.")
                              : tr("Picked %1. A middle click pastes it, and floods with Shift.", texture.text()));
}

Proposal proposeTexturePaste(const Workbench& bench, bool flood) {
    if (bench.recentTextures().empty())
        return {.excuse = tr("Pick a texture first, from a surface or in the Textures dock.")};
    std::vector<Item> surfaces = pointedAt(bench);
    if (surfaces.empty()) return noSurface();
    if (flood) {
        surfaces = floodFrom(bench.committed(), surfaces[0]);
    } else if (hasPickedSurfaces(bench.selection()) && bench.selection().covers(surfaces[0])) {
        surfaces = surfaceTargets(bench);
    }
    return {.label = flood ? tr("Flood texture") : tr("Paste texture"),
            .edit = paintSurfaces(bench.committed(), surfaces, bench.recentTextures()[0], bench.facts())};
}

Proposal proposePaint(const Workbench& bench, Name texture, bool suitsFlats) {
    const Level& level = bench.committed().level();
    std::vector<Item> items;
    std::vector<SectorId> rooms;
    for (const Item& item : bench.selection()) {
        if (item.sector() && !item.isSurface() && !suitsFlats) {
            rooms.push_back(item.sector());
        } else {
            items.push_back(item);
        }
    }
    const std::vector<Item> surfaces =
        surfacesOf(level, Selection(items).with(Selection(wallSurfacesOf(level, rooms))));
    if (surfaces.empty())
        return {.excuse = tr("%1 is in hand. Drag it onto a surface, or middle-click one in 3D.", texture.text())};
    return {.label = tr("Paint texture"), .edit = paintSurfaces(bench.committed(), surfaces, texture, bench.facts())};
}

Proposal proposeAlignment(const Workbench& bench) {
    const std::vector<Item> surfaces = pointedAt(bench);
    if (surfaces.empty()) return noSurface();
    return {.label = tr("Align textures"),
            .edit = alignTextures(bench.committed(), surfaces[0], bench.facts()),
            .excuse = tr("All that joins this surface with the same texture is aligned already."),
            .report = tr("Surfaces aligned: %1", floodFrom(bench.committed(), surfaces[0]).size())};
}

Proposal proposeFit(const Workbench& bench) {
    const std::vector<Item> surfaces = surfaceTargets(bench);
    return placing(bench, tr("Fit textures"), surfaces, fitTextures(bench.committed(), surfaces, bench.facts()));
}

Proposal proposePlacementReset(const Workbench& bench) {
    return placing(bench, tr("Reset textures"), surfaceTargets(bench),
                   [](TexturePlacement& placement) { placement = {}; });
}

Proposal proposePegging(const Workbench& bench) {
    std::vector<Item> surfaces = surfaceTargets(bench);
    std::erase_if(surfaces, [](const Item& surface) { return !surface.tier(); });
    if (surfaces.empty()) return {.excuse = tr("Point at a wall in 3D, or select some.")};
    const bool unpegged = !bench.committed().level().walls[surfaces[0].wall()].has(peggingOf(surfaces[0]));
    return {.label = tr("Change pegging"),
            .edit = setUnpegged(bench.committed(), surfaces, unpegged),
            .report = unpegged ? tr("Unpegged") : tr("Pegged")};
}

Proposal proposeNudge(const Workbench& bench, double right, double up) {
    const std::vector<Item> surfaces = surfaceTargets(bench);
    Topology after = bench.committed();
    for (const std::optional<FlatKind> kind : {std::optional<FlatKind>(), {FlatKind::Floor}, {FlatKind::Ceiling}}) {
        std::vector<Item> alike = surfaces;
        std::erase_if(alike, [&](const Item& surface) { return surface.flat() != kind; });
        // On the screen, up is away along a floor and nearer along a ceiling.
        const Point step = pointAt(right, kind == FlatKind::Ceiling ? -up : up);
        const double facing = std::round(bench.camera().yaw / 90) * 90 - 90;
        after = changePlacements(after, alike, [&](TexturePlacement& placement) {
            const Point turned = Similarity{.angle = facing + placement.rotation}(step);
            placement.offsetX -= kind ? toUnits(turned.x) : right;
            placement.offsetY += kind ? toUnits(turned.y) : up;
        });
    }
    return placing(bench, tr("Offset textures"), surfaces, after);
}

Proposal proposeStretch(const Workbench& bench, double wider, double taller) {
    return placing(bench, tr("Scale textures"), surfaceTargets(bench), [&](TexturePlacement& placement) {
        for (const auto& [scale, factor] : {std::pair(&placement.scaleX, wider), {&placement.scaleY, taller}}) {
            *scale /= factor;
            // Steps that come back to a round number should land on it.
            if (std::abs(*scale * 64 - std::round(*scale * 64)) < 1e-6) *scale = std::round(*scale * 64) / 64;
        }
    });
}

Proposal proposeTurn(const Workbench& bench, double degrees) {
    std::vector<Item> surfaces = surfaceTargets(bench);
    std::erase_if(surfaces, [](const Item& surface) { return !surface.flat(); });
    if (surfaces.empty()) return {.excuse = tr("Only the textures of floors and ceilings turn.")};
    return placing(bench, tr("Rotate textures"), surfaces, [&](TexturePlacement& placement) {
        placement.rotation = std::remainder(placement.rotation + degrees, 360);
    });
}

}  // namespace merlon

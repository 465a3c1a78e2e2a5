#include "core/editor/commands/painting.h"

#include "core/base/words.h"
#include "core/edit/texture/texturing.h"
#include "core/geometry/similarity.h"
#include "core/topology/queries.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

bool hasPickedSurfaces(const Selection& selection) {
    return std::any_of(selection.begin(), selection.end(), [](const Item& item) { return item.isSurface(); });
}

/// The surfaces under the pointer; with none, the targets.
std::vector<Item> pointedAt(const Workspace& workspace) {
    const std::optional<Item>& hover = workspace.document.hover();
    return hover ? surfacesOf(workspace.document.committed().level(), Selection{*hover}) : surfaceTargets(workspace);
}

Proposal noSurface() { return {.excuse = tr("Point at a surface in 3D, or select some.")}; }

Proposal placing(const Workspace& workspace, const std::string& label, const std::vector<Item>& surfaces,
                 const Topology& after) {
    if (surfaces.empty()) return noSurface();
    const TexturePlacement placed = placementOn(after.level(), surfaces[0]);
    const auto brief = [](double number) { return std::round(number * 1000) / 1000; };
    std::string report = tr("Offset %1, %2 · scale %3, %4", brief(placed.offsetX), brief(placed.offsetY),
                            brief(placed.scaleX), brief(placed.scaleY));
    if (placed.rotation != 0) report += " · " + tr("turned %1°", brief(placed.rotation));
    const bool udmfOnly =
        placed.scaleX != 1 || placed.scaleY != 1 || (surfaces[0].flat() && placed != TexturePlacement());
    if (udmfOnly && workspace.document.committed().level().origin->format != MapFormat::Udmf)
        report += " · " + tr("in a WAD this needs UDMF");
    return {.label = label, .edit = after, .report = report};
}

Proposal placing(const Workspace& workspace, const std::string& label, const std::vector<Item>& surfaces,
                 const std::function<void(TexturePlacement&)>& change) {
    return placing(workspace, label, surfaces, changePlacements(workspace.document.committed(), surfaces, change));
}

}  // namespace

std::vector<Item> surfaceTargets(const Workspace& workspace) {
    const std::optional<Item>& hover = workspace.document.hover();
    return surfacesOf(workspace.document.committed().level(),
                      hover && !hasPickedSurfaces(workspace.document.selection()) ? Selection{*hover}
                                                                                  : workspace.document.selection());
}

void pickTexture(Workspace& workspace) {
    const std::vector<Item> surfaces = pointedAt(workspace);
    const Name texture = surfaces.empty() ? Name() : textureOn(workspace.document.committed().level(), surfaces[0]);
    workspace.settings.setCurrentTexture(texture);
    workspace.say(texture.empty() ? tr("Point at a textured surface to pick its texture.")
                                  : tr("Picked %1. A middle click pastes it, and floods with Shift.", texture.text()));
}

Proposal proposeTexturePaste(const Workspace& workspace, bool flood) {
    if (workspace.settings.recentTextures().empty())
        return {.excuse = tr("Pick a texture first, from a surface or in the Textures dock.")};
    std::vector<Item> surfaces = pointedAt(workspace);
    if (surfaces.empty()) return noSurface();
    if (flood) {
        surfaces = floodFrom(workspace.document.committed(), surfaces[0]);
    } else if (hasPickedSurfaces(workspace.document.selection()) &&
               workspace.document.selection().covers(surfaces[0])) {
        surfaces = surfaceTargets(workspace);
    }
    return {.label = flood ? tr("Flood texture") : tr("Paste texture"),
            .edit = paintSurfaces(workspace.document.committed(), surfaces, workspace.settings.recentTextures()[0],
                                  workspace.view.facts())};
}

Proposal proposePaint(const Workspace& workspace, Name texture, bool suitsFlats) {
    const Level& level = workspace.document.committed().level();
    std::vector<Item> items;
    std::vector<SectorId> rooms;
    for (const Item& item : workspace.document.selection()) {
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
    return {.label = tr("Paint texture"),
            .edit = paintSurfaces(workspace.document.committed(), surfaces, texture, workspace.view.facts())};
}

Proposal proposeAlignment(const Workspace& workspace) {
    const std::vector<Item> surfaces = pointedAt(workspace);
    if (surfaces.empty()) return noSurface();
    return {.label = tr("Align textures"),
            .edit = alignTextures(workspace.document.committed(), surfaces[0], workspace.view.facts()),
            .excuse = tr("All that joins this surface with the same texture is aligned already."),
            .report = tr("Surfaces aligned: %1", floodFrom(workspace.document.committed(), surfaces[0]).size())};
}

Proposal proposeFlatAlignment(const Workspace& workspace, FlatKind kind) {
    const Topology& level = workspace.document.committed();
    const std::optional<Item>& hover = workspace.document.hover();
    const std::vector<WallId> walls = workspace.document.selection().walls();
    WallSide side =
        walls.empty() ? nearestSide(level, planPoint(workspace.tools.pointer().position)) : WallSide{walls[0]};
    if (hover && hover->tier()) side = hover->side();
    if (!side.wall) return {.excuse = tr("Point at the wall that the texture is to run along.")};
    if (!level.level().side(side)) side = side.other();
    std::vector<Item> flats;
    for (const SectorId id : workspace.document.selection().sectors()) flats.emplace_back(id, kind);
    if (flats.empty() && level.level().side(side)) flats.emplace_back(level.level().sectorOn(side), kind);
    return placing(workspace, tr("Align to wall"), flats,
                   alignFlatsTo(level, flats, level.level().segment(side), workspace.view.facts()));
}

Proposal proposeFit(const Workspace& workspace) {
    const std::vector<Item> surfaces = surfaceTargets(workspace);
    return placing(workspace, tr("Fit textures"), surfaces,
                   fitTextures(workspace.document.committed(), surfaces, workspace.view.facts()));
}

Proposal proposePlacementReset(const Workspace& workspace) {
    return placing(workspace, tr("Reset textures"), surfaceTargets(workspace),
                   [](TexturePlacement& placement) { placement = {}; });
}

Proposal proposePegging(const Workspace& workspace) {
    std::vector<Item> surfaces = surfaceTargets(workspace);
    std::erase_if(surfaces, [](const Item& surface) { return !surface.tier(); });
    if (surfaces.empty()) return {.excuse = tr("Point at a wall in 3D, or select some.")};
    const bool unpegged = !workspace.document.committed().level().walls[surfaces[0].wall()].has(peggingOf(surfaces[0]));
    return {.label = tr("Change pegging"),
            .edit = setUnpegged(workspace.document.committed(), surfaces, unpegged),
            .report = unpegged ? tr("Unpegged") : tr("Pegged")};
}

Proposal proposeNudge(const Workspace& workspace, double right, double up) {
    const std::vector<Item> surfaces = surfaceTargets(workspace);
    Topology after = workspace.document.committed();
    for (const std::optional<FlatKind> kind : {std::optional<FlatKind>(), {FlatKind::Floor}, {FlatKind::Ceiling}}) {
        std::vector<Item> alike = surfaces;
        std::erase_if(alike, [&](const Item& surface) { return surface.flat() != kind; });
        // On the screen, up is away along a floor and nearer along a ceiling.
        const bool isSlab = !alike.empty() && after.level().isSlab(alike[0].sector());
        const Point step = pointAt(right, (kind == FlatKind::Ceiling) != isSlab ? -up : up);
        const double facing = std::round(workspace.view.camera().yaw / 90) * 90 - 90;
        after = changePlacements(after, alike, [&](TexturePlacement& placement) {
            const Point turned = Similarity{.angle = facing + placement.rotation}(step);
            placement.offsetX -= kind ? toUnits(turned.x) : right;
            placement.offsetY += kind ? toUnits(turned.y) : up;
        });
    }
    return placing(workspace, tr("Offset textures"), surfaces, after);
}

Proposal proposeStretch(const Workspace& workspace, double wider, double taller) {
    return placing(workspace, tr("Scale textures"), surfaceTargets(workspace), [&](TexturePlacement& placement) {
        for (const auto& [scale, factor] : {std::pair(&placement.scaleX, wider), {&placement.scaleY, taller}}) {
            *scale /= factor;
            // Steps that come back to a round number should land on it.
            if (std::abs(*scale * 64 - std::round(*scale * 64)) < 1e-6) *scale = std::round(*scale * 64) / 64;
        }
    });
}

Proposal proposeTurn(const Workspace& workspace, double degrees) {
    std::vector<Item> surfaces = surfaceTargets(workspace);
    std::erase_if(surfaces, [](const Item& surface) { return !surface.flat(); });
    if (surfaces.empty()) return {.excuse = tr("Only the textures of floors and ceilings turn.")};
    return placing(workspace, tr("Rotate textures"), surfaces, [&](TexturePlacement& placement) {
        placement.rotation = std::remainder(placement.rotation + degrees, 360);
    });
}

}  // namespace merlon

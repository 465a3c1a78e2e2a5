#include <numbers>

#include "core/level/texture_placement.h"
#include "core/scene/meshing.h"

namespace merlon {
namespace {

/// One level or sloping surface of a sector.
struct Sheet {
    Item item;
    Name textureName;
    Plane plane;
    bool facesUp;
    TexturePlacement placed;
    double light;
    bool outdoors;
    Colour tint = rgb(255, 255, 255);
    Fade fade;
};

void addSheet(const MeshSource& source, const Sheet& sheet, const Fill& filled, Mesh& mesh) {
    const bool isSky = Flat{.texture = sheet.textureName}.isSky();
    if (isSky && sheet.item.flat() == FlatKind::Ceiling && source.level().isOpenAir()) return;
    const Texture& texture = sheet.textureName.empty() || isSky
                                 ? bareTexture()
                                 : source.assets.textures.get(sheet.textureName, TextureUse::Flat);
    const TexturePlacement& placed = sheet.placed;
    const double cosine = std::cos(placed.rotation * std::numbers::pi / 180);
    const double sine = std::sin(placed.rotation * std::numbers::pi / 180);
    const double perUnitU = placed.scaleX / texture.width();
    const double perUnitV = placed.scaleY / texture.height();

    for (const Point point : filled.points) {
        const double x = toUnits(point.x);
        const double y = toUnits(point.y);
        const double height = std::clamp<double>(sheet.plane.heightAt(x, y), -kHeightRange, kHeightRange);
        mesh.vertices.push_back({{static_cast<float>(x), static_cast<float>(y), static_cast<float>(height)},
                                 static_cast<float>((x * cosine - y * sine + placed.offsetX) * perUnitU),
                                 static_cast<float>((-x * sine - y * cosine + placed.offsetY) * perUnitV)});
    }
    if (sheet.facesUp) {
        mesh.indices.insert(mesh.indices.end(), filled.corners.begin(), filled.corners.end());
    } else {
        mesh.indices.insert(mesh.indices.end(), filled.corners.rbegin(), filled.corners.rend());
    }

    const Plane unit = sheet.plane.facing(sheet.facesUp);
    mesh.close({.item = sheet.item,
                .look = isSky ? Patch::Look::Sky : Patch::Look::Solid,
                .textureName = sheet.textureName,
                .texture = isSky ? source.skyOf(sheet.item.sector()) : &texture,
                .light = static_cast<int>(std::clamp(sheet.light, 0.0, 255.0)),
                .outdoors = sheet.outdoors,
                .normal = {static_cast<float>(unit.a), static_cast<float>(unit.b), static_cast<float>(unit.c)},
                .tint = sheet.tint,
                .fade = sheet.fade});
}

void addFlat(const MeshSource& source, SectorId id, FlatKind kind, const Fill& filled, Mesh& mesh) {
    const Sector& sector = source.level().sectors[id];
    const bool isFloor = kind == FlatKind::Floor;
    if (isFloor && source.level().terrainOf(id)) {
        for (const Point point : filled.points) mesh.vertices.push_back({floatsOf(lifted(point, 0)), 0, 0});
        mesh.indices.insert(mesh.indices.end(), filled.corners.begin(), filled.corners.end());
        return mesh.close(
            {.item = Item(id, kind), .look = Patch::Look::Ground, .light = std::clamp(sector.light, 0, 255)});
    }
    const SectorLook& look = source.lookOf(id);
    const int lent = (isFloor ? look.floorLight : look.ceilingLight).value_or(sector.light);
    const double base = sector.extras.flag(isFloor ? "lightfloorabsolute" : "lightceilingabsolute") ? 0 : lent;
    Sheet sheet{Item(id, kind),
                sector.flat(kind).texture,
                source.shownPlane(id, kind),
                isFloor,
                placementOf(sector, kind),
                base + sector.extras.number(isFloor ? "lightfloor" : "lightceiling"),
                sector.ceiling.isSky(),
                look.tintOf(sector),
                look.fadeOf(sector)};
    if (look.falseHeights && source.outerPlane(id, kind) != sheet.plane) {
        // What an eye beyond the false flat sees: the real one with the control sector's texture, and the false one
        // from behind.
        const SectorLook::FalseHeights& heights = *look.falseHeights;
        Sheet real = sheet;
        real.textureName = (isFloor ? heights.floor : heights.ceiling).texture;
        real.plane = source.plane(id, kind);
        real.light = heights.light;
        real.tint = isFloor ? heights.tint : sheet.tint;
        addSheet(source, real, filled, mesh);
        real.textureName = (isFloor ? heights.ceiling : heights.floor).texture;
        real.plane = sheet.plane;
        real.facesUp = !isFloor;
        addSheet(source, real, filled, mesh);
    }
    addSheet(source, sheet, filled, mesh);
}

// A roof is no surface of its own to select: it stands for the whole sector.
void addRoof(const MeshSource& source, const Area& area, Mesh& mesh) {
    std::vector<RingPtr> rings = area.rings;
    const auto isPillar = [&](const RingPtr& ring) {
        return !ring->isOuter() && std::none_of(ring->edges.begin(), ring->edges.end(), [&](const RingEdge& edge) {
            return edge.side.wall && source.level().walls[edge.side.wall].isOpening();
        });
    };
    std::erase_if(rings, isPillar);
    addSheet(source,
             {area.sector,
              source.level().sectors[area.sector].roofTexture,
              source.roof(area.sector),
              true,
              {},
              kDaylight,
              true},
             fill(outlinesOf(rings)), mesh);
}

}  // namespace

Mesh faceMesh(const MeshSource& source, const Face& face) {
    Mesh mesh;
    for (const Area& area : face.areas) {
        const Fill filled = fill(outlinesOf(area.rings));
        if (filled.corners.empty()) continue;
        mesh.vertices.reserve(mesh.vertices.size() + 2 * filled.points.size());
        mesh.indices.reserve(mesh.indices.size() + 2 * filled.corners.size());
        for (const FlatKind kind : kFlatKinds) addFlat(source, area.sector, kind, filled, mesh);
        if (source.level().sectors[area.sector].isRoofed()) addRoof(source, area, mesh);
    }
    return mesh;
}

}  // namespace merlon

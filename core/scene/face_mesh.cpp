#include <numbers>

#include "core/level/texture_placement.h"
#include "core/scene/meshing.h"

namespace merlon {
namespace {

void addFlat(const MeshSource& source, SectorId id, FlatKind kind, const Fill& filled, Mesh& mesh) {
    const Sector& sector = source.level().sectors[id];
    const Flat& flat = sector.flat(kind);
    const bool isFloor = kind == FlatKind::Floor;
    const Plane plane = source.plane(id, kind);
    const Texture& texture = flat.texture.empty() || flat.isSky()
                                 ? bareTexture()
                                 : source.assets.textures.get(flat.texture, TextureUse::Flat);
    const TexturePlacement placed = placementOf(sector, kind);
    const double cosine = std::cos(placed.rotation * std::numbers::pi / 180);
    const double sine = std::sin(placed.rotation * std::numbers::pi / 180);
    const double perUnitU = placed.scaleX / texture.width();
    const double perUnitV = placed.scaleY / texture.height();
    for (const Point point : filled.points) {
        const double x = toUnits(point.x);
        const double y = toUnits(point.y);
        const double height = std::clamp<double>(plane.heightAt(x, y), -kHeightRange, kHeightRange);
        mesh.vertices.push_back({{static_cast<float>(x), static_cast<float>(y), static_cast<float>(height)},
                                 static_cast<float>((x * cosine - y * sine + placed.offsetX) * perUnitU),
                                 static_cast<float>((-x * sine - y * cosine + placed.offsetY) * perUnitV)});
    }
    if (isFloor) {
        mesh.indices.insert(mesh.indices.end(), filled.corners.begin(), filled.corners.end());
    } else {
        mesh.indices.insert(mesh.indices.end(), filled.corners.rbegin(), filled.corners.rend());
    }
    const Plane unit = plane.facing(isFloor);
    const double base = sector.extras.flag(isFloor ? "lightfloorabsolute" : "lightceilingabsolute") ? 0 : sector.light;
    const double light = base + sector.extras.number(isFloor ? "lightfloor" : "lightceiling");
    mesh.close({.item = Item(id, kind),
                .look = flat.isSky() ? Patch::Look::Sky : Patch::Look::Solid,
                .textureName = flat.texture,
                .texture = flat.isSky() ? nullptr : &texture,
                .light = static_cast<int>(std::clamp(light, 0.0, 255.0)),
                .outdoors = sector.ceiling.isSky(),
                .normal = {static_cast<float>(unit.a), static_cast<float>(unit.b), static_cast<float>(unit.c)}});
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
    }
    return mesh;
}

}  // namespace merlon

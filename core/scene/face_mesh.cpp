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
    SectorId litBy;
    /// Null unless it is a face of a slab.
    const SlabView* slab = nullptr;
};

ChartKey chartOf(const Sheet& sheet) {
    const int surface = sheet.item.flat() ? static_cast<int>(sheet.item.flat() == FlatKind::Ceiling) : 2;
    return {ChartKey::Kind::Flat, sheet.item.sector().value,
            static_cast<std::uint8_t>(2 * surface + (sheet.facesUp ? 0 : 1))};
}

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
    const Patch::Look look = sheet.slab ? lookOf(*sheet.slab, texture) : Patch::Look::Solid;
    mesh.close({.item = sheet.item,
                .look = isSky ? Patch::Look::Sky : look,
                .textureName = sheet.textureName,
                .texture = isSky ? source.skyOf(sheet.item.sector()) : &texture,
                .light = static_cast<int>(std::clamp(sheet.light, 0.0, 255.0)),
                .outdoors = sheet.outdoors,
                .normal = {static_cast<float>(unit.a), static_cast<float>(unit.b), static_cast<float>(unit.c)},
                .tint = sheet.tint,
                .fade = sheet.fade,
                .opacity = sheet.slab && !isSky ? static_cast<float>(sheet.slab->opacity) : 1,
                .slab = sheet.slab ? sheet.slab->body : SectorId(),
                .litBy = sheet.litBy,
                .chart = chartOf(sheet)});
}

/// One area, and what lies in it.
struct FilledArea {
    SectorId sector;
    Fill filled;
    std::vector<SlabView> slabs;

    /// The slab that lights a surface in that plane; null for none.
    [[nodiscard]] const SlabView* lightOn(const Plane& plane, bool facesUp) const {
        constexpr double kHair = 1.0 / 16;
        const auto corner = [&](std::size_t which) { return filled.points[filled.corners[which]]; };
        const Point inside = Segment{Segment{corner(0), corner(1)}.middle(), corner(2)}.middle();
        return lightSourceAt(slabs, inside, plane.heightAt(inside) + (facesUp ? kHair : -kHair));
    }
    [[nodiscard]] bool isAnywhereAbove(const Plane& high, const Plane& low) const {
        constexpr double kHair = 1.0 / 256;
        return std::ranges::any_of(filled.points,
                                   [&](Point point) { return high.heightAt(point) > low.heightAt(point) + kHair; });
    }
};

void addFlat(const MeshSource& source, const FilledArea& area, FlatKind kind, Mesh& mesh) {
    const SectorId id = area.sector;
    const Fill& filled = area.filled;
    const Sector& sector = source.level().sectors[id];
    const bool isFloor = kind == FlatKind::Floor;
    if (isFloor && source.level().terrainOf(id)) {
        for (const Point point : filled.points) mesh.vertices.push_back({floatsOf(lifted(point, 0)), 0, 0});
        mesh.indices.insert(mesh.indices.end(), filled.corners.begin(), filled.corners.end());
        return mesh.close(
            {.item = Item(id, kind), .look = Patch::Look::Ground, .light = std::clamp(sector.light, 0, 255)});
    }
    const SectorLook& look = source.lookOf(id);
    const Illumination lit = source.illumination(id, area.lightOn(source.plane(id, kind), isFloor));
    const int lent = (isFloor ? look.floorLight : look.ceilingLight).value_or(lit.light);
    const bool isAbsolute = sector.extras.flag(isFloor ? "lightfloorabsolute" : "lightceilingabsolute");
    const double base = isAbsolute ? 0 : lent;
    Sheet sheet{Item(id, kind),
                sector.flat(kind).texture,
                source.shownPlane(id, kind),
                isFloor,
                placementOf(sector, kind),
                base + sector.extras.number(isFloor ? "lightfloor" : "lightceiling"),
                lit.outdoors,
                lit.tint,
                lit.fade,
                isAbsolute || (isFloor ? look.floorLight : look.ceilingLight) ? SectorId() : lit.giver};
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

void addSlabFace(const MeshSource& source, const FilledArea& area, const SlabView& slab, bool isTop, Mesh& mesh) {
    const Plane& plane = isTop ? slab.top : slab.bottom;
    const bool isBuried = !source.level().terrainOf(area.sector) &&
                          !area.isAnywhereAbove(plane, source.plane(area.sector, FlatKind::Floor));
    if (isBuried || !area.isAnywhereAbove(source.plane(area.sector, FlatKind::Ceiling), plane)) return;
    // Of two in one plane, which would flicker, the first shows.
    for (const SlabView& earlier : std::span(area.slabs.data(), &slab)) {
        const Plane& other = isTop ? earlier.top : earlier.bottom;
        if (earlier.opacity == 1 && !area.isAnywhereAbove(plane, other) && !area.isAnywhereAbove(other, plane)) return;
    }
    const FlatKind kind = isTop ? slab.topFlat : slab.bottomFlat;
    const Sector& body = source.level().sectors[slab.body];
    const auto add = [&](bool facesUp) {
        const Illumination lit = source.illumination(area.sector, area.lightOn(plane, facesUp));
        addSheet(source,
                 {Item(slab.body, kind), body.flat(kind).texture, plane, facesUp, placementOf(body, kind),
                  1.0 * lit.light, lit.outdoors, lit.tint, lit.fade, lit.giver, &slab},
                 area.filled, mesh);
    };
    add(/*facesUp=*/isTop);
    if (isTop && slab.kind == Slab::Kind::Water) add(/*facesUp=*/false);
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
              1.0 * source.daylightOver(area.sector),
              true},
             fill(outlinesOf(rings)), mesh);
}

}  // namespace

Mesh faceMesh(const MeshSource& source, const Face& face) {
    Mesh mesh;
    for (const Area& area : face.areas) {
        const FilledArea own{area.sector, fill(outlinesOf(area.rings)), slabsIn(source.topology, area.sector)};
        if (own.filled.corners.empty()) continue;
        mesh.vertices.reserve(mesh.vertices.size() + 2 * own.filled.points.size());
        mesh.indices.reserve(mesh.indices.size() + 2 * own.filled.corners.size());
        for (const FlatKind kind : kFlatKinds) addFlat(source, own, kind, mesh);
        for (const SlabView& slab : own.slabs) {
            if (slab.opacity == 0) continue;
            for (const bool isTop : {true, false}) addSlabFace(source, own, slab, isTop, mesh);
        }
        if (source.level().sectors[area.sector].isRoofed()) addRoof(source, area, mesh);
    }
    return mesh;
}

}  // namespace merlon

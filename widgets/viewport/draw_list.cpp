#include "widgets/viewport/draw_list.h"

#include "core/base/sorted.h"
#include "widgets/common/theme.h"

namespace merlon {
namespace {

using Overlays = DrawList<OverlayVertex>;

std::array<float, 4> shadeOf(const Patch& patch) {
    const Float3& normal = patch.normal;
    // Doom darkens walls that run east to west and brightens those across them, which shows corners in even light.
    float factor = brightness(patch.light) * (1 + 0.09F * (normal[0] * normal[0] - normal[1] * normal[1]));
    if (patch.look == Patch::Look::Marker) factor = 0.72F + 0.2F * normal[0] + 0.12F * normal[1] + 0.3F * normal[2];
    const auto channel = [&](unsigned value) { return factor * static_cast<float>(value) / 255; };
    return {channel(redOf(patch.colour)), channel(greenOf(patch.colour)), channel(blueOf(patch.colour)),
            static_cast<float>(patch.look)};
}

std::array<float, 4> floatsOf(const QColor& c) { return {c.redF(), c.greenF(), c.blueF(), c.alphaF()}; }

Float3 positionOf(Point point, double height) {
    return {static_cast<float>(toUnits(point.x)), static_cast<float>(toUnits(point.y)), static_cast<float>(height)};
}

void addRibbon(Overlays& list, const Float3& from, const Float3& to, const QColor& colour, float width) {
    if (from == to) return;
    const auto first = static_cast<std::uint32_t>(list.vertices.size());
    for (const Float3& end : {from, to}) {
        for (const float side : {-1.0F, 1.0F}) {
            list.vertices.push_back(
                {end, {to[0] - from[0], to[1] - from[1], to[2] - from[2], side * (width + 1) / 2}, floatsOf(colour)});
        }
    }
    for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) list.indices.push_back(first + corner);
}

void addPatch(Overlays& list, const Mesh& mesh, const Patch& patch, const QColor& colour, int fillAlpha) {
    const auto first = static_cast<std::uint32_t>(list.vertices.size());
    const std::span<const MeshVertex> vertices = mesh.verticesOf(patch);
    const std::span<const std::uint32_t> indices = mesh.indicesOf(patch);
    for (const MeshVertex& vertex : vertices)
        list.vertices.push_back({vertex.position, {}, floatsOf(withAlpha(colour, fillAlpha))});
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        list.indices.push_back(first + indices[i]);
        edges.emplace_back(indices[i], indices[i % 3 == 2 ? i - 2 : i + 1]);
    }
    sortUnique(edges);
    for (const auto& [from, to] : edges) {
        if (!containsSorted(edges, {to, from}))
            addRibbon(list, vertices[from].position, vertices[to].position, colour, 2);
    }
}

/// From the lowest floor to the highest ceiling at the point.
void addPost(Overlays& list, const Scene& scene, Point point, const QColor& colour) {
    Bounds span;
    for (const WallId wall : scene.topology().walls().endingAt(point)) {
        for (const Facing facing : kFacings) {
            const SectorId sector = scene.topology().level().sectorOn({wall, facing});
            for (const FlatKind kind : kFlatKinds) {
                if (sector) span.add(positionOf(point, scene.source().plane(sector, kind).heightAt(point)));
            }
        }
    }
    if (!span.empty()) addRibbon(list, span.low, span.high, colour, 4);
}

}  // namespace

std::optional<DrawList<SurfaceVertex>> drawListOf(const Scene::Chunk& chunk, Atlas& atlas) {
    DrawList<SurfaceVertex> list;
    for (const auto& [piece, mesh] : chunk.meshes) {
        for (const Patch& patch : mesh.patches) {
            const std::optional<Atlas::Place> place =
                patch.texture ? atlas.placeOf(*patch.texture) : Atlas::Place{0, 0, 1, 1};
            if (!place) return std::nullopt;
            const std::array rectangle{static_cast<float>(place->x), static_cast<float>(place->y),
                                       static_cast<float>(place->width), static_cast<float>(place->height)};
            const std::array<float, 4> shade = shadeOf(patch);
            for (const std::uint32_t index : mesh.indicesOf(patch))
                list.indices.push_back(list.vertices.size() + index);
            for (const MeshVertex& vertex : mesh.verticesOf(patch)) {
                list.vertices.push_back({vertex.position, {vertex.u, vertex.v}, rectangle, shade});
            }
        }
    }
    return list;
}

Overlays highlightOf(const Scene& scene, const Selection& items, const QColor& colour, int fillAlpha) {
    Overlays list;
    const Level& level = scene.topology().level();
    const Selection present = items.existingIn(level);
    for (const auto& [mesh, patch] : scene.patchesOf(present)) addPatch(list, *mesh, *patch, colour, fillAlpha);
    for (const Item& item : present) {
        if (item.vertex()) addPost(list, scene, level.vertices[item.vertex()].at, colour);
        // An opening between level floors has no surface to tint, so its line on the floor is drawn.
        const SectorId sector =
            item.wall() && !item.isSurface() ? level.sectorOn({item.wall(), Facing::Front}) : SectorId();
        if (!sector) continue;
        const Plane floor = scene.source().plane(sector, FlatKind::Floor);
        const auto [from, to] = level.segment(item.wall());
        addRibbon(list, positionOf(from, floor.heightAt(from)), positionOf(to, floor.heightAt(to)), colour, 2);
    }
    return list;
}

Overlays drawListOf(const Overlay& overlay, const Camera& camera) {
    Overlays list;
    for (const auto& [from, to, guide] : overlay.lines) {
        addRibbon(list, positionOf(from.at, from.height), positionOf(to.at, to.height),
                  guide ? theme().hover : theme().accent, guide ? 1 : 3);
    }
    for (const auto& [spot, lit] : overlay.handles) {
        // A knob of one size on the screen, drawn a little nearer than it is so that its floor does not cut it.
        const Vector3 sight = (lifted(spot.at, spot.height) - camera.position) * 0.9;
        const auto end = [&](double way) {
            const Eigen::Vector3f point =
                (camera.position + sight + camera.up() * way * sight.dot(camera.forward())).cast<float>();
            return Float3{point.x(), point.y(), point.z()};
        };
        addRibbon(list, end(-0.026), end(0.026), theme().canvas, 11);
        addRibbon(list, end(-0.022), end(0.022), lit ? theme().hover : theme().camera, 8);
    }
    constexpr double kPinHeight = 20;
    for (const auto& [at, height] : overlay.dots)
        addRibbon(list, positionOf(at, height), positionOf(at, height + kPinHeight), theme().accent, 4);
    return list;
}

}  // namespace merlon

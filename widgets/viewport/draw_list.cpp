#include "widgets/viewport/draw_list.h"

#include <map>
#include <set>

#include "core/base/sorted.h"
#include "core/topology/queries.h"
#include "widgets/framework/theme.h"

namespace merlon {
namespace {

using Overlays = DrawList<OverlayVertex>;

std::optional<Float4> placeIn(Atlas& atlas, const Texture* texture) {
    const std::optional<Atlas::Place> place = texture ? atlas.placeOf(*texture) : Atlas::Place{};
    return place ? std::optional(place->packed()) : std::nullopt;
}

Float4 tinted(Colour colour, Patch::Look look, float opacity = 1) {
    return {shadeOf(colour)[0], shadeOf(colour)[1], shadeOf(colour)[2], packedLook(look, opacity)};
}

Float3 packed(const Exposure& exposure, float nearness) {
    return {brightness(exposure.light), static_cast<float>(exposure.airBits()), nearness};
}

std::array<float, 4> channelsOf(const QColor& c) { return {c.redF(), c.greenF(), c.blueF(), c.alphaF()}; }

Float3 positionOf(Point point, double height) {
    return {static_cast<float>(toUnits(point.x)), static_cast<float>(toUnits(point.y)), static_cast<float>(height)};
}

void addRibbon(Overlays& list, const Float3& from, const Float3& to, const QColor& colour, float width) {
    if (from == to) return;
    const auto first = static_cast<std::uint32_t>(list.vertices.size());
    for (const Float3& end : {from, to}) {
        for (const float side : {-1.0F, 1.0F}) {
            list.vertices.push_back(
                {end, {to[0] - from[0], to[1] - from[1], to[2] - from[2], side * (width + 1) / 2}, channelsOf(colour)});
        }
    }
    for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) list.indices.push_back(first + corner);
}

using Rim = std::vector<std::pair<Float3, Float3>>;

/// Tints the patch, and adds the edges of its triangles to the rim, if there is one.
void addPatch(Overlays& list, Rim* rim, const Mesh& mesh, const Patch& patch, const QColor& colour, int fillAlpha) {
    const auto first = static_cast<std::uint32_t>(list.vertices.size());
    const std::span<const MeshVertex> vertices = mesh.verticesOf(patch);
    const std::span<const std::uint32_t> indices = mesh.indicesOf(patch);
    for (const MeshVertex& vertex : vertices)
        list.vertices.push_back({vertex.position, {}, channelsOf(withAlpha(colour, fillAlpha))});
    for (std::size_t i = 0; i < indices.size(); ++i) {
        list.indices.push_back(first + indices[i]);
        if (rim)
            rim->emplace_back(vertices[indices[i]].position, vertices[indices[i % 3 == 2 ? i - 2 : i + 1]].position);
    }
}

/// Draws those of the edges that no two triangles share.
void addOutline(Overlays& list, Rim rim, const QColor& colour) {
    sortUnique(rim);
    for (const auto& [from, to] : rim) {
        if (!containsSorted(rim, {to, from})) addRibbon(list, from, to, colour, 2);
    }
}

void addDraped(Overlays& list, const Topology& topology, const Segment& segment, double lift, const QColor& colour) {
    const std::vector<Overlay::Spot> spots = drapedLine(topology, segment);
    for (std::size_t i = 1; i < spots.size(); ++i)
        addRibbon(list, positionOf(spots[i - 1].at, spots[i - 1].height + lift),
                  positionOf(spots[i].at, spots[i].height + lift), colour, 2);
}

/// Terrain is too large to tint, and is only outlined.
void addGroundOutline(Overlays& list, const Topology& topology, SectorId sector, const QColor& colour) {
    for (const WallSide side : sidesOf(topology.level(), {sector}))
        addDraped(list, topology, topology.level().segment(side), topology.level().sectors[sector].floor.height,
                  colour);
}

/// From the lowest floor to the highest ceiling at the point.
void addPost(Overlays& list, const Scene& scene, Point point, const QColor& colour) {
    Bounds span;
    for (const WallId wall : scene.topology().walls().endingAt(point)) {
        for (const Facing facing : kFacings) {
            const SectorId sector = scene.topology().level().sectorOn({wall, facing});
            for (const FlatKind kind : kFlatKinds) {
                constexpr double kOnOpenGround = 96;
                if (scene.topology().level().isOpenGround(sector)) {
                    span.add(positionOf(point, scene.source().height(sector, FlatKind::Floor, point) +
                                                   (kind == FlatKind::Floor ? 0 : kOnOpenGround)));
                } else if (sector) {
                    span.add(positionOf(point, scene.source().height(sector, kind, point)));
                }
            }
        }
    }
    if (!span.empty()) addRibbon(list, span.low, span.high, colour, 4);
}

}  // namespace

float ChartNumbers::of(const ChartKey& key, const Lightmap& lightmap) {
    if (lightmap.empty()) return 0;
    const std::int32_t number = lightmap.numberOf(key);
    if (number == 0) missing_.push_back(key);
    return static_cast<float>(number);
}

bool ChartNumbers::areOutdated(const Lightmap& lightmap) {
    return std::exchange(checked_, lightmap.revision()) != lightmap.revision() &&
           std::ranges::any_of(missing_, [&](const ChartKey& key) { return lightmap.find(key) != nullptr; });
}

std::optional<DrawList<SurfaceVertex>> drawListOf(const ChunkGroup& group, const TextureClock& clock,
                                                  const std::vector<Scene::Piece>& live, Atlas& atlas,
                                                  const Lightmap& lightmap, ChartNumbers& numbers) {
    std::vector<const Mesh*> meshes;
    for (const auto* entry : group.chunks) {
        for (const auto& [piece, mesh] : *entry->second.meshes) {
            if (!containsSorted(live, piece)) meshes.push_back(&mesh);
        }
    }
    DrawList<SurfaceVertex> list;
    for (const Mesh* mesh : meshes) {
        for (const Patch& patch : mesh->patches) {
            if (patch.look == Patch::Look::Ground) continue;
            const std::optional<Float4> place = placeIn(atlas, clock.textureOn(patch));
            if (!place) return std::nullopt;
            const Float4 shade = tinted(patch.tint, patch.look, patch.opacity);
            const Float3 exposure = packed(patch.exposure(), 1);
            const float chart = numbers.of(patch.chart, lightmap);
            for (const std::uint32_t index : mesh->indicesOf(patch))
                list.indices.push_back(list.vertices.size() + index);
            for (const MeshVertex& vertex : mesh->verticesOf(patch)) {
                list.vertices.push_back(
                    {vertex.position, {vertex.u, vertex.v}, *place, shade, patch.normal, exposure, chart});
            }
        }
    }
    return list;
}

DrawList<SurfaceVertex> drawListOf(const sim::Drawing& drawing) {
    DrawList<SurfaceVertex> list{drawing.vertices, drawing.indices};
    list.indices.insert(list.indices.end(), drawing.translucent.begin(), drawing.translucent.end());
    return list;
}

std::optional<DrawList<SurfaceVertex>> drawListOf(const ModelMesh& mesh, Atlas& atlas) {
    DrawList<SurfaceVertex> list{std::vector<SurfaceVertex>(mesh.vertices.size()), mesh.indices};
    for (const ModelMesh::Part& part : mesh.parts) {
        const std::optional<Float4> place = placeIn(atlas, part.shown);
        if (!place) return std::nullopt;
        const std::span<const std::uint32_t> own = std::span(mesh.indices).subspan(part.firstIndex, part.indexCount);
        for (const std::uint32_t index : own) {
            const auto& [position, normal, u, v, colour] = mesh.vertices[index];
            list.vertices[index] = {
                position,
                {u, v},
                *place,
                tinted(colour, part.masked ? Patch::Look::Masked : Patch::Look::Solid, part.opacity),
                normal};
        }
        if (part.twoSided) list.indices.insert(list.indices.end(), own.rbegin(), own.rend());
    }
    return list;
}

DrawList<GroundDrawVertex> drawListOf(const GroundView::Piece& piece, const MeshSource& source,
                                      const Lightmap& lightmap, ChartNumbers& numbers) {
    DrawList<GroundDrawVertex> list;
    for (const GroundMesh& mesh : piece.meshes) {
        const Exposure own = source.groundExposure(mesh.sector);
        const Float3 exposure{brightness(own.light), own.outdoors ? 1.0F : 0.0F,
                              numbers.of(ChartKey::floorOf(mesh.sector.value), lightmap)};
        for (const std::uint32_t index : mesh.indices) list.indices.push_back(list.vertices.size() + index);
        for (const GroundVertex& vertex : mesh.vertices) list.vertices.push_back({vertex, exposure});
    }
    return list;
}

std::optional<GroundLook> lookOf(const GroundPalette& palette, Atlas& atlas) {
    GroundLook look{};
    for (std::size_t i = 0; i < kGroundLayers; ++i) {
        const Texture& texture = *palette.textures.at(i);
        const std::optional<Float4> place = placeIn(atlas, &texture);
        if (!place) return std::nullopt;
        const auto perUnit = static_cast<float>(1 / texture.width());
        look.places.at(i) = *place;
        look.means.at(i) = {palette.means.at(i)[0], palette.means.at(i)[1], palette.means.at(i)[2]};
        look.scales.at(i) = {perUnit, static_cast<float>(1 / texture.height()), std::log2((*place)[2] * perUnit)};
    }
    return look;
}

bool addSprite(DrawList<SurfaceVertex>& list, const Prop& prop, const Vector3& eye, Atlas& atlas,
               const Lightmap& lightmap) {
    const std::optional<Billboard> board = prop.billboard(eye);
    if (!board || !prop.sprite) return true;
    const std::optional<Float4> place = placeIn(atlas, board->texture);
    if (!place) return false;
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) list.indices.push_back(list.vertices.size() + corner);
    for (const auto& [position, u, v] : board->corners) {
        list.vertices.push_back({position,
                                 {u, v},
                                 *place,
                                 tinted(prop.sprite->tint, Patch::Look::Masked),
                                 board->normal,
                                 packed(prop.exposure, prop.sprite->nearness),
                                 static_cast<float>(lightmap.numberOf(prop.chart))});
    }
    return true;
}

Instance instanceOf(const Prop& prop, const Lightmap& lightmap) {
    const auto [brightness, outdoors, nearness] = packed(prop.exposure, prop.nearness);
    const Shade tint = shadeOf(prop.tint);
    Instance instance{.tint = {tint[0], tint[1], tint[2]},
                      .chart = static_cast<float>(lightmap.numberOf(prop.chart)),
                      .exposure = {brightness, outdoors, nearness, prop.isMarker() ? 1.0F : 0.0F}};
    for (int row = 0; row < 3; ++row) {
        const auto [x, y, z] = floatsOf(prop.meshPose.rotation.row(row).transpose().cwiseProduct(prop.meshPose.scale));
        instance.rows.at(row) = {x, y, z, static_cast<float>(prop.meshPose.position[row])};
    }
    return instance;
}

Overlays drawListOf(const DebugDraw& shapes, const Camera& camera) {
    Overlays list;
    const Vector3 ahead = camera.forward();
    for (const auto& [from, to, third, style] : shapes.elements()) {
        // What is on top is drawn close to the eye, along the same lines of sight.
        const double depth =
            std::min(ahead.dot(vectorOf(from) - camera.position), ahead.dot(vectorOf(to) - camera.position));
        const double share = style.onTop && depth > 16 ? 16 / depth : 1;
        const auto placed = [&](const Float3& point) {
            return floatsOf(camera.position + (vectorOf(point) - camera.position) * share);
        };
        const QColor colour = QColor::fromRgba(style.colour);
        if (!third) {
            addRibbon(list, placed(from), placed(to), colour, style.width);
            continue;
        }
        for (const Float3& corner : {from, to, *third}) {
            list.indices.push_back(list.vertices.size());
            list.vertices.push_back({placed(corner), {}, channelsOf(colour)});
        }
    }
    return list;
}

Overlays highlightOf(const Scene& scene, const Selection& items, const QColor& colour, int fillAlpha) {
    Overlays list;
    const Level& level = scene.topology().level();
    const Selection present = items.existingIn(level);
    // So many outlines would take long to find and to draw, and would hide the level. A stronger tint stands in.
    constexpr std::size_t kMostOutlined = 1000;
    const bool isOutlined = items.size() <= kMostOutlined;
    std::set<SectorId> grounds;
    // A slab is in as many pieces as it has sectors under it, and water has a face each way.
    std::map<std::pair<Item, bool>, Rim> rims;
    for (const auto& [mesh, patch] : scene.patchesOf(present)) {
        if (patch->look != Patch::Look::Ground) {
            addPatch(list, isOutlined ? &rims[{patch->item, patch->normal[2] < 0}] : nullptr, *mesh, *patch, colour,
                     isOutlined ? fillAlpha : 2 * fillAlpha);
        } else if (grounds.insert(patch->item.sector()).second) {
            addGroundOutline(list, scene.topology(), patch->item.sector(), colour);
        }
    }
    for (auto& [surface, rim] : rims) addOutline(list, std::move(rim), colour);
    for (const Item& item : present) {
        if (item.vertex()) addPost(list, scene, level.vertices[item.vertex()].at, colour);
        // An opening between level floors has no surface to tint, so its line on the floor is drawn.
        const SectorId sector =
            item.wall() && !item.isSurface() ? level.sectorOn({item.wall(), Facing::Front}) : SectorId();
        if (!sector || !isOutlined) continue;
        if (level.terrainOf(sector)) {
            addDraped(list, scene.topology(), level.segment(item.wall()), level.sectors[sector].floor.height, colour);
            continue;
        }
        const Plane floor = scene.source().plane(sector, FlatKind::Floor);
        const auto [from, to] = level.segment(item.wall());
        addRibbon(list, positionOf(from, floor.heightAt(from)), positionOf(to, floor.heightAt(to)), colour, 2);
    }
    return list;
}

Overlays drawListOf(const Ghost::Shape& ghost) {
    Overlays list;
    for (const auto& [line, floor, ceiling, isOpening] : ghost.walls) {
        addRibbon(list, positionOf(line.from, floor), positionOf(line.to, floor), theme().active, isOpening ? 1 : 2);
        if (!isOpening)
            addRibbon(list, positionOf(line.from, ceiling), positionOf(line.to, ceiling), theme().active, 1);
    }
    return list;
}

Overlays drawListOf(const Overlay& overlay, const Camera& camera) {
    Overlays list;
    for (const auto& [from, to, guide] : overlay.lines) {
        addRibbon(list, positionOf(from.at, from.height), positionOf(to.at, to.height),
                  guide ? theme().hover : theme().active, guide ? 1 : 3);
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
        addRibbon(list, positionOf(at, height), positionOf(at, height + kPinHeight), theme().active, 4);
    return list;
}

}  // namespace merlon

#include "core/export/game/surfaces.h"

#include <set>

#include "core/compile/sim_world.h"
#include "core/formats/image/image_codec.h"
#include "core/level/texture_placement.h"
#include "core/render/ground_colours.h"
#include "core/render/rasteriser.h"
#include "core/scene/ground_mesh.h"
#include "core/sim/collision_world.h"

namespace merlon {
namespace {

constexpr std::int32_t kFixed = -1;

/// What a vertex of the moving mesh goes with. Floors and ceilings are numbered as the game's shifts are.
struct Ties {
    std::int32_t follows = kFixed;
    std::int32_t pegged = kFixed;
    double repeatsToAUnit = 0;
    /// The vertex that it may not sink below.
    std::int32_t above = kFixed;
    std::int32_t switchWall = kFixed;
    std::int32_t thrownMaterial = kFixed;
};

std::int32_t shiftOf(SectorId sector, FlatKind kind) {
    return static_cast<std::int32_t>(2 * sector.value + (kind == FlatKind::Ceiling));
}
std::int32_t exposureOf(const Exposure& exposure) {
    return static_cast<std::int32_t>(std::clamp(exposure.light, 0, 255) | exposure.airBits() << 8);
}

class SurfacePacker {
public:
    SurfacePacker(const Scene& scene, const sim::World& world, Materials& materials)
        : scene_(scene), level_(scene.topology().level()), materials_(materials) {
        const sim::CollisionWorld collisionWorld(sim::World{.sectors = world.sectors, .walls = world.walls});
        std::set<std::tuple<std::int32_t, std::int32_t, int>> seen;
        for (const sim::Action& action : world.actions) {
            if (action.kind != sim::Action::kMove && action.kind != sim::Action::kStairs) continue;
            if (!seen.emplace(action.firstTarget, action.targetCount, action.kind).second) continue;
            for (const std::int32_t first : std::span(world.targets).subspan(action.firstTarget, action.targetCount)) {
                for (const std::int32_t sector :
                     action.kind == sim::Action::kStairs ? collisionWorld.stairFrom(first) : std::vector{first})
                    movers_.emplace(sector);
            }
        }
        for (const auto& [key, chunk] : scene.chunks()) {
            for (const auto& [piece, mesh] : chunk.meshes) {
                for (const Patch& patch : mesh.patches) addPatch(mesh, patch);
            }
        }
        for (const auto& [id, wall] : level_.walls) {
            for (const Facing facing : kFacings) {
                if (level_.side({id, facing}) && moves({id, facing})) addPanels({id, facing});
            }
        }
        still.weld();
    }

    WholeMesh still{8};
    WholeMesh moving{14};

private:
    [[nodiscard]] bool moves(WallSide side) const {
        return movers_.contains(level_.sectorOn(side)) || movers_.contains(level_.sectorOn(side.other()));
    }

    void addVertex(const MeshVertex& vertex, const Patch& patch, const Ties* ties) {
        std::vector<std::int32_t>& values = (ties ? moving : still).values;
        for (const float along : vertex.position) values.push_back(quantised(along, kStepsToAUnit));
        values.insert(values.end(), {quantised(vertex.u, kStepsToARepeat), quantised(vertex.v, kStepsToARepeat),
                                     materials_.numberOf(patch.texture, patch.look, patch.opacity, patch.tint),
                                     packedNormal(patch.normal), exposureOf(patch.exposure())});
        if (ties)
            values.insert(values.end(), {ties->follows, ties->pegged, quantised(ties->repeatsToAUnit, 1 << 20),
                                         ties->above, ties->switchWall, ties->thrownMaterial});
    }

    Ties switchTies(const Patch& patch) {
        const bool acts = patch.item.tier() && patch.item.side().facing == Facing::Front &&
                          level_.walls[patch.item.wall()].action.special != 0;
        const Name other = acts ? thrownTexture(patch.textureName, scene_.assets()->textures) : Name();
        if (other.empty()) return {};
        return {.switchWall = static_cast<std::int32_t>(patch.item.wall().value),
                .thrownMaterial = materials_.numberOf(&scene_.assets()->textures.get(other, TextureUse::Wall),
                                                      patch.look, patch.opacity, patch.tint)};
    }

    /// An edge's upper corners go with the slab's top and its lower ones with the underside. Its texture hangs from the
    /// top.
    void addSlabPatch(const Mesh& mesh, const Patch& patch) {
        const bool moves = movers_.contains(patch.slab);
        WholeMesh& into = moves ? moving : still;
        const Bounds bounds = scene_.boundsOf(mesh, patch);
        for (const std::uint32_t index : mesh.indicesOf(patch)) into.indices.push_back(into.vertexCount() + index);
        for (const MeshVertex& vertex : mesh.verticesOf(patch)) {
            const bool isUpper = vertex.position[2] > centreOf(bounds).z();
            Ties ties{shiftOf(patch.slab, patch.item.flat().value_or(isUpper ? FlatKind::Ceiling : FlatKind::Floor))};
            if (!patch.item.flat()) {
                ties.pegged = shiftOf(patch.slab, FlatKind::Ceiling);
                ties.repeatsToAUnit = edgePlacementOf(level_.sectors[patch.slab]).scaleY / patch.texture->height();
            }
            addVertex(vertex, patch, moves ? &ties : nullptr);
        }
    }

    void addPatch(const Mesh& mesh, const Patch& patch) {
        if (patch.look == Patch::Look::Ground) return;
        if (patch.slab) return addSlabPatch(mesh, patch);
        // What is above a roof stays where it is.
        if (patch.item.tier() && patch.look == Patch::Look::Solid && moves(patch.item.side()) &&
            (!patch.outdoors || level_.sectors[level_.sectorOn(patch.item.side())].ceiling.isSky()))
            return;
        Ties ties = switchTies(patch);
        if (const auto kind = patch.item.flat(); kind && movers_.contains(patch.item.sector()))
            ties.follows = shiftOf(patch.item.sector(), *kind);
        WholeMesh& into = ties.follows != kFixed || ties.switchWall != kFixed ? moving : still;
        for (const std::uint32_t index : mesh.indicesOf(patch)) into.indices.push_back(into.vertexCount() + index);
        for (const MeshVertex& vertex : mesh.verticesOf(patch))
            addVertex(vertex, patch, &into == &moving ? &ties : nullptr);
    }

    /// Beside a sector that moves, every tier is there from the start, if only with no height.
    void addPanels(WallSide side) {
        const Wall& wall = level_.walls[side.wall];
        const SectorId near = level_.sectorOn(side);
        const SectorId far = level_.sectorOn(side.other());
        const std::int32_t floor = shiftOf(near, FlatKind::Floor);
        const std::int32_t ceiling = shiftOf(near, FlatKind::Ceiling);
        const bool underSky = level_.sectors[near].ceiling.isSky();
        const std::int32_t top = far && underSky && level_.sectors[far].isRoofed() ? kFixed : ceiling;
        if (level_.isHorizon(side.wall)) return;
        if (!far || wall.closed)
            return addPanel(side, Tier::Middle, floor, top, wall.has(kLowerUnpegged) ? floor : top);
        addPanel(side, Tier::Lower, floor, shiftOf(far, FlatKind::Floor),
                 wall.has(kLowerUnpegged) ? ceiling : shiftOf(far, FlatKind::Floor));
        if (!underSky || !level_.sectors[far].ceiling.isSky())
            addPanel(side, Tier::Upper, shiftOf(far, FlatKind::Ceiling), top,
                     wall.has(kUpperUnpegged) ? ceiling : shiftOf(far, FlatKind::Ceiling));
    }

    /// A `top` that is fixed is the roof beyond.
    void addPanel(WallSide which, Tier tier, std::int32_t bottom, std::int32_t top, std::int32_t pegged) {
        const Side& side = *level_.side(which);
        const Segment segment = level_.segment(which);
        if (side.texture(tier).empty() || segment.from == segment.to) return;
        const Texture& texture = scene_.assets()->textures.get(side.texture(tier), TextureUse::Wall);
        const TexturePlacement placed = placementOf(side, tier);
        const double tall = texture.height() / placed.scaleY;
        const double textureTop =
            peggedTop(level_, which, tier, std::abs(tall)) + (side.offsetY + placed.offsetY) / placed.scaleY;
        const Vector3 along = lifted(segment.to - segment.from, 0) / segment.length();
        const std::vector<SlabView> slabs = slabsIn(scene_.topology(), side.sector);
        const double foot = scene_.source().height(side.sector, FlatKind::Floor, segment.middle());
        const Illumination lit =
            scene_.source().illumination(side.sector, lightSourceAt(slabs, segment.middle(), foot + 1));
        const Patch patch{Item(which, tier),
                          Patch::Look::Solid,
                          side.texture(tier),
                          &texture,
                          lit.light,
                          lit.outdoors,
                          floatsOf({along.y(), -along.x(), 0}),
                          lit.tint,
                          lit.fade};
        const auto first = static_cast<std::int32_t>(moving.vertexCount());
        for (const std::int32_t corner : {0, 1, 2, 0, 2, 3}) moving.indices.push_back(first + corner);
        for (int corner = 0; corner < 4; ++corner) {
            const bool atEnd = corner == 1 || corner == 2;
            const Point at = atEnd ? segment.to : segment.from;
            Ties ties = switchTies(patch);
            ties.follows = corner < 2 ? bottom : top;
            ties.pegged = pegged;
            ties.repeatsToAUnit = 1 / tall;
            ties.above = corner < 2 ? kFixed : first + 3 - corner;
            const double height =
                ties.follows == kFixed
                    ? scene_.source().roof(level_.sectorOn(which.other())).heightAt(at)
                    : scene_.source().height(SectorId(ties.follows / 2), kFlatKinds.at(ties.follows % 2), at);
            const double run = (atEnd ? segment.length() : 0) * placed.scaleX + side.offsetX + placed.offsetX;
            addVertex({floatsOf(lifted(at, height)), static_cast<float>(run / texture.width()),
                       static_cast<float>((textureTop - height) / tall)},
                      patch, &ties);
        }
    }

    const Scene& scene_;
    const Level& level_;
    Materials& materials_;
    std::set<SectorId> movers_;
};

Json packedGround(const Scene& scene, TerrainId id, double error, Materials& materials, Blobs& blobs) {
    const Topology& topology = scene.topology();
    const Terrain& ground = *topology.ground(id);
    WholeMesh whole{5};
    for (const auto& [faceId, face] : topology.faces()) {
        for (const Area& area : face->areas) {
            const Sector& sector = topology.level().sectors[area.sector];
            const GroundMesh mesh = sector.terrain == id ? simplifiedGround(topology, area, error) : GroundMesh();
            for (const std::uint32_t index : mesh.indices) whole.indices.push_back(whole.vertexCount() + index);
            for (const GroundVertex& vertex : mesh.vertices) {
                for (const float along : vertex.position) whole.values.push_back(quantised(along, kStepsToAUnit));
                whole.values.insert(whole.values.end(),
                                    {packedNormal(vertex.normal), exposureOf({sector.light, sector.ceiling.isSky()})});
            }
        }
    }
    whole.weld();

    constexpr int kMostAcross = 2048;
    const int stride = (std::max(ground.samples.columns(), ground.samples.rows()) - 2) / kMostAcross + 1;
    Image shares((ground.samples.columns() - 1) / stride + 1, (ground.samples.rows() - 1) / stride + 1);
    Window{0, 0, shares.width - 1, shares.height - 1}.each([&](int column, int row) {
        const GroundSpot spot = spotAt(ground, column * stride, row * stride);
        shares.at(column, row) = colourOf({spot.shares[1], spot.shares[2], spot.shares[3]});
    });
    const GroundPalette palette(ground, *scene.assets());
    std::vector<Json> layers;
    for (std::size_t i = 0; i < kGroundLayers; ++i) {
        const Texture* texture = palette.textures.at(i);
        layers.push_back(jsonNumbers({1.0 * materials.numberOf(texture), texture->width(), texture->height(),
                                      palette.means.at(i)[0], palette.means.at(i)[1], palette.means.at(i)[2]}));
    }
    Json line;
    line["mesh"] = blobs.mesh("terrain", whole);
    line["shares"] = blobs.plain("terrain", encodePng(shares));
    line["layers"] = layers;
    line["frame"] = jsonNumbers({toUnits(ground.origin.x), toUnits(ground.origin.y), toUnits(ground.cell) * stride});
    return line;
}

}  // namespace

void packSurfaces(const Scene& scene, const sim::World& world, double terrainError, Materials& materials, Blobs& blobs,
                  Json& out) {
    const SurfacePacker packer(scene, world, materials);
    std::vector<Json> grounds;
    for (const auto& [id, box] : groundBoxes(scene.topology()))
        grounds.push_back(packedGround(scene, id, terrainError, materials, blobs));
    out["still"] = blobs.mesh("walls and floors", packer.still);
    out["moving"] = blobs.mesh("walls and floors", packer.moving);
    out["grounds"] = grounds;
}

}  // namespace merlon

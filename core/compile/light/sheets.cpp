#include "core/compile/light/sheets.h"

#include <bit>

#include "core/compile/light/polygon.h"

namespace merlon::bake {
namespace {

constexpr float kProbeHeight = 40;

std::uint64_t mixedIn(std::uint64_t hash, float value) {
    hash = (hash ^ std::bit_cast<std::uint32_t>(value)) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/// A glowing surface is lamps, one to each square of a grid, which is coarser on a vast surface.
std::vector<Lamp> glowOf(const Sheet& sheet) {
    constexpr float kMostLamps = 256;
    constexpr float kStrength = 0.4F;
    const Vec normal = vecOf(sheet.look.normal);
    const bool isUpright = std::abs(normal.z()) < 0.01F;
    const auto flattened = [&](const Vec& point) {
        return isUpright ? Vec2(point.y() * normal.x() - point.x() * normal.y(), point.z()) : Vec2(point.head<2>());
    };
    float area = 0;
    for (std::size_t i = 0; i < sheet.hashes.size(); ++i)
        area += (sheet.corner(i, 1) - sheet.corner(i, 0)).cross(sheet.corner(i, 2) - sheet.corner(i, 0)).norm() / 2;
    float side = 64;
    while (area > kMostLamps * side * side) side *= 2;
    // The sum of the pieces' middles, each times its area, and last the area.
    std::map<std::pair<int, int>, Eigen::Vector4d> squares;
    for (std::size_t i = 0; i < sheet.hashes.size(); ++i) {
        const Triangle triangle({sheet.corner(i, 0), sheet.corner(i, 1), sheet.corner(i, 2)},
                                [&](const Vec& point) { return Vec2(flattened(point) / side); });
        triangle.eachCell(triangle.cells(), [&](int x, int y, const Piece& piece) {
            Eigen::Vector4d& sum = squares.try_emplace({x, y}, Eigen::Vector4d::Zero()).first->second;
            sum += Eigen::Vector4d(triangle.pointAt(piece.middle).cast<double>().homogeneous()) * piece.area;
        });
    }
    std::vector<Lamp> lamps;
    for (const auto& [square, sum] : squares) {
        const Light colour = lightIn(sheet.look.colour) * kStrength * static_cast<float>(sum.w());
        lamps.push_back({{.position = floatsOf(sum.hnormalized() + 2 * vectorOf(sheet.look.normal)),
                          .range = 4 * side,
                          .colour = {colour[0], colour[1], colour[2]},
                          .direction = sheet.look.normal,
                          .edge = 0}});
    }
    return lamps;
}

bool isShut(const Level& level, SectorId id) {
    const Sector* sector = level.sectors.find(id);
    return sector && !level.terrainOf(id) && sector->ceiling.height <= sector->floor.height;
}

bool isWalkedOn(const Patch& patch) {
    return patch.item.flat() && patch.isReal() && patch.normal[2] > 0 && patch.look != Patch::Look::Water;
}

// It goes only by what shows in the mesh, since a sheet is made again only when that changes.
void addProbes(const Topology& topology, const Scene::Piece& piece, const Mesh& mesh, const Patch& patch,
               Sheet::Look& look) {
    const SectorId host = patch.slab ? topology.face(FaceId(piece.id)).sector : patch.item.sector();
    if (!host) return;
    const Vec corner = vecOf(mesh.verticesOf(patch)[0].position);
    const auto isLowerStorey = [&](const Patch& other) {
        return other.slab && isWalkedOn(other) &&
               vecOf(other.normal).dot(corner - vecOf(mesh.verticesOf(other)[0].position)) > 0.01F;
    };
    look.probes = ChartKey::probesOf(host.value);
    if (patch.slab)
        look.probes.rank = static_cast<std::uint16_t>(2 + 2 * std::ranges::count_if(mesh.patches, isLowerStorey));
    const Sector& sector = topology.level().sectors[host];
    const double headroom =
        sector.ceiling.isSky() ? 0 : sector.ceiling.height - (patch.slab ? corner.z() : sector.floor.height);
    look.probeHeight = headroom > 0 ? std::min(kProbeHeight, static_cast<float>(headroom / 2)) : kProbeHeight;
}

Sheet::Look lookOf(const Level& level, const Patch& patch, const Settings& settings) {
    Sheet::Look look{.chart = patch.chart, .normal = patch.normal, .isOutdoors = patch.outdoors};
    look.colour = multiplied(meanOf(*patch.texture), patch.tint);
    look.glows = settings.glows(patch.textureName);
    if (look.glows) look.ownLight = 1 - brightness(patch.light);
    if (patch.opacity < 1 || patch.look == Patch::Look::Water) {
        look.role = Sheet::Role::Clear;
    } else if (patch.isMasked() && patch.texture->hasHoles()) {
        look.holes = patch.texture;
    }
    const SectorId beyond =
        patch.item.tier() == Tier::Upper && !patch.slab ? level.sectorOn(patch.item.side().other()) : SectorId();
    if (isShut(level, beyond)) look.shutter = {Dimmer::kDoor, static_cast<std::int32_t>(beyond.value), 0};
    return look;
}

}  // namespace

Colour meanOf(const Texture& texture) {
    constexpr int kOnePixel = 16;
    return texture.mip(kOnePixel).at(0, 0);
}

Sheet::Sheet(const Look& own, std::vector<MeshVertex> triangles) : look(own), corners(std::move(triangles)) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        MeshVertex& vertex = corners[i];
        if (!look.holes) vertex.u = vertex.v = 0;
        if (i % 3 == 0) hashes.push_back(1);
        for (const float value : {vertex.position[0], vertex.position[1], vertex.position[2], vertex.u, vertex.v})
            hashes.back() = mixedIn(hashes.back(), value);
    }
    for (const std::uint64_t each : hashes) hash += each;
    if (look.glows) lamps = glowOf(*this);
}

Sheets sheetsOf(const Scene& scene, const Scene::Chunk& chunk, const Settings& settings) {
    const Level& level = scene.topology().level();
    Sheets sheets;
    for (const auto& [piece, mesh] : *chunk.meshes) {
        for (const Patch& patch : mesh.patches) {
            const bool isSky = patch.look == Patch::Look::Sky && !settings.layout.isOpenAir;
            // The underside of a shut door lies on its floor, and takes light from the probes once it has risen.
            const bool isUnderside =
                patch.item.flat() == FlatKind::Ceiling && !patch.slab && isShut(level, patch.item.sector());
            if (!isSky && (!patch.isReal() || isUnderside)) continue;
            std::vector<MeshVertex> corners;
            for (const std::uint32_t index : mesh.indicesOf(patch)) corners.push_back(mesh.verticesOf(patch)[index]);
            if (corners.empty()) continue;
            Sheet::Look look =
                isSky ? Sheet::Look{.role = Sheet::Role::Sky, .normal = patch.normal} : lookOf(level, patch, settings);
            if (isWalkedOn(patch)) addProbes(scene.topology(), piece, mesh, patch, look);
            sheets.push_back(std::make_shared<Sheet>(look, std::move(corners)));
        }
    }
    return sheets;
}

Sheets sheetsOf(const Scene& scene, const GroundBlock& block) {
    const Topology& topology = scene.topology();
    const Name texture = topology.ground(block.terrain)->layers[0].texture;
    Sheets sheets;
    for (const GroundMesh& mesh : groundMeshes(topology, block)) {
        std::vector<MeshVertex> corners;
        for (const std::uint32_t index : mesh.indices) corners.push_back({mesh.vertices[index].position, 0, 0});
        const Sheet::Look look{.role = block.level == 0 ? Sheet::Role::Ground : Sheet::Role::FarGround,
                               .chart = ChartKey::floorOf(mesh.sector.value),
                               .probes = ChartKey::probesOf(mesh.sector.value),
                               .probeHeight = kProbeHeight,
                               .normal = {0, 0, 1},
                               .isOutdoors = topology.level().sectors[mesh.sector].ceiling.isSky(),
                               .ground = mesh.sector,
                               .colour = meanOf(scene.assets()->textures.get(texture, TextureUse::Flat))};
        sheets.push_back(std::make_shared<Sheet>(look, std::move(corners)));
    }
    return sheets;
}

std::vector<GroundBlock> groundBlocksOf(const Topology& topology) {
    constexpr int kMostCells = 384;
    std::vector<GroundBlock> blocks;
    for (const auto& [id, box] : groundBoxes(topology)) {
        const Window cells = windowAround(*topology.ground(id), box);
        int level = 0;
        while (std::max(cells.east - cells.west, cells.north - cells.south) >> level > kMostCells) ++level;
        const auto blockOf = [&](int sample) {
            return static_cast<int>(std::floor(1.0 * sample / (GroundBlock::kCells << level)));
        };
        for (int row = blockOf(cells.south); row <= blockOf(cells.north); ++row) {
            for (int column = blockOf(cells.west); column <= blockOf(cells.east); ++column)
                blocks.push_back({id, level, column, row});
        }
    }
    return blocks;
}

std::optional<Body> bodyOf(const Prop& prop) {
    if (!prop.shadow || prop.mesh->indices.empty()) return std::nullopt;
    return Body{.id = prop.id,
                .mesh = prop.mesh,
                .pose = prop.meshPose,
                .bounds = prop.meshPose.toWorld(prop.mesh->bounds),
                .tint = prop.tint,
                .isOutdoors = prop.exposure.outdoors,
                .isStill = prop.chart.kind == ChartKey::Kind::Model,
                .shutter = *prop.shadow};
}

}  // namespace merlon::bake

#include "tests/support/levels.h"

#include <QDir>

#include "core/edit/kernel/wall_finishing.h"
#include "core/level/texture_placement.h"
#include "core/operations/operations.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/resources.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

/// Face ids depend on the order of edits, so faces and their meshes are compared by where they start.
std::map<Segment, std::pair<const Face*, Mesh>> facesByPlace(const Scene& scene) {
    std::map<std::uint32_t, Mesh> meshes;
    for (const auto& [key, chunk] : scene.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            if (piece.kind == Scene::Piece::Kind::Face) meshes[piece.id] = mesh;
        }
    }
    std::map<Segment, std::pair<const Face*, Mesh>> faces;
    for (const auto& [id, face] : scene.topology().faces()) {
        faces[face->isOutside() ? Segment() : face->rings[0]->segment(0)] = {&*face, meshes[id.value]};
        meshes.erase(id.value);
    }
    if (!meshes.empty()) throw std::runtime_error("a mesh has outlived its face");
    return faces;
}

std::map<Scene::Piece, Mesh> otherMeshes(const Scene& scene) {
    std::map<Scene::Piece, Mesh> meshes;
    for (const auto& [key, chunk] : scene.chunks()) meshes.insert(chunk.meshes->begin(), chunk.meshes->end());
    std::erase_if(meshes, [](const auto& entry) { return entry.first.kind == Scene::Piece::Kind::Face; });
    return meshes;
}

}  // namespace

void PrintTo(const Point& point, std::ostream* out) { *out << pointText(point); }
void PrintTo(const Name& name, std::ostream* out) { *out << name.text(); }
void PrintTo(const Defect& defect, std::ostream* out) {
    *out << "defect " << static_cast<int>(defect.kind) << " at " << pointText(defect.at);
}

void must(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
        text.replace(at, old.size(), with);
    return text;
}

Box box(double x0, double y0, double x1, double y1) { return Box::of(pointAt(x0, y0), pointAt(x1, y1)); }

std::vector<Point> corners(double x0, double y0, double x1, double y1) {
    return Stroke::rectangle(box(x0, y0, x1, y1)).points;
}

const AssetsPtr& starterAssets() {
    static Warnings warnings;
    static const AssetsPtr assets = loadAssets({}, warnings);
    return assets;
}

Topology edited(const Topology& level, const std::vector<std::string>& operations) {
    Topology now = level;
    for (std::string line : operations) {
        std::replace(line.begin(), line.end(), '\'', '"');
        now = std::get<Topology>(must(runOperation(line, now, *starterAssets())));
    }
    return now;
}

std::string drawBox(int x0, int y0, int x1, int y1) {
    return QString("{'op':'draw','close':true,'points':[[%1,%2],[%1,%4],[%3,%4],[%3,%2]]}")
        .arg(x0)
        .arg(y0)
        .arg(x1)
        .arg(y1)
        .toStdString();
}

Topology room(const std::vector<std::string>& operations) {
    return edited(edited({}, {drawBox(0, 0, 256, 256)}), operations);
}

WallId addPath(Level& level, const std::vector<Point>& path, bool closed, SectorId right, SectorId left) {
    const auto vertex = [&](Point at) {
        for (const auto& [id, existing] : level.vertices) {
            if (existing.at == at) return id;
        }
        return level.vertices.add({.at = at});
    };
    const WallId first = level.walls.nextId();
    const Name texture = level.settings->wallTexture;
    for (std::size_t i = 0; i + !closed < path.size(); ++i) {
        const auto side = [&](SectorId sector) {
            return sector ? level.sides.add(left ? Side{sector, texture, {}, texture} : Side{sector, {}, texture})
                          : SideId();
        };
        level.walls.add({vertex(path[i]), vertex(path[(i + 1) % path.size()]), side(right), side(left),
                         left ? kTwoSided : kBlocking});
    }
    return first;
}

std::map<double, double> floorAreas(const Topology& topology) {
    std::map<double, double> areas;
    const Scene scene(topology, starterAssets());
    for (const auto& [key, chunk] : scene.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            for (const Patch& patch : mesh.patches) {
                if (patch.item.flat() != FlatKind::Floor) continue;
                mesh.eachTriangle(patch, [&](const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
                    const auto at = [](const MeshVertex& v) { return pointAt(v.position[0], v.position[1]); };
                    areas[topology.level().sectors[patch.item.sector()].floor.height] +=
                        squareUnits(cross(at(b) - at(a), at(c) - at(a)));
                });
            }
        }
    }
    return areas;
}

const Sector& sectorAt(const Topology& topology, double x, double y) {
    const SectorId sector = topology.sectorAt(pointAt(x, y));
    if (!sector) throw std::runtime_error("there is no sector at " + pointText(pointAt(x, y)));
    return topology.level().sectors[sector];
}

WallSide sideAt(const Topology& topology, double x, double y) { return nearestSide(topology, pointAt(x, y)); }

std::vector<std::string> flawsOf(const Topology& topology) {
    std::vector<std::string> flaws;
    const Level& level = topology.level();
    for (const Defect& defect : findDefects(topology))
        flaws.push_back("defect " + std::to_string(static_cast<int>(defect.kind)) + " at " + pointText(defect.at));
    std::set<VertexId> vertices;
    std::set<SideId> sides{SideId()};
    std::set<SectorId> sectors{SectorId()};
    for (const auto& [id, wall] : level.walls) {
        const std::string where = " at " + pointText(level.segment(id).middle());
        if (wall.has(kTwoSided) != wall.isOpening() || wall.has(kBlocking) == wall.isOpening())
            flaws.push_back("wrong flags" + where);
        vertices.insert({wall.from, wall.to});
        for (const Facing facing : kFacings) {
            const Side* side = level.side({id, facing});
            sides.insert(wall.side(facing));
            sectors.insert(level.sectorOn({id, facing}));
            if (side && wall.isOpening() && !side->middle.empty())
                flaws.push_back("a texture hangs in the opening" + where);
            for (const Tier tier : kTiers) {
                if (side && isExposed(level, {id, facing}, tier) && side->texture(tier).empty())
                    flaws.push_back("a bare wall" + where);
            }
        }
    }
    for (const auto& [id, sector] : level.sectors) {
        for (const SectorId slab : *sector.slabs) {
            sectors.insert(slab);
            if (!level.isSlab(slab)) flaws.emplace_back("a sector lists a slab that is gone");
        }
        if (sector.slab && sector.floor.height > sector.ceiling.height) flaws.emplace_back("a slab is inside out");
    }
    if (vertices.size() != level.vertices.size()) flaws.emplace_back("unused vertices");
    if (sides.size() != level.sides.size() + 1) flaws.emplace_back("unused sides");
    if (sectors.size() != level.sectors.size() + 1) flaws.emplace_back("unused sectors");
    return flaws;
}

double textureRunAt(const Topology& topology, WallSide side, Tier tier, Point point) {
    const Mesh mesh = wallMesh({topology, *starterAssets()}, side.wall);
    const Segment segment = topology.level().segment(side);
    for (const Patch& patch : mesh.patches) {
        if (patch.item != Item(side, tier)) continue;
        const std::span<const MeshVertex> corners = mesh.verticesOf(patch);
        const double share = distance(segment.from, segment.nearest(point)) / segment.length();
        const double run = std::lerp(corners[0].u, corners[1].u, share);
        return run - std::floor(run);
    }
    return std::nan("");
}

std::string staleness(const Scene& scene) {
    const Topology& kept = scene.topology();
    const Scene fresh(Topology(kept.level()), scene.assets(), scene.layers());
    if (kept.cuts() != fresh.topology().cuts()) return "the cuts differ";
    std::size_t indexed = 0;
    kept.walls().touching(Box::around({}, kUnit * kCoordinateRange), [&](WallId, const Segment&) { ++indexed; });
    if (indexed != kept.level().walls.size()) return "the index has " + std::to_string(indexed) + " walls";
    for (const auto& [id, wall] : kept.level().walls) {
        const Segment segment = kept.level().segment(id);
        if (kept.walls().endingAt(segment.to) != fresh.topology().walls().endingAt(segment.to))
            return "the index differs at " + pointText(segment.to);
    }
    const auto mine = facesByPlace(scene);
    const auto right = facesByPlace(fresh);
    if (mine.size() != right.size()) return "the faces differ in number";
    for (const auto& [start, face] : right) {
        if (!mine.contains(start) || *mine.at(start).first != *face.first)
            return "the face at " + pointText(start.from) + " differs";
        if (mine.at(start).second != face.second) return "the floor at " + pointText(start.from) + " differs";
    }
    if (scene.props().all() != fresh.props().all()) return "an object's prop differs";
    return otherMeshes(scene) == otherMeshes(fresh) ? "" : "a wall's or object's mesh differs";
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
    QDir().mkpath(QFileInfo(path(name).c_str()).path());
    must(writeFile(path(name), bytes));
    return path(name);
}

}  // namespace merlon

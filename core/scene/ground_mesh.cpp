#include "core/scene/ground_mesh.h"

#include "core/geometry/clipping.h"
#include "core/geometry/predicates.h"
#include "core/terrain/simplifying.h"

namespace merlon {
namespace {

GroundVertex vertexAt(const Terrain& ground, Point point, double lift) {
    const GroundSpot spot = spotAt(ground, point);
    return {floatsOf(lifted(point, heightAt(ground, point) + lift)), spot.normal, spot.shares};
}

/// Nothing stands on a horizon, so the ground need not follow it closely.
bool isHorizon(const Level& level, const RingEdge& edge) { return edge.side.wall && level.isHorizon(edge.side.wall); }

/// Cells that no wall touches are two triangles. Each of the others is filled on its own.
class BlockMesher {
public:
    BlockMesher(const Topology& topology, const GroundBlock& block, const Area& area)
        : level_(topology.level()),
          ground_(*topology.ground(block.terrain)),
          block_(block),
          area_(area),
          box_(ground_.boxOf(block.window())),
          cell_(ground_.cell << block.level),
          mesh_{area.sector} {}

    GroundMesh run() && {
        for (const RingPtr& ring : area_.rings) {
            for (std::size_t i = 0; i < ring->edges.size(); ++i) {
                if (ring->segment(i).box().touches(box_)) addWall(ring->segment(i), isHorizon(level_, ring->edges[i]));
            }
        }
        std::optional<bool> inside;
        kCellsOfBlock.each([&](int column, int row) {
            const auto walls = walls_.find({column, row});
            const bool cut = walls != walls_.end();
            if (cut || (column == 0 && !walls_.empty())) inside.reset();
            if (cut) return addCutCell(column, row, walls->second);
            if (!inside) inside = area_.contains(cellBox(column, row).centre());
            if (*inside) addWholeCell(column, row);
        });
        return std::move(mesh_);
    }

private:
    static constexpr int kLast = GroundBlock::kCells - 1;
    static constexpr Window kCellsOfBlock{0, 0, kLast, kLast};
    /// In half cells, which is where a finer neighbour's corners lie.
    static constexpr Window kHalves{0, 0, 2 * GroundBlock::kCells, 2 * GroundBlock::kCells};

    [[nodiscard]] Box cellBox(int column, int row) const {
        return {box_.min + Point{column * cell_, row * cell_},
                box_.min + Point{(column + 1) * cell_, (row + 1) * cell_}};
    }

    /// Gives each piece of the wall to every cell that it touches, if only with one end.
    void addWall(const Segment& wall, bool coarse) {
        const std::vector<Point> points = profileOf(ground_, wall, coarse ? 1 << block_.level : 0, block_.window());
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (!box_.contains(points[i])) continue;
            const Segment piece{points[i], i + 1 < points.size() ? points[i + 1] : points[i]};
            const Point offset = piece.from - box_.min;
            const Window cells{static_cast<int>((offset.x - 1) / cell_), static_cast<int>((offset.y - 1) / cell_),
                               static_cast<int>(offset.x / cell_), static_cast<int>(offset.y / cell_)};
            cells.within(kCellsOfBlock).each([&](int column, int row) {
                walls_[{column, row}].push_back(
                    cellBox(column, row).contains(piece.to) ? piece : Segment{piece.from, piece.from});
            });
        }
    }

    std::uint32_t indexOf(Point point) {
        const Point offset = point - box_.min;
        const bool regular = 2 * offset.x % cell_ == 0 && 2 * offset.y % cell_ == 0;
        std::uint32_t& known = regular ? regular_[kHalves.indexOf(static_cast<int>(2 * offset.x / cell_),
                                                                  static_cast<int>(2 * offset.y / cell_))]
                                       : irregular_[point];
        if (known == 0) {
            mesh_.vertices.push_back(vertexAt(ground_, point, level_.sectors[area_.sector].floor.height));
            known = mesh_.vertices.size();
        }
        return known - 1;
    }

    /// The finer neighbours' corners on the cell's sides.
    [[nodiscard]] std::vector<Point> stitchesOf(int column, int row) const {
        const Box box = cellBox(column, row);
        const Point middle = box.min + Point{cell_ / 2, cell_ / 2};
        std::vector<Point> points;
        if (column == 0 && block_.finer[0]) points.push_back({box.min.x, middle.y});
        if (row == 0 && block_.finer[1]) points.push_back({middle.x, box.min.y});
        if (column == kLast && block_.finer[2]) points.push_back({box.max.x, middle.y});
        if (row == kLast && block_.finer[3]) points.push_back({middle.x, box.max.y});
        return points;
    }

    void addWholeCell(int column, int row) {
        if (!stitchesOf(column, row).empty()) return addCutCell(column, row, {});
        const auto [low, high] = cellBox(column, row);
        const std::uint32_t southWest = indexOf(low);
        const std::uint32_t northEast = indexOf(high);
        mesh_.indices.insert(mesh_.indices.end(), {southWest, indexOf({high.x, low.y}), northEast, southWest, northEast,
                                                   indexOf({low.x, high.y})});
    }

    void addCutCell(int column, int row, std::vector<Segment> pieces) {
        const Box box = cellBox(column, row);
        for (const Point stitch : stitchesOf(column, row)) pieces.push_back({stitch, stitch});
        const std::vector<std::vector<Point>> loops =
            loopsWithin(box, pieces, [&] { return area_.contains(box.centre()); });
        const Fill filled = fill(std::vector<Outline>(loops.begin(), loops.end()));
        for (const std::uint32_t corner : filled.corners) mesh_.indices.push_back(indexOf(filled.points[corner]));
    }

    const Level& level_;
    const Terrain& ground_;
    const GroundBlock& block_;
    const Area& area_;
    Box box_;
    Fixed cell_;
    GroundMesh mesh_;
    std::map<std::pair<int, int>, std::vector<Segment>> walls_;
    /// One more than each vertex's index.
    std::vector<std::uint32_t> regular_ = std::vector<std::uint32_t>(kHalves.size());
    std::unordered_map<Point, std::uint32_t> irregular_;
};

}  // namespace

std::vector<GroundMesh> groundMeshes(const Topology& topology, const GroundBlock& block) {
    std::vector<GroundMesh> meshes;
    for (const FaceId id : topology.facesNear(topology.ground(block.terrain)->boxOf(block.window()))) {
        for (const Area& area : topology.face(id).areas) {
            if (topology.level().sectors[area.sector].terrain != block.terrain) continue;
            GroundMesh mesh = BlockMesher(topology, block, area).run();
            if (!mesh.indices.empty()) meshes.push_back(std::move(mesh));
        }
    }
    return meshes;
}

GroundMesh simplifiedGround(const Topology& topology, const Area& area, double error) {
    const Terrain& ground = *topology.groundOf(area.sector);
    std::vector<std::vector<Point>> outlines;
    for (const RingPtr& ring : area.rings) {
        std::vector<Point>& outline = outlines.emplace_back();
        for (std::size_t i = 0; i < ring->edges.size(); ++i) {
            std::vector<Point> points = profileOf(ground, ring->segment(i));
            if (isHorizon(topology.level(), ring->edges[i])) points = simplifiedProfile(ground, points, error);
            outline.insert(outline.end(), points.begin(), points.end() - 1);
        }
    }
    Fill filled = simplifiedFill(ground, std::vector<Outline>(outlines.begin(), outlines.end()), error);
    GroundMesh mesh{area.sector, {}, std::move(filled.corners)};
    for (const Point point : filled.points)
        mesh.vertices.push_back(vertexAt(ground, point, topology.level().sectors[area.sector].floor.height));
    return mesh;
}

std::map<TerrainId, Box> groundBoxes(const Topology& topology) {
    std::map<TerrainId, Box> boxes;
    if (topology.level().terrains.empty()) return boxes;
    for (const auto& [id, face] : topology.faces()) {
        for (const Area& area : face->areas) {
            if (topology.level().terrainOf(area.sector))
                boxes[topology.level().sectors[area.sector].terrain].add(area.rings[0]->box);
        }
    }
    return boxes;
}

std::vector<Box> groundDifferences(const Topology& before, const Topology& after) {
    std::vector<Box> boxes;
    for (const auto& [id, terrain] : after.level().terrains) {
        if (!before.ground(id)) continue;
        for (const Box& box : differencesOf(*before.ground(id), *after.ground(id))) boxes.push_back(box);
    }
    return boxes;
}

}  // namespace merlon

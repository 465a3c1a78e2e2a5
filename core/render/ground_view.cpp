#include "core/render/ground_view.h"

#include "core/topology/layers.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

class BlockChooser {
public:
    BlockChooser(const Terrain& ground, const Box& wanted, const Vector3& eye, double detail)
        : wanted_(windowAround(ground, wanted)),
          eye_((eye - lifted(ground.origin, heightAt(ground, planPoint(eye)))) / toUnits(ground.cell)),
          detail_(std::max(detail, 1.0)) {}

    void addAll(TerrainId terrain, std::vector<GroundBlock>& blocks) const {
        int level = 0;
        while (GroundBlock::kCells << level < std::max(wanted_.width(), wanted_.height()) / 4) ++level;
        const int side = GroundBlock::kCells << level;
        const auto blockOf = [&](int sample) { return sample / side - (sample % side < 0); };
        Window{blockOf(wanted_.west), blockOf(wanted_.south), blockOf(wanted_.east), blockOf(wanted_.north)}.each(
            [&](int column, int row) {
                add({terrain, level, column, row}, blocks);
            });
    }

private:
    // One height for all blocks, and the greatest of the three distances: so neighbours are at most a level apart.
    [[nodiscard]] bool splits(const GroundBlock& block) const {
        const Window window = block.window();
        const double away = std::max({window.west - eye_.x(), eye_.x() - window.east, window.south - eye_.y(),
                                      eye_.y() - window.north, std::abs(eye_.z()) / 2});
        return block.level > 0 && away < detail_ * (window.east - window.west);
    }

    void add(GroundBlock block, std::vector<GroundBlock>& blocks) const {
        const Window shared = block.window().within(wanted_);
        if (shared.width() < 2 || shared.height() < 2) return;
        if (splits(block)) {
            for (int i = 0; i < 4; ++i)
                add({block.terrain, block.level - 1, 2 * block.column + i % 2, 2 * block.row + i / 2}, blocks);
            return;
        }
        const auto isFiner = [&](int east, int north) {
            return splits({block.terrain, block.level, block.column + east, block.row + north});
        };
        block.finer = {isFiner(-1, 0), isFiner(0, -1), isFiner(1, 0), isFiner(0, 1)};
        blocks.push_back(block);
    }

    Window wanted_;
    /// In cells, from the terrain's origin and the ground below.
    Vector3 eye_;
    double detail_;
};

}  // namespace

std::vector<GroundBlock> groundBlocksFor(const Topology& topology, const Vector3& eye, double detail) {
    std::vector<GroundBlock> blocks;
    for (const auto& [id, box] : groundBoxes(topology))
        BlockChooser(*topology.ground(id), box, eye, detail).addAll(id, blocks);
    return blocks;
}

Bounds boundsOf(const Topology& topology, const GroundBlock& block) {
    const Terrain& ground = *topology.ground(block.terrain);
    const Box box = ground.boxOf(block.window());
    const auto [low, high] = rangeIn(ground, block.window());
    Bounds bounds;
    for (const FaceId id : topology.facesNear(box)) {
        for (const Area& area : topology.face(id).areas) {
            const Sector& sector = topology.level().sectors[area.sector];
            if (sector.terrain == block.terrain)
                bounds.add(Bounds{floatsOf(lifted(box.min, low + sector.floor.height)),
                                  floatsOf(lifted(box.max, high + sector.floor.height))});
        }
    }
    return bounds;
}

void GroundView::forgetChanged(const Topology& now) {
    const Topology before = std::exchange(topology_, now);
    const Changes changes = Changes::between(before.level(), now.level());
    if (changes.header || before.level().terrains.size() != now.level().terrains.size()) pieces_.clear();
    if (pieces_.empty()) return;
    std::vector<Box> boxes = groundDifferences(before, now);
    std::vector<WallId> walls = before.wallsMovedBy(changes);
    for (const WallId wall : now.level().wallsUsing(changes.sides)) walls.push_back(wall);
    // One box round them all, since what they enclose may have changed hands.
    Box& swept = boxes.emplace_back();
    for (const Topology* topology : {&before, &now}) {
        for (const WallId wall : walls) {
            if (const Segment* segment = topology->walls().find(wall)) swept.add(segment->box());
        }
    }
    for (const Topology* topology : {&before, &now}) {
        for (const Area* area : areasOf(*topology, changes.sectors)) boxes.push_back(area->rings[0]->box);
    }
    std::erase_if(pieces_, [&](const auto& entry) {
        const Terrain* ground = now.ground(entry.first.terrain);
        return !ground ||
               std::any_of(boxes.begin(), boxes.end(),
                           [own = ground->boxOf(entry.first.window())](const Box& box) { return box.touches(own); });
    });
}

std::vector<GroundView::Shown> GroundView::update(const Scene& scene, const Vector3& eye, double detail,
                                                  const std::function<bool(const Bounds&)>& shows) {
    forgetChanged(scene.topology());
    std::map<GroundBlock, Piece> kept;
    std::vector<Shown> shown;
    for (const GroundBlock& block : groundBlocksFor(topology_, eye, detail)) {
        const auto had = kept.insert(pieces_.extract(block));
        Piece& piece = had.inserted ? had.position->second : kept[block] = {.bounds = boundsOf(topology_, block)};
        if (piece.bounds.empty() || !shows(piece.bounds)) continue;
        if (piece.revision == 0) {
            piece.meshes = groundMeshes(topology_, block);
            std::erase_if(piece.meshes, [&](const GroundMesh& mesh) { return scene.hides(mesh.sector); });
            piece.revision = ++revision_;
        }
        shown.push_back({block.terrain, &piece});
    }
    pieces_ = std::move(kept);
    return shown;
}

}  // namespace merlon

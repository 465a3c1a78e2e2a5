#include "core/render/ghost.h"

#include "core/base/sorted.h"

namespace merlon {
namespace {

/// Of vertices and objects. Moving that many in a dense map takes about as long as a screen shows one picture.
constexpr std::size_t kMostMovedInEarnest = 200;

Ghost::Shape::Wall ghostWallOf(const Level& level, WallId id) {
    Ghost::Shape::Wall wall{.line = level.segment(id), .isOpening = level.walls[id].isOpening()};
    if (const Sector* sector = level.sectors.find(level.sectorOn({id, Facing::Front}))) {
        wall.floor = static_cast<float>(sector->floor.height);
        wall.ceiling = static_cast<float>(sector->ceiling.height);
    }
    return wall;
}

}  // namespace

std::shared_ptr<const Ghost::Shape> ghostShapeOf(const Topology& topology, const Cargo& cargo) {
    if (cargo.vertices.size() + cargo.objects.size() <= kMostMovedInEarnest) return nullptr;
    const Level& level = topology.level();
    Ghost::Shape shape;
    for (const WallId id : topology.wallsMovedBy({.vertices = cargo.vertices})) {
        const bool startMoves = containsSorted(cargo.vertices, level.walls[id].from);
        if (startMoves && containsSorted(cargo.vertices, level.walls[id].to)) {
            shape.walls.push_back(ghostWallOf(level, id));
        } else {
            shape.ties.push_back(level.segment({id, startMoves ? Facing::Back : Facing::Front}));
        }
    }
    for (const ObjectId id : cargo.objects) shape.objects.push_back(level.objects[id].at);
    return std::make_shared<Ghost::Shape>(std::move(shape));
}

std::shared_ptr<const Ghost::Shape> ghostShapeOf(const Level& fragment) {
    if (fragment.vertices.size() + fragment.objects.size() <= kMostMovedInEarnest) return nullptr;
    Ghost::Shape shape;
    for (const auto& [id, wall] : fragment.walls) shape.walls.push_back(ghostWallOf(fragment, id));
    for (const auto& [id, object] : fragment.objects) shape.objects.push_back(object.at);
    return std::make_shared<Ghost::Shape>(std::move(shape));
}

}  // namespace merlon

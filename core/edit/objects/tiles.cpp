#include "core/edit/objects/tiles.h"

#include <set>

#include "core/topology/layers.h"
#include "core/topology/poses.h"

namespace merlon {

Topology eraseTiles(const Topology& before, bool ground, const std::vector<Vector3>& places, double reach) {
    std::vector<BoxTree::Item> boxes;
    for (const Vector3& place : places)
        boxes.push_back({Box::around(planPoint(place), toFixed(reach)), static_cast<std::uint32_t>(boxes.size())});
    const BoxTree tree(boxes);
    std::vector<ObjectId> doomed;
    for (const auto& [id, object] : before.level().objects) {
        const Extras* tile = object.component(component::kTile);
        if (!tile || tile->flag(property::kGround) != ground) continue;
        tree.touching({object.at, object.at}, [&, id = id, at = object.at](std::uint32_t index) {
            const bool level = std::abs(poseOf(before, id).position.z() - places[index].z()) < 1;
            if (level && boxes[index].box.contains(at) && !isUntouchable(before, id)) doomed.push_back(id);
        });
    }
    Level level = before.level();
    for (const ObjectId id : before.level().withDescendants(doomed)) level.objects.erase(id);
    return before.updated(std::move(level));
}

Result<Topology> paintTiles(const Topology& before, Object piece, bool ground, const std::vector<Vector3>& places) {
    Extras tile;
    tile.setFlag(property::kGround, ground);
    piece.setComponent(component::kTile, tile);
    Level level = eraseTiles(before, ground, places, 0.5).level();
    std::set<std::pair<Point, double>> taken;
    for (const Vector3& place : places) {
        const std::optional<Point> at = checkedPoint(place.x(), place.y());
        if (!at || std::abs(place.z()) > kHeightRange / 2.0) return Error{"a tile " + outOfRangeText()};
        piece.at = *at;
        standAt(before, piece, place.z());
        if (taken.emplace(*at, place.z()).second) level.objects.add(piece);
    }
    return before.updated(std::move(level));
}

}  // namespace merlon

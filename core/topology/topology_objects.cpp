#include <algorithm>

#include "core/topology/topology.h"

namespace merlon {
namespace {

BoxTree::Item indexEntryOf(ObjectId id, const Object& object) { return {{object.at, object.at}, id.value}; }

}  // namespace

void Topology::indexObjects() {
    std::vector<BoxTree::Item> all;
    std::vector<BoxTree::Item> tiles;
    for (const auto& [id, object] : level_.objects) {
        all.push_back(indexEntryOf(id, object));
        if (object.isGroundTile()) tiles.push_back(all.back());
    }
    objects_ = BoxTree(all);
    groundTiles_ = BoxTree(tiles);
}

void Topology::reindexObjects(const Level& before) {
    const std::vector<ObjectId> changed = Table<ObjectId, Object>::differences(before.objects, level_.objects);
    // Packing a tree anew is quicker than moving many entries in it.
    if (changed.size() > level_.objects.size() / 8 + 1) return indexObjects();
    for (const ObjectId id : changed) {
        if (const Object* old = before.objects.find(id)) {
            objects_.erase(indexEntryOf(id, *old));
            if (old->isGroundTile()) groundTiles_.erase(indexEntryOf(id, *old));
        }
        if (const Object* object = level_.objects.find(id)) {
            objects_.insert(indexEntryOf(id, *object));
            if (object->isGroundTile()) groundTiles_.insert(indexEntryOf(id, *object));
        }
    }
}

std::vector<ObjectId> Topology::placedIn(const BoxTree& tree, const Box& box) const {
    std::vector<ObjectId> found;
    tree.touching(box, [&](std::uint32_t id) {
        if (box.contains(level_.objects[ObjectId(id)].at)) found.emplace_back(id);
    });
    std::sort(found.begin(), found.end());
    return found;
}

}  // namespace merlon

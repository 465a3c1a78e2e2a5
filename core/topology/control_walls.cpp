#include "core/topology/control_walls.h"

namespace merlon {

int controlledTag(const Wall& wall, const Origin& origin) {
    if (wall.action.special != control::kAction || !origin.hasHexenActions()) return 0;
    const ActionArguments& args = wall.action.args;
    const bool hasHighByte =
        origin.format == MapFormat::Hexen && (args[control::kTypeArgument] & control::kNamesWall) == 0;
    return hasHighByte ? (args[0] & 255) + 256 * (args[4] & 255) : args[0];
}

ControlWalls::ControlWalls(const Level& level) {
    if (!level.origin->hasHexenActions()) return;
    std::map<int, std::vector<WallId>> byTag;
    for (const WallId id : level.wallsWithAction(control::kAction))
        byTag[controlledTag(level.walls[id], *level.origin)].push_back(id);
    byTag_ = std::move(byTag);
}

ControlWalls ControlWalls::updated(const Level& before, const Level& after) const {
    if (before.origin != after.origin) return ControlWalls(after);
    if (!after.origin->hasHexenActions()) return *this;
    const auto tagIn = [](const Level& level, WallId id) {
        return level.walls.contains(id) ? controlledTag(level.walls[id], *level.origin) : 0;
    };
    for (const WallId id : Table<WallId, Wall>::differences(before.walls, after.walls)) {
        if (tagIn(before, id) != tagIn(after, id)) return ControlWalls(after);
    }
    return *this;
}

std::span<const WallId> ControlWalls::aimedAt(int tag) const {
    const auto found = byTag_->find(tag);
    return found == byTag_->end() ? std::span<const WallId>() : found->second;
}

}  // namespace merlon

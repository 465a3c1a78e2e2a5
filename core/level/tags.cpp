#include "core/level/tags.h"

#include "core/base/sorted.h"

namespace merlon {

int aimOf(const Wall& wall, const Origin& origin) {
    return origin.hasHexenActions() || wall.tag == 0 ? wall.action.args[0] : wall.tag;
}

void setAim(Wall& wall, int tag, const Origin& origin) {
    wall.action.args[0] = tag;
    if (!origin.hasHexenActions()) wall.tag = tag;
}

std::vector<int> usedTags(const Level& level) {
    std::vector<int> tags;
    for (const auto& [id, sector] : level.sectors) tags.push_back(sector.tag);
    for (const auto& [id, wall] : level.walls) tags.insert(tags.end(), {wall.tag, wall.action.args[0]});
    for (const auto& [id, object] : level.objects)
        tags.insert(tags.end(), {object.thing.tag, object.thing.action.args[0]});
    sortUnique(tags);
    return tags;
}

int freeTag(const std::vector<int>& used) {
    int tag = 1;
    while (containsSorted(used, tag)) ++tag;
    return tag;
}

}  // namespace merlon

#include "core/level/tags.h"

#include <charconv>

#include "core/base/sorted.h"

namespace merlon {
namespace {

std::vector<int> tagsIn(int own, const Extras& extras) {
    std::vector<int> tags;
    if (own != 0) tags.push_back(own);
    const std::string more = extras.text("moreids");
    for (std::size_t at = 0; at < more.size(); at = std::min(more.find(' ', at), more.size()) + 1) {
        int tag = 0;
        std::from_chars(more.data() + at, more.data() + more.size(), tag);
        if (tag != 0) tags.push_back(tag);
    }
    return tags;
}

void storeTags(const std::vector<int>& tags, int& own, Extras& extras) {
    own = tags.empty() ? 0 : tags[0];
    std::string more;
    for (std::size_t i = 1; i < tags.size(); ++i) more += (i > 1 ? " " : "") + std::to_string(tags[i]);
    more.empty() ? extras.erase("moreids") : extras.set("moreids", more);
}

}  // namespace

std::vector<int> tagsOf(const Wall& wall) { return tagsIn(wall.tag, wall.extras); }
std::vector<int> tagsOf(const Sector& sector) { return tagsIn(sector.tag, sector.extras); }
void setTags(Wall& wall, const std::vector<int>& tags) { storeTags(tags, wall.tag, wall.extras); }
void setTags(Sector& sector, const std::vector<int>& tags) { storeTags(tags, sector.tag, sector.extras); }

bool hasTag(const Sector& sector, int tag) {
    const std::vector<int> tags = tagsOf(sector);
    return std::find(tags.begin(), tags.end(), tag) != tags.end();
}

void removeAction(Wall& wall, const Origin& origin) {
    if (wall.action.special == 0) return;
    setAim(wall, 0, origin);
    wall.action = {};
}

int aimOf(const Wall& wall, const Origin& origin) {
    return origin.hasHexenActions() || wall.tag == 0 ? wall.action.args[0] : wall.tag;
}

void setAim(Wall& wall, int tag, const Origin& origin) {
    wall.action.args[0] = tag;
    if (!origin.hasHexenActions()) wall.tag = tag;
}

std::vector<int> usedTags(const Level& level) {
    std::vector<int> tags;
    const auto add = [&](const std::vector<int>& more) { tags.insert(tags.end(), more.begin(), more.end()); };
    for (const auto& [id, sector] : level.sectors) add(tagsOf(sector));
    for (const auto& [id, wall] : level.walls) {
        add(tagsOf(wall));
        tags.push_back(wall.action.args[0]);
    }
    for (const auto& [id, object] : level.objects) {
        if (object.thing) tags.insert(tags.end(), {object.thing->tag, object.thing->action.args[0]});
    }
    sortUnique(tags);
    return tags;
}

int freeTag(const std::vector<int>& used) {
    int tag = 1;
    while (containsSorted(used, tag)) ++tag;
    return tag;
}

}  // namespace merlon

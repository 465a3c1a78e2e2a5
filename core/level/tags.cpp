#include "core/level/tags.h"

#include <charconv>
#include <iterator>
#include <utility>

#include "core/base/sorted.h"

namespace merlon {
namespace {

std::vector<int> tagsIn(int own, const Extras& extras) {
    std::vector<int> tags;
    if (own != 0) tags.push_back(own);
    if (extras.empty()) return tags;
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

/// The extras in which a wall keeps what its file said besides the tag.
constexpr std::string_view kOtherArgument = "arg0";
constexpr std::string_view kLacksId = "untagged";

Level withWallsChanged(Level level, Wall (*change)(Wall, const Origin&)) {
    if (level.origin->hasHexenActions()) return level;
    const Level old = level;
    for (const auto& [id, wall] : old.walls) {
        if (wall.tag != 0 || wall.action.args[0] != 0) level.walls.put(id, change(wall, *old.origin));
    }
    return level;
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
    return origin.hasHexenActions() ? wall.action.args[0]
                                    : static_cast<int>(wall.extras.number(kOtherArgument, wall.tag));
}

void setAim(Wall& wall, int tag, const Origin& origin) {
    if (origin.hasHexenActions()) {
        wall.action.args[0] = tag;
    } else {
        setTag(wall, tag, origin);
    }
}

void setTag(Wall& wall, int tag, const Origin& origin) {
    wall.tag = tag;
    if (origin.hasHexenActions()) return;
    wall.action.args[0] = 0;
    wall.extras.erase(kOtherArgument);
    wall.extras.erase(kLacksId);
}

Wall withTagFolded(Wall wall, const Origin& origin) {
    if (origin.hasHexenActions()) return wall;
    const int argument = std::exchange(wall.action.args[0], 0);
    if (argument == wall.tag) return wall;
    if (wall.tag == 0) {
        wall.tag = argument;
        wall.extras.setFlag(kLacksId, /*on=*/true);
    } else {
        wall.extras.set(kOtherArgument, std::int64_t{argument});
    }
    return wall;
}

Wall withTagUnfolded(Wall wall, const Origin& origin) {
    if (origin.hasHexenActions()) return wall;
    wall.action.args[0] = static_cast<int>(wall.extras.number(kOtherArgument, wall.tag));
    if (wall.extras.flag(kLacksId)) wall.tag = 0;
    wall.extras.erase(kOtherArgument);
    wall.extras.erase(kLacksId);
    return wall;
}

Level withTagsFolded(Level level) { return withWallsChanged(std::move(level), withTagFolded); }
Level withTagsUnfolded(Level level) { return withWallsChanged(std::move(level), withTagUnfolded); }

std::vector<int> usedTags(const Level& level) {
    std::vector<int> tags;
    const auto add = [&](int tag, int aim, const Extras& extras) {
        if (tag != 0) tags.push_back(tag);
        if (aim != 0) tags.push_back(aim);
        if (!extras.empty()) std::ranges::copy(tagsIn(0, extras), std::back_inserter(tags));
    };
    for (const auto& [id, sector] : level.sectors) add(sector.tag, 0, sector.extras);
    for (const auto& [id, wall] : level.walls) add(wall.tag, wall.action.args[0], wall.extras);
    for (const auto& [id, object] : level.objects) {
        if (object.thing) add(object.thing->tag, object.thing->action.args[0], {});
    }
    sortUnique(tags);
    return tags;
}

int freeTag(const std::vector<int>& used) {
    int tag = 1;
    for (auto next = std::lower_bound(used.begin(), used.end(), tag); next != used.end() && *next == tag; ++next) ++tag;
    return tag;
}

}  // namespace merlon

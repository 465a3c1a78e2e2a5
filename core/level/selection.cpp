#include "core/level/selection.h"

#include <unordered_set>

#include "core/base/sorted.h"

namespace merlon {
namespace {

template <class IdType>
std::vector<IdType> idsOf(const std::vector<Item>& items, IdType (Item::*id)() const) {
    std::vector<IdType> ids;
    // Only by its surfaces can a record be there twice.
    const bool mayRepeat = std::ranges::any_of(items, &Item::isSurface);
    std::unordered_set<IdType> seen;
    for (const Item& item : items) {
        if ((item.*id)() && (!mayRepeat || seen.insert((item.*id)()).second)) ids.push_back((item.*id)());
    }
    return ids;
}

}  // namespace

Item Item::edgesOf(SectorId slab) {
    Item edges(slab);
    edges.isEdges_ = true;
    return edges;
}

Item Item::whole() const {
    Item record = *this;
    record.facing_ = Facing::Front;
    record.tier_.reset();
    record.flat_.reset();
    record.isEdges_ = false;
    return record;
}

bool Item::existsIn(const Level& level) const {
    if (isEdges_) return level.isSlab(sector());
    if (wall()) return level.walls.contains(wall()) && (!tier_ || level.side(side()));
    return level.vertices.contains(vertex()) || level.sectors.contains(sector()) || level.objects.contains(object());
}

Selection::Selection(const std::vector<Item>& items) : sorted_(items) {
    sortUnique(sorted_);
    if (sorted_.size() == items.size()) {
        picked_ = items;
        return;
    }
    std::vector<bool> taken(sorted_.size());
    for (const Item& item : items) {
        const auto rank = std::lower_bound(sorted_.begin(), sorted_.end(), item) - sorted_.begin();
        if (!taken[rank]) picked_.push_back(item);
        taken[rank] = true;
    }
}

bool Selection::covers(const Item& item) const {
    return containsSorted(sorted_, item) || containsSorted(sorted_, item.whole());
}

bool Selection::involves(const Item& item) const {
    const auto next = std::lower_bound(sorted_.begin(), sorted_.end(), item.whole());
    return next != sorted_.end() && next->whole() == item.whole();
}

Selection Selection::with(const Selection& more) const {
    std::vector<Item> items = picked_;
    items.insert(items.end(), more.begin(), more.end());
    return Selection(items);
}

Selection Selection::toggled(const Item& item) const {
    std::vector<Item> items = picked_;
    const auto overlaps = [&](const Item& own) { return own == item || own == item.whole() || own.whole() == item; };
    if (std::erase_if(items, overlaps) == 0) items.push_back(item);
    return Selection(items);
}

Selection Selection::existingIn(const Level& level) const {
    Selection left = *this;
    const auto isGone = [&](const Item& item) { return !item.existsIn(level); };
    if (std::erase_if(left.picked_, isGone) > 0) std::erase_if(left.sorted_, isGone);
    return left;
}

std::vector<VertexId> Selection::vertices() const { return idsOf(picked_, &Item::vertex); }
std::vector<WallId> Selection::walls() const { return idsOf(picked_, &Item::wall); }
std::vector<SectorId> Selection::sectors() const { return idsOf(picked_, &Item::sector); }
std::vector<ObjectId> Selection::objects() const { return idsOf(picked_, &Item::object); }

}  // namespace merlon

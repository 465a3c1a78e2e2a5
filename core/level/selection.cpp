#include "core/level/selection.h"

#include <algorithm>
#include <iterator>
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

std::vector<Item> firstOfEach(const std::vector<Item>& items, const std::vector<Item>& sorted) {
    std::vector<Item> firsts;
    std::vector<bool> taken(sorted.size());
    for (const Item& item : items) {
        const auto rank = std::lower_bound(sorted.begin(), sorted.end(), item) - sorted.begin();
        if (!taken[rank]) firsts.push_back(item);
        taken[rank] = true;
    }
    return firsts;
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

Selection::Contents::Contents(std::vector<Item> inOrderPicked, std::vector<Item> inOrder)
    : picked(std::move(inOrderPicked)),
      sorted(std::move(inOrder)),
      vertices(idsOf(picked, &Item::vertex)),
      walls(idsOf(picked, &Item::wall)),
      sectors(idsOf(picked, &Item::sector)),
      objects(idsOf(picked, &Item::object)) {}

Selection::Selection(const std::vector<Item>& items) {
    std::vector<Item> sorted = items;
    sortUnique(sorted);
    std::vector<Item> picked = sorted.size() == items.size() ? items : firstOfEach(items, sorted);
    contents_ = std::make_shared<Contents>(std::move(picked), std::move(sorted));
}

const Selection::Contents& Selection::contents() const {
    static const Contents none({}, {});
    return contents_ ? *contents_ : none;
}

bool Selection::covers(const Item& item) const {
    return containsSorted(contents().sorted, item) || containsSorted(contents().sorted, item.whole());
}

bool Selection::involves(const Item& item) const {
    const std::vector<Item>& sorted = contents().sorted;
    const auto next = std::lower_bound(sorted.begin(), sorted.end(), item.whole());
    return next != sorted.end() && next->whole() == item.whole();
}

Selection Selection::with(const Selection& more) const {
    std::vector<Item> items = contents().picked;
    items.insert(items.end(), more.begin(), more.end());
    return Selection(items);
}

Selection Selection::toggled(const Item& item) const {
    std::vector<Item> items = contents().picked;
    const auto overlaps = [&](const Item& own) { return own == item || own == item.whole() || own.whole() == item; };
    if (std::erase_if(items, overlaps) == 0) items.push_back(item);
    return Selection(items);
}

Selection Selection::existingIn(const Level& level) const {
    const auto isGone = [&](const Item& item) { return !item.existsIn(level); };
    if (std::none_of(begin(), end(), isGone)) return *this;
    const auto leftOf = [&](const std::vector<Item>& items) {
        std::vector<Item> kept;
        std::ranges::remove_copy_if(items, std::back_inserter(kept), isGone);
        return kept;
    };
    Selection left;
    left.contents_ = std::make_shared<Contents>(leftOf(contents().picked), leftOf(contents().sorted));
    return left;
}

}  // namespace merlon

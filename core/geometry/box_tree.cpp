#include "core/geometry/box_tree.h"

namespace merlon {
namespace {

constexpr auto kWestFirst = [](const auto& a, const auto& b) {
    return a.cells.x0 + a.cells.x1 < b.cells.x0 + b.cells.x1;
};
constexpr auto kSouthFirst = [](const auto& a, const auto& b) {
    return a.cells.y0 + a.cells.y1 < b.cells.y0 + b.cells.y1;
};

/// Reorders the entries so that each run of `size`, and of each lower power of `fill`, is a compact cluster.
template <class Iterator>
void cluster(Iterator first, Iterator last, std::ptrdiff_t size, std::ptrdiff_t fill) {
    while (size >= last - first && size > 1) size /= fill;
    if (size == 1) return;
    const auto [west, east] = std::minmax_element(first, last, kWestFirst);
    const auto [south, north] = std::minmax_element(first, last, kSouthFirst);
    const bool wide = std::int64_t{east->cells.x0} + east->cells.x1 - west->cells.x0 - west->cells.x1 >
                      std::int64_t{north->cells.y0} + north->cells.y1 - south->cells.y0 - south->cells.y1;
    const Iterator middle = first + (last - first + size - 1) / size / 2 * size;
    wide ? std::nth_element(first, middle, last, kWestFirst) : std::nth_element(first, middle, last, kSouthFirst);
    cluster(first, middle, size, fill);
    cluster(middle, last, size, fill);
}

}  // namespace

BoxTree::Cells BoxTree::Cells::of(const Box& box) {
    const auto cell = [](Fixed value) {
        return static_cast<std::int32_t>(std::clamp<Fixed>(value >> kFractionBits, -(1 << 28), 1 << 28));
    };
    return {cell(box.min.x), cell(box.min.y), cell(box.max.x), cell(box.max.y)};
}

BoxTree::Cells BoxTree::Cells::joined(const Cells& other) const {
    return {std::min(x0, other.x0), std::min(y0, other.y0), std::max(x1, other.x1), std::max(y1, other.y1)};
}

// Packed by halving along the longer side, with room left in each node so that the first edits split nothing.
BoxTree::BoxTree(const std::vector<Item>& items) {
    constexpr std::ptrdiff_t kFill = kFanOut - 2;
    struct Leaf {
        Cells cells;
        std::uint32_t value;
    };
    std::vector<Leaf> leaves;
    leaves.reserve(items.size());
    for (const Item& item : items) leaves.push_back({Cells::of(item.box), item.value});
    std::ptrdiff_t size = 1;
    while (size < std::ssize(leaves)) size *= kFill;
    cluster(leaves.begin(), leaves.end(), size, kFill);
    std::vector<Entry> level;
    level.reserve(items.size());
    for (const auto& [cells, value] : leaves) level.push_back({cells, value, nullptr});
    while (!level.empty() && !(level.size() == 1 && level[0].child)) {
        const auto count = std::ssize(level);

        std::vector<Entry> above;
        for (std::ptrdiff_t at = 0; at < count; at += kFill) {
            CowPtr<Node> node;
            Node& filled = node.writable();
            filled.count = static_cast<int>(std::min(kFill, count - at));
            std::move(level.begin() + at, level.begin() + at + filled.count, filled.entries.begin());
            above.push_back(branch(std::move(node)));
        }
        level = std::move(above);
    }
    if (!level.empty()) root_ = level[0].child;
}

BoxTree::Entry BoxTree::branch(CowPtr<Node> node) {
    Cells cells = node->entries[0].cells;
    for (int i = 1; i < node->count; ++i) cells = cells.joined(node->entries[i].cells);
    return {cells, 0, std::move(node)};
}

CowPtr<BoxTree::Node> BoxTree::splitOff(Node& node) {
    const auto spread = [&](auto less, auto middle) {
        const auto [low, high] = std::minmax_element(node.entries.begin(), node.entries.end(), less);
        return middle(high->cells) - middle(low->cells);
    };
    if (spread(kWestFirst, [](const Cells& c) { return c.x0 + c.x1; }) >
        spread(kSouthFirst, [](const Cells& c) { return c.y0 + c.y1; })) {
        std::sort(node.entries.begin(), node.entries.end(), kWestFirst);
    } else {
        std::sort(node.entries.begin(), node.entries.end(), kSouthFirst);
    }
    CowPtr<Node> half;
    half.writable().count = node.count / 2;
    node.count -= half->count;
    std::move(node.entries.begin() + node.count, node.entries.end(), half.writable().entries.begin());
    return half;
}

void BoxTree::insertInto(Node& node, const Entry& item) {
    if (node.count == 0 || !node.entries[0].child) {
        node.entries[node.count++] = item;
        return;
    }
    const auto cost = [&](const Entry& entry) {
        return std::pair(entry.cells.joined(item.cells).girth() - entry.cells.girth(), entry.cells.girth());
    };
    Entry& best = *std::min_element(node.entries.begin(), node.entries.begin() + node.count,
                                    [&](const Entry& a, const Entry& b) { return cost(a) < cost(b); });
    Node& child = best.child.writable();
    insertInto(child, item);
    if (child.count > kFanOut) node.entries[node.count++] = branch(splitOff(child));
    best = branch(std::move(best.child));
}

void BoxTree::insert(const Item& item) {
    insertInto(root_.writable(), {Cells::of(item.box), item.value, nullptr});
    if (root_->count <= kFanOut) return;
    CowPtr<Node> top;
    top.writable().entries[0] = branch(splitOff(root_.writable()));
    top.writable().entries[1] = branch(std::move(root_));
    top.writable().count = 2;
    root_ = std::move(top);
}

bool BoxTree::findPath(const Node& node, const Entry& item, std::vector<int>& reversedPath) {
    for (int i = 0; i < node.count; ++i) {
        const Entry& entry = node.entries[i];
        if (entry.cells.joined(item.cells) != entry.cells) continue;
        if (entry.child ? findPath(*entry.child, item, reversedPath) : entry.value == item.value) {
            reversedPath.push_back(i);
            return true;
        }
    }
    return false;
}

void BoxTree::eraseAlong(Node& node, std::vector<int>& reversedPath) {
    Entry& entry = node.entries[reversedPath.back()];
    reversedPath.pop_back();
    if (entry.child) eraseAlong(entry.child.writable(), reversedPath);
    if (entry.child && entry.child->count > 0) {
        entry = branch(std::move(entry.child));
    } else {
        std::swap(entry, node.entries[--node.count]);
        node.entries[node.count] = {};
    }
}

void BoxTree::erase(const Item& item) {
    std::vector<int> reversedPath;
    reversedPath.reserve(8);
    if (root_ && findPath(*root_, {Cells::of(item.box), item.value, nullptr}, reversedPath)) {
        eraseAlong(root_.writable(), reversedPath);
    }
}

}  // namespace merlon

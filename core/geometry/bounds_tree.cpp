#include "core/geometry/bounds_tree.h"

namespace merlon {

BoundsTree::BoundsTree(std::vector<Item> items) {
    if (items.empty()) return;
    nodes_.reserve(2 * items.size());
    nodes_.emplace_back();
    build(0, items.data(), items.data() + items.size());
}

// Halving keeps the depth within the search's stack.
void BoundsTree::build(std::uint32_t node, Item* first, Item* last) {
    if (last - first == 1) {
        nodes_[node] = {first->bounds, first->value, /*isLeaf=*/true};
        return;
    }
    const auto middleOf = [](const Item& item, std::size_t axis) {
        return item.bounds.low[axis] + item.bounds.high[axis];
    };
    Bounds middles;
    for (const Item* item = first; item != last; ++item)
        middles.add(Float3{middleOf(*item, 0), middleOf(*item, 1), middleOf(*item, 2)});
    std::size_t axis = 0;
    while (axis < 2 && middles.high[axis] - middles.low[axis] < middles.longestSide()) ++axis;
    Item* half = first + (last - first) / 2;
    std::nth_element(first, half, last,
                     [&](const Item& a, const Item& b) { return middleOf(a, axis) < middleOf(b, axis); });
    const auto child = static_cast<std::uint32_t>(nodes_.size());
    nodes_.resize(child + 2);
    build(child, first, half);
    build(child + 1, half, last);
    nodes_[node] = {nodes_[child].bounds, child};
    nodes_[node].bounds.add(nodes_[child + 1].bounds);
}

BoundsTree::Probe::Probe(const Ray& ray) {
    for (int axis = 0; axis < 3; ++axis) {
        origin_[axis] = ray.origin[axis];
        inverse_[axis] = 1 / (ray.direction[axis] == 0 ? 1e-30 : ray.direction[axis]);
    }
}

double BoundsTree::Probe::entry(const Bounds& bounds) const {
    constexpr double kMargin = 0.02;
    double enters = 0;
    double leaves = std::numeric_limits<double>::infinity();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double low = (bounds.low[axis] - kMargin - origin_[axis]) * inverse_[axis];
        const double high = (bounds.high[axis] + kMargin - origin_[axis]) * inverse_[axis];
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves ? enters : std::numeric_limits<double>::infinity();
}

}  // namespace merlon

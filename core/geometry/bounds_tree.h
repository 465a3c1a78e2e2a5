#pragma once

#include <vector>

#include "core/geometry/ray.h"

namespace merlon {

/// A spatial index of numbered boxes in space, for rays. It is built once and never changed.
class BoundsTree {
public:
    struct Item {
        Bounds bounds;
        std::uint32_t value;
    };

    BoundsTree() = default;
    explicit BoundsTree(std::vector<Item> items);

    /// Calls `visit(value)` for the items whose boxes the ray enters before `reach`, nearer ones mostly first.
    /// The visitor may shorten `reach`, and what lies beyond is then skipped.
    template <class Visit>
    void along(const Ray& ray, const double& reach, const Visit& visit) const {
        if (nodes_.empty()) return;
        const Probe probe(ray);
        std::array<std::pair<double, std::uint32_t>, 64> stack;
        std::size_t size = 0;
        for (stack[size++] = {probe.entry(nodes_[0].bounds), 0}; size > 0;) {
            const auto [enters, index] = stack[--size];
            const Node& node = nodes_[index];
            if (!(enters < reach)) continue;
            if (node.isLeaf) {
                visit(node.value);
                continue;
            }
            const std::pair first(probe.entry(nodes_[node.value].bounds), node.value);
            const std::pair second(probe.entry(nodes_[node.value + 1].bounds), node.value + 1);
            stack[size++] = std::max(first, second);
            stack[size++] = std::min(first, second);
        }
    }

    /// Calls `visit(value)` for the items whose boxes `accept` takes. It must also take any box around such a one.
    template <class Accept, class Visit>
    void search(const Accept& accept, const Visit& visit, std::uint32_t from = 0) const {
        if (nodes_.empty() || !accept(nodes_[from].bounds)) return;
        if (nodes_[from].isLeaf) return visit(nodes_[from].value);
        for (const std::uint32_t child : {0, 1}) search(accept, visit, nodes_[from].value + child);
    }

private:
    struct Node {
        Bounds bounds;
        /// A leaf's item, else the first of two children that lie side by side.
        std::uint32_t value = 0;
        bool isLeaf = false;
    };

    class Probe {
    public:
        explicit Probe(const Ray& ray);
        /// Infinite for a miss.
        [[nodiscard]] double entry(const Bounds& bounds) const;

    private:
        std::array<double, 3> origin_{};
        std::array<double, 3> inverse_{};
    };

    void build(std::uint32_t node, Item* first, Item* last);

    std::vector<Node> nodes_;
};

}  // namespace merlon

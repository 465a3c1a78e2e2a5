#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/base/cow_ptr.h"
#include "core/geometry/point.h"

namespace merlon {

/// A spatial index of numbered boxes (an R-tree). Copies share their nodes, so a snapshot is one pointer.
/// Boxes are stored to whole units: a search may report a box that misses by less than one.
class BoxTree {
public:
    struct Item {
        Box box;
        std::uint32_t value = 0;
    };

    BoxTree() = default;
    explicit BoxTree(const std::vector<Item>& items);

    void insert(const Item& item);
    /// Removes an item given as it was inserted.
    void erase(const Item& item);

    /// Calls `visit(value)` for each item whose box touches `box`, in no fixed order.
    template <class Visit>
    void touching(const Box& box, const Visit& visit) const {
        if (!root_ || box.empty()) return;
        const Cells wanted = Cells::of(box);
        search(
            *root_, [&](const Cells& cells) { return cells.touches(wanted); }, visit);
    }

    /// Whether `test(value)` holds for any such item. It stops at the first.
    template <class Test>
    [[nodiscard]] bool anyTouching(const Box& box, const Test& test) const {
        if (!root_ || box.empty()) return false;
        const Cells wanted = Cells::of(box);
        bool found = false;
        search(
            *root_, [&](const Cells& cells) { return !found && cells.touches(wanted); },
            [&](std::uint32_t value) { found = test(value); });
        return found;
    }

    /// Calls `visit(value)` for each item whose box comes within `reach` of the segment, and for few others.
    template <class Visit>
    void along(const Segment& segment, Fixed reach, const Visit& visit) const {
        if (!root_) return;
        const Cells wanted = Cells::of(segment.box().grown(reach));
        const double x = toUnits(segment.from.x);
        const double y = toUnits(segment.from.y);
        const double dx = toUnits(segment.to.x) - x;
        const double dy = toUnits(segment.to.y) - y;
        const double margin = 2 * toUnits(reach) + 3;
        const auto near = [&](const Cells& c) {
            return c.touches(wanted) &&
                   std::abs(dx * (c.y0 + c.y1 - 2 * y) - dy * (c.x0 + c.x1 - 2 * x)) <=
                       std::abs(dx) * (c.y1 - c.y0 + margin) + std::abs(dy) * (c.x1 - c.x0 + margin);
        };
        search(*root_, near, visit);
    }

private:
    static constexpr int kFanOut = 12;

    struct Cells {
        std::int32_t x0 = 0, y0 = 0, x1 = 0, y1 = 0;

        static Cells of(const Box& box);
        [[nodiscard]] Cells joined(const Cells& other) const;
        [[nodiscard]] std::int64_t girth() const { return std::int64_t{x1} - x0 + y1 - y0; }
        [[nodiscard]] bool touches(const Cells& o) const {
            return x0 <= o.x1 && o.x0 <= x1 && y0 <= o.y1 && o.y0 <= y1;
        }
        bool operator==(const Cells&) const = default;
    };
    struct Node;
    /// An item, or a branch when it has a child.
    struct Entry {
        Cells cells;
        std::uint32_t value = 0;
        CowPtr<Node> child;
    };
    struct Node {
        int count = 0;
        std::array<Entry, kFanOut + 1> entries;
    };

    template <class Accept, class Visit>
    static void search(const Node& node, const Accept& accept, const Visit& visit) {
        for (int i = 0; i < node.count; ++i) {
            const Entry& entry = node.entries[i];
            if (!accept(entry.cells)) continue;
            if (entry.child) {
                search(*entry.child, accept, visit);
            } else {
                visit(entry.value);
            }
        }
    }

    static Entry branch(CowPtr<Node> node);
    static CowPtr<Node> splitOff(Node& node);
    static void insertInto(Node& node, const Entry& item);
    static bool findPath(const Node& node, const Entry& item, std::vector<int>& reversedPath);
    static void eraseAlong(Node& node, std::vector<int>& reversedPath);

    CowPtr<Node> root_;
};

}  // namespace merlon

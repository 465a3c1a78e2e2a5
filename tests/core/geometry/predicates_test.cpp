#include "core/geometry/predicates.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/base/text.h"
#include "core/geometry/box_tree.h"
#include "core/geometry/ray.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

constexpr Fixed kEdge = kCoordinateRange * kUnit;

TEST(Predicates, TurnSeesTheSmallestStepAcrossTheWholeRange) {
    const Point a{-kEdge, -kEdge};
    const Point b{kEdge, kEdge - 1};
    EXPECT_EQ(turn(a, b, {kEdge - 1, kEdge - 2}), -1);
    EXPECT_EQ(turn(a, {kEdge, kEdge}, {1, 1}), 0);
}

TEST(Predicates, InCircleSeesTheSmallestStepAcrossTheWholeRange) {
    const Fixed k = kEdge / 5 - 1;
    const Point a{5 * k, 0};
    const Point b{-3 * k, 4 * k};
    const Point c{-4 * k, -3 * k};
    EXPECT_FALSE(inCircle(a, b, c, {0, -5 * k}));
    EXPECT_TRUE(inCircle(a, b, c, {0, -5 * k + 1}));
    EXPECT_FALSE(inCircle(a, b, c, {1, -5 * k}));
    EXPECT_TRUE(inCircle(a, b, c, {3 * k - 4, -4 * k - 2}));
}

TEST(Predicates, ACellOwnsItsSouthAndWestEdgesOnly) {
    const auto passes = [](double x0, double y0, double x1, double y1) {
        return passesCell({pointAt(x0, y0), pointAt(x1, y1)}, {}, kUnit);
    };
    EXPECT_TRUE(passes(-1, 0, 0, -1));
    EXPECT_FALSE(passes(1, 0, 0, 1));
    EXPECT_FALSE(passes(-1, 0, 0, 1));
    EXPECT_TRUE(passes(-0.5, -3, -0.5, 3));
    EXPECT_FALSE(passes(0.5, -3, 0.5, 3));
}

Point anyPoint(int reach) { return pointAt(*rc::gen::inRange(-reach, reach), *rc::gen::inRange(-reach, reach)); }

RC_GTEST_PROP(Predicates, BothWallsPassTheCellOfTheirCrossing, ()) {
    for (int i = 0; i < 50; ++i) {
        const Segment a{anyPoint(20), anyPoint(20)};
        const Segment b{anyPoint(20), anyPoint(20)};
        if (!crosses(a, b)) continue;
        const Point at = crossingPoint(a, b, kUnit);
        RC_ASSERT(at == crossingPoint(b.reversed(), a, kUnit));
        RC_ASSERT(passesCell(a, at, kUnit) && passesCell(b, at, kUnit));
    }
}

RC_GTEST_PROP(Coordinates, ReadBackFromTheirText, ()) {
    const Fixed value = *rc::gen::resize(100, rc::gen::inRange(-kEdge, kEdge));
    RC_ASSERT(toFixed(parseNumber(coordinateText(value)).value()) == value);
}

TEST(Coordinates, AreSpelledAsTheyWereTyped) { EXPECT_EQ(coordinateText(toFixed(-123.456)), "-123.456"); }

RC_GTEST_PROP(BoxTree, FindsWhatAScanFindsAndLeavesSnapshotsAlone, ()) {
    std::vector<BoxTree::Item> items;
    auto anyItem = [&, next = 0U]() mutable {
        const Point at = anyPoint(1000);
        return BoxTree::Item{Box::of(at, at + anyPoint(80)), next++};
    };
    std::generate_n(std::back_inserter(items), *rc::gen::inRange(0, 300), std::ref(anyItem));
    BoxTree tree(items);
    const BoxTree snapshot = tree;
    const std::vector<BoxTree::Item> original = items;
    for (int step = 0; step < 200; ++step) {
        if (items.empty() || *rc::gen::arbitrary<bool>()) {
            tree.insert(items.emplace_back(anyItem()));
        } else {
            std::swap(items[*rc::gen::inRange<std::size_t>(0, items.size())], items.back());
            tree.erase(items.back());
            items.pop_back();
        }
    }
    const Box wanted = Box::of(anyPoint(1000), anyPoint(1000));
    for (const auto& [index, list] : {std::pair(tree, items), {snapshot, original}}) {
        std::multiset<std::uint32_t> found;
        std::multiset<std::uint32_t> expected;
        index.touching(wanted, [&](std::uint32_t value) { found.insert(value); });
        for (const BoxTree::Item& item : list) {
            if (item.box.touches(wanted)) expected.insert(item.value);
        }
        RC_ASSERT(found == expected);
    }
}

TEST(Ray, HitsATriangleFromItsFrontOnly) {
    const Vector3 a(0, 0, 0);
    const Vector3 b(4, 0, 0);
    const Vector3 c(0, 8, 0);
    const Ray::TriangleHit hit = Ray{{1, 4, 6}, {0, 0, -2}}.toTriangle(a, b, c).value();
    EXPECT_EQ(std::tuple(hit.distance, hit.towardB, hit.towardC), std::tuple(3, 0.25, 0.5));
    EXPECT_FALSE((Ray{{1, 4, -6}, {0, 0, 1}}.toTriangle(a, b, c)));
    EXPECT_FALSE((Ray{{3, 4, 6}, {0, 0, -1}}.toTriangle(a, b, c)));
}

}  // namespace
}  // namespace merlon

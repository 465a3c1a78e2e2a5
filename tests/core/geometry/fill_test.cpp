#include "core/geometry/fill.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "tests/support/levels.h"

namespace merlon {
namespace {

using Outlines = std::vector<std::vector<Point>>;

std::vector<Point> hole(double x0, double y0, double x1, double y1) {
    std::vector<Point> points = corners(x0, y0, x1, y1);
    std::reverse(points.begin(), points.end());
    return points;
}

Fill filled(const Outlines& outlines) { return fill(std::vector<Outline>(outlines.begin(), outlines.end())); }

double areaOf(const Fill& f) {
    Wide doubled = 0;
    for (std::size_t i = 0; i < f.corners.size(); i += 3) {
        doubled += cross(f.points[f.corners[i + 1]] - f.points[f.corners[i]],
                         f.points[f.corners[i + 2]] - f.points[f.corners[i]]);
    }
    return squareUnits(doubled);
}

/// Empty when the fill is the constrained Delaunay triangulation of the outlines.
std::string faultOf(const Outlines& outlines) {
    const Fill f = filled(outlines);
    std::map<Segment, Point> apexes;
    for (std::size_t i = 0; i < f.corners.size(); ++i) {
        const auto corner = [&](std::size_t k) { return f.points[f.corners[i / 3 * 3 + (i + k) % 3]]; };
        if (turn(corner(0), corner(1), corner(2)) <= 0) return "a triangle is flat or inside out";
        if (!apexes.emplace(Segment{corner(0), corner(1)}, corner(2)).second) return "triangles overlap";
    }
    std::set<Segment> walls;
    Wide doubled = 0;
    for (const auto& outline : outlines) {
        doubled += doubleArea(outline);
        for (std::size_t i = 0; i < outline.size(); ++i) walls.insert({outline[(i + 1) % outline.size()], outline[i]});
    }
    if (squareUnits(doubled) != areaOf(f)) return "the area is wrong";
    if (!std::all_of(walls.begin(), walls.end(), [&](const Segment& s) { return apexes.contains(s); }))
        return "a wall is no edge";
    for (const auto& [edge, apex] : apexes) {
        if (walls.contains(edge)) continue;
        if (!apexes.contains(edge.reversed())) return "there is a crack";
        if (inCircle(edge.from, edge.to, apex, apexes.at(edge.reversed()))) return "an edge is not Delaunay";
    }
    return {};
}

TEST(Fill, KeepsVerticesThatLieInLine) {
    EXPECT_EQ(faultOf({{pointAt(0, 0), pointAt(0, 4), pointAt(0, 8), pointAt(8, 8), pointAt(8, 0), pointAt(5, 0),
                        pointAt(2, 0)}}),
              "");
}

TEST(Fill, HandlesARakeThatIsSweptFromTheSide) {
    std::vector<Point> rake{pointAt(-64, -8 * 2500), pointAt(-64, 0)};
    for (int tooth = 0; tooth < 2500; ++tooth) {
        const double tip = 64 + tooth * 7919 % 512;
        rake.insert(rake.end(), {pointAt(0, -8 * tooth), pointAt(tip, -8 * tooth), pointAt(tip, -8 * tooth - 4),
                                 pointAt(0, -8 * tooth - 4)});
    }
    EXPECT_EQ(faultOf({rake}), "");
}

TEST(Fill, HandlesAnIslandInAHole) {
    const Outlines rings{corners(0, 0, 32, 32), hole(8, 8, 24, 24), corners(12, 12, 20, 20)};
    EXPECT_EQ(faultOf(rings), "");
    EXPECT_EQ(areaOf(filled(rings)), 32 * 32 - 16 * 16 + 8 * 8);
}

TEST(Fill, HandlesHolesThatTouchEachOtherAndTheOutline) {
    EXPECT_EQ(faultOf({corners(0, 0, 32, 32),
                       {pointAt(0, 0), pointAt(12, 4), pointAt(8, 8)},
                       hole(8, 8, 16, 16),
                       hole(16, 16, 24, 24)}),
              "");
}

TEST(Fill, KeepsDanglingAndFreeWallsAsEdges) {
    EXPECT_EQ(faultOf({{pointAt(0, 0), pointAt(30, 20), pointAt(0, 0), pointAt(0, 32), pointAt(32, 32), pointAt(32, 0)},
                       {pointAt(2, 20), pointAt(28, 30)}}),
              "");
}

TEST(Fill, CutsAnOutlineThatCrossesItselfAndFillsItsClockwiseLobe) {
    EXPECT_EQ(areaOf(filled({{pointAt(0, 0), pointAt(0, 8), pointAt(8, 0), pointAt(8, 8)}})), 16);
}

TEST(Fill, FillsALongCombWithoutRecursion) {
    std::vector<Point> comb{pointAt(0, 0)};
    constexpr int kTeeth = 5000;
    for (int i = kTeeth - 1; i >= 0; --i) {
        comb.insert(comb.end(), {pointAt(8, -4 * (i + 1)), pointAt(900, -4 * i - 3), pointAt(900, -4 * i - 1)});
    }
    comb.push_back(pointAt(8, 0));
    comb[0] = pointAt(0, -4 * kTeeth);
    comb.push_back(pointAt(0, 0));
    std::reverse(comb.begin(), comb.end());
    EXPECT_EQ(filled({comb}).corners.size(), 3 * (comb.size() - 2));
}

RC_GTEST_PROP(Fill, EveryFaceOfAScribbleIsConstrainedDelaunay, ()) {
    Topology level = room();
    for (int strokes = *rc::gen::inRange(1, 12); strokes > 0; --strokes) {
        // Few distinct places give many points in line and on one circle.
        const auto near = [](int centre) {
            return std::clamp(centre + 8 * *rc::gen::resize(100, rc::gen::inRange(-4, 5)), 0, 256);
        };
        const int x = 8 * *rc::gen::resize(100, rc::gen::inRange(0, 33));
        const int y = 8 * *rc::gen::resize(100, rc::gen::inRange(0, 33));
        Stroke stroke{.closed = *rc::gen::arbitrary<bool>()};
        for (int i = 0; i < 4; ++i) stroke.points.push_back(pointAt(near(x), near(y)));
        level = must(drawWalls(level, stroke));
    }
    for (const auto& [id, face] : level.faces()) {
        Outlines outlines;
        for (const RingPtr& ring : face->rings) outlines.push_back(ring->points);
        RC_ASSERT(faultOf(outlines).empty());
    }
}

}  // namespace
}  // namespace merlon

#include "core/geometry/fill.h"

#include "core/base/platform_threads.h"
#include "core/geometry/box_tree.h"
#include "core/geometry/predicates.h"
#include "core/geometry/sweep.h"

namespace merlon {
namespace {

/// Most faces of a real map are small and strictly convex; a fan and its flips fill them without sorting.
bool fillConvex(Outline outline, Fill& out) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    if (count < 3 || count > 16) return false;
    int westernmost = 0;
    for (std::uint32_t c = 0, b = count - 1, a = count - 2; c < count; a = b, b = c++) {
        if (turn(outline[a], outline[b], outline[c]) >= 0) return false;
        westernmost += outline[b] < outline[a] && outline[b] < outline[c];
    }
    if (westernmost != 1) return false;  // a star turns one way too
    out.points.assign(outline.begin(), outline.end());
    auto& mesh = ownOfThread<DelaunayMesh>();
    mesh.reset(outline);
    DelaunayMesh::Handle open = DelaunayMesh::kNoEdge;
    for (std::uint32_t i = count - 1; i > 1; --i) open = mesh.add(0, i, i - 1, open, DelaunayMesh::kNoEdge);
    out.corners = mesh.corners();
    return true;
}

/// Gives the outlines a corner wherever an edge meets another. Returns false when none was lacking.
bool cutAtContacts(std::vector<std::vector<Point>>& outlines) {
    std::vector<Segment> edges;
    std::vector<BoxTree::Item> items;
    for (const auto& outline : outlines) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            edges.push_back({outline[i], outline[(i + 1) % outline.size()]});
            items.push_back({edges.back().box(), static_cast<std::uint32_t>(items.size())});
        }
    }
    const BoxTree tree(items);
    bool changed = false;
    auto edge = edges.begin();
    for (auto& outline : outlines) {
        std::vector<Point> corners;
        for (std::size_t i = 0; i < outline.size(); ++i, ++edge) {
            std::vector<Point> cuts;
            tree.along(*edge, 0, [&](std::uint32_t other) { addCuts(*edge, edges[other], cuts); });
            sortAlong(*edge, cuts);
            corners.push_back(edge->from);
            corners.insert(corners.end(), cuts.begin(), cuts.end());
        }
        changed |= corners.size() != outline.size();
        outline = std::move(corners);
    }
    return changed;
}

Wide doubleAreaOf(const Fill& filled, std::size_t first) {
    const Point a = filled.points[filled.corners[first]];
    return cross(filled.points[filled.corners[first + 1]] - a, filled.points[filled.corners[first + 2]] - a);
}

}  // namespace

Fill fill(std::span<const Outline> outlines) {
    Fill out;
    if (outlines.size() == 1 && fillConvex(outlines[0], out)) return out;
    auto& sweep = ownOfThread<Sweep>();
    if (sweep.run(outlines, out)) {
        Wide missing = 0;
        for (const Outline outline : outlines) missing += doubleArea(outline);
        for (std::size_t first = 0; first < out.corners.size(); first += 3) missing -= doubleAreaOf(out, first);
        if (missing == 0) return out;
    }

    std::vector<std::vector<Point>> cut;
    for (const Outline outline : outlines) cut.emplace_back(outline.begin(), outline.end());
    // Rounding a crossing can make new ones, a hair's breadth away.
    constexpr int kRounds = 6;
    for (int round = 0; round < kRounds && cutAtContacts(cut); ++round) {
    }
    sweep.run(std::vector<Outline>(cut.begin(), cut.end()), out);
    return out;
}

std::optional<Point> innerPoint(std::span<const Outline> outlines) {
    const Fill filled = fill(outlines);
    std::optional<Point> best;
    Wide largest = 0;
    for (std::size_t first = 0; first < filled.corners.size(); first += 3) {
        const Wide area = doubleAreaOf(filled, first);
        if (area <= largest) continue;
        largest = area;
        const Point sum = filled.points[filled.corners[first]] + filled.points[filled.corners[first + 1]] +
                          filled.points[filled.corners[first + 2]];
        best = Point{sum.x / 3, sum.y / 3};
    }
    return best;
}

}  // namespace merlon

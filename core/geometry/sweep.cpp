#include "core/geometry/sweep.h"

#include "core/base/checkpoints.h"
#include "core/geometry/predicates.h"

namespace merlon {

// A face with thousands of teeth along the sweep keeps the gap travelling, and is quicker swept from the side.
bool Sweep::run(std::span<const Outline> outlines, Fill& out) {
    for (const auto& [turned, moves] : {std::pair(false, 32), {true, 32}, {false, 1024}, {true, 1024}}) {
        if (const std::optional<bool> planar = attempt(outlines, out, turned, moves)) return *planar;
    }
    return attempt(outlines, out, /*turned=*/false, std::size_t{1} << 32).value_or(false);
}

std::optional<bool> Sweep::attempt(std::span<const Outline> outlines, Fill& out, bool turned,
                                   std::size_t mostMovesAPoint) {
    constexpr std::uint32_t kBetweenCheckpoints = 1024;
    numberPoints(outlines, out.points, turned);
    points_ = out.points;
    collectEdges(outlines);
    mesh_.reset(points_);
    links_.clear();
    south_.clear();
    north_.clear();
    bool planar = true;
    moves_ = 0;
    for (std::uint32_t point = 0; planar && point < points_.size(); ++point) {
        if (point % kBetweenCheckpoints == kBetweenCheckpoints - 1) innerCheckpoint();
        planar = visit(point);
        if (moves_ > mostMovesAPoint * (points_.size() + 4096)) return std::nullopt;
    }
    if (turned) {
        for (Point& at : out.points) at = {-at.y, at.x};
    }
    out.corners = mesh_.corners();
    return planar && south_.empty() && north_.empty();
}

void Sweep::numberPoints(std::span<const Outline> outlines, std::vector<Point>& points, bool turned) {
    corners_.clear();
    for (const Outline outline : outlines) {
        for (const Point at : outline)
            corners_.push_back({turned ? Point{at.y, -at.x} : at, static_cast<std::uint32_t>(corners_.size())});
    }
    std::sort(corners_.begin(), corners_.end(), [](const Corner& a, const Corner& b) { return a.at < b.at; });
    numbers_.resize(corners_.size());
    points.clear();
    points.reserve(corners_.size());
    for (const Corner& corner : corners_) {
        if (points.empty() || points.back() != corner.at) points.push_back(corner.at);
        numbers_[corner.place] = static_cast<std::uint32_t>(points.size() - 1);
    }
}

// A counting sort by western point.
void Sweep::collectEdges(std::span<const Outline> outlines) {
    const auto eachEdge = [&](const auto& take) {
        std::size_t start = 0;
        for (const Outline outline : outlines) {
            const std::size_t end = start + outline.size();
            for (std::size_t i = start, last = end - 1; i < end; last = i++) {
                const std::uint32_t from = numbers_[last];
                const std::uint32_t to = numbers_[i];
                if (from != to) take(Edge{std::min(from, to), std::max(from, to), from < to ? -1 : 1});
            }
            start = end;
        }
    };
    firstEdge_.assign(points_.size() + 2, 0);
    eachEdge([&](const Edge& edge) { ++firstEdge_[edge.west + 2]; });
    for (std::size_t i = 1; i < firstEdge_.size(); ++i) firstEdge_[i] += firstEdge_[i - 1];
    edges_.resize(firstEdge_.back());
    eachEdge([&](const Edge& edge) { edges_[firstEdge_[edge.west + 1]++] = edge; });
}

// South to north, with coincident edges made one.
std::span<const Sweep::Edge> Sweep::edgesLeaving(std::uint32_t point) {
    const std::span<Edge> edges(edges_.data() + firstEdge_[point], edges_.data() + firstEdge_[point + 1]);
    if (edges.size() < 2) return edges;
    const auto southOf = [&](const Edge& a, const Edge& b) {
        const int side = turn(points_[point], points_[a.east], points_[b.east]);
        return side != 0 ? side > 0 : a.east < b.east;
    };
    if (edges.size() > 2) {
        std::sort(edges.begin(), edges.end(), southOf);
    } else if (southOf(edges[1], edges[0])) {
        std::swap(edges[0], edges[1]);
    }
    std::size_t count = 1;
    for (const Edge& edge : edges.subspan(1)) {
        if (edge.east == edges[count - 1].east) {
            edges[count - 1].winding += edge.winding;
        } else {
            edges[count++] = edge;
        }
    }
    return edges.first(count);
}

// Afterwards `south_` holds the edges that pass strictly south of the point. The edge test is done a logarithmic
// number of times, however far the gap moves.
void Sweep::moveGapTo(Point point) {
    const auto passesSouth = [&](const Strip& s) { return turn(points_[s.west], points_[s.east], point) > 0; };
    const auto shift = [this](std::vector<Strip>& from, std::vector<Strip>& to, const auto& moves) {
        if (from.empty() || !moves(from.back())) return false;
        std::size_t low = 0;
        std::size_t high = from.size() - 1;
        while (low < high) {
            const std::size_t middle = (low + high) / 2;
            if (moves(from[middle])) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        moves_ += from.size() - low;
        for (; from.size() > low; from.pop_back()) to.push_back(from.back());
        return true;
    };
    if (!shift(north_, south_, passesSouth)) shift(south_, north_, [&](const Strip& s) { return !passesSouth(s); });
}

Sweep::Index Sweep::link(std::uint32_t point, Index south, Index north, DelaunayMesh::Handle edge) {
    const auto index = static_cast<Index>(links_.size());
    links_.push_back({point, south, north, edge});
    if (south != kNone) links_[south].north = index;
    if (north != kNone) links_[north].south = index;
    return index;
}

// Makes the point the northern end of the front that ended at `end`, filling every triangle that it can see.
Sweep::Index Sweep::extendNorth(Index end, std::uint32_t point, DelaunayMesh::Handle edge) {
    for (Index south = links_[end].south; south != kNone; south = links_[end].south) {
        const std::uint32_t a = links_[end].point;
        const std::uint32_t b = links_[south].point;
        if (turn(points_[point], points_[a], points_[b]) <= 0) break;
        edge = mesh_.add(point, a, b, edge, links_[south].edge);
        end = south;
    }
    links_[end].edge = edge;
    return link(point, end, kNone, DelaunayMesh::kNoEdge);
}

Sweep::Index Sweep::extendSouth(Index end, std::uint32_t point, DelaunayMesh::Handle edge) {
    for (Index north = links_[end].north; north != kNone; north = links_[end].north) {
        const std::uint32_t a = links_[north].point;
        const std::uint32_t b = links_[end].point;
        if (turn(points_[a], points_[b], points_[point]) <= 0) break;
        edge = mesh_.add(a, b, point, links_[end].edge, edge);
        end = north;
    }
    return link(point, kNone, end, edge);
}

bool Sweep::visit(std::uint32_t point) {
    moveGapTo(points_[point]);
    const std::span<const Edge> leaving = edgesLeaving(point);
    Strip* below = south_.empty() || south_.back().winding <= 0 ? nullptr : &south_.back();
    int winding = south_.empty() ? 0 : south_.back().winding;

    // The front of the strip north of everything that meets this point, with the point as its southern end.
    Strip above{0, 0, winding, kNone, kNone, kNone};
    if (!north_.empty() && north_.back().east == point) {
        if (below) below->newest = below->northEnd = extendNorth(below->northEnd, point, DelaunayMesh::kNoEdge);
        for (bool last = false; !last;) {
            above = north_.back();
            north_.pop_back();
            last = north_.empty() || north_.back().east != point;
            if (above.winding > 0) above.southEnd = extendSouth(above.southEnd, point, DelaunayMesh::kNoEdge);
        }
    } else if (below && !leaving.empty()) {
        // The point splits its strip, along a free edge to the newest point of the front.
        const Link newest = links_[below->newest];
        const Index copy = link(newest.point, kNone, newest.north, newest.edge);
        const DelaunayMesh::Handle bridge = mesh_.reserve();
        above.northEnd = newest.north == kNone ? copy : below->northEnd;
        above.southEnd = extendSouth(copy, point, bridge);
        below->newest = below->northEnd = extendNorth(below->newest, point, bridge);
    }
    if (!north_.empty() && turn(points_[north_.back().west], points_[north_.back().east], points_[point]) >= 0) {
        return false;
    }

    if (leaving.empty() && below && above.southEnd != kNone) {
        // Two strips merge: their fronts both end at this point.
        const Link& first = links_[above.southEnd];
        links_[below->northEnd].north = first.north;
        links_[below->northEnd].edge = first.edge;
        links_[first.north].south = below->northEnd;
        below->northEnd = above.northEnd;
    }
    for (const Edge& edge : leaving) {
        winding += edge.winding;
        Strip strip{edge.west, edge.east, winding, above.southEnd, above.northEnd, above.southEnd};
        if (&edge != &leaving.back() && winding > 0) {
            strip.southEnd = strip.northEnd = strip.newest = link(point, kNone, kNone, DelaunayMesh::kNoEdge);
        }
        south_.push_back(strip);
    }
    return winding == above.winding;
}

}  // namespace merlon

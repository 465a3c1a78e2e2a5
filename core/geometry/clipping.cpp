#include "core/geometry/clipping.h"

#include <algorithm>
#include <map>

#include "core/geometry/predicates.h"

namespace merlon {
namespace {

/// How far clockwise round the border the point is, from the south-west corner; nothing for a point inside.
std::optional<Fixed> placeOnBorder(const Box& box, Point point) {
    const Point size = box.max - box.min;
    if (point.x == box.min.x) return point.y - box.min.y;
    if (point.y == box.max.y) return size.y + point.x - box.min.x;
    if (point.x == box.max.x) return size.y + size.x + box.max.y - point.y;
    if (point.y == box.min.y) return 2 * size.y + size.x + box.max.x - point.x;
    return std::nullopt;
}

/// A piece that runs anticlockwise along the border has the face outside the box.
bool facesOutwards(const Box& box, const Segment& piece) {
    const auto [from, to] = piece;
    if (from.x == to.x) return from.x == (to.y < from.y ? box.min.x : box.max.x);
    return from.y == to.y && from.y == (to.x < from.x ? box.max.y : box.min.y);
}

}  // namespace

std::vector<std::vector<Point>> loopsWithin(const Box& box, std::span<const Segment> pieces,
                                            const std::function<bool()>& isCovered) {
    struct Stop {
        Point at;
        /// How many more pieces end here than start.
        int arrivals = 0;
    };
    std::map<Fixed, Stop> stops;
    const auto stopAt = [&](Point point, int arrivals) {
        if (const std::optional<Fixed> place = placeOnBorder(box, point))
            stops.try_emplace(*place, Stop{point}).first->second.arrivals += arrivals;
    };
    for (const Point corner : {box.min, {box.min.x, box.max.y}, box.max, {box.max.x, box.min.y}}) stopAt(corner, 0);
    std::multimap<Point, Point> edges;
    Wide enclosed = 0;
    for (const Segment& piece : pieces) {
        const bool counts = piece.from != piece.to && !facesOutwards(box, piece);
        stopAt(piece.from, counts ? -1 : 0);
        stopAt(piece.to, counts ? 1 : 0);
        if (!counts) continue;
        edges.emplace(piece.from, piece.to);
        enclosed += cross(piece.to - box.min, piece.from - box.min);
    }

    // The face's outline goes on along the border from where a piece arrives to where the next one leaves.
    int open = 0;
    int least = 0;
    bool crossed = false;
    for (const auto& [place, stop] : stops) {
        least = std::min(least, open += stop.arrivals);
        crossed |= stop.arrivals != 0;
    }
    if (crossed) {
        open = -least;
    } else {
        open = edges.empty() ? isCovered() : enclosed <= 0;
    }
    for (auto stop = stops.begin(); stop != stops.end(); ++stop) {
        open += stop->second.arrivals;
        const auto following = std::next(stop) == stops.end() ? stops.begin() : std::next(stop);
        for (int i = 0; i < open; ++i) edges.emplace(stop->second.at, following->second.at);
    }

    std::vector<std::vector<Point>> loops;
    while (!edges.empty()) {
        std::vector<Point>& loop = loops.emplace_back();
        for (auto edge = edges.begin(); edge != edges.end();) {
            const auto [from, to] = *edge;
            loop.push_back(from);
            edges.erase(edge);
            edge = edges.find(to);
        }
    }
    return loops;
}

}  // namespace merlon

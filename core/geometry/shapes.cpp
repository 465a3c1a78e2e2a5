#include "core/geometry/shapes.h"

#include <numbers>

#include "core/geometry/predicates.h"

namespace merlon {
namespace {

constexpr double kRadians = std::numbers::pi / 180;

/// Where the outline goes from one rail, an edge that has been moved sideways, to the next: one point, or two where the
/// rails would have to be lengthened too far to meet. No point that is kept is over three times `by` from an edge.
std::vector<Point> jointOf(const Segment& in, const Segment& out, double by) {
    const double start = leftOf(out, in.from);
    const double end = leftOf(out, in.to);
    if (std::abs(start - end) < 1e-4 * in.length()) return {in.to, out.from};
    const Point mitre = pointAlong(in, start / (start - end));
    const double most = std::sqrt(8.0) * std::abs(by);
    const bool inIsShort = dot(mitre - in.to, in.to - in.from) > 0 && distance(mitre, in.to) > most;
    const bool outIsShort = dot(mitre - out.from, out.to - out.from) < 0 && distance(mitre, out.from) > most;
    if (inIsShort || outIsShort) return {in.to, out.from};
    return {mitre};
}

}  // namespace

Point pointToward(Point from, double degrees, double length) {
    return pointAt(toUnits(from.x) + length * std::cos(degrees * kRadians),
                   toUnits(from.y) + length * std::sin(degrees * kRadians));
}

double leftOf(const Segment& segment, Point point) {
    if (segment.from == segment.to) return 0;
    return 2 * squareUnits(cross(segment.to - segment.from, point - segment.from)) / segment.length();
}

Point pointAlong(const Segment& segment, double share) {
    const auto between = [&](Fixed from, Fixed to) { return toUnits(from) + toUnits(to - from) * share; };
    return pointAt(between(segment.from.x, segment.to.x), between(segment.from.y, segment.to.y));
}

std::vector<Point> ellipseIn(const Box& box, int sides) {
    std::vector<Point> points;
    Box reached;
    for (int i = 0; i < sides; ++i) {
        points.push_back(pointToward({}, -90 - 360 * (i + 0.5) / sides, 65536));
        reached.add(points.back());
    }
    for (Point& point : points) {
        for (const auto axis : {&Point::x, &Point::y}) {
            const double share =
                toUnits(point.*axis - reached.min.*axis) / toUnits(reached.max.*axis - reached.min.*axis);
            point.*axis = box.min.*axis + toFixed(share * toUnits(box.max.*axis - box.min.*axis));
        }
    }
    return points;
}

std::vector<Point> arcOver(const Segment& chord, double degrees, int pieces) {
    std::vector<Point> points;
    for (int i = 1; i < pieces; ++i) {
        const double share = static_cast<double>(i) / pieces;
        const double reach =
            degrees == 0 ? share : std::sin(share * degrees / 2 * kRadians) / std::sin(degrees / 2 * kRadians);
        points.push_back(pointToward(chord.from, chord.angle() + (1 - share) * degrees / 2, reach * chord.length()));
    }
    return points;
}

std::vector<Point> offsetOutline(const std::vector<Point>& outline, double by) {
    std::vector<Segment> rails;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Segment edge{outline[i], outline[(i + 1) % outline.size()]};
        const Point shift = pointToward({}, edge.angle() - 90, by);
        if (edge.from != edge.to) rails.push_back({edge.from + shift, edge.to + shift});
    }
    while (rails.size() >= 3) {
        std::vector<std::vector<Point>> joints;
        for (std::size_t i = 0; i < rails.size(); ++i) {
            joints.push_back(jointOf(rails[(i + rails.size() - 1) % rails.size()], rails[i], by));
        }
        std::vector<Segment> kept;
        std::vector<Point> points;
        for (std::size_t i = 0; i < rails.size(); ++i) {
            const Point run = joints[(i + 1) % rails.size()].front() - joints[i].back();
            if (dot(run, rails[i].to - rails[i].from) > 0) kept.push_back(rails[i]);
            points.insert(points.end(), joints[i].begin(), joints[i].end());
        }
        if (kept.size() == rails.size())
            return (doubleArea(points) > 0) == (doubleArea(outline) > 0) ? points : std::vector<Point>();
        rails = std::move(kept);
    }
    return {};
}

}  // namespace merlon

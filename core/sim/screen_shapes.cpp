#include "core/sim/screen_shapes.h"

#include <algorithm>

namespace merlon::sim {
namespace {

/// Tells which boxes a ray passes.
class BoxProbe {
public:
    explicit BoxProbe(const ScreenShapes::Ray& ray)
        : ray_(ray),
          from_{ray.from.x, ray.from.y, ray.from.z},
          inverse_{inverseOf(ray.way.x), inverseOf(ray.way.y), inverseOf(ray.way.z)} {}

    [[nodiscard]] bool passes(const ScreenShapes::Node& box) const {
        // So that rounding cannot lose a flat box.
        constexpr double kMargin = 1e-6;
        double enters = ray_.least;
        double leaves = ray_.most;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double low = (box.low[axis] - kMargin - from_[axis]) * inverse_[axis];
            const double high = (box.high[axis] + kMargin - from_[axis]) * inverse_[axis];
            enters = std::max(enters, std::min(low, high));
            leaves = std::min(leaves, std::max(low, high));
        }
        return enters <= leaves;
    }

private:
    static double inverseOf(double value) { return 1 / (value == 0 ? 1e-30 : value); }

    const ScreenShapes::Ray& ray_;
    std::array<double, 3> from_;
    std::array<double, 3> inverse_;
};

void stopAtTriangle(ScreenShapes::Ray& ray, const ScreenShapes::Triangle& triangle, const ScreenShapes& shapes) {
    const auto corner = [&](std::size_t which) { return shapes.corners[triangle.corners[which]]; };
    const auto fromTheStart = [&](std::size_t which) {
        const auto [x, y, z] = corner(which).position;
        return Vec{x, y, z} - ray.from;
    };
    const Vec a = fromTheStart(0);
    const Vec b = fromTheStart(1);
    const Vec c = fromTheStart(2);
    // Two triangles get the same weight, but for its sign, from an edge that they share. No ray slips between them.
    const std::array weights{ray.way.dot(b.cross(c)), ray.way.dot(c.cross(a)), ray.way.dot(a.cross(b))};
    const double sum = weights[0] + weights[1] + weights[2];
    if (sum == 0 || weights[0] * sum < 0 || weights[1] * sum < 0 || weights[2] * sum < 0) return;
    const double distance = a.dot(b.cross(c)) / sum;
    if (distance < ray.least || distance >= ray.most) return;
    const auto coordinate = [&](std::size_t axis) {
        double mixed = 0;
        for (std::size_t which = 0; which < 3; ++which) mixed += weights[which] * corner(which).coordinates[axis];
        return mixed / sum;
    };
    if (triangle.stencil == kNone || !shapes.stencils[triangle.stencil].isHoleAt(coordinate(0), coordinate(1)))
        ray.most = distance;
}

}  // namespace

void ScreenShapes::Stencil::punch(int column, int row) {
    const int cell = row * kSide + column;
    holes[cell / 32] |= 1U << (cell % 32);
}

bool ScreenShapes::Stencil::isHoleAt(double u, double v) const {
    const auto indexAt = [](double at, bool clamps) {
        const double index = (clamps ? at : at - std::floor(at)) * kSide;
        return index > 0 ? static_cast<int>(std::min<double>(index, kSide - 1)) : 0;
    };
    const int cell = indexAt(v, isClamped[1] != 0) * kSide + indexAt(u, isClamped[0] != 0);
    return (holes[cell / 32] >> (cell % 32) & 1U) != 0;
}

std::size_t ScreenShapes::shorten(Ray& ray, std::int32_t root) const {
    const BoxProbe probe(ray);
    // Each level of the tree halves the triangles, and leaves one node waiting.
    std::array<std::int32_t, 40> waiting{root};
    std::size_t tries = 0;
    for (std::size_t count = 1; count > 0; ++tries) {
        const Node& node = nodes[waiting[--count]];
        if (!probe.passes(node)) continue;
        if (node.content.count == 0) {
            waiting[count++] = node.content.first;
            waiting[count++] = node.content.first + 1;
        }
        for (std::int32_t i = node.content.first; i < node.content.end(); ++i, ++tries)
            stopAtTriangle(ray, triangles[i], *this);
    }
    return tries;
}

}  // namespace merlon::sim

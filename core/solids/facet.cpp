#include "core/solids/facet.h"

#include <cmath>

namespace merlon {
namespace solids {
namespace {

constexpr std::int64_t kOne = std::int64_t{1} << 26;

}  // namespace

Vector3 HalfSpace::direction() const {
    return Eigen::Matrix<std::int64_t, 3, 1>(normal.data()).cast<double>().normalized();
}

HalfSpace PlanePool::through(const Vector3& point, const Vector3& outward) {
    constexpr double kTolerance = 1e-10;
    const Vector3 unit = outward.normalized();
    const Eigen::Vector4d plane(unit.x(), unit.y(), unit.z(), unit.dot(point) / 1024);
    const double key = std::abs(plane.dot(Eigen::Vector4d(0.31, 0.57, 0.73, 0.11)));
    for (auto near = known_.lower_bound(key - kTolerance); near != known_.end() && near->first <= key + kTolerance;
         ++near) {
        const auto& [real, whole] = near->second;
        if ((real - plane).norm() < kTolerance) return whole;
        if ((real + plane).norm() < kTolerance) return whole.flipped();
    }
    const HalfSpace whole{{std::llround(unit.x() * kOne), std::llround(unit.y() * kOne), std::llround(unit.z() * kOne)},
                          std::llround(unit.dot(point) * kOne)};
    known_.emplace(key, std::pair(plane, whole));
    return whole;
}

Corner::Corner(const HalfSpace& a, const HalfSpace& b, const HalfSpace& c) : scale_(0) {
    for (std::size_t i = 0; i < 3; ++i) {
        const auto cross = [&](const HalfSpace& p, const HalfSpace& q) {
            return Int128{p.normal[(i + 1) % 3] * q.normal[(i + 2) % 3] -
                          p.normal[(i + 2) % 3] * q.normal[(i + 1) % 3]};
        };
        scaled_[i] = a.offset * cross(b, c) + b.offset * cross(c, a) + c.offset * cross(a, b);
        scale_ += a.normal[i] * cross(b, c);
    }
    if (scale_ > 0) return;
    scaled_ = {-scaled_[0], -scaled_[1], -scaled_[2]};
    scale_ = -scale_;
}

int Corner::sideOf(const HalfSpace& plane) const {
    const Int128 beyond = scaled_[0] * plane.normal[0] + scaled_[1] * plane.normal[1] + scaled_[2] * plane.normal[2] -
                          scale_ * plane.offset;
    return (beyond > 0) - (beyond < 0);
}

Vector3 Corner::position() const {
    return Vector3(static_cast<double>(scaled_[0]), static_cast<double>(scaled_[1]), static_cast<double>(scaled_[2])) /
           static_cast<double>(scale_);
}

Facet Facet::on(const HalfSpace& plane) {
    int axis = 0;
    plane.direction().cwiseAbs().maxCoeff(&axis);
    std::array<HalfSpace, 4> bounds{};
    for (std::size_t i = 0; i < 4; ++i) {
        bounds[i].normal[(axis + 1 + i % 2) % 3] = i < 2 ? kOne : -kOne;
        bounds[i].offset = 2 * static_cast<std::int64_t>(kRange) * kOne;
    }
    if (plane.normal[axis] < 0) std::swap(bounds[1], bounds[3]);
    Facet facet{plane};
    for (std::size_t i = 0; i < 4; ++i)
        facet.edges.push_back({bounds[i], Corner(plane, bounds[(i + 3) % 4], bounds[i])});
    return facet;
}

std::pair<bool, bool> Facet::sidesOf(const HalfSpace& knife) const {
    std::pair<bool, bool> sides;
    for (const Edge& edge : edges) {
        const int side = edge.from.sideOf(knife);
        sides = {sides.first || side < 0, sides.second || side > 0};
    }
    return sides;
}

Facet Facet::cut(const HalfSpace& knife) const {
    Facet part{plane};
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto& [bound, from] = edges[i];
        const int here = from.sideOf(knife);
        const int next = edges[(i + 1) % edges.size()].from.sideOf(knife);
        if (here <= 0) part.edges.push_back({here == 0 && next > 0 ? knife : bound, from});
        if (here * next < 0) part.edges.push_back({here < 0 ? knife : bound, Corner(plane, bound, knife)});
    }
    return part;
}

Bounds Facet::bounds() const {
    Bounds all;
    for (const Edge& edge : edges) all.add(floatsOf(edge.from.position()));
    return all;
}

bool areNear(const Bounds& a, const Bounds& b) {
    constexpr float kMargin = 1.0F / 128;
    for (std::size_t i = 0; i < 3; ++i) {
        if (a.low[i] > b.high[i] + kMargin || b.low[i] > a.high[i] + kMargin) return false;
    }
    return true;
}

}  // namespace solids

}  // namespace merlon

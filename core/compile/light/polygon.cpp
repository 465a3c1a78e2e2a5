#include "core/compile/light/polygon.h"

namespace merlon::bake {

Eigen::AlignedBox2i Triangle::cells() const {
    return {box().min().array().floor().cast<int>().matrix(), (box().max().array().ceil().cast<int>() - 1).matrix()};
}

std::pair<int, int> Triangle::spanIn(int row, const Eigen::AlignedBox2i& among) const {
    if (among.sizes().x() < 3) return {among.min().x(), among.max().x()};
    const Piece strip = within({Eigen::Vector2i(among.min().x(), row).cast<float>(),
                                Eigen::Vector2i(among.max().x() + 1, row + 1).cast<float>()});
    if (strip.area <= 0) return {0, -1};
    return {std::max(among.min().x(), static_cast<int>(std::floor(strip.box.min().x()))),
            std::min(among.max().x(), static_cast<int>(std::floor(strip.box.max().x())))};
}

Piece Triangle::within(const Eigen::AlignedBox2f& box) const {
    // What is thinner than this is rounding.
    constexpr double kLeastArea = 1e-7;
    using Corners = std::array<Eigen::Vector2d, 8>;
    Corners corners;
    std::size_t count = 0;
    for (const Vec2& corner : flat_) corners[count++] = corner.cast<double>() - box.min().cast<double>();
    for (int side = 0; side < 4; ++side) {
        const double size = box.sizes()[side / 2];
        const auto inside = [&](const Eigen::Vector2d& point) {
            return side % 2 == 0 ? point[side / 2] : size - point[side / 2];
        };
        if (std::all_of(corners.begin(), corners.begin() + count,
                        [&](const auto& point) { return inside(point) >= 0; }))
            continue;
        const Corners old = corners;
        const std::size_t oldCount = std::exchange(count, 0);
        for (std::size_t i = 0; i < oldCount && count + 2 <= corners.size(); ++i) {
            const Eigen::Vector2d& from = old[i];
            const Eigen::Vector2d& to = old[i + 1 == oldCount ? 0 : i + 1];
            if (inside(from) >= 0) corners[count++] = from;
            if (inside(from) * inside(to) < 0)
                corners[count++] = from + (to - from) * (inside(from) / (inside(from) - inside(to)));
        }
    }
    double area = 0;
    Eigen::Vector2d sum = Eigen::Vector2d::Zero();
    for (std::size_t i = 2; i < count; ++i) {
        const Eigen::Vector2d one = corners[i - 1] - corners[0];
        const Eigen::Vector2d other = corners[i] - corners[0];
        const double own = std::abs(one.x() * other.y() - one.y() * other.x()) / 2;
        area += own;
        sum += (corners[0] + (one + other) / 3) * own;
    }
    if (area < kLeastArea) return {};
    Piece piece{static_cast<float>(area), box.min() + (sum / area).cast<float>()};
    for (std::size_t i = 0; i < count; ++i) piece.box.extend(box.min() + corners[i].cast<float>());
    return piece;
}

Vec Triangle::pointAt(const Vec2& flat) const {
    const Eigen::Vector2d one = flat_[1].cast<double>() - flat_[0].cast<double>();
    const Eigen::Vector2d other = flat_[2].cast<double>() - flat_[0].cast<double>();
    const Eigen::Vector2d own = flat.cast<double>() - flat_[0].cast<double>();
    const double whole = one.x() * other.y() - one.y() * other.x();
    if (whole == 0) return world_[0];
    return world_[0] +
           (world_[1] - world_[0]) * static_cast<float>((own.x() * other.y() - own.y() * other.x()) / whole) +
           (world_[2] - world_[0]) * static_cast<float>((one.x() * own.y() - one.y() * own.x()) / whole);
}

}  // namespace merlon::bake

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

namespace merlon {

/// A convex polygon on a stretch of wall, in shares of that stretch's length and heights.
class WallPanel {
public:
    struct Corner {
        double along;
        double height;
    };
    /// A straight line across the stretch: its heights at the start and the end.
    struct Line {
        double from;
        double to;
    };

    /// The part of the stretch that is above all the lower lines and below all the upper ones.
    WallPanel(std::span<const Line> lower, std::span<const Line> upper) {
        double bottom = -std::numeric_limits<double>::infinity();
        double top = -bottom;
        for (const Line& line : lower) bottom = std::max(bottom, std::min(line.from, line.to));
        for (const Line& line : upper) top = std::min(top, std::max(line.from, line.to));
        if (!(top > bottom)) return;
        corners_ = {{{0, bottom}, {1, bottom}, {1, top}, {0, top}}};
        count_ = 4;
        for (const Line& line : lower) clip(line, 1);
        for (const Line& line : upper) clip(line, -1);
    }

    [[nodiscard]] std::span<const Corner> corners() const { return std::span(corners_).first(count_ < 3 ? 0 : count_); }

private:
    void clip(const Line& line, double keep) {
        if (line.from == line.to) return;
        // Slopes that meet along a wall do so only to the precision of their planes.
        constexpr double kHair = 1.0 / 256;
        const auto inside = [&](Corner c) {
            const double gap = keep * (c.height - std::lerp(line.from, line.to, c.along));
            return std::abs(gap) < kHair ? 0 : gap;
        };
        const auto old = corners_;
        const std::size_t oldCount = std::exchange(count_, 0);
        for (std::size_t i = 0; i < oldCount; ++i) {
            const Corner a = old.at(i);
            const Corner b = old.at((i + 1) % oldCount);
            if (inside(a) >= 0) corners_.at(count_++) = a;
            if (inside(a) * inside(b) >= 0) continue;
            const double share = inside(a) / (inside(a) - inside(b));
            corners_.at(count_++) = {std::lerp(a.along, b.along, share), std::lerp(a.height, b.height, share)};
        }
    }

    std::array<Corner, 16> corners_{};
    std::size_t count_ = 0;
};

}  // namespace merlon

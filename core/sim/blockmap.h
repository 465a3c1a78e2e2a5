#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/sim/world.h"

namespace merlon {

namespace sim {

/// A spatial index of segments and triangles: a grid over the plan, with those that touch each cell.
class Blockmap {
public:
    /// A segment has its last corner twice.
    struct Figure {
        std::array<double, 3> x;
        std::array<double, 3> y;
    };

    Blockmap() = default;
    explicit Blockmap(const std::vector<Figure>& figures);

    /// The numbers, in order, of the figures that may come within `reach` of the point either way.
    void near(double x, double y, double reach, std::vector<std::uint32_t>& found) const;
    /// Those that may hold the point.
    [[nodiscard]] std::span<const std::uint32_t> at(double x, double y) const {
        const std::size_t cell = static_cast<std::size_t>(rowOf(y)) * columns_ + columnOf(x);
        return {entries_.data() + starts_[cell], entries_.data() + starts_[cell + 1]};
    }

private:
    [[nodiscard]] int columnOf(double x) const {
        return static_cast<int>(std::clamp((x - west_) / side_, 0.0, columns_ - 1.0));
    }
    [[nodiscard]] int rowOf(double y) const {
        return static_cast<int>(std::clamp((y - south_) / side_, 0.0, rows_ - 1.0));
    }
    template <class Visit>
    void eachCellOf(const Figure& figure, const Visit& visit) const;

    double west_ = 0;
    double south_ = 0;
    double side_ = 64;
    int columns_ = 1;
    int rows_ = 1;
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<std::uint32_t> entries_;
};

}  // namespace sim

}  // namespace merlon

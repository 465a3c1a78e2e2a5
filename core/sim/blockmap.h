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
    [[nodiscard]] std::span<const std::uint32_t> at(double x, double y) const { return cellAt(columnOf(x), rowOf(y)); }

    /// Calls `visit(figures, share)` for each cell that the line meets, in order, until that returns false. The share
    /// is how far along the line it has left the cell.
    template <class Visit>
    void along(const Vec& from, const Vec& to, const Visit& visit) const {
        int column = columnOf(from.x);
        int row = rowOf(from.y);
        const int lastColumn = columnOf(to.x);
        const int lastRow = rowOf(to.y);
        while (true) {
            const double sideways = column == lastColumn
                                        ? 2
                                        : (west_ + (column + (lastColumn > column)) * side_ - from.x) / (to.x - from.x);
            const double upwards =
                row == lastRow ? 2 : (south_ + (row + (lastRow > row)) * side_ - from.y) / (to.y - from.y);
            if (!visit(cellAt(column, row), std::min(sideways, upwards)) || (column == lastColumn && row == lastRow))
                return;
            if (sideways < upwards) {
                column += lastColumn > column ? 1 : -1;
            } else {
                row += lastRow > row ? 1 : -1;
            }
        }
    }

private:
    [[nodiscard]] std::span<const std::uint32_t> cellAt(int column, int row) const {
        const std::size_t cell = static_cast<std::size_t>(row) * columns_ + column;
        return {entries_.data() + starts_[cell], entries_.data() + starts_[cell + 1]};
    }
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

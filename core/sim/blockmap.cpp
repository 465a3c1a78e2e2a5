#include "core/sim/blockmap.h"

#include <numeric>

namespace merlon {

namespace sim {

template <class Visit>
void Blockmap::eachCellOf(const Figure& figure, const Visit& visit) const {
    constexpr double kHair = 1.0 / 256;
    const auto [lowest, highest] = std::minmax({figure.y[0], figure.y[1], figure.y[2]});
    for (int row = rowOf(lowest - kHair); row <= rowOf(highest + kHair); ++row) {
        const double bottom = std::clamp(south_ + row * side_ - kHair, lowest, highest);
        const double top = std::clamp(south_ + (row + 1) * side_ + kHair, lowest, highest);
        double west = HUGE_VAL;
        double east = -HUGE_VAL;
        for (std::size_t i = 0, before = 2; i < 3; before = i++) {
            const double rise = figure.y[i] - figure.y[before];
            if (std::max(figure.y[i], figure.y[before]) < bottom || std::min(figure.y[i], figure.y[before]) > top)
                continue;
            for (const double share : {rise == 0 ? 0 : (bottom - figure.y[before]) / rise,
                                       rise == 0 ? 1 : (top - figure.y[before]) / rise}) {
                const double x = figure.x[before] + (figure.x[i] - figure.x[before]) * std::clamp(share, 0.0, 1.0);
                west = std::min(west, x);
                east = std::max(east, x);
            }
        }
        for (int column = columnOf(west - kHair); column <= columnOf(east + kHair); ++column)
            visit(static_cast<std::size_t>(row) * columns_ + column);
    }
}

Blockmap::Blockmap(const std::vector<Figure>& figures) {
    if (figures.empty()) return;
    double east = west_ = figures[0].x[0];
    double north = south_ = figures[0].y[0];
    double extents = 0;
    for (const auto& [x, y] : figures) {
        extents += std::max({x[0], x[1], x[2]}) - std::min({x[0], x[1], x[2]}) + std::max({y[0], y[1], y[2]}) -
                   std::min({y[0], y[1], y[2]});
        west_ = std::min({west_, x[0], x[1], x[2]});
        east = std::max({east, x[0], x[1], x[2]});
        south_ = std::min({south_, y[0], y[1], y[2]});
        north = std::max({north, y[0], y[1], y[2]});
    }
    // Cells grow only where there would be far more of them, or of crossings from one to the next, than figures.
    const double most = 1024 + 16 * static_cast<double>(figures.size());
    while (((east - west_) / side_ + 1) * ((north - south_) / side_ + 1) > most || extents / side_ > most) side_ *= 2;
    columns_ = static_cast<int>((east - west_) / side_) + 1;
    rows_ = static_cast<int>((north - south_) / side_) + 1;
    starts_.assign(static_cast<std::size_t>(columns_) * rows_ + 2, 0);
    for (const Figure& figure : figures) eachCellOf(figure, [&](std::size_t cell) { ++starts_[cell + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (std::uint32_t i = 0; i < figures.size(); ++i)
        eachCellOf(figures[i], [&](std::size_t cell) { entries_[starts_[cell + 1]++] = i; });
}

void Blockmap::near(double x, double y, double reach, std::vector<std::uint32_t>& found) const {
    found.clear();
    for (int row = rowOf(y - reach); row <= rowOf(y + reach); ++row) {
        const std::size_t first = static_cast<std::size_t>(row) * columns_;
        found.insert(found.end(), entries_.begin() + starts_[first + columnOf(x - reach)],
                     entries_.begin() + starts_[first + columnOf(x + reach) + 1]);
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
}

}  // namespace sim

}  // namespace merlon

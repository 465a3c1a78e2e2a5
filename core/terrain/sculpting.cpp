#include "core/terrain/sculpting.h"

#include "core/terrain/sampling.h"

namespace merlon {
namespace {

using Kind = Dab::Kind;

double eased(double share) { return share * share * (3 - 2 * share); }

/// How strongly the dab acts at a point, and how far along a ramp that lies.
std::pair<double, double> influenceAt(const Dab& dab, Point point) {
    const Segment spine{dab.at, dab.kind == Kind::Ramp ? dab.to : dab.at};
    const Point nearest = spine.from == spine.to ? dab.at : spine.nearest(point);
    const double left = std::max(0.0, 1 - distance(point, nearest) / dab.radius);
    // What levels or paints has a plateau, or it would never finish more than a point.
    const bool plateau =
        dab.kind == Kind::Flatten || dab.kind == Kind::Ramp || dab.kind == Kind::Paint || dab.kind == Kind::Unpaint;
    return {dab.strength * eased(std::min(1.0, plateau ? 2 * left : left)),
            spine.from == spine.to ? 0 : distance(dab.at, nearest) / spine.length()};
}

void paint(Terrain& terrain, const Dab& dab, const Window& window) {
    terrain.paint.change(window, [&](int column, int row, Paint& paint) {
        const double influence = influenceAt(dab, terrain.pointOf(column, row)).first;
        int others = 0;
        for (std::size_t layer = 0; layer < kGroundLayers; ++layer) {
            if (dab.kind == Kind::Paint && layer == dab.layer) continue;
            others += paint[layer] = static_cast<std::uint8_t>(paint[layer] * (1 - influence));
        }
        if (dab.kind != Kind::Paint) return;
        std::uint8_t& own = paint.at(dab.layer);
        own = static_cast<std::uint8_t>(
            std::clamp<double>(std::ceil(own + (255 - own) * influence), 0, std::max(0, 255 - others)));
    });
}

/// The mean of the square of samples round each of the window's, from running sums.
std::vector<double> meansIn(const Grid<float>& grid, const Window& window, int reach) {
    const Window wide{window.west - reach - 1, window.south - reach - 1, window.east + reach, window.north + reach};
    const std::vector<float> samples = grid.read(wide);
    std::vector<double> sums(wide.size());
    const auto sum = [&](int column, int row) -> double& { return sums[wide.indexOf(column, row)]; };
    Window{wide.west + 1, wide.south + 1, wide.east, wide.north}.each([&](int column, int row) {
        sum(column, row) =
            samples[wide.indexOf(column, row)] + sum(column - 1, row) + sum(column, row - 1) - sum(column - 1, row - 1);
    });
    std::vector<double> means;
    window.each([&](int column, int row) {
        means.push_back((sum(column + reach, row + reach) - sum(column - reach - 1, row + reach) -
                         sum(column + reach, row - reach - 1) + sum(column - reach - 1, row - reach - 1)) /
                        ((2.0 * reach + 1) * (2 * reach + 1)));
    });
    return means;
}

}  // namespace

double chanceOf(std::int64_t x, std::int64_t y, std::int64_t salt) {
    std::uint64_t bits = 0;
    for (const std::int64_t part : {x, y, salt}) {
        bits = (bits + static_cast<std::uint64_t>(part) + 1) * 0x9E3779B97F4A7C15ULL;
        bits = (bits ^ bits >> 29) * 0xC2B2AE3D27D4EB4FULL;
        bits ^= bits >> 32;
    }
    return static_cast<double>(bits >> 11) / 0x1p53;
}

double noiseAt(double x, double y) {
    const auto west = static_cast<std::int64_t>(std::floor(x));
    const auto south = static_cast<std::int64_t>(std::floor(y));
    const auto alongRow = [&](std::int64_t row) {
        return std::lerp(chanceOf(west, row, 0), chanceOf(west + 1, row, 0), eased(x - std::floor(x)));
    };
    return 2 * std::lerp(alongRow(south), alongRow(south + 1), eased(y - std::floor(y))) - 1;
}

void sculpt(Terrain& terrain, const Dab& dab) {
    const Box reach = Box::of(dab.at, dab.kind == Kind::Ramp ? dab.to : dab.at).grown(toFixed(dab.radius));
    const Window window = windowAround(terrain, reach).within(terrain.samples.whole());
    if (window.empty()) return;
    if (dab.kind == Kind::Paint || dab.kind == Kind::Unpaint) return paint(terrain, dab, window);

    const double cell = toUnits(terrain.cell);
    const std::vector<double> means =
        dab.kind == Kind::Smooth
            ? meansIn(terrain.samples, window, std::clamp(static_cast<int>(dab.radius / cell / 6), 1, 64))
            : std::vector<double>();
    const double grain = std::max(2 * cell, dab.radius / 3);
    // Samples that are multiples of a power of two pack far smaller. This one is at most 1/128 unit.
    const double quantum = std::ldexp(1, std::ilogb(1 / (128 * std::abs(terrain.scale))));
    terrain.samples.change(window, [&](int column, int row, float& sample) {
        const Point point = terrain.pointOf(column, row);
        const auto [influence, along] = influenceAt(dab, point);
        if (influence <= 0) return;
        const double height = sample * terrain.scale + terrain.offset;
        const double x = toUnits(point.x) / grain;
        const double y = toUnits(point.y) / grain;
        double goal = std::lerp(dab.height, dab.toHeight, along);
        if (dab.kind == Kind::Raise || dab.kind == Kind::Lower)
            goal = height + dab.radius / (dab.kind == Kind::Raise ? 8 : -8);
        if (dab.kind == Kind::Smooth) goal = means[window.indexOf(column, row)] * terrain.scale + terrain.offset;
        if (dab.kind == Kind::Noise)
            goal = height + dab.radius / 16 * (noiseAt(x, y) + 0.4 * noiseAt(2.3 * y, 2.3 * x));
        goal = std::clamp(goal, std::min(height, -kHeightRange / 2.0), std::max(height, kHeightRange / 2.0));
        if (goal == height) return;
        sample = static_cast<float>(
            std::round((std::lerp(height, goal, influence) - terrain.offset) / terrain.scale / quantum) * quantum +
            0.0);
    });
}

}  // namespace merlon

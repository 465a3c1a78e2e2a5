#include "core/terrain/heightmap.h"

#include <cmath>
#include <numeric>

#include "core/base/text.h"
#include "core/terrain/sampling.h"
#include "core/terrain/sculpting.h"

namespace merlon {
namespace {

/// Each sample is the mean of those of four that are not void.
Heightmap halved(const Heightmap& map) {
    Heightmap half{(map.columns + 1) / 2, (map.rows + 1) / 2};
    half.samples.reserve(static_cast<std::size_t>(half.columns) * half.rows);
    Window{0, 0, half.columns - 1, half.rows - 1}.each([&](int column, int row) {
        double sum = 0;
        int count = 0;
        for (int i = 0; i < 4; ++i) {
            const float sample =
                map.at(std::min(2 * column + i % 2, map.columns - 1), std::min(2 * row + i / 2, map.rows - 1));
            if (std::isnan(sample)) continue;
            sum += sample;
            ++count;
        }
        half.samples.push_back(count > 0 ? static_cast<float>(sum / count) : std::nanf(""));
    });
    return half;
}

float meanAround(const Heightmap& map, int column, int row) {
    return map.at(std::max(column - 1, 0), row) / 4 + map.at(std::min(column + 1, map.columns - 1), row) / 4 +
           map.at(column, std::max(row - 1, 0)) / 4 + map.at(column, std::min(row + 1, map.rows - 1)) / 4;
}

/// A coarser map gives each void its rough height, and relaxing joins that to its neighbours.
void fillFromCoarser(Heightmap& map) {
    std::vector<std::uint32_t> voids;
    for (std::uint32_t i = 0; i < map.samples.size(); ++i) {
        if (std::isnan(map.samples[i])) voids.push_back(i);
    }
    if (voids.empty()) return;
    Heightmap coarse = halved(map);
    fillFromCoarser(coarse);
    const auto placeOf = [&](std::uint32_t index) {
        return std::pair<int, int>(index % map.columns, index / map.columns);
    };
    for (const std::uint32_t index : voids)
        map.samples[index] = coarse.at(placeOf(index).first / 2, placeOf(index).second / 2);
    constexpr int kRelaxations = 8;
    for (int pass = 0; pass < kRelaxations; ++pass) {
        for (const std::uint32_t index : voids)
            map.samples[index] = meanAround(map, placeOf(index).first, placeOf(index).second);
    }
}

/// For each new sample along one axis, the first old one that it takes from, and the weights from there on.
std::vector<std::pair<int, std::vector<float>>> tentWeights(int from, int to) {
    const double stride = (from - 1.0) / (to - 1);
    const double reach = std::max(1.0, stride);
    std::vector<std::pair<int, std::vector<float>>> all;
    for (int i = 0; i < to; ++i) {
        const int first = std::max(0, static_cast<int>(std::ceil(i * stride - reach)));
        std::vector<float> weights;
        float sum = 0;
        for (int old = first; old < from && old < i * stride + reach; ++old)
            sum += weights.emplace_back(1 - std::abs(old - i * stride) / reach);
        for (float& weight : weights) weight /= sum;
        all.emplace_back(first, std::move(weights));
    }
    return all;
}

std::array<GroundLayer, kGroundLayers> usualLayers(const Terrain& terrain) {
    const auto [low, high] = rangeIn(terrain, terrain.samples.whole());
    constexpr double kLowestSnow = 1024;
    return {{{Name("GRASSGRN")},
             {.texture = Name("DIRTPATH"), .flattest = 30},
             {.texture = Name("CLIFFRCK"), .flattest = 38},
             {.texture = Name("SNOWPACK"),
              .lowest = std::min<double>(kHeightRange, std::round(low + std::max(kLowestSnow, 0.75 * (high - low)))),
              .steepest = 42}}};
}

}  // namespace

Result<std::size_t> fillVoids(Heightmap& map) {
    const std::size_t voids =
        std::count_if(map.samples.begin(), map.samples.end(), [](float sample) { return std::isnan(sample); });
    if (voids == map.samples.size()) return Error{"every sample is a void"};
    if (voids > 0) fillFromCoarser(map);
    return voids;
}

Heightmap rollingHeightmap(int columns, int rows, double height, int seed) {
    Heightmap map{columns, rows, std::vector<float>(static_cast<std::size_t>(columns) * rows)};
    if (height == 0) return map;
    Window{0, 0, columns - 1, rows - 1}.each([&](int column, int row) {
        Eigen::Vector2d place(column / 48.0 + 97.0 * seed, row / 48.0);
        double sum = 0;
        double share = 0.6;
        // Each finer layer is turned, so that their lattices do not line up.
        for (int layer = 0; layer < 4; ++layer, share *= 0.42) {
            place = Eigen::Vector2d(0.8 * place.x() - 0.6 * place.y(), 0.6 * place.x() + 0.8 * place.y());
            sum += share * noiseAt(place.x(), place.y());
            place *= 2;
        }
        map.at(column, row) = static_cast<float>(std::round(height * (sum + 1) / 2 * 4) / 4);
    });
    return map;
}

std::pair<float, float> rangeOf(const Heightmap& map) {
    const auto [least, most] = std::minmax_element(map.samples.begin(), map.samples.end());
    return {*least, *most};
}

namespace {

/// With its cells multiplied by these factors each way.
Heightmap stretched(const Heightmap& map, double eastwards, double northwards) {
    const auto side = [](int old, double factor) {
        return std::max(2, static_cast<int>(std::lround((old - 1) * factor)) + 1);
    };
    Heightmap out{side(map.columns, eastwards), side(map.rows, northwards)};
    out.samples.reserve(static_cast<std::size_t>(out.columns) * out.rows);
    const auto across = tentWeights(map.columns, out.columns);
    std::vector<float> line;
    for (const auto& [firstRow, rowWeights] : tentWeights(map.rows, out.rows)) {
        line.assign(map.columns, 0);
        for (int i = 0; i < std::ssize(rowWeights); ++i) {
            for (int column = 0; column < map.columns; ++column)
                line[column] += map.at(column, firstRow + i) * rowWeights[i];
        }
        for (const auto& [first, weights] : across)
            out.samples.push_back(std::inner_product(weights.begin(), weights.end(), line.begin() + first, 0.0F));
    }
    return out;
}

}  // namespace

Heightmap resampled(const Heightmap& map, int longerSide) {
    const double factor = (longerSide - 1.0) / (std::max(map.columns, map.rows) - 1);
    return stretched(map, factor, factor);
}

Heightmap withSquareCells(Heightmap map, double aspect) {
    const double eastwards = std::max(aspect, 1.0);
    const double northwards = std::max(1 / aspect, 1.0);
    const double width = (map.columns - 1) * eastwards;
    const double depth = (map.rows - 1) * northwards;
    if (width < map.columns - 0.5 && depth < map.rows - 0.5) return map;
    const double fit = std::min(1.0, (Terrain::kLargestSide - 1) / std::max(width, depth));
    return stretched(map, eastwards * fit, northwards * fit);
}

bool isTerraced(const Heightmap& map) {
    return std::all_of(map.samples.begin(), map.samples.end(),
                       [](float sample) { return sample >= 0 && sample <= 255 && sample == std::floor(sample); });
}

void smoothTerraces(Heightmap& map, const Progress& progress) {
    constexpr int kPasses = 12;
    const std::vector<float> steps = map.samples;
    for (int pass = 0; pass < kPasses && goesOn(progress, static_cast<double>(pass) / kPasses); ++pass) {
        // As a chessboard's colours in turn, so that nothing drifts the way that the loop runs.
        for (const int colour : {0, 1}) {
            for (int row = 0; row < map.rows; ++row) {
                for (int column = (row + colour) % 2; column < map.columns; column += 2) {
                    const float step = steps[static_cast<std::size_t>(row) * map.columns + column];
                    map.at(column, row) = std::clamp(meanAround(map, column, row), step - 0.5F, step + 0.5F);
                }
            }
        }
    }
    // In 256ths they pack as well as 16-bit samples do.
    for (float& sample : map.samples) sample = std::round(sample * 256) / 256;
}

double walkableScale(const Heightmap& map, double cell) {
    constexpr double kMostOfIt = 0.85;
    constexpr double kGentleGradient = 0.5;
    // Over several cells, so that neither noise nor terraces decide.
    const int span = std::min({3, map.columns - 1, map.rows - 1});
    const int stride = std::max(1, std::max(map.columns, map.rows) / 256);
    std::vector<double> gradients;
    for (int row = 0; row + span < map.rows; row += stride) {
        for (int column = 0; column + span < map.columns; column += stride) {
            const double here = map.at(column, row);
            const double rise = std::hypot(map.at(column + span, row) - here, map.at(column, row + span) - here);
            if (rise > 0) gradients.push_back(rise / span);
        }
    }
    if (gradients.empty()) return 1;
    const auto typical =
        gradients.begin() + static_cast<std::ptrdiff_t>(kMostOfIt * static_cast<double>(gradients.size()));
    std::nth_element(gradients.begin(), typical, gradients.end());
    const auto [least, most] = rangeOf(map);
    const double tallest = cell * std::max(map.columns, map.rows) / 3;
    return std::min(kGentleGradient * cell / *typical, tallest / (static_cast<double>(most) - least));
}

Status checkTerrain(const Terrain& terrain) {
    if (toUnits(terrain.cell) < Terrain::kSmallestCell)
        return Error{"a terrain's cell must be at least " + numberText(Terrain::kSmallestCell)};
    if (!std::isnormal(terrain.scale)) return Error{"a terrain's scale must not be 0"};
    for (const Point corner : {terrain.box().min, terrain.box().max}) {
        if (!inRange(corner)) return Error{"the terrain's corner " + pointText(corner) + " " + outOfRangeText()};
    }
    const auto [low, high] = rangeIn(terrain, terrain.samples.whole());
    if (low >= -kHeightRange && high <= kHeightRange) return {};
    return Error{"the terrain's heights, from " + numberText(std::round(low)) + " to " + numberText(std::round(high)) +
                 ", are outside the range of ±" + std::to_string(kHeightRange) +
                 " units: change its scale or offset, or name its no-data value"};
}

Result<Terrain> terrainFrom(const Heightmap& map, const Siting& siting) {
    Terrain terrain{siting.origin,
                    toFixed(std::clamp<double>(siting.cell, 0, 4 * kCoordinateRange)),
                    siting.scale,
                    siting.offset,
                    {map.columns, map.rows},
                    {map.columns, map.rows}};
    terrain.samples.change(terrain.samples.whole(), [&](int column, int row, float& sample) {
        sample = map.at(column, map.rows - 1 - row) + 0.0F;
    });
    if (const Status fits = checkTerrain(terrain); !fits) return fits.error();
    terrain.layers = usualLayers(terrain);
    return terrain;
}

}  // namespace merlon

#include "core/scene/lightmap.h"

#include <bit>

namespace merlon {
namespace {

constexpr int kCells = Lattice::kTileCells;
constexpr int kChartInfo = 3;

/// From a page that is that many cells from the tile's own.
float packedWindow(const TexelWindow& window, int right, int down) {
    return static_cast<float>((window.left + right + kCells) | (window.top + down + kCells) << 6 |
                              (window.right + right + kCells) << 12 | (window.bottom + down + kCells) << 18);
}

TexelWindow unpackedWindow(float packed) {
    const auto part = [bits = static_cast<int>(packed)](int shift) { return (bits >> shift & 63) - kCells; };
    return {part(0), part(6), part(12), part(18)};
}

Eigen::Array4f smoothedTexel(const Image& atlas, const Eigen::Array2f& at) {
    const Eigen::Array2i low = at.floor().cast<int>();
    const Eigen::Array2f share = at - low.cast<float>();
    Eigen::Array4f sum = Eigen::Array4f::Zero();
    for (int corner = 0; corner < 4; ++corner) {
        const float weight = (corner & 1 ? share.x() : 1 - share.x()) * (corner & 2 ? share.y() : 1 - share.y());
        if (weight <= 0) continue;
        const Colour texel = atlas.at(low.x() + (corner & 1), low.y() + corner / 2);
        sum += Eigen::Array<unsigned, 4, 1>(redOf(texel), greenOf(texel), blueOf(texel), alphaOf(texel)).cast<float>() *
               weight;
    }
    return sum / 255;
}

Eigen::Array4f cubeTexel(const Image& atlas, const Eigen::Array2f& at, int width, const Eigen::Vector3f& normal) {
    const auto facing = [&](int number) {
        return smoothedTexel(atlas, at + Eigen::Array2f(static_cast<float>(number * width), 0));
    };
    if (normal.isZero())
        return facing(0).max(facing(1)).max(facing(2)).max(facing(3)).max(facing(4)) *
               Eigen::Array4f(0.8F, 0.8F, 0.8F, 1);
    Eigen::Array4f sum = Eigen::Array4f::Zero();
    for (int axis = 0; axis < 3; ++axis)
        sum += facing(2 * axis + (normal[axis] < 0 ? 1 : 0)) * normal[axis] * normal[axis];
    return sum;
}

}  // namespace

Lightmap::Block Lightmap::allocate(std::size_t size) {
    if (size == 0) return {};
    // A block is used again only at its own size. So there are few sizes, or a growing chart would leave one of each.
    const std::size_t step = size <= 64 ? 1 : std::max<std::size_t>(64, std::bit_floor(size) / 2);
    const auto rounded = static_cast<std::int32_t>((size + step - 1) / step * step);
    if (std::vector<std::int32_t>& free = freeBlocks_[rounded]; !free.empty()) {
        const Block block{free.back(), rounded};
        free.pop_back();
        return block;
    }
    const Block block{std::exchange(tableEnd_, tableEnd_ + rounded), rounded};
    tableRevisions_.resize(std::bit_ceil(static_cast<std::size_t>(tableEnd_) / kTableWidth + 1));
    table_.resize(tableRevisions_.size() * kTableWidth);
    return block;
}

void Lightmap::release(Block block) {
    if (block.size > 0) freeBlocks_[block.size].push_back(block.first);
}

Float4& Lightmap::edit(std::int32_t index) {
    tableRevisions_[index / kTableWidth] = revision_;
    return table_[index];
}

// Each new size is uploaded whole, so there are few. But the GUI thread waits for this, so a large atlas is neither
// copied nor doubled.
void Lightmap::growAtlas() {
    constexpr int kLongestStep = 256;
    const int doubled = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(shelvedRows_, kBandRows))));
    atlas_.width = kAtlasWidth;
    atlas_.height = std::min(doubled, (shelvedRows_ + kLongestStep - 1) / kLongestStep * kLongestStep);
    if (atlas_.height > kLongestStep) atlas_.pixels.reserve(std::size_t{kAtlasWidth} * kMostAtlasRows);
    atlas_.pixels.resize(static_cast<std::size_t>(atlas_.width) * atlas_.height, rgb(0, 0, 0));
    atlasRevisions_.resize(atlas_.height / kBandRows);
}

std::optional<Lightmap::Slot> Lightmap::allocate(int width, int height) {
    if (std::vector<Slot>& free = freeSlots_[{width, height}]; !free.empty()) {
        const Slot slot = free.back();
        free.pop_back();
        return slot;
    }
    Slot& shelf = shelves_[height];
    if (shelf.width < width) {
        if (shelvedRows_ + height > kMostAtlasRows) return std::nullopt;
        shelf = {0, std::exchange(shelvedRows_, shelvedRows_ + height), kAtlasWidth, height};
        growAtlas();
    }
    shelf.width -= width;
    return Slot{std::exchange(shelf.left, shelf.left + width), shelf.top, width, height};
}

Lightmap::Stored Lightmap::store(const BakedTile& tile, int facings) {
    Stored stored{.laterLayers = allocate(tile.layers.size() - 1)};
    for (std::int32_t i = 0; i < std::ssize(tile.layers); ++i) {
        const BakedTile::Layer& layer = tile.layers[i];
        const std::optional<Slot> slot = allocate(tile.window.width() * facings, tile.window.height());
        if (!slot) {
            hasOverflowed_ = true;
            stored.page = {};
            return stored;
        }
        stored.slots.push_back(*slot);
        for (int row = 0; row < slot->height; ++row) {
            std::copy_n(layer.texels.begin() + std::ptrdiff_t{row} * slot->width, slot->width,
                        &atlas_.at(slot->left, slot->top + row));
            atlasRevisions_[(slot->top + row) / kBandRows] = revision_;
        }
        const auto [style, isNew] = styleNumbers_.try_emplace(layer.style, styles_.size());
        if (isNew) styles_.push_back(layer.style);
        (i == 0 ? stored.page : edit(stored.laterLayers.first + i - 1)) = {
            static_cast<float>(slot->left | slot->top << 12), 0, static_cast<float>(style->second + 1),
            static_cast<float>(i + 1 < std::ssize(tile.layers) ? stored.laterLayers.first + i : 0)};
    }
    return stored;
}

void Lightmap::release(const Stored& stored) {
    release(stored.laterLayers);
    for (const Slot& slot : stored.slots) freeSlots_[{slot.width, slot.height}].push_back(slot);
}

void Lightmap::writePages(Entry& entry) {
    const BakedChart& chart = entry.chart;
    Eigen::Array3i low(chart.tiles[0].first.data());
    Eigen::Array3i high = low;
    for (const auto& [place, tile] : chart.tiles) {
        low = low.min(Eigen::Array3i(place.data()));
        high = high.max(Eigen::Array3i(place.data()));
    }
    // A point beyond the pages takes the nearest, which of a sparse chart must then be an empty one.
    const Eigen::Array3i rim = chart.isSparse ? Eigen::Array3i(1, 1, 0) : Eigen::Array3i::Zero().eval();
    low -= rim;
    const Eigen::Array3i size = high + rim - low + 1;
    entry.pages = allocate(size.prod());
    for (std::int32_t i = 0; i < size.prod(); ++i) edit(entry.pages.first + i) = {};
    // An empty page stands for the tile beside it, for what lies a little beyond its surface's edge.
    constexpr std::array<std::array<int, 2>, 9> kSteps{
        {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    for (const auto& [right, down] : std::span(kSteps).first(chart.isSparse ? 1 : kSteps.size())) {
        for (const auto& [place, tile] : chart.tiles) {
            const Eigen::Array3i at = Eigen::Array3i(place.data()) - low - Eigen::Array3i(right, down, 0);
            if ((at < 0).any() || (at >= size).any()) continue;
            Float4& page = edit(entry.pages.first + (at.z() * size.y() + at.y()) * size.x() + at.x());
            if (page[2] > 0) continue;
            page = entry.tiles.at(tile.get()).page;
            page[1] = packedWindow(tile->window, right * kCells, down * kCells);
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        edit(entry.number + axis) = chart.lattice.rows.at(axis);
        edit(entry.number + axis)[3] -= static_cast<float>(low[axis] * (axis < 2 ? kCells : 1));
    }
    edit(entry.number + kChartInfo) = {static_cast<float>(entry.pages.first),
                                       static_cast<float>(size.x() | size.y() << 10),
                                       static_cast<float>(size.z() | (chart.lattice.isCube ? 1024 : 0)), 0};
}

void Lightmap::linkChain(ChartKey key) {
    key.rank = 0;
    std::int32_t before = reserve(key);
    for (auto later = entries_.upper_bound(key); later != entries_.end() && later->first.rank > 0; ++later) {
        if (later->second.chart.tiles.empty()) continue;
        edit(before + kChartInfo)[3] = static_cast<float>(later->second.number);
        before = later->second.number;
    }
    edit(before + kChartInfo)[3] = 0;
}

void Lightmap::put(const BakedChart& chart) {
    ++revision_;
    reserve(chart.key);
    Entry& entry = entries_[chart.key];
    charted_ = charted_ + (chart.tiles.empty() ? 0 : 1) - (entry.chart.tiles.empty() ? 0 : 1);
    std::map<const BakedTile*, Stored> kept;
    for (const auto& [place, tile] : chart.tiles) kept.insert(entry.tiles.extract(tile.get()));
    for (const auto& [place, tile] : entry.chart.tiles) {
        if (const auto gone = entry.tiles.find(tile.get()); gone != entry.tiles.end()) release(gone->second);
    }
    for (const auto& [place, tile] : chart.tiles) {
        if (!kept.contains(tile.get())) kept[tile.get()] = store(*tile, chart.lattice.facings());
    }
    entry.tiles = std::move(kept);
    entry.chart = chart;
    release(std::exchange(entry.pages, {}));
    edit(entry.number + kChartInfo) = {};
    if (!chart.tiles.empty()) writePages(entry);
    linkChain(chart.key);
}

const BakedChart* Lightmap::find(const ChartKey& key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() || found->second.chart.tiles.empty() ? nullptr : &found->second.chart;
}

std::int32_t Lightmap::numberOf(const ChartKey& key) const { return find(key) ? entries_.at(key).number : 0; }

std::int32_t Lightmap::reserve(const ChartKey& key) {
    Entry& entry = entries_[key];
    if (entry.number == 0) {
        entry.number = allocate(kChartInfo + 1).first;
        edit(entry.number + kChartInfo) = {};
    }
    return entry.number;
}

std::optional<Lightmap::Sample> Lightmap::sampleSlice(std::int32_t chart, const Eigen::Vector2f& cell, int slice,
                                                      const Eigen::Vector3f& normal) const {
    const Float4& info = table_[chart + kChartInfo];
    const Eigen::Array2i pages(static_cast<int>(info[1]) & 1023, static_cast<int>(info[1]) >> 10);
    const Eigen::Array2i tile = (cell.array() / kCells).floor().max(0.0F).min((pages - 1).cast<float>()).cast<int>();
    Float4 layer = table_[static_cast<int>(info[0]) + (slice * pages.y() + tile.y()) * pages.x() + tile.x()];
    if (layer[2] == 0) return std::nullopt;
    const TexelWindow window = unpackedWindow(layer[1]);
    const Eigen::Array2f inside =
        (cell.array() - (tile * kCells + Eigen::Array2i(window.left, window.top)).cast<float>())
            .max(0.0F)
            .min(Eigen::Array2i(window.width() - 1, window.height() - 1).cast<float>());
    Sample sample{.isFlat = info[2] < 1024};
    for (bool isFirst = true; layer[2] > 0; layer = table_[static_cast<int>(layer[3])], isFirst = false) {
        const LightStyle& style = styles_[static_cast<int>(layer[2]) - 1];
        if (!isOnAtRest(style)) continue;
        const Eigen::Array2f at =
            inside + Eigen::Array2i(static_cast<int>(layer[0]) & 4095, static_cast<int>(layer[0]) >> 12).cast<float>();
        const Eigen::Array4f texel =
            sample.isFlat ? smoothedTexel(atlas_, at) : cubeTexel(atlas_, at, window.width(), normal);
        if (isFirst) sample.openness = texel[3];
        if (style[0].kind == Dimmer::kSun) {
            sample.sun += texel[0] * BakedTile::kBrightest;
        } else {
            sample.light += texel.head<3>() * BakedTile::kBrightest;
        }
    }
    return sample;
}

std::optional<Lightmap::Sample> Lightmap::sample(std::int32_t chart, const Eigen::Vector3f& point,
                                                 const Eigen::Vector3f& normal) const {
    std::optional<Sample> found;
    for (; chart > 0; chart = static_cast<std::int32_t>(table_[chart + kChartInfo][3])) {
        const Eigen::Vector3f at = Lattice{{table_[chart], table_[chart + 1], table_[chart + 2]}}.of(point);
        const int slices = static_cast<int>(table_[chart + kChartInfo][2]) & 1023;
        if (slices == 0 || (found && at.z() < 0)) continue;
        const float depth = std::clamp(at.z(), 0.0F, static_cast<float>(slices - 1));
        const float share = depth - std::floor(depth);
        std::optional<Sample> lower = sampleSlice(chart, at.head<2>(), static_cast<int>(depth), normal);
        const std::optional<Sample> upper =
            share > 0 ? sampleSlice(chart, at.head<2>(), static_cast<int>(depth) + 1, normal) : lower;
        if (lower && upper) {
            lower->light += (upper->light - lower->light) * share;
            lower->sun += (upper->sun - lower->sun) * share;
            lower->openness += (upper->openness - lower->openness) * share;
        }
        if (lower || upper) found = lower ? lower : upper;
    }
    return found;
}

}  // namespace merlon

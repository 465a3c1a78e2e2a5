#pragma once

#include <map>

#include "core/assets/image.h"
#include "core/scene/baked_light.h"

namespace merlon {

/// A level's baked light as every renderer reads it: an atlas of texels, and a table that leads from a chart's number
/// and a point in the world to those. `sample` reads the two as bakedLight in resources/shaders/shading.glsl does.
///
/// At a chart's number the table has its lattice's three rows, and then: its first page, its pages across + 1024 down,
/// its slices + 1024 if it is a cube, and the next chart of its chain. A page is its tile's first layer, and a layer
/// is: its left + 4096 top in the atlas, its window in four times six bits, its style + 1, and the next layer.
class Lightmap {
public:
    static constexpr int kAtlasWidth = 2048;
    static constexpr int kMostAtlasRows = 4096;
    static constexpr int kTableWidth = 1024;
    /// Changes are told in bands of this many rows of the atlas.
    static constexpr int kBandRows = 16;

    /// Adds, replaces or removes.
    void put(const BakedChart& chart);

    [[nodiscard]] bool empty() const { return charted_ == 0; }
    /// Some tile has been left out, because the atlas was full.
    [[nodiscard]] bool hasOverflowed() const { return hasOverflowed_; }
    /// Different after each `put`.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// What a vertex carries; 0 for a chart that has no light. A chart keeps its number, and never gives it to another.
    [[nodiscard]] std::int32_t numberOf(const ChartKey& key) const;
    /// Null for one that has no light.
    [[nodiscard]] const BakedChart* find(const ChartKey& key) const;

    [[nodiscard]] const Image& atlas() const { return atlas_; }
    /// How many of its rows are in use.
    [[nodiscard]] int atlasRows() const { return shelvedRows_; }
    /// In whole rows.
    [[nodiscard]] const std::vector<Float4>& table() const { return table_; }
    [[nodiscard]] const std::vector<LightStyle>& styles() const { return styles_; }
    /// The revision at which each band of the atlas, and each row of the table, last changed.
    [[nodiscard]] const std::vector<std::uint64_t>& atlasRevisions() const { return atlasRevisions_; }
    [[nodiscard]] const std::vector<std::uint64_t>& tableRevisions() const { return tableRevisions_; }

    struct Sample {
        Eigen::Array3f light = Eigen::Array3f::Zero();
        /// How much of the sun is in sight, and how much of the sector's light gets there.
        float sun = 0;
        float openness = 1;
        /// It is that of a surface of the level, which takes contact shadows.
        bool isFlat = false;
    };
    /// As the level is built. A zero normal is a sprite's. Nothing where there is no light yet.
    [[nodiscard]] std::optional<Sample> sample(std::int32_t chart, const Eigen::Vector3f& point,
                                               const Eigen::Vector3f& normal) const;

private:
    struct Slot {
        int left = 0;
        int top = 0;
        int width = 0;
        int height = 0;
    };
    /// A run of the table.
    struct Block {
        std::int32_t first = 0;
        std::int32_t size = 0;
    };
    /// What one tile takes up.
    struct Stored {
        std::vector<Slot> slots;
        Block laterLayers;
        Float4 page{};
    };
    struct Entry {
        std::int32_t number = 0;
        BakedChart chart;
        Block pages;
        std::map<const BakedTile*, Stored> tiles;
    };

    std::int32_t reserve(const ChartKey& key);
    Block allocate(std::size_t size);
    void release(Block block);
    Float4& edit(std::int32_t index);
    void growAtlas();
    std::optional<Slot> allocate(int width, int height);
    Stored store(const BakedTile& tile, int facings);
    void release(const Stored& stored);
    void writePages(Entry& entry);
    void linkChain(ChartKey key);
    [[nodiscard]] std::optional<Sample> sampleSlice(std::int32_t chart, const Eigen::Vector2f& cell, int slice,
                                                    const Eigen::Vector3f& normal) const;

    std::map<ChartKey, Entry> entries_;
    std::size_t charted_ = 0;
    std::uint64_t revision_ = 0;
    bool hasOverflowed_ = false;

    std::vector<Float4> table_;
    /// 0 is no entry's.
    std::int32_t tableEnd_ = 1;
    std::map<std::int32_t, std::vector<std::int32_t>> freeBlocks_;
    std::vector<std::uint64_t> tableRevisions_;

    Image atlas_;
    int shelvedRows_ = 0;
    /// By height, the shelf that is being filled: where its room begins.
    std::map<int, Slot> shelves_;
    std::map<std::pair<int, int>, std::vector<Slot>> freeSlots_;
    std::vector<std::uint64_t> atlasRevisions_;

    std::vector<LightStyle> styles_;
    std::map<LightStyle, std::size_t> styleNumbers_;
};

}  // namespace merlon

#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "core/base/id.h"
#include "core/base/shared.h"
#include "core/base/table.h"

namespace merlon {

/// The samples from column `west` to `east` and row `south` to `north`, those included. A default one is empty.
struct Window {
    int west = 0;
    int south = 0;
    int east = -1;
    int north = -1;

    [[nodiscard]] bool empty() const { return west > east || south > north; }
    [[nodiscard]] int width() const { return east - west + 1; }
    [[nodiscard]] int height() const { return north - south + 1; }
    [[nodiscard]] std::size_t size() const { return empty() ? 0 : static_cast<std::size_t>(width()) * height(); }
    /// The sample's place in a list of the window's, row by row from the south.
    [[nodiscard]] std::size_t indexOf(int column, int row) const {
        return static_cast<std::size_t>(row - south) * width() + (column - west);
    }
    [[nodiscard]] Window grown(int by) const { return {west - by, south - by, east + by, north + by}; }
    [[nodiscard]] Window within(const Window& other) const {
        return {std::max(west, other.west), std::max(south, other.south), std::min(east, other.east),
                std::min(north, other.north)};
    }
    void add(int column, int row) {
        *this = empty() ? Window{column, row, column, row}
                        : Window{std::min(west, column), std::min(south, row), std::max(east, column),
                                 std::max(north, row)};
    }
    /// Calls `visit(column, row)` in the order of `indexOf`.
    template <class Visit>
    void each(const Visit& visit) const {
        for (int row = south; row <= north; ++row) {
            for (int column = west; column <= east; ++column) visit(column, row);
        }
    }
    bool operator==(const Window&) const = default;
};

/// Samples in columns from the west and rows from the south, kept in square tiles. Copies share their tiles, and a
/// change replaces only those that it touches. A tile that was never written is all zero and takes no memory.
template <class Sample>
class Grid {
public:
    static constexpr int kTileBits = 6;
    static constexpr int kTileSide = 1 << kTileBits;

    struct Tile {
        /// Around the samples that are inside the grid.
        Sample least{};
        Sample most{};
        std::array<Sample, std::size_t{kTileSide} * kTileSide> samples{};
        bool operator==(const Tile&) const = default;
    };
    using TileId = Id<Tile>;

    Grid() = default;
    Grid(int columns, int rows) : columns_(columns), rows_(rows), across_((columns + kTileSide - 1) >> kTileBits) {}

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] Window whole() const { return {0, 0, columns_ - 1, rows_ - 1}; }

    /// Past an edge, the nearest sample on it.
    [[nodiscard]] Sample at(int column, int row) const {
        column = std::clamp(column, 0, columns_ - 1);
        row = std::clamp(row, 0, rows_ - 1);
        const Shared<Tile>* tile = tiles_.find(tileAt(column, row));
        return tile ? (*tile)->samples[placeOf(column, row)] : Sample{};
    }

    /// What `at` gives for each of the window's samples.
    [[nodiscard]] std::vector<Sample> read(const Window& window) const {
        std::vector<Sample> samples(window.size());
        for (int row = window.south; row <= window.north; ++row) {
            for (int column = window.west; column <= window.east;) {
                Sample* out = &samples[window.indexOf(column, row)];
                const int inside = std::clamp(row, 0, rows_ - 1);
                if (column < 0 || column >= columns_) {
                    *out = at(column++, row);
                    continue;
                }
                const int count = std::min({column | (kTileSide - 1), window.east, columns_ - 1}) - column + 1;
                if (const Shared<Tile>* tile = tiles_.find(tileAt(column, inside)))
                    std::copy_n(&(*tile)->samples[placeOf(column, inside)], count, out);
                column += count;
            }
        }
        return samples;
    }

    /// Calls `change(column, row, sample)` for those of the window's samples that are inside the grid.
    template <class Change>
    void change(const Window& window, const Change& change) {
        eachTileIn(window, [&](TileId id) {
            const Window own = windowOf(id);
            Tile next = tile(id);
            own.within(window).each(
                [&](int column, int row) { change(column, row, next.samples[placeOf(column, row)]); });
            if (next.samples == tile(id).samples) return;
            next.least = next.most = next.samples[0];
            own.each([&](int column, int row) {
                next.least = std::min(next.least, next.samples[placeOf(column, row)]);
                next.most = std::max(next.most, next.samples[placeOf(column, row)]);
            });
            if (next.least == Sample{} && next.most == Sample{}) {
                tiles_.erase(id);
            } else {
                tiles_.put(id, next);
            }
        });
    }

    /// Takes over a tile of a grid of the same size.
    void share(const Grid& other, TileId id) {
        if (other.tiles_.contains(id)) {
            tiles_.put(id, other.tiles_[id]);
        } else {
            tiles_.erase(id);
        }
    }

    /// Tiles are numbered row by row from the south-west.
    [[nodiscard]] TileId tileAt(int column, int row) const {
        return TileId((row >> kTileBits) * across_ + (column >> kTileBits));
    }
    [[nodiscard]] const Tile& tile(TileId id) const {
        const Shared<Tile>* found = tiles_.find(id);
        return found ? **found : *Shared<Tile>();
    }
    [[nodiscard]] Window windowOf(TileId id) const {
        const int west = static_cast<int>(id.value) % across_ << kTileBits;
        const int south = static_cast<int>(id.value) / across_ << kTileBits;
        return Window{west, south, west + kTileSide - 1, south + kTileSide - 1}.within(whole());
    }
    /// Those that are not all zero.
    [[nodiscard]] const Table<TileId, Shared<Tile>>& tiles() const { return tiles_; }

    template <class Visit>
    void eachTileIn(const Window& window, const Visit& visit) const {
        const auto [west, south, east, north] = window.within(whole());
        if (west > east || south > north) return;
        Window{west >> kTileBits, south >> kTileBits, east >> kTileBits, north >> kTileBits}.each(
            [&](int column, int row) { visit(TileId(row * across_ + column)); });
    }

    /// The tiles that differ between two grids of one size.
    [[nodiscard]] static std::vector<TileId> differences(const Grid& a, const Grid& b) {
        return Table<TileId, Shared<Tile>>::differences(a.tiles_, b.tiles_);
    }
    /// Around the samples of that tile that differ.
    [[nodiscard]] static Window difference(const Grid& a, const Grid& b, TileId id) {
        Window window;
        const Tile& one = a.tile(id);
        const Tile& other = b.tile(id);
        a.windowOf(id).each([&](int column, int row) {
            if (one.samples[placeOf(column, row)] != other.samples[placeOf(column, row)]) window.add(column, row);
        });
        return window;
    }

    bool operator==(const Grid&) const = default;

private:
    static std::size_t placeOf(int column, int row) {
        return (row & (kTileSide - 1)) << kTileBits | (column & (kTileSide - 1));
    }

    int columns_ = 0;
    int rows_ = 0;
    int across_ = 0;
    Table<TileId, Shared<Tile>> tiles_;
};

}  // namespace merlon

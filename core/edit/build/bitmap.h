#pragma once

#include <map>

#include "core/assets/image.h"
#include "core/edit/build/fragment.h"

namespace merlon {

/// What the pixels of one colour become.
struct Meaning {
    enum class Ground : std::uint8_t {
        Solid,
        Floor,
        /// That of the nearest floor, so that an object makes no sector of its own.
        Around,
    };
    Ground ground = Ground::Solid;
    Sector sector;
    /// Of the walls and steps that face the sector; empty for the level's default.
    Name walls;
    /// Stands in the middle of each cell.
    std::optional<Object> object;
    bool operator==(const Meaning&) const = default;
};
using Legend = std::map<Colour, Meaning>;

struct BitmapOptions {
    /// The south-west corner.
    Point origin;
    double cell = 64;
    /// Patches of fewer pixels than this, such as a JPEG's specks, join what is around them.
    int smallest = 1;
};

/// No bitmap is wider or taller, or makes more walls or objects.
constexpr int kLargestBitmap = 4096;
constexpr std::size_t kMostFromABitmap = 2'000'000;

/// A level of its own, with a sector for each patch of pixels that mean the same and one wall for each straight run
/// between two. A colour that the legend lacks counts as one that is much like it; failing that, dark is solid and
/// light is the host's default floor. Transparent is solid.
[[nodiscard]] Result<Level> levelFromBitmap(const Image& picture, const Legend& legend, const BitmapOptions& options,
                                            const Level& host);

/// Adds such a level. Its sectors and enclosed solids cover what they land on.
[[nodiscard]] Result<Topology> addBitmapLevel(const Topology& before, const Level& made, const GameFacts& facts);

}  // namespace merlon

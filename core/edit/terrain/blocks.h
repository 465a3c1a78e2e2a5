#pragma once

#include "core/edit/build/bitmap.h"
#include "core/terrain/heightmap.h"

namespace merlon {

struct BlockOptions {
    /// The south-west corner.
    Point origin;
    /// The side of a block, which is a cube.
    double size = 32;
    /// Along the longer side of the heightmap.
    int across = 64;
    /// From its lowest point to its highest.
    int storeys = 8;
    Name top{"GRASSGRN"};
    Name side{"DIRTPATH"};
};

constexpr int kMostBlocksAcross = 512;
constexpr int kMostStoreys = 255;

/// One pixel for each column of blocks: the number of blocks that it rises by, as a grey.
[[nodiscard]] Result<Image> blockHeights(const Heightmap& map, const BlockOptions& options);
/// A level of its own under the sky, for `addBitmapLevel`. Neighbouring columns of one height are one sector, and a
/// straight run of their sides is one wall.
[[nodiscard]] Result<Level> levelFromBlocks(const Image& heights, const BlockOptions& options, const Level& host);

}  // namespace merlon

#pragma once

#include "core/assets/image.h"
#include "core/formats/textures/archive.h"

namespace merlon {

/// How a picture is cut into textures: what a .atlas.json file says.
struct TileAtlas {
    static constexpr std::size_t kMostTiles = 4096;

    /// From the file's folder.
    std::string image;
    int width = 16;
    int height = 16;
    /// Pixels round the edge of the picture, and between two tiles.
    int margin = 0;
    int spacing = 0;
    /// How often each pixel is repeated each way, since a texture has one pixel to the map unit.
    int zoom = 1;
    /// Row by row. A tile with an empty name or none is left out.
    std::vector<std::string> names;

    /// How many whole tiles the picture has across and down.
    [[nodiscard]] std::pair<int, int> countIn(const Image& picture) const;
    [[nodiscard]] Image tile(const Image& picture, int number) const;
};

[[nodiscard]] Result<TileAtlas> readTileAtlas(std::string_view bytes);
[[nodiscard]] std::string writeTileAtlas(const TileAtlas& atlas);
/// Its tiles as a resource.
[[nodiscard]] Result<Archive> archiveOf(const TileAtlas& atlas, Image picture);

}  // namespace merlon

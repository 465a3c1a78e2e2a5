#include "core/export/game/materials.h"

#include "core/formats/image/image_codec.h"

namespace merlon {

Json Materials::atlas(Blobs& blobs) const {
    const Image& whole = atlas_.image();
    Json cells = Json::array();
    for (const auto& [left, top, width, height] : cells_) {
        Image cell(width, height);
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) cell.at(x, y) = whole.at(left + x, top + y);
        }
        cells.push_back(Json::array({left, top, blobs.plain("textures", encodePng(cell))}));
    }
    return {{"width", whole.width}, {"height", whole.height}, {"cells", cells}};
}

}  // namespace merlon

#include "core/export/game/materials.h"

#include "core/formats/image/image_codec.h"

namespace merlon {

Json Materials::atlas(Blobs& blobs) const {
    Json cells = Json::array();
    for (const auto& [corner, texture] : cells_)
        cells.push_back(
            Json::array({corner.first, corner.second, blobs.plain("textures", encodePng(atlas_.cellOf(*texture)))}));
    return {{"width", Atlas::kWidth}, {"height", atlas_.height()}, {"cells", cells}};
}

}  // namespace merlon

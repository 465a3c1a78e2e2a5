#include "core/formats/textures/tile_atlas.h"

#include <nlohmann/json.hpp>
#include <set>

#include "core/base/text.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/json/fields.h"
#include "core/formats/refusal.h"

namespace merlon {

std::pair<int, int> TileAtlas::countIn(const Image& picture) const {
    return {std::max(0, picture.width - margin + spacing) / (width + spacing),
            std::max(0, picture.height - margin + spacing) / (height + spacing)};
}

Image TileAtlas::tile(const Image& picture, int number) const {
    const int columns = countIn(picture).first;
    Image own(width * zoom, height * zoom);
    for (int y = 0; y < own.height; ++y) {
        for (int x = 0; x < own.width; ++x)
            own.at(x, y) = picture.at(margin + number % columns * (width + spacing) + x / zoom,
                                      margin + number / columns * (height + spacing) + y / zoom);
    }
    return own;
}

Result<TileAtlas> readTileAtlas(std::string_view bytes) {
    return refusalsAsErrors([&] {
        const Json json = parseJson(decodedText(bytes));
        JsonFields in(JsonField(json, "an atlas"));
        const auto within = [](const JsonField& field, int least, int most) {
            if (field.whole() < least || field.whole() > most)
                field.refuse("from " + std::to_string(least) + " to " + std::to_string(most));
            return field.whole();
        };
        const std::vector<JsonField> size = in["tile"].list(2, 2);
        TileAtlas atlas{in["image"].text(), within(size[0], 1, 1024), within(size[1], 1, 1024)};
        if (in.find("margin")) atlas.margin = within(in["margin"], 0, 1024);
        if (in.find("spacing")) atlas.spacing = within(in["spacing"], 0, 1024);
        if (in.find("zoom")) atlas.zoom = within(in["zoom"], 1, 1024 / std::max(atlas.width, atlas.height));
        for (const JsonField& name : in["names"].list(1, TileAtlas::kMostTiles))
            atlas.names.emplace_back(trimmed(name.text()));
        in.finish();
        return atlas;
    });
}

std::string writeTileAtlas(const TileAtlas& atlas) {
    return jsonDump({{"image", atlas.image},
                     {"tile", {atlas.width, atlas.height}},
                     {"margin", atlas.margin},
                     {"spacing", atlas.spacing},
                     {"zoom", jsonNumber(atlas.zoom)},
                     {"names", atlas.names}}) +
           '\n';
}

Result<Archive> archiveOf(const TileAtlas& atlas, Image picture) {
    const auto [columns, rows] = atlas.countIn(picture);
    if (atlas.names.size() > static_cast<std::size_t>(columns) * rows)
        return Error{"it has " + counted(atlas.names.size(), "name") + ", but its picture has " +
                     counted(static_cast<std::size_t>(columns) * rows, "tile")};
    const auto shared = std::make_shared<const std::pair<TileAtlas, Image>>(atlas, std::move(picture));
    Archive archive;
    std::set<std::string> seen;
    for (int i = 0; i < std::ssize(atlas.names); ++i) {
        const std::string name = upperCase(atlas.names[i]);
        if (name.empty()) continue;
        if (!seen.insert(name).second) return Error{"two tiles are called " + name};
        archive.files.push_back(
            {Archive::Namespace::Textures, name, name + ".png",
             [shared, i]() -> Result<std::string> { return encodePng(shared->first.tile(shared->second, i)); }});
    }
    return archive;
}

}  // namespace merlon

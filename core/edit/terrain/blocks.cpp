#include "core/edit/terrain/blocks.h"

#include "core/base/text.h"

namespace merlon {

Result<Image> blockHeights(const Heightmap& map, const BlockOptions& options) {
    if (options.across < 2 || options.across > kMostBlocksAcross)
        return Error{"there are 2 to " + counted(kMostBlocksAcross, "block") + " across"};
    if (options.storeys < 1 || options.storeys > kMostStoreys)
        return Error{"there are 1 to " + counted(kMostStoreys, "block") + " up"};
    const Heightmap fitted = options.across == std::max(map.columns, map.rows) ? map : resampled(map, options.across);
    const auto [least, most] = rangeOf(fitted);
    Image heights(fitted.columns, fitted.rows);
    for (std::size_t i = 0; i < heights.pixels.size(); ++i) {
        const double share =
            most > least ? (static_cast<double>(fitted.samples[i]) - least) / (static_cast<double>(most) - least) : 0;
        const auto storey = static_cast<unsigned>(std::lround(share * options.storeys));
        heights.pixels[i] = rgb(storey, storey, storey);
    }
    return heights;
}

Result<Level> levelFromBlocks(const Image& heights, const BlockOptions& options, const Level& host) {
    Sector sector = host.defaultSector();
    sector.light = 224;
    sector.floor.texture = options.top;
    sector.ceiling.texture = Name("F_SKY1");
    sector.ceiling.height = options.storeys * options.size + 512;
    if (sector.ceiling.height > kHeightRange)
        return Error{"the blocks rise past the limit of " + std::to_string(kHeightRange)};
    Legend legend;
    for (int storey = 0; storey <= options.storeys; ++storey) {
        sector.floor.height = storey * options.size;
        legend[rgb(storey, storey, storey)] = {Meaning::Ground::Floor, sector, options.side};
    }
    // A rim whose sky comes down to its floor hides the outer walls, as Doom maps do.
    sector.floor.height = sector.ceiling.height = 0;
    constexpr Colour kRim = rgb(255, 0, 255);
    legend[kRim] = {Meaning::Ground::Floor, sector, options.side};
    Image picture(heights.width + 2, heights.height + 2, kRim);
    picture.stamp(heights, 1, 1);
    return levelFromBitmap(picture, legend, {options.origin - pointAt(options.size, options.size), options.size}, host);
}

}  // namespace merlon

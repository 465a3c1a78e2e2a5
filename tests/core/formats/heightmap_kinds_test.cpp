#include <gmock/gmock.h>

#include "core/formats/bytes.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/formats/image/image_codec.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::Each;
using testing::ElementsAre;

Heightmap heightsIn(const std::string& bytes, const char* extension, const HeightmapOptions& options = {}) {
    Warnings unheeded;
    return must(readHeightmap(bytes, extension, options, unheeded));
}

/// A grey TIFF that is two samples wide, with a strip for each of its two rows. An empty strip is left out.
std::string twoStrips(int bits, int format, const std::string& north, const std::string& south) {
    std::string file("II*\0\x08\0\0\0", 8);
    constexpr std::uint32_t kBody = 8 + 2 + 9 * 12 + 4;
    const auto both = [](std::size_t first, std::size_t second) { return first | second << 16; };
    const std::map<int, std::size_t> tags{{256, 2},     {257, 2},
                                          {258, bits},  {259, 1},
                                          {262, 1},     {273, both(kBody, south.empty() ? 0 : kBody + north.size())},
                                          {278, 1},     {279, both(north.size(), south.size())},
                                          {339, format}};
    appendBytes<std::uint16_t>(file, tags.size());
    for (const auto& [tag, value] : tags) {
        appendBytes<std::uint16_t>(file, tag);
        appendBytes<std::uint16_t>(file, 3);
        appendBytes<std::uint32_t>(file, tag == 273 || tag == 279 ? 2 : 1);
        appendBytes<std::uint32_t>(file, value);
    }
    return file + std::string(4, '\0') + north + south;
}

TEST(HeightmapKinds, ATiffMayHaveTwelveOrTwentyFourBitsOrLeaveBlocksOut) {
    EXPECT_THAT(heightsIn(twoStrips(12, 1, "\x12\x34\x56", "\xFF\xF8\x01"), "tif").samples,
                ElementsAre(0x123, 0x456, 0xFFF, 0x801));
    EXPECT_THAT(heightsIn(twoStrips(24, 2, "\x01\x02\x03\xFF\xFF\xFF", "\x01\x01\x01\xFE\xFF\xFF"), "tif").samples,
                ElementsAre(0x030201, -1, 0x010101, -2));
    EXPECT_THAT(heightsIn(twoStrips(8, 1, "\x07\x09", ""), "tif").samples, ElementsAre(7, 9, 0, 0));
}

TEST(HeightmapKinds, OblongCellsKeepTheGroundsShape) {
    const Heightmap map = heightsIn("ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ndx 60\ndy 30\n0 2 4\n0 2 4\n", "asc");
    EXPECT_EQ(map.columns, 5);
    EXPECT_THAT(map.samples, ElementsAre(0, 1, 2, 3, 4, 0, 1, 2, 3, 4));
}

TEST(HeightmapKinds, TransparentSamplesAreVoids) {
    Image image(4, 4, rgb(200, 200, 200));
    image.at(0, 0) = rgb(0, 0, 0, 0);
    EXPECT_THAT(heightsIn(encodePng(image), "png").samples, Each(200));
}

TEST(HeightmapKinds, TerrariumCountsFromMinus32768Metres) {
    EXPECT_THAT(
        heightsIn(encodePng(Image(2, 2, rgb(129, 4, 128))), "png", {.encoding = HeightEncoding::Terrarium}).samples,
        Each(260.5));
}

}  // namespace
}  // namespace merlon

#include <gmock/gmock.h>
#include <tiffio.h>

#include <random>

#include "core/edit/terrain/landscape.h"
#include "core/export/model/batches.h"
#include "core/formats/bytes.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/merlon/level_file.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "core/terrain/sampling.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

Result<Heightmap> tryRead(const std::string& bytes, const char* extension, const HeightmapOptions& options = {}) {
    Warnings warnings;
    return readHeightmap(bytes, extension, options, warnings);
}
std::vector<float> samplesOf(const std::string& bytes, const char* extension, const HeightmapOptions& options = {}) {
    return must(tryRead(bytes, extension, options)).samples;
}

TEST(Heightmaps, TextGridsReadAlikeHoweverTheyWereSaved) {
    const std::string header = "ncols 3\nnrows 2\nxllcorner 1.5\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n";
    for (const auto& [extension, clean] :
         {std::pair("ASC", header + "1.5 20 300\n4 5.25 6\n"), {"pgm", "P2\n# é\n3 2\n300\n1.5 20 300\n4 5.25 6\n"}}) {
        std::string wide = "\xFF\xFE";
        for (const char c : clean) wide += {c, '\0'};
        for (const std::string& text :
             {clean, "\xEF\xBB\xBF" + clean, wide, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
              replaced(clean, "\n", " \n\n"), replaced(clean, " ", "\t "), replaced(clean, ".", ","),
              replaced(replaced(clean, "ncols", "NCOLS"), "P2", "p2"), replaced(clean, " ", "\xC2\xA0"),
              "\n" + clean + "\x1A", clean.substr(0, clean.size() - 1), replaced(clean, " 20 ", " +2E1 ")})
            EXPECT_THAT(samplesOf(text, extension), ElementsAre(1.5, 20, 300, 4, 5.25, 6)) << text;
    }
    EXPECT_THAT(samplesOf(header + "1,2,3\n4,5,6\n", "asc"), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_THAT(samplesOf("P5\r\n2 2\r\n255\r\n\n\x20\0\xFF"s, "pgm"), ElementsAre(10, 32, 0, 255));
    EXPECT_THAT(samplesOf("P5 2 2 255\n\n\x20\0\xFF"s, "pgm"), ElementsAre(10, 32, 0, 255));
}

TEST(Heightmaps, BadFilesAreRefusedWithTheCause) {
    EXPECT_THAT(errorOf(tryRead("ncols 2\nnrows 2\n1 2\n3 x\n", "asc")),
                HasSubstr("line 4: a sample must be a number, not \"x\""));
    EXPECT_THAT(errorOf(tryRead("ncols 2\nnrows 2\n1 2 3", "asc")), HasSubstr("but the file has 3"));
    EXPECT_THAT(errorOf(tryRead("P5 9000 9000 255 ", "pgm")), HasSubstr("past the limit of 8193"));
    EXPECT_THAT(errorOf(tryRead(encodePng(Image(40, 40, rgb(1, 2, 3))).substr(0, 70), "png")), HasSubstr("truncated"));
    EXPECT_THAT(errorOf(tryRead("II*\0\x08\0\0\0"s, "tif")), HasSubstr("the TIFF cannot be read"));
    EXPECT_THAT(errorOf(tryRead(std::string(12, 'a'), "raw")), HasSubstr("columns"));
    EXPECT_THAT(errorOf(tryRead("ncols 2 nrows 2 nodata_value 0 0 0 0 0", "asc")), HasSubstr("every sample is a void"));
    Warnings warnings;
    EXPECT_EQ(errorOf(readHeightmap(std::string(8, 'a'), "raw", {}, warnings, [](double) { return false; })),
              "cancelled");
}

TEST(Heightmaps, VoidsAreFilledFromAroundAndCounted) {
    std::string bytes;
    for (int i = 0; i < 81; ++i)
        bytes += i % 9 > 2 && i % 9 < 6 && i / 9 > 2 && i / 9 < 6 ? "\x80\0"s : "\0"s + static_cast<char>(10 * (i % 9));
    Warnings warnings;
    const Heightmap map = must(readHeightmap(bytes, "HGT", {}, warnings));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("filled 9 voids")));
    for (int column = 3; column < 6; ++column) EXPECT_NEAR(map.at(column, 4), 10 * column, 0.5);
}

TEST(Heightmaps, PicturesGiveTheirStoredValues) {
    Image image(2, 2, rgb(7, 7, 7));
    image.at(1, 0) = rgb(1, 134, 170);
    EXPECT_EQ(samplesOf(encodePng(image), "png")[0], 7);
    EXPECT_EQ(samplesOf(encodePng(image), "jpg", {.encoding = HeightEncoding::TerrainRgb})[1], 1);
    // Grey, run-length coded, from the bottom row up.
    EXPECT_THAT(samplesOf("\0\0\x0B\0\0\0\0\0\0\0\0\0\x02\0\x02\0\x08\0\x82\x05\0\x09"s, "tga"),
                ElementsAre(5, 9, 5, 5));
}

TEST(Heightmaps, TiledAndCompressedTiffsReadWithTheirNoDataAndOrientation) {
    const Scratch scratch;
    const std::string path = scratch.path("dem.tif");
    TIFF* file = TIFFOpen(path.c_str(), "wb");
    std::string tagName = "GDALNoData";
    const TIFFFieldInfo nodata{42113, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, tagName.data()};
    TIFFMergeFieldInfo(file, &nodata, 1);
    for (const auto& [tag, value] : std::map<int, int>{{TIFFTAG_IMAGEWIDTH, 20},
                                                       {TIFFTAG_IMAGELENGTH, 18},
                                                       {TIFFTAG_BITSPERSAMPLE, 32},
                                                       {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
                                                       {TIFFTAG_TILEWIDTH, 16},
                                                       {TIFFTAG_TILELENGTH, 16},
                                                       {TIFFTAG_COMPRESSION, COMPRESSION_LZW},
                                                       {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                                                       {TIFFTAG_ORIENTATION, ORIENTATION_BOTLEFT}})
        TIFFSetField(file, tag, value);
    TIFFSetField(file, 42113, "-9999");
    for (int tile = 0; tile < 4; ++tile) {
        std::vector<float> samples;
        for (int i = 0; i < 256; ++i)
            samples.push_back(
                tile == 0 && i == 17 ? -9999 : tile % 2 * 16 + i % 16 + 100 * ((tile >> 1) * 16 + (i >> 4)) + 0.5F);
        TIFFWriteEncodedTile(file, tile, samples.data(), 1024);
    }
    TIFFClose(file);
    const Heightmap map = must(tryRead(must(readFile(path)), "tif"));
    EXPECT_EQ(map.at(19, 0), 1719.5);
    EXPECT_EQ(map.at(0, 17), 0.5);
    EXPECT_EQ(map.at(1, 16), 101.5);
}

TEST(Heightmaps, TheLayoutOfARawFileIsGuessed) {
    const Heightmap map = rollingHeightmap(150, 96, 9000, 1);
    std::string bytes;
    for (const float sample : map.samples)
        bytes += {static_cast<char>(static_cast<int>(sample) >> 8), static_cast<char>(static_cast<int>(sample))};
    EXPECT_EQ(guessLayout(bytes, "RAW"), (HeightmapOptions{.columns = 150, .bits = 16, .bigEndian = true}))
        << "though it could be 120 square";
    bytes.clear();
    for (const float sample : map.samples) appendBytes(bytes, sample);
    EXPECT_EQ(guessLayout(bytes, "raw"), (HeightmapOptions{.columns = 150, .bits = 32, .bigEndian = false}));
}

TEST(Heightmaps, ResamplingKeepsASlopeAndSmoothingTakesOutItsTerraces) {
    Heightmap stairs{64, 4};
    for (int i = 0; i < 256; ++i) stairs.samples.push_back(std::floor(static_cast<float>(i % 64) / 4));
    ASSERT_TRUE(isTerraced(stairs));
    smoothTerraces(stairs);
    for (int column = 12; column < 52; ++column)
        EXPECT_NEAR(stairs.at(column + 1, 1) - stairs.at(column, 1), 0.25, 0.02);
    const Heightmap twice = resampled(stairs, 127);
    EXPECT_EQ(twice.rows, 7);
    EXPECT_FLOAT_EQ(twice.at(41, 2), (stairs.at(20, 1) + stairs.at(21, 1)) / 2);
}

TEST(Heightmaps, AnySamplesComeBackFromALevelFileBitForBit) {
    std::mt19937 dice(1);
    Heightmap map{130, 70};
    for (int i = 0; i < 130 * 70; ++i) {
        const auto bits = static_cast<float>(dice() % 65536);
        const float sample = [&]() -> float {
            if (i % 130 < 64) return bits;
            if (i % 130 < 128) return std::ldexp(bits - 30000, static_cast<int>(dice() % 40) - 40);
            return bits / 64;
        }();
        map.samples.push_back(sample);
    }
    const Level level = must(addTerrain({}, must(terrainFrom(map, {{}, 2.5, 0.1, -3})))).level();
    EXPECT_EQ(must(readLevelFile(writeLevelFile(level))), level);
}

TEST(Heightmaps, SmoothGroundIsStoredInUnderTwoBytesASample) {
    EXPECT_LT(writeLevelFile(edited({}, {"{'op':'new-terrain','columns':257,'rows':257,'hills':2000}"}).level()).size(),
              257U * 257);
}

TEST(Heightmaps, AnExportedPngGivesTheHeightsBack) {
    const Terrain whole = must(terrainFrom({3, 2, {0, 258, 65535, 4, 5, 6}}, {}));
    EXPECT_THAT(samplesOf(must(writeHeightPicture(whole)).png, "png"), ElementsAre(0, 258, 65535, 4, 5, 6));
    const HeightPicture spread = must(writeHeightPicture(must(terrainFrom({2, 2, {-1.5, 0, 2, 90}}, {}))));
    EXPECT_NEAR(samplesOf(spread.png, "png")[2] * spread.scale + spread.offset, 2, 0.001);
}

TEST(Heightmaps, AnExportHasTheBlendBakedInAndAWadSaysWhatItLoses) {
    const Topology level = edited({}, {"{'op':'new-terrain','columns':17,'rows':17}",
                                       "{'op':'sculpt','brush':'paint','layer':4,'at':[64,448],'radius':100}"});
    const Scene scene(level, starterAssets());
    const std::vector<Batch> batches = batchesOf(scene, 32);
    ASSERT_EQ(batches.size(), 1U);
    EXPECT_EQ(batches[0].indices.size(), 6U);
    const Image& baked = batches[0].texture->image();
    EXPECT_GT(blueOf(baked.sample(0.125, 0.125)), 190U) << "snow in the north-west";
    EXPECT_LT(blueOf(baked.sample(0.125, 0.875)), 90U);

    const Scratch scratch;
    EXPECT_THAT(must(saveLevel(scratch.path("flat.wad"), level.level())),
                testing::Contains(HasSubstr("cannot hold terrain")));
    EXPECT_EQ(must(openLevel(scratch.path("flat.wad"))).sides[SideId(0)].middle, Name("STONEGRY"));
}

}  // namespace

}  // namespace merlon

#pragma once

#include <string_view>

#include "core/formats/warnings.h"
#include "core/terrain/heightmap.h"

namespace merlon {

// Heightmaps as other programs save them. Samples are read as they are stored, with no gamma or colour profile.

/// How a picture's colours spell heights.
enum class HeightEncoding : std::uint8_t {
    /// Brighter is higher.
    Grey,
    /// Red, green and blue are the digits, in base 256, of tenths of a metre above -10,000 m.
    TerrainRgb,
    /// Likewise, of 256ths of a metre above -32,768 m.
    Terrarium,
};
inline constexpr std::array<std::string_view, 3> kHeightEncodingNames{"grey", "terrain-rgb", "terrarium"};

struct HeightmapOptions {
    HeightEncoding encoding = HeightEncoding::Grey;
    /// These three are for files without a header. With 0 columns the file is square, and with 0 bits its extension
    /// says.
    int columns = 0;
    int bits = 0;
    std::optional<bool> bigEndian;
    /// A void, besides the file's own mark, -32768 and what is not a number.
    std::optional<double> nodata;
    bool operator==(const HeightmapOptions&) const = default;
};

/// With its voids filled, and counted in a warning. Where the file says that its cells are oblong, it is resampled to
/// square ones, so that the ground keeps its shape.
[[nodiscard]] Result<Heightmap> readHeightmap(std::string_view bytes, std::string_view extension,
                                              const HeightmapOptions& options, Warnings& warnings,
                                              const Progress& progress = {});

/// The width, depth and byte order that make a file without a header smoothest.
[[nodiscard]] HeightmapOptions guessLayout(std::string_view bytes, std::string_view extension);

/// A 16-bit grey PNG, and how its samples become the terrain's heights again.
struct HeightPicture {
    std::string png;
    double scale;
    double offset;
};
/// Whole samples from 0 to 65535 are written as they are; any others are spread over that range.
[[nodiscard]] Result<HeightPicture> writeHeightPicture(const Terrain& terrain);

}  // namespace merlon

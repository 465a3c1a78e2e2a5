#include <tiffio.h>

#include <bit>
#include <cstdio>
#include <cstring>
#include <numbers>

#include "core/base/text.h"
#include "core/formats/heightmap/readers.h"

namespace merlon {
namespace {

/// A TIFF in memory, open in libtiff.
class Tiff {
public:
    explicit Tiff(std::string_view bytes) : bytes_(bytes) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), noteFault, this);
        TIFFOpenOptionsSetWarningHandlerExtR(
            options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kLargestBlock);
        file_.reset(TIFFClientOpenExt(
            "TIFF", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
            [](thandle_t) { return 0; }, [](thandle_t self) { return toff_t{static_cast<Tiff*>(self)->bytes_.size()}; },
            nullptr, nullptr, options.get()));
        if (!file_) refuse();
    }

    static constexpr tmsize_t kLargestBlock = tmsize_t{600} << 20;

    [[nodiscard]] TIFF* get() const { return file_.get(); }
    [[noreturn]] void refuse() const {
        throw Refusal("the TIFF cannot be read: " + (fault_.empty() ? "it is damaged" : fault_));
    }

    template <class Number>
    [[nodiscard]] Number field(std::uint32_t tag, Number fallback = 0) const {
        TIFFGetFieldDefaulted(get(), tag, &fallback);
        return fallback;
    }

    /// The values of a tag that libtiff may or may not know by name.
    template <class Value>
    [[nodiscard]] std::span<const Value> values(std::uint32_t tag, TIFFDataType type) const {
        const TIFFField* known = TIFFFindField(get(), tag, type);
        const Value* data = nullptr;
        std::uint32_t count = 0;
        std::uint16_t shortCount = 0;
        if (!known) return {};
        if (!TIFFFieldPassCount(known)) {
            if (type == TIFF_ASCII && TIFFGetField(get(), tag, &data))
                count = std::strlen(reinterpret_cast<const char*>(data));
        } else if (TIFFFieldReadCount(known) == TIFF_VARIABLE2) {
            TIFFGetField(get(), tag, &count, &data);
        } else if (TIFFGetField(get(), tag, &shortCount, &data)) {
            count = shortCount;
        }
        return {data, data ? count : 0};
    }

private:
    static int noteFault(TIFF*, void* self, const char*, const char* format, va_list arguments) {
        std::array<char, 200> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        if (static_cast<Tiff*>(self)->fault_.empty()) static_cast<Tiff*>(self)->fault_ = text.data();
        return 1;
    }
    static tmsize_t read(thandle_t handle, void* out, tmsize_t count) {
        Tiff& self = *static_cast<Tiff*>(handle);
        const std::size_t got =
            self.at_ < self.bytes_.size() ? self.bytes_.copy(static_cast<char*>(out), count, self.at_) : 0;
        self.at_ += got;
        return static_cast<tmsize_t>(got);
    }
    static toff_t seek(thandle_t handle, toff_t offset, int whence) {
        Tiff& self = *static_cast<Tiff*>(handle);
        const toff_t base = [&]() -> toff_t {
            if (whence == SEEK_CUR) return self.at_;
            return whence == SEEK_END ? self.bytes_.size() : 0;
        }();
        return self.at_ = offset + base;
    }

    std::string_view bytes_;
    toff_t at_ = 0;
    std::string fault_;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> file_{nullptr, TIFFClose};
};

/// How a file's samples are stored, once libtiff has unpacked them.
struct SampleType {
    int format;
    int bits;

    /// Fewer than 8 bits are a picture's, which libtiff reads better.
    [[nodiscard]] bool isReadable() const {
        if (format == SAMPLEFORMAT_IEEEFP) return bits == 16 || bits == 24 || bits == 32 || bits == 64;
        const bool whole = format == SAMPLEFORMAT_INT || format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID;
        return whole && ((bits >= 8 && bits <= 32) || bits == 64);
    }

    /// The sample with that index in a row.
    [[nodiscard]] double at(const unsigned char* row, std::size_t index) const {
        const std::uint64_t word = wordAt(row, index);
        if (format == SAMPLEFORMAT_IEEEFP) return realFrom(word);
        if (format != SAMPLEFORMAT_INT) return static_cast<double>(word);
        return static_cast<double>(static_cast<std::int64_t>(word << (64 - bits)) >> (64 - bits));
    }

private:
    /// libtiff puts whole bytes in this machine's order. Other sizes stay packed, with the highest bit first.
    [[nodiscard]] std::uint64_t wordAt(const unsigned char* row, std::size_t index) const {
        std::uint64_t word = 0;
        const std::size_t first = index * bits;
        if (bits % 8 == 0) {
            std::memcpy(&word, row + first / 8, bits / 8);
            return word;
        }
        const std::size_t end = first + bits;
        for (std::size_t byte = first / 8; 8 * byte < end; ++byte) word = word << 8 | row[byte];
        return word >> (8 - end % 8) % 8 & ((std::uint64_t{1} << bits) - 1);
    }

    [[nodiscard]] double realFrom(std::uint64_t word) const {
        if (bits == 64) return std::bit_cast<double>(word);
        if (bits == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(word));
        const int fractionBits = bits == 16 ? 10 : 16;
        const int highestExponent = bits == 16 ? 31 : 127;
        const int exponent = static_cast<int>(word >> fractionBits) & highestExponent;
        if (exponent == highestExponent) return std::nan("");
        const int one = 1 << fractionBits;
        const double size = std::ldexp((static_cast<int>(word) & (one - 1)) + (exponent > 0 ? one : 0),
                                       std::max(exponent, 1) - highestExponent / 2 - fractionBits);
        return word >> (bits - 1) ? -size : size;
    }
};

/// Whether the channel after the colours, or after the grey, is their opacity rather than another band.
bool hasAlphaChannel(const Tiff& tiff) {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    return TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds) && count > 0 &&
           kinds[0] != EXTRASAMPLE_UNSPECIFIED;
}

/// Strips are read as tiles that are as wide as the picture. A sparse file leaves out those that are all `blank`.
void readBlocks(const Tiff& tiff, SampleType type, double blank, SampleSink& sink) {
    TIFF* file = tiff.get();
    const bool tiled = TIFFIsTiled(file);
    const int columns = sink.map().columns;
    const int rows = sink.map().rows;
    const std::size_t width = tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : columns;
    const std::size_t height = tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                     : std::min<std::uint32_t>(rows, tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP));
    const int channels = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const bool planar = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const int colours = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_RGB && channels >= 3 ? 3 : 1;
    const bool hasAlpha = channels > colours && hasAlphaChannel(tiff);
    const int planes = planar ? colours + hasAlpha : 1;
    const std::size_t stride = planar ? 1 : channels;
    const std::size_t rowLength = (width * stride * type.bits + 7) / 8;
    const tmsize_t length = tiled ? TIFFTileSize(file) : TIFFStripSize(file);
    if (length <= 0 || length > Tiff::kLargestBlock / planes || rowLength == 0 || height == 0 ||
        static_cast<std::size_t>(length) / rowLength < height)
        tiff.refuse();
    std::vector<unsigned char> block(length * planes);
    const double full = std::ldexp(1, type.bits) - 1;
    const auto readBlock = [&](std::size_t left, std::size_t top) {
        for (int plane = 0; plane < planes; ++plane) {
            const std::uint32_t number =
                tiled ? TIFFComputeTile(file, left, top, 0, plane) : TIFFComputeStrip(file, top, plane);
            if (TIFFGetStrileByteCount(file, number) == 0 && TIFFGetStrileOffset(file, number) == 0) return false;
            if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(file, number, &block[plane * length], length) < 0)
                tiff.refuse();
        }
        return true;
    };

    for (std::size_t top = 0; top < static_cast<std::size_t>(rows); sink.reached(static_cast<int>(top += height))) {
        for (std::size_t left = 0; left < static_cast<std::size_t>(columns); left += width) {
            const bool stored = readBlock(left, top);
            const Window window{static_cast<int>(left), static_cast<int>(top),
                                static_cast<int>(std::min<std::size_t>(left + width, columns)) - 1,
                                static_cast<int>(std::min<std::size_t>(top + height, rows)) - 1};
            window.each([&](int column, int row) {
                if (!stored) return sink.put(column, row, blank);
                const auto at = [&](int channel) {
                    return type.at(&block[(row - top) * rowLength + (planar ? channel * length : 0)],
                                   (column - left) * stride + (planar ? 0 : channel));
                };
                const double alpha = hasAlpha ? at(colours) : full;
                if (colours == 3) return sink.put(column, row, at(0), at(1), at(2), alpha, full);
                sink.put(column, row, alpha == 0 ? std::nan("") : at(0));
            });
        }
    }
}

/// Palettes, JPEG's colours and the like, which libtiff can turn into red, green and blue.
void readAsPicture(const Tiff& tiff, SampleSink& sink) {
    const Heightmap& map = sink.map();
    std::vector<std::uint32_t> pixels(map.samples.size());
    if (!TIFFReadRGBAImageOriented(tiff.get(), map.columns, map.rows, pixels.data(),
                                   tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1))
        tiff.refuse();
    const Window whole{0, 0, map.columns - 1, map.rows - 1};
    whole.each([&](int column, int row) {
        const std::uint32_t pixel = pixels[whole.indexOf(column, row)];
        sink.put(column, row, TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel), TIFFGetA(pixel), 255);
    });
}

// GeoTIFF's tags.
constexpr std::uint32_t kPixelScale = 33550;
constexpr std::uint32_t kTiePoints = 33922;
constexpr std::uint32_t kTransformation = 34264;
constexpr std::uint32_t kGeoKeys = 34735;

/// Whether the file's places are longitudes and latitudes. Its keys are rows of four: name, where, count and value.
bool isInDegrees(const Tiff& tiff) {
    constexpr int kModelType = 1024;
    constexpr int kGeographic = 2;
    const std::span<const std::uint16_t> keys = tiff.values<std::uint16_t>(kGeoKeys, TIFF_SHORT);
    for (std::size_t i = 4; i + 3 < keys.size(); i += 4) {
        if (keys[i] == kModelType) return keys[i + 3] == kGeographic;
    }
    return false;
}

/// A grid with equal steps each way stays sample for sample, as an HGT does, even when those steps are in degrees.
void readCellSize(const Tiff& tiff, SampleSink& sink) {
    const std::span<const double> scale = tiff.values<double>(kPixelScale, TIFF_DOUBLE);
    const std::span<const double> matrix = tiff.values<double>(kTransformation, TIFF_DOUBLE);
    const std::span<const double> tie = tiff.values<double>(kTiePoints, TIFF_DOUBLE);
    const bool hasMatrix = matrix.size() == 16;
    if (!hasMatrix && scale.size() < 2) return;
    double width = hasMatrix ? std::hypot(matrix[0], matrix[4]) : std::abs(scale[0]);
    const double depth = hasMatrix ? std::hypot(matrix[1], matrix[5]) : std::abs(scale[1]);
    if (std::abs(width - depth) < 1e-6 * depth) return;
    if (isInDegrees(tiff) && (hasMatrix || tie.size() >= 6)) {
        const double latitude = (hasMatrix ? matrix[7] : tie[4]) - depth * sink.map().rows / 2;
        width *= std::cos(latitude * std::numbers::pi / 180);
    }
    sink.setCellSize(width, depth);
}

void putNorthUp(const Tiff& tiff, Heightmap& map) {
    const int orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
    const std::span<const double> scale = tiff.values<double>(kPixelScale, TIFF_DOUBLE);
    const std::span<const double> matrix = tiff.values<double>(kTransformation, TIFF_DOUBLE);
    const bool southFirst = (scale.size() >= 2 && scale[1] < 0) || (matrix.size() == 16 && matrix[5] > 0);
    const bool turned = orientation >= ORIENTATION_LEFTTOP;
    const int corner = (orientation + 3) % 4;
    const bool flipsRows = (corner >= 2) != southFirst;
    const bool flipsColumns = corner == 1 || corner == 2;
    if (!turned && !flipsRows && !flipsColumns) return;
    const Heightmap stored = map;
    if (turned) std::swap(map.columns, map.rows);
    Window{0, 0, map.columns - 1, map.rows - 1}.each([&](int column, int row) {
        const int x = flipsColumns ? map.columns - 1 - column : column;
        const int y = flipsRows ? map.rows - 1 - row : row;
        map.at(column, row) = turned ? stored.at(y, x) : stored.at(x, y);
    });
}

}  // namespace

void readTiff(std::string_view bytes, SampleSink& sink) {
    constexpr std::uint32_t kGdalNodata = 42113;
    const Tiff tiff(bytes);
    sink.start(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    const std::span<const char> mark = tiff.values<char>(kGdalNodata, TIFF_ASCII);
    const std::string nodataText(trimmed(std::string(mark.begin(), std::find(mark.begin(), mark.end(), '\0'))));
    if (const auto nodata = parseNumber(nodataText)) sink.setNodata(*nodata);
    readCellSize(tiff, sink);
    const SampleType type{tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT),
                          tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)};
    if (type.isReadable() && tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) <= PHOTOMETRIC_RGB) {
        // As GDAL reads them: what is left out is void in a file that has a mark for voids, and else zero.
        readBlocks(tiff, type, nodataText.empty() ? 0 : std::nan(""), sink);
    } else {
        readAsPicture(tiff, sink);
    }
    putNorthUp(tiff, sink.map());
}

}  // namespace merlon

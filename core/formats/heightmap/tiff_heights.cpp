#include <tiffio.h>

#include <cstdio>
#include <cstring>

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
        return self.at_ = offset + (whence == SEEK_CUR ? self.at_ : whence == SEEK_END ? self.bytes_.size() : 0);
    }

    std::string_view bytes_;
    toff_t at_ = 0;
    std::string fault_;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> file_{nullptr, TIFFClose};
};

using Decoder = double (*)(const char*);

template <class Number>
double decoded(const char* bytes) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return static_cast<double>(number);
}

double decodedHalf(const char* bytes) {
    const auto bits = static_cast<int>(decoded<std::uint16_t>(bytes));
    const int exponent = bits >> 10 & 31;
    if (exponent == 31) return std::nan("");
    return std::ldexp((bits & 1023) + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25) * (bits >> 15 ? -1 : 1);
}

/// Null for a kind of sample that has none.
Decoder decoderFor(int format, int bits) {
    using Row = std::array<Decoder, 4>;
    const Row row =
        format == SAMPLEFORMAT_IEEEFP ? Row{nullptr, decodedHalf, decoded<float>, decoded<double>}
        : format == SAMPLEFORMAT_INT
            ? Row{decoded<std::int8_t>, decoded<std::int16_t>, decoded<std::int32_t>, decoded<std::int64_t>}
        : format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID
            ? Row{decoded<std::uint8_t>, decoded<std::uint16_t>, decoded<std::uint32_t>, decoded<std::uint64_t>}
            : Row{};
    for (std::size_t i = 0; i < row.size(); ++i) {
        if (bits == 8 << i) return row.at(i);
    }
    return nullptr;
}

/// Strips are read as tiles that are as wide as the picture.
void readBlocks(const Tiff& tiff, Decoder decode, SampleSink& sink) {
    TIFF* file = tiff.get();
    const bool tiled = TIFFIsTiled(file);
    const int columns = sink.map().columns;
    const int rows = sink.map().rows;
    const std::size_t width = tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : columns;
    const std::size_t height = tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                     : std::min<std::uint32_t>(rows, tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP));
    const int size = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) / 8;
    const int channels = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    const bool planar = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const bool coloured = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_RGB && channels >= 3;
    const int planes = planar && coloured ? std::min(channels, 4) : 1;
    const std::size_t stride = size * (planar ? 1 : channels);
    const tmsize_t length = tiled ? TIFFTileSize(file) : TIFFStripSize(file);
    if (length <= 0 || length > Tiff::kLargestBlock / planes || width * height == 0 ||
        static_cast<std::size_t>(length) / stride < width * height)
        tiff.refuse();
    std::vector<char> block(length * planes);
    const double full = std::ldexp(1, 8 * size) - 1;

    for (std::size_t top = 0; top < static_cast<std::size_t>(rows); sink.reached(static_cast<int>(top += height))) {
        for (std::size_t left = 0; left < static_cast<std::size_t>(columns); left += width) {
            for (int plane = 0; plane < planes; ++plane) {
                char* out = &block[plane * length];
                if ((tiled ? TIFFReadTile(file, out, left, top, 0, plane)
                           : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, top, plane), out, length)) < 0)
                    tiff.refuse();
            }
            const Window window{static_cast<int>(left), static_cast<int>(top),
                                static_cast<int>(std::min<std::size_t>(left + width, columns)) - 1,
                                static_cast<int>(std::min<std::size_t>(top + height, rows)) - 1};
            window.each([&](int column, int row) {
                const auto at = [&](int channel) {
                    return decode(
                        &block[((row - top) * width + column - left) * stride + channel * (planar ? length : size)]);
                };
                coloured ? sink.put(column, row, at(0), at(1), at(2), channels > 3 ? at(3) : full, full)
                         : sink.put(column, row, at(0));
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

void putNorthUp(const Tiff& tiff, Heightmap& map) {
    constexpr std::uint32_t kPixelScale = 33550;
    constexpr std::uint32_t kTransformation = 34264;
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
    if (const auto nodata = parseNumber(trimmed(std::string(mark.begin(), std::find(mark.begin(), mark.end(), '\0')))))
        sink.setNodata(*nodata);
    const Decoder decode =
        decoderFor(tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT), tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE));
    if (decode && tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) <= PHOTOMETRIC_RGB) {
        readBlocks(tiff, decode, sink);
    } else {
        readAsPicture(tiff, sink);
    }
    putNorthUp(tiff, sink.map());
}

}  // namespace merlon

#include "core/formats/heightmap/heightmap_file.h"

#include "core/base/text.h"
#include "core/formats/heightmap/readers.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/registry.h"

namespace merlon {

void SampleSink::checkSize(double columns, double rows) {
    const std::string size = "the heightmap is " + numberText(columns) + " by " + numberText(rows) + " samples";
    if (std::max(columns, rows) > Terrain::kLargestSide)
        throw Refusal(size + ", past the limit of " + std::to_string(Terrain::kLargestSide));
    if (std::min(columns, rows) < 2 || columns != std::floor(columns) || rows != std::floor(rows))
        throw Refusal(size + ", but needs a whole number of at least 2 each way");
}

void SampleSink::start(double columns, double rows) {
    checkSize(columns, rows);
    map_ = {static_cast<int>(columns), static_cast<int>(rows),
            std::vector<float>(static_cast<std::size_t>(columns * rows))};
}

void SampleSink::reached(int row) const {
    if (!goesOn(progress_, static_cast<double>(row) / map_.rows)) throw Refusal(cancelled().message);
}

void SampleSink::put(int column, int row, double red, double green, double blue, double alpha, double full) {
    coloured_ = true;
    if (alpha == 0) return put(column, row, std::nan(""));
    if (options_.encoding == HeightEncoding::Grey)
        return put(column, row, green + 0.299 * (red - green) + 0.114 * (blue - green));
    const auto byte = [&](double channel) { return std::round(channel * 255 / full); };
    const double number = byte(red) * 65536 + byte(green) * 256 + byte(blue);
    put(column, row, options_.encoding == HeightEncoding::Terrarium ? number / 256 - 32768 : (number - 100000) / 10);
}

void SampleSink::put(const Image& image) {
    start(image.width, image.height);
    // Many programs write a fourth byte to each pixel of a BMP or TGA, and leave it at zero.
    const bool hasAlpha = std::any_of(image.pixels.begin(), image.pixels.end(), alphaOf);
    for (int row = 0; row < image.height; reached(row++)) {
        for (int column = 0; column < image.width; ++column) {
            const Colour pixel = image.at(column, row);
            put(column, row, redOf(pixel), greenOf(pixel), blueOf(pixel), hasAlpha ? alphaOf(pixel) : 255, 255);
        }
    }
}

Result<Heightmap> readHeightmap(std::string_view bytes, std::string_view extension, const HeightmapOptions& options,
                                Warnings& warnings, const Progress& progress) {
    using namespace std::string_view_literals;
    return refusalsAsErrors([&] {
        if (bytes.empty()) throw Refusal("the file is empty");
        const std::string kind = lowerCase(extension);
        const Format format = formatOfExtension(kind);
        const auto startsAs = [&](auto... marks) { return (bytes.starts_with(marks) || ...); };
        SampleSink sink(options, progress);
        // A picture goes by what is in it, since many have the wrong extension.
        if (format == Format::Samples) {
            readHeaderless(bytes, kind, sink);
        } else if (startsAs("\x89PNG"sv)) {
            readPng(bytes, sink);
        } else if (startsAs("II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv)) {
            readTiff(bytes, sink);
        } else if (format == Format::Netpbm) {
            readNetpbm(bytes, sink);
        } else if (format == Format::EsriGrid) {
            readEsriGrid(bytes, sink);
        } else if (isUsedAs(format, kPictureFile) || format == Format::Tiff) {
            sink.put(orRefuse(decodeImage(bytes, kind, Terrain::kLargestSide)));
        } else {
            throw Refusal("a heightmap is one of " + extensionsInWords(kHeightmapFile));
        }
        if (options.encoding != HeightEncoding::Grey && !sink.wasColoured())
            throw Refusal(std::string(options.encoding == HeightEncoding::Terrarium ? "Terrarium" : "Terrain-RGB") +
                          " needs a picture in colour");
        if (const std::size_t voids = orRefuse(fillVoids(sink.map())); voids > 0)
            warnings.push_back("filled " + counted(voids, "void") + " from the samples around");
        return withSquareCells(std::move(sink.map()), sink.cellAspect());
    });
}

}  // namespace merlon

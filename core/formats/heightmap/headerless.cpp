#include <bit>
#include <cstring>

#include "core/base/text.h"
#include "core/formats/heightmap/readers.h"

namespace merlon {
namespace {

struct Layout {
    int bits;
    bool bigEndian;
    bool isSigned = false;

    [[nodiscard]] double at(std::string_view bytes, std::size_t index) const {
        const int size = bits / 8;
        std::uint32_t word = 0;
        for (int i = 0; i < size; ++i)
            word = word << 8 | static_cast<unsigned char>(bytes[index * size + (bigEndian ? i : size - 1 - i)]);
        if (bits == 32) return std::bit_cast<float>(word);
        return isSigned && bits == 16 ? static_cast<std::int16_t>(word) : static_cast<double>(word);
    }
};

int usualBits(std::string_view extension) {
    if (extension == "r8") return 8;
    return extension == "r32" ? 32 : 16;
}

/// 0 when it is no square.
std::size_t sideOfSquare(std::size_t count) {
    const auto side = static_cast<std::size_t>(std::llround(std::sqrt(static_cast<double>(count))));
    return side * side == count ? side : 0;
}

/// How much samples differ from those that far on, as a share of how much any two do.
double roughness(std::string_view bytes, const Layout& layout, std::size_t apart) {
    constexpr std::size_t kProbes = 4001;
    const std::size_t count = bytes.size() / (layout.bits / 8);
    double near = 0;
    double far = 0;
    for (std::size_t probe = 0; probe < kProbes && apart < count; ++probe) {
        const std::size_t index = probe * 2654435761U % (count - apart);
        const double here = layout.at(bytes, index);
        near += std::abs(here - layout.at(bytes, index + apart));
        far += std::abs(here - layout.at(bytes, (index + probe * 40503U) % count));
    }
    return far > 0 && std::isfinite(near + far) ? near / far : 1;
}

}  // namespace

void readHeaderless(std::string_view bytes, std::string_view extension, SampleSink& sink) {
    const HeightmapOptions& options = sink.options();
    const bool isSrtm = extension == "hgt";
    const Layout layout{options.bits != 0 ? options.bits : usualBits(extension), options.bigEndian.value_or(isSrtm),
                        isSrtm};
    if (layout.bits != 8 && layout.bits != 16 && layout.bits != 32) throw Refusal("a sample has 8, 16 or 32 bits");
    const std::size_t count = bytes.size() / (layout.bits / 8);
    const std::size_t columns = options.columns > 0 ? options.columns : sideOfSquare(count);
    if (columns == 0 || bytes.size() % (columns * layout.bits / 8) != 0) {
        throw Refusal("its " + counted(bytes.size(), "byte") + " are " +
                      (options.columns > 0 ? "no whole rows of " + std::to_string(columns) : "no square of") + " " +
                      std::to_string(layout.bits) +
                      R"(-bit samples: give its width as "columns", or its depth as "bits")");
    }
    const std::size_t rows = count / columns;
    sink.start(static_cast<double>(columns), static_cast<double>(rows));
    for (int row = 0; row < sink.map().rows; sink.reached(row++)) {
        for (int column = 0; column < sink.map().columns; ++column)
            sink.put(column, row, layout.at(bytes, row * columns + column));
    }
}

HeightmapOptions guessLayout(std::string_view bytes, std::string_view extension) {
    const std::string kind = lowerCase(extension);
    HeightmapOptions best{.bits = usualBits(kind), .bigEndian = kind == "hgt"};
    double least = std::numeric_limits<double>::infinity();
    for (const int bits : kind == "raw" ? std::vector{16, 8, 32} : std::vector{usualBits(kind)}) {
        const std::size_t count = bytes.size() % (bits / 8) == 0 ? bytes.size() / (bits / 8) : 0;
        for (std::size_t columns = 2; columns <= std::min<std::size_t>(Terrain::kLargestSide, count / 2); ++columns) {
            if (count % columns != 0 || count / columns > Terrain::kLargestSide) continue;
            for (const bool bigEndian : {kind == "hgt", kind != "hgt"}) {
                // A narrow strip is smooth both ways too, so a shape has to earn each step away from a square.
                const Layout layout{bits, bigEndian, kind == "hgt"};
                const double oblong =
                    std::abs(std::log(static_cast<double>(columns * columns) / static_cast<double>(count)));
                const double cost = (roughness(bytes, layout, 1) + roughness(bytes, layout, columns) + 1e-6) *
                                    (1 + oblong) * (bits == usualBits(kind) ? 1 : 1.5);
                if (cost >= least) continue;
                least = cost;
                best = {.columns = static_cast<int>(columns), .bits = bits, .bigEndian = bigEndian};
            }
        }
    }
    return best;
}

}  // namespace merlon

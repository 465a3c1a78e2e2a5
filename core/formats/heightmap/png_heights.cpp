#include <png.h>

#include <csetjmp>
#include <cstring>

#include "core/formats/heightmap/readers.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

/// libpng's state for reading or for writing one file.
class Png {
public:
    explicit Png(bool writing) : writing_(writing) {
        const auto fail = [](png_structp png, png_const_charp message) {
            static_cast<Png*>(png_get_error_ptr(png))->fault_ = message;
            png_longjmp(png, 1);
        };
        state = (writing ? png_create_write_struct : png_create_read_struct)(PNG_LIBPNG_VER_STRING, this, fail,
                                                                             [](png_structp, png_const_charp) {});
        info = png_create_info_struct(state);
        if (!info) throw Refusal("there is no memory for a PNG");
    }
    ~Png() { writing_ ? png_destroy_write_struct(&state, &info) : png_destroy_read_struct(&state, &info, nullptr); }
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;

    /// libpng leaves the calls by a jump when it fails, so they must own nothing.
    template <class Calls>
    void guarded(const Calls& calls) {
        if (setjmp(png_jmpbuf(state)))
            throw Refusal((writing_ ? "the PNG cannot be written: " : "the PNG is damaged: ") + fault_);
        calls();
    }

    png_structp state = nullptr;
    png_infop info = nullptr;

private:
    bool writing_;
    std::string fault_;
};

void takeBytes(png_structp png, png_bytep out, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "it is truncated");
    std::memcpy(out, rest.data(), count);
    rest.remove_prefix(count);
}

}  // namespace

void readPng(std::string_view bytes, SampleSink& sink) {
    Png png(false);
    int passes = 1;
    png.guarded([&] {
        png_set_read_fn(png.state, &bytes, takeBytes);
        png_set_user_limits(png.state, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_read_info(png.state, png.info);
    });
    sink.start(png_get_image_width(png.state, png.info), png_get_image_height(png.state, png.info));
    png.guarded([&] {
        if (png_get_color_type(png.state, png.info) == PNG_COLOR_TYPE_PALETTE) png_set_palette_to_rgb(png.state);
        // One colour may stand for transparent. Making that an alpha channel would rescale a grey of few bits.
        png_color_16p clear = nullptr;
        if (png_get_color_type(png.state, png.info) != PNG_COLOR_TYPE_GRAY) {
            png_set_tRNS_to_alpha(png.state);
        } else if (png_get_tRNS(png.state, png.info, nullptr, nullptr, &clear) != 0) {
            sink.setNodata(clear->gray);
        }
        png_set_packing(png.state);
        passes = png_set_interlace_handling(png.state);
        png_read_update_info(png.state, png.info);
    });
    const int channels = png_get_channels(png.state, png.info);
    const bool isWide = png_get_bit_depth(png.state, png.info) == 16;
    const double full = isWide ? 65535 : 255;
    // An interlaced picture is whole only after its last pass, so all its rows are kept.
    const std::size_t length = png_get_rowbytes(png.state, png.info);
    std::vector<png_byte> rows(length * (passes > 1 ? sink.map().rows : 1));
    for (int pass = 1; pass <= passes; ++pass) {
        for (int row = 0; row < sink.map().rows; sink.reached(row++)) {
            png_byte* line = &rows[passes > 1 ? row * length : 0];
            png.guarded([&] { png_read_row(png.state, line, nullptr); });
            const auto at = [&](int index) -> double {
                return isWide ? line[2 * index] << 8 | line[2 * index + 1] : line[index];
            };
            for (int column = 0, i = 0; pass == passes && column < sink.map().columns; ++column, i += channels) {
                const double alpha = channels % 2 == 0 ? at(i + channels - 1) : full;
                if (channels < 3) {
                    sink.put(column, row, alpha == 0 ? std::nan("") : at(i));
                } else {
                    sink.put(column, row, at(i), at(i + 1), at(i + 2), alpha, full);
                }
            }
        }
    }
}

Result<HeightPicture> writeHeightPicture(const Terrain& terrain) {
    const Grid<float>& grid = terrain.samples;
    bool fits = true;
    for (const auto& [id, tile] : grid.tiles()) {
        fits &= std::all_of(tile->samples.begin(), tile->samples.end(), [](float sample) {
            return sample >= 0 && sample <= 65535 && sample == std::floor(sample);
        });
    }
    const auto [low, high] = rangeIn(terrain, grid.whole());
    const double scale = [&, high = high, low = low]() -> double {
        if (fits) return terrain.scale;
        return high > low ? (high - low) / 65535 : 1;
    }();
    HeightPicture picture{{}, scale, fits ? terrain.offset : low};
    return refusalsAsErrors([&] {
        Png png(true);
        png.guarded([&] {
            const auto append = [](png_structp own, png_bytep data, std::size_t count) {
                static_cast<std::string*>(png_get_io_ptr(own))->append(reinterpret_cast<const char*>(data), count);
            };
            png_set_write_fn(png.state, &picture.png, append, [](png_structp) {});
            png_set_IHDR(png.state, png.info, grid.columns(), grid.rows(), 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                         PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
            png_write_info(png.state, png.info);
        });
        std::vector<png_byte> line;
        for (int row = grid.rows() - 1; row >= 0; --row) {
            line.clear();
            for (const float sample : grid.read({0, row, grid.columns() - 1, row})) {
                const auto word = std::lround(
                    fits ? sample : (sample * terrain.scale + terrain.offset - picture.offset) / picture.scale);
                line.insert(line.end(), {static_cast<png_byte>(word >> 8), static_cast<png_byte>(word)});
            }
            png.guarded([&] { png_write_row(png.state, line.data()); });
        }
        png.guarded([&] { png_write_end(png.state, nullptr); });
        return std::move(picture);
    });
}

}  // namespace merlon

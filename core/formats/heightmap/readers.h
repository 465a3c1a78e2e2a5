#pragma once

#include <cmath>

#include "core/assets/image.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/formats/refusal.h"

namespace merlon {

/// Takes a file's samples from its reader, in rows from the north, and knows which are voids. It throws a `Refusal`.
class SampleSink {
public:
    SampleSink(const HeightmapOptions& options, const Progress& progress) : options_(options), progress_(progress) {}

    [[nodiscard]] const HeightmapOptions& options() const { return options_; }
    /// Refuses a size past the limit.
    static void checkSize(double columns, double rows);
    void start(double columns, double rows);
    void setNodata(double value) { nodata_ = static_cast<float>(std::clamp(value, -kVast, kVast)); }
    /// In any one unit. Sizes that make no sense are passed over.
    void setCellSize(double eastwards, double northwards) {
        if (std::isnormal(eastwards / northwards)) cellAspect_ = std::abs(eastwards / northwards);
    }
    /// A cell's width over its depth.
    [[nodiscard]] double cellAspect() const { return cellAspect_; }
    /// Call now and then; it throws when the user has cancelled.
    void reached(int row) const;

    void put(int column, int row, double sample) {
        const auto single = static_cast<float>(std::abs(sample) < kVast ? sample : kVast);
        const bool isVoid =
            !(std::abs(sample) < kVast) || sample == -32768 || single == nodata_ ||
            (options_.nodata && single == static_cast<float>(std::clamp(*options_.nodata, -kVast, kVast)));
        map_.at(column, row) = isVoid ? std::nanf("") : single;
    }
    /// `full` is the greatest that a channel can be. A transparent sample is a void.
    void put(int column, int row, double red, double green, double blue, double alpha, double full);
    void put(const Image& image);

    [[nodiscard]] Heightmap& map() { return map_; }
    /// Whether any sample has come as a colour.
    [[nodiscard]] bool wasColoured() const { return coloured_; }

private:
    /// Programs mark voids with the largest numbers that they have.
    static constexpr double kVast = 1e30;

    const HeightmapOptions& options_;
    const Progress& progress_;
    std::optional<float> nodata_;
    Heightmap map_;
    bool coloured_ = false;
    double cellAspect_ = 1;
};

void readPng(std::string_view bytes, SampleSink& sink);
void readTiff(std::string_view bytes, SampleSink& sink);
/// PGM and PPM, as text or binary.
void readNetpbm(std::string_view bytes, SampleSink& sink);
void readEsriGrid(std::string_view bytes, SampleSink& sink);
void readHeaderless(std::string_view bytes, std::string_view extension, SampleSink& sink);

}  // namespace merlon

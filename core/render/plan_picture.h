#pragma once

#include <functional>
#include <span>

#include "core/scene/scene.h"

namespace merlon {

/// How the plan maps to a picture: north is up, and pixel rows count downwards.
struct PlanView {
    /// The map units at the picture's top left corner.
    double west = 0;
    double north = 0;
    double pixelsPerUnit = 1;

    [[nodiscard]] double column(double x) const { return (x - west) * pixelsPerUnit; }
    [[nodiscard]] double row(double y) const { return (north - y) * pixelsPerUnit; }
    [[nodiscard]] double x(double column) const { return west + column / pixelsPerUnit; }
    [[nodiscard]] double y(double row) const { return north - row / pixelsPerUnit; }
    bool operator==(const PlanView&) const = default;
};

/// Pixels to paint into, of which only the columns from `left` and rows from `top` up to `right` and `bottom` change.
struct Canvas {
    Colour* pixels;
    int stride;
    int left;
    int top;
    int right;
    int bottom;
};

struct FloorStyle {
    enum class Mode : std::uint8_t { Textures, Heights, Ceilings, Light, Tints };
    Mode mode = Mode::Textures;
    /// Floors are blended this far towards one colour, so that any texture stands apart from walls and from solid
    /// space.
    Colour wash = 0;
    float fade = 0;
    /// The heights at the ends of the colour scale.
    float lowest = 0;
    float highest = 128;
    /// For `Tints`: the colour of a face, which is in that sector.
    std::function<Colour(FaceId, SectorId)> tintOf;

    [[nodiscard]] Colour colourAt(double height) const;
};

/// Paints the floors or the ceilings as seen from above, and terrain with hill shading and contours.
void paintFloors(const Scene& scene, const PlanView& view, const FloorStyle& style, const Canvas& canvas);

}  // namespace merlon

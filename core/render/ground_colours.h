#pragma once

#include "core/render/lighting.h"
#include "core/render/plan_picture.h"
#include "core/scene/assets.h"
#include "core/terrain/sampling.h"

namespace merlon {

/// A terrain's textures. They are laid from the origin, as a floor's is.
struct GroundPalette {
    /// Between these mip levels a texture gives way to its mean colour, so that it makes no pattern on far hills.
    static constexpr float kFadesFrom = 2.5;
    static constexpr float kFadedAt = 4.5;

    std::array<const Texture*, kGroundLayers> textures{};
    std::array<Shade, kGroundLayers> means;

    GroundPalette(const Terrain& terrain, const Assets& assets);
    [[nodiscard]] Shade meanOf(const std::array<float, kGroundLayers>& shares) const;
};

/// The blended textures of that part of the plan, from above and unlit, at most `longestSide` pixels across.
[[nodiscard]] Image bakedGround(const Terrain& terrain, const Assets& assets, const Box& box, int longestSide);

/// A terrain as the plan shows it: lit from the north-west, with contours.
class Relief {
public:
    /// For the pixels of the canvas that lie in the box.
    Relief(const Terrain& terrain, const Assets& assets, const PlanView& view, const FloorStyle& style,
           const Canvas& canvas, const Box& box);
    /// Paints that many of them, rightwards from a column and row.
    void paint(Colour* pixels, int column, int row, int count) const;

    /// The height between contours at that zoom. Every fourth is darker.
    [[nodiscard]] static double contourInterval(double pixelsPerUnit);

private:
    /// Colour, then height.
    using Node = Eigen::Array4f;

    PlanView view_;
    /// The terrain is looked at on a grid with this origin and spacing, in map units.
    double west_;
    double south_;
    double spacing_ = 1;
    Window window_;
    std::vector<Node> nodes_;
};

}  // namespace merlon

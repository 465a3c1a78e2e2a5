#pragma once

#include <functional>

#include "core/render/lighting.h"

namespace merlon {

struct GroundPalette;

/// Draws triangles into a picture on the CPU, with a depth buffer, clipping and perspective-correct textures.
class Rasteriser {
public:
    /// Where the light is worked out: once for a triangle, at its corners, or at every pixel as the 3D window does.
    enum class Shading : std::uint8_t { Flat, Gouraud, Pixel };

    struct View {
        /// To OpenGL's clip space.
        Eigen::Matrix4d toClip;
        Vector3 eye;
        /// Without a perspective there is no glow and no fog.
        bool perspective = true;
    };

    struct Material {
        enum class Kind : std::uint8_t { Lit, Sky };

        Kind kind = Kind::Lit;
        const Texture* texture = nullptr;
        bool masked = false;
        /// Otherwise a triangle that is clockwise on the picture is left out.
        bool twoSided = false;
        Colour tint = rgb(255, 255, 255);
        Exposure exposure;
        /// A factor on its distance for the depth test.
        float nearness = 1;
        /// For terrain, in place of a texture. A vertex's colour is then the shares of the last three layers, its
        /// texture coordinates are in map units, and the light is worked out at every pixel.
        const GroundPalette* ground = nullptr;
        /// As a `ModelPart` has it.
        float opacity = 1;
        bool ripples = false;
    };

    /// The picture starts transparent. The atmosphere and the lights must outlive this.
    Rasteriser(int width, int height, const View& view, const Atmosphere& air, const Lights& lights, Shading shading);

    [[nodiscard]] const Lights& lights() const { return lights_; }

    /// The vertices are in the world. What is translucent is held back until `finish`.
    void draw(const ModelVertex& a, const ModelVertex& b, const ModelVertex& c, const Material& material);

    /// Gives each pixel that nothing opaque covers the colour of the `backdrop` there, if there is one, and blends what
    /// is translucent over all that.
    Image finish(const std::function<Colour(int column, int row)>& backdrop = {});

private:
    /// What is interpolated: the place in clip space and in the world, the normal, texture coordinates and shade.
    struct Corner {
        Eigen::Vector4d clip;
        Eigen::Matrix<float, 11, 1> values;
    };

    void clipAndFill(const std::array<ModelVertex, 3>& triangle, const Material& material);
    void fill(const std::array<Corner, 3>& corners, const Material& material);
    [[nodiscard]] std::optional<Colour> shade(const Eigen::Matrix<float, 11, 1>& values, float depth, float mipLevel,
                                              const Material& material) const;

    Image image_;
    std::vector<std::pair<std::array<ModelVertex, 3>, Material>> translucent_;
    /// Larger is nearer.
    std::vector<float> nearness_;
    View view_;
    const Atmosphere& air_;
    const Lights& lights_;
    Shading shading_;
};

[[nodiscard]] Colour colourOf(const Shade& shade);

}  // namespace merlon

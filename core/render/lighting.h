#pragma once

#include "core/assets/palette.h"
#include "core/geometry/ray.h"
#include "core/level/level.h"
#include "core/scene/assets.h"
#include "core/scene/lightmap.h"
#include "core/scene/meshing.h"
#include "core/scene/props.h"
#include "core/topology/topology.h"

namespace merlon {

// The one shading formula; docs/lighting.md writes it out, and resources/shaders repeats it for the GPU.

/// Red, green and blue as factors on sRGB values.
using Shade = Eigen::Array3f;

[[nodiscard]] inline Shade shadeOf(Colour colour) {
    return Shade(static_cast<float>(redOf(colour)), static_cast<float>(greenOf(colour)),
                 static_cast<float>(blueOf(colour))) /
           255;
}

/// What the level's environment says, ready for drawing.
struct Atmosphere {
    /// The `fogDensity` of water.
    static constexpr float kWaterDensity = 1.0F / 128;

    Shade ambient;
    Shade sun;
    Vector3 toSun;
    float glow;
    /// Sector light falls off with distance as in Doom's engines, in place of the glow.
    bool diminishes;
    Shade fog;
    /// One over the distance at which the fog has taken half; 0 without fog.
    float fogDensity;
    Shade horizon;
    Shade zenith;
    /// Null for none.
    const Texture* panorama = nullptr;
    /// How often it goes round the horizon.
    float panoramaRepeats = 1;
    bool skyAllRound;
    bool crisp;
    /// Null for all colours.
    std::shared_ptr<const PaletteTable> palette;

    /// Of pixels in the picture; 0 for as many as the window has.
    int rows;

    /// With a game's resources and no panorama named, it is the sky that the game gives a map of the level's name.
    Atmosphere(const Level& level, const Assets& assets);

    /// From outside the level there is no game's picture to match, and all of it would be far enough to be black. From
    /// within water, that is the fog.
    void lookFrom(const MeshSource& source, const Vector3& eye);

    /// A sector's own sky takes the place of the panorama, and goes on above in the colour of its first pixel.
    [[nodiscard]] Shade skyAt(const Vector3& direction, const Texture* own = nullptr) const;
    /// The size to draw a picture at, before it is enlarged to that one.
    [[nodiscard]] std::pair<int, int> drawnSize(int width, int height) const;
};

/// The lights that reach each cell of a grid over the plan.
struct LightGrid {
    static constexpr int kSide = 64;
    /// A cell with more keeps those that are brightest in it.
    static constexpr std::size_t kMostInACell = 48;

    float west = 0;
    float south = 0;
    /// 0 without lights.
    float cellsPerUnit = 0;
    /// Where each cell's lights begin, row by row from the south, and last where they end.
    std::vector<std::uint32_t> starts;
    std::vector<PointLight> lights;

    explicit LightGrid(const std::vector<PointLight>& all);
    [[nodiscard]] std::span<const PointLight> at(float x, float y) const;
    /// As the shaders read it: each cell's first and last entry, then three entries for each of a cell's lights.
    [[nodiscard]] std::vector<std::array<float, 4>> table() const;
};

/// All that lights a picture besides its sectors.
struct Lights {
    /// For what has no baked light.
    LightGrid grid;
    /// For everything.
    std::vector<CarriedLamp> carried;
    /// Null for none.
    const Lightmap* baked = nullptr;
    std::vector<ContactShadow> contacts;

    [[nodiscard]] std::int32_t numberOf(const ChartKey& key) const { return baked ? baked->numberOf(key) : 0; }
};

/// Those of the props that are nearest to the eye, among those that are shown.
[[nodiscard]] std::vector<ContactShadow> contactShadowsOf(std::span<const Prop* const> props, const Vector3& eye);

/// Those that light what is nearest to the eye.
[[nodiscard]] std::vector<CarriedLamp> carriedLampsOf(const Props& props, const Vector3& eye);

/// The factor on the colour of a surface that is `depth` in front of the eye.
[[nodiscard]] Shade lightOn(const Atmosphere& air, const Lights& lights, const Exposure& exposure,
                            const Eigen::Vector3f& point, const Eigen::Vector3f& normal, float depth);

}  // namespace merlon

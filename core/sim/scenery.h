#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/light_styles.h"
#include "core/sim/screen_shapes.h"

namespace merlon::sim {

using Float3 = std::array<float, 3>;

/// A corner of a surface, a sprite or a model, as the shaders in resources/shaders read it.
struct Vertex {
    Float3 position;
    std::array<float, 2> coordinates;
    /// The texture's place in the atlas, in pixels; all zero for plain colour.
    std::array<float, 4> place;
    /// A factor on the colour, then its look, as `packedLook` gives that.
    std::array<float, 4> shade;
    Float3 normal;
    /// Its sector's brightness, its `Exposure::airBits`, and its nearness. A model takes these from its instance.
    Float3 exposure;
    /// Its number in the lightmap; 0 for none.
    float chart = 0;
};

/// One placing of a model, likewise.
struct Instance {
    /// From the model to the world.
    std::array<std::array<float, 4>, 3> rows;
    Float3 tint;
    float chart = 0;
    /// As a vertex's, and whether it is a marker.
    std::array<float, 4> exposure;

    bool operator==(const Instance&) const = default;
};

/// How bright a sector's light makes a surface, from 0 to 1, as a factor on its sRGB colour.
[[nodiscard]] inline float brightnessOf(double light) {
    const double share = std::fmin(std::fmax(light, 0.0), 255.0) / 255;
    return static_cast<float>(0.12 + 0.88 * share * std::sqrt(share));
}

/// The number of a floor or a ceiling that something goes up and down with.
[[nodiscard]] constexpr std::int32_t tieTo(std::int32_t sector, Part part) { return 2 * sector + part; }

/// What of a level looks different as it is played, with the ties from each part of it to the render state. The rest
/// stays in the meshes that the editor made. Like those, this comes from the mesher in `core/scene`.
struct Scenery {
    struct Picture {
        /// In map units.
        float width = 1;
        float height = 1;
        /// The other of a switch's two.
        std::int32_t thrown = kNone;
        /// The `turns` that it takes with others.
        Run turns;
    };
    struct Turn {
        std::int32_t picture;
        std::int32_t tics;
    };

    /// How something takes the light.
    struct Lighting {
        /// As the level starts. It changes by as much as the light of the sector that it `follows`.
        std::int32_t light = 255;
        std::int32_t follows = kNone;
        std::uint32_t air = 0;
        Float3 tint{1, 1, 1};
        /// Among the `charts`.
        std::int32_t chart = kNone;
    };
    struct Look {
        std::int32_t picture = kNone;
        float packed = 0;
        Float3 normal{};
        /// A factor on its distance from the eye, by which it wins against what it comes to lie on.
        float nearness = 1;
        Lighting lighting;
        /// The wall that it is the front of, or the tie of the floor or ceiling that it is.
        std::int32_t wall = kNone;
        std::int32_t flat = kNone;
    };

    /// Heights at the two ends of a stretch of wall.
    struct Line {
        float from = 0;
        float to = 0;
        std::int32_t tie = kNone;
    };
    /// The part of a stretch of wall that is above some lines and below others.
    struct Panel {
        std::array<float, 2> x;
        std::array<float, 2> y;
        std::array<float, 2> u;
        /// Where its texture hangs from, and how tall one repeat is.
        Line top;
        float height = 1;
        std::int32_t look = 0;
        Run lower;
        Run upper;
    };

    struct Corner {
        Float3 position;
        float u;
        float v;
    };
    /// A floor, a ceiling or a face of a slab. Its indices count from its first corner.
    struct Sheet {
        std::int32_t look = 0;
        std::int32_t tie = kNone;
        Run corners;
        Run indices;
    };

    /// A picture that stands in the level, as seen from one side.
    struct View {
        std::int32_t picture = kNone;
        /// Of its lower left corner from the origin.
        float left = 0;
        float bottom = 0;
        /// How far it has been raised to keep it out of the floor.
        float raised = 0;
        std::int32_t isFlipped = 0;
    };
    /// From the front, anticlockwise.
    using Sprite = std::array<View, 8>;

    /// An object that is no actor. It shows a model or a sprite.
    struct Prop {
        std::array<std::array<float, 4>, 3> rows{};
        std::int32_t model = kNone;
        std::int32_t sprite = kNone;
        std::int32_t isDecal = 0;
        Lighting lighting;
        float nearness = 1;
        /// Round its origin, of all that it shows.
        float reach = 0;
        std::int32_t tie = kNone;
        /// The pick-up that it is, or hangs on.
        std::int32_t goesWith = kNone;
        /// The live object that it is or hangs on, and which of those.
        std::int32_t owner = kNone;
        std::int32_t isOwner = 0;
        /// The radius of its contact shadow; 0 for none.
        float contact = 0;
    };

    /// A prop that stops the light of lamps that have moved.
    struct Screen {
        std::int32_t prop = 0;
        /// The `object` of the lamp that it lets through, since that is its own.
        std::int32_t lamp = kNone;
        /// Of its shape.
        std::int32_t root = 0;
    };

    struct Lamp {
        /// As the level is built.
        CarriedLamp light;
        LightStyle style{};
        /// The live object that carries it.
        std::int32_t owner = kNone;
        /// The id of its own object. The lamps are in the order of these.
        std::int32_t object = 0;
    };

    /// How one of the cast's sprites is shown.
    struct Likeness {
        /// The moments of its animation, from its start to its end; none for a picture.
        Run models;
        /// From the first of those to the last.
        std::int32_t tics = 0;
        /// From the model to an actor that faces east. A picture takes its size from this.
        std::array<Float3, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        Float3 tint{1, 1, 1};
        /// Round its origin, of all that it shows.
        float reach = 256;
    };

    std::vector<Picture> pictures;
    std::vector<Turn> turns;
    /// The picture of each of the world's flats, where textures can change.
    std::vector<std::int32_t> flats;
    std::vector<Look> looks;
    std::vector<Line> lines;
    std::vector<Panel> panels;
    std::vector<Corner> corners;
    std::vector<std::uint32_t> indices;
    std::vector<Sheet> sheets;
    /// The cast's come first, by their numbers there.
    std::vector<Sprite> sprites;
    /// One for each of the cast's sprites.
    std::vector<Likeness> likenesses;
    std::vector<Prop> props;
    std::vector<Lamp> lamps;
    /// None where no lamp can move.
    std::vector<Screen> screens;
    ScreenShapes screenShapes;
    /// For the actors in each sector, and last for those outside them all.
    std::vector<Lighting> sectors;
    /// Those of the level's lightmap: the number there of each chart, and its styles. Both are empty without one.
    std::vector<std::int32_t> charts;
    std::vector<LightStyle> styles;
};

[[nodiscard]] std::string bytesOf(Scenery scenery);
/// Nothing for bytes that end too soon.
[[nodiscard]] std::optional<Scenery> sceneryFrom(std::string_view bytes);

}  // namespace merlon::sim

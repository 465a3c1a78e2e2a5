#pragma once

#include "core/sim/sounds.h"

namespace merlon::sim {

/// All that a view needs of one tic. The 3D window and the page both draw from this alone.
struct RenderState {
    struct Sector {
        std::array<double, 2> shifts{};
        double light = 0;
        std::array<std::int32_t, 2> textures{};
        bool operator==(const Sector&) const = default;
    };
    /// One of the cast's sprites, that many tics into any animation that it has.
    struct Look {
        std::int32_t sprite = kNone;
        std::int32_t age = 0;
        bool repeats = true;
    };
    struct Object {
        Transform transform;
        /// Without a sprite it shows as it was built.
        Look look;
        bool isGone = false;
        bool hasLeapt = false;
    };
    struct Figure {
        /// Together they tell it from any other, in any tic.
        std::int32_t index = 0;
        std::int32_t serial = 0;
        Vec feet;
        Vec facing;
        /// That of a model.
        Vec shownFacing;
        Look look;
        std::int32_t sector = kNone;
        bool isBright = false;
        bool isShadowy = false;
        bool hasLeapt = false;
    };
    /// A picture of the weapon in the player's hands.
    struct Held {
        Look look;
        bool isBright = false;
        /// From where it rests, in Doom's pixels.
        double right = 0;
        double down = 0;
    };

    std::int32_t tic = 0;
    Vec eye;
    Vec facing;
    bool hasLeapt = false;
    std::int32_t eyeSector = kNone;
    /// That of the water which the eye is in, as 0xRRGGBB; `kNone` out of it.
    std::int32_t water = kNone;
    /// A colour over the whole view, and from 0 to 1 how strong it is.
    std::int32_t tint = 0;
    double tintStrength = 0;
    /// Everything shows at full brightness.
    bool isFullyLit = false;

    std::vector<Sector> sectors;
    /// One for each of the world's scrollers.
    std::vector<Vec> scrolls;
    std::vector<std::int32_t> thrown;
    /// The objects that have been picked up.
    std::vector<std::int32_t> gone;
    /// In the order of their indexes.
    std::vector<Figure> figures;
    std::vector<Held> held;
    /// One for each of the world's live objects.
    std::vector<Object> objects;
    std::vector<Voice> voices;
    /// Health, ammunition and the like, each in words. Without fights, only the items that the player has several of.
    std::vector<std::string> gauges;
};

[[nodiscard]] RenderState renderStateOf(const Play& play);

/// The item, with its count where the player has several.
[[nodiscard]] std::string labelOf(const State& state, const std::string& item);

[[nodiscard]] double eyeHeightOf(const Play& play);

}  // namespace merlon::sim

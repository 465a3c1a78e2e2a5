#pragma once

#include "core/level/changes.h"
#include "core/scene/assets.h"
#include "core/scene/baked_light.h"

namespace merlon::bake {

using Vec = Eigen::Vector3f;
/// Red, green and blue, as factors on sRGB colour.
using Light = Eigen::Array3f;

[[nodiscard]] inline Vec vecOf(const Float3& floats) { return Vec(floats.data()); }
[[nodiscard]] inline Light lightIn(Colour colour) {
    return Light(static_cast<float>(redOf(colour)), static_cast<float>(greenOf(colour)),
                 static_cast<float>(blueOf(colour))) /
           255;
}

/// What the level's environment says about baked light.
struct Settings {
    /// What the surfaces and their charts are made by.
    struct Layout {
        bool isOn = false;
        bool isOpenAir = false;
        int texel = 8;
        /// In upper case.
        std::vector<Name> glowing;
        bool operator==(const Layout&) const = default;
    };

    Layout layout;
    Colour sun = 0;
    Float3 toSun{};
    Colour sky = 0;
    float bounce = 1;
    float occlusion = 1;

    Settings() = default;
    Settings(const Level& level, const Assets& assets);

    [[nodiscard]] bool hasSun() const { return !lightIn(sun).isZero(); }
    [[nodiscard]] bool hasSky() const { return !lightIn(sky).isZero(); }
    [[nodiscard]] bool glows(Name texture) const;
    bool operator==(const Settings&) const = default;
};

/// Whether the level may have something that shines. With changes, only those records are looked at.
[[nodiscard]] bool mayHaveLight(const Level& level, const Settings& settings, const Changes* changes = nullptr);

}  // namespace merlon::bake

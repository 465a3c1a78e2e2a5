#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/assets/image.h"

namespace merlon {

struct ThingType {
    std::string name;
    std::string category;
    /// The first four letters of its sprite lumps; empty when it is invisible.
    std::string sprite;
    double radius = 16;
    double height = 16;
    Colour colour = rgb(170, 170, 180);
    /// It stops, and is stopped by, other things.
    bool solid = false;
    /// It walks about, so walls must leave it room.
    bool moves = false;
    /// It hangs from the ceiling.
    bool hangs = false;
};

struct ActionType {
    /// What the action's tag, or with Hexen's actions its first argument, names.
    enum class Target : std::uint8_t {
        None,
        Sectors,
        Walls,
        /// The sector behind the wall, whatever the tag.
        Behind,
        /// The sector behind the wall when the tag is 0.
        SectorsOrBehind,
    };

    std::string name;
    std::string category;
    Target target = Target::None;
    /// What each argument means, as far as it is known.
    std::vector<std::string> args;

    [[nodiscard]] bool aimsAtSectors() const { return target == Target::Sectors || target == Target::SectorsOrBehind; }
};

/// What a game's numbers mean.
struct Definitions {
    /// Doom's and Boom's, or Hexen's and ZDoom's.
    struct Numbering {
        std::map<int, ActionType> actions;
        std::map<int, std::string> effects;
    };

    std::map<int, ThingType> things;
    Numbering doom;
    Numbering hexen;

    [[nodiscard]] const Numbering& numbering(bool isHexen) const { return isHexen ? hexen : doom; }
    /// A small grey marker for a type that is not defined.
    [[nodiscard]] const ThingType& thing(int type) const;
    /// Boom's generalised actions are described from their bits. Nothing for a number that means nothing.
    [[nodiscard]] std::optional<ActionType> action(int special, bool isHexen) const;
    /// Likewise with the bits for damage, secrets, friction and wind. Empty for a number that means nothing.
    [[nodiscard]] std::string effect(int special, bool isHexen) const;
};

}  // namespace merlon

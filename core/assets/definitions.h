#pragma once

#include <map>
#include <string>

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

/// What a game's numbers mean.
struct Definitions {
    std::map<int, ThingType> things;

    /// A small grey marker for a type that is not defined.
    [[nodiscard]] const ThingType& thing(int type) const {
        static const ThingType unknown;
        const auto found = things.find(type);
        return found == things.end() ? unknown : found->second;
    }
};

}  // namespace merlon

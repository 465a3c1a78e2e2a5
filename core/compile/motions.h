#pragma once

#include <map>

#include "core/sim/world.h"

namespace merlon {

/// What a world's doors, lifts and objects do when they are set off, found by playing them, for an export to animate.
struct Motions {
    /// How far a floor or a ceiling is from where it was built, at that time.
    struct Key {
        double seconds;
        double shift;
    };
    /// By sector and part. Between two keys it moves evenly. Of several actions on one sector, the first that moves it.
    std::map<std::pair<std::int32_t, sim::Part>, std::vector<Key>> flats;
    /// By the object's id, out and back, for each tic. They leave out how any object that it hangs on moves.
    std::map<std::int32_t, std::vector<sim::Transform>> objects;
};

/// What takes more than two minutes is cut off there.
[[nodiscard]] Motions motionsOf(const sim::World& world);

}  // namespace merlon

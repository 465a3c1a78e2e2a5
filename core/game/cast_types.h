#pragma once

#include <map>

#include "core/base/result.h"
#include "core/level/records.h"
#include "core/sim/cast.h"

namespace merlon {

/// A game's cast, and how a level calls for its members.
struct CastType {
    /// What happens when the last actor of a type has died.
    struct Finale {
        std::int32_t actor = 0;
        /// Those in which it does; empty for all.
        std::vector<std::string> maps;
        /// In Hexen's numbering.
        Action action;
    };

    sim::Cast cast;
    /// The actor type that each type of thing is.
    std::map<int, std::int32_t> things;
    std::vector<Finale> finales;
};

/// A cast with nobody in it, and the counters that every one has.
[[nodiscard]] sim::Cast emptyCast();

/// Its number among the cast's sounds, which gain it if it is new; `kNone` for an empty name.
std::int32_t addSound(sim::Cast& cast, const std::string& name);

/// What a cast calls each of `sim::Cast::Sound`, which is also the name of the starter kit's sound for that.
inline constexpr std::array<std::string_view, sim::Cast::kSounds> kSoundRoles{
    "door-open", "door-close", "lift-start", "lift-stop", "switch",
    "refusal",   "teleport",   "pick-up",    "step",      "checkpoint"};

/// Adds an animation's frames to the cast. Each word of the text is frame letters and their tics, as in "AB10", and may
/// end in "*" to be bright and in "!" to strike. One like "MISL:" changes the sprite, and ">" marks the frame that an
/// attack goes on from, which is put in `again`.
[[nodiscard]] Result<sim::Run> addAnimation(sim::Cast& cast, std::string sprite, std::string_view text,
                                            std::int32_t* again = nullptr);

}  // namespace merlon

#pragma once

#include "core/sim/play.h"

// What is heard, and how loud it is in each ear. The editor and the page only play what this lists.
namespace merlon::sim {

/// How far a sound carries, as in Doom. It is at its loudest within a sixth of that.
constexpr double kEarshotOfASound = 1200;

/// The sound is one of the cast's, or `kNone` for silence. Without a place it is the player's own.
void playSound(Play& play, std::int32_t sound, const std::optional<Vec>& at = {}, double range = kEarshotOfASound,
               double volume = 1);
void playSound(Play& play, std::int32_t sound, const Entity& from);
void playEmitter(Play& play, const Emitter& emitter);
/// The game's sound for that; `kNone` if it has none.
[[nodiscard]] std::int32_t soundFor(const Play& play, Cast::Sound role);

/// Forgets what has died away, makes footfalls, and starts the sounds that the player has come near.
void stepSounds(Play& play);

/// Something to be heard. A speaker starts each that is new to it, and follows its loudness while it is listed. After
/// that it stops one that loops, and lets any other ring out.
struct Voice {
    enum Kind : std::int32_t { kOnce, kLoop, kMusic };

    std::int32_t id = 0;
    /// Among the cast's.
    std::int32_t sound = 0;
    Kind kind = kOnce;
    /// From 0 to 1.
    double left = 1;
    double right = 1;
};
/// As the player hears them.
[[nodiscard]] std::vector<Voice> voicesOf(const Play& play);

}  // namespace merlon::sim

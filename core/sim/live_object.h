#pragma once

#include "core/sim/basics.h"

namespace merlon::sim {

/// A point of a path. Times are in tics.
struct Waypoint {
    Vec at;
    double wait = 0;
    /// When an object that moves along the path gets there.
    double arrival = 0;
};

/// How an object moves by itself, like a door. It does all of these at once on its way out, and undoes them on its way
/// back.
struct Movement {
    enum When : std::int32_t { kUsed, kStoodOn, kOpened, kAlways };
    enum Then : std::int32_t { kToggles, kReturns, kStays, kRepeats, kLoops };

    Vec slide;
    /// In degrees: about the upright through its pivot, and about a level axis through that.
    double swing = 0;
    double tilt = 0;
    Vec tiltAxis{1, 0};
    /// Of the way out; 0 for an object that has no movement.
    double tics = 0;
    double wait = 0;
    When when = kOpened;
    Then then = kToggles;
    /// Among the world's actions: what using it performs, and what it sets off as it goes out and as it goes back.
    std::int32_t action = kNone;
    std::int32_t opens = kNone;
    std::int32_t closes = kNone;
    std::int32_t sound = kNone;

    [[nodiscard]] bool goesOn() const { return then == kRepeats || then == kLoops; }
};

/// An object that play can move, hide or animate, with all that hangs on it. A parent comes before its children.
struct LiveObject {
    Vec origin;
    Vec pivot;
    /// The box round what it shows, as it was built.
    Vec low;
    Vec high;
    Movement movement;
    /// Among the world's `waypoints`.
    Run path;
    std::int32_t object = 0;
    std::int32_t parent = kNone;
    /// That of the actor which it is, and so goes with.
    std::int32_t spawn = kNone;
    std::int32_t startsHidden = 0;
    /// An actor that finds it in the way opens it.
    std::int32_t isDoor = 0;
    std::int32_t unused = 0;
};

/// A value on its way to another.
template <class Value>
struct Glide {
    Value now{};
    Value wanted{};
    double tics = 0;

    void step() {
        now = tics > 1 ? now + (wanted - now) * (1 / tics) : wanted;
        tics = std::fmax(0, tics - 1);
    }
};

struct ObjectState {
    Transform transform;
    /// Tics along its movement, whether that goes out (1) or back (-1), and tics until it goes on.
    double along = 0;
    double way = 0;
    double waiting = 0;
    /// What scripts have done to it.
    Glide<Vec> shift;
    Glide<double> turn;
    bool wasHidden = false;
    /// It or an ancestor was hidden, or it was an actor that has died or been taken.
    bool isGone = false;
    bool isHeard = false;
    /// It has been put where it is in this tic, rather than moved there.
    bool hasLeapt = false;
    /// It comes back soon, whatever its movement says.
    bool isPreviewed = false;
    /// The animation that a script has chosen, among the cast's sprites, and the tic in which it did.
    std::int32_t sprite = kNone;
    std::int32_t since = 0;
    bool repeats = true;
    /// Its actor, which is `kNone` until that is shown.
    std::int32_t entity = kNone;
    std::int32_t serial = 0;
};

}  // namespace merlon::sim

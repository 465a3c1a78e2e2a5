#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <optional>

#include "core/sim/world.h"

namespace merlon::sim {

/// What the player does in one tic. Directions are the world's, so no angle is worked out here.
struct Input {
    /// Of length 1 to walk, and up to 2 to run.
    double east = 0;
    double north = 0;
    /// Of length 1: where the player faces.
    double faceEast = 1;
    double faceNorth = 0;
    bool jump = false;
    /// It acts once each time that it comes on.
    bool use = false;
    /// From -1 to 1: how steeply the player swims up, or down.
    double rise = 0;
    bool fire = false;
    /// How far the view rises in 1, for a shot that has nothing in line to aim at.
    double aim = 0;
    /// The number key of a weapon to change to; 0 for none.
    std::int32_t slot = 0;

    /// A `slot` that takes each weapon in turn.
    static constexpr std::int32_t kAnotherWeapon = -1;
};

struct Event {
    enum Kind : std::int32_t {
        kSaid,
        kTeleported,
        kExited,
        /// A dead player asks to begin again.
        kGaveUp,
        kCheckpoint,
    };
    Kind kind;
    /// What is said.
    std::string text;
};

/// The player, or one of the cast.
struct Entity {
    /// One that rises shows its death backwards.
    enum Pose : std::int32_t { kStands, kWalks, kAttacks, kHurts, kDies, kRises, kGone };

    /// Its own place in the list.
    std::int32_t index = 0;
    /// Among the cast's actors; `kNone` for a player who does not fight.
    std::int32_t type = kNone;
    /// Among the world's spawns, unless it has come later.
    std::int32_t spawn = kNone;
    /// Different for each that has had its place in the list.
    std::int32_t serial = 0;
    Vec feet;
    /// In a second.
    Vec velocity;
    Vec facing{1, 0};
    /// Where a model of it faces, which comes round a little at a time.
    Vec shownFacing{1, 0};
    std::int32_t sector = kNone;
    bool grounded = false;
    /// It has been put where it is in this tic, and so is not to be shown on its way there.
    bool hasLeapt = true;
    std::int32_t health = 0;

    Pose pose = kStands;
    /// The tic in which it took that.
    std::int32_t since = 0;
    Run frames;
    /// Counted from the first of those, and the tics that it still shows for.
    std::int32_t frame = 0;
    std::int32_t tics = 0;
    /// The attack that its frames strike with.
    std::int32_t attack = kNone;
    /// Whom it hunts or homes in on, and who launched it.
    std::int32_t target = kNone;
    std::int32_t sender = kNone;

    /// Tics until its next step, and steps until it chooses its way again.
    std::int32_t rest = 0;
    std::int32_t steps = 0;
    /// Steps before it first attacks from afar, and before it will turn on anyone else.
    std::int32_t hesitation = 0;
    std::int32_t grudge = 0;
    bool hasWay = false;
    bool wasJustHit = false;
    bool hasJustAttacked = false;
    bool isCharging = false;
    /// Its frame has just begun, and has not had its chance to strike.
    bool isDue = false;
    /// It is half the size of one that was put in the level.
    bool wasDropped = false;
    /// It keeps near the player.
    bool isFollowing = false;

    /// The next point of its path, or where a script has sent it, and the tics that it stands still for first.
    std::int32_t waypoint = 0;
    std::optional<Vec> errand;
    std::int32_t pause = 0;
    /// Its way round what is between it and there, from the end, and the tic in which it may look for one again.
    std::vector<Leg> route;
    std::int32_t nextPlan = 0;
    /// The lift that it is taking, and the tic in which it will give that up.
    Leg ride;
    std::int32_t rideEnds = 0;

    [[nodiscard]] bool isPlayer() const { return index == 0; }
};

/// The texture and the effect that a floor or ceiling is to take. Either may be `kNone`, for no change.
struct Makeover {
    std::int32_t texture = kNone;
    std::int32_t effect = kNone;
};

/// A floor or ceiling on its way.
struct Mover {
    Action how;
    std::int32_t sector = 0;
    /// Heights.
    double goal = 0;
    double home = 0;
    /// Tics until it moves again.
    double waiting = 0;
    Makeover makeover;
    bool homeward = false;
    bool isPaused = false;
    bool isSlowed = false;
    /// Up or down, as it was last heard to set off; 0 at rest.
    double heardWay = 0;
};

/// A sector's light that keeps changing.
struct Lamp {
    Action how;
    std::int32_t sector = 0;
    double upper = 0;
    double lower = 0;
    /// Tics until its next change. One that pulses or fades has the change of each tic instead.
    double next = 0;
};

struct SectorState {
    double light = 0;
    std::array<std::int32_t, 2> textures{};
    std::int32_t effect = 0;
    std::array<bool, 2> isMoving{};
    bool hasLamp = false;
    bool isFound = false;
    /// The last tic in which a shot was heard in it.
    std::int32_t heardAt = kNone;
    /// How far its floor takes things in this tic.
    Vec carry;
};

struct ScrollerState {
    Vec offset;
    Vec speed;
    /// The sum of its control's shifts.
    double lastHeight = 0;
};

/// What the player fights with.
struct Arms {
    /// As the cast's.
    std::vector<std::int32_t> counters;
    std::vector<bool> owned;
    std::int32_t weapon = kNone;
    std::int32_t wanted = kNone;
    /// Tics that the weapon has been lowered for.
    std::int32_t lowered = 0;
    bool isFiring = false;
    bool isInBurst = false;
    /// Of its attack, and the tics that it still shows for.
    std::int32_t frame = 0;
    std::int32_t tics = 0;
    /// Tics since the last shot.
    std::int32_t sinceShot = 1 << 20;
    /// Tics for which the view stays tinted after a wound, and after a pick-up.
    std::int32_t pain = 0;
    std::int32_t gain = 0;
    std::int32_t deadFor = 0;
};

/// A sound that has been made lately.
struct Noise {
    /// Different for each.
    std::int32_t id = 0;
    std::int32_t sound = 0;
    std::int32_t tic = 0;
    /// Without one it is the player's own.
    std::optional<Vec> at;
    double range = 0;
    double volume = 1;
};

/// All that changes in a game besides the space's shifts. Lists of numbers and of names are in order.
struct State {
    std::int32_t tic = 0;
    std::uint32_t dice = 1993;
    /// The first is the player. A place is used again only when nothing can have hunted what had it.
    std::deque<Entity> entities{Entity()};
    std::vector<std::int32_t> vacancies;
    std::vector<SectorState> sectors;
    std::vector<Mover> movers;
    std::vector<Lamp> lamps;
    std::vector<ScrollerState> scrollers;
    std::vector<ObjectState> objects;
    /// The live object that the player stands on.
    std::int32_t carrier = kNone;
    /// Oldest first.
    std::vector<Noise> noises;
    std::int32_t music = kNone;
    /// The objects of the emitters that the player is in range of.
    std::vector<std::int32_t> earshot;
    /// How far the player has walked since its last footfall.
    double stride = 0;
    /// Where and when the player last fired.
    Vec shotFrom;
    std::int32_t shotAt = kNone;

    /// In water up to the chest.
    bool swimming = false;
    /// How far the eye lags below where it belongs, after a step up or down.
    double lag = 0;
    Arms arms;
    std::vector<std::string> items;
    /// How many it has of each that it has several of.
    std::map<std::string, std::int32_t> counts;
    std::vector<std::string> forms;
    /// Walls whose switch is thrown, and walls and objects that have had their one turn.
    std::vector<std::int32_t> thrown;
    std::vector<std::int32_t> spentWalls;
    std::vector<std::int32_t> spentObjects;
    std::vector<std::size_t> spentFinales;
    /// The walls of stairs that will go the other way.
    std::vector<std::int32_t> turnedWalls;
    /// The tic in which each of some switches springs back, and its wall.
    std::vector<std::pair<std::int32_t, std::int32_t>> buttons;
    /// The objects whose spots the player is in.
    std::vector<std::int32_t> within;
    /// No teleporter works until the player has left this place.
    Vec arrival;
    bool arrived = false;
    bool wasUsing = false;
    bool finished = false;
    /// Where the exit that has been taken leads, in lower case, and what it says. Each may be empty.
    std::string nextLevel;
    std::string nextPlace;
    std::string parting;

    [[nodiscard]] std::int32_t countOf(const std::string& item) const {
        const auto counted = counts.find(item);
        if (counted != counts.end()) return counted->second;
        return std::binary_search(items.begin(), items.end(), item) ? 1 : 0;
    }
    /// With 0 it has none.
    void setCount(const std::string& item, std::int32_t count) {
        constexpr std::int32_t kMost = 1'000'000'000;
        std::erase(items, item);
        counts.erase(item);
        if (count > 0) items.insert(std::lower_bound(items.begin(), items.end(), item), item);
        if (count > 1) counts[item] = std::min(count, kMost);
    }
    void gain(const std::string& item) { setCount(item, countOf(item) + 1); }

    /// A number from 0 to one less than `sides`.
    std::int32_t roll(std::int32_t sides) {
        dice ^= dice << 13;
        dice ^= dice >> 17;
        dice ^= dice << 5;
        return static_cast<std::int32_t>((dice >> 8) % static_cast<std::uint32_t>(sides));
    }
    /// From -1 to 1, and most often near 0.
    double stray() {
        const std::int32_t first = roll(256);
        return (first - roll(256)) / 255.0;
    }
};

template <class T>
[[nodiscard]] bool holds(const std::vector<T>& sorted, const T& item) {
    return std::binary_search(sorted.begin(), sorted.end(), item);
}

template <class T>
void put(std::vector<T>& sorted, const T& item) {
    if (!holds(sorted, item)) sorted.insert(std::lower_bound(sorted.begin(), sorted.end(), item), item);
}

}  // namespace merlon::sim

#pragma once

#include "core/sim/collision.h"
#include "core/sim/story.h"

namespace merlon {

namespace sim {

/// What the player does in one step. Directions are the world's, so no angle is worked out here.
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
};

struct Event {
    enum Kind : std::int32_t {
        /// The subject of these two is a text.
        kSaid,
        kLacked,
        /// An action.
        kTook,
        kTeleported,
        kExited,
    };
    Kind kind;
    std::int32_t subject;
};

/// A floor or ceiling on its way.
struct Mover {
    std::int32_t sector;
    Part part;
    /// As shifts from where it began the game.
    double goal;
    double home;
    double speed;
    /// At its goal before it goes home; 0 to stay.
    double wait;
    double waited = 0;
    bool homeward = false;
};

/// All that changes in a game besides the space's shifts. Each list is in order.
struct State {
    Vec feet;
    Vec velocity;
    bool grounded = false;
    /// In water up to the chest.
    bool swimming = false;
    /// How far the eye lags below where it belongs, after a step up or down.
    double lag = 0;
    std::vector<Mover> movers;
    std::vector<std::string> items;
    /// Walls whose switch is thrown, and walls and objects that have had their one turn.
    std::vector<std::int32_t> thrown;
    std::vector<std::int32_t> spentWalls;
    std::vector<std::int32_t> spentObjects;
    /// The objects whose spots the player is in.
    std::vector<std::int32_t> within;
    /// No teleporter works until the player has left this place.
    Vec arrival;
    bool arrived = false;
    bool wasUsing = false;
};

/// One player in one world, in steps of `kSeconds`. The same inputs give the same bits.
class Game {
public:
    /// The player is at the world's start.
    explicit Game(World world);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Goes on from a game in an earlier state of the same level. A player whose place is gone goes back to the start.
    void resume(const Game& earlier);
    /// Puts the player there, or on the floor if that is higher.
    void place(Vec feet);

    void step(const Input& input);
    /// A step at just that velocity, with no time to get up to it.
    void stride(const Input& input, double east, double north);
    /// A step of the doors and lifts alone.
    void moveSectors(bool mindPlayer);
    /// Starts a move or a stair, whatever it needs. Returns whether anything began to move.
    bool start(const Action& action);
    /// Carries out one of the world's actions, if the player has what it needs. One that a script `insists` on
    /// overrides whatever was moving, and teleports even a player who has just arrived.
    bool perform(std::int32_t index, bool insists = false);
    void give(const std::string& item);
    /// Returns whether the player had it.
    bool take(const std::string& item) { return std::erase(state_.items, item) > 0; }
    /// Whether no solid wall or shut door lies between the player and the point, bar a door that the point is in.
    [[nodiscard]] bool sees(const Vec& point) const;

    [[nodiscard]] Story& story() { return story_; }
    [[nodiscard]] const Story& story() const { return story_; }

    [[nodiscard]] const CollisionWorld& collisionWorld() const { return collisionWorld_; }
    [[nodiscard]] const World& world() const { return collisionWorld_.world(); }
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] double eyeHeight() const { return state_.feet.z + world().body.eye() - state_.lag; }
    /// That of the water which the eye is in, as 0xRRGGBB; `kNone` out of it.
    [[nodiscard]] std::int32_t waterColour() const;
    /// Of the last step.
    [[nodiscard]] const std::vector<Event>& events() const { return events_; }

private:
    void travel(double east, double north);
    void fall(bool jump);
    /// Takes the place of falling in deep water, and returns whether it has.
    bool swim(const Input& input);
    void use(const Input& input);
    void enterSpots(bool quietly);
    void setOff(std::int32_t wall);
    [[nodiscard]] bool isShutAt(const Wall& wall, double x, double y) const;

    CollisionWorld collisionWorld_;
    Collider collider_{collisionWorld_};
    State state_;
    std::vector<Event> events_;
    std::vector<std::uint32_t> near_;
    Story story_{*this};
};

}  // namespace sim

}  // namespace merlon

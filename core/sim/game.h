#pragma once

#include "core/sim/remembering.h"
#include "core/sim/render_state.h"
#include "core/sim/story.h"

namespace merlon::sim {

/// One player in one world, a tic at a time. The same inputs give the same bits.
class Game {
public:
    /// The player is at the world's start.
    explicit Game(World world);

    /// Goes on from a game in an earlier state of the same level. A player whose place is gone goes back to the start.
    void resume(const Game& earlier);
    /// See `core/sim/remembering.h` for these three.
    [[nodiscard]] Records records() const { return recordsOf(play_, story_); }
    void recall(const Records& records) { sim::recall(play_, story_, records); }
    [[nodiscard]] bool isAtRest() const { return sim::isAtRest(play_, story_); }
    /// Puts the player there, or on the floor if that is higher.
    void place(Vec feet);

    void step(const Input& input);
    /// A tic at just that velocity, with no time to get up to it.
    void stride(const Input& input, double east, double north);
    /// A tic of the doors, lifts and live objects alone.
    void moveSectors();
    /// Ends every movement, such as those that the level starts with.
    void stopSectors();
    /// Starts a move, whatever it needs. Returns whether anything began to move.
    bool start(const Action& action);
    /// Has a live object go out and come back.
    void preview(std::int32_t object);
    [[nodiscard]] bool isAnythingMoving() const;

    [[nodiscard]] Story& story() { return story_; }
    [[nodiscard]] const Story& story() const { return story_; }

    [[nodiscard]] const CollisionWorld& collisionWorld() const { return play_.space; }
    [[nodiscard]] const World& world() const { return play_.world(); }
    [[nodiscard]] const State& state() const { return play_.state; }
    [[nodiscard]] const Entity& player() const { return play_.player(); }
    [[nodiscard]] bool isPlayerDead() const { return play_.isPlayerDead(); }
    [[nodiscard]] RenderState renderState() const { return renderStateOf(play_); }
    /// Of the last tic.
    [[nodiscard]] const std::vector<Event>& events() const { return play_.events; }

private:
    /// All that a death goes back to.
    struct Checkpoint {
        State state;
        std::vector<std::array<double, 2>> shifts;
        Story::Progress story;
    };

    void returnToCheckpoint(const Checkpoint& checkpoint);
    void resumeObjects(const Game& earlier);
    void resumeActors(const Game& earlier);

    Play play_;
    Story story_{play_};
    std::optional<Checkpoint> checkpoint_;
};

}  // namespace merlon::sim

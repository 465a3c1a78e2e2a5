#pragma once

#include <memory>
#include <utility>

#include "core/sim/game.h"
#include "core/sim/painter.h"

namespace merlon::sim {

/// A game as a view plays it: in real time, with a painter that follows it, and begun again after a death.
class Session {
public:
    Session(World world, Scenery scenery);

    /// What has happened in some tics.
    struct News {
        /// The last thing that the player has been told; empty for nothing.
        std::string said;
        /// Where the player has been turned to face.
        std::optional<Vec> facing;
        bool hasExited = false;
    };

    /// Lets that much time pass, and returns how many tics are due. A view that has stalled does not catch up.
    int ticsAfter(double seconds);
    /// One of those tics.
    void step(const Input& input);
    /// Likewise, with the doors and lifts alone.
    void moveSectors();
    /// Since this was last asked.
    News takeNews() { return std::exchange(news_, {}); }

    /// Goes on from a session in an earlier state of the same level.
    void resume(const Session& earlier);
    void place(const Vec& feet);

    [[nodiscard]] Game& game() { return *game_; }
    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] Painter& painter() { return painter_; }
    [[nodiscard]] const Painter& painter() const { return painter_; }

private:
    std::unique_ptr<Game> game_;
    Painter painter_;
    double unspent_ = 0;
    News news_;
};

}  // namespace merlon::sim

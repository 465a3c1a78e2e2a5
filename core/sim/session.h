#pragma once

#include <memory>
#include <utility>

#include "core/sim/automap.h"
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
        bool hasPassedCheckpoint = false;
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

    /// Brings one that has just begun to the state of the first records. A death goes back to that of the second.
    void recall(const Records& now, Records fallback);
    [[nodiscard]] Records records() const;
    /// Those of the last checkpoint, or else as `recall` gave them.
    [[nodiscard]] const Records& fallback() const { return fallback_; }
    [[nodiscard]] const Automap& automap() const { return automap_; }

    [[nodiscard]] Game& game() { return *game_; }
    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] Painter& painter() { return painter_; }
    [[nodiscard]] const Painter& painter() const { return painter_; }

private:
    std::unique_ptr<Game> game_;
    Painter painter_;
    Automap automap_;
    Records fallback_;
    double unspent_ = 0;
    News news_;
};

}  // namespace merlon::sim

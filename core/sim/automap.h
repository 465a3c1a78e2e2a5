#pragma once

#include "core/sim/game.h"

namespace merlon::sim {

/// The walls that the player has seen.
class Automap {
public:
    /// Has the player look along a few lines, others in each tic.
    void look(const Game& game);

    struct Line {
        enum Kind : std::int32_t { kSolid, kStep, kDoor, kLocked, kExit };
        double x0, y0, x1, y1;
        Kind kind;
    };
    /// Those that make any difference to the ground.
    [[nodiscard]] std::vector<Line> linesOf(const Game& game) const;

    [[nodiscard]] Record record() const;
    void recall(const Records& records);

private:
    /// In order.
    std::vector<std::int32_t> seen_;
};

}  // namespace merlon::sim

#pragma once

#include "core/level/level.h"
#include "core/scene/mentions.h"

namespace merlon {

/// Which objects a level's scripts may hide or move, and so whose shadows and lamps cannot simply be baked.
class Directions {
public:
    explicit Directions(const Level& level);

    /// Whether a change to those objects has changed a script.
    [[nodiscard]] static bool mayDiffer(const Level& before, const Level& after, const std::vector<ObjectId>& changed);

    [[nodiscard]] bool mayMove(const Object& object) const { return moves_ && mayName(object); }
    [[nodiscard]] bool mayMoveOrHide(const Object& object) const { return (moves_ || hides_) && mayName(object); }

private:
    [[nodiscard]] bool mayName(const Object& object) const;

    Mentions mentions_;
    bool moves_ = false;
    bool hides_ = false;
};

}  // namespace merlon

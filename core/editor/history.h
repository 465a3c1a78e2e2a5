#pragma once

#include <string>
#include <vector>

#include "core/level/level.h"

namespace merlon {

/// The snapshots of a level, oldest first, and which of them is current. Undo only moves that mark.
class History {
public:
    struct Step {
        /// What the edit that led here was called; empty for the first step.
        std::string label;
        Level level;
    };

    explicit History(Level first) : steps_{{{}, std::move(first)}} {}

    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] const Step& current() const { return steps_[position_]; }
    [[nodiscard]] bool canUndo() const { return position_ > 0; }
    [[nodiscard]] bool canRedo() const { return position_ + 1 < steps_.size(); }

    /// Drops whatever could have been redone.
    void push(Step step) {
        steps_.resize(++position_);
        steps_.push_back(std::move(step));
    }
    void goTo(std::size_t position) { position_ = std::min(position, steps_.size() - 1); }

private:
    std::vector<Step> steps_;
    std::size_t position_ = 0;
};

}  // namespace merlon

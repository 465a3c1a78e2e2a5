#pragma once

#include <set>
#include <string>

#include "core/sim/world.h"

namespace merlon {

/// What can be told of scripts without running them.
struct Mentions {
    /// In lower case.
    std::set<std::string> texts;
    std::set<std::string> names;
    /// The story's words that they call.
    std::set<std::string_view> words;

    /// The level and the place that each FINISH names in quotes; either may be empty.
    std::set<std::pair<std::string, std::string>> finishes;

    void add(std::string_view source);
    /// Whether they may come up with that name, which is in lower case.
    [[nodiscard]] bool maySay(const std::string& name) const;
    /// Whether they may do that to the cue.
    [[nodiscard]] bool mayCall(const sim::Cue& cue, sim::Cue::Verb verb) const;
};

}  // namespace merlon

#pragma once

#include <set>

#include "core/compile/world_draft.h"
#include "core/scene/meshing.h"
#include "core/sim/world.h"

namespace merlon {

/// Adds the objects that have scripts to the world, and an action for all that those can open, close or teleport to.
void addScriptedObjects(WorldDraft& draft);

/// What can be told of a script without running it.
struct Mentions {
    /// In lower case.
    std::set<std::string> texts;
    std::set<std::string> names;

    void add(std::string_view source);
    /// Whether it may do that to the cue.
    [[nodiscard]] bool mayCall(const sim::Cue& cue, sim::Cue::Verb verb) const;
};

}  // namespace merlon

#pragma once

#include <functional>

#include "core/base/result.h"
#include "core/compile/sim_world.h"

namespace merlon {

/// Plays the world from its start by steps in JSON Lines, as docs/command-line.md describes them, and gives `report`
/// one line of JSON for each step that asks for it. No step is taken unless all can be read.
[[nodiscard]] Status playSteps(const Level& level, sim::World world, std::string_view steps,
                               const std::function<void(const std::string&)>& report);

}  // namespace merlon

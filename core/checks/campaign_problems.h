#pragma once

#include <span>

#include "core/checks/problems.h"
#include "core/scene/scene.h"

namespace merlon {

/// Follows the player from the first level through every exit, with all that it can carry. Returns for each level what
/// cannot be reached in it, or that it cannot be reached itself, and its exits that lead to no level or place.
[[nodiscard]] std::vector<std::vector<Problem>> findCampaignProblems(const SceneSource& sceneOf,
                                                                     std::span<const std::string> names);

}  // namespace merlon

#pragma once

#include "core/checks/problems.h"
#include "core/storage/level_io.h"

namespace merlon {

/// `saveLevel`, for a WAD. The warnings include the losses.
[[nodiscard]] Result<Warnings> saveWad(const std::string& path, const Level& level, const SaveOptions& options,
                                       const Progress& progress);

/// What that save would lose or refuse, as entries for the problem list. The path may be empty, for a WAD that is not
/// there yet. It only reads, so it may run on any thread.
[[nodiscard]] std::vector<Problem> findWadProblems(const Topology& topology, const Assets& assets,
                                                   const std::string& path, const SaveOptions& options);

}  // namespace merlon

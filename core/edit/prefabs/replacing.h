#pragma once

#include "core/edit/build/fragment.h"

namespace merlon {

/// Puts the prefab, which `linkedTo` has made, in the instance's place, with the instance's turn, mirror, tags and
/// names.
///
/// The old one is cut out first. So where the prefab has shrunk, the ground goes to the sector that shares most of the
/// old outline, or becomes solid; what the instance once covered does not come back. Objects that are not the
/// instance's stay, and so do the doors that lead into it.
[[nodiscard]] Result<Topology> replaceInstance(const Topology& before, InstanceId instance, const Level& prefab,
                                               const GameFacts& facts);

/// The instance as it stands, with all that its sectors surround, turned back and named as its file has it.
[[nodiscard]] Result<Level> prefabOf(const Topology& topology, InstanceId instance, const GameFacts& facts);
/// Has all that `prefabOf` takes belong to the instance, as if it had come from a file with that stamp.
[[nodiscard]] Topology withInstanceAsSaved(const Topology& before, InstanceId instance, const std::string& stamp);

}  // namespace merlon

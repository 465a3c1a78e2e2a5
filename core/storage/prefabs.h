#pragma once

#include <string>
#include <vector>

#include "core/game/game_facts.h"
#include "core/level/loss.h"
#include "core/storage/trust.h"
#include "core/topology/topology.h"

// Prefabs' files, and keeping their instances in step with them.

namespace merlon {

/// The file as a fragment that is one instance of it, for a level like the host.
[[nodiscard]] Result<Level> openPrefab(const std::string& path, const Level& host, const GameFacts& facts,
                                       Losses& losses);

/// Whether any instance is of another state of its file than the one on the disk. It reads no more than those files.
[[nodiscard]] bool hasStaleInstances(const Level& level);

struct UpdatedPrefabs {
    Topology topology;
    std::size_t count = 0;
    /// For each instance that is out of date and stays so, why.
    Losses left;
};

/// Replaces each instance whose file has changed. It leaves those that have been changed in place, and those whose file
/// is not trusted, since a stranger's level could otherwise take in any level of the user's.
[[nodiscard]] UpdatedPrefabs updatePrefabs(const Topology& before, const GameFacts& facts, const Trust& trust);
/// Replaces it, whatever has been done to it.
[[nodiscard]] Result<Topology> resetInstance(const Topology& before, InstanceId instance, const GameFacts& facts);
/// Writes the instance over its file, and updates the others.
[[nodiscard]] Result<UpdatedPrefabs> saveInstance(const Topology& before, InstanceId instance, const GameFacts& facts);

/// With the instances of one file made those of another.
[[nodiscard]] Level withPrefabRenamed(Level level, const std::string& from, const std::string& to);
/// Renames the file, and does that to each of the other levels that has an instance of it.
Status renamePrefab(const std::string& from, const std::string& to, const std::vector<std::string>& levels);

}  // namespace merlon

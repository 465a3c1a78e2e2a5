#pragma once

#include <string>
#include <vector>

#include "core/level/selection.h"
#include "core/topology/queries.h"

// Which records belong to a placed prefab, and how that goes through moves and copies.

namespace merlon {

/// The sectors, slabs, walls and objects that name the instance.
[[nodiscard]] Selection membersOf(const Level& level, InstanceId instance);
/// Those that any of the items belongs to, in id order.
[[nodiscard]] std::vector<InstanceId> instancesOf(const Level& level, const Selection& items);

/// Whether it has been changed where it stands. Moving it, tagging it and joining rooms to it do not count.
[[nodiscard]] bool isChangedInPlace(const Topology& topology, InstanceId instance);
/// Takes each as it is now for what its file gave, unless it is marked as changed.
[[nodiscard]] Topology withFingerprintsTaken(const Topology& topology, const std::vector<InstanceId>& instances);

/// The members stay, and belong to no prefab any more.
[[nodiscard]] Level unlinked(Level level, const std::vector<InstanceId>& instances);
[[nodiscard]] Level withoutLinks(const Level& level);
/// The prefab as a fragment that is one instance of that file.
[[nodiscard]] Level linkedTo(const Level& prefab, const std::string& file, const std::string& stamp);

/// Gives a copy the instances that it has whole, and unlinks the parts of others.
void copyInstances(const Topology& source, Level& copy);
/// Has the fragment's instances follow it to its place and its new tags and names, and hands them over to the host.
/// Returns their ids there.
std::vector<InstanceId> handOverInstances(Level& fragment, Level& host, const Similarity& by,
                                          const Identities& renamed);
/// Has the instances that the cargo carries whole follow the move that led from one level to the other.
[[nodiscard]] Topology withInstancesMoved(const Topology& before, const Topology& after, const Cargo& cargo,
                                          const Similarity& by);

}  // namespace merlon

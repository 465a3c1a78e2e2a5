#pragma once

#include <QString>

#include "widgets/framework/session.h"

// What the editor does with placed prefabs.

namespace merlon {

/// Where the preferences keep the user's own folder of prefabs.
constexpr const char* kPrefabFolderKey = "files/prefabs";

/// The project's, or else the user's own.
[[nodiscard]] QString prefabFolder(const Session& session);
/// Starts to place the prefab. It stays linked, unless it is built in or the level's file could not hold the link.
void beginPrefab(Session& session, const QString& path);
/// Brings the level's instances up to date with their files, as one undo step, and says which it has left.
void updatePrefabs(Session& session);

// These act on the instances that the selection, or the item under the pointer, is a part of.

void selectInstances(Session& session);
void saveInstanceToPrefab(Session& session);
void resetInstances(Session& session);
void unlinkInstances(Session& session);

}  // namespace merlon

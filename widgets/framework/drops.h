#pragma once

#include <QListView>

#include "widgets/framework/session.h"

namespace merlon {

/// What an asset starts with that is a sound of the resources.
inline constexpr const char* kNamedSound = "sound:";

// What can be dragged into the views.

/// A texture's name.
inline constexpr const char* kTextureMime = "application/x-merlon-texture";
/// A prefab's path.
inline constexpr const char* kPrefabMime = "application/x-merlon-prefab";

/// The path of a model or picture, or the name of an object type.
inline constexpr const char* kAssetMime = "application/x-merlon-asset";

/// The asset that is being dragged, from the asset window or as a model file from anywhere; empty for none.
[[nodiscard]] QString assetIn(const QMimeData& cargo);
[[nodiscard]] Object objectForAsset(const QString& asset, const Definitions& definitions);

/// Accepts a drag of local files, and hands them to the session when they are dropped. Returns whether it was one.
bool takeFileDrag(Session& session, QDropEvent& event);

/// A list whose items are dragged as a small picture beside the pointer, which leaves the preview under it in sight.
class DragList : public QListView {
protected:
    void startDrag(Qt::DropActions actions) override;
};

}  // namespace merlon

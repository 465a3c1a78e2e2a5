#pragma once

#include "widgets/viewport/renderer.h"

namespace merlon {

/// Keeps a renderer supplied with what has changed on the workbench, and only with what the camera may see.
class ScenePresenter {
public:
    ScenePresenter(const Workbench& bench, QWindow& window) : bench_(bench), renderer_(window) {}

    void note(const Workbench::Notice& notice);
    void draw(bool fullBright);

private:
    /// Returns false when the atlas ran out of room.
    bool uploadChunks();

    const Workbench& bench_;
    Renderer renderer_;
    Atlas atlas_;
    int atlasRevision_ = 0;
    std::map<Scene::ChunkKey, std::uint64_t> revisions_;
    bool assetsStale_ = true;
    bool selectionStale_ = true;
    bool hoverStale_ = true;
    bool overlayStale_ = true;
};

}  // namespace merlon

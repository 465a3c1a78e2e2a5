#pragma once

#include "core/editor/document.h"
#include "core/editor/sweeper.h"
#include "core/editor/worker.h"
#include "core/game/links.h"
#include "core/render/camera.h"
#include "core/render/debug_draw.h"
#include "core/scene/facts.h"
#include "core/scene/scene.h"

namespace merlon {

/// What both windows show of a document: its scene, and the camera.
class ViewState {
public:
    /// The document must outlive it.
    ViewState(const Document& document, const AssetsPtr& assets, const WorkerFactory& newWorker);

    /// Some meshes or props differ.
    Signal<> sceneChanged;
    /// Comes before that, with the part of the plan that looks different.
    Signal<Box> planAreaChanged;
    /// Every mesh and texture is new.
    Signal<> assetsChanged;
    Signal<> cameraChanged;
    /// The plan is to bring this part into sight.
    Signal<Box> revealed;
    Signal<> debugChanged;
    Signal<> thingFilterChanged;
    Signal<> storeyChanged;

    /// Of the level as shown, with any preview in it.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Assets& assets() const { return *scene_.assets(); }
    [[nodiscard]] GameFacts facts() const { return factsOf(assets()); }
    /// Takes a scene with new assets. It may be that of an earlier state of the level, made on another thread.
    void setScene(Scene scene);
    /// A copy of that of the committed level, without any preview.
    [[nodiscard]] Scene committedScene() const;
    /// Has a scene ready for the level that the document is about to show, or be replaced with.
    void expect(Scene scene) { expected_ = std::move(scene); }

    /// Another level starts with every thing shown.
    void setThingFilter(ThingFilter filter);

    /// Has the plan show that storey; with nothing, all. Another level starts with all.
    void setStorey(const std::optional<Storey>& storey);
    /// Those of the committed level, worked out when first asked for after an edit.
    [[nodiscard]] const std::vector<Link>& links() const;

    [[nodiscard]] const Camera& camera() const { return camera_; }
    void setCamera(const Camera& camera);
    /// Brings the selection into sight in both windows; with a point, that part of it.
    void revealSelection(std::optional<Point> at = {});
    /// Brings the area into sight in the plan, and puts the camera there.
    void lookAt(const Box& area, const Camera& camera);
    /// That of a selected sector, else the one under the camera or nearest to it; none when the level has none.
    [[nodiscard]] TerrainId currentTerrain() const;

    /// Shapes that belong to no tool. Whoever shows them lets their time pass.
    [[nodiscard]] const DebugDraw& debug() const { return debug_; }
    void drawDebug(const std::function<void(DebugDraw&)>& draw);

private:
    void startOver();
    void refresh();
    /// Shows that scene, and gives back the one before.
    Scene exchangeScene(Scene scene);
    void discard(Scene scene);

    const Document& document_;
    Scene scene_;
    std::optional<Scene> expected_;
    /// While a large preview is shown, the scene from before it, so that dropping the preview takes no time.
    std::optional<Scene> beforePreview_;
    Camera camera_;
    DebugDraw debug_;
    mutable std::mutex linksMutex_;
    mutable std::optional<std::vector<Link>> links_;
    std::vector<Connection> connections_;
    Sweeper sweeper_;
};

}  // namespace merlon

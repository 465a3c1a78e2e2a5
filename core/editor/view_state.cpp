#include "core/editor/view_state.h"

#include "core/edit/terrain/landscape.h"
#include "core/editor/viewpoints.h"
#include "core/topology/queries.h"

namespace merlon {

ViewState::ViewState(const Document& document, const AssetsPtr& assets, const WorkerFactory& newWorker)
    : document_(document), scene_(document.shown(), assets, Scene::Layers::Shown), sweeper_(newWorker()) {
    connections_.push_back(document.replaced.connect([this] { startOver(); }));
    connections_.push_back(document.levelChanged.connect([this] { refresh(); }));
    connections_.push_back(document.historyChanged.connect([this] { links_.reset(); }));
}

void ViewState::startOver() {
    if (!expected_) expected_.emplace(document_.shown(), scene_.assets(), Scene::Layers::Shown);
    discard(std::exchange(scene_, std::move(*expected_)));
    expected_.reset();
    beforePreview_.reset();
    links_.reset();
    camera_ = openingView(scene_, camera_);
    thingFilterChanged.emit();
    storeyChanged.emit();
    assetsChanged.emit();
    cameraChanged.emit();
}

void ViewState::setScene(Scene scene) {
    discard(exchangeScene(std::move(scene)));
    beforePreview_.reset();
    links_.reset();
    assetsChanged.emit();
}

Scene ViewState::exchangeScene(Scene scene) {
    scene.setThingFilter(scene_.thingFilter());
    scene.setStorey(scene_.storey());
    scene.update(document_.shown());
    return std::exchange(scene_, std::move(scene));
}

void ViewState::discard(Scene scene) { sweeper_.discard(std::make_shared<Scene>(std::move(scene))); }

Scene ViewState::committedScene() const {
    Scene scene = beforePreview_.value_or(scene_);
    scene.update(document_.committed());
    return scene;
}

void ViewState::setThingFilter(ThingFilter filter) {
    scene_.setThingFilter(std::move(filter));
    planAreaChanged.emit(Box::around({}, kCoordinateRange * kUnit));
    sceneChanged.emit();
    thingFilterChanged.emit();
}

void ViewState::setStorey(const std::optional<Storey>& storey) {
    if (storey == scene_.storey()) return;
    scene_.setStorey(storey);
    planAreaChanged.emit(Box::around({}, kCoordinateRange * kUnit));
    sceneChanged.emit();
    storeyChanged.emit();
}

const std::vector<Link>& ViewState::links() const {
    const std::scoped_lock lock(linksMutex_);
    if (!links_) links_ = linksOf(document_.committed().level(), assets().definitions);
    return *links_;
}

void ViewState::refresh() {
    std::optional<Scene> ready = std::exchange(expected_, std::nullopt);
    // The assets may have been read again while it was being made.
    if (ready && ready->assets() != scene_.assets()) ready.reset();
    if (beforePreview_ && !document_.hasPreview()) {
        Scene before = *std::exchange(beforePreview_, std::nullopt);
        if (ready || before.isFarFrom(document_.shown())) {
            discard(std::move(before));
        } else {
            ready = std::move(before);
        }
    }
    if (ready) {
        Scene old = exchangeScene(*std::move(ready));
        if (document_.hasPreview() && !beforePreview_) {
            beforePreview_ = std::move(old);
        } else {
            discard(std::move(old));
        }
        planAreaChanged.emit(Box::around({}, kCoordinateRange * kUnit));
    } else if (const Box area = scene_.update(document_.shown()); !area.empty()) {
        planAreaChanged.emit(area);
    }
    sceneChanged.emit();
}

void ViewState::setCamera(const Camera& camera) {
    if (camera == camera_) return;
    camera_ = camera;
    cameraChanged.emit();
}

void ViewState::revealSelection(std::optional<Point> at) {
    constexpr Fixed kSurroundings = 128 * kUnit;
    const Topology& committed = document_.committed();
    const Selection& selection = document_.selection();
    Box area = at ? Box{*at, *at} : boundsOf(scene_, selection).plan();
    if (area.empty()) area = boundsOf(committed.level(), cargoOf(committed, selection));
    if (area.empty()) return;
    area.add(Box::around(area.centre(), kSurroundings));
    const std::optional<Camera> inside =
        !at && selection.size() == 1 ? standingBefore(scene_, *selection.begin(), camera_) : std::nullopt;
    if (inside) area.add(Box::around(planPoint(inside->position), kSurroundings / 2));
    lookAt(area, inside.value_or(lookingAt(scene_, selection, area, camera_)));
}

void ViewState::lookAt(const Box& area, const Camera& camera) {
    if (!area.empty()) revealed.emit(area);
    setCamera(camera);
}

TerrainId ViewState::currentTerrain() const {
    const Level& level = document_.committed().level();
    for (const SectorId sector : document_.selection().sectors()) {
        if (level.terrainOf(sector)) return level.sectors[sector].terrain;
    }
    return terrainUnder(document_.committed(), planPoint(camera_.position));
}

void ViewState::drawDebug(const std::function<void(DebugDraw&)>& draw) {
    draw(debug_);
    debugChanged.emit();
}

}  // namespace merlon

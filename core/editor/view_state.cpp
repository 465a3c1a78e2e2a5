#include "core/editor/view_state.h"

#include "core/edit/terrain/landscape.h"
#include "core/editor/viewpoints.h"
#include "core/topology/queries.h"

namespace merlon {

ViewState::ViewState(const Document& document, const AssetsPtr& assets)
    : document_(document), scene_(document.shown(), assets, Scene::Layers::Shown) {
    connections_.push_back(document.replaced.connect([this] { startOver(); }));
    connections_.push_back(document.levelChanged.connect([this] { refresh(); }));
    connections_.push_back(document.historyChanged.connect([this] { links_.reset(); }));
}

void ViewState::startOver() {
    scene_ = expected_ ? std::move(*expected_) : Scene(document_.shown(), scene_.assets(), Scene::Layers::Shown);
    expected_.reset();
    links_.reset();
    camera_ = openingView(scene_, camera_);
    thingFilterChanged.emit();
    storeyChanged.emit();
    assetsChanged.emit();
    cameraChanged.emit();
}

void ViewState::setScene(Scene scene) {
    scene.setThingFilter(scene_.thingFilter());
    scene.setStorey(scene_.storey());
    scene_ = std::move(scene);
    links_.reset();
    scene_.update(document_.shown());
    assetsChanged.emit();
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
    if (!links_) links_ = linksOf(document_.committed().level(), assets().definitions);
    return *links_;
}

void ViewState::refresh() {
    if (const Box area = scene_.update(document_.shown()); !area.empty()) planAreaChanged.emit(area);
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

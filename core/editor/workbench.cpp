#include "core/editor/workbench.h"

#include "core/base/words.h"
#include "core/editor/tools/tools.h"
#include "core/editor/viewpoints.h"
#include "core/topology/layers.h"
#include "core/topology/queries.h"

namespace merlon {

Workbench::Workbench(const AssetsPtr& assets) : scene_(document_.shown(), assets, Scene::Layers::Shown) {
    document_.observe([this](const Document::Notice& notice) { follow(notice); });
}

void Workbench::open(Level level, AssetsPtr assets) {
    open(Scene(Topology(std::move(level)), std::move(assets), Scene::Layers::Shown));
}

void Workbench::open(Scene scene) {
    gesture_.reset();
    overlay_ = {};
    walk_.reset();
    tool_ = Tool::Select;
    document_.replace(pendingScene_.emplace(std::move(scene)).topology());
}

void Workbench::setAssets(AssetsPtr assets) {
    setAssets(Scene(document_.shown(), std::move(assets), Scene::Layers::Shown));
}

void Workbench::setAssets(Scene scene) {
    // A gesture may hold on to something of the old assets.
    if (!gesture_) outlived_.clear();
    if (gesture_) outlived_.push_back(scene_.assets());
    scene_ = std::move(scene);
    refreshGame();
    updateScene();
    notify({.assets = true});
}

void Workbench::follow(const Document::Notice& notice) {
    Notice own{notice};
    if (notice.replaced) {
        scene_ =
            pendingScene_ ? std::move(*pendingScene_) : Scene(document_.shown(), scene_.assets(), Scene::Layers::Shown);
        pendingScene_.reset();
        camera_ = openingView(scene_, camera_);
        own.assets = own.overlay = own.camera = own.tool = true;
    } else if (notice.level) {
        refreshGame();
        own.planArea = updateScene();
    }
    if (collision_ && (notice.history || notice.replaced)) refreshCollision();
    if (!gesture_ && (notice.selection || notice.history)) {
        overlay_.handles = slopeHandlesOf(*this, nullptr);
        own.overlay = true;
    }
    notify(own);
}

void Workbench::setCamera(const Camera& camera) {
    if (camera == camera_) return;
    camera_ = camera;
    notify({.camera = true});
}

void Workbench::reveal(const Selection& items, std::optional<Point> at) {
    dropGesture();
    document_.select(items);
    constexpr Fixed kSurroundings = 128 * kUnit;
    Box area = at ? Box{*at, *at} : boundsOf(scene_, selection()).plan();
    if (area.empty()) area = boundsOf(committed().level(), cargoOf(committed(), selection()));
    if (area.empty()) return;
    area.add(Box::around(area.centre(), kSurroundings));
    notify({.revealed = area});
    setCamera(lookingAt(scene_, selection(), area, camera_));
}

void Workbench::lookAt(const Box& area, const Camera& camera) {
    notify({.revealed = area});
    setCamera(camera);
}

void Workbench::setTool(Tool tool) {
    dropGesture();
    tool_ = tool;
    showIdle();
    notify({.tool = true});
}

void Workbench::setFilter(PickFilter filter) {
    filter_ = filter;
    setTool(Tool::Select);
}

void Workbench::setSnapping(const Snapping& snapping) {
    snapping_ = snapping;
    if (gesture_) move(pointer_);
    notify({.tool = true});
}

Snap Workbench::snapped(const Pointer& pointer, double height) const {
    Point point = pointer.on(height);
    if (const auto ground = pointer.inPlan ? std::nullopt : naturalGroundUnder(committed().level(), pointer.ray)) {
        const SectorId onPlane = committed().sectorAt(point);
        const bool indoors =
            onPlane && !committed().groundOf(onPlane) && std::abs(groundUnder(committed(), point) - height) < 1;
        if (!indoors && committed().groundOf(committed().sectorAt(planPoint(*ground)))) point = planPoint(*ground);
    }
    const Snapping off{snapping_.grid, false, false, false};
    return snap(committed(), pointer.modifiers.control ? off : snapping_, point, pointer.reachAt(point, height));
}

bool Workbench::apply(const std::string& label, const Edit& edit, Document::Step step) {
    dropGesture();
    return perform({.label = label, .edit = edit(committed())}, step);
}

bool Workbench::perform(Proposal proposal, Document::Step step) {
    dropGesture();
    vet(proposal);
    const bool failed = proposal.edit && !*proposal.edit;
    const bool changed = proposal.edit && !failed && document_.commit(proposal.label, **std::move(proposal.edit), step);
    document_.discardPreview();
    if (failed) {
        say(proposal.edit->error().in(proposal.label).message);
    } else if (!changed && !proposal.excuse.empty()) {
        say(proposal.excuse);
    } else {
        if (proposal.selection) document_.select(*std::move(proposal.selection));
        if (!proposal.report.empty()) say(proposal.report);
    }
    return changed;
}

void Workbench::preview(std::optional<Proposal> proposal) {
    if (gesture_) return;
    if (proposal) vet(*proposal);
    if (proposal && proposal->edit && *proposal->edit) {
        document_.preview(**std::move(proposal->edit));
    } else {
        document_.discardPreview();
    }
}

void Workbench::vet(Proposal& proposal) const {
    if (!proposal.edit || !*proposal.edit) return;
    if (const Status allowed = checkLocks(committed(), (*proposal.edit)->level()); !allowed)
        proposal.edit = allowed.error();
}

void Workbench::setTexturesLocked(bool locked) {
    texturesLocked_ = locked;
    notify({.tool = true});
}

void Workbench::setObjectOptions(const ObjectOptions& options) {
    objectOptions_ = options;
    notify({.overlay = true, .tool = true});
}

void Workbench::setTerrainBrush(TerrainBrush brush) {
    terrainBrush_ = std::move(brush);
    terrainBrush_.radius = std::clamp(terrainBrush_.radius, 1.0, Dab::kWidest);
    if (tool_ == Tool::Brush && !gesture_) showIdle();
    notify({.tool = true});
}

TerrainId Workbench::currentTerrain() const {
    const Level& level = committed().level();
    for (const SectorId sector : selection().sectors()) {
        if (level.terrainOf(sector)) return level.sectors[sector].terrain;
    }
    return terrainUnder(committed(), planPoint(camera_.position));
}

void Workbench::setOutdoors(Outdoors as) {
    outdoors_ = as;
    if (gesture_) showProposal();
    notify({.tool = true});
}

void Workbench::drawDebug(const std::function<void(DebugDraw&)>& draw) {
    draw(debug_);
    notify({.overlay = true});
}

void Workbench::setCurrentTexture(Name texture) {
    constexpr std::size_t kMostRemembered = 48;
    if (texture.empty()) return;
    std::erase(recentTextures_, texture.upper());
    recentTextures_.insert(recentTextures_.begin(), texture.upper());
    recentTextures_.resize(std::min(recentTextures_.size(), kMostRemembered));
    notify({.brush = true});
}

std::string Workbench::hint() const {
    const std::string own = gesture_ ? gesture_->hint() : std::string();
    return own.empty() ? hintOf(tool_) : own;
}

void Workbench::undo() { travel(&Document::undo); }

void Workbench::redo() { travel(&Document::redo); }

void Workbench::travel(void (Document::*step)()) {
    if (gesture_ && !gesture_->isResting()) return dropGesture();
    (document_.*step)();
    if (gesture_) showProposal();
}

Selection Workbench::targets() const {
    return selection().empty() && document_.hover() ? Selection{*document_.hover()} : selection();
}

void Workbench::say(const std::string& message) const { notify({.message = message}); }

Pointer Workbench::aimed(Pointer pointer) const {
    if (pointer.inPlan) {
        const Point point = pointer.on(0);
        pointer.item = pickInPlan(scene_, point, pointer.reachAt(point, 0), filter_);
        pointer.position = lifted(point, groundAt(scene_, point));
    } else {
        const std::optional<Hit> hit = pick(scene_, pointer.ray);
        pointer.item = hit && !isUntouchable(scene_.topology(), hit->item) ? std::optional(hit->item) : std::nullopt;
        pointer.position = hit ? pointer.ray.at(hit->distance) : lifted(pointer.on(0), 0);
    }
    return pointer;
}

void Workbench::move(const Pointer& pointer) {
    pointerInView_ = true;
    pointer_ = pointer;
    if (!gesture_) {
        showIdle();
    } else if (gesture_->update(pointer)) {
        showProposal();
    }
}

void Workbench::press(const Pointer& pointer) {
    move(pointer);
    if (gesture_) {
        advance(gesture_->press(pointer));
    } else {
        begin(gestureOf(tool_, *this, pointer_));
    }
}

void Workbench::release(const Pointer& pointer) {
    move(pointer);
    if (gesture_) advance(gesture_->release(pointer));
}

void Workbench::leave() {
    pointerInView_ = false;
    if (gesture_) return;
    document_.setHover(std::nullopt);
    setOverlay({.handles = slopeHandlesOf(*this, nullptr)});
}

void Workbench::confirm() {
    if (gesture_) {
        advance(gesture_->confirm());
    } else if (tool_ != Tool::Select) {
        setTool(Tool::Select);
    }
}

void Workbench::stepBack() {
    if (gesture_) advance(gesture_->stepBack());
}

bool Workbench::type(char character) {
    const bool used = gesture_ && gesture_->type(character);
    if (used) showProposal();
    return used;
}

void Workbench::tick() {
    if (gesture_ && gesture_->tick()) showProposal();
}

bool Workbench::adjust(int steps) {
    if (tool_ == Tool::Brush && !gesture_) {
        TerrainBrush brush = terrainBrush_;
        brush.radius = std::max(4.0, std::round(brush.radius * std::pow(1.2, steps)));
        setTerrainBrush(std::move(brush));
        return true;
    }
    const bool used = gesture_ && gesture_->adjust(steps);
    if (used) showProposal();
    return used;
}

void Workbench::cancel() {
    if (gesture_ || tool_ != Tool::Select) {
        setTool(Tool::Select);
    } else {
        document_.select({});
    }
}

void Workbench::begin(GesturePtr gesture) {
    dropGesture();

    gesture_ = std::move(gesture);
    if (!gesture_) return;
    if (pointerInView_) gesture_->update(pointer_);
    showProposal();
    notify({.tool = true});
}

void Workbench::advance(Gesture::Progress progress) {
    if (progress == Gesture::Progress::Repeats) {
        GesturePtr gesture = std::exchange(gesture_, nullptr);
        perform(gesture->propose());
        gesture->restart();
        return begin(std::move(gesture));
    }
    if (progress == Gesture::Progress::Continues) {
        showProposal();
        return;
    }
    if (progress == Gesture::Progress::Finished) perform(std::exchange(gesture_, nullptr)->propose());
    setTool(tool_ == Tool::Brush ? Tool::Brush : Tool::Select);
}

void Workbench::showProposal() {
    Proposal proposal = gesture_->propose();
    vet(proposal);
    if (proposal.edit && *proposal.edit) {
        document_.setHover(std::nullopt);
        document_.preview(**std::move(proposal.edit));
    } else {
        document_.discardPreview();
        if (proposal.edit) proposal.overlay.readout = proposal.edit->error().message;
    }
    setOverlay(std::move(proposal.overlay));
}

void Workbench::dropGesture() {
    if (!gesture_) return;
    gesture_.reset();
    document_.discardPreview();
    setOverlay({});
    notify({.tool = true});
}

void Workbench::showIdle() {
    document_.discardPreview();
    if (!pointerInView_) return leave();
    pointer_ = aimed(pointer_);
    document_.setHover(tool_ == Tool::Select ? pointer_.item : std::nullopt);
    setOverlay(idleOverlayOf(tool_, *this, pointer_));
}

void Workbench::setOverlay(Overlay overlay) {
    if (overlay == overlay_) return;
    overlay_ = std::move(overlay);
    notify({.overlay = true});
}

void Workbench::notify(const Notice& notice) const {
    for (const Observer& observer : observers_) observer(notice);
}

}  // namespace merlon

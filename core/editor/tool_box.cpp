#include "core/editor/tool_box.h"

#include "core/editor/aiming.h"
#include "core/editor/gestures/gestures.h"
#include "core/editor/workspace.h"

namespace merlon {

ToolBox::ToolBox(Workspace& workspace, const WorkerFactory& newWorker)
    : workspace_(workspace),
      document_(workspace.document),
      slopeEdges_(document_, newWorker(), [this] { refreshHandles(); }),
      resolver_(newWorker()) {
    connections_.push_back(document_.replaced.connect([this] { startOver(); }));
    connections_.push_back(workspace.settings.changed.connect([this] { followSettings(); }));
    connections_.push_back(workspace.view.assetsChanged.connect([this] { keepAssets(); }));
    keepAssets();
}

void ToolBox::startOver() {
    gesture_.reset();
    forgetResolving();
    tool_ = &allTools().front();
    setOverlay({});
    keepAssets();
    toolChanged.emit();
}

void ToolBox::keepAssets() {
    if (!gesture_) assetsInUse_.clear();
    assetsInUse_.push_back(workspace_.view.scene().assets());
}

void ToolBox::followSettings() {
    if (gesture_) {
        if (pointerInView_) gesture_->update(pointer_);
        showProposal();
    } else if (!isSelecting()) {
        showIdle();
    }
}

void ToolBox::refreshHandles() {
    if (gesture_) return;
    overlay_.handles = slopeHandlesOf(workspace_, nullptr);
    overlayChanged.emit();
}

void ToolBox::take(const Tool& tool) {
    dropGesture();
    tool_ = &tool;
    showIdle();
    toolChanged.emit();
}

std::string ToolBox::hint() const {
    const std::string own = gesture_ ? gesture_->hint() : std::string();
    return own.empty() ? tool_->hint : own;
}

void ToolBox::reveal(const Selection& items, std::optional<Point> at) {
    dropGesture();
    document_.select(items);
    workspace_.view.revealSelection(at);
}

bool ToolBox::select(const std::function<Selection()>& choose) {
    std::optional<Selection> chosen = awaited(workspace_.wait, choose);
    if (!chosen) return false;
    document_.select(*std::move(chosen));
    return true;
}

bool ToolBox::adjust(int steps) {
    if (!gesture_ && tool_->adjust) {
        tool_->adjust(workspace_, steps);
        return true;
    }
    const bool used = gesture_ && gesture_->adjust(steps);
    if (used) showProposal();
    return used;
}

void ToolBox::showIdle() {
    document_.discardPreview();
    if (!pointerInView_) return leave();
    pointer_ = aimed(workspace_, pointer_);
    document_.setHover(isSelecting() ? pointer_.item : std::nullopt);
    setOverlay(tool_->idleOverlay ? tool_->idleOverlay(workspace_, pointer_) : snapMarkerOf(workspace_, pointer_));
}

void ToolBox::move(const Pointer& pointer) {
    pointerInView_ = true;
    pointer_ = pointer;
    if (!gesture_) {
        showIdle();
    } else if (gesture_->update(pointer)) {
        showProposal();
    }
}

void ToolBox::press(const Pointer& pointer) {
    move(pointer);
    if (gesture_) {
        advance(gesture_->press(pointer));
    } else {
        begin(tool_->press(workspace_, pointer_));
    }
}

void ToolBox::release(const Pointer& pointer) {
    move(pointer);
    if (gesture_) advance(gesture_->release(pointer));
}

void ToolBox::leave() {
    pointerInView_ = false;
    if (gesture_) return;
    document_.setHover(std::nullopt);
    setOverlay({.handles = slopeHandlesOf(workspace_, nullptr)});
}

void ToolBox::confirm() {
    if (gesture_) {
        advance(gesture_->confirm());
    } else if (hasToolInHand()) {
        putDown();
    }
}

void ToolBox::stepBack() {
    if (gesture_) advance(gesture_->stepBack());
}

bool ToolBox::type(char character) {
    const bool used = gesture_ && gesture_->type(character);
    if (used) showProposal();
    return used;
}

void ToolBox::tick() {
    constexpr int kTicksToRest = 4;
    if (gesture_ && gesture_->tick()) showProposal();
    if (unresolved_ && ++ticksAtRest_ == kTicksToRest) resolve();
}

void ToolBox::cancel() {
    if (gesture_ || hasToolInHand()) {
        putDown();
    } else {
        document_.select({});
    }
}

void ToolBox::begin(GesturePtr gesture) {
    dropGesture();

    gesture_ = std::move(gesture);
    if (!gesture_) return;
    isSlow_ = document_.selection().size() > kManyItems;
    if (pointerInView_) gesture_->update(pointer_);
    showProposal();
    toolChanged.emit();
}

void ToolBox::advance(Gesture::Progress progress) {
    if (progress == Gesture::Progress::Repeats) {
        GesturePtr gesture = std::exchange(gesture_, nullptr);
        finish(*gesture);
        gesture->restart();
        return begin(std::move(gesture));
    }
    if (progress == Gesture::Progress::Continues) {
        showProposal();
        return;
    }
    if (progress == Gesture::Progress::Finished) finish(*std::exchange(gesture_, nullptr));
    tool_->staysInHand ? take(*tool_) : putDown();
}

void ToolBox::dropGesture() {
    if (!gesture_) return;
    gesture_.reset();
    forgetResolving();
    document_.discardPreview();
    setOverlay({});
    toolChanged.emit();
}

void ToolBox::setOverlay(Overlay overlay) {
    if (overlay == overlay_) return;
    overlay_ = std::move(overlay);
    overlayChanged.emit();
}

}  // namespace merlon

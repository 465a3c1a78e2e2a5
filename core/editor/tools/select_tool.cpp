#include "core/editor/gestures/gestures.h"
#include "core/editor/gestures/object_gestures.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

class BoxGesture : public Gesture {
public:
    BoxGesture(const Workspace& workspace, const Pointer& press)
        : workspace_(workspace), start_(press.on(0)), adds_(press.modifiers.control) {}

    bool update(const Pointer& pointer) override {
        box_ = Box::of(start_, pointer.on(0));
        return true;
    }

    Progress release(const Pointer& /*pointer*/) override {
        chosen_ = awaited(workspace_.wait, [this] {
            const Selection inside = pickInBox(workspace_.view.scene(), box_, workspace_.settings.filter());
            return adds_ ? workspace_.document.selection().with(inside) : inside;
        });
        return Progress::Finished;
    }

    [[nodiscard]] Proposal propose() const override { return {.selection = chosen_, .overlay = {.box = box_}}; }

private:
    const Workspace& workspace_;
    Point start_;
    bool adds_;
    Box box_;
    std::optional<Selection> chosen_;
};

/// A press that is not yet a click or a drag. Once it is a drag, it stands in for that gesture.
class PressGesture : public Gesture {
public:
    PressGesture(Workspace& workspace, Pointer press) : workspace_(workspace), press_(std::move(press)) {}

    bool update(const Pointer& pointer) override {
        if (!left_ && pointer.hasLeft(press_)) {
            left_ = true;
            drag_ = startDrag();
        }
        return drag_ && drag_->update(pointer);
    }

    Progress release(const Pointer& pointer) override { return drag_ ? drag_->release(pointer) : Progress::Finished; }

    bool type(char character) override { return drag_ && drag_->type(character); }
    Progress stepBack() override { return drag_ ? drag_->stepBack() : Progress::Continues; }

    [[nodiscard]] Proposal propose() const override {
        if (drag_) return drag_->propose();
        if (left_) return {};
        const Selection kept = press_.modifiers.control ? workspace_.document.selection() : Selection();
        return {.selection = press_.item ? kept.toggled(*press_.item) : kept};
    }

    [[nodiscard]] std::string hint() const override { return drag_ ? drag_->hint() : std::string(); }

private:
    [[nodiscard]] bool pressedOnSelection() const {
        if (!press_.item) return false;
        if (press_.inPlan ? workspace_.document.selection().involves(*press_.item)
                          : workspace_.document.selection().covers(*press_.item))
            return true;
        // The floor between selected walls counts too, or a boxed room could only be grabbed by its edge.
        const auto isCarried = [this](const Item& item) {
            const Cargo cargo = cargoOf(workspace_.document.committed(), workspace_.document.selection());
            const Cargo pressed = cargoOf(workspace_.document.committed(), {item});
            return !pressed.vertices.empty() && std::ranges::includes(cargo.vertices, pressed.vertices);
        };
        return press_.inPlan && workspace_.document.selection().size() > 1 &&
               awaited(workspace_.wait, [&, item = *press_.item] { return isCarried(item); }).value_or(false);
    }

    [[nodiscard]] GesturePtr startBox() const {
        return press_.inPlan ? std::make_unique<BoxGesture>(workspace_, press_) : spaceBoxGesture(workspace_, press_);
    }

    GesturePtr startDrag() {
        // Open ground is everywhere, and is moved only by someone who has picked it among the sectors in the plan.
        if (press_.item && workspace_.document.committed().level().isOpenGround(press_.item->sector()) &&
            !(press_.inPlan && workspace_.settings.filter() == Item::Kind::Sector))
            return startBox();
        if (!pressedOnSelection()) {
            // Most of either view is floor, and a box must be able to start there.
            const Object* object =
                press_.item ? workspace_.document.committed().level().objects.find(press_.item->object()) : nullptr;
            const bool floor =
                (press_.item && press_.item->sector()) || (object && object->component(component::kTile));
            if (!press_.item || floor || (!press_.inPlan && press_.modifiers.control)) return startBox();
            workspace_.document.select({*press_.item});
        }
        if (!press_.inPlan && press_.item->object() && hasOnlyObjects(workspace_.document.selection()))
            return slideGesture(workspace_, press_);
        return !press_.inPlan && press_.item->flat() ? heightGesture(workspace_, press_)
                                                     : moveGesture(workspace_, press_);
    }

    Workspace& workspace_;
    Pointer press_;
    bool left_ = false;
    GesturePtr drag_;
};

}  // namespace

/// Clicks select; drags move what they grab, or select with a box. The pick filters' commands take it in hand.
Tool selectTool() {
    const auto press = [](Workspace& workspace, const Pointer& at) -> GesturePtr {
        if (GesturePtr tilt = tiltGesture(workspace, at)) return tilt;
        if (GesturePtr gizmo = gizmoGesture(workspace, at)) return gizmo;
        return std::make_unique<PressGesture>(workspace, at);
    };
    const auto idle = [](const Workspace& workspace, const Pointer& pointer) {
        Overlay overlay{.handles = slopeHandlesOf(workspace, &pointer)};
        if (pointer.item && pointer.item->wall())
            overlay.measure(workspace.document.committed().level().segment(pointer.item->wall()), /*withAngle=*/false);
        return overlay;
    };
    return {.id = "select", .group = Tool::Group::Select, .press = press, .idleOverlay = idle};
}

}  // namespace merlon

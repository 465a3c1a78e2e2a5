#include "core/editor/gestures/object_gestures.h"
#include "core/editor/tools/tools.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

class BoxGesture : public Gesture {
public:
    BoxGesture(const Workbench& bench, const Pointer& press)
        : bench_(bench), start_(press.on(0)), adds_(press.modifiers.control) {}

    bool update(const Pointer& pointer) override {
        box_ = Box::of(start_, pointer.on(0));
        return true;
    }

    Progress release(const Pointer& /*pointer*/) override {
        const Selection inside = pickInBox(bench_.scene(), box_, bench_.filter());
        chosen_ = adds_ ? bench_.selection().with(inside) : inside;
        return Progress::Finished;
    }

    [[nodiscard]] Proposal propose() const override { return {.selection = chosen_, .overlay = {.box = box_}}; }

private:
    const Workbench& bench_;
    Point start_;
    bool adds_;
    Box box_;
    std::optional<Selection> chosen_;
};

/// A press that is not yet a click or a drag. Once it is a drag, it stands in for that gesture.
class PressGesture : public Gesture {
public:
    PressGesture(Workbench& bench, Pointer press) : bench_(bench), press_(std::move(press)) {}

    bool update(const Pointer& pointer) override {
        if (!left_ && pointer.hasLeft(press_)) {
            left_ = true;
            drag_ = startDrag();
        }
        return drag_ && drag_->update(pointer);
    }

    Progress release(const Pointer& pointer) override { return drag_ ? drag_->release(pointer) : Progress::Finished; }

    [[nodiscard]] Proposal propose() const override {
        if (drag_) return drag_->propose();
        if (left_) return {};
        const Selection kept = press_.modifiers.control ? bench_.selection() : Selection();
        return {.selection = press_.item ? kept.toggled(*press_.item) : kept};
    }

    [[nodiscard]] std::string hint() const override { return drag_ ? drag_->hint() : std::string(); }

private:
    [[nodiscard]] bool pressedOnSelection() const {
        if (!press_.item) return false;
        if (press_.inPlan ? bench_.selection().involves(*press_.item) : bench_.selection().covers(*press_.item))
            return true;
        // The floor between selected walls counts too, or a boxed room could only be grabbed by its edge.
        const Cargo cargo = cargoOf(bench_.committed(), bench_.selection());
        const Cargo pressed = cargoOf(bench_.committed(), {*press_.item});
        return press_.inPlan && bench_.selection().size() > 1 && !pressed.vertices.empty() &&
               std::includes(cargo.vertices.begin(), cargo.vertices.end(), pressed.vertices.begin(),
                             pressed.vertices.end());
    }

    GesturePtr startDrag() {
        // Open ground is everywhere, and is moved only by someone who has picked it among the sectors in the plan.
        if (press_.item && bench_.committed().level().isOpenGround(press_.item->sector()) &&
            !(press_.inPlan && bench_.filter() == Item::Kind::Sector))
            return press_.inPlan ? std::make_unique<BoxGesture>(bench_, press_) : nullptr;
        if (!pressedOnSelection()) {
            // Most of a plan is floor, and a box must be able to start there.
            const Object* object =
                press_.item ? bench_.committed().level().objects.find(press_.item->object()) : nullptr;
            const bool floor =
                (press_.item && press_.item->sector()) || (object && object->component(component::kTile));
            if (press_.inPlan && (!press_.item || floor)) return std::make_unique<BoxGesture>(bench_, press_);
            if (!press_.item) return nullptr;
            bench_.document().select({*press_.item});
        }
        if (!press_.inPlan && press_.item->object() && hasOnlyObjects(bench_.selection()))
            return slideGesture(bench_, press_);
        return !press_.inPlan && press_.item->flat() ? heightGesture(bench_, press_) : moveGesture(bench_, press_);
    }

    Workbench& bench_;
    Pointer press_;
    bool left_ = false;
    GesturePtr drag_;
};

}  // namespace

GesturePtr selectGesture(Workbench& bench, const Pointer& press) {
    return std::make_unique<PressGesture>(bench, press);
}

}  // namespace merlon

#include <algorithm>

#include "core/base/words.h"
#include "core/editor/aiming.h"
#include "core/editor/tool.h"
#include "core/editor/workspace.h"
#include "core/scene/picking.h"

namespace merlon {
namespace {

/// Takes all that the pointer passes over and that is of the same kind as the first.
class PaintSelectGesture : public Gesture {
public:
    PaintSelectGesture(Workspace& workspace, Pointer press) : workspace_(workspace), last_(std::move(press)) {}

    bool update(const Pointer& pointer) override {
        // A quick hand leaves gaps between the places that it reports.
        constexpr double kPixelsApart = 4;
        const int steps = std::clamp(
            static_cast<int>(std::hypot(pointer.column - last_.column, pointer.row - last_.row) / kPixelsApart), 1,
            512);
        for (int i = 1; i <= steps; ++i) {
            const double share = 1.0 * i / steps;
            Pointer between = pointer;
            between.ray = {last_.ray.origin + (pointer.ray.origin - last_.ray.origin) * share,
                           last_.ray.direction + (pointer.ray.direction - last_.ray.direction) * share};
            if (const std::optional<Item> item = itemAt(between)) take(*item);
        }
        last_ = pointer;
        return false;
    }

    [[nodiscard]] Proposal propose() const override { return {}; }

private:
    [[nodiscard]] std::optional<Item> itemAt(const Pointer& pointer) const {
        if (!pointer.inPlan || !kind_) return aimed(workspace_, pointer).item;
        // A filter widens the reach threefold, which would take the walls beside the path too.
        return pickInPlan(workspace_.view.scene(), pointer.on(0), pointer.reachAt(pointer.on(0), 0) / 3, kind_);
    }

    void take(const Item& item) {
        const Selection& selection = workspace_.document.selection();
        if (!kind_) {
            kind_ = item.kind();
            adds_ = !selection.covers(item);
        }
        if (item.kind() == kind_ && selection.covers(item) != adds_)
            workspace_.document.select(selection.toggled(item));
    }

    Workspace& workspace_;
    Pointer last_;
    PickFilter kind_;
    bool adds_ = true;
};

}  // namespace

Tool paintSelectTool() {
    return {.id = "paint-select",
            .name = tr("Paint a Selection"),
            .keys = "Shift+P",
            .icon = "paint-select",
            .group = Tool::Group::Select,
            .hint = tr("Drag over what is to be selected · start on a selected one to take away · Esc: done"),
            .staysInHand = true,
            .press = [](Workspace& workspace,
                        const Pointer& press) { return std::make_unique<PaintSelectGesture>(workspace, press); },
            .idleOverlay = [](const Workspace&, const Pointer&) { return Overlay(); }};
}

}  // namespace merlon

#include <algorithm>

#include "core/base/words.h"
#include "core/edit/build/tagging.h"
#include "core/edit/objects/objects.h"
#include "core/editor/aiming.h"
#include "core/editor/gestures/dial_gesture.h"
#include "core/editor/gestures/gestures.h"

namespace merlon {
namespace {

class TagRangeGesture : public TypingGesture {
public:
    explicit TagRangeGesture(const Workspace& workspace) : workspace_(workspace) {}

    bool update(const Pointer& /*pointer*/) override { return false; }

    [[nodiscard]] Proposal propose() const override {
        const Topology& level = workspace_.document.committed();
        const Selection& selection = workspace_.document.selection();
        const std::size_t count = tagsNeededFor(selection);
        const auto step = static_cast<int>(std::clamp(typedSecond().value_or(1), -1000.0, 1000.0));
        const auto first = static_cast<int>(typed().value_or(firstOfFreeTags(level.level(), count, step)));
        const std::string range = tr("Tags %1 to %2", first, first + (static_cast<double>(count) - 1) * step);
        return {.label = tr("Give tags"),
                .edit = tagInOrder(level, selection, first, step, workspace_.view.facts()),
                .overlay = {.readout = range},
                .report = range};
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Enter or click: take these free tags · or type the first, Tab and the step · Esc: cancel");
    }

private:
    const Workspace& workspace_;
};

class PointingGesture : public Gesture {
public:
    PointingGesture(const Workspace& workspace, std::vector<ObjectId> objects)
        : workspace_(workspace), objects_(std::move(objects)) {}

    bool update(const Pointer& pointer) override {
        const Vector3 position = aimed(workspace_, pointer).position;
        aim_ = {rounded(planPoint(position), kUnit), position.z()};
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        if (!aim_) return {};
        return {.label = tr("Point things"),
                .edit = pointObjectsAt(workspace_.document.committed(), objects_, aim_->at,
                                       workspace_.view.assets().definitions.game),
                .overlay = {.dots = {*aim_}}};
    }

    [[nodiscard]] std::string hint() const override { return tr("Click where they are to look · Esc: cancel"); }

private:
    const Workspace& workspace_;
    std::vector<ObjectId> objects_;
    std::optional<Overlay::Spot> aim_;
};

}  // namespace

GesturePtr tagRangeGesture(const Workspace& workspace) {
    if (tagsNeededFor(workspace.document.selection()) == 0)
        return excused(workspace, tr("Select the sectors, walls or things to tag, in order."));
    return std::make_unique<TagRangeGesture>(workspace);
}

GesturePtr pointingGesture(const Workspace& workspace) {
    const std::vector<ObjectId> objects = workspace.document.targets().objects();
    if (objects.empty()) return excused(workspace, tr("Select the things that are to face the pointer."));
    return std::make_unique<PointingGesture>(workspace, objects);
}

}  // namespace merlon

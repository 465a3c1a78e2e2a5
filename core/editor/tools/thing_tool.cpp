#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/editor/aiming.h"
#include "core/editor/gestures/gestures.h"

namespace merlon {
namespace {

/// A level's first thing is its player start; later ones are like the selected or the latest thing.
Object nextThing(const Workspace& workspace, Point at) {
    const Level& level = workspace.document.committed().level();
    if (!level.playerStart()) return newThing(level, kPlayerStart, at);
    ObjectId model;
    for (const auto& [id, object] : level.objects) model = object.thing ? id : model;
    for (const ObjectId id : workspace.document.selection().objects()) model = level.objects[id].thing ? id : model;
    if (level.objects[model].thingType() == kPlayerStart)
        return newThing(level, workspace.view.assets().definitions.game.firstThing, at);
    Object copy = level.objects[model];
    copy.at = at;
    copy.name = {};
    copy.thing->tag = 0;
    if (std::exchange(copy.parent, {})) copy.height = 0;
    return copy;
}

class ThingGesture : public Gesture {
public:
    ThingGesture(const Workspace& workspace, const Pointer& press)
        : workspace_(workspace), press_(press), height_(drawingHeight(workspace, press)) {
        Snapping gridOnly = Snapping::none();
        gridOnly.grid = workspace.settings.snapping().grid;
        gridOnly.toGrid = workspace.settings.snapping().toGrid && !press.modifiers.control;
        object_ = nextThing(workspace, snap(workspace.document.committed(), gridOnly, press.on(height_), 0).at);
    }

    bool update(const Pointer& pointer) override {
        if (!pointer.hasLeft(press_)) return false;
        const double step = pointer.modifiers.control ? 1 : 45;
        const double angle =
            std::fmod(std::round(Segment{press_.on(height_), pointer.on(height_)}.angle() / step) * step, 360);
        return std::exchange(object_.angle, angle) != angle;
    }

    [[nodiscard]] Proposal propose() const override {
        return {.label = tr("Place thing"),
                .edit = placeObject(workspace_.document.committed(), object_),
                .selection = Selection{workspace_.document.committed().level().objects.nextId()},
                .overlay = {.readout = tr("Facing %1°", figure(object_.angle))}};
    }

private:
    const Workspace& workspace_;
    Pointer press_;
    double height_;
    Object object_;
};

}  // namespace

Tool thingTool() {
    return {.id = "place",
            .name = tr("Place a Thing"),
            .keys = "I; Ins",
            .icon = "place",
            .hint = tr("Click to place a thing · drag to turn it · Esc: cancel"),
            .press = [](Workspace& workspace, const Pointer& press) {
                return std::make_unique<ThingGesture>(workspace, press);
            }};
}

}  // namespace merlon

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/editor/tools/tools.h"
#include "core/game/numbers.h"

namespace merlon {
namespace {

/// A level's first thing is its player start; later ones are like the selected or the latest thing.
Object nextThing(const Workbench& bench, Point at) {
    const Level& level = bench.committed().level();
    if (!level.playerStart()) return newThing(level, kPlayerStart, at);
    ObjectId model;
    for (const auto& [id, object] : level.objects) model = object.thing ? id : model;
    for (const ObjectId id : bench.selection().objects()) model = level.objects[id].thing ? id : model;
    if (level.objects[model].thingType() == kPlayerStart) return newThing(level, doom_thing::kFloorLamp, at);
    Object copy = level.objects[model];
    copy.at = at;
    copy.name = {};
    copy.thing->tag = 0;
    if (std::exchange(copy.parent, {})) copy.height = 0;
    return copy;
}

class ThingGesture : public Gesture {
public:
    ThingGesture(const Workbench& bench, const Pointer& press)
        : bench_(bench), press_(press), height_(drawingHeight(bench, press)) {
        Snapping gridOnly{bench.snapping().grid, bench.snapping().toGrid && !press.modifiers.control, false, false};
        object_ = nextThing(bench, snap(bench.committed(), gridOnly, press.on(height_), 0).at);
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
                .edit = placeObject(bench_.committed(), object_),
                .selection = Selection{bench_.committed().level().objects.nextId()},
                .overlay = {.readout = tr("Facing %1°", figure(object_.angle))}};
    }

private:
    const Workbench& bench_;
    Pointer press_;
    double height_;
    Object object_;
};

}  // namespace

GesturePtr thingGesture(const Workbench& bench, const Pointer& press) {
    return std::make_unique<ThingGesture>(bench, press);
}

}  // namespace merlon

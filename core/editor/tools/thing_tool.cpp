#include "core/editor/tools/thing_tool.h"

#include <algorithm>
#include <cmath>

#include "core/base/rounding.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/kernel/draw.h"
#include "core/editor/aiming.h"
#include "core/editor/gestures/typed_number.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

Point placeFor(const Workspace& workspace, const Pointer& pointer) {
    const Snapping& snapping = workspace.settings.snapping();
    const Fixed step = snapping.toGrid && !pointer.modifiers.control
                           ? snapping.grid * kUnit
                           : workspace.document.committed().level().settings->lattice;
    return rounded(pointer.on(drawingHeight(workspace, pointer)), step);
}

/// On the floor or the slab that is at that height.
Object standing(Object thing, const Topology& topology, double height) {
    if (std::exchange(thing.storey, {})) thing.height = 0;
    const std::optional<Span> span = spanUnder(topology, thing.at, height + 1);
    if (span && span->slab) standAt(topology, thing, span->floor);
    return thing;
}

/// Places one thing, and turns it.
class ThingGesture : public TypingGesture {
public:
    ThingGesture(const Workspace& workspace, const Pointer& press, Object thing)
        : workspace_(workspace), press_(press), height_(drawingHeight(workspace, press)), object_(std::move(thing)) {}

    bool update(const Pointer& pointer) override {
        if (!pointer.hasLeft(press_)) return false;
        const double angle = std::fmod(
            stepped(Segment{press_.on(height_), pointer.on(height_)}.angle(), pointer.modifiers.control ? 1 : 45), 360);
        return std::exchange(object_.angle, angle) != angle;
    }

    [[nodiscard]] Proposal propose() const override {
        Object thing = standing(object_, workspace_.document.committed(), height_);
        if (const std::optional<double> angle = typed())
            thing.angle = std::fmod(std::fmod(std::round(*angle), 360) + 360, 360);
        return {.label = tr("Place thing"),
                .edit = placeObject(workspace_.document.committed(), thing),
                .selection = Selection{workspace_.document.committed().level().objects.nextId()},
                .overlay = {.readout = tr("Facing %1°", figure(thing.angle))}};
    }

private:
    const Workspace& workspace_;
    Pointer press_;
    double height_;
    Object object_;
};

/// Leaves things along the pointer's path, each clear of the others and of solid walls.
class StrewGesture : public Gesture {
public:
    StrewGesture(const Workspace& workspace, const Pointer& press, Object thing)
        : workspace_(workspace),
          height_(drawingHeight(workspace, press)),
          object_(std::move(thing)),
          radius_(toFixed(workspace.view.assets().definitions.thing(object_.thingType()).radius)),
          last_(object_.at) {}

    bool update(const Pointer& pointer) override {
        constexpr double kStride = 8;
        constexpr std::size_t kMostThings = 1000;
        const std::size_t before = places_.size();
        const Segment path{std::exchange(last_, pointer.on(height_)), pointer.on(height_)};
        const int steps = std::clamp(static_cast<int>(path.length() / kStride), 1, 4096);
        for (int i = 0; i <= steps && places_.size() < kMostThings; ++i) {
            const Point at = rounded(pointAlong(path, 1.0 * i / steps), toFixed(kStride));
            if (hasRoomAt(at)) places_.push_back(at);
        }
        return places_.size() != before;
    }

    [[nodiscard]] Proposal propose() const override {
        Level level = workspace_.document.committed().level();
        std::vector<Item> placed;
        for (const Point at : places_) {
            Object thing = object_;
            thing.at = at;
            placed.emplace_back(
                level.objects.add(standing(std::move(thing), workspace_.document.committed(), height_)));
        }
        return {.label = tr("Place things"),
                .edit = workspace_.document.committed().updated(std::move(level)),
                .selection = Selection(placed),
                .overlay = {.readout = tr("Things: %1", places_.size())},
                .excuse = tr("There is no room for them there.")};
    }

private:
    [[nodiscard]] bool hasRoomAt(Point at) const {
        const Topology& level = workspace_.document.committed();
        const Box apart = Box::around(at, 2 * radius_ + 7 * kUnit);
        bool isFree = level.sectorAt(at) &&
                      std::none_of(places_.begin(), places_.end(), [&](Point other) { return apart.contains(other); });
        const Box body = Box::around(at, radius_ - 1);
        level.walls().touching(body, [&](WallId id, const Segment& wall) {
            isFree &= level.level().walls[id].isOpening() || !body.contains(wall.nearest(at));
        });
        return isFree;
    }

    const Workspace& workspace_;
    double height_;
    Object object_;
    Fixed radius_;
    Point last_;
    std::vector<Point> places_;
};

}  // namespace

Object nextThing(const Workspace& workspace) {
    const Level& level = workspace.document.committed().level();
    const Definitions& definitions = workspace.view.assets().definitions;
    std::optional<int> chosen = workspace.settings.chosenThing();
    if (chosen && !definitions.things.contains(*chosen)) chosen.reset();
    if (!chosen && !level.playerStart()) return newThing(level, kPlayerStart, {});
    const Object* model = nullptr;
    for (const auto& [id, object] : level.objects) model = object.thing ? &object : model;
    for (const ObjectId id : workspace.document.selection().objects())
        model = level.objects[id].thing ? &level.objects[id] : model;
    if (chosen || !model || model->thingType() == kPlayerStart)
        return newThing(level, chosen.value_or(definitions.game.firstThing), {});
    Object copy = *model;
    copy.name = {};
    copy.instance = {};
    copy.thing->tag = 0;
    if (std::exchange(copy.parent, {})) copy.height = 0;
    return copy;
}

void takeThingTool(Workspace& workspace, int type) {
    workspace.settings.setChosenThing(type);
    workspace.tools.take(toolNamed("place"));
}

Tool thingTool() {
    const auto press = [](Workspace& workspace, const Pointer& at) -> GesturePtr {
        Object thing = nextThing(workspace);
        thing.at = placeFor(workspace, at);
        if (workspace.settings.chosenThing()) workspace.settings.setChosenThing(std::nullopt);
        if (at.modifiers.shift && thing.thingType() != kPlayerStart)
            return std::make_unique<StrewGesture>(workspace, at, thing);
        return std::make_unique<ThingGesture>(workspace, at, thing);
    };
    const auto idle = [](const Workspace& workspace, const Pointer& pointer) {
        const ThingType& type = workspace.view.assets().definitions.thing(nextThing(workspace).thingType());
        Overlay overlay{.readout = type.name};
        overlay.trace(Stroke::rectangle(Box::around(placeFor(workspace, pointer), toFixed(type.radius))).points,
                      /*closed=*/true, drawingHeight(workspace, pointer));
        return overlay;
    };
    return {.id = "place",
            .name = tr("Place Things"),
            .keys = "I; Ins",
            .icon = "place",
            .hint = tr("Click to place a thing · drag: turn it · Shift+drag: a row of them · Esc: done"),
            .staysInHand = true,
            .press = press,
            .idleOverlay = idle};
}

}  // namespace merlon

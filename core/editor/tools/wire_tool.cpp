#include "core/base/words.h"
#include "core/edit/build/wiring.h"
#include "core/editor/aiming.h"
#include "core/editor/commands/selection_commands.h"
#include "core/editor/tool.h"
#include "core/editor/workspace.h"
#include "core/scene/picking.h"

namespace merlon {
namespace {

std::optional<Item> sourceAt(const Workspace& workspace, const Pointer& pointer) {
    if (pointer.item && canBeWired(workspace.document.committed().level(), *pointer.item, workspace.view.facts()))
        return pointer.item;
    if (!pointer.inPlan) return std::nullopt;
    return pickInPlan(workspace.view.scene(), pointer.on(0), pointer.reachAt(pointer.on(0), 0), Item::Kind::Wall);
}

void markSource(Overlay& overlay, const Workspace& workspace, const Item& source, double height) {
    const Level& level = workspace.document.committed().level();
    if (source.object()) return overlay.dots.push_back({level.objects[source.object()].at, height});
    overlay.trace({level.segment(source.wall()).from, level.segment(source.wall()).to}, /*closed=*/false, height);
}

class WireGesture : public Gesture {
public:
    WireGesture(Workspace& workspace, Pointer press, const Item& source)
        : workspace_(workspace), press_(std::move(press)), wire_{source.whole(), planPoint(press_.position)} {}

    bool update(const Pointer& pointer) override {
        const Topology& level = workspace_.document.committed();
        end_ = aimed(workspace_, pointer);
        wire_.to = rounded(planPoint(end_.position), 8 * kUnit);
        wire_.destination = destinationAtEnd();
        if (wire_.destination) wire_.to = level.level().objects[wire_.destination].at;
        SectorId target = level.sectorAt(wire_.destination ? wire_.to : planPoint(end_.position));
        // A door's face stands for the door, and a step for what is behind it.
        if (end_.item && end_.item->tier()) {
            const std::vector<Item> behind = flatsOf(level.level(), {*end_.item}, FlatKind::Floor);
            target = behind.empty() ? level.level().sectorOn(end_.item->side()) : behind[0].sector();
        }
        wire_.sectors.clear();
        if (target) wire_.sectors = {target};
        if (target && workspace_.document.selection().involves(target)) {
            for (const SectorId other : workspace_.document.selection().sectors()) {
                if (other != target) wire_.sectors.push_back(other);
            }
        }
        workspace_.document.setHover(target ? std::optional<Item>(target) : std::nullopt);
        return true;
    }

    Progress release(const Pointer& pointer) override {
        return pointer.hasLeft(press_) ? confirm() : Progress::Continues;
    }
    Progress press(const Pointer& /*pointer*/) override { return confirm(); }

    Progress confirm() override {
        isDone_ = true;
        return Progress::Finished;
    }

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal{.excuse = tr("A wire ends in the sector that it is to act on.")};
        markSource(proposal.overlay, workspace_, wire_.source, press_.position.z());
        const Overlay::Spot end{rounded(planPoint(end_.position), kUnit), end_.position.z()};
        proposal.overlay.lines.push_back({{wire_.from, press_.position.z()}, end});
        proposal.overlay.dots.push_back(end);
        if (!isDone_ || (wire_.sectors.empty() && !wire_.destination)) return proposal;

        const Topology& level = workspace_.document.committed();
        proposal.question.text = tr("What is to happen there?");
        for (const Wiring& wiring : wiringsFor(level, wire_, workspace_.view.facts())) {
            const auto propose = [level, wiring, wire = wire_,
                                  assets = workspace_.view.scene().assets()]() -> Proposal {
                const Result<Wired> wired = wireUp(level, wire, wiring, factsOf(*assets));
                if (!wired) return {.label = tr("Wire"), .edit = wired.error()};
                return {.label = tr("Wire"),
                        .edit = wired->topology,
                        .selection = Selection{wired->source},
                        .report = wired->report};
            };
            proposal.question.answers.push_back({wiring.text, wiring.when, propose});
        }
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Let go on the sector, or on one of several selected ones · Esc: cancel");
    }

private:
    /// An object with a motion, a teleporter's destination, or for a trigger any object that is no thing.
    [[nodiscard]] ObjectId destinationAtEnd() const {
        const Object* object =
            end_.item ? workspace_.document.committed().level().objects.find(end_.item->object()) : nullptr;
        if (!object || end_.item == wire_.source) return {};
        if (object->component(component::kMotion)) return end_.item->object();
        const bool suits = object->thing ? workspace_.view.assets().definitions.thing(object->thing->type).role ==
                                               ThingType::Role::Destination
                                         : wire_.source.object() && !object->component(component::kModel);
        return suits ? end_.item->object() : ObjectId();
    }

    Workspace& workspace_;
    Pointer press_;
    Pointer end_;
    Wire wire_;
    bool isDone_ = false;
};

}  // namespace

Tool wireTool() {
    const auto press = [](Workspace& workspace, const Pointer& at) -> GesturePtr {
        const std::optional<Item> source = sourceAt(workspace, at);
        if (source) return std::make_unique<WireGesture>(workspace, at, *source);
        workspace.say(tr("A wire starts at a wall, a trigger or a lever."));
        return nullptr;
    };
    const auto idle = [](const Workspace& workspace, const Pointer& pointer) {
        Overlay overlay;
        if (const std::optional<Item> source = sourceAt(workspace, pointer))
            markSource(overlay, workspace, *source, pointer.position.z());
        return overlay;
    };
    return {.id = "wire",
            .name = tr("Wire a Switch or Trigger"),
            .keys = "Shift+X",
            .icon = "wire",
            .hint = tr("Drag from a wall, a trigger or a lever to what it is to act on · Esc: cancel"),
            .press = press,
            .idleOverlay = idle};
}

}  // namespace merlon

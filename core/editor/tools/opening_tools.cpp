#include "core/base/words.h"
#include "core/editor/aiming.h"
#include "core/editor/commands/house_commands.h"
#include "core/editor/tool.h"
#include "core/editor/workspace.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

/// It is all decided at the press, since the preview puts a hole where the pointer is.
class OpeningGesture : public Gesture {
public:
    explicit OpeningGesture(Proposal proposal) : proposal_(std::move(proposal)) {}
    bool update(const Pointer& /*pointer*/) override { return false; }
    [[nodiscard]] Proposal propose() const override { return proposal_; }

private:
    Proposal proposal_;
};

Overlay outlineOfEmbrasure(const Embrasure& place) {
    Overlay overlay;
    const std::vector<Point> strip = stripBeside(place.face, 0, place.depth);
    for (const double height : {place.bottom, place.top}) overlay.trace(strip, /*closed=*/true, height);
    for (const Point end : {place.face.from, place.face.to})
        overlay.lines.push_back({{end, place.bottom}, {end, place.top}});
    overlay.readout = tr("From %1 to %2", figure(place.bottom), figure(place.top));
    return overlay;
}

Tool openingTool(Tool tool, Opening (*kindFor)(const Modifiers&)) {
    tool.group = Tool::Group::Slabs;
    tool.staysInHand = true;
    tool.press = [kindFor](Workspace& workspace, const Pointer& at) {
        const Opening kind = kindFor(at.modifiers);
        return std::make_unique<OpeningGesture>(proposeOpening(workspace, wallSpotAt(workspace, at, kind), kind));
    };
    tool.idleOverlay = [kindFor](const Workspace& workspace, const Pointer& pointer) {
        const std::optional<WallSpot> spot = wallSpotAt(workspace, pointer, kindFor(pointer.modifiers));
        return spot && spot->embrasure ? outlineOfEmbrasure(*spot->embrasure) : Overlay();
    };
    return tool;
}

}  // namespace

std::vector<Tool> openingTools() {
    const auto windowFor = [](const Modifiers& held) { return held.shift ? Opening::Hole : Opening::Window; };
    const auto doorFor = [](const Modifiers& held) {
        if (held.control) return Opening::Gate;
        return held.shift ? Opening::Doorway : Opening::Door;
    };
    return {openingTool({.id = "cut-window",
                         .name = tr("Cut Windows"),
                         .keys = "4",
                         .icon = "window",
                         .hint = tr("Click a thick wall, on any storey · Shift: without glass · Esc: done")},
                        windowFor),
            openingTool(
                {.id = "cut-door",
                 .name = tr("Cut Doors"),
                 .keys = "5",
                 .icon = "doorway",
                 .hint = tr(
                     "Click a thick wall, on any storey · Shift: an open doorway · Ctrl: a barred gate · Esc: done")},
                doorFor)};
}

}  // namespace merlon

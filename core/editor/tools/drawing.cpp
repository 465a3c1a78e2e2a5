#include "core/editor/tools/drawing.h"

#include "core/base/words.h"
#include "core/editor/aiming.h"
#include "core/geometry/shapes.h"

namespace merlon {

Proposal proposeStroke(const Workspace& workspace, const std::string& label, const Stroke& stroke, double height) {
    Proposal proposal{.label = label,
                      .edit = drawOutdoors(workspace.document.committed(), stroke, workspace.settings.outdoors()),
                      .excuse = tr("Nothing was drawn: new walls must enclose space or lie in a sector.")};
    proposal.overlay.trace(stroke.points, stroke.closed, height);
    if (!*proposal.edit) return proposal;
    const Topology& after = **proposal.edit;
    Box reach;
    for (const Point point : stroke.points) reach.add(point);
    const auto isEnclosed = [&](const Face& face) {
        // Finding a point in a face fills it, and the one round the stroke may be vast.
        return !face.isOutside() && reach.grown(after.level().settings->lattice + kUnit).contains(face.rings[0]->box) &&
               windingNumber(stroke.points, face.innerPoint()) != 0;
    };
    std::vector<Item> made;
    for (const FaceId id : Topology::Faces::differences(workspace.document.committed().faces(), after.faces())) {
        if (!after.faces().contains(id) || !after.face(id).sector) continue;
        const Face& face = after.face(id);
        const bool isNew = !workspace.document.committed().level().sectors.contains(face.sector);
        if (stroke.closed ? isEnclosed(face) : isNew) made.emplace_back(face.sector);
    }
    // The rooms of a new house are what the next command is for.
    if (!made.empty() && after.level().sectors[made[0].sector()].house != 0)
        std::erase_if(made, [&](const Item& item) { return after.level().sectors[item.sector()].slabs->empty(); });
    proposal.selection = Selection(made);
    return proposal;
}

SpanGesture::SpanGesture(const Workspace& workspace, const Pointer& press)
    : TypingGesture(/*takesMinusFirst=*/false), workspace_(workspace), height_(drawingHeight(workspace, press)) {
    span_.from = span_.to = snapped(workspace, press, height_).at;
}

bool SpanGesture::update(const Pointer& pointer) {
    Point size = snapped(workspace_, pointer, height_).at - span_.from;
    if (pointer.modifiers.shift) {
        const Fixed side = std::max(std::abs(size.x), std::abs(size.y));
        size = {size.x < 0 ? -side : side, size.y < 0 ? -side : side};
    }
    return std::exchange(span_.to, span_.from + size) != span_.from + size;
}

Segment SpanGesture::span() const {
    const Point size = span_.to - span_.from;
    const auto side = [](std::optional<double> length, Fixed dragged) {
        return length ? pointAt(dragged < 0 ? -*length : *length, 0).x : dragged;
    };
    return {span_.from, span_.from + Point{side(typed(), size.x), side(typedSecond(), size.y)}};
}

Gesture::Progress SpanGesture::release(const Pointer& /*pointer*/) {
    return span_.from == span_.to ? Progress::Continues : Progress::Finished;
}

void SpanGesture::measureBox(Overlay& overlay) const {
    const Box box = span().box();
    overlay.measure({{box.min.x, box.max.y}, box.max}, /*withAngle=*/false);
    overlay.measure({box.max, {box.max.x, box.min.y}}, /*withAngle=*/false);
    overlay.dots.insert(overlay.dots.end(), {{span_.from, height_}, {span().to, height_}});
    overlay.readout = coordinateText(box.max.x - box.min.x) + " × " + coordinateText(box.max.y - box.min.y);
}

bool holdsSlabs(const Workspace& workspace) {
    return workspace.view.assets().definitions.game.holds(Feature::Slabs,
                                                          workspace.document.committed().level().origin->format);
}

}  // namespace merlon

#include "core/editor/tools/drawing.h"

#include "core/base/words.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

class RectangleGesture : public SpanGesture {
public:
    using SpanGesture::SpanGesture;

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal = proposeStroke(bench(), tr("Draw rectangle"), Stroke::rectangle(span().box()), height());
        measureBox(proposal.overlay);
        return proposal;
    }
};

class EllipseGesture : public SpanGesture {
public:
    using SpanGesture::SpanGesture;

    bool adjust(int steps) override {
        chosenSides_ = std::clamp(sides() + steps, 3, kMostPieces);
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal =
            proposeStroke(bench(), tr("Draw ellipse"), {ellipseIn(span().box(), sides()), true}, height());
        measureBox(proposal.overlay);
        proposal.overlay.readout += ", " + tr("sides: %1", sides());
        return proposal;
    }

private:
    [[nodiscard]] int sides() const {
        return chosenSides_.value_or(span().length() < 160 ? 8 : span().length() < 600 ? 16 : 24);
    }

    std::optional<int> chosenSides_;
};

}  // namespace

Proposal proposeStroke(const Workbench& bench, const std::string& label, const Stroke& stroke, double height) {
    Proposal proposal{.label = label,
                      .edit = drawOutdoors(bench.committed(), stroke, bench.outdoors()),
                      .excuse = tr("Nothing was drawn: new walls must enclose space or lie in a sector.")};
    proposal.overlay.trace(stroke.points, stroke.closed, height);
    if (!*proposal.edit) return proposal;
    const Topology& after = **proposal.edit;
    std::vector<Item> made;
    for (const FaceId id : Topology::Faces::differences(bench.committed().faces(), after.faces())) {
        if (!after.faces().contains(id) || !after.face(id).sector) continue;
        const Face& face = after.face(id);
        const bool isNew = !bench.committed().level().sectors.contains(face.sector);
        if (stroke.closed ? windingNumber(stroke.points, face.innerPoint()) != 0 : isNew)
            made.emplace_back(face.sector);
    }
    proposal.selection = Selection(made);
    return proposal;
}

SpanGesture::SpanGesture(const Workbench& bench, const Pointer& press)
    : bench_(bench), height_(drawingHeight(bench, press)) {
    span_.from = span_.to = bench.snapped(press, height_).at;
}

bool SpanGesture::update(const Pointer& pointer) {
    Point size = bench_.snapped(pointer, height_).at - span_.from;
    if (pointer.modifiers.shift) {
        const Fixed side = std::max(std::abs(size.x), std::abs(size.y));
        size = {size.x < 0 ? -side : side, size.y < 0 ? -side : side};
    }
    return std::exchange(span_.to, span_.from + size) != span_.from + size;
}

Gesture::Progress SpanGesture::release(const Pointer& /*pointer*/) {
    return span_.from == span_.to ? Progress::Continues : Progress::Finished;
}

void SpanGesture::measureBox(Overlay& overlay) const {
    const Box box = span_.box();
    overlay.measure({{box.min.x, box.max.y}, box.max}, false);
    overlay.measure({box.max, {box.max.x, box.min.y}}, false);
    overlay.dots.insert(overlay.dots.end(), {{span_.from, height_}, {span_.to, height_}});
    overlay.readout = coordinateText(box.max.x - box.min.x) + " × " + coordinateText(box.max.y - box.min.y);
}

GesturePtr rectangleGesture(const Workbench& bench, const Pointer& press) {
    return std::make_unique<RectangleGesture>(bench, press);
}

GesturePtr ellipseGesture(const Workbench& bench, const Pointer& press) {
    return std::make_unique<EllipseGesture>(bench, press);
}

}  // namespace merlon

#include "core/base/words.h"
#include "core/editor/tools/drawing.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

class EllipseGesture : public SpanGesture {
public:
    using SpanGesture::SpanGesture;

    bool adjust(int steps) override {
        chosenSides_ = std::clamp(sides() + steps, 3, kMostPieces);
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal = proposeStroke(workspace(), tr("Draw ellipse"),
                                          {.points = ellipseIn(span().box(), sides()), .closed = true}, height());
        measureBox(proposal.overlay);
        proposal.overlay.readout += ", " + tr("sides: %1", sides());
        return proposal;
    }

private:
    [[nodiscard]] int sides() const {
        if (chosenSides_) return *chosenSides_;
        if (span().length() < 160) return 8;
        return span().length() < 600 ? 16 : 24;
    }

    std::optional<int> chosenSides_;
};

}  // namespace

Tool ellipseTool() {
    return {
        .id = "ellipse",
        .name = tr("Draw an Ellipse"),
        .keys = "O",
        .icon = "ellipse",
        .hint = tr(
            "Drag from corner to corner, or type width, Tab and height · Shift: circle · + and -: sides · Esc: cancel"),
        .press = [](Workspace& workspace, const Pointer& press) {
            return std::make_unique<EllipseGesture>(workspace, press);
        }};
}

}  // namespace merlon

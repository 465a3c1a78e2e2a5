#include "core/base/words.h"
#include "core/editor/tools/drawing.h"

namespace merlon {
namespace {

class RectangleGesture : public SpanGesture {
public:
    using SpanGesture::SpanGesture;

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal = proposeStroke(workspace(), tr("Draw rectangle"), Stroke::rectangle(span().box()), height());
        measureBox(proposal.overlay);
        return proposal;
    }
};

}  // namespace

Tool rectangleTool() {
    return {.id = "rectangle",
            .name = tr("Draw a Rectangle"),
            .keys = "R",
            .icon = "rectangle",
            .hint = tr("Drag from corner to corner, or type width, Tab and height · Shift: square · Ctrl: no snapping "
                       "· Esc: cancel"),
            .press = [](Workspace& workspace, const Pointer& press) {
                return std::make_unique<RectangleGesture>(workspace, press);
            }};
}

}  // namespace merlon

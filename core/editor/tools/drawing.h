#pragma once

#include "core/edit/kernel/draw.h"
#include "core/editor/gestures/gestures.h"
#include "core/editor/gestures/typed_number.h"

// What the drawing tools share.
namespace merlon {

/// Draws the stroke, and selects the sectors that a closed one surrounds or an open one makes.
[[nodiscard]] Proposal proposeStroke(const Workspace& workspace, const std::string& label, const Stroke& stroke,
                                     double height);

/// A gesture between two snapped points: a drag, or a click and another click.
class SpanGesture : public TypingGesture {
public:
    SpanGesture(const Workspace& workspace, const Pointer& press);

    bool update(const Pointer& pointer) override;
    Progress release(const Pointer& pointer) override;

protected:
    [[nodiscard]] const Workspace& workspace() const { return workspace_; }
    [[nodiscard]] double height() const { return height_; }
    /// Shift makes it the diagonal of a square. A width that has been typed, and a height, count before the pointer.
    [[nodiscard]] Segment span() const;
    /// Labels the width and height of the span's box.
    void measureBox(Overlay& overlay) const;

private:
    const Workspace& workspace_;
    double height_;
    Segment span_;
};

/// Says what a stroke that is drawn at that height would do.
using StrokeProposer = std::function<Proposal(const Stroke& stroke, double height)>;
/// A line of corners, clicked or typed one after another.
[[nodiscard]] GesturePtr strokeGesture(const Workspace& workspace, const Pointer& press, StrokeProposer propose);

[[nodiscard]] bool holdsSlabs(const Workspace& workspace);

}  // namespace merlon

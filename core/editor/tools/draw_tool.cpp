#include <numbers>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/editor/aiming.h"
#include "core/editor/tools/drawing.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

class StrokeGesture : public Gesture {
public:
    StrokeGesture(const Workspace& workspace, const Pointer& press, StrokeProposer propose)
        : workspace_(workspace),
          propose_(std::move(propose)),
          height_(drawingHeight(workspace, press)),
          points_{snapped(workspace, press, height_).at},
          press_(press),
          aim_(points_[0]) {}

    bool update(const Pointer& pointer) override {
        const Point raw = pointer.on(height_);
        Point aim = snapped(workspace_, pointer, height_).at;
        if (points_.size() > 2 && Box::around(points_[0], pointer.reachAt(raw, height_)).contains(raw)) {
            aim = points_[0];
        } else if (pointer.modifiers.shift) {
            aim = squared(aim);
        }
        return std::exchange(aim_, aim) != aim;
    }

    Progress press(const Pointer& pointer) override {
        press_ = pointer;
        return addTip();
    }

    // Dragging draws a wall just as two clicks do.
    Progress release(const Pointer& pointer) override {
        return pointer.hasLeft(press_) && tip() != points_.back() ? addTip() : Progress::Continues;
    }

    Progress confirm() override { return typed_.empty() ? end() : addTip(); }

    Progress stepBack() override {
        if (typed_.empty()) {
            points_.pop_back();
        } else {
            typed_.pop_back();
        }
        return points_.empty() ? Progress::Cancelled : Progress::Continues;
    }

    bool type(char character) override {
        const bool startsAngle =
            (character == '<' || character == '@' || character == '\t') && typed_.find('<') == std::string::npos;
        if (!startsAngle && !std::isdigit(character) && character != '.' && character != ',' && character != '-')
            return false;
        const char plain = [&]() -> char {
            if (startsAngle) return '<';
            return character == ',' ? '.' : character;
        }();
        typed_ += plain;
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        Stroke stroke{points_};
        if (!ended_ && tip() != points_.back()) stroke.points.push_back(tip());
        stroke.closed = stroke.points.size() > 3 && stroke.points.back() == stroke.points[0];
        Proposal proposal = propose_(stroke, height_);
        Overlay& overlay = proposal.overlay;
        for (std::size_t i = 0; i < stroke.points.size(); ++i) {
            overlay.dots.push_back({stroke.points[i], height_});
            if (i > 0) overlay.measure({stroke.points[i - 1], stroke.points[i]}, i + 1 == stroke.points.size());
        }
        const Segment last{points_.back(), stroke.points.back()};
        overlay.readout = tr("Length %1, angle %2°", figure(last.length()), figure(last.angle()));
        if (!typed_.empty()) overlay.readout += "   " + tr("typed: %1", typed_);
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr(
            "Click: next corner · Enter or right click: end · Backspace: take back · type 128<45 · Shift: straight");
    }

private:
    /// The point that a click would add: where the pointer aims, but for any length and angle that were typed.
    [[nodiscard]] Point tip() const {
        if (typed_.empty()) return aim_;
        const std::size_t mark = std::min(typed_.size(), typed_.find('<'));
        const Segment aimed{points_.back(), aim_};
        const double length = parseNumber(typed_.substr(0, mark)).value_or(aimed.length());
        const double angle = parseNumber(typed_.substr(std::min(mark + 1, typed_.size()))).value_or(aimed.angle());
        return rounded(pointToward(aimed.from, angle, length),
                       workspace_.document.committed().level().settings->lattice);
    }

    /// The nearest point that makes the wall straight or diagonal.
    [[nodiscard]] Point squared(Point aim) const {
        const Point step = aim - points_.back();
        const Fixed longer = std::max(std::abs(step.x), std::abs(step.y));
        const auto part = [&](Fixed along) -> Fixed {
            if (2 * std::abs(along) < longer) return 0;
            return along < 0 ? -longer : longer;
        };
        return points_.back() + Point{part(step.x), part(step.y)};
    }

    Progress addTip() {
        const Point point = tip();
        typed_.clear();
        if (point == points_.back()) return points_.size() > 1 ? end() : Progress::Continues;
        points_.push_back(point);
        return points_.size() > 3 && point == points_[0] ? end() : Progress::Continues;
    }

    Progress end() {
        ended_ = true;
        return points_.size() > 1 ? Progress::Finished : Progress::Cancelled;
    }

    const Workspace& workspace_;
    StrokeProposer propose_;
    double height_;
    std::vector<Point> points_;
    Pointer press_;
    Point aim_;
    /// A length, then optionally < and an angle.
    std::string typed_;
    bool ended_ = false;
};

Proposal proposeWalls(const Workspace& workspace, const Stroke& stroke, double height) {
    Proposal proposal = proposeStroke(workspace, tr("Draw walls"), stroke, height);
    // Walls in solid space are nothing until they enclose something, so such a stroke closes itself.
    if (stroke.points.size() > 2 && *proposal.edit &&
        (*proposal.edit)->level() == workspace.document.committed().level()) {
        proposal = proposeStroke(workspace, proposal.label, {.points = stroke.points, .closed = true}, height);
        proposal.overlay.lines.back().guide = true;
    }
    return proposal;
}

}  // namespace

GesturePtr strokeGesture(const Workspace& workspace, const Pointer& press, StrokeProposer propose) {
    return std::make_unique<StrokeGesture>(workspace, press, std::move(propose));
}

Tool drawTool() {
    return {.id = "draw",
            .name = tr("Draw Walls"),
            .keys = "D",
            .icon = "draw",
            .hint = tr("Click the first corner · Ctrl: no snapping · Esc: back to selecting"),
            .press = [](Workspace& workspace, const Pointer& press) {
                return strokeGesture(workspace, press, [&workspace](const Stroke& stroke, double height) {
                    return proposeWalls(workspace, stroke, height);
                });
            }};
}

}  // namespace merlon

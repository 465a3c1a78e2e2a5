#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/transform.h"
#include "core/edit/kernel/move.h"
#include "core/editor/gestures/gestures.h"
#include "core/editor/gestures/typed_number.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

class MoveGesture : public TypingGesture {
public:
    MoveGesture(const Workspace& workspace, const Pointer& press)
        : workspace_(workspace),
          sharedCargo_(
              std::make_shared<Cargo>(cargoOf(workspace.document.committed(), workspace.document.selection()))),
          ghost_(ghostShapeOf(workspace.document.committed(), cargo_)),
          height_(press.position.z()),
          grip_(press.inPlan ? press.on(height_) : planPoint(press.position)),
          press_(press) {
        const Level& level = workspace.document.committed().level();
        for (const VertexId vertex : cargo_.vertices) moving_.push_back(level.vertices[vertex].at);
        sortUnique(moving_);
        const auto nearer = [&](Point a, Point b) { return distance(a, grip_) < distance(b, grip_); };
        const ObjectId grabbed = press.item ? press.item->object() : ObjectId();
        if (grabbed || moving_.empty()) {
            anchor_ = cargo_.slabs.empty() ? grip_ : boundsOf(level, {.slabs = cargo_.slabs}).min;
            if (grabbed) anchor_ = level.objects[grabbed].at;
        } else {
            anchor_ = *std::min_element(moving_.begin(), moving_.end(), nearer);
        }
    }

    bool update(const Pointer& pointer) override {
        Point travel = pointer.travelFrom(press_);
        if (!press_.inPlan && press_.item && press_.item->wall()) {
            const Segment wall = workspace_.document.committed().level().segment(press_.item->wall());
            travel = pointToward({}, wall.angle() + 90, leftOf(wall, wall.from + travel));
        }
        const auto minor = std::abs(travel.x) < std::abs(travel.y) ? &Point::x : &Point::y;
        if (pointer.modifiers.shift) travel.*minor = 0;

        travel_ = travel;
        Snapping snapping = workspace_.settings.snapping();
        if (moving_.empty() && cargo_.slabs.empty())
            snapping.grid = gridFor(workspace_.document.committed().level(), cargo_.objects, snapping);
        snapping.toGrid &= !pointer.modifiers.control;
        snapping.toVertices &= !pointer.modifiers.control && !moving_.empty();
        snapping.toWalls &= !pointer.modifiers.control && !moving_.empty();
        const Snap target = snap(workspace_.document.committed(), snapping, anchor_ + travel,
                                 pointer.reachAt(anchor_ + travel, height_), moving_);
        Point offset = target.at - anchor_;
        // Something that lies off the grid and is dragged straight should not jump sideways onto it.
        for (const auto axis : {&Point::x, &Point::y}) {
            if (target.to == Snap::To::Grid && std::abs(travel.*axis) < snapping.grid * kUnit / 4) offset.*axis = 0;
        }
        if (pointer.modifiers.shift) offset.*minor = 0;
        return std::exchange(dragged_, offset) != offset || typed();
    }

    [[nodiscard]] Proposal propose() const override {
        const Point offset = wantedOffset();
        Proposal proposal = proposalWith(
            ghost_, {.shift = offset},
            [before = workspace_.document.committed(), cargo = sharedCargo_, offset,
             assets = workspace_.view.scene().assets(), locks = workspace_.settings.texturesLocked()] {
                const GameFacts facts = factsOf(*assets);
                return Proposal{.label = tr("Move"), .edit = moveBy(before, *cargo, offset, locks ? &facts : nullptr)};
            });
        Overlay& overlay = proposal.overlay;
        overlay.readout = tr("Move by %1, %2", coordinateText(offset.x), coordinateText(offset.y));
        overlay.trace({anchor_, anchor_ + offset}, /*closed=*/false, height_, /*guide=*/true);
        overlay.dots.push_back({anchor_ + offset, height_});

        constexpr std::size_t kMostLabels = 8;
        for (std::size_t i = 0; !ghost_ && i < moving_.size() && overlay.labels.size() <= kMostLabels; ++i) {
            for (const WallId wall : workspace_.document.committed().walls().endingAt(moving_[i])) {
                const Segment segment = workspace_.document.committed().level().segment(wall);
                const Point fixed = segment.from == moving_[i] ? segment.to : segment.from;
                if (!containsSorted(moving_, fixed)) overlay.measure({fixed, moving_[i] + offset}, moving_.size() == 1);
            }
        }
        if (overlay.labels.size() > kMostLabels) overlay.labels.clear();
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Type how far, or X, Tab and Y · Shift: straight · Ctrl: no snapping · Esc: cancel");
    }

private:
    [[nodiscard]] Point wantedOffset() const {
        const std::optional<double> length = typedSecond() ? std::nullopt : typed();
        if (!length || press_.inPlan || !press_.item || !press_.item->wall())
            return typedStep(travel_).value_or(dragged_);
        const Point step = pointToward({}, Segment{{}, travel_}.angle(), *length);
        return rounded(step, workspace_.document.committed().level().settings->lattice);
    }

    const Workspace& workspace_;
    std::shared_ptr<const Cargo> sharedCargo_;
    const Cargo& cargo_ = *sharedCargo_;
    std::shared_ptr<const Ghost::Shape> ghost_;
    double height_;
    Point grip_;
    Pointer press_;
    /// The vertex or object that snaps; the rest keep their places relative to it.
    Point anchor_;
    std::vector<Point> moving_;
    Point travel_;
    /// That, once it has snapped.
    Point dragged_;
};

}  // namespace

GesturePtr moveGesture(const Workspace& workspace, const Pointer& press) {
    const auto make = [&]() -> GesturePtr { return std::make_unique<MoveGesture>(workspace, press); };
    return awaited(workspace.wait, make).value_or(nullptr);
}

}  // namespace merlon

#include <numbers>

#include "core/base/rounding.h"
#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/build/reshape.h"
#include "core/edit/build/transform.h"
#include "core/editor/gestures/dial_gesture.h"
#include "core/editor/gestures/gestures.h"
#include "core/editor/viewpoints.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

class CurveGesture : public DialGesture {
public:
    CurveGesture(const Workspace& workspace, const std::vector<WallSide>& sides)
        : DialGesture(workspace, pointToward(workspace.document.committed().level().segment(sides[0]).middle(),
                                             workspace.document.committed().level().segment(sides[0]).angle() - 90, 1)),
          sides_(sides),
          chord_(workspace.document.committed().level().segment(sides[0])) {
        const Level& level = workspace.document.committed().level();
        const auto cosine = [&](WallSide side) {
            return std::cos((level.segment(side).angle() - chord_.angle()) * std::numbers::pi / 180);
        };
        // The two sides of a hall bend together, but the walls of a room all bulge out of it.
        if (!std::all_of(sides.begin(), sides.end(), [&](WallSide side) { return std::abs(cosine(side)) > 0.8; }))
            return;
        for (WallSide& side : sides_) side = cosine(side) < 0 ? side.other() : side;
    }

    bool adjust(int steps) override {
        pieces_ = std::clamp(pieces_ + steps, 2, kMostPieces);
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal{.label = tr("Curve walls"),
                          .overlay = {.readout = tr("Curve %1°, pieces: %2", figure(value()), pieces_)}};
        proposal.overlay.trace({chord_.from, chord_.to}, /*closed=*/false, height(), /*guide=*/true);
        if (value() == 0) return proposal;
        proposal.edit = curveWalls(workspace().document.committed(), sides_, value(), pieces_);
        // Only the first piece of each wall would still be selected.
        if (!workspace().document.selection().walls().empty()) proposal.selection = Selection();
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Move to bend, or type degrees · + and -: pieces · click or Enter: done · Esc: cancel");
    }

private:
    double dial(Point point, bool snaps) override {
        const double degrees =
            4 * std::atan(2 * leftOf(chord_, point) / std::max(1.0, chord_.length())) * 180 / std::numbers::pi;
        return std::clamp(stepped(degrees, snaps ? 15 : 1), -270.0, 270.0);
    }

    std::vector<WallSide> sides_;
    Segment chord_;
    int pieces_ = 8;
};

class InsetGesture : public DialGesture {
public:
    InsetGesture(const Workspace& workspace, std::vector<SectorId> sectors)
        : DialGesture(workspace, boundsOf(workspace.view.scene(), workspace.document.targets()).plan().centre()),
          sectors_(std::move(sectors)),
          border_(borderOf(workspace.document.committed(), sectors_)) {
        sortUnique(sectors_);
    }

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal{.label = value() < 0 ? tr("Outset") : tr("Inset"),
                          .edit = insetSectors(workspace().document.committed(), sectors_, value())};
        proposal.overlay.readout = proposal.label + " " + figure(std::abs(value()));
        std::vector<Item> inner;
        for (const RingPtr& ring : border_) {
            if (!ring->isOuter() || !*proposal.edit) continue;
            const Topology& after = **proposal.edit;
            const std::vector<Point> outline = offsetOutline(ring->points, value());
            proposal.overlay.trace(outline, /*closed=*/true, height());
            for (const FaceId id : facesWithin(after, outline)) {
                const bool wasChosen =
                    containsSorted(sectors_, workspace().document.committed().sectorAt(after.face(id).innerPoint()));
                if (after.face(id).sector && wasChosen == (value() > 0)) inner.emplace_back(after.face(id).sector);
            }
        }
        if (!inner.empty()) proposal.selection = Selection(inner);
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Move in or out, or type a distance (then - for outside) · click or Enter: done · Esc: cancel");
    }

private:
    double dial(Point point, bool snaps) override {
        double least = kCoordinateRange;
        for (const RingPtr& ring : border_) {
            for (std::size_t i = 0; i < ring->points.size(); ++i)
                least = std::min(least, distance(point, ring->segment(i).nearest(point)));
        }
        const double step = snaps ? std::min(8, workspace().settings.snapping().grid) : 1;
        return std::max(step, stepped(least, step)) *
               (containsSorted(sectors_, workspace().document.committed().sectorAt(point)) ? 1 : -1);
    }

    std::vector<SectorId> sectors_;
    std::vector<RingPtr> border_;
};

class TransformGesture : public DialGesture {
public:
    TransformGesture(const Workspace& workspace, const Cargo& cargo, const Box& bounds, bool scaling)
        : DialGesture(workspace, bounds.centre()),
          targets_(std::make_shared<Selection>(workspace.document.targets())),
          ghost_(ghostShapeOf(workspace.document.committed(), cargo)),
          scaling_(scaling) {
        // About a point of the grid, a quarter turn keeps everything on it.
        const bool alone = bounds.min == bounds.max;
        settled_.centre = alone ? bounds.min
                                : rounded(bounds.centre(), workspace.settings.snapping().toGrid
                                                               ? workspace.settings.snapping().grid * kUnit / 2
                                                               : kUnit);
        if (!alone && workspace.settings.snapping().toGrid &&
            (settled_.centre.x + settled_.centre.y) % (workspace.settings.snapping().grid * kUnit) != 0) {
            settled_.centre = rounded(bounds.centre(), workspace.settings.snapping().grid * kUnit);
        }
        radius_ = std::max(32.0, distance(bounds.min, bounds.max) / 2);
        startAgainFrom(scaling ? 1 : 0);
    }

    bool type(char character) override {
        if (character == 'm' || character == 'M') {
            settled_.mirrored = !settled_.mirrored;
        } else if (character == '\t') {
            settled_ = current();
            scaling_ = !scaling_;
            start_.reset();
            startAgainFrom(scaling_ ? settled_.scale : settled_.angle);
        } else {
            return DialGesture::type(character);
        }
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        const Similarity by = current();
        Proposal proposal = proposalWith(
            ghost_, by,
            [before = workspace().document.committed(), targets = targets_, by,
             assets = workspace().view.scene().assets(), locks = workspace().settings.texturesLocked(),
             label = scaling_ ? tr("Scale") : tr("Rotate")]() -> Proposal {
                Result<Placed> placed = transformSelection(before, *targets, by, factsOf(*assets), locks);
                if (!placed) return {.label = label, .edit = placed.error()};
                return {.label = label, .edit = std::move(placed->topology), .selection = std::move(placed->selection)};
            });
        proposal.overlay.readout = tr("Angle %1°, scale %2", figure(by.angle), std::round(by.scale * 1000) / 1000) +
                                   (by.mirrored ? ", " + tr("mirrored") : "");
        proposal.overlay.dots = {{by.centre, height()}};
        proposal.overlay.trace({by.centre, pointToward(by.centre, bearing_ + by.angle, radius_ * by.scale)},
                               /*closed=*/false, height(), /*guide=*/true);
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return scaling_ ? tr("Move out or in, or type a factor · Tab: rotate · M: mirror · click or Enter: done")
                        : tr("Move around, or type degrees · Tab: scale · M: mirror · click or Enter: done");
    }

private:
    [[nodiscard]] Similarity current() const {
        Similarity by = settled_;
        (scaling_ ? by.scale : by.angle) = value();
        return by;
    }

    double dial(Point point, bool snaps) override {
        const Segment arm{settled_.centre, point};
        if (!start_) {
            start_ = arm;
            bearing_ = arm.angle() - settled_.angle;
        }
        if (!scaling_)
            return std::remainder(stepped(settled_.angle + arm.angle() - start_->angle(), snaps ? 15 : 1), 360);
        const double step = snaps ? 0.125 : 0.01;
        return std::max(step, stepped(settled_.scale + (arm.length() - start_->length()) / radius_, step));
    }

    std::shared_ptr<const Selection> targets_;
    std::shared_ptr<const Ghost::Shape> ghost_;
    bool scaling_;
    /// All but the number that is being dialled.
    Similarity settled_;
    std::optional<Segment> start_;
    double bearing_ = 0;
    double radius_;
};

}  // namespace

GesturePtr curveGesture(const Workspace& workspace) {
    const Level& level = workspace.document.committed().level();
    const Selection targets = workspace.document.targets();
    std::vector<WallSide> sides;
    for (const Item& item : targets) {
        if (item.wall()) sides.push_back(item.side());
    }
    for (const WallSide side : sidesOf(level, targets.sectors())) {
        if (!level.side(side.other())) sides.push_back(side);
    }
    // A platform has no solid walls, so it is its whole outline that bends.
    if (sides.empty()) sides = sidesOf(level, targets.sectors());
    if (sides.empty()) return excused(workspace, tr("Select the walls to curve, or their sector."));
    const Point pointer = planPoint(workspace.tools.pointer().position);
    std::iter_swap(sides.begin(), std::min_element(sides.begin(), sides.end(), [&](WallSide a, WallSide b) {
                       return distance(pointer, level.segment(a).nearest(pointer)) <
                              distance(pointer, level.segment(b).nearest(pointer));
                   }));
    return std::make_unique<CurveGesture>(workspace, sides);
}

GesturePtr insetGesture(const Workspace& workspace) {
    const std::vector<SectorId> sectors = workspace.document.targets().sectors();
    return sectors.empty() ? excused(workspace, tr("Select the sectors to inset or outset."))
                           : std::make_unique<InsetGesture>(workspace, sectors);
}

GesturePtr transformGesture(const Workspace& workspace, bool scaling) {
    const Cargo cargo = cargoOf(workspace.document.committed(), workspace.document.targets());
    const Box bounds = boundsOf(workspace.document.committed().level(), cargo);
    if (bounds.empty()) return excused(workspace, tr("Select what to rotate or scale."));
    return std::make_unique<TransformGesture>(workspace, cargo, bounds, scaling);
}

}  // namespace merlon

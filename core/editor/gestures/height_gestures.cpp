#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/build/grading.h"
#include "core/edit/build/properties.h"
#include "core/editor/commands/selection_commands.h"
#include "core/editor/gestures/gestures.h"
#include "core/editor/gestures/typed_number.h"
#include "core/geometry/shapes.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

/// Drags one point of a floor or ceiling up and down. It snaps to the heights of the sectors around, then to the grid.
class ClimbGesture : public TypingGesture {
public:
    ClimbGesture(const Workspace& workspace, const Pointer& press, const Item& flat, double start)
        : workspace_(workspace), press_(press), start_(start) {
        const Level& level = workspace.document.committed().level();
        for (const WallSide side : sidesOf(level, groundOf(level, {flat.sector()}))) {
            const Sector* across = level.sectors.find(level.sectorOn(side.other()));
            if (!across) continue;
            const FlatKind kind = level.isSlab(flat.sector()) ? FlatKind::Floor : flat.flat().value_or(FlatKind::Floor);
            magnets_.push_back(across->flat(kind).height);
            for (const SectorId slab : *across->slabs) {
                if (slab != flat.sector()) magnets_.push_back(level.sectors[slab].ceiling.height);
            }
        }
    }

    bool update(const Pointer& pointer) override {
        const double raw = std::clamp<double>(start_ + pointer.climbFrom(press_), -kHeightRange, kHeightRange);
        const bool snaps = !pointer.modifiers.control && workspace_.settings.snapping().toGrid;
        const double step = snaps ? std::min(8, workspace_.settings.snapping().grid) : 1;
        double height = std::round(raw / step) * step;
        for (const double magnet : magnets_) {
            if (snaps && std::abs(magnet - raw) < std::abs(height - raw)) height = magnet;
        }
        const double by = std::abs(raw - start_) < step / 2 ? 0 : height - start_;
        return std::exchange(by_, by) != by;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Drag up or down, or type the height · Ctrl: no snapping · Esc: cancel");
    }

protected:
    [[nodiscard]] const Workspace& workspace() const { return workspace_; }
    [[nodiscard]] double by() const { return typed().value_or(start_ + by_) - start_; }
    [[nodiscard]] Overlay overlay() const {
        const Point at = planPoint(press_.position);
        return {.lines = {{{at, press_.position.z()}, {at, press_.position.z() + by()}}},
                .readout = tr("Height %1 (%2)", figure(start_ + by()), (by() < 0 ? "" : "+") + figure(by()))};
    }

private:
    const Workspace& workspace_;
    Pointer press_;
    double start_;
    double by_ = 0;
    std::vector<double> magnets_;
};

class HeightGesture : public ClimbGesture {
public:
    HeightGesture(const Workspace& workspace, const Pointer& press, const Item& flat, FlatKind kind)
        : ClimbGesture(workspace, press, flat,
                       workspace.document.committed().level().sectors[flat.sector()].flat(kind).height),
          flats_(flatsOf(workspace.document.committed().level(), workspace.document.selection(), kind)) {}

    [[nodiscard]] Proposal propose() const override {
        return {.label = tr("Change height"),
                .edit = raiseFlats(workspace().document.committed(), flats_, by()),
                .overlay = overlay()};
    }

private:
    std::vector<Item> flats_;
};

struct Grip {
    Segment edge;
    Overlay::Spot spot;
    double edgeHeight;
};

class TiltGesture : public ClimbGesture {
public:
    TiltGesture(const Workspace& workspace, const Pointer& press, const Item& flat, const Grip& grip)
        : ClimbGesture(workspace, press, flat, grip.edgeHeight), flat_(flat), grip_(grip) {}

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal{.label = tr("Slope"),
                          .edit = tiltFlat(workspace().document.committed(), flat_, grip_.edge, by()),
                          .overlay = overlay()};
        proposal.overlay.handles = {{{grip_.spot.at, grip_.spot.height + by()}, true}};
        return proposal;
    }

private:
    Item flat_;
    Grip grip_;
};

std::vector<Grip> gripsOf(const Workspace& workspace) {
    const Selection& selection = workspace.document.selection();
    const auto kind = selection.size() == 1 && workspace.tools.isSelecting() ? selection.begin()->flat() : std::nullopt;
    const SectorId sector = kind ? selection.begin()->sector() : SectorId();
    if (!kind || !workspace.view.scene().topology().level().sectors.contains(sector) ||
        workspace.view.scene().topology().slopes().isDerived(sector, *kind) ||
        workspace.view.scene().topology().groundOf(sector))
        return {};
    const Plane plane = workspace.view.scene().source().plane(sector, *kind);
    std::vector<Grip> grips;
    for (const Segment& edge : workspace.tools.slopeEdges()) {
        const Point inside = pointToward(edge.middle(), edge.angle() - 90, 6);
        grips.push_back({edge, {inside, plane.heightAt(inside)}, plane.heightAt(edge.middle())});
    }
    return grips;
}

const Grip* gripUnder(const std::vector<Grip>& grips, const Pointer& pointer) {
    const Grip* nearest = nullptr;
    double least = 1.5;
    for (const Grip& grip : grips) {
        const Vector3 sight = lifted(grip.spot.at, grip.spot.height) - pointer.ray.origin;
        const Vector3 along = pointer.ray.direction.normalized();
        const double miss =
            (sight - along * sight.dot(along)).norm() / toUnits(pointer.reachAt(grip.spot.at, grip.spot.height));
        if (pointer.inPlan || sight.dot(along) <= 0 || !(miss < least)) continue;
        nearest = &grip;
        least = miss;
    }
    return nearest;
}

}  // namespace

GesturePtr heightGesture(const Workspace& workspace, const Pointer& press) {
    const auto kind = press.item ? press.item->flat() : std::nullopt;
    return kind ? std::make_unique<HeightGesture>(workspace, press, *press.item, *kind) : nullptr;
}

std::vector<Overlay::Handle> slopeHandlesOf(const Workspace& workspace, const Pointer* pointer) {
    const std::vector<Grip> grips = gripsOf(workspace);
    const Grip* lit = pointer ? gripUnder(grips, *pointer) : nullptr;
    std::vector<Overlay::Handle> handles;
    for (const Grip& grip : grips) handles.push_back({grip.spot, &grip == lit});
    return handles;
}

GesturePtr tiltGesture(const Workspace& workspace, const Pointer& press) {
    const std::vector<Grip> grips = gripsOf(workspace);
    const Grip* grip = gripUnder(grips, press);
    if (!grip) return nullptr;
    Pointer onHandle = press;
    onHandle.position = lifted(grip->spot.at, grip->spot.height);
    return std::make_unique<TiltGesture>(workspace, onHandle, *workspace.document.selection().begin(), *grip);
}

}  // namespace merlon

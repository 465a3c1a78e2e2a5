#include "core/base/words.h"
#include "core/edit/slabs/water.h"
#include "core/editor/aiming.h"
#include "core/editor/gestures/typed_number.h"
#include "core/editor/tool.h"
#include "core/editor/workspace.h"
#include "core/topology/poses.h"

namespace merlon {
namespace {

/// The water comes up to the ground that the pointer is dragged to.
class WaterGesture : public TypingGesture {
public:
    WaterGesture(const Workspace& workspace, const Pointer& press)
        : workspace_(workspace), press_(press), bottom_(groundAimedAt(press)), height_(brimAt(level(), bottom_)) {}

    bool update(const Pointer& pointer) override {
        const Point shore = groundAimedAt(pointer);
        const double ground = std::round(groundUnder(level(), shore));
        const bool isOnTerrain = level().groundOf(level().sectorAt(shore)) != nullptr;
        constexpr double kFreeboard = 8;
        const double wanted = isOnTerrain ? ground : ground - kFreeboard;
        const double height =
            pointer.hasLeft(press_) && wanted > groundUnder(level(), bottom_) ? wanted : brimAt(level(), bottom_);
        return std::exchange(height_, height) != height;
    }

    [[nodiscard]] Proposal propose() const override {
        const double height = typed().value_or(height_);
        const Result<Laid> laid = fillWithWater(level(), bottom_, height, workspace_.view.facts());
        Proposal proposal{.label = tr("Fill with water"),
                          .edit = laid ? Result<Topology>(laid->topology) : laid.error(),
                          .overlay = {.dots = {{bottom_, height}}, .readout = tr("Water up to %1", figure(height))}};
        if (laid) proposal.selection = Selection{laid->slab};
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Let go where the shore is to be, or type the height · Esc: cancel");
    }

private:
    [[nodiscard]] const Topology& level() const { return workspace_.document.committed(); }

    /// Through any water that is there already.
    [[nodiscard]] Point groundAimedAt(const Pointer& pointer) const {
        const std::optional<Vector3> hill =
            pointer.inPlan ? std::nullopt : naturalGroundUnder(level().level(), pointer.ray);
        return hill ? planPoint(*hill) : pointer.on(press_.position.z());
    }

    const Workspace& workspace_;
    Pointer press_;
    Point bottom_;
    double height_;
};

}  // namespace

Tool waterTool() {
    return {.id = "water",
            .name = tr("Fill with Water"),
            .keys = "6",
            .icon = "water",
            .group = Tool::Group::Slabs,
            .hint = tr("Drag from the bottom of a basin up to its shore, or click a pool · Esc: cancel"),
            .press = [](Workspace& workspace, const Pointer& press) {
                return std::make_unique<WaterGesture>(workspace, press);
            }};
}

}  // namespace merlon

#include "core/base/words.h"
#include "core/edit/houses/houses.h"
#include "core/editor/aiming.h"
#include "core/editor/tool.h"
#include "core/editor/tools/drawing.h"
#include "core/editor/workspace.h"
#include "core/geometry/predicates.h"

namespace merlon {
namespace {

/// A rectangle when it starts with a drag. When it starts with a click, it stands in for a stroke.
class ShapeGesture : public SpanGesture {
public:
    enum class Makes : std::uint8_t { Slab, Hole };

    ShapeGesture(const Workspace& workspace, const Pointer& press, Makes makes)
        : SpanGesture(workspace, press), press_(press), makes_(makes) {}

    bool update(const Pointer& pointer) override {
        return stroke_ ? stroke_->update(pointer) : SpanGesture::update(pointer);
    }
    Progress press(const Pointer& pointer) override { return stroke_ ? stroke_->press(pointer) : Progress::Finished; }
    Progress confirm() override { return stroke_ ? stroke_->confirm() : Progress::Finished; }
    Progress stepBack() override { return stroke_ ? stroke_->stepBack() : SpanGesture::stepBack(); }
    bool type(char character) override { return stroke_ ? stroke_->type(character) : SpanGesture::type(character); }

    Progress release(const Pointer& pointer) override {
        if (stroke_) return stroke_->release(pointer);
        if (span().from != span().to) return Progress::Finished;
        stroke_ = strokeGesture(workspace(), press_,
                                [this](const Stroke& stroke, double) { return proposeShape(stroke.points); });
        return Progress::Continues;
    }

    bool adjust(int steps) override {
        lift_ += 8 * steps;
        return makes_ == Makes::Slab;
    }

    [[nodiscard]] Proposal propose() const override {
        if (stroke_) return stroke_->propose();
        Proposal proposal = proposeShape(Stroke::rectangle(span().box()).points);
        const std::string heights = proposal.overlay.readout;
        measureBox(proposal.overlay);
        if (!heights.empty()) proposal.overlay.readout += ", " + heights;
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        if (stroke_) return stroke_->hint();
        return makes_ == Makes::Slab ? tr("+ and -: higher and lower · Shift: square · Esc: cancel") : std::string();
    }

private:
    [[nodiscard]] Proposal proposeShape(std::vector<Point> corners) const {
        if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
        const Topology& level = workspace().document.committed();
        Proposal proposal{.label = makes_ == Makes::Slab ? tr("Draw slab") : tr("Cut hole"),
                          .excuse = makes_ == Makes::Slab ? tr("A slab needs a shape with room in it.")
                                                          : tr("There is no slab there to cut.")};
        proposal.overlay.trace(corners, /*closed=*/true, height());
        if (corners.size() < 3 || doubleArea(corners) == 0) return proposal;
        if (makes_ == Makes::Hole) {
            proposal.edit = cutHole(level, {corners}, height() - 1, height() + 1);
            return proposal;
        }
        Sector slab = slabFor(level, corners, height(), workspace().view.facts());
        for (const FlatKind kind : kFlatKinds) slab.flat(kind).moveTo(slab.flat(kind).height + lift_);
        const Result<Laid> laid = laySlab(level, {corners}, slab);
        proposal.edit = laid ? Result<Topology>(laid->topology) : laid.error();
        if (laid) proposal.selection = Selection{laid->slab};
        proposal.overlay.readout = tr("top at %1", figure(slab.ceiling.height));
        return proposal;
    }

    Pointer press_;
    Makes makes_;
    double lift_ = 0;
    GesturePtr stroke_;
};

Proposal proposeThickWall(const Workspace& workspace, const Stroke& stroke, double height) {
    Proposal proposal{.label = tr("Draw thick wall")};
    proposal.overlay.trace(stroke.points, stroke.closed, height);
    if (stroke.points.size() < 2) return proposal;
    const Result<Outlined> wall = drawThickWall(workspace.document.committed(), stroke.points, kWallThickness, height);
    proposal.edit = wall ? Result<Topology>(wall->topology) : wall.error();
    if (wall) proposal.selection = Selection(std::vector<Item>(wall->sectors.begin(), wall->sectors.end()));
    return proposal;
}

}  // namespace

std::vector<Tool> slabTools() {
    const auto shapeTool = [](ShapeGesture::Makes makes) {
        return [makes](Workspace& workspace, const Pointer& press) {
            return std::make_unique<ShapeGesture>(workspace, press, makes);
        };
    };
    const auto thickWall = [](Workspace& workspace, const Pointer& press) {
        return strokeGesture(workspace, press, [&workspace](const Stroke& stroke, double height) {
            return proposeThickWall(workspace, stroke, height);
        });
    };
    const std::string shapeHint = tr("Drag a rectangle, or click corner after corner · Esc: cancel");
    return {{.id = "slab",
             .name = tr("Draw a Slab"),
             .keys = "Y",
             .icon = "slab",
             .group = Tool::Group::Slabs,
             .hint = shapeHint,
             .press = shapeTool(ShapeGesture::Makes::Slab)},
            {.id = "slab-hole",
             .name = tr("Cut a Hole in a Slab"),
             .keys = "Shift+Z",
             .icon = "slab-hole",
             .group = Tool::Group::Slabs,
             .hint = shapeHint,
             .press = shapeTool(ShapeGesture::Makes::Hole)},
            {.id = "thick-wall",
             .name = tr("Draw a Thick Wall"),
             .keys = "Z",
             .icon = "thick-wall",
             .group = Tool::Group::Slabs,
             .hint = tr("Click where its middle line starts · Esc: cancel"),
             .press = thickWall}};
}

}  // namespace merlon

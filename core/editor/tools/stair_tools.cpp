#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/build/stairs.h"
#include "core/editor/aiming.h"
#include "core/editor/gestures/gestures.h"
#include "core/editor/gestures/typed_number.h"
#include "core/editor/tools/drawing.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

/// What both stair tools share: the count of steps, and a rise that may be typed.
class StairGesture : public SpanGesture {
public:
    StairGesture(const Workspace& workspace, const Pointer& press) : SpanGesture(workspace, press) {
        const Topology& topology = workspace.document.committed();
        const std::optional<Span> under = spanUnder(topology, planPoint(press.position), height() + 1);
        const Sector* sector = topology.level().sectors.find(topology.sectorAt(planPoint(press.position)));
        isOfSlabs_ = sector && (sector->house != 0 || (under && topology.level().isSlab(under->slab)));
    }

    bool adjust(int steps) override {
        steps_ = std::clamp(steps_ + steps, 1, kMostPieces);
        return true;
    }
    bool type(char character) override {
        const bool switches = std::tolower(character) == 's' && holdsSlabs(workspace());
        isOfSlabs_ ^= switches;
        return switches || rise_.take(character);
    }
    Progress stepBack() override {
        rise_.stepBack();
        return Progress::Continues;
    }

protected:
    [[nodiscard]] Proposal proposeStair(Stair stair) const {
        stair.steps = steps_;
        stair.rise = rise_.value();
        if (isOfSlabs_) stair.storey = height();
        Proposal proposal{.label = tr("Draw stair")};
        Result<BuiltStair> built = buildStair(workspace().document.committed(), stair);
        const std::vector<Segment> edges = stair.edges();
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const double top = height() + (built ? built->rise : 0) * static_cast<double>(i);
            if (i == 0 || !built) proposal.overlay.trace({edges[i].from, edges[i].to}, /*closed=*/false, top);
            if (i > 0)
                proposal.overlay.trace({edges[i - 1].middle(), edges[i].middle()}, /*closed=*/false, top,
                                       /*guide=*/true);
        }
        proposal.overlay.measure(stair.foot.reversed(), /*withAngle=*/false);
        if (!built) {
            proposal.edit = built.error();
            return proposal;
        }
        proposal.overlay.readout =
            tr("Steps: %1, rise %2, tread %3", steps_, figure(built->rise), figure(stair.length / steps_));
        if (stair.turn != 0) proposal.overlay.readout += ", " + tr("turn %1°", figure(std::abs(stair.turn)));
        proposal.selection = Selection(std::vector<Item>(built->sectors.begin(), built->sectors.end()));
        proposal.edit = std::move(built->topology);
        return proposal;
    }

private:
    int steps_ = 8;
    TypedNumber rise_;
    bool isOfSlabs_ = false;
};

class StraightStairGesture : public StairGesture {
public:
    using StairGesture::StairGesture;

    bool type(char character) override {
        crosswise_ ^= character == '\t';
        return character == '\t' || StairGesture::type(character);
    }

    [[nodiscard]] Proposal propose() const override {
        const auto [from, to] = span();
        const bool eastwards = (std::abs(to.x - from.x) > std::abs(to.y - from.y)) != crosswise_;
        const Segment foot{from, eastwards ? Point{from.x, to.y} : Point{to.x, from.y}};
        Proposal proposal = proposeStair(Stair::toward(foot, foot.middle() + (to - foot.to)));
        const Segment flank{foot.to, to};
        proposal.overlay.measure(leftOf(flank, from) > 0 ? flank.reversed() : flank, /*withAngle=*/false);
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("+ and -: steps · type the rise · S: of slabs · Tab: climb the other way across · Esc: cancel");
    }

private:
    bool crosswise_ = false;
};

class CurvedStairGesture : public StairGesture {
public:
    using StairGesture::StairGesture;

    bool update(const Pointer& pointer) override {
        if (!head_) return StairGesture::update(pointer);
        const Point head =
            pointer.modifiers.control ? pointer.on(height()) : snapped(workspace(), pointer, height()).at;
        // Swinging round past the end of the foot carries the stair on, and only crossing the foot turns it about.
        const bool beside = distance(head, span().middle()) > span().length();
        const double side = leftOf(span(), head);
        if (side != 0 && (!beside || leaving_ == 0)) leaving_ = side;
        return std::exchange(*head_, head) != head;
    }

    Progress press(const Pointer& pointer) override { return head_ ? Progress::Finished : release(pointer); }
    Progress release(const Pointer& /*pointer*/) override {
        if (!head_ && span().from != span().to) head_ = span().middle();
        return Progress::Continues;
    }

    [[nodiscard]] Proposal propose() const override {
        if (head_ && leaving_ != 0) {
            const Segment foot = leaving_ > 0 ? span() : span().reversed();
            const Stair stair = Stair::toward(foot, *head_, leftOf(foot, *head_) < 0);
            const WallId wall = workspace().document.committed().walls().nearest(*head_, kUnit);
            return proposeStair(wall ? stair.endingOn(workspace().document.committed().level().segment(wall)) : stair);
        }
        Proposal proposal;
        proposal.overlay.trace({span().from, span().to}, /*closed=*/false, height());
        proposal.overlay.measure(span(), /*withAngle=*/true);
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return head_ ? tr("Click where it ends · + and -: steps · type the rise (0 makes a hall) · Esc: cancel")
                     : std::string();
    }

private:
    /// Where the middle of the stair ends, once its foot is drawn.
    std::optional<Point> head_;
    /// Positive when it leaves the foot to the left.
    double leaving_ = 0;
};

}  // namespace

Tool stairTool() {
    return {.id = "stair",
            .name = tr("Draw a Stair"),
            .keys = "U",
            .icon = "stair",
            .hint = tr("Drag from a corner of the foot to the far corner of the head · Esc: cancel"),
            .press = [](Workspace& workspace, const Pointer& press) {
                return std::make_unique<StraightStairGesture>(workspace, press);
            }};
}

Tool curvedStairTool() {
    return {.id = "curved-stair",
            .name = tr("Draw a Curved Stair or Hall"),
            .keys = "Shift+U",
            .icon = "curved-stair",
            .hint = tr("Drag along the edge of the first step · Esc: cancel"),
            .press = [](Workspace& workspace, const Pointer& press) {
                return std::make_unique<CurvedStairGesture>(workspace, press);
            }};
}

}  // namespace merlon

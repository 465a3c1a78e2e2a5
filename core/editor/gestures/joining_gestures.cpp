#include <algorithm>

#include "core/base/rounding.h"
#include "core/base/words.h"
#include "core/edit/build/bridge.h"
#include "core/edit/build/grids_and_bevels.h"
#include "core/editor/gestures/dial_gesture.h"
#include "core/editor/gestures/gestures.h"
#include "core/geometry/shapes.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

class BevelGesture : public DialGesture {
public:
    BevelGesture(const Workspace& workspace, std::vector<VertexId> corners)
        : DialGesture(workspace, workspace.document.committed().level().vertices[corners[0]].at),
          corners_(std::move(corners)) {
        startAgainFrom(kUsualSize);
    }

    bool adjust(int steps) override {
        pieces_ = std::clamp(pieces_ + steps, 1, kMostPieces);
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        return {.label = tr("Bevel corners"),
                .edit = bevelCorners(workspace().document.committed(), corners_, value(), pieces_),
                .overlay = {.readout = tr("Bevel %1, pieces: %2", figure(value()), pieces_)}};
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Move away from the corner, or type a size · + and -: rounder · click or Enter: done · Esc: cancel");
    }

private:
    static constexpr double kUsualSize = 16;

    double dial(Point point, bool snaps) override {
        double least = kCoordinateRange;
        for (const VertexId id : corners_)
            least = std::min(least, distance(point, workspace().document.committed().level().vertices[id].at));
        const double step = snaps ? std::min(8, workspace().settings.snapping().grid) : 1;
        return std::max(step, stepped(least, step));
    }

    std::vector<VertexId> corners_;
    int pieces_ = 1;
};

class BridgeGesture : public TypingGesture {
public:
    BridgeGesture(const Workspace& workspace, std::vector<WallId> walls, int pieces)
        : TypingGesture(/*takesMinusFirst=*/false), workspace_(workspace), walls_(std::move(walls)), pieces_(pieces) {}

    bool update(const Pointer& /*pointer*/) override { return false; }

    bool adjust(int steps) override {
        pieces_ = std::clamp(pieces_ + steps, 1, kMostPieces);
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        const Result<BuiltBridge> built =
            bridgeWalls(workspace_.document.committed(), walls_, static_cast<int>(typed().value_or(pieces_)));
        if (!built) return {.label = tr("Bridge"), .edit = built.error()};
        return {.label = tr("Bridge"),
                .edit = built->topology,
                .selection = Selection(std::vector<Item>(built->sectors.begin(), built->sectors.end())),
                .overlay = {.readout = tr("Pieces: %1", built->pieces)}};
    }

    [[nodiscard]] std::string hint() const override {
        return tr("+ and -, or type: pieces · click or Enter: done · Esc: cancel");
    }

private:
    const Workspace& workspace_;
    std::vector<WallId> walls_;
    int pieces_;
};

}  // namespace

GesturePtr bevelGesture(const Workspace& workspace) {
    const Topology& level = workspace.document.committed();
    const Selection targets = workspace.document.targets();
    std::vector<WallId> walls = targets.walls();
    for (const WallSide side : sidesOf(level.level(), targets.sectors())) walls.push_back(side.wall);
    std::vector<VertexId> vertices = targets.vertices();
    for (const WallId id : walls)
        vertices.insert(vertices.end(), {level.level().walls[id].from, level.level().walls[id].to});
    vertices = cornersAmong(level, vertices);
    if (vertices.empty())
        return excused(workspace,
                       tr("Select the corners to bevel, or their sector. A corner is where just two walls meet."));
    return std::make_unique<BevelGesture>(workspace, vertices);
}

GesturePtr bridgeGesture(const Workspace& workspace) {
    const std::vector<WallId> walls = workspace.document.selection().walls();
    if (walls.size() < 2) return excused(workspace, tr("Select the two walls, or runs of walls, to bridge."));
    const Result<BuiltBridge> usual = bridgeWalls(workspace.document.committed(), walls, std::nullopt);
    if (!usual) return excused(workspace, usual.error().in(tr("Bridge")).message);
    return std::make_unique<BridgeGesture>(workspace, walls, usual->pieces);
}

}  // namespace merlon

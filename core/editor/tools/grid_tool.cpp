#include <algorithm>

#include "core/base/words.h"
#include "core/edit/build/grids_and_bevels.h"
#include "core/editor/tool.h"
#include "core/editor/tools/drawing.h"
#include "core/editor/workspace.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

class GridGesture : public SpanGesture {
public:
    using SpanGesture::SpanGesture;

    bool adjust(int steps) override {
        cell_ = std::clamp(std::ldexp(cell_, steps), 4.0, 4096.0);
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        const Box box = span().box();
        const auto cellsIn = [&](Fixed length) {
            return std::clamp(static_cast<int>(std::lround(toUnits(length) / cell_)), 1, kMostCells);
        };
        const int columns = cellsIn(box.max.x - box.min.x);
        const int rows = cellsIn(box.max.y - box.min.y);
        Proposal proposal{.label = tr("Draw grid"),
                          .edit = drawGrid(workspace().document.committed(), box, columns, rows),
                          .excuse = tr("Nothing was drawn: a grid needs a width and a height.")};
        const std::vector<Point> outline = Stroke::rectangle(box).points;
        proposal.overlay.trace(outline, /*closed=*/true, height());
        measureBox(proposal.overlay);
        proposal.overlay.readout += ", " + tr("cells: %1 by %2", columns, rows);
        if (!*proposal.edit) return proposal;
        std::vector<Item> cells;
        for (const FaceId id : facesWithin(**proposal.edit, outline))
            cells.emplace_back((*proposal.edit)->face(id).sector);
        proposal.selection = Selection(cells);
        return proposal;
    }

private:
    /// That of a flat, so that each cell shows one.
    double cell_ = 64;
};

}  // namespace

Tool gridTool() {
    return {.id = "grid",
            .name = tr("Draw a Grid"),
            .keys = "H",
            .icon = "grid",
            .hint = tr("Drag from corner to corner · + and -: size of the cells · Shift: square · Esc: cancel"),
            .press = [](Workspace& workspace, const Pointer& press) {
                return std::make_unique<GridGesture>(workspace, press);
            }};
}

}  // namespace merlon

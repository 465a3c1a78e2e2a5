#pragma once

#include <QPainter>

#include "core/render/ghost.h"
#include "widgets/plan/plan_layer.h"

namespace merlon {

/// Paints a tool's ghost. While that only shifts, so does its picture, whatever its size.
class GhostPainter {
public:
    /// Over all of a plan of that size.
    void paint(QPainter& painter, const std::optional<Ghost>& ghost, const PlanView& view, QSize size);

private:
    PlanLayer layer_{QImage::Format_ARGB32_Premultiplied};
    /// What the layer shows: the ghost without its shift.
    Ghost drawn_;
};

/// The bare walls of a level that has no scene yet.
void paintBareWalls(QPainter& painter, const Level& level, const PlanView& view);

}  // namespace merlon

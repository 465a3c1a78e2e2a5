#include "widgets/plan/plan_outlines.h"

#include "widgets/framework/theme.h"
#include "widgets/plan/strokes.h"

namespace merlon {
namespace {

QPointF placeIn(const PlanView& view, Point point) {
    return {view.column(toUnits(point.x)), view.row(toUnits(point.y))};
}

void paintGhostPart(QImage& image, const QRect& pixels, const Ghost& ghost, const PlanView& view) {
    constexpr double kObjectReach = 2;
    const qreal ratio = image.devicePixelRatio();
    const QRectF part(QPointF(pixels.topLeft()) / ratio, QSizeF(pixels.size()) / ratio);
    const QRectF near = part.adjusted(-kObjectReach, -kObjectReach, kObjectReach, kObjectReach);
    const Box box =
        Box::of(pointAt(view.x(near.left()), view.y(near.bottom())), pointAt(view.x(near.right()), view.y(near.top())));
    const bool isTurned = !ghost.by.onlyShifts();
    const auto placed = [&](Point point) { return isTurned ? ghost.by(point) : point; };

    QList<QLineF> openings;
    QList<QLineF> solids;
    for (const Ghost::Shape::Wall& wall : ghost.shape->walls) {
        const Segment line{placed(wall.line.from), placed(wall.line.to)};
        if (line.box().touches(box))
            (wall.isOpening ? openings : solids).push_back({placeIn(view, line.from), placeIn(view, line.to)});
    }
    QPainter painter(&image);
    painter.setClipRect(part);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.fillRect(part, Qt::transparent);
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(withAlpha(theme().active, 140), 0));
    painter.drawLines(openings);
    painter.setPen(QPen(theme().active, 0));
    painter.drawLines(solids);
    for (const Point object : ghost.shape->objects) {
        if (box.contains(placed(object)))
            painter.fillRect(square(placeIn(view, placed(object)), kObjectReach), theme().active);
    }
}

}  // namespace

void GhostPainter::paint(QPainter& painter, const std::optional<Ghost>& ghost, const PlanView& view, QSize size) {
    Ghost unshifted = ghost.value_or(Ghost());
    const Point shift = std::exchange(unshifted.by.shift, {});
    if (std::exchange(drawn_, unshifted) != unshifted) layer_.invalidate();
    if (!ghost) return layer_.clear();

    const qreal ratio = painter.device()->devicePixelRatioF();
    const auto inWholePixels = [&](Fixed length) {
        return std::round(toUnits(length) * view.pixelsPerUnit * ratio) / ratio / view.pixelsPerUnit;
    };
    const PlanView shifted{view.west - inWholePixels(shift.x), view.north - inWholePixels(shift.y), view.pixelsPerUnit};
    painter.drawImage(0, 0, layer_.refreshed(shifted, size, ratio, [&](QImage& image, const QRect& pixels) {
        paintGhostPart(image, pixels, drawn_, shifted);
    }));
    QList<QLineF> ties;
    for (const Segment& tie : ghost->shape->ties)
        ties.push_back({placeIn(view, tie.from), placeIn(view, ghost->by(tie.to))});
    painter.setPen(QPen(withAlpha(theme().active, 140), 0));
    painter.drawLines(ties);
}

void paintBareWalls(QPainter& painter, const Level& level, const PlanView& view) {
    QList<QLineF> openings;
    QList<QLineF> solids;
    for (const auto& [id, wall] : level.walls) {
        const auto [from, to] = level.segment(id);
        (wall.isOpening() ? openings : solids).push_back({placeIn(view, from), placeIn(view, to)});
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(withAlpha(theme().opening, 150), 0));
    painter.drawLines(openings);
    painter.setPen(QPen(theme().solidWall, 0));
    painter.drawLines(solids);
}

}  // namespace merlon

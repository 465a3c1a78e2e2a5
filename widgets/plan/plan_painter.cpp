#include "widgets/plan/plan_painter.h"

#include <QPainterPath>
#include <QtMath>

#include "core/topology/layers.h"
#include "core/topology/queries.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"
#include "widgets/plan/strokes.h"

namespace merlon {

PlanPainter::PlanPainter(QPainter& painter, const Workspace& workspace, const PlanView& view, const QRectF& area)
    : painter_(painter),
      workspace_(workspace),
      topology_(workspace.view.scene().topology()),
      level_(topology_.level()),
      view_(view),
      area_(area) {
    const QRectF wider = area.adjusted(-kBleed, -kBleed, kBleed, kBleed);
    box_ = Box::of(pointAt(view.x(wider.left()), view.y(wider.bottom())),
                   pointAt(view.x(wider.right()), view.y(wider.top())));
    painter.setRenderHint(QPainter::Antialiasing);
}

QLineF PlanPainter::lineOf(const Segment& segment) const {
    const QLineF whole(at(segment.from), at(segment.to));
    constexpr double kMargin = 4096;
    double first = 0;
    double last = 1;
    const auto trim = [&](double start, double step, double low, double high) {
        if (step == 0) return;
        const double toLow = (low - kMargin - start) / step;
        const double toHigh = (high + kMargin - start) / step;
        first = std::max(first, std::min(toLow, toHigh));
        last = std::min(last, std::max(toLow, toHigh));
    };
    trim(whole.x1(), whole.dx(), area_.left(), area_.right());
    trim(whole.y1(), whole.dy(), area_.top(), area_.bottom());
    return {whole.pointAt(first), whole.pointAt(std::max(first, last))};
}

void PlanPainter::paintShapes(const DebugDraw& shapes) {
    for (const auto& [from, to, third, style] : shapes.elements()) {
        Bounds bounds;
        for (const Float3& corner : {from, to, third.value_or(to)}) bounds.add(corner);
        if (!bounds.plan().touches(box_)) continue;
        // Smoothed edges would show as seams between triangles.
        painter_.setRenderHint(QPainter::Antialiasing, !third);
        const QColor colour = QColor::fromRgba(style.colour);
        painter_.setPen(third ? QPen(Qt::NoPen)
                              : QPen(colour, shapes.elements().size() > 1500 || style.width <= 1 ? 0 : style.width));
        painter_.setBrush(colour);
        if (third) painter_.drawPolygon(QPolygonF({at(from), at(to), at(*third)}));
        if (!third) painter_.drawLine(lineOf({planPoint(vectorOf(from)), planPoint(vectorOf(to))}));
    }
    painter_.setRenderHint(QPainter::Antialiasing);
}

void PlanPainter::paintGrid() {
    constexpr double kClosestLines = 7;
    std::int64_t step = workspace_.settings.snapping().grid;
    while (static_cast<double>(step) * view_.pixelsPerUnit < kClosestLines) step *= 2;
    // Flats are laid on the 64 grid, so that is the one to stress while it can be seen.
    const std::int64_t major = step < 64 ? 64 : step * 4;
    const double ratio = painter_.device()->devicePixelRatioF();
    const auto lines = [&](Fixed low, Fixed high, const auto& paint) {
        for (std::int64_t unit = rounded(low / kUnit, step) - step; unit <= high / kUnit + step; unit += step) {
            const QColor colour = [&]() -> QColor {
                if (unit == 0) return theme().axis;
                return unit % major == 0 ? theme().majorGrid : theme().grid;
            }();
            paint(static_cast<double>(unit), colour);
        }
    };
    // A line on the very edge of a pixel must fall the same way in each part of a plan that is panned.
    constexpr double kNudge = 1e-4;
    const auto crisp = [&](double place) { return std::floor(place * ratio + kNudge) / ratio; };
    painter_.setRenderHint(QPainter::Antialiasing, false);
    lines(box_.min.x, box_.max.x, [&](double x, const QColor& colour) {
        painter_.fillRect(QRectF(crisp(view_.column(x)), area_.top(), 1 / ratio, area_.height()), colour);
    });
    lines(box_.min.y, box_.max.y, [&](double y, const QColor& colour) {
        painter_.fillRect(QRectF(area_.left(), crisp(view_.row(y)), area_.width(), 1 / ratio), colour);
    });
    painter_.setRenderHint(QPainter::Antialiasing);
}

void PlanPainter::paintWalls() {
    QList<QLineF> openings;
    QList<QLineF> solids;
    QList<QLineF> actions;
    QList<QLineF> ticks;
    QList<QLineF> fences;
    QList<QLineF> locked;
    QList<QLineF> elsewhere;
    std::vector<Point> corners;
    const double zoom = view_.pixelsPerUnit;
    const bool showsCorners = zoom >= 0.45 || workspace_.settings.filter() == Item::Kind::Vertex;
    topology_.walls().touching(box_, [&](WallId id, const Segment& segment) {
        const Wall& wall = level_.walls[id];
        if (isUntouchable(topology_, id)) {
            if (!isHidden(topology_, id)) locked.push_back(lineOf(segment));
            return;
        }
        if (isOffStorey(topology_, id, workspace_.view.scene().storey())) return elsewhere.push_back(lineOf(segment));
        const bool isFaint = level_.isHorizon(id) || (wall.isOpening() && !wall.closed);
        auto& plain = isFaint ? openings : solids;
        (wall.action.special != 0 ? actions : plain).push_back(lineOf(segment));
        if (wall.has(kBlocking) && wall.isOpening() && !wall.closed &&
            level_.terrainOf(level_.sectorOn({id, Facing::Front})))
            fences.push_back(lineOf(segment));
        if (showsCorners) corners.insert(corners.end(), {segment.from, segment.to});
        if (zoom < 0.45 || segment.length() * zoom < 28) return;
        const QPointF middle = at(segment.middle());
        ticks.push_back({middle, middle + toward(segment.angle() - 90, 4.5)});
    });
    // Qt strokes lines one device pixel wide many times faster than any others.
    const auto stroke = [&](const QList<QLineF>& lines, const QColor& colour, double width) {
        painter_.setPen(zoom < 0.3 || width <= 1 ? QPen(colour, 0) : QPen(colour, width));
        painter_.drawLines(lines);
    };
    stroke(elsewhere, withAlpha(theme().opening, 50), 1);
    stroke(locked, withAlpha(theme().opening, 110), 1);
    stroke(ticks, theme().opening, 1);
    stroke(openings, withAlpha(theme().opening, zoom < 0.2 ? 150 : 255), 1);
    stroke(solids, theme().solidWall, 1.6);
    painter_.setPen(QPen(theme().solidWall, 1.6, Qt::DashLine));
    painter_.drawLines(fences);
    stroke(actions, theme().actionWall, 1.6);
    for (const Point corner : corners) painter_.fillRect(square(at(corner), zoom < 1 ? 1.5 : 2), theme().solidWall);
}

void PlanPainter::paintItems(const Selection& items, const QColor& colour, int fillAlpha) {
    const Selection present = items.existingIn(level_);
    QList<QLineF> lines;
    std::vector<SectorId> sectors = hostsOf(topology_, present.sectors());
    for (const SectorId id : present.sectors()) sectors.push_back(id);
    for (const Area* area : areasOf(topology_, sectors)) {
        if (!area->rings[0]->box.touches(box_)) continue;
        QPainterPath path;
        for (const RingPtr& ring : area->rings) {
            QPolygonF polygon;
            for (std::size_t i = 0; i < ring->points.size(); ++i) {
                polygon.push_back(at(ring->points[i]));
                if (ring->segment(i).box().touches(box_)) lines.push_back(lineOf(ring->segment(i)));
            }
            path.addPolygon(polygon);
        }
        painter_.setRenderHint(QPainter::Antialiasing, false);
        if (!level_.isOpenGround(area->sector) || fillAlpha > 20) painter_.fillPath(path, withAlpha(colour, fillAlpha));
        painter_.setRenderHint(QPainter::Antialiasing);
    }
    for (const WallId wall : present.walls()) {
        if (level_.segment(wall).box().touches(box_)) lines.push_back(lineOf(level_.segment(wall)));
    }
    const bool areMany = items.size() > ToolBox::kManyItems;
    painter_.setPen(areMany || lines.size() > 1500 ? QPen(colour, 0) : QPen(colour, 2.4));
    painter_.drawLines(lines);
    for (const VertexId vertex : present.vertices())
        painter_.fillRect(square(at(level_.vertices[vertex].at), areMany ? 2 : 4), colour);
    painter_.setPen(pen(colour, areMany ? 0 : 2));
    painter_.setBrush(withAlpha(colour, fillAlpha));
    for (const ObjectId id : present.objects()) {
        if (level_.objects[id].component(component::kModel)) continue;
        const double radius = radiusOf(level_.objects[id]) + (areMany ? 0 : 2);
        if (box_.grown(256 * kUnit).contains(level_.objects[id].at))
            painter_.drawRect(square(at(level_.objects[id].at), radius));
    }
}

QPointF PlanPainter::cameraMark(const Camera& camera, const PlanView& view, const QRectF& area) {
    constexpr double kInset = 8;
    return {std::max(area.left() + kInset, std::min(view.column(camera.position.x()), area.right() - kInset)),
            std::max(area.top() + kInset, std::min(view.row(camera.position.y()), area.bottom() - kInset))};
}

void PlanPainter::paintCamera(bool lit) {
    const Camera& camera = workspace_.view.camera();
    const QPointF eye = cameraMark(camera, view_, area_);
    const double spread = qRadiansToDegrees(std::atan(camera.halfWidth()));
    QPainterPath cone(eye);
    cone.arcTo(square(eye, kCameraReach), camera.yaw - spread, 2 * spread);
    QRadialGradient beam(eye, kCameraReach);
    beam.setColorAt(0, withAlpha(theme().camera, 150));
    beam.setColorAt(1, withAlpha(theme().camera, 0));
    painter_.fillPath(cone, beam);
    painter_.setPen(pen(theme().canvas, 1.5));
    painter_.setBrush(lit ? theme().hover : theme().camera);
    painter_.drawEllipse(eye, 6, 6);
}

void PlanPainter::paintArrows(const std::vector<Segment>& arrows) {
    for (const Segment& arrow : arrows) {
        if (!arrow.box().touches(box_)) continue;
        const QPointF tip = at(arrow.to);
        const double size = std::clamp(arrow.length() * view_.pixelsPerUnit * 0.6, 5.0, 11.0);
        const std::array head{tip, tip + toward(arrow.angle() + 155, size), tip + toward(arrow.angle() - 155, size)};
        painter_.setPen(pen(theme().actionWall, arrows.size() > 200 ? 0 : 1.6));
        painter_.setBrush(theme().actionWall);
        painter_.drawLine(lineOf(arrow));
        painter_.drawPolygon(head.data(), head.size());
    }
}

void PlanPainter::paintOverlay() {
    const Overlay& overlay = workspace_.tools.overlay();
    paintShapes(overlay.shapes);
    paintShapes(workspace_.view.debug());
    for (const Overlay::Line& line : overlay.lines) {
        painter_.setPen(line.guide ? pen(theme().hover, 1.2, Qt::DashLine) : pen(theme().active, 2.2));
        painter_.drawLine(lineOf({line.from.at, line.to.at}));
    }
    painter_.setPen(pen(theme().canvas, 1));
    painter_.setBrush(theme().active);
    for (const Overlay::Spot& dot : overlay.dots) painter_.drawEllipse(at(dot.at), 4, 4);
    if (overlay.box) {
        painter_.setPen(pen(theme().accent, 1));
        painter_.setBrush(withAlpha(theme().accent, 28));
        painter_.drawRect(QRectF(at(overlay.box->min), at(overlay.box->max)).normalized());
    }
    QRegion taken;
    for (auto label = overlay.labels.rbegin(); label != overlay.labels.rend(); ++label) paintLabel(*label, taken);
}

void PlanPainter::paintLabel(const Overlay::Label& label, QRegion& taken) {
    const QString text = qs(label.text);
    QRectF plate(QPointF(), painter_.fontMetrics().size(Qt::TextSingleLine, text) + QSize(10, 3));
    const QPointF aside = toward(label.along.angle() + 90, 1);
    const double clearance = 7 + (std::abs(aside.x()) * plate.width() + std::abs(aside.y()) * plate.height()) / 2;
    plate.moveCenter(at(label.along.middle()) + aside * clearance);
    plate.moveLeft(std::round(std::max(area_.left() + 2, std::min(plate.left(), area_.right() - plate.width() - 2))));
    plate.moveTop(std::round(std::max(area_.top() + 2, std::min(plate.top(), area_.bottom() - plate.height() - 2))));
    if (taken.intersects(plate.toRect())) return;
    taken += plate.toRect();
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(withAlpha(theme().panel, 225));
    painter_.drawRoundedRect(plate, 4, 4);
    painter_.setPen(theme().text);
    painter_.drawText(plate, Qt::AlignCenter, text);
}

}  // namespace merlon

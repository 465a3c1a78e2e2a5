#include "widgets/plan/plan_layer.h"

#include <QtMath>
#include <cstring>

namespace merlon {

void PlanLayer::invalidate(const Box& area, double margin) {
    const qreal ratio = image_.devicePixelRatio();
    const auto pixelOf = [&](Point point) {
        return QPointF(view_.column(toUnits(point.x)), view_.row(toUnits(point.y))) * ratio;
    };
    const QRectF pixels = QRectF(pixelOf(area.min), pixelOf(area.max)).normalized();
    const double reach = margin * ratio;
    stale_ |= pixels.adjusted(-reach, -reach, reach, reach).intersected(image_.rect()).toAlignedRect();
}

const QImage& PlanLayer::refreshed(const PlanView& view, QSize size, qreal ratio, const Paint& paint) {
    const QSize pixels(qCeil(size.width() * ratio), qCeil(size.height() * ratio));
    if (image_.size() != pixels || image_.devicePixelRatio() != ratio) {
        image_ = QImage(pixels, format_);
        image_.setDevicePixelRatio(ratio);
        isAllStale_ = true;
    }
    follow(view);
    const QRegion wanted = isAllStale_ ? QRegion(image_.rect()) : (uncovered_ + stale_) & image_.rect();
    for (const QRect& part : wanted) paint(image_, part);
    isAllStale_ = false;
    stale_ = {};
    uncovered_ = {};
    return image_;
}

void PlanLayer::follow(const PlanView& view) {
    const PlanView old = std::exchange(view_, view);
    if (isAllStale_ || old == view) return;
    constexpr double kUnnoticed = 1e-3;
    const QPointF by = QPointF(view.column(old.west), view.row(old.north)) * image_.devicePixelRatio();
    const bool overlaps = std::abs(by.x()) < image_.width() - 1 && std::abs(by.y()) < image_.height() - 1;
    isAllStale_ =
        old.pixelsPerUnit != view.pixelsPerUnit || !overlaps || (by - by.toPoint()).manhattanLength() > kUnnoticed;
    if (!isAllStale_) slide(by.toPoint());
}

void PlanLayer::slide(QPoint by) {
    const QRect kept = image_.rect() & image_.rect().translated(by);
    for (int i = 0; i < kept.height(); ++i) {
        // No row may be written over before it has been moved.
        const int row = by.y() > 0 ? kept.bottom() - i : kept.top() + i;
        std::memmove(reinterpret_cast<QRgb*>(image_.scanLine(row)) + kept.left(),
                     reinterpret_cast<const QRgb*>(image_.constScanLine(row - by.y())) + kept.left() - by.x(),
                     sizeof(QRgb) * kept.width());
    }
    stale_.translate(by);
    uncovered_ = QRegion(image_.rect()) - kept;
}

}  // namespace merlon

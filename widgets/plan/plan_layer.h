#pragma once

#include <QImage>
#include <QRegion>
#include <functional>

#include "core/render/plan_picture.h"

namespace merlon {

/// A picture of the plan that is kept between paints. Only what is out of date is painted again, and when the view has
/// slid by whole pixels, only what has come into it.
class PlanLayer {
public:
    /// Paints those of the image's pixels, over whatever they held.
    using Paint = std::function<void(QImage& image, const QRect& pixels)>;

    explicit PlanLayer(QImage::Format format) : format_(format) {}

    void invalidate() { isAllStale_ = true; }
    /// That part of the plan, and so many logical pixels round it.
    void invalidate(const Box& area, double margin);
    [[nodiscard]] bool isAllStale() const { return isAllStale_; }
    /// Frees the picture.
    void clear() { image_ = {}; }

    /// The size is in logical pixels, each of which is `ratio` pixels of the image wide.
    const QImage& refreshed(const PlanView& view, QSize size, qreal ratio, const Paint& paint);

private:
    void follow(const PlanView& view);
    void slide(QPoint by);

    QImage::Format format_;
    QImage image_;
    PlanView view_;
    bool isAllStale_ = true;
    /// In the image's pixels.
    QRect stale_;
    QRegion uncovered_;
};

}  // namespace merlon

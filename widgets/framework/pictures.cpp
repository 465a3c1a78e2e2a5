#include "widgets/framework/pictures.h"

#include <QPainter>

#include "core/scene/markers.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"

namespace merlon {

QPixmap thumbnail(const Texture& texture, int side, qreal pixelRatio) {
    const Image& image = texture.image();
    const QImage view(reinterpret_cast<const uchar*>(image.pixels.data()), image.width, image.height,
                      QImage::Format_ARGB32);
    const int pixels = qRound(side * pixelRatio);
    const bool shrinks = std::max(image.width, image.height) > pixels;
    const QImage fitted =
        view.scaled(pixels, pixels, Qt::KeepAspectRatio, shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
    QPixmap picture(pixels, pixels);
    picture.fill(Qt::transparent);
    QPainter(&picture).drawImage((pixels - fitted.width()) / 2, (pixels - fitted.height()) / 2, fitted);
    picture.setDevicePixelRatio(pixelRatio);
    return picture;
}

QPixmap thumbnail(const Level& level, int side, qreal pixelRatio) {
    QPixmap picture(QSize(side, side) * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(theme().canvas);
    const Box bounds = level.bounds();
    if (bounds.empty()) return picture;
    const Point size = bounds.max - bounds.min;
    const double zoom = 0.92 * side / std::max(1.0, toUnits(std::max(size.x, size.y)));
    const auto at = [&](Point point) {
        const Point offset = point - bounds.centre();
        return QPointF(side / 2.0 + toUnits(offset.x) * zoom, side / 2.0 - toUnits(offset.y) * zoom);
    };
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [id, wall] : level.walls) {
        painter.setPen(QPen(wall.isOpening() ? withAlpha(theme().opening, 110) : theme().solidWall, 0));
        painter.drawLine(at(level.segment(id).from), at(level.segment(id).to));
    }
    return picture;
}

QPixmap thingPicture(int type, const Assets& assets, int side, qreal pixelRatio) {
    if (const SpriteLibrary::Views* views = assets.sprites.views(assets.definitions.thing(type).sprite))
        return thumbnail(*views->front().texture, side, pixelRatio);
    const Marker marker = markerOf({.thing = Thing{type}}, assets.definitions);
    QPixmap picture(QSize(side, side) * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    const QRect inner = QRect(0, 0, side, side).adjusted(side / 6, side / 6, -side / 6, -side / 6);
    if (marker.icon.empty()) painter.fillRect(inner, withAlpha(QColor(marker.colour), 140));
    icon(qs(std::string(marker.icon))).paint(&painter, inner);
    return picture;
}

QIcon untintedIcon(const QPixmap& picture) {
    QIcon plain(picture);
    plain.addPixmap(picture, QIcon::Selected);
    return plain;
}

}  // namespace merlon

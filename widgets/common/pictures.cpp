#include "widgets/common/pictures.h"

#include <QPainter>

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

}  // namespace merlon

#include "core/formats/image/image_codec.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <mutex>
#include <set>

#include "core/base/text.h"
#include "core/formats/image/tga.h"
#include "core/formats/refusal.h"

namespace merlon {

bool isPngOrJpeg(std::string_view bytes) {
    return bytes.starts_with("\x89PNG\r\n") || bytes.starts_with("\xFF\xD8\xFF");
}

bool isImageExtension(std::string_view extension) {
    static const std::set<std::string> known{"png", "jpg", "jpeg", "bmp", "tga", "gif", "webp"};
    return known.contains(lowerCase(extension));
}

Result<Image> decodeImage(std::string_view bytes, std::string_view extension) {
    return decodeImage(bytes, extension, Image::kLargestSide);
}

Result<Image> decodeImage(std::string_view bytes, std::string_view extension, int largestSide) {
    if (lowerCase(extension) == "tga" && !isPngOrJpeg(bytes))
        return refusalsAsErrors([&] { return readTga(bytes, largestSide); });
    // Qt's own limit is below ours.
    static std::once_flag raised;
    std::call_once(raised, [] { QImageReader::setAllocationLimit(600); });
    QByteArray data = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    QBuffer buffer(&data);
    QImageReader reader(&buffer);
    const QSize size = reader.size();
    if (std::max(size.width(), size.height()) > largestSide) {
        return Error{"the picture is " + std::to_string(size.width()) + " by " + std::to_string(size.height()) +
                     " pixels, past the limit of " + std::to_string(largestSide)};
    }
    const QImage decoded = reader.read().convertToFormat(QImage::Format_ARGB32);
    if (decoded.isNull()) return Error{"the picture cannot be decoded: " + reader.errorString().toStdString()};
    Image image(decoded.width(), decoded.height());
    for (int y = 0; y < image.height; ++y)
        std::memcpy(&image.at(0, y), decoded.constScanLine(y), sizeof(Colour) * image.width);
    return image;
}

std::string encodePng(const Image& image) {
    const QImage view(reinterpret_cast<const uchar*>(image.pixels.data()), image.width, image.height,
                      QImage::Format_ARGB32);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    constexpr int kLightCompression = 70;
    view.save(&buffer, "png", kLightCompression);
    return buffer.data().toStdString();
}

}  // namespace merlon

#include "core/formats/image/image_codec.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <mutex>
#include <set>

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/image/tga.h"
#include "core/formats/refusal.h"
#include "core/formats/registry.h"

namespace merlon {
namespace {

// Qt fills in what is missing from a JPEG or BMP, and reports success. These two throw a `Refusal` instead.

/// The coded pixels, which follow the first scan's header, cannot hold the marker that ends the picture.
void checkJpegEnds(std::string_view bytes) {
    constexpr int kStartOfScan = 0xDA;
    ByteReader in(bytes, 2);
    for (int marker = 0; marker != kStartOfScan;) {
        while (in.u8() != 0xFF) continue;
        while ((marker = in.u8()) == 0xFF) continue;
        const int high = in.u8();
        in.take(std::max(2, high << 8 | in.u8()) - 2);
    }
    if (bytes.find("\xFF\xD9", in.position()) == std::string_view::npos) throw Refusal("it has no end");
}

void checkBmpEnds(std::string_view bytes, QSize size) {
    const bool isOldKind = ByteReader(bytes, 14).u32() == 12;
    const std::size_t bits = ByteReader(bytes, isOldKind ? 24 : 28).u16();
    const std::size_t compression = isOldKind ? 0 : ByteReader(bytes, 30).u32();
    ByteReader pixels(bytes, ByteReader(bytes, 10).u32());
    if (compression == 1 || compression == 2) {
        pixels.take(ByteReader(bytes, 34).u32());
    } else if (!size.isEmpty()) {
        // Rows are padded to four bytes, but not by every program the last one.
        pixels.take((size.width() * bits + 31) / 32 * 4 * (size.height() - 1) + (size.width() * bits + 7) / 8);
    }
}

bool isTruncated(std::string_view bytes, QSize size) {
    return !refusalsAsErrors([&] {
        if (bytes.starts_with("\xFF\xD8\xFF")) checkJpegEnds(bytes);
        if (bytes.starts_with("BM")) checkBmpEnds(bytes, size);
        return true;
    });
}

}  // namespace

bool isPngOrJpeg(std::string_view bytes) {
    return bytes.starts_with("\x89PNG\r\n") || bytes.starts_with("\xFF\xD8\xFF");
}

Result<Image> decodeImage(std::string_view bytes, std::string_view extension) {
    return decodeImage(bytes, extension, Image::kLargestSide);
}

Result<Image> decodeImage(std::string_view bytes, std::string_view extension, int largestSide) {
    if (formatOfExtension(extension) == Format::Tga && !isPngOrJpeg(bytes))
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
    if (isTruncated(bytes, size)) return Error{"the picture is truncated"};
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

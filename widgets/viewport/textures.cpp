#include "widgets/viewport/textures.h"

#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QTextureImageDataGenerator>

namespace merlon {
namespace {

using namespace Qt3DRender;

QByteArray copyOf(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)};
}

/// Hands Qt3D the pixels when it is ready to upload them.
class PixelSource : public QTextureImageDataGenerator {
public:
    /// Each pixel is a `Colour`, or with `floats` four of those.
    PixelSource(QSize size, QByteArray bytes, bool floats) : size_(size), bytes_(std::move(bytes)), floats_(floats) {}

    QTextureImageDataPtr operator()() override {
        auto data = QTextureImageDataPtr::create();
        data->setTarget(QOpenGLTexture::Target2D);
        data->setWidth(size_.width());
        data->setHeight(size_.height());
        data->setDepth(1);
        data->setFaces(1);
        data->setLayers(1);
        data->setMipLevels(1);
        data->setFormat(floats_ ? QOpenGLTexture::RGBA32F : QOpenGLTexture::RGBA8_UNorm);
        data->setPixelFormat(floats_ ? QOpenGLTexture::RGBA : QOpenGLTexture::BGRA);
        data->setPixelType(floats_ ? QOpenGLTexture::Float32 : QOpenGLTexture::UInt8);
        data->setData(bytes_, floats_ ? 4 * sizeof(float) : sizeof(Colour), false);
        return data;
    }
    bool operator==(const QTextureImageDataGenerator& other) const override { return this == &other; }
    QT3D_FUNCTOR(PixelSource)

private:
    QSize size_;
    QByteArray bytes_;
    bool floats_;
};

/// Each pixel is the mean of four. Both sides must be even.
Image halved(const Image& image) {
    Image half(image.width / 2, image.height / 2);
    for (int y = 0; y < half.height; ++y) {
        const Colour* upper = &image.pixels[std::size_t{2} * y * image.width];
        const Colour* lower = upper + image.width;
        for (int x = 0; x < half.width; ++x, upper += 2, lower += 2) {
            // Two channels at a time.
            const auto mean = [&](int shift) {
                constexpr Colour kPair = 0x00FF00FF;
                const Colour sum = (upper[0] >> shift & kPair) + (upper[1] >> shift & kPair) +
                                   (lower[0] >> shift & kPair) + (lower[1] >> shift & kPair);
                return ((sum + 0x00020002) >> 2 & kPair) << shift;
            };
            half.at(x, y) = mean(0) | mean(8);
        }
    }
    return half;
}

/// One mip level of an image. It is made when Qt3D asks for it, and so is not kept.
class MipSource : public QTextureImageDataGenerator {
public:
    MipSource(const Image& image, int level) : image_(image), level_(level) {}

    QTextureImageDataPtr operator()() override {
        Image mip = halved(image_);
        for (int level = 1; level < level_; ++level) mip = halved(mip);
        return PixelSource({mip.width, mip.height}, copyOf(std::as_bytes(std::span(mip.pixels))), /*floats=*/false)();
    }
    bool operator==(const QTextureImageDataGenerator& other) const override { return this == &other; }
    QT3D_FUNCTOR(MipSource)

private:
    const Image& image_;
    int level_;
};

class PixelImage : public QAbstractTextureImage {
public:
    explicit PixelImage(QTextureImageDataGenerator* source, int level = 0) : source_(source) { setMipLevel(level); }

protected:
    [[nodiscard]] QTextureImageDataGeneratorPtr dataGenerator() const override { return source_; }

private:
    QTextureImageDataGeneratorPtr source_;
};

}  // namespace

QAbstractTexture* makeAtlasTexture(const Image& image, int halvings, Qt3DCore::QNode* root) {
    auto* texture = new QTexture2D(root);
    texture->setFormat(QAbstractTexture::RGBA8_UNorm);
    texture->setSize(image.width, image.height);
    texture->setMinificationFilter(QAbstractTexture::NearestMipMapNearest);
    texture->setMagnificationFilter(QAbstractTexture::Nearest);
    const auto bytes = std::as_bytes(std::span(image.pixels));
    const QByteArray lent = QByteArray::fromRawData(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    texture->addTextureImage(new PixelImage(new PixelSource({image.width, image.height}, lent, /*floats=*/false)));
    // To make these itself, a software renderer would first compile shaders, which takes longer.
    for (int level = 1; level <= halvings; ++level)
        texture->addTextureImage(new PixelImage(new MipSource(image, level), level));
    return texture;
}

QAbstractTexture* makeTableTexture(std::vector<Float4> table, Qt3DCore::QNode* root) {
    constexpr int kWidth = 1024;
    const QSize size(kWidth, static_cast<int>(table.size()) / kWidth + 1);
    table.resize(static_cast<std::size_t>(size.width()) * size.height());
    auto* texture = new QTexture2D(root);
    texture->setFormat(QAbstractTexture::RGBA32F);
    texture->setSize(size.width(), size.height());
    texture->addTextureImage(
        new PixelImage(new PixelSource(size, copyOf(std::as_bytes(std::span(table))), /*floats=*/true)));
    return texture;
}

bool LiveTexture::update(std::span<const std::byte> bytes, QSize size, std::span<const std::uint64_t> revisions) {
    const std::vector<std::uint64_t> had = std::exchange(revisions_, {revisions.begin(), revisions.end()});
    if (std::exchange(size_, size) != size || had.size() != revisions.size()) {
        delete std::exchange(texture_, new QTexture2D(root_));
        texture_->setFormat(isTable_ ? QAbstractTexture::RGBA32F : QAbstractTexture::RGBA8_UNorm);
        texture_->setSize(size.width(), size.height());
        texture_->setMinificationFilter(isTable_ ? QAbstractTexture::Nearest : QAbstractTexture::Linear);
        texture_->setMagnificationFilter(texture_->minificationFilter());
        texture_->addTextureImage(new PixelImage(new PixelSource(size, copyOf(bytes), isTable_)));
        return true;
    }
    const std::size_t bandBytes = bytes.size() / revisions.size();
    const int bandRows = size.height() / static_cast<int>(revisions.size());
    for (std::size_t band = 0; band < revisions.size(); ++band) {
        if (had[band] == revisions[band]) continue;
        QTextureDataUpdate change;
        change.setY(static_cast<int>(band) * bandRows);
        change.setData(
            PixelSource({size.width(), bandRows}, copyOf(bytes.subspan(band * bandBytes, bandBytes)), isTable_)());
        texture_->updateData(change);
    }
    return false;
}

}  // namespace merlon

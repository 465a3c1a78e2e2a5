#include <gmock/gmock.h>

#include <QBuffer>
#include <QImage>

#include "core/formats/image/image_codec.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

TEST(Pictures, EveryTruncationOfABmpOrJpegIsRefused) {
    QImage image(16, 16, QImage::Format_RGB32);
    image.fill(Qt::darkGreen);
    for (const char* format : {"bmp", "jpg"}) {
        QBuffer buffer;
        ASSERT_TRUE(image.save(&buffer, format));
        const std::string bytes = buffer.data().toStdString();
        EXPECT_EQ(must(decodeImage(bytes + "what a camera appends", format)).width, 16);
        for (std::size_t length = 0; length < bytes.size(); length += 7)
            EXPECT_NE(errorOf(decodeImage(bytes.substr(0, length), format)), "") << format << " of " << length;
    }
}

}  // namespace
}  // namespace merlon

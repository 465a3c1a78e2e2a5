#include "core/formats/json/base64.h"

#include <QByteArray>

namespace merlon {

std::string toBase64(std::string_view bytes) {
    return QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toBase64().toStdString();
}

std::optional<std::string> fromBase64(std::string_view text) {
    const auto bytes = QByteArray::fromBase64Encoding(QByteArray::fromRawData(text.data(), std::ssize(text)),
                                                      QByteArray::AbortOnBase64DecodingErrors);
    return bytes ? std::optional(bytes.decoded.toStdString()) : std::nullopt;
}

}  // namespace merlon

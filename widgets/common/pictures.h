#pragma once

#include <QImage>
#include <QPixmap>

#include "core/assets/texture_library.h"

namespace merlon {

/// A square picture of the texture, `side` logical pixels across, with its proportions kept.
[[nodiscard]] QPixmap thumbnail(const Texture& texture, int side, qreal pixelRatio);

}  // namespace merlon

#pragma once

#include <QImage>
#include <QPixmap>

#include "core/assets/texture_library.h"
#include "core/level/level.h"

namespace merlon {

/// A square picture of the texture, `side` logical pixels across, with its proportions kept.
[[nodiscard]] QPixmap thumbnail(const Texture& texture, int side, qreal pixelRatio);

/// Likewise of a level's walls from above.
[[nodiscard]] QPixmap thumbnail(const Level& level, int side, qreal pixelRatio);

}  // namespace merlon

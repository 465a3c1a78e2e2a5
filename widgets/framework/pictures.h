#pragma once

#include <QIcon>
#include <QImage>
#include <QPixmap>

#include "core/assets/texture_library.h"
#include "core/level/level.h"
#include "core/scene/assets.h"

namespace merlon {

/// A square picture of the texture, `side` logical pixels across, with its proportions kept.
[[nodiscard]] QPixmap thumbnail(const Texture& texture, int side, qreal pixelRatio);

/// Likewise of a level's walls from above.
[[nodiscard]] QPixmap thumbnail(const Level& level, int side, qreal pixelRatio);

/// The type's sprite, or else its icon or a square of its colour.
[[nodiscard]] QPixmap thingPicture(int type, const Assets& assets, int side, qreal pixelRatio);

/// An icon that a list shows as it is, even when it is selected.
[[nodiscard]] QIcon untintedIcon(const QPixmap& picture);

}  // namespace merlon

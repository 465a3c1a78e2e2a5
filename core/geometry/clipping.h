#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/geometry/point.h"

namespace merlon {

/// The outlines, for `fill`, of the part of a face that lies in a box. `pieces` are all of the face's edges that are in
/// the box, cut at its border, with the face on their right. Each of their ends on the border becomes a corner, so a
/// piece without length only asks for one. `isCovered` says whether the box's middle is in the face, and is asked only
/// when no piece tells.
[[nodiscard]] std::vector<std::vector<Point>> loopsWithin(const Box& box, std::span<const Segment> pieces,
                                                          const std::function<bool()>& isCovered);

}  // namespace merlon

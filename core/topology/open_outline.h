#pragma once

#include "core/topology/face.h"

namespace merlon {

/// The stretches of the rings that name a sector and end at a side that names none.
[[nodiscard]] std::vector<Chain> looseChains(const std::vector<RingPtr>& rings);

/// The areas that the rings' sectors cover once each loose end is joined straight to the nearest loose start.
[[nodiscard]] std::vector<Area> closeOpenOutlines(const std::vector<RingPtr>& rings);

}  // namespace merlon

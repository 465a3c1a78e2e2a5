#include "core/geometry/bounds.h"

namespace merlon {

void Bounds::add(const Float3& point) { add(Bounds{point, point}); }

void Bounds::add(const Bounds& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], other.low[axis]);
        high[axis] = std::max(high[axis], other.high[axis]);
    }
}

Box Bounds::plan() const { return empty() ? Box() : Box{pointAt(low[0], low[1]), pointAt(high[0], high[1])}; }

}  // namespace merlon

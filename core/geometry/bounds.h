#pragma once

#include <array>

#include "core/geometry/point.h"

namespace merlon {

using Float3 = std::array<float, 3>;

/// A box in space; a default one is empty.
struct Bounds {
    static constexpr float kFar = std::numeric_limits<float>::max();
    Float3 low{kFar, kFar, kFar};
    Float3 high{-kFar, -kFar, -kFar};

    void add(const Float3& point);
    void add(const Bounds& other);
    [[nodiscard]] bool empty() const { return low[0] > high[0]; }
    [[nodiscard]] float longestSide() const {
        return empty() ? 0 : std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]});
    }
    /// Its shadow on the plan.
    [[nodiscard]] Box plan() const;
    bool operator==(const Bounds&) const = default;
};

}  // namespace merlon

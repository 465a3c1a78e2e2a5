#pragma once

#include <algorithm>

#include "core/level/records.h"

namespace merlon {

constexpr int kHardestSkill = 5;

/// Whether one player meets it on that skill, which counts from 1.
[[nodiscard]] inline bool isInPlay(const Object& object, int skill) {
    constexpr std::uint32_t kAlone = 1U << 6;
    const std::uint32_t wanted = kAlone | 1U << (std::clamp(skill, 1, kHardestSkill) - 1);
    return !object.thing || (object.thing->flags & wanted) == wanted;
}

}  // namespace merlon

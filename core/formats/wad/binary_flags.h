#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/level/level.h"

// The flag words of binary maps. Bits with a UDMF name go by it; the rest ride along in one numeric extra.
namespace merlon {

void unpackFlags(int bits, MapFormat format, Wall& wall);
void unpackFlags(int bits, MapFormat format, Object& object);

/// Each adds to `lost` the names of the flags and extras that the format has no place for.
[[nodiscard]] int packFlags(const Wall& wall, MapFormat format, std::vector<std::string>& lost);
[[nodiscard]] int packFlags(const Object& object, MapFormat format, std::vector<std::string>& lost);

}  // namespace merlon

#pragma once

#include "tests/support/levels.h"

namespace merlon {

/// 200 rooms of 64 units, 128 apart, in rows of 20: more than the editor moves at each step of a drag.
inline Topology manyRooms() {
    Topology level;
    for (int x = 0; x < 20 * 128; x += 128) {
        for (int y = 0; y < 10 * 128; y += 128) level = edited(level, {drawBox(x, y, x + 64, y + 64)});
    }
    return level;
}

}  // namespace merlon

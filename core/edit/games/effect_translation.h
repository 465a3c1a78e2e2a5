#pragma once

#include "core/game/definitions.h"

namespace merlon {

struct TranslatedEffect {
    int special = 0;
    /// Otherwise all of it, or some of the bits that add to it, had no equal and are left out.
    bool isWhole = true;
};

/// A sector's effect in another numbering, by way of ZDoom's. Either may be ZDoom's own, as the flag after it says.
[[nodiscard]] TranslatedEffect translatedEffect(int special, const Numbering& from, bool fromHexen, const Numbering& to,
                                                bool toHexen);

}  // namespace merlon

#pragma once

#include <functional>
#include <vector>

#include "core/base/extras.h"

namespace merlon {

struct UdmfBlock {
    /// In lower case, like the keys. Empty for the keys that stand outside any block.
    std::string kind;
    int line = 0;
    /// A repeated key stands once, with its last value.
    std::vector<Extra> keys;
};

/// Hands over each block of the text in order, and the top-level keys last. Throws a `Refusal` that gives the line.
void parseUdmf(std::string_view text, const std::function<void(UdmfBlock&)>& take);

}  // namespace merlon

#pragma once

#include <string>
#include <vector>

#include "core/level/selection.h"

namespace merlon {

/// Something of a level that a format leaves out or changes.
struct Loss {
    std::string message;
    /// Where it is. Empty for what belongs to the whole level.
    std::vector<Item> items;
    /// Worth a line on the command line, but no entry in the problem list and no question: nobody could see it, or the
    /// list has it already.
    bool isSlight = false;
};

using Losses = std::vector<Loss>;

}  // namespace merlon

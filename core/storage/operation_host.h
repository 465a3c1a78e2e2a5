#pragma once

#include "core/formats/operations/operations.h"
#include "core/storage/level_io.h"

namespace merlon {

/// Lets operations read files and fix problems. A relative path starts from the folder of the operations' file when it
/// is there, and else from the current one.
[[nodiscard]] OperationHost operationHost(const std::string& operationsFile = {},
                                          double unitsPerMetre = kDefaultUnitsPerMetre);

}  // namespace merlon

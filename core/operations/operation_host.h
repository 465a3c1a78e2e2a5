#pragma once

#include "core/operations/operations.h"
#include "core/storage/level_io.h"

namespace merlon {

/// Lets operations read files and fix problems. A relative path starts from the folder of the operations' file when it
/// is there, and else from the current one.
/// Each file that an operation names is added to the trust, which must outlive the host.
[[nodiscard]] OperationHost operationHost(const std::string& operationsFile = {}, Trust* trust = nullptr,
                                          double unitsPerMetre = kDefaultUnitsPerMetre);

}  // namespace merlon

#pragma once

#include <string>

namespace merlon {

/// The name, changed as little as it takes for every system to allow it before an extension, so that a project made on
/// one can be copied to another. Windows forbids nine signs, and names such as CON and NUL with any extension.
[[nodiscard]] std::string portableFileName(std::string name);

}  // namespace merlon

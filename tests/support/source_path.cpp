#include "tests/support/source_path.h"

namespace merlon {

std::string sourcePath(const std::string& relative) { return MERLON_SOURCE_DIR "/" + relative; }

}  // namespace merlon

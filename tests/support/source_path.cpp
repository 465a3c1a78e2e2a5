#include "tests/support/source_path.h"

#include "core/storage/files.h"

namespace merlon {

std::string sourcePath(const std::string& relative) {
    // On Windows this adds the drive.
    return absolutePath(MERLON_SOURCE_DIR) + "/" + relative;
}

}  // namespace merlon

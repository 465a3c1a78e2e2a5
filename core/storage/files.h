#pragma once

#include <string>
#include <string_view>

#include "core/base/progress.h"
#include "core/base/result.h"

// Paths are UTF-8. Every error names its file.
namespace merlon {

/// No file larger than this is read.
constexpr std::size_t kLargestFile = std::size_t{768} << 20;

[[nodiscard]] Result<std::string> readFile(const std::string& path, std::size_t limit = kLargestFile);

/// Replaces the file all at once. On failure it stays as it was, as it does when the work has been called off.
Status writeFile(const std::string& path, std::string_view bytes, const Progress& progress = {});

[[nodiscard]] bool fileExists(const std::string& path);
/// In lower case, without the dot.
[[nodiscard]] std::string extensionOf(const std::string& path);
[[nodiscard]] std::string absolutePath(const std::string& path);

}  // namespace merlon

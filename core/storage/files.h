#pragma once

#include <array>
#include <cstdint>
#include <optional>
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

/// Likewise, and from its first byte on the file can be read only by those who can read `model`.
Status writeFileLike(const std::string& model, const std::string& path, std::string_view bytes);

[[nodiscard]] bool fileExists(const std::string& path);
/// In lower case, without the dot.
[[nodiscard]] std::string extensionOf(const std::string& path);
/// The file's name without its last extension.
[[nodiscard]] std::string stemOf(const std::string& path);
/// In milliseconds; nothing for a file that is not there.
[[nodiscard]] std::optional<std::int64_t> changeTimeOf(const std::string& path);
[[nodiscard]] std::string absolutePath(const std::string& path);
/// With its links followed, and spelled as the disk spells it, as far as it exists. A built-in path stays as it is.
[[nodiscard]] std::string realPath(const std::string& path);
/// Whether the path is the folder, or lies somewhere below it. Links are not followed.
[[nodiscard]] bool liesIn(const std::string& path, const std::string& folder);

/// The text with its accents composed, as most systems spell them, and decomposed, as macOS spells file names.
[[nodiscard]] std::array<std::string, 2> unicodeForms(const std::string& text);
/// The path of the file that differs from this absolute one only in letter case and in how accents are spelled; this
/// one when it exists, or when there is no such file.
[[nodiscard]] std::string existingSpelling(const std::string& path);

}  // namespace merlon

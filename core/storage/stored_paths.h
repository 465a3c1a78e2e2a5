#pragma once

#include <string>

// How a saved file names the other files that it needs. Both of these go by where that file really is, links followed,
// so that it opens alike by any way that leads to it.
namespace merlon {

/// Relative to the holder's folder, since a level's files are likely to travel with it. What is built in or installed
/// under /usr stays as it is.
[[nodiscard]] std::string storedPath(const std::string& absolute, const std::string& holder);

/// The absolute path that the holder means, in whichever slashes, letter case and Unicode form it is spelled.
/// A game that is not there is looked for among those installed, and a file on another computer counts as missing
/// unless a path there has been stored by this user.
[[nodiscard]] std::string resolvedPath(const std::string& stored, const std::string& holder);

}  // namespace merlon

#pragma once

#include <string>
#include <vector>

// Finding the programs and games that are installed on this computer.
namespace merlon {

/// On PATH, beside Merlon, or where the system's users put engines. Empty if there is none.
[[nodiscard]] std::string installedProgram(const std::string& name);

/// For each of the names, in any letter case, the first file in the folders where games are kept, if there is one.
[[nodiscard]] std::vector<std::string> installedGames(const std::vector<std::string>& names);

/// The libraries that the text of Steam's `libraryfolders.vdf` lists.
[[nodiscard]] std::vector<std::string> steamLibrariesIn(const std::string& text);

}  // namespace merlon

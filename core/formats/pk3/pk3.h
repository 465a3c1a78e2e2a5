#pragma once

#include <map>

#include "core/formats/textures/archive.h"

namespace merlon {

/// No file in a PK3 or folder of resources may be larger than this, unpacked.
constexpr std::size_t kLargestResourceFile = std::size_t{256} << 20;
constexpr std::size_t kMostResourceFiles = 200'000;

[[nodiscard]] inline bool looksLikeZip(std::string_view bytes) { return bytes.starts_with("PK"); }

/// The files of a zip archive, each unpacked when it is read, and the lumps of the WADs at its root.
[[nodiscard]] Result<Archive> readPk3(std::string bytes);

/// The name, in upper case, of the map that a file of a PK3 is, such as maps/map01.wad; empty for any other file.
[[nodiscard]] std::string pk3MapNameOf(const std::string& path);

/// The archive, which may be no bytes at all, with this WAD as its map of that name. Its other files are not repacked.
/// It also gets those of `more`, which are given by their paths, that it lacks.
[[nodiscard]] Result<std::string> pk3WithMap(std::string bytes, const std::string& name, std::string_view wad,
                                             const std::map<std::string, std::string>& more = {});

}  // namespace merlon

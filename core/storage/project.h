#pragma once

#include "core/formats/project/project_file.h"
#include "core/level/level.h"

namespace merlon {

// A project's paths are absolute here, and relative in its file. Every error names its file.

[[nodiscard]] Result<Project> openProject(const std::string& path);
Status saveProject(const std::string& path, Project project);

/// Where the project lists that level; nothing when it does not. The map counts only for a WAD or a PK3.
[[nodiscard]] std::optional<std::size_t> placeIn(const Project& project, const std::string& file,
                                                 const std::string& map);

/// The path of the nearest project, in the file's folder or one above it, that lists the file; empty when none does. It
/// is an error when one that has the file's name in it cannot be read.
[[nodiscard]] Result<std::string> findProject(const std::string& file);

/// Those of the level's project, and then its own.
[[nodiscard]] std::vector<std::string> resourcesOf(const Level& level);

/// Copies the picture into the project's textures, to be shown that many map units wide, and saves the project if its
/// resources have to change for that. Returns the texture's name, which no other picture there has.
[[nodiscard]] Result<Name> importTexture(const std::string& projectPath, const std::string& picture, double width);

/// Adds the level to the end of the project's list, unless it is there. It must be in the project's folder or below.
Status joinProject(const std::string& projectPath, const std::string& file, const std::string& map);

/// The level on its own, with the resources and the player that it had from its project.
[[nodiscard]] Level withoutProject(Level level);

}  // namespace merlon

#pragma once

#include <string>
#include <vector>

#include "core/base/extras.h"
#include "core/base/result.h"

namespace merlon {

/// The latest. Every earlier one is read too, and a project without a front page is written as version 1.
constexpr int kProjectFileVersion = 2;

/// What a game shows round its levels. Each may be empty.
struct FrontPage {
    /// The path of the title screen's.
    std::string picture;
    std::string introduction;
    std::string credits;

    bool operator==(const FrontPage&) const = default;
};

/// Levels that make one game, with all that they share. docs/projects.md describes its file.
struct Project {
    struct Entry {
        std::string file;
        /// In upper case. Empty unless the file is a WAD or a PK3.
        std::string map;

        bool operator==(const Entry&) const = default;
    };

    /// The name of a game configuration; empty to leave that to each level.
    std::string game;
    /// In the order of play.
    std::vector<Entry> levels;
    /// They come before each level's own.
    std::vector<std::string> resources;
    /// The folder of its prefabs; empty for the user's own.
    std::string prefabs;
    /// Folders of models and pictures.
    std::vector<std::string> assets;
    /// Values of the environment's `player_` properties, for every level that does not set its own.
    Extras player;
    std::string title;
    /// The file that it was last published as.
    std::string output;
    FrontPage front;

    /// Changes each path that is not empty.
    template <class Change>
    void changePaths(const Change& change) {
        std::vector<std::string*> paths{&prefabs, &output, &front.picture};
        for (Entry& level : levels) paths.push_back(&level.file);
        for (std::string& path : resources) paths.push_back(&path);
        for (std::string& path : assets) paths.push_back(&path);
        for (std::string* path : paths) {
            if (!path->empty()) *path = change(*path);
        }
    }

    bool operator==(const Project&) const = default;
};

/// Paths are returned as the file has them.
[[nodiscard]] Result<Project> readProjectFile(std::string_view bytes);
/// Each level and each resource has a line of its own, so that a diff shows only what changed.
[[nodiscard]] std::string writeProjectFile(const Project& project);

}  // namespace merlon

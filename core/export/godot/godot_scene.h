#pragma once

#include "core/export/model/glb.h"

namespace merlon {

/// A level that Godot 4 can play. The scene names the other two as `<stem>.glb` and `<stem>_sky.png`, and the scripts
/// of resources/godot in a folder `merlon`, all beside it.
struct GodotScene {
    std::string scene;
    std::string model;
    std::string sky;
    /// What the level has that the scene does not do, in words.
    std::vector<std::string> losses;
};

/// `nextLevel` is the stem of the scene that its exits lead to.
[[nodiscard]] GodotScene writeGodotScene(const Scene& scene, GlbOptions options, const std::string& stem,
                                         const std::string& nextLevel);

/// Whether the text is a scene of Merlon's, also after Godot has saved it again, whose model has that stem.
[[nodiscard]] bool godotSceneUses(const std::string& scene, const std::string& stem);

/// A `project.godot` that starts with that scene.
[[nodiscard]] std::string godotProjectFor(const std::string& stem);

}  // namespace merlon

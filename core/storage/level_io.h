#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/export/model/batches.h"
#include "core/formats/warnings.h"
#include "core/level/loss.h"
#include "core/scene/scene.h"
#include "core/storage/map_files.h"
#include "core/storage/model_files.h"
#include "core/storage/trust.h"

// Levels to and from files. The extension chooses the format, in any letter case. Every error names its file.
namespace merlon {

struct OpenOptions {
    /// Which map of a WAD, a PK3 or a project; the first when empty. Names a new level.
    std::string map;
    /// Added to the level's own, or to those that a WAD's map was last saved with. A WAD with pictures comes after
    /// them, as its own resource.
    std::vector<std::string> resources;
    /// For a model, which opens as a level with that one object.
    double unitsPerMetre = kDefaultUnitsPerMetre;
    /// The game that it is to be for, in place of its project's or its own. It is translated if need be, into `format`
    /// where the game has that.
    std::string game;
    std::optional<MapFormat> format;
    /// Gains what that translation loses. It may be null.
    Losses* losses = nullptr;
    /// For a new level, the path of the project that it is to join.
    std::string project;
    /// Whether instances are brought up to date with their prefabs' files. `losses` gains those that cannot be.
    bool updatesPrefabs = true;
    /// Where those files may lie, besides the level's folder and project.
    std::vector<std::string> trusted;
};

/// A project stands for its first level.
[[nodiscard]] Result<Level> openLevel(const std::string& path, const OpenOptions& options = {});
/// An empty level. For a Doom game, chosen or among its resources, it starts with that game's textures, in its first
/// slot.
[[nodiscard]] Result<Level> newLevel(const OpenOptions& options = {});

/// The level as one for that game, in that format where the game has it, and else in its own or the game's first.
[[nodiscard]] Result<Level> forGame(const Level& level, const std::string& game, std::optional<MapFormat> format,
                                    Losses& losses);

struct SaveOptions {
    /// The map to write or replace in a WAD; the level's own name when empty.
    std::string map;
    /// The level's own when not given.
    std::optional<MapFormat> format;
    bool nodes = true;
    /// For the pictures that a WAD takes in.
    Trust trust;
    /// The file that the level was read from. When that is a patch WAD and the WAD to be written is new, its other
    /// lumps come along.
    std::string source;
    /// All but its other maps.
    bool onlyMap = false;
    /// Asked, before anything is written, about what the format cannot hold. False calls the save off.
    std::function<bool(const Losses&)> accepts;
};

/// Writes a .merlon file, or one map of a .wad or .pk3 whose other contents stay. A whole game is never written over.
/// On failure the file stays as it was. A copy that the level's project does not list takes along what it had from
/// there.
[[nodiscard]] Result<Warnings> saveLevel(const std::string& path, const Level& level, const SaveOptions& options = {},
                                         const Progress& progress = {});

struct ExportOptions {
    double unitsPerMetre = kDefaultUnitsPerMetre;
    double terrainError = kDefaultTerrainError;
    /// Whether a glTF's nodes are named so that Godot gives them collision shapes.
    bool collision = false;
    Trust trust;
};
/// Writes a .glb or an .stl, or with their companions beside them an .obj or a Godot scene.
[[nodiscard]] Result<Warnings> exportModel(const std::string& path, const Scene& scene,
                                           const ExportOptions& options = {}, const Progress& progress = {});

/// Writes the terrain as a 16-bit grey .png, without the levelling round buildings. Returns a sentence that says how
/// its samples become heights.
[[nodiscard]] Result<std::string> exportHeights(const std::string& path, const Terrain& terrain);

}  // namespace merlon

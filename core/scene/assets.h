#pragma once

#include <memory>

#include "core/assets/model_library.h"
#include "core/assets/sound_library.h"
#include "core/assets/sprite_library.h"
#include "core/assets/texture_library.h"
#include "core/game/definitions.h"

namespace merlon {

/// Everything that a level names but does not hold. Shared between threads, and never changed once made,
/// though its parts are decoded only when they are first used.
struct Assets {
    TextureLibrary textures;
    Definitions definitions;
    ModelLibrary models;
    SpriteLibrary sprites;
    SoundLibrary sounds;
    /// Whether a whole Doom game is among the sources.
    bool hasGame = false;
    /// For each merlon.json that could not be read, its name and why. Nothing of such a file is used.
    std::vector<std::string> brokenDefinitions;
    /// What could not be parsed of the resources' other definitions, each with its file and line.
    std::vector<std::string> modFaults;
    /// The colour with which each of Boom's colour maps tints what is seen through it, by its name in upper case.
    std::map<Name, Colour> colourMaps;

    /// These two give other games' configurations, without any mods, or null. Either may be empty.
    std::function<DefinitionsPtr(const std::string& name)> gameNamed;
    std::function<DefinitionsPtr(const Level& other)> gameOf;
};

using AssetsPtr = std::shared_ptr<const Assets>;

/// What the path of a model starts with when it lies within the resources, rather than being a file of its own.
constexpr std::string_view kInResources = "resources:";

}  // namespace merlon

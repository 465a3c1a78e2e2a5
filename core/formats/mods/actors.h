#pragma once

#include <map>
#include <optional>

#include "core/formats/mods/mod_reader.h"
#include "core/game/definitions.h"

namespace merlon {

/// What a mod declares of a class of things. Whatever is left out comes from its parent.
struct ActorClass {
    std::string name;
    /// These two are in lower case, and may be empty.
    std::string parent;
    std::string replaces;
    /// DECORATE gives one with the class, and ZScript leaves that to MAPINFO.
    int number = 0;
    std::optional<double> radius;
    std::optional<double> height;
    std::optional<double> health;
    std::optional<double> scaleX;
    std::optional<double> scaleY;
    std::optional<bool> solid;
    std::optional<bool> isMonster;
    std::optional<bool> hangs;
    /// The first frame of its Spawn state, and of any state.
    std::optional<std::string> sprite;
    std::optional<std::string> anySprite;
    /// What the player is told that it is.
    std::string tag;
    /// By the key in lower case, such as "category".
    std::map<std::string, std::string> editorKeys;
};

/// What the mods say of things, in the order of loading.
struct ModActors {
    std::vector<ActorClass> classes;
    /// From MAPINFO: the class, in lower case, that each number places.
    std::map<int, std::string> numbers;
    /// From MODELDEF, by class in lower case.
    std::map<std::string, std::shared_ptr<const ThingModel>> models;
};

// Only declarations are read. No code of a mod's is run, or even parsed beyond its braces.
void readDecorate(ModReader& reader, ModActors& actors);
void readZScript(ModReader& reader, ModActors& actors);
/// A model in a format that Merlon cannot read is passed over, and its thing keeps its sprite.
void readModelDefinitions(ModReader& reader, ModActors& actors);
/// MAPINFO in both its forms, ZMAPINFO or UMAPINFO.
void readMapInfo(ModReader& reader, std::string_view lump, ModActors& actors, Definitions& definitions);

/// Adds the classes that have numbers to the things, each with all that it inherits.
void addActors(const ModActors& actors, Definitions& definitions);

}  // namespace merlon

#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/colour.h"
#include "core/level/feature.h"
#include "core/level/level.h"

namespace merlon {

/// A check box of a wall, a thing or a sector.
struct FlagType {
    std::string name;
    /// By their UDMF names. The box sets them all.
    std::vector<std::string> keys;
    /// Those that can hold it; empty for all.
    std::vector<MapFormat> formats;
    /// It says how a wall's action is set off, and so belongs to Hexen's actions alone.
    bool setsOff = false;

    [[nodiscard]] bool suits(const Origin& origin) const;
};

/// A program that plays maps.
struct EngineType {
    /// The name of its file, without an extension.
    std::string program;
    /// The option that loads a WAD. Engines that keep Doom's own way, in which a patch cannot add flats or sprites,
    /// have another for that.
    std::string loads = "-file";
    /// Each is empty for an engine that has, or needs, none.
    std::string compatibilityOption;
    std::string dehackedOption;
    /// It plays every map format, loads PK3s and folders, and starts a map of any name.
    bool isZDoom = false;
};

/// Textures that take turns: all from the first to the last, in the order in which the resources have them.
struct AnimationRange {
    bool isFlat = false;
    Name first;
    Name last;
    int tics = 8;
};

/// What a level is for: a game, and the kind of engine that plays it. docs/games.md describes its file.
struct GameConfig {
    struct Lock {
        std::string name;
        /// The key of its colour; empty for a lock that takes several.
        std::string item;
        /// Where that does not say it all: one of the items, or of the things by name, in each group.
        std::vector<std::vector<std::string>> needs;
    };

    /// As `--game` takes it.
    std::string name;
    std::string title;
    /// Games of one family have the same things and the same IWADs. Merlon's own games have none.
    std::string family;
    /// The game that stands in for this one in a map format that it lacks.
    std::string port;
    /// The first is that of a new level.
    std::vector<MapFormat> formats{MapFormat::Doom};
    /// Of a map that becomes UDMF. Empty to choose one by the level's actions.
    std::string udmfNamespace;
    /// The names of the files that the game is sold or given away as, the likeliest first.
    std::vector<std::string> iwads;
    /// Each with the formats in which the game has it.
    std::map<Feature, std::vector<MapFormat>> features;
    /// The kinds of a mod's lumps that its engines read, such as "dehacked".
    std::set<std::string, std::less<>> reads;

    /// The programs that can play it, the best first, and any arguments that one of them needs for it.
    std::vector<std::string> engines;
    std::map<std::string, std::vector<std::string>> engineArguments;
    /// Its number among PrBoom's compatibility levels; below 0 for none.
    int compatibility = -1;
    /// Whether its levels may ask the player to jump over a gap. A port that only allows it does not count.
    bool jumps = false;
    /// What its original engine has room for.
    std::map<std::string, int, std::less<>> limits;

    /// What Merlon starts with, by purpose: "wall", "door" and so on.
    std::map<std::string, Name, std::less<>> textures;
    /// Each is the sky from the map of that name onwards.
    std::map<std::string, Name> skies;
    std::map<int, Lock> locks;
    std::vector<AnimationRange> animations;
    std::vector<std::pair<Name, Name>> switches;
    /// Those that its engines bring along, each with the colour that it tints everything.
    std::map<Name, Colour> colourMaps;
    /// The type of thing that one of Merlon's lights becomes; 0 for none.
    int light = 0;
    /// The type that the thing tool places after the player's start, until another is picked.
    int firstThing = kPlayerStart;
    /// When there are any, the keys of the only flags that the inspector offers.
    std::vector<std::string> offeredFlags;

    /// Whether Merlon plays it, rather than an engine.
    [[nodiscard]] bool isMerlons() const { return family.empty(); }
    [[nodiscard]] bool has(MapFormat format) const;
    /// Whether a level in that format, and with its kind of actions, needs no translation.
    [[nodiscard]] bool takes(const Origin& origin) const;
    [[nodiscard]] bool holds(Feature feature, MapFormat format) const;
    [[nodiscard]] Name texture(std::string_view purpose) const;
    [[nodiscard]] Name skyOf(const std::string& map) const;
    [[nodiscard]] std::string itemFor(int lock) const;
};

}  // namespace merlon

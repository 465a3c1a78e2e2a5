#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/colour.h"
#include "core/base/extras.h"
#include "core/base/result.h"
#include "core/game/game_config.h"
#include "core/game/numbering.h"
#include "core/game/thing_types.h"
#include "core/level/component_keys.h"

namespace merlon {

struct PropertyType {
    enum class Kind : std::uint8_t {
        Number,
        Whole,
        Flag,
        Text,
        Colour,
        Choice,
        Texture,
        File,
        Animation,
        Script,
        Palette,
        /// These are text, for which the inspector has suggestions: an animation or a sprite's frames, a sound, some
        /// parts of a model, and the name of an object.
        Frames,
        Sound,
        Parts,
        Object
    };

    std::string key;
    std::string name;
    Kind kind = Kind::Number;
    Value fallback;
    std::vector<std::string> choices;
    /// For numbers.
    double least = -1e9;
    double most = 1e9;
    double step = 1;

    /// The value as this kind keeps it, or why it is not one.
    [[nodiscard]] Result<Value> checked(const Value& value) const;
    /// Its value among these, or its default when that is missing or unfit.
    [[nodiscard]] Value valueIn(const Extras& values) const;
    bool operator==(const PropertyType&) const = default;
};

struct ComponentType {
    std::string name;
    std::vector<PropertyType> properties;
    bool operator==(const ComponentType&) const = default;
};

/// An object to start from.
struct ObjectType {
    std::string name;
    std::vector<std::pair<std::string, Extras>> components;

    /// Named as the type is.
    [[nodiscard]] Object instance() const;
};

/// A component's properties, with its type's defaults in place of those that are missing or unfit.
class Properties {
public:
    /// Both must outlive it.
    Properties(const ComponentType& type, const Extras& values) : type_(type), values_(values) {}

    [[nodiscard]] Value value(std::string_view key) const;
    [[nodiscard]] double number(PropertyKey<double> key) const { return numberIn(value(key)).value_or(0); }
    [[nodiscard]] bool flag(PropertyKey<bool> key) const { return value(key) == Value(true); }
    [[nodiscard]] std::string text(PropertyKey<std::string> key) const;
    [[nodiscard]] Colour colour(PropertyKey<Colour> key) const {
        return parseColour(text({key.name})).value_or(rgb(255, 255, 255));
    }

private:
    const ComponentType& type_;
    const Extras& values_;
};

struct CastType;

/// What a mod says of one of its maps.
struct MapInfo {
    std::string title;
    Name sky;
};

/// A game configuration, with all that a level's resources add to it.
struct Definitions {
    GameConfig game;
    std::map<int, ThingType> things;
    /// The types that mods derive theirs from, and that have no number.
    std::vector<ThingType> baseClasses;
    /// Doom's sprites and frames in DeHackEd's order. A frame is spelled as `ThingType::sprite` is.
    Shared<std::vector<std::string>> dehackedSprites;
    Shared<std::vector<std::string>> dehackedFrames;

    /// Null for a game in which nothing fights.
    std::shared_ptr<const CastType> cast;

    /// A game with Doom's numbering has ZDoom's too, if only because its actions are described in that.
    Numbering doom;
    Numbering hexen;
    /// The kinds of argument, by the names that definitions use for them.
    std::map<std::string, ArgumentType, std::less<>> arguments;
    std::vector<FlagType> wallFlags;
    std::vector<FlagType> thingFlags;
    std::vector<FlagType> sectorFlags;

    std::vector<EngineType> engines;
    /// By their names in upper case.
    std::map<std::string, MapInfo> maps;
    /// By type. The one called `environment` is the level's own.
    std::map<std::string, ComponentType, std::less<>> components;
    std::map<std::string, ObjectType, std::less<>> objects;

    /// The one that a level from there uses.
    [[nodiscard]] const Numbering& numbering(const Origin& origin) const {
        return origin.hasHexenActions() ? hexen : doom;
    }
    /// The values must outlive the result.
    [[nodiscard]] Properties properties(std::string_view type, const Extras& values) const;
    /// A small grey marker for a type that is not defined.
    [[nodiscard]] const ThingType& thing(int type) const;
    /// The lowest type that has the role; 0 for none.
    [[nodiscard]] int thingFor(ThingType::Role role) const;
    /// Its name, and in Doom's numbering how it is set off, in the words of the game's users.
    [[nodiscard]] std::string labelOf(const ActionType& type) const;
    [[nodiscard]] bool hasWallFlag(std::string_view key) const;
    /// The sky that a mod, or else the game, gives the map of that name.
    [[nodiscard]] Name skyOf(const std::string& map) const;
};

using DefinitionsPtr = std::shared_ptr<const Definitions>;

}  // namespace merlon

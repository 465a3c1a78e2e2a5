#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/colour.h"
#include "core/base/extras.h"
#include "core/base/result.h"
#include "core/game/referent.h"
#include "core/level/component_keys.h"

namespace merlon {

struct ThingType {
    std::string name;
    std::string category;
    /// The first four letters of its sprite lumps, and the frame's when that is not the first; empty when it is
    /// invisible.
    std::string sprite;
    double radius = 16;
    double height = 16;
    Colour colour = rgb(170, 170, 180);
    /// It stops, and is stopped by, other things.
    bool solid = false;
    /// It walks about, so walls must leave it room.
    bool moves = false;
    /// It hangs from the ceiling.
    bool hangs = false;
};

struct ActionType {
    /// What the action's tag, or with Hexen's actions its first argument, names.
    enum class Target : std::uint8_t {
        None,
        Sectors,
        Walls,
        /// The sector behind the wall, whatever the tag.
        Behind,
        /// The sector behind the wall when the tag is 0.
        SectorsOrBehind,
    };

    std::string name;
    std::string category;
    Target target = Target::None;
    /// What each argument means, as far as it is known.
    std::vector<std::string> args;
    /// What they name, besides the `target`.
    Referents referents{};

    [[nodiscard]] bool aimsAtSectors() const { return target == Target::Sectors || target == Target::SectorsOrBehind; }
};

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
        Palette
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
};

struct ComponentType {
    std::string name;
    std::vector<PropertyType> properties;
};

/// An object to start from.
struct ObjectType {
    std::string name;
    std::vector<std::pair<std::string, Extras>> components;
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

/// What a game's numbers mean.
struct Definitions {
    /// Doom's and Boom's, or Hexen's and ZDoom's.
    struct Numbering {
        std::map<int, ActionType> actions;
        std::map<int, std::string> effects;
        /// For each action that can be played, the name of what it does, such as "door-raise".
        std::map<int, std::string> motions;
    };

    std::map<int, ThingType> things;
    Numbering doom;
    Numbering hexen;
    /// By type. The one called `environment` is the level's own.
    std::map<std::string, ComponentType, std::less<>> components;
    std::map<std::string, ObjectType, std::less<>> objects;

    [[nodiscard]] const Numbering& numbering(bool isHexen) const { return isHexen ? hexen : doom; }
    /// The values must outlive the result.
    [[nodiscard]] Properties properties(std::string_view type, const Extras& values) const;
    /// A small grey marker for a type that is not defined.
    [[nodiscard]] const ThingType& thing(int type) const;
    /// Boom's generalised actions are described from their bits. Nothing for a number that means nothing.
    [[nodiscard]] std::optional<ActionType> action(int special, bool isHexen) const;
    /// Likewise with the bits for damage, secrets, friction and wind. Empty for a number that means nothing.
    [[nodiscard]] std::string effect(int special, bool isHexen) const;
};

/// A sector's effect once another has been picked for it. Boom's damage, secret, friction and wind each add to what is
/// there, or go when they were there already. Any other effect replaces only its like, and 0 removes them all.
[[nodiscard]] int withEffect(int special, int picked, bool isHexen);

}  // namespace merlon

#include "core/game/definitions.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/base/words.h"

namespace merlon {

Result<Value> PropertyType::checked(const Value& value) const {
    const auto refused = [&](const std::string& wanted) { return Error{'"' + key + "\" must be " + wanted}; };
    const auto* text = std::get_if<std::string>(&value);
    if (kind == Kind::Flag)
        return std::holds_alternative<bool>(value) ? Result<Value>(value) : refused("true or false");
    if (kind == Kind::Number || kind == Kind::Whole) {
        const std::optional<double> number = numberIn(value);
        if (!number || !(*number >= least && *number <= most))
            return refused("a number from " + numberText(least) + " to " + numberText(most));
        if (kind == Kind::Whole && *number != std::floor(*number)) return refused("a whole number");
        return kind == Kind::Whole ? Value(static_cast<std::int64_t>(*number)) : Value(*number);
    }
    if (!text) return refused("text");
    if (kind == Kind::Palette && !paletteFrom(*text))
        return refused(R"(empty, "rgbi", or up to 256 colours as #rrggbb with spaces between)");
    if (kind != Kind::Colour && kind != Kind::Choice) return value;
    const std::string lower = lowerCase(trimmed(*text));
    if (kind == Kind::Colour) return parseColour(lower) ? Result<Value>(Value(lower)) : refused("a colour as #rrggbb");
    const auto found = std::find_if(choices.begin(), choices.end(),
                                    [&](const std::string& choice) { return lowerCase(choice) == lower; });
    return found != choices.end() ? Result<Value>(Value(*found)) : refused("one of " + listed(choices, 20));
}

Value PropertyType::valueIn(const Extras& values) const {
    const Value* own = values.find(key);
    const Result<Value> fit = own ? checked(*own) : fallback;
    return fit ? *fit : fallback;
}

Object ObjectType::instance() const {
    Object object{.name = Name(name)};
    for (const auto& [type, properties] : components) object.setComponent(type, properties);
    return object;
}

Value Properties::value(std::string_view key) const {
    for (const PropertyType& property : type_.properties) {
        if (property.key == key) return property.valueIn(values_);
    }
    return values_.find(key) ? *values_.find(key) : Value(false);
}

std::string Properties::text(PropertyKey<std::string> key) const {
    const Value found = value(key);
    return std::holds_alternative<std::string>(found) ? std::get<std::string>(found) : std::string();
}

Properties Definitions::properties(std::string_view type, const Extras& values) const {
    static const ComponentType unknown;
    const auto found = components.find(type);
    return {found == components.end() ? unknown : found->second, values};
}

const ThingType& Definitions::thing(int type) const {
    static const ThingType unknown;
    const auto found = things.find(type);
    return found == things.end() ? unknown : found->second;
}

int Definitions::thingFor(ThingType::Role role) const {
    const auto found =
        std::find_if(things.begin(), things.end(), [&](const auto& entry) { return entry.second.role == role; });
    return found == things.end() ? 0 : found->first;
}

std::string Definitions::labelOf(const ActionType& type) const {
    using Cause = Trigger::Cause;
    const Trigger& trigger = type.trigger;
    if (trigger.cause == Cause::None) return type.name;
    if (!game.isMerlons()) return triggerLetters(type) + " " + type.name;
    std::string how = type.target == ActionType::Target::Behind ? tr("when used") : tr("by a switch");
    if (trigger.cause == Cause::Crossing) how = tr("when crossed");
    if (trigger.cause == Cause::Shot) how = tr("from afar");
    return trigger.repeats ? tr("%1 (%2)", type.name, how) : tr("%1 (%2, once)", type.name, how);
}

bool Definitions::hasWallFlag(std::string_view key) const {
    return std::any_of(wallFlags.begin(), wallFlags.end(), [&](const FlagType& flag) { return flag.keys[0] == key; });
}

Name Definitions::skyOf(const std::string& map) const {
    const auto own = maps.find(map);
    return own == maps.end() || own->second.sky.empty() ? game.skyOf(map) : own->second.sky;
}

}  // namespace merlon

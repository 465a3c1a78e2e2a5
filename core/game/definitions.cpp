#include "core/game/definitions.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"

namespace merlon {
namespace {

/// Boom packs these actions' options into their numbers, each kind from a number of its own upwards.
std::optional<ActionType> generalised(int special) {
    static constexpr std::array<std::pair<int, const char*>, 7> kKinds{{{0x6000, "floor"},
                                                                        {0x4000, "ceiling"},
                                                                        {0x3C00, "door"},
                                                                        {0x3800, "locked door"},
                                                                        {0x3400, "lift"},
                                                                        {0x3000, "stairs"},
                                                                        {0x2F80, "crusher"}}};
    static constexpr std::array kTriggers{"W1", "WR", "S1", "SR", "G1", "GR", "D1", "DR"};
    static constexpr std::array kSpeeds{"slow", "normal speed", "fast", "turbo"};
    for (const auto& [first, kind] : kKinds) {
        if (special < first || special > 0x7FFF) continue;
        return ActionType{.name = std::string(kTriggers.at(special & 7)) + " Generalised " + kind + ", " +
                                  kSpeeds.at(special >> 3 & 3),
                          .category = "Generalised (Boom)",
                          .target = (special & 7) >= 6 ? ActionType::Target::Behind : ActionType::Target::Sectors};
    }
    return std::nullopt;
}

}  // namespace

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

std::optional<ActionType> Definitions::action(int special, bool isHexen) const {
    const std::map<int, ActionType>& actions = numbering(isHexen).actions;
    if (const auto found = actions.find(special); found != actions.end()) return found->second;
    return isHexen ? std::nullopt : generalised(special);
}

std::string Definitions::effect(int special, bool isHexen) const {
    const int shift = isHexen ? 8 : 5;
    const int base = special & ((1 << shift) - 1);
    const int bits = special >> shift;
    const std::map<int, std::string>& effects = numbering(isHexen).effects;
    if (bits < 0 || bits >= 1 << 9 || (base != 0 && !effects.contains(base))) return {};
    std::string name = base != 0 ? effects.at(base) : "";
    const auto add = [&](const std::string& part) { name += (name.empty() ? "" : "; ") + part; };
    if (bits & 3) add("Damage " + std::to_string(5 << ((bits & 3) - 1)));
    static constexpr std::array kFlags{"Secret",         "Friction",      "Wind",          "Silent",
                                       "Moves silently", "Kills players", "Kills monsters"};
    for (std::size_t i = 0; i < kFlags.size(); ++i) {
        if (bits >> (i + 2) & 1) add(kFlags.at(i));
    }
    return name;
}

int withEffect(int special, int picked, bool isHexen) {
    const int shift = isHexen ? 8 : 5;
    const int plain = (1 << shift) - 1;
    const int damage = 3 << shift;
    if (picked == 0) return 0;
    if (picked & plain) return (special & ~plain) | picked;
    const int field = picked & damage ? damage : picked;
    return (special & ~field) | ((special & field) == picked ? 0 : picked);
}

}  // namespace merlon

#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "core/game/definitions.h"

namespace merlon {

/// Which things are in a game, by its skill and mode, and which kinds of them are of interest.
struct ThingFilter {
    enum class Skill : std::uint8_t { Any, Easy, Medium, Hard };
    enum class Mode : std::uint8_t { Any, Single, Cooperative, Deathmatch };

    Skill skill = Skill::Any;
    Mode mode = Mode::Any;
    std::set<std::string> hiddenCategories;

    /// An object that is no thing always passes.
    [[nodiscard]] bool passes(const Object& object, const Definitions& definitions) const;

    bool operator==(const ThingFilter&) const = default;
};

inline constexpr std::array kSkills{ThingFilter::Skill::Easy, ThingFilter::Skill::Medium, ThingFilter::Skill::Hard};

/// Engines put a start there whatever its flags say.
[[nodiscard]] bool appearsOn(ThingFilter::Skill skill, const Thing& thing, const ThingType& type);

[[nodiscard]] std::string nameOf(ThingFilter::Skill skill);
[[nodiscard]] std::string nameOf(ThingFilter::Mode mode);

}  // namespace merlon

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "core/game/thing_filter.h"

namespace merlon {

/// What a level sets against the player and what it gives, for judging its balance.
struct Statistics {
    /// On each of `kSkills`.
    using Counts = std::array<std::int64_t, 3>;

    Counts monsters{};
    Counts monstersHealth{};
    /// By the type of thing.
    std::map<int, Counts> monstersByType;
    /// Health, armour and each kind of ammunition by its name, with what monsters drop.
    std::map<std::string, Counts> supplies;
    int secrets = 0;
};

[[nodiscard]] Statistics statisticsOf(const Level& level, const Definitions& definitions, ThingFilter::Mode mode);

}  // namespace merlon

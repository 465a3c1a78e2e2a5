#pragma once

#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "core/game/game_facts.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

// Copies what one record says to others, and finds the records that say the same. The fields' descriptors tell which
// properties there are.

/// A sector, a wall or an object as it was when it was copied.
struct CopiedProperties {
    struct WallWithSides {
        Wall wall;
        /// The side that was pointed at, and then the other.
        std::array<std::optional<Side>, 2> sides;
    };

    std::variant<Sector, WallWithSides, Object> record;
    /// Numbers mean other things in another family of games, and with the other kind of actions.
    std::string family;
    bool hasHexenActions = false;

    [[nodiscard]] Item::Kind kind() const;
};

struct PropertyChoice {
    /// As operations spell it.
    std::string key;
    std::string label;
};

/// Some of those keys.
using ChosenProperties = std::set<std::string, std::less<>>;

/// Nothing for a vertex.
[[nodiscard]] std::optional<CopiedProperties> copyProperties(const Level& level, const Item& item,
                                                             const GameFacts& facts);

/// The properties that such a record has in the level's game.
[[nodiscard]] std::vector<PropertyChoice> propertyChoices(Item::Kind kind, const Level& level, const GameFacts& facts);

[[nodiscard]] ChosenProperties allProperties(Item::Kind kind, const Level& level, const GameFacts& facts);

/// Those by which two records count as similar unless the user says otherwise.
[[nodiscard]] ChosenProperties tellingProperties(Item::Kind kind);

/// Gives them to the targets of that kind. A slope stays its sector's own, and a wall stays solid or open.
[[nodiscard]] Result<Topology> pasteProperties(const Topology& before, const CopiedProperties& copied,
                                               const ChosenProperties& chosen, const Selection& targets,
                                               const GameFacts& facts);

/// The records that agree with it in those properties, hidden and locked ones aside.
[[nodiscard]] std::vector<Item> similarTo(const Topology& topology, const CopiedProperties& copied,
                                          const ChosenProperties& chosen);

}  // namespace merlon

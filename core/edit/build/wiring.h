#pragma once

#include <string>
#include <vector>

#include "core/game/game_facts.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

// Makes one thing set off another. The user says what is to happen, and the tag and the action follow from the game.

/// The two ends of a wire.
struct Wire {
    /// A wall, or an object.
    Item source;
    /// Where on a long wall its switch is to be.
    Point from;
    /// What it acts on. A teleporter leads to the first.
    std::vector<SectorId> sectors;
    /// Where a teleporter leads, and the object that stands there if there is one. One with a motion is set moving.
    Point to;
    ObjectId destination;
};

/// Something that a wire can do.
struct Wiring {
    /// As operations spell it, such as "open".
    std::string does;
    Trigger trigger;
    /// In the level's numbering, and without its tag. None for one of Merlon's own triggers.
    Action action;
    /// What happens, and when, in plain words.
    std::string text;
    std::string when;
};

/// Whether it is a wall, a trigger, an object with a motion, or a thing of a game whose things have actions.
[[nodiscard]] bool canBeWired(const Level& level, const Item& source, const GameFacts& facts);

/// All that the level's game can do with the wire, the likeliest first.
[[nodiscard]] std::vector<Wiring> wiringsFor(const Topology& topology, const Wire& wire, const GameFacts& facts);

struct Wired {
    Topology topology;
    /// That of the wire, or the part of it that has become the switch.
    Item source;
    /// What has been done, and anything else that will move with it.
    std::string report;
};

/// The sectors keep a tag that they have, and else get a free one. What is to open is shut first, a wall that is to be
/// used gets a switch, and a teleporter gets its destination.
[[nodiscard]] Result<Wired> wireUp(const Topology& before, Wire wire, const Wiring& wiring, const GameFacts& facts);

}  // namespace merlon

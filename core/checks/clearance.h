#pragma once

#include "core/game/definitions.h"
#include "core/topology/topology.h"

namespace merlon {

/// Says where things have room to stand, by Doom's rules: each is an upright square box.
class Clearance {
public:
    enum class Trouble : std::uint8_t { None, Outside, InWall, TooTall, InThing };

    Clearance(const Topology& topology, const Definitions& definitions);

    /// Only a thing that moves can be stuck. `id` is the object's own, if it is in the level.
    [[nodiscard]] Trouble troubleOf(const Object& object, ObjectId id) const;
    /// The nearest place without trouble on a grid of 8, within 256 units.
    [[nodiscard]] std::optional<Point> nearestFreePlace(Object object, ObjectId id) const;

    [[nodiscard]] Box bodyOf(const Object& object) const;
    [[nodiscard]] std::vector<ObjectId> thingsThatMayTouch(const Box& box) const;

private:
    [[nodiscard]] bool meetsWall(const Box& body) const;
    [[nodiscard]] bool meetsThing(const Object& object, ObjectId id, const Box& body) const;
    const Topology& topology_;
    const Definitions& definitions_;
    Fixed widest_ = kUnit;
};

}  // namespace merlon

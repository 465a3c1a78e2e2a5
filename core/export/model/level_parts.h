#pragma once

#include "core/compile/motions.h"
#include "core/export/model/batches.h"

namespace merlon {

/// Some of a level's surfaces that another engine takes as one thing.
struct LevelPart {
    /// `Rest` is whatever is in no other part, and `Hangings` the middle textures that are not solid.
    enum class Kind : std::uint8_t { Rest, Hangings, Terrain, Building, Slab, Door, Lift };

    Kind kind = Kind::Rest;
    /// The id of its terrain or its sector. A building goes by the lowest of its sectors'.
    std::uint32_t id = 0;
    /// The id of the building that it is in.
    std::optional<std::uint32_t> building;
    /// The middle of its bottom, in the axes of its batches, which lie round this. It is zero for the first two kinds.
    Float3 pivot{};
    std::vector<Batch> batches;
    /// Empty for one that stands still.
    std::vector<Motions::Key> motion;
    bool isSolid = true;

    /// Such as "Door 12".
    [[nodiscard]] std::string name() const;
};

/// In order of kind. Any ceiling that moves is a door, and any such floor a lift. Each has the walls that it takes
/// along at their tallest, and the walls round it are as tall as it ever lays them bare.
[[nodiscard]] std::vector<LevelPart> partsOf(const Scene& scene, const sim::World& world, const Motions& motions,
                                             double unitsPerMetre, double terrainError);

}  // namespace merlon

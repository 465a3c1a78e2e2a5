#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/level/changes.h"
#include "core/level/selection.h"
#include "core/scene/assets.h"
#include "core/scene/light_sources.h"
#include "core/topology/topology.h"

namespace merlon {

/// How a sector looks, where that is not as its own fields say.
struct SectorLook {
    /// The two heights at which Boom shows a sector's flats instead.
    struct FalseHeights {
        Flat floor;
        Flat ceiling;
        /// What lies under a false floor has these.
        int light = 0;
        Colour tint = rgb(255, 255, 255);

        bool operator==(const FalseHeights&) const = default;
    };

    /// That of its light.
    std::optional<Colour> colour;
    std::optional<Colour> fade;
    std::optional<int> floorLight;
    std::optional<int> ceilingLight;
    std::optional<FalseHeights> falseHeights;
    /// Empty for the level's.
    Name sky;

    [[nodiscard]] Colour tintOf(const Sector& sector) const;
    [[nodiscard]] Fade fadeOf(const Sector& sector) const;
    bool operator==(const SectorLook&) const = default;
};

/// What a level's actions and things do to its look before play begins, as Boom and ZDoom set that up: deep water,
/// lent light and skies, coloured light and fog, and translucent walls.
class Transfers {
public:
    Transfers() = default;
    Transfers(const Topology& topology, const Assets& assets);

    [[nodiscard]] const SectorLook& lookOf(SectorId sector) const;
    /// Of the middle textures of an opening, from 0 to 1.
    [[nodiscard]] float opacityOf(WallId id, const Wall& wall) const;

    /// Whether a level that has these, once it has been changed so into that one, could have others.
    [[nodiscard]] bool mayDiffer(const Topology& topology, const Changes& changes,
                                 const Definitions& definitions) const;
    /// Adds the sectors and the walls that look otherwise in one than in the other.
    static void addDifferences(const Transfers& a, const Transfers& b, std::vector<SectorId>& sectors,
                               std::vector<WallId>& walls);

private:
    class Builder;

    std::map<SectorId, SectorLook> sectors_;
    std::map<WallId, float> opacities_;
    /// What they were read from: the walls with those actions, their front sides, and the sectors there.
    std::set<WallId> sourceWalls_;
    std::set<SideId> sourceSides_;
    std::set<SectorId> controls_;
    /// The things that colour a sector, and the one that each stands in.
    std::map<ObjectId, SectorId> setters_;
    /// Whether any action is aimed at walls by their tag.
    bool aimsAtWalls_ = false;
};

/// Whether the name on that surface is not a texture's, but a colour map, a colour or a table of translucency that its
/// wall's action reads.
[[nodiscard]] bool namesNoTexture(const Level& level, const Assets& assets, const Item& surface);

/// The control sector of each sector that shows false heights.
[[nodiscard]] std::map<SectorId, const Sector*> falseHeightsIn(const Level& level, const Definitions& definitions);

}  // namespace merlon

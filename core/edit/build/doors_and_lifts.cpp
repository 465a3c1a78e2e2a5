#include "core/edit/build/doors_and_lifts.h"

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/terrain/outdoors.h"
#include "core/level/tags.h"
#include "core/level/texture_placement.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

/// The sides in the sectors that lead out of them, and those of their solid walls.
struct Rim {
    std::vector<WallSide> exits;
    std::vector<WallSide> solids;

    Rim(const Level& level, std::vector<SectorId> sectors) {
        sortUnique(sectors);
        for (const WallSide side : sidesOf(level, sectors)) {
            const SectorId across = level.sectorOn(side.other());
            if (!containsSorted(sectors, across))
                (across && !level.walls[side.wall].closed ? exits : solids).push_back(side);
        }
    }
};

/// The one whose repeats come nearest to filling that width.
Name doorTexture(const GameFacts& facts, double width) {
    constexpr double kNarrow = 96;
    const Name wide = facts.textureFor("door", Name("DOORWOOD"));
    return width < kNarrow ? facts.textureFor("narrow-door", wide) : wide;
}

void retexture(Side& side, Tier tier, Name texture, double offsetX = 0) {
    side.texture(tier) = texture;
    side.offsetX = offsetX;
    side.offsetY = 0;
    setPlacement(side, tier, {});
}

/// Makes the opening face away from the side's sector, since actions are used from the front, and gives it one.
Topology rig(const Topology& before, WallSide inner, const Action& action, const char* hexenTrigger) {
    const Origin& origin = *before.level().origin;
    return changeWalls(inner.facing == Facing::Front ? flipWalls(before, {inner.wall}) : before, {inner.wall},
                       [&](Wall& wall) {
                           wall.action = action;
                           wall.set(kBlocking, /*on=*/false);
                           setAim(wall, action.args[0], origin);
                           if (!origin.hasHexenActions()) return;
                           for (const char* trigger : {"playeruse", "playercross"}) wall.extras.erase(trigger);
                           for (const char* flag : {hexenTrigger, "repeatspecial"})
                               wall.extras.setFlag(flag, /*on=*/true);
                       });
}

}  // namespace

Result<Topology> makeDoors(const Topology& before, const std::vector<SectorId>& sectors, const GameFacts& facts) {
    const Level& level = before.level();
    const Rim rim(level, sectors);
    if (rim.exits.empty()) return Error{tr("a door needs an opening to another sector")};
    const Name track = facts.textureFor("door-track", Name("WOODDARK"));
    const Name underside = facts.textureFor("door-underside", Name("WOODDARK"));
    Result<Topology> shut = setOnTerrain(before, sectors, /*on=*/false);
    if (!shut) return shut;
    shut = changeSectors(*shut, sectors, [&](Sector& sector) {
        // A roof stays where it is, and a door under the sky needs one.
        constexpr double kDoorHeight = 128;
        if (sector.isRoofed()) sector.roof += sector.ceiling.height - sector.floor.height;
        if (sector.ceiling.isSky() && level.isOpenAir()) sector.roof = kDoorHeight;
        sector.floor.slope.reset();
        sector.ceiling = {sector.floor.height, underside};
    });
    if (!shut) return shut;

    Topology after = changeSides(*shut, rim.solids, [&](Side& side) { retexture(side, Tier::Middle, track); });
    for (const WallSide side : rim.solids)
        after = changeWalls(after, {side.wall}, [](Wall& wall) { wall.set(kLowerUnpegged, /*on=*/true); });
    const Action open = facts.definitions.numbering(*level.origin).made("door");
    for (const WallSide inner : rim.exits) {
        const double width = level.segment(inner).length();
        const Name face = doorTexture(facts, width);
        const double repeat = facts.sizeOf(face, /*onFlat=*/false).width;
        const double spare = std::ceil(width / repeat) * repeat - width;
        after = changeSides(after, {inner.other()},
                            [&](Side& side) { retexture(side, Tier::Upper, face, std::round(spare / 2)); });
        after = changeWalls(after, {inner.wall}, [](Wall& wall) { wall.set(kUpperUnpegged, /*on=*/false); });
        after = rig(after, inner, open, "playeruse");
    }
    return after;
}

Result<Topology> makeLift(const Topology& before, const std::vector<SectorId>& sectors, const GameFacts& facts) {
    const Level& level = before.level();
    const Rim rim(level, sectors);
    if (rim.exits.empty()) return Error{tr("a lift needs an opening to another sector")};
    const auto floorBeyond = [&](WallSide side) {
        const SectorId beyond = level.sectorOn(side.other());
        return level.terrainOf(beyond)
                   ? std::round(heightOf(before, beyond, FlatKind::Floor, level.segment(side).middle()))
                   : level.sectors[beyond].floor.height;
    };
    double bottom = kHeightRange;
    double top = level.terrainOf(sectors[0]) ? -kHeightRange : level.sectors[sectors[0]].floor.height;
    for (const WallSide side : rim.exits) {
        bottom = std::min(bottom, floorBeyond(side));
        top = std::max(top, floorBeyond(side));
    }
    constexpr double kStorey = 64;
    if (top <= bottom) top = bottom + kStorey;
    const int tag = freeTag(usedTags(level));
    Result<Topology> raised = changeSectors(before, sectors, [&](Sector& sector) {
        sector.tag = tag;
        sector.terrain = {};
        sector.floor = {top, facts.textureFor("lift-floor", Name("METALFLR"))};
        if (sector.ceiling.height < top + kStorey) sector.ceiling.moveTo(top + kStorey);
    });
    if (!raised) return raised;

    Topology after = *std::move(raised);
    const Name face = facts.textureFor("lift", Name("METALPLT"));
    for (const WallSide inner : rim.exits) {
        const bool fromBelow = floorBeyond(inner) < top;
        // The shaft's wall shows only while the lift is down.
        after = changeSides(after, {fromBelow ? inner.other() : inner}, [&](Side& side) {
            if (fromBelow || side.lower.empty()) retexture(side, Tier::Lower, face);
        });
        after = changeWalls(after, {inner.wall}, [](Wall& wall) { wall.set(kLowerUnpegged, /*on=*/false); });
        Action lower = facts.definitions.numbering(*level.origin).made(fromBelow ? "lift-by-use" : "lift-by-walking");
        lower.args[0] = tag;
        after = rig(after, inner, lower, fromBelow ? "playeruse" : "playercross");
    }
    return after;
}

}  // namespace merlon

#include "core/edit/slabs/slab_movers.h"

#include <cmath>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/doors_and_lifts.h"
#include "core/edit/build/properties.h"
#include "core/edit/texture/texturing.h"
#include "core/geometry/shapes.h"
#include "core/level/tags.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// The sides under it that lead to sectors which it is not in.
std::vector<WallSide> waysOffSlab(const Level& level, SectorId slab) {
    const std::vector<SectorId> hosts = level.sectorsListing({slab});
    std::vector<WallSide> sides = sidesOf(level, hosts);
    std::erase_if(sides, [&](WallSide side) {
        return !level.side(side.other()) || containsSorted(hosts, level.sectorOn(side.other()));
    });
    return sides;
}

}  // namespace

Result<Topology> makeSlabLift(const Topology& before, SectorId slab, const GameFacts& facts) {
    const Level& level = before.level();
    const double top = level.sectors[slab].ceiling.height;
    const std::vector<WallSide> rim = waysOffSlab(level, slab);
    if (rim.empty()) return Error{tr("a lift needs an opening to another sector")};
    const auto floorBeside = [&](WallSide side, double way, double height) {
        const Segment edge = level.segment(side);
        return spanUnder(before, pointToward(edge.middle(), edge.angle() + 90, way), height).value_or(Span{top}).floor;
    };
    const double travel = std::round(top - floorBeside(rim[0], -1, level.sectors[slab].floor.height - 1));
    if (travel <= 0) return Error{tr("there is no room under the slab for it to go down")};

    const int tag = level.sectors[slab].tag != 0 ? level.sectors[slab].tag : freeTag(usedTags(level));
    Result<Topology> after = changeSectors(before, {slab}, [&](Sector& own) {
        own.tag = tag;
        own.slab.value().travel = travel;
    });
    for (const WallSide inner : rim) {
        constexpr double kStep = 24;
        const bool fromBelow = floorBeside(inner, 1, top + kStep) < top - kStep;
        Action lower = facts.definitions.numbering(*level.origin).made(fromBelow ? "lift-by-use" : "lift-by-walking");
        lower.args[0] = tag;
        if (after && level.walls[inner.wall].action.special == 0)
            after = rigWalls(*after, {inner}, lower, fromBelow ? "playeruse" : "playercross");
    }
    return after;
}

Result<Topology> makeSlabDoor(const Topology& before, SectorId slab, const GameFacts& facts) {
    const Level& level = before.level();
    Action open = facts.definitions.numbering(*level.origin).made("slab-door");
    if (open.special == 0) return Error{tr("this game has no action that opens a slab")};
    const std::vector<WallSide> rim = waysOffSlab(level, slab);
    // A wall has one action for all storeys, so a door right above another shares its tag.
    int tag = level.sectors[slab].tag;
    for (const WallSide side : rim) {
        if (level.walls[side.wall].action.special == open.special) tag = aimOf(level.walls[side.wall], *level.origin);
    }
    open.args[0] = tag != 0 ? tag : freeTag(usedTags(level));
    Result<Topology> after = changeSectors(before, {slab}, [&](Sector& own) { own.tag = open.args[0]; });
    for (const WallSide inner : rim) {
        constexpr double kLongestJamb = 8;
        if (after && level.walls[inner.wall].action.special == 0 && level.segment(inner).length() > kLongestJamb)
            after = rigWalls(*after, {inner}, open, "playeruse");
    }
    return after;
}

Result<Topology> hangDoor(const Topology& before, const std::vector<SectorId>& sectors, double bottom, double top,
                          bool isBarred, const GameFacts& facts) {
    const Name texture =
        isBarred ? facts.textureFor("bars", Name("BARSIRON")) : facts.textureFor("narrow-door", Name("DOORWOOD"));
    const Name rim = isBarred ? texture : facts.textureFor("door-underside", Name("WOODDARK"));
    Sector door{.floor = {bottom, rim}, .ceiling = {top, rim}, .slab = Slab{.edges = texture}};
    setEdgePlacement(door, {.scaleY = fittingScale(top - bottom, facts.sizeOf(texture, /*onFlat=*/false).height)});
    const Result<Laid> laid = addSlab(before, sectors, door);
    return laid ? makeSlabDoor(laid->topology, laid->slab, facts) : laid.error();
}

Result<Topology> makeGate(const Topology& before, const std::vector<SectorId>& sectors, const GameFacts& facts) {
    const std::vector<WallSide> sides = sidesOf(before.level(), sectors);
    if (sides.empty()) return Error{tr("a gate needs a sector: a thin one across a doorway")};
    const Sector& first = before.level().sectors[before.level().sectorOn(sides[0])];
    const double bottom = std::floor(heightOf(before, before.level().sectorOn(sides[0]), FlatKind::Floor,
                                              before.level().segment(sides[0]).middle()));
    if (first.ceiling.height <= bottom) return Error{tr("the sector is shut: raise its ceiling first")};
    return hangDoor(before, sectors, bottom, first.ceiling.isSky() ? bottom + kStoreyHeight : first.ceiling.height,
                    /*isBarred=*/true, facts);
}

}  // namespace merlon

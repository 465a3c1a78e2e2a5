#include "core/edit/build/doors_and_lifts.h"

#include <algorithm>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/side_editor.h"
#include "core/edit/slabs/slab_movers.h"
#include "core/edit/terrain/outdoors.h"
#include "core/edit/texture/texturing.h"
#include "core/game/links.h"
#include "core/geometry/shapes.h"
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

/// The one that comes nearest to filling the face. Leaving some of it out is better than repeating it.
Name doorTexture(const GameFacts& facts, const TextureSize& face) {
    const Name usual = facts.textureFor("door", Name("DOORWOOD"));
    const auto misfitOf = [&](Name name) {
        const TextureSize size = facts.sizeOf(name, /*onFlat=*/false);
        const auto along = [](double span, double repeat) {
            return std::abs(std::log(span / repeat)) * (span > repeat ? 2 : 1);
        };
        return 2 * along(face.width, size.width) + along(face.height, size.height);
    };
    const std::array names{usual, facts.textureFor("narrow-door", usual), facts.textureFor("low-door", usual),
                           facts.textureFor("small-door", usual)};
    return *std::min_element(names.begin(), names.end(), [&](Name a, Name b) { return misfitOf(a) < misfitOf(b); });
}

void retexture(Side& side, Tier tier, Name texture, double offsetX = 0) {
    side.texture(tier) = texture;
    side.offsetX = offsetX;
    side.offsetY = 0;
    setPlacement(side, tier, {});
}

/// Puts a door's texture on the outer side of a way out of a shut sector.
void faceAsDoor(Side& side, const Level& level, WallSide inner, const GameFacts& facts) {
    constexpr double kLowest = 32;
    const Sector& door = level.sectors[level.sectorOn(inner)];
    const Sector& room = level.sectors[level.sectorOn(inner.other())];
    const bool endsAtRoof = level.isOpenAir() && room.ceiling.isSky();
    const TextureSize face{std::max(1.0, level.segment(inner).length()),
                           std::max(kLowest, endsAtRoof ? door.roof : room.ceiling.height - door.floor.height)};
    const Name texture = doorTexture(facts, face);
    const TextureSize size = facts.sizeOf(texture, /*onFlat=*/false);
    const bool canScale = facts.definitions.game.holds(Feature::TexturePlacement, level.origin->format);
    const double spare = std::ceil(face.width / size.width) * size.width - face.width;
    retexture(side, Tier::Upper, texture, canScale ? 0 : std::round(spare / 2));
    if (canScale)
        setPlacement(side, Tier::Upper,
                     {0, 0, fittingScale(face.width, size.width), fittingScale(face.height, size.height)});
}

std::vector<WallId> wallsOfSides(const std::vector<WallSide>& sides) {
    std::vector<WallId> walls;
    std::ranges::transform(sides, std::back_inserter(walls), &WallSide::wall);
    sortUnique(walls);
    return walls;
}

/// Where a strip is cut off behind the way out of the ring that starts at that edge; nothing when none starts there, or
/// when it is not between two solid walls.
std::optional<Segment> lintelEdgeAt(const Level& level, const Ring& ring, std::size_t first) {
    constexpr double kDeepest = 16;
    const std::size_t count = ring.edges.size();
    const auto isSolid = [&](std::size_t i) {
        const WallSide side = ring.edges[i % count].side;
        return !side.wall || !level.side(side.other());
    };
    if (isSolid(first) || !isSolid(first + count - 1)) return std::nullopt;
    std::size_t past = first;
    while (!isSolid(past)) ++past;
    const Segment jamb = ring.segment((first + count - 1) % count).reversed();
    const Segment otherJamb = ring.segment(past % count);
    const double depth = std::min(kDeepest, std::floor(std::min(jamb.length(), otherJamb.length()) / 4));
    if (depth < 1) return std::nullopt;
    const Segment cut{pointAlong(jamb, depth / jamb.length()), pointAlong(otherJamb, depth / otherJamb.length())};
    // The jambs must lead away from the opening, and not run on in line with it.
    return leftOf({jamb.from, otherJamb.from}, cut.middle()) < -depth / 2 ? std::optional(cut) : std::nullopt;
}

/// That of a solid wall of the side's sector that meets it.
Name wallTextureBeside(const Topology& topology, WallSide side) {
    const Level& level = topology.level();
    for (const Point end : {level.segment(side).from, level.segment(side).to}) {
        for (const WallId id : topology.walls().endingAt(end)) {
            if (!level.walls[id].isOpening() && level.sectorOn({id}) == level.sectorOn(side))
                return level.side({id})->middle;
        }
    }
    return level.settings->wallTexture;
}

Result<Topology> asLintel(const Topology& before, SectorId strip, SectorId door, double top, const GameFacts& facts) {
    const Level& level = before.level();
    const Rim rim(level, {strip});
    Result<Topology> after = changeSectors(before, {strip}, [&](Sector& sector) {
        sector.ceiling = {top, sector.ceiling.isSky() ? level.settings->ceilingTexture : sector.ceiling.texture};
        sector.tag = sector.special = 0;
    });
    for (const WallSide way : rim.exits) {
        if (!after || level.sectorOn(way.other()) == door) continue;
        // It is a part of the room's wall now, also where it was a door's face before.
        const Name texture = wallTextureBeside(before, way.other());
        after = changeSides(*after, {way.other()}, [&](Side& side) { retexture(side, Tier::Upper, texture); });
        after = changeWalls(*after, {way.wall}, [&](Wall& wall) {
            wall.set(kUpperUnpegged, /*on=*/true);
            if (actsBehind(level, facts.definitions, wall)) removeAction(wall, *level.origin);
        });
    }
    return after;
}

}  // namespace

Result<Doorways> withLintels(const Topology& before, std::vector<SectorId> sectors, const GameFacts& facts) {
    constexpr double kLeastLintel = 8;
    constexpr double kLowestDoor = 64;
    const Level& level = before.level();
    const double tallest = facts.sizeOf(facts.textureFor("door", Name("DOORWOOD")), /*onFlat=*/false).height;
    const std::vector<const Area*> areas = areasOf(before, sectors);
    std::vector<SectorId> sorted = sectors;
    sortUnique(sorted);
    // The pieces of a door that is several sectors meet in openings that are no ways out.
    const bool isOneDoorEach = std::ranges::none_of(
        sidesOf(level, sectors), [&](WallSide side) { return containsSorted(sorted, level.sectorOn(side.other())); });
    if (level.isOpenAir() || !isOneDoorEach || areas.size() != sectors.size()) return Doorways{before, sectors};

    Result<Topology> after = before;
    sectors.clear();
    for (const Area* area : areas) {
        const Ring& ring = *area->rings[0];
        const Sector& door = level.sectors[area->sector];
        const double room = door.ceiling.height - door.floor.height;
        const double top =
            door.floor.height + std::min(std::max(tallest, kLowestDoor), room < kLowestDoor ? kHeightRange : room);
        SectorId middle = area->sector;
        for (std::size_t i = 0; i < ring.edges.size() && after; ++i) {
            const std::optional<Segment> cut = lintelEdgeAt(level, ring, i);
            const WallSide way = ring.edges[i].side;
            if (!cut || level.sectors[level.sectorOn(way.other())].ceiling.height < top + kLeastLintel) continue;
            after = drawWalls(*after, {{cut->from, cut->to}});
            if (!after) break;
            middle = after->sectorAt(pointToward(cut->middle(), cut->angle() - 90, 1));
            const SectorId lintel = after->level().sectorOn(way);
            if (lintel != middle) after = asLintel(*after, lintel, middle, top, facts);
        }
        sectors.push_back(middle);
    }
    if (!after) return after.error();
    return Doorways{*std::move(after), std::move(sectors)};
}

Result<Topology> shutAsDoors(const Topology& before, const std::vector<SectorId>& sectors, const GameFacts& facts) {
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

    Level dressed = shut->level();
    SideEditor sides(dressed);
    for (const WallSide side : rim.solids) {
        retexture(sides.edit(side), Tier::Middle, track);
        dressed.walls.edit(side.wall).set(kLowerUnpegged, /*on=*/true);
    }
    for (const WallSide inner : rim.exits) {
        faceAsDoor(sides.edit(inner.other()), shut->level(), inner, facts);
        dressed.walls.edit(inner.wall).set(kUpperUnpegged, /*on=*/false);
    }
    return shut->updated(std::move(dressed));
}

Result<Topology> makeDoors(const Topology& before, const std::vector<SectorId>& sectors, const GameFacts& facts) {
    if (!sectors.empty() && before.level().isSlab(sectors[0])) return makeSlabDoor(before, sectors[0], facts);
    Result<Topology> after = shutAsDoors(before, sectors, facts);
    const Action open = facts.definitions.numbering(*before.level().origin).made("door");
    return after ? rigWalls(*after, Rim(before.level(), sectors).exits, open, "playeruse") : after;
}

Result<Topology> makeLift(const Topology& before, const std::vector<SectorId>& sectors, const GameFacts& facts) {
    const Level& level = before.level();
    if (!sectors.empty() && level.isSlab(sectors[0])) return makeSlabLift(before, sectors[0], facts);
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

    Level dressed = raised->level();
    SideEditor sides(dressed);
    const Name face = facts.textureFor("lift", Name("METALPLT"));
    std::vector<WallSide> used;
    std::vector<WallSide> crossed;
    for (const WallSide inner : rim.exits) {
        const bool fromBelow = floorBeyond(inner) < top;
        // The shaft's wall shows only while the lift is down.
        const WallSide shown = fromBelow ? inner.other() : inner;
        if (fromBelow || dressed.side(shown)->lower.empty()) retexture(sides.edit(shown), Tier::Lower, face);
        dressed.walls.edit(inner.wall).set(kLowerUnpegged, /*on=*/false);
        (fromBelow ? used : crossed).push_back(inner);
    }
    const auto lowering = [&](const char* name) {
        Action lower = facts.definitions.numbering(*level.origin).made(name);
        lower.args[0] = tag;
        return lower;
    };
    const Topology after = rigWalls(raised->updated(std::move(dressed)), used, lowering("lift-by-use"), "playeruse");
    return rigWalls(after, crossed, lowering("lift-by-walking"), "playercross");
}

Topology rigWalls(const Topology& before, const std::vector<WallSide>& inner, const Action& action,
                  const char* hexenTrigger) {
    const Origin& origin = *before.level().origin;
    std::vector<WallSide> backwards = inner;
    std::erase_if(backwards, [](WallSide side) { return side.facing == Facing::Back; });
    return changeWalls(backwards.empty() ? before : flipWalls(before, wallsOfSides(backwards)), wallsOfSides(inner),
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

}  // namespace merlon

#include "core/edit/slabs/slabs.h"

#include <algorithm>
#include <cmath>

#include "core/base/rounding.h"
#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/geometry/predicates.h"
#include "core/geometry/shapes.h"
#include "core/level/texture_placement.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// Below and above those heights.
std::vector<Sector> whatIsLeftOf(const Sector& slab, double bottom, double top) {
    std::vector<Sector> pieces;
    if (slab.floor.height < bottom) {
        Sector& lower = pieces.emplace_back(slab);
        lower.ceiling = {bottom, slab.ceiling.texture};
        TexturePlacement placed = edgePlacementOf(slab);
        placed.offsetY += (slab.ceiling.height - bottom) * placed.scaleY;
        if (!slab.slab.value().edges.empty()) setEdgePlacement(lower, placed);
    }
    if (slab.ceiling.height > top) pieces.emplace_back(slab).floor = {top, slab.floor.texture};
    return pieces;
}

}  // namespace

Sector newSlab(const Level& level, Slab::Kind kind, double bottom, double top, const GameFacts& facts) {
    const Settings& settings = *level.settings;
    Sector slab{.floor = {bottom, settings.ceilingTexture},
                .ceiling = {top, settings.floorTexture},
                .slab = Slab{.kind = kind, .edges = settings.wallTexture}};
    if (kind == Slab::Kind::Solid) return slab;
    const bool isWater = kind == Slab::Kind::Water;
    slab.floor.texture = slab.ceiling.texture = slab.slab->edges =
        isWater ? facts.textureFor("water", Name("WATERBLU")) : facts.textureFor("glass", Name("GLASSPAN"));
    slab.slab->opacity = isWater ? 0.7 : 0.4;
    return slab;
}

void setSlabKind(Sector& slab, Slab::Kind kind, const Level& level, const GameFacts& facts) {
    const Sector was = newSlab(level, slab.slab.value().kind, 0, 0, facts);
    const Sector now = newSlab(level, kind, 0, 0, facts);
    const auto follow = [](auto& own, const auto& oldDefault, const auto& newDefault) {
        if (own == oldDefault) own = newDefault;
    };
    for (const FlatKind flat : kFlatKinds)
        follow(slab.flat(flat).texture, was.flat(flat).texture, now.flat(flat).texture);
    follow(slab.slab->edges, was.slab.value().edges, now.slab.value().edges);
    follow(slab.slab->opacity, was.slab.value().opacity, now.slab.value().opacity);
    slab.slab->kind = kind;
}

Result<Laid> addSlab(const Topology& before, const std::vector<SectorId>& sectors, Sector slab, SectorId id) {
    if (sectors.empty()) return Error{tr("a slab must lie in a sector")};
    if (slab.ceiling.height < slab.floor.height) return Error{tr("a slab's top cannot be under its underside")};
    if (std::max(slab.ceiling.height, -slab.floor.height) > kHeightRange)
        return Error{tr("a slab's heights must be within ±%1 units", kHeightRange)};
    Level level = before.level();
    if (!id) slab.layer = level.sectors[sectors[0]].layer;
    if (!id) id = level.sectors.nextId();
    level.sectors.put(id, std::move(slab));
    Result<Topology> after =
        changeSectors(before.updated(std::move(level)), groundOf(before.level(), sectors), [&](Sector& host) {
            std::vector<SectorId> slabs = *host.slabs;
            slabs.push_back(id);
            sortUnique(slabs);
            host.slabs = std::move(slabs);
        });
    if (!after) return after.error();
    return Laid{*std::move(after), id};
}

Result<Laid> laySlab(const Topology& before, const Shape& shape, Sector slab, SectorId id) {
    const Result<Outlined> cut = outline(before, shape);
    return cut ? addSlab(cut->topology, cut->sectors, std::move(slab), id) : cut.error();
}

Sector slabFor(const Topology& topology, const std::vector<Point>& outline, double height, const GameFacts& facts) {
    constexpr double kHighestBank = 64;
    const auto spanAt = [&](Point point) {
        return spanUnder(topology, point, height + kHighestBank).value_or(Span{height, kHeightRange});
    };
    Box box;
    for (const Point corner : outline) box.add(corner);
    const Point middle = box.centre();
    const bool runsEast = box.max.x - box.min.x >= box.max.y - box.min.y;
    const Segment axis = runsEast ? Segment{{box.min.x, middle.y}, {box.max.x, middle.y}}
                                  : Segment{{middle.x, box.min.y}, {middle.x, box.max.y}};
    const double start = std::ceil(spanAt(pointToward(axis.from, axis.angle(), -1)).floor);
    const double end = std::ceil(spanAt(pointToward(axis.to, axis.angle(), 1)).floor);
    const Span under = spanAt(middle);

    double top = std::ceil(height);
    const bool isBridge = under.floor < std::min(start, end) - kSlabThickness;
    if (isBridge) {
        top = std::max(start, end);
    } else if (under.floor >= top - kSlabThickness) {
        top = stepped(under.floor + std::min(kStoreyHeight, (under.ceiling - under.floor + kSlabThickness) / 2), 8);
    }
    Sector slab = newSlab(topology.level(), Slab::Kind::Solid, top - kSlabThickness, top, facts);
    const std::optional<Plane> deck =
        planeThrough({axis.from, axis.to, pointToward(axis.from, axis.angle() + 90, 64)}, {start, end, start});
    if (isBridge && deck && std::abs(start - end) > kSlabThickness) {
        slab.ceiling.slope = deck->facing(/*up=*/false);
        slab.floor.slope = deck->raised(-kSlabThickness).facing(/*up=*/true);
    }
    return slab;
}

Result<Topology> takeSlabsOut(const Topology& before, const std::vector<SectorId>& sectors,
                              const std::function<bool(SectorId slab)>& leaves) {
    const Level& old = before.level();
    std::vector<SectorId> taken;
    Result<Topology> emptied = changeSectors(before, sectors, [&](Sector& host) {
        std::vector<SectorId> kept;
        for (const SectorId slab : *host.slabs) (leaves(slab) ? taken : kept).push_back(slab);
        if (kept.size() < host.slabs->size()) host.slabs = std::move(kept);
    });
    if (!emptied) return emptied;
    Level level = emptied->level();
    sortUnique(taken);
    for (const SectorId slab : taken) {
        if (level.sectorsListing({slab}).empty()) level.sectors.erase(slab);
    }
    std::vector<WallId> edges;
    for (const WallSide side : sidesOf(old, sectors)) {
        const Sector* beyond = old.sectors.find(old.sectorOn(side.other()));
        if (beyond && beyond->slabs != old.sectors[old.sectorOn(side)].slabs) edges.push_back(side.wall);
    }
    return withoutNeedlessWalls(emptied->updated(std::move(level)), std::move(edges));
}

Result<Topology> deleteSlabs(const Topology& before, std::vector<SectorId> slabs) {
    if (slabs.empty()) return before;
    sortUnique(slabs);
    Level level = before.level();
    for (const ObjectId id : before.level().objectsOn(slabs)) level.objects.edit(id).storey = {};
    const std::vector<SectorId> hosts = level.sectorsListing(slabs);
    return takeSlabsOut(before.updated(std::move(level)), hosts,
                        [&](SectorId id) { return containsSorted(slabs, id); });
}

Result<Topology> cutHole(const Topology& before, const Shape& shape, double bottom, double top) {
    const Result<Outlined> cut = outline(before, shape);
    if (!cut) return cut.error();
    const Point somewhere = shape.at(0).at(0);
    Result<Topology> holed = takeSlabsOut(cut->topology, cut->sectors, [&](SectorId id) {
        return cut->topology.plane(id, FlatKind::Ceiling).heightAt(somewhere) > bottom &&
               cut->topology.plane(id, FlatKind::Floor).heightAt(somewhere) < top;
    });
    if (!holed) return holed;
    std::vector<WallId> drawn = Changes::between(before.level(), holed->level()).walls;
    std::erase_if(drawn, [&](WallId id) { return before.level().walls.contains(id); });
    return withoutNeedlessWalls(*holed, std::move(drawn));
}

Result<Topology> carve(const Topology& before, const std::vector<SectorId>& sectors, double bottom, double top) {
    const Level& old = before.level();
    Level level = old;
    // Pieces that come out equal in several sectors are one slab.
    std::vector<SectorId> made;
    const auto idOf = [&](const Sector& piece) {
        const auto known = std::ranges::find_if(made, [&](SectorId id) { return level.sectors[id] == piece; });
        return known == made.end() ? made.emplace_back(level.sectors.add(piece)) : *known;
    };
    std::map<SectorId, std::vector<SectorId>> lists;
    std::vector<SectorId> parted;
    for (const SectorId id : sectors) {
        const Sector& host = old.sectors[id];
        std::vector<SectorId>& list = lists[id];
        if (!old.terrainOf(id) && host.floor.height > top && host.ceiling.height > host.floor.height)
            list.push_back(
                idOf({.floor = {top, host.floor.texture}, .ceiling = host.floor, .layer = host.layer, .slab = Slab()}));
        for (const SectorId own : *host.slabs) {
            const Sector& slab = old.sectors[own];
            if (!slab.slab.value().blocks() || slab.ceiling.height <= bottom || slab.floor.height >= top) {
                list.push_back(own);
                continue;
            }
            parted.push_back(own);
            for (const Sector& piece : whatIsLeftOf(slab, bottom, top)) list.push_back(idOf(piece));
        }
        sortUnique(list);
    }
    Result<Topology> after = changeSectors(before.updated(level), sectors, [&](SectorId id, Sector& host) {
        host.slabs = lists[id];
        if (old.terrainOf(id) || host.floor.height <= bottom) return;
        if (host.ceiling.height <= host.floor.height && host.ceiling.height > top) host.ceiling.moveTo(top);
        host.floor = {bottom, host.floor.texture};
    });
    if (!after) return after;
    level = after->level();
    for (const SectorId id : parted) {
        if (level.sectorsListing({id}).empty()) level.sectors.erase(id);
    }
    return after->updated(std::move(level));
}

}  // namespace merlon

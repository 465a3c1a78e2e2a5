#include "core/topology/surfaces.h"

#include <set>

#include "core/base/sorted.h"
#include "core/level/texture_placement.h"
#include "core/topology/queries.h"

namespace merlon {

bool isExposed(const Level& level, WallSide side, Tier tier, const Slopes& slopes) {
    const SectorId near = level.sectorOn(side);
    const SectorId far = level.sectorOn(side.other());
    if (!near || !far) return near && tier == Tier::Middle;
    const Sector& own = level.sectors[near];
    const Sector& beyond = level.sectors[far];
    const bool roofSteps =
        own.isRoofed() && beyond.isRoofed() && beyond.ceiling.height + beyond.roof > own.ceiling.height + own.roof;
    if (level.walls[side.wall].closed || tier == Tier::Middle)
        return level.walls[side.wall].closed && tier == Tier::Middle;
    if (tier == Tier::Upper && roofSteps) return true;
    const auto borrowsLower = [&](SectorId slab) {
        return level.sectors[slab].slab.value().edges.empty() && !containsSorted(*own.slabs, slab);
    };
    if (tier == Tier::Lower && std::ranges::any_of(*beyond.slabs, borrowsLower)) return true;
    // Terrain may come to lie above or below any other floor.
    if (tier == Tier::Lower && level.terrainOf(near) != level.terrainOf(far)) return true;
    if (tier == Tier::Upper && level.sectors[near].ceiling.isSky() && level.sectors[far].ceiling.isSky()) return false;
    const FlatKind kind = tier == Tier::Lower ? FlatKind::Floor : FlatKind::Ceiling;
    const Plane low = slopes.plane(level, tier == Tier::Lower ? near : far, kind);
    const Plane high = slopes.plane(level, tier == Tier::Lower ? far : near, kind);
    const Segment segment = level.segment(side.wall);
    constexpr double kHair = 1.0 / 256;  // slopes that meet along a wall do so only to the precision of their planes
    return high.heightAt(segment.from) > low.heightAt(segment.from) + kHair ||
           high.heightAt(segment.to) > low.heightAt(segment.to) + kHair;
}

std::vector<Item> surfacesOf(const Level& level, WallSide side) {
    std::vector<Item> surfaces;
    if (!level.side(side)) return surfaces;
    for (const Tier tier : kTiers) {
        if (isExposed(level, side, tier) || (tier == Tier::Middle && !level.side(side)->middle.empty()))
            surfaces.emplace_back(side, tier);
    }
    return surfaces;
}

std::vector<Item> surfacesOf(const Level& level, const Selection& selection) {
    std::vector<Item> surfaces;
    for (const Item& item : selection) {
        if (item.isSurface()) {
            surfaces.push_back(item);
        } else if (item.sector()) {
            surfaces.emplace_back(item.sector(), level.isSlab(item.sector()) ? FlatKind::Ceiling : FlatKind::Floor);
        } else if (item.wall()) {
            for (const Facing facing : kFacings) {
                for (const Item& surface : surfacesOf(level, WallSide{item.wall(), facing}))
                    surfaces.push_back(surface);
            }
        }
    }
    const Selection distinct(surfaces);
    return {distinct.begin(), distinct.end()};
}

std::vector<Item> wallSurfacesOf(const Level& level, const std::vector<SectorId>& sectors) {
    std::vector<Item> surfaces;
    for (const SectorId id : sectors) {
        if (level.isSlab(id)) surfaces.push_back(Item::edgesOf(id));
    }
    for (const WallSide side : sidesOf(level, sectors)) {
        if (level.walls[side.wall].action.special != 0) continue;
        for (const Tier tier : kTiers) {
            if (isExposed(level, side, tier)) surfaces.emplace_back(side, tier);
        }
        if (isExposed(level, side.other(), Tier::Lower)) surfaces.emplace_back(side.other(), Tier::Lower);
    }
    sortUnique(surfaces);
    return surfaces;
}

std::vector<Item> texturedSurfaces(const Level& level) {
    std::vector<Item> surfaces;
    for (const auto& [id, sector] : level.sectors) {
        for (const FlatKind kind : kFlatKinds) {
            if (!sector.flat(kind).texture.empty()) surfaces.emplace_back(id, kind);
        }
        if (sector.slab && !sector.slab->edges.empty()) surfaces.push_back(Item::edgesOf(id));
    }
    for (const auto& [id, wall] : level.walls) {
        for (const Facing facing : kFacings) {
            const Side* side = level.side({id, facing});
            for (const Tier tier : kTiers) {
                if (side && !side->texture(tier).empty()) surfaces.emplace_back(WallSide{id, facing}, tier);
            }
        }
    }
    return surfaces;
}

std::pair<double, double> heightsOf(const Level& level, const Item& surface) {
    if (const Sector* slab = level.sectors.find(surface.sector())) return {slab->floor.height, slab->ceiling.height};
    const Sector& near = level.sectors[level.sectorOn(surface.side())];
    const Sector& far =
        level.walls[surface.wall()].isOpening() ? level.sectors[level.sectorOn(surface.side().other())] : near;
    if (surface.tier() == Tier::Upper) return {far.ceiling.height, near.ceiling.height};
    if (surface.tier() == Tier::Lower) return {near.floor.height, far.floor.height};
    return {std::max(near.floor.height, far.floor.height), std::min(near.ceiling.height, far.ceiling.height)};
}

std::vector<Item> continuationsOf(const Topology& topology, const Item& surface, bool forwards) {
    const Level& level = topology.level();
    if (surface.isEdges()) return {};
    const Segment own = level.segment(surface.side());
    const Point joint = forwards ? own.to : own.from;
    const auto [bottom, top] = heightsOf(level, surface);
    std::vector<Item> found;
    for (const WallId wall : topology.walls().endingAt(joint)) {
        if (wall == surface.wall()) continue;
        const WallSide side{wall, (level.segment(wall).from == joint) == forwards ? Facing::Front : Facing::Back};
        for (const Item& next : surfacesOf(level, side)) {
            const auto [low, high] = heightsOf(level, next);
            if (low <= top && high >= bottom && textureOn(level, next).upper() == textureOn(level, surface).upper())
                found.push_back(next);
        }
    }
    return found;
}

std::vector<Item> floodFrom(const Topology& topology, const Item& surface) {
    const Level& level = topology.level();
    std::vector<Item> found;
    if (const auto kind = surface.flat()) {
        const auto alike = [&](WallSide side) {
            return textureOn(level, {level.sectorOn(side.other()), *kind}).upper() == textureOn(level, surface).upper();
        };
        for (const SectorId sector : connectedSectors(level, {surface.sector()}, alike))
            found.emplace_back(sector, *kind);
        return found;
    }
    found = {surface};
    std::set<Item> seen{surface};
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const bool forwards : {true, false}) {
            for (const Item& next : continuationsOf(topology, found[i], forwards)) {
                if (seen.insert(next).second) found.push_back(next);
            }
        }
    }
    return found;
}

}  // namespace merlon

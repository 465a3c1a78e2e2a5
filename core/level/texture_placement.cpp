#include "core/level/texture_placement.h"

#include "core/base/rounding.h"

namespace merlon {
namespace {

/// For offset x and y, scale x and y, and rotation.
using Keys = std::array<std::string_view, 5>;

constexpr std::array<Keys, 3> kTierKeys{{{"offsetx_top", "offsety_top", "scalex_top", "scaley_top"},
                                         {"offsetx_mid", "offsety_mid", "scalex_mid", "scaley_mid"},
                                         {"offsetx_bottom", "offsety_bottom", "scalex_bottom", "scaley_bottom"}}};
constexpr std::array<Keys, 2> kFlatKeys{
    {{"xpanningfloor", "ypanningfloor", "xscalefloor", "yscalefloor", "rotationfloor"},
     {"xpanningceiling", "ypanningceiling", "xscaleceiling", "yscaleceiling", "rotationceiling"}}};

TexturePlacement read(const Extras& extras, const Keys& keys) {
    if (extras.empty()) return {};
    const auto number = [&](std::string_view key, double fallback) {
        const double value = extras.number(key, fallback);
        return std::abs(value) > 1e-6 && std::abs(value) < 1e9 ? value : fallback;
    };
    return {number(keys[0], 0), number(keys[1], 0), number(keys[2], 1), number(keys[3], 1), number(keys[4], 0)};
}

void write(Extras& extras, const Keys& keys, const TexturePlacement& placement) {
    extras.setNumber(keys[0], placement.offsetX);
    extras.setNumber(keys[1], placement.offsetY);
    extras.setNumber(keys[2], placement.scaleX, 1);
    extras.setNumber(keys[3], placement.scaleY, 1);
    if (!keys[4].empty()) extras.setNumber(keys[4], placement.rotation);
}

}  // namespace

TexturePlacement placementOf(const Side& side, Tier tier) {
    return read(side.extras, kTierKeys.at(static_cast<int>(tier)));
}

TexturePlacement placementOf(const Sector& sector, FlatKind kind) {
    return read(sector.extras, kFlatKeys.at(static_cast<int>(kind)));
}

TexturePlacement edgePlacementOf(const Sector& slab) {
    return read(slab.extras, kTierKeys.at(static_cast<int>(Tier::Middle)));
}

void setEdgePlacement(Sector& slab, const TexturePlacement& placement) {
    write(slab.extras, kTierKeys.at(static_cast<int>(Tier::Middle)), placement);
}

void setPlacement(Side& side, Tier tier, const TexturePlacement& placement) {
    write(side.extras, kTierKeys.at(static_cast<int>(tier)), placement);
}

void setPlacement(Sector& sector, FlatKind kind, const TexturePlacement& placement) {
    write(sector.extras, kFlatKeys.at(static_cast<int>(kind)), placement);
}

void startTexturesLater(Side& side, double distance) {
    const double whole = std::round(distance);
    side.offsetX += whole;
    // Within Doom's 16 bits, by a multiple of any width that Doom can tile.
    if (std::abs(side.offsetX) > 32767) side.offsetX = std::fmod(side.offsetX, 16384);
    // Offsets are in the texture's units, which a scale makes different from the map's.
    for (const Tier tier : kTiers) {
        TexturePlacement placed = placementOf(side, tier);
        if (placed.scaleX == 1) continue;
        placed.offsetX = tidy(placed.offsetX + distance * placed.scaleX - whole);
        setPlacement(side, tier, placed);
    }
}

Item peggedFlat(const Level& level, WallSide side, Tier tier) {
    const Wall& wall = level.walls[side.wall];
    const SectorId nearId = level.sectorOn(side);
    const SectorId farId = wall.isOpening() ? level.sectorOn(side.other()) : nearId;
    const Sector& near = level.sectors[nearId];
    const Sector& far = level.sectors[farId];
    if (tier == Tier::Upper) return {wall.has(kUpperUnpegged) ? nearId : farId, FlatKind::Ceiling};
    if (tier == Tier::Middle && wall.has(kLowerUnpegged))
        return {far.floor.height > near.floor.height ? farId : nearId, FlatKind::Floor};
    if (tier == Tier::Middle) return {far.ceiling.height < near.ceiling.height ? farId : nearId, FlatKind::Ceiling};
    if (!wall.has(kLowerUnpegged)) return {farId, FlatKind::Floor};
    // Between two skies Doom takes the far ceiling for the near one.
    return {near.ceiling.isSky() && far.ceiling.isSky() ? farId : nearId, FlatKind::Ceiling};
}

double peggedTop(const Level& level, WallSide side, Tier tier, double textureHeight) {
    const Wall& wall = level.walls[side.wall];
    const bool standsOnIt =
        tier == Tier::Upper ? !wall.has(kUpperUnpegged) : tier == Tier::Middle && wall.has(kLowerUnpegged);
    const Item peg = peggedFlat(level, side, tier);
    return level.sectors[peg.sector()].flat(peg.flat().value()).height + (standsOnIt ? textureHeight : 0);
}

Name textureOn(const Level& level, const Item& surface) {
    if (const auto tier = surface.tier()) return level.side(surface.side())->texture(*tier);
    if (surface.isEdges()) return level.sectors[surface.sector()].slab.value().edges;
    return level.sectors[surface.sector()].flat(surface.flat().value_or(FlatKind::Floor)).texture;
}

}  // namespace merlon

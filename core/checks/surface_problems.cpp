

#include "core/base/words.h"
#include "core/checks/finders.h"
#include "core/game/links.h"
#include "core/level/texture_placement.h"
#include "core/scene/transfers.h"
#include "core/topology/queries.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

using Kind = Problem::Kind;

/// Whether the sector is shut and nothing opens it, as one that only carries sound is.
bool isSealed(const Topology& topology, const Definitions& definitions, SectorId id) {
    const Level& level = topology.level();
    const Sector& sector = level.sectors[id];
    const auto isLevel = [&](FlatKind kind) { return topology.plane(id, kind).isLevel(); };
    if (level.terrainOf(id) || sector.floor.height < sector.ceiling.height || !isLevel(FlatKind::Floor) ||
        !isLevel(FlatKind::Ceiling) || sector.tag != 0 || sector.extras.find("moreids"))
        return false;
    const std::vector<WallSide> sides = sidesOf(level, {id});
    return std::none_of(sides.begin(), sides.end(), [&](WallSide side) {
        return side.facing == Facing::Back && actsBehind(level, definitions, level.walls[side.wall]);
    });
}

/// Whether a step is gone once both its sectors show the heights of their control sectors, as at an unseen bridge.
bool isHiddenByFalseHeights(const Level& level, const std::map<SectorId, const Sector*>& controls,
                            const Item& surface) {
    const SectorId near = level.sectorOn(surface.side());
    const SectorId far = level.sectorOn(surface.side().other());
    if (!far || (!controls.contains(near) && !controls.contains(far))) return false;
    const auto shown = [&](SectorId id) -> const Sector& {
        return controls.contains(id) ? *controls.at(id) : level.sectors[id];
    };
    return surface.tier() == Tier::Lower ? shown(far).floor.height <= shown(near).floor.height
                                         : shown(far).ceiling.height >= shown(near).ceiling.height;
}

Problem bareProblem(const Topology& topology, const Item& surface, std::string message) {
    return {Kind::MissingTexture,       /*isError=*/false, std::move(message),
            placeOf(topology, surface), {surface},         tr("Give it a texture")};
}

/// Doom itself keeps flats and wall textures apart, and stops when it finds one in place of the other.
void findMisuse(const Topology& topology, const TextureLibrary& textures, Name name, std::vector<Item> surfaces,
                std::vector<Problem>& problems) {
    std::erase_if(surfaces, [&](const Item& surface) {
        return textures.suits(name, surface.isUpright() ? TextureUse::Wall : TextureUse::Flat);
    });
    if (surfaces.empty()) return;
    const std::string message =
        surfaces[0].isUpright()
            ? tr("%1 is a flat, which Doom cannot put on a wall (surfaces: %2)", name.text(), surfaces.size())
            : tr("%1 is a wall texture, which Doom cannot put on a floor or ceiling (surfaces: %2)", name.text(),
                 surfaces.size());
    problems.push_back({Kind::MisusedTexture, /*isError=*/false, message, placeOf(topology, surfaces[0]), surfaces,
                        tr("Use the default textures")});
}

void findUnknownTextures(const Topology& topology, const Assets& assets, std::vector<Problem>& problems) {
    const TextureLibrary& textures = assets.textures;
    std::unordered_map<Name, std::vector<Item>> uses;
    for (const Item& surface : texturedSurfaces(topology.level())) {
        if (!namesNoTexture(topology.level(), assets, surface))
            uses[textureOn(topology.level(), surface).upper()].push_back(surface);
    }
    for (const Name name : topology.level().textureNames()) {
        const std::vector<Item>& surfaces = uses[name];
        if (surfaces.empty() || Flat{.texture = name}.isSky()) continue;
        const std::string& trouble =
            textures.get(name, surfaces[0].isUpright() ? TextureUse::Wall : TextureUse::Flat).problem();
        if (trouble.empty() && topology.level().origin->format == MapFormat::Doom &&
            assets.definitions.game.udmfNamespace != "zdoom")
            findMisuse(topology, textures, name, surfaces, problems);
        if (trouble.empty()) continue;
        problems.push_back({Kind::UnknownTexture, /*isError=*/false,
                            tr("Texture %1: %2 (surfaces: %3)", name.text(), trouble, surfaces.size()),
                            placeOf(topology, surfaces[0]), surfaces, tr("Use the default textures")});
    }
}

}  // namespace

bool needsTexture(const Topology& topology, WallSide side, Tier tier) {
    const Level& level = topology.level();
    if (!level.side(side) || !level.side(side)->texture(tier).empty() ||
        !isExposed(level, side, tier, topology.slopes()))
        return false;
    const Sector* far = level.sectors.find(level.sectorOn(side.other()));
    return !far || !far->flat(tier == Tier::Upper ? FlatKind::Ceiling : FlatKind::Floor).isSky();
}

void reportInverted(const Level& level, const std::vector<WallSide>& sides, std::vector<Problem>& problems) {
    std::map<SectorId, Point> inverted;
    for (const WallSide side : sides) inverted.emplace(level.sectorOn(side), level.segment(side).from);
    for (const auto& [sector, corner] : inverted) {
        problems.push_back({Kind::FloorAboveCeiling,
                            /*isError=*/false,
                            tr("The floor of sector %1 is above its ceiling", sector.value),
                            corner,
                            {sector},
                            tr("Raise the ceiling")});
    }
}

void reportBare(const Topology& topology, const Definitions& definitions, const std::vector<Item>& surfaces,
                std::vector<Problem>& problems) {
    std::map<SectorId, bool> sealed;
    const std::map<SectorId, const Sector*> controls =
        surfaces.empty() ? std::map<SectorId, const Sector*>() : falseHeightsIn(topology.level(), definitions);
    for (const Item& surface : surfaces) {
        if (isHiddenByFalseHeights(topology.level(), controls, surface)) continue;
        const auto [sector, isNew] = sealed.try_emplace(topology.level().sectorOn(surface.side()));
        if (isNew) sector->second = isSealed(topology, definitions, sector->first);
        if (sector->second) continue;
        const std::uint32_t wall = surface.wall().value;
        const std::string message = [&]() -> std::string {
            if (surface.tier() == Tier::Upper) return tr("Wall %1 lacks an upper texture", wall);
            if (surface.tier() == Tier::Lower) return tr("Wall %1 lacks a lower texture", wall);
            return tr("Wall %1 lacks a texture", wall);
        }();
        problems.push_back(bareProblem(topology, surface, message));
    }
}

void findSurfaceProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems) {
    for (const auto& [id, sector] : topology.level().sectors) {
        if (sector.floor.texture.empty())
            problems.push_back(
                bareProblem(topology, {id, FlatKind::Floor}, tr("Sector %1 lacks a floor texture", id.value)));
        if (sector.ceiling.texture.empty())
            problems.push_back(
                bareProblem(topology, {id, FlatKind::Ceiling}, tr("Sector %1 lacks a ceiling texture", id.value)));
    }
    findUnknownTextures(topology, assets, problems);
}

}  // namespace merlon

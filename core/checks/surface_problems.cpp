#include <set>

#include "core/base/words.h"
#include "core/checks/finders.h"
#include "core/level/texture_placement.h"
#include "core/scene/facts.h"
#include "core/topology/poses.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

using Kind = Problem::Kind;

void findInvertedSectors(const Topology& topology, const Slopes& slopes, std::vector<Problem>& problems) {
    const Level& level = topology.level();
    std::map<SectorId, Point> inverted;
    for (const auto& [id, wall] : level.walls) {
        for (const Facing facing : kFacings) {
            const SectorId sector = level.sectorOn({id, facing});
            const Point corner = level.segment({id, facing}).from;
            const auto height = [&](FlatKind kind) { return heightOf(topology, slopes, sector, kind, corner); };
            if (sector && height(FlatKind::Floor) > height(FlatKind::Ceiling) + 0.5) inverted.emplace(sector, corner);
        }
    }
    for (const auto& [sector, corner] : inverted) {
        problems.push_back({Kind::FloorAboveCeiling,
                            false,
                            tr("The floor of sector %1 is above its ceiling", sector.value),
                            corner,
                            {sector},
                            tr("Raise the ceiling")});
    }
}

/// Whether a player could see that the tier is bare. Engines draw sky over a step that leads to sky.
bool needsTexture(const Level& level, const Slopes& slopes, WallSide side, Tier tier) {
    if (!level.side(side) || !level.side(side)->texture(tier).empty() || !isExposed(level, side, tier, slopes))
        return false;
    const Sector* far = level.sectors.find(level.sectorOn(side.other()));
    return !far || !far->flat(tier == Tier::Upper ? FlatKind::Ceiling : FlatKind::Floor).isSky();
}

/// The sectors that are shut and that nothing opens, such as those that only carry sound.
std::set<SectorId> sealedSectors(const Level& level, const Slopes& slopes, const Definitions& definitions) {
    std::set<SectorId> sealed;
    for (const auto& [id, sector] : level.sectors) {
        const auto isLevel = [&, id = id](FlatKind kind) { return slopes.plane(level, id, kind).isLevel(); };
        const bool shut = !level.terrainOf(id) && sector.floor.height >= sector.ceiling.height &&
                          isLevel(FlatKind::Floor) && isLevel(FlatKind::Ceiling);
        if (shut && sector.tag == 0) sealed.insert(id);
    }
    for (const Link& link : linksOf(level, definitions)) sealed.erase(link.target.sector());
    return sealed;
}

void findBareSurfaces(const Topology& topology, const Slopes& slopes, const Definitions& definitions,
                      std::vector<Problem>& problems) {
    const Level& level = topology.level();
    const std::set<SectorId> sealed = sealedSectors(level, slopes, definitions);
    const auto add = [&](const Item& surface, std::string message) {
        problems.push_back({Kind::MissingTexture,
                            false,
                            std::move(message),
                            placeOf(topology, surface),
                            {surface},
                            tr("Give it a texture")});
    };
    for (const auto& [id, wall] : level.walls) {
        for (const Facing facing : kFacings) {
            for (const Tier tier : kTiers) {
                if (!needsTexture(level, slopes, {id, facing}, tier) || sealed.contains(level.sectorOn({id, facing})))
                    continue;
                add({{id, facing}, tier}, tier == Tier::Upper   ? tr("Wall %1 lacks an upper texture", id.value)
                                          : tier == Tier::Lower ? tr("Wall %1 lacks a lower texture", id.value)
                                                                : tr("Wall %1 lacks a texture", id.value));
            }
        }
    }
    for (const auto& [id, sector] : level.sectors) {
        if (sector.floor.texture.empty()) add({id, FlatKind::Floor}, tr("Sector %1 lacks a floor texture", id.value));
        if (sector.ceiling.texture.empty())
            add({id, FlatKind::Ceiling}, tr("Sector %1 lacks a ceiling texture", id.value));
    }
}

/// Doom itself keeps flats and wall textures apart, and stops when it finds one in place of the other.
void findMisuse(const Topology& topology, const TextureLibrary& textures, Name name, std::vector<Item> surfaces,
                std::vector<Problem>& problems) {
    std::erase_if(surfaces, [&](const Item& surface) {
        return textures.suits(name, surface.tier() ? TextureUse::Wall : TextureUse::Flat);
    });
    if (surfaces.empty()) return;
    const std::string message =
        surfaces[0].tier()
            ? tr("%1 is a flat, which Doom cannot put on a wall (surfaces: %2)", name.text(), surfaces.size())
            : tr("%1 is a wall texture, which Doom cannot put on a floor or ceiling (surfaces: %2)", name.text(),
                 surfaces.size());
    problems.push_back({Kind::MisusedTexture, false, message, placeOf(topology, surfaces[0]), surfaces,
                        tr("Use the default textures")});
}

void findUnknownTextures(const Topology& topology, const TextureLibrary& textures, std::vector<Problem>& problems) {
    std::unordered_map<Name, std::vector<Item>> uses;
    for (const Item& surface : texturedSurfaces(topology.level()))
        uses[textureOn(topology.level(), surface).upper()].push_back(surface);
    for (const Name name : topology.level().textureNames()) {
        const std::vector<Item>& surfaces = uses[name];
        if (surfaces.empty() || Flat{.texture = name}.isSky()) continue;
        const std::string& trouble =
            textures.get(name, surfaces[0].tier() ? TextureUse::Wall : TextureUse::Flat).problem();
        if (trouble.empty() && topology.level().origin->format == MapFormat::Doom)
            findMisuse(topology, textures, name, surfaces, problems);
        if (trouble.empty()) continue;
        problems.push_back({Kind::UnknownTexture, false,
                            tr("Texture %1: %2 (surfaces: %3)", name.text(), trouble, surfaces.size()),
                            placeOf(topology, surfaces[0]), surfaces, tr("Use the default textures")});
    }
}

}  // namespace

void findSurfaceProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems) {
    const Slopes slopes(topology);
    findInvertedSectors(topology, slopes, problems);
    findBareSurfaces(topology, slopes, assets.definitions, problems);
    findUnknownTextures(topology, assets.textures, problems);
}

}  // namespace merlon

#include "core/export/wad/lowering.h"

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/games/translation.h"
#include "core/edit/objects/objects.h"
#include "core/edit/prefabs/membership.h"
#include "core/edit/slabs/control_sectors.h"
#include "core/edit/terrain/landscape.h"
#include "core/export/wad/doom_lights.h"
#include "core/export/wad/doom_triggers.h"
#include "core/export/wad/udmf_lowering.h"
#include "core/formats/refusal.h"
#include "core/formats/wad/map.h"
#include "core/level/fields.h"
#include "core/scene/facts.h"

namespace merlon {
namespace {

/// Adds one loss for all the records that are `lost`, unless there is none. Their count goes between the two texts.
template <class Rows, class Test>
void reportEach(const Rows& rows, const Test& lost, const char* before, const char* noun, const std::string& after,
                Losses& losses) {
    std::vector<Item> items;
    for (const auto& [id, record] : rows) {
        if (lost(id, record)) items.emplace_back(id);
    }
    if (!items.empty()) losses.push_back({before + counted(items.size(), noun) + after, std::move(items)});
}

void reportEntities(const Level& level, Losses& losses) {
    const auto isNoThing = [](ObjectId, const Object& object) { return !object.thing && !object.isTracing(); };
    const auto isAdorned = [](ObjectId, const Object& object) {
        const Object plain{.at = object.at,
                           .height = object.height,
                           .angle = object.angle,
                           .thing = object.thing,
                           .layer = object.layer,
                           .extras = object.extras,
                           .storey = object.storey};
        return object.thing && object != plain;
    };
    reportEach(level.objects, isNoThing, "a WAD holds only Doom's things: left out ", "other object", "", losses);
    reportEach(level.objects, isAdorned, "a WAD cannot hold the name, parent, tilt, scale or components of ", "thing",
               "", losses);
    if (!level.settings->environment.empty())
        losses.push_back({"a WAD cannot hold the level's light, fog and sky settings"});
    if (!level.settings->layers.empty()) losses.push_back({"a WAD cannot hold layers"});
}

void reportOutdoors(const Level& level, Losses& losses) {
    const auto isTerrain = [&](SectorId id, const Sector&) { return level.terrainOf(id) != nullptr; };
    const auto isRoofed = [](SectorId, const Sector& sector) { return sector.isRoofed(); };
    const auto isClosed = [](WallId, const Wall& wall) { return wall.closed; };
    reportEach(level.sectors, isTerrain, "a WAD cannot hold terrain: it is a level floor in ", "sector", "", losses);
    reportEach(level.sectors, isRoofed, "a WAD cannot hold the roof of ", "sector", "", losses);
    reportEach(level.walls, isClosed, "a WAD holds ", "closed wall", " as blocking openings with a middle texture",
               losses);
}

/// Reports each plain field that UDMF has no name for. The outdoor ones have messages of their own.
template <class IdType, class Record>
void reportOwnFields(const Table<IdType, Record>& rows, const char* noun, Losses& losses) {
    for (const FieldDescriptor<Record>& field : fieldsOf<Record>()) {
        if (!field.udmfName.empty() || !field.isSettable || field.group == FieldGroup::Outdoors) continue;
        const auto isSet = [&](IdType, const Record& record) { return field.isSetIn(record); };
        reportEach(rows, isSet, ("a WAD cannot hold the " + std::string(field.key) + " of ").c_str(), noun, "", losses);
    }
}

/// The level in the terms of that format, with its lights as things where the game has such.
Level inFormat(Level level, MapFormat format, const Assets& assets, Losses& losses) {
    const Definitions& own = assets.definitions;
    // Any game's maps can be written as UDMF, in the namespace that the specification gives it.
    const bool needsPort = format != MapFormat::Udmf && !own.game.has(format) && assets.gameNamed;
    const DefinitionsPtr port = needsPort ? assets.gameNamed(own.game.port) : nullptr;
    const Definitions& target = port ? *port : own;
    const bool lowersLights = format != MapFormat::Doom && target.game.light != 0 && hasLights(level);
    const bool lowersSlabs =
        format != MapFormat::Doom && target.game.holds(Feature::Slabs, format) && level.slabCount() > 0;
    // Things have arguments only where actions have, and so have control walls.
    const bool needsArguments = (lowersLights || lowersSlabs) && !level.origin->hasHexenActions();
    if (lowersLights) level = withDoomLights(level, target, losses);
    // A level that is in its format already has nothing to be translated from.
    if (format == level.origin->format && !needsArguments) return level;
    return translated(level, own, target, format, losses, needsArguments ? "zdoom" : "");
}

/// The editor takes both Doom's and Hexen's name for the sky, on any surface. An engine knows one, and only as a flat.
void lowerSkies(Level& level, const EngineFiles& engine, Losses& losses) {
    // Without its own game among the resources, a map of Hexen's is only being shown with Doom's.
    if (engine.wads.empty() || (level.origin->hasHexenActions() && !engine.wads[0].find("F_SKY"))) return;
    const auto has = [&](Name name) {
        return std::any_of(engine.wads.begin(), engine.wads.end(),
                           [&](const Wad& wad) { return wad.find(name.upper().text()); });
    };
    const Name sky(has(Name("F_SKY1")) ? "F_SKY1" : "F_SKY");
    const Level old = level;
    for (const auto& [id, sector] : old.sectors) {
        for (const FlatKind kind : kFlatKinds) {
            const Flat& flat = sector.flat(kind);
            if (flat.isSky() && flat.texture.upper() != sky) level.sectors.edit(id).flat(kind).texture = sky;
        }
    }
    // ZDoom puts any texture on a wall.
    if (!engine.hasOneListOnly) return;
    const auto showsSky = [&](WallId id, const Wall& wall) {
        bool any = false;
        for (const Facing facing : kFacings) {
            for (const Tier tier : kTiers) {
                if (!old.side({id, facing}) || !Flat{.texture = old.side({id, facing})->texture(tier)}.isSky())
                    continue;
                level.sides.edit(wall.side(facing)).texture(tier) = Name("SKY1");
                any = true;
            }
        }
        return any;
    };
    reportEach(old.walls, showsSky, "Doom has no sky for a wall: the picture SKY1 stands for it on ", "wall", "",
               losses);
}

}  // namespace

Result<LoweredMap> lowerToWad(const Level& level, const std::string& name, MapFormat format, const Assets& assets,
                              const EngineFiles& engine, Losses& losses) {
    reportOutdoors(level, losses);
    const auto isLinked = [&](SectorId, const Sector& sector) { return level.instances.contains(sector.instance); };
    reportEach(level.sectors, isLinked, "a WAD cannot hold the links of ", "sector", " to their prefabs", losses);
    reportOwnFields(level.sectors, "sector", losses);
    reportOwnFields(level.walls, "wall", losses);
    Level lowered = withDoomTriggers(withoutTerrain(withoutLinks(level)), assets.definitions, factsOf(assets), losses);
    lowered = inFormat(std::move(lowered), format, assets, losses);
    if (level.origin->hasUncompiledAcs)
        losses.push_back(
            {tr("the map's ACS has been edited since it was compiled, so an engine runs the old scripts")});
    reportEntities(lowered, losses);
    lowered = withThingsOnly(lowered);
    const GameConfig& game = assets.definitions.game;
    const bool has3dFloors =
        lowered.origin->hasHexenActions() && (game.holds(Feature::Slabs, format) || !game.has(format));
    lowered = has3dFloors ? withControlSectors(lowered, losses) : withoutSlabs(lowered, losses);
    lowerSkies(lowered, engine, losses);
    Result<Embedding> embedding =
        refusalsAsErrors([&] { return Embedding(lowered, name, assets.textures, engine, losses); });
    if (!embedding) return embedding.error().in("the texture lists of its WADs");
    if (format == MapFormat::Udmf) lowered = lowerForUdmf(lowered, losses);
    Result<std::vector<Lump>> lumps = writeMap(lowered, name, format, losses);
    if (!lumps) return lumps.error();
    return LoweredMap{*std::move(lumps), *std::move(embedding)};
}

}  // namespace merlon

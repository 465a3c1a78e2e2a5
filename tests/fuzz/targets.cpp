#include "tests/fuzz/targets.h"

#include "core/checks/problems.h"
#include "core/compile/live_scenery.h"
#include "core/compile/sim_world.h"
#include "core/export/wad/lowering.h"
#include "core/formats/definitions/definitions_file.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/merlon/level_file.h"
#include "core/formats/model/model_readers.h"
#include "core/formats/mods/animations.h"
#include "core/formats/mods/mods.h"
#include "core/formats/pk3/pk3.h"
#include "core/formats/project/project_file.h"
#include "core/formats/registry.h"
#include "core/formats/sound/sound_files.h"
#include "core/formats/textures/texture_sources.h"
#include "core/formats/textures/tile_atlas.h"
#include "core/formats/wad/map.h"
#include "core/operations/operations.h"
#include "core/scene/scene.h"
#include "core/sim/campaign.h"
#include "core/sim/game.h"
#include "core/sim/world_bytes.h"
#include "core/storage/asset_loading.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"

namespace merlon {

namespace {

/// With no way to read a file.
const AssetsPtr& sealedAssets() {
    static const AssetsPtr assets = [] {
        Warnings unheeded;
        auto own = std::make_shared<Assets>();
        own->definitions = loadAssets({}, unheeded)->definitions;
        return own;
    }();
    return assets;
}

void useLevel(const Result<Level>& level) {
    if (!level) return;
    const Scene scene(Topology(*level), sealedAssets());
    std::ignore = findProblems(scene.topology(), *sealedAssets());
    // Whatever opens must open again once it has been saved.
    if (const Result<Level> again = readLevelFile(writeLevelFile(*level)); !again)
        throw std::logic_error(again.error().message);
    Losses unheeded;
    for (const MapFormat format : {MapFormat::Hexen, MapFormat::Udmf})
        std::ignore = lowerToWad(*level, "MAP01", format, *sealedAssets(), {}, unheeded);
}

void useArchive(Archive archive) {
    const std::array archives{NamedArchive{"", std::move(archive)}};
    Assets assets;
    Warnings unheeded;
    addTextures(assets.textures, archives, unheeded);
    for (const TextureLibrary::Listing& entry : assets.textures.listing())
        std::ignore = assets.textures.get(entry.name, entry.use);
    assets.sprites.setSource([&] { return spritesIn(archives); });
    std::ignore = assets.sprites.views("PLAY");
}

void useWad(std::string bytes) {
    const Result<Wad> wad = Wad::parse(std::move(bytes));
    if (!wad) return;
    for (const Wad::Map& map : wad->maps()) useLevel(readMap(*wad, map));
    Archive archive;
    archive.add(*wad);
    useArchive(std::move(archive));
}

/// Any file that the model names has these same bytes, which is how an OBJ gets its MTL.
void useModel(std::string_view bytes, std::string_view extension) {
    const auto read = [&](const std::string&) -> Result<std::string> { return std::string(bytes); };
    const auto decode = [](std::string_view, std::string_view,
                           const Sampling&) -> Result<std::shared_ptr<const Texture>> {
        return std::make_shared<const Texture>(Image(2, 2));
    };
    Result<Model> model = readModel(bytes, extension, {read, decode});
    if (!model) return;
    const std::string animation = model->rig.animations.empty() ? "" : model->rig.animations[0].name;
    ModelMesh(std::make_shared<Model>(*std::move(model)), {.animation = animation}, 0.5).index();
}

void useOperations(std::string_view bytes) {
    std::ignore = readLegend(bytes, {}, *sealedAssets(), {.mayReadFiles = false});
    Topology level;
    for (const OperationLine& line : operationLines(bytes)) {
        const Result<Outcome> outcome = runOperation(line.text, level, *sealedAssets(), {.mayReadFiles = false});
        if (outcome && std::holds_alternative<Topology>(*outcome)) level = std::get<Topology>(*outcome);
    }
    if (const Result<Level> again = readLevelFile(writeLevelFile(level.level())); !again)
        throw std::logic_error(again.error().message);
}

/// The first line is what the player types.
void useStory(std::string_view bytes) {
    const std::string_view typed = bytes.substr(0, bytes.find('\n'));
    sim::World world{.actions = {{}},
                     .scripts = {{{{}, 24, 64, 0}, "old man", std::string(bytes.substr(typed.size()))}},
                     .cues = {{"a", {0, 0, 0}}},
                     .finish = 0};
    sim::Game game(std::move(world));
    for (const std::string_view command : {typed, {"talk"}, {"1"}, {"2"}, {"use"}}) {
        game.story().type(command);
        game.step({});
    }
}

/// The first line is the file's extension.
void usePicture(std::string_view bytes) {
    const std::string_view extension = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(bytes.size(), extension.size() + 1));
    Warnings unheeded;
    std::ignore = readHeightmap(
        bytes, extension,
        formatOfExtension(extension) == Format::Samples ? guessLayout(bytes, extension) : HeightmapOptions(), unheeded);
}

/// The bytes are a mod's lump of that name, and any file that it includes.
void useModLump(const std::string& lump, std::string_view bytes) {
    Archive archive;
    for (const std::string& path : {lump, std::string("a.txt")})
        archive.add(path, /*loose=*/false, [&]() -> Result<std::string> { return std::string(bytes); });
    const std::array archives{NamedArchive{"", std::move(archive)}};
    Definitions definitions = *builtInGame("gzdoom");
    Warnings unheeded;
    readMods(archives, definitions, unheeded);
    TextureLibrary textures;
    addTextures(textures, archives, unheeded, /*readsTextures=*/true);
    for (const char* name : {"MELT1", "MELT2", "MELT3"})
        textures.add(Name(name), std::nullopt, []() -> Result<Texture> { return Texture(Image(2, 2)); });
    addAnimations(textures, archives, definitions.game, unheeded);
    for (const TextureLibrary::Listing& entry : textures.listing()) {
        std::ignore = textures.get(entry.name, entry.use);
        if (const auto* frames = textures.framesOf(entry.name, entry.use)) std::ignore = frameAt(*frames, 99);
    }
}

/// A browser's save, taken up in two of the examples.
void useSave(std::string_view bytes) {
    const auto playable = [](const char* path) {
        Warnings unheeded;
        const Topology level(*openLevel(path));
        const AssetsPtr assets = loadAssets(level.level(), unheeded);
        const sim::World world = worldOf(level, *assets, {.isInCampaign = true});
        return std::pair(world, liveSceneryOf(level, *assets, world).scenery);
    };
    static const std::array levels{playable(":/examples/adventure.merlon"), playable(":/examples/keep.merlon")};
    std::optional<sim::Campaign> campaign = sim::Campaign::fromSave({"gatehouse", "vault"}, bytes);
    if (!campaign) return;
    sim::Session session(levels.at(campaign->level()).first, levels.at(campaign->level()).second);
    campaign->enter(session);
    for (int tic = 0; tic < 4; ++tic) session.step({.east = 1, .faceEast = 1, .use = tic == 1, .fire = true});
    campaign->note(session);
    if (!sim::Campaign::fromSave(campaign->levels(), campaign->saved())) throw std::logic_error("the save is lost");
}

void useProject(std::string_view bytes) {
    const Result<Project> project = readProjectFile(bytes);
    if (const Result<Project> again = project ? readProjectFile(writeProjectFile(*project)) : Project(); !again)
        throw std::logic_error(again.error().message);
}

}  // namespace

const std::map<std::string, std::function<void(std::string_view)>>& fuzzTargets() {
    static const std::map<std::string, std::function<void(std::string_view)>> targets{
        {"merlon", [](std::string_view bytes) { useLevel(readLevelFile(bytes)); }},
        {"wad", [](std::string_view bytes) { useWad(std::string(bytes)); }},
        {"udmf",
         [](std::string_view bytes) {
             useWad(Wad().withMap({{"MAP01"}, {"TEXTMAP", std::string(bytes)}, {"ENDMAP"}}));
         }},
        {"pk3",
         [](std::string_view bytes) {
             if (Result<Archive> archive = readPk3(std::string(bytes))) useArchive(*std::move(archive));
         }},
        {"obj", [](std::string_view bytes) { useModel(bytes, "obj"); }},
        {"stl", [](std::string_view bytes) { useModel(bytes, "stl"); }},
        {"gltf", [](std::string_view bytes) { useModel(bytes, "gltf"); }},
        {"picture", usePicture},
        {"sound", [](std::string_view bytes) { std::ignore = playableSound(std::string(bytes)); }},
        {"solid", [](std::string_view bytes) { useModel(bytes, "bas"); }},
        {"story", useStory},
        {"rig",
         [](std::string_view bytes) {
             const auto read = [&](const std::string&) -> Result<std::string> { return std::string(bytes); };
             const Result<Model> model =
                 readObj("v 0 0 0\nv 1 0 0\nv 0 1 0\ng head\nf 1 2 3\n", {read, {}, nullptr, "a.rig.json"});
             for (const Rig::Animation& animation : model->rig.animations)
                 std::ignore = model->posed(animation.name, 0.7);
         }},
        {"atlas",
         [](std::string_view bytes) {
             const Result<TileAtlas> atlas = readTileAtlas(bytes);
             if (Result<Archive> archive = atlas ? archiveOf(*atlas, Image(40, 24)) : atlas.error();
                 archive && !archive->files.empty())
                 std::ignore = archive->files.back().read();
         }},
        {"operations", useOperations},
        {"definitions",
         [](std::string_view bytes) {
             Definitions definitions;
             std::ignore = readDefinitions(bytes, definitions);
         }},
        {"decorate", [](std::string_view bytes) { useModLump("DECORATE", bytes); }},
        {"zscript", [](std::string_view bytes) { useModLump("ZSCRIPT", bytes); }},
        {"mapinfo", [](std::string_view bytes) { useModLump("MAPINFO", bytes); }},
        {"umapinfo", [](std::string_view bytes) { useModLump("UMAPINFO", bytes); }},
        {"dehacked", [](std::string_view bytes) { useModLump("DEHACKED", bytes); }},
        {"modeldef", [](std::string_view bytes) { useModLump("MODELDEF", bytes); }},
        {"textures", [](std::string_view bytes) { useModLump("TEXTURES", bytes); }},
        {"animdefs", [](std::string_view bytes) { useModLump("ANIMDEFS", bytes); }},
        {"animated", [](std::string_view bytes) { useModLump("ANIMATED", bytes); }},
        {"switches", [](std::string_view bytes) { useModLump("SWITCHES", bytes); }},
        {"project", useProject},
        {"save", useSave},
        {"world", [](std::string_view bytes) { std::ignore = sim::worldFrom(bytes); }},
    };
    return targets;
}

}  // namespace merlon

#include "core/storage/engines.h"

#include <QFileInfo>
#include <algorithm>

#include "core/base/text.h"
#include "core/formats/registry.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/installed.h"
#include "core/storage/level_io.h"
#include "core/storage/project.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

/// By how the name of the program's file starts; null for one that the definitions do not know.
const EngineType* engineTypeOf(const std::string& program, const Definitions& definitions) {
    const std::string name = lowerCase(QFileInfo(QString::fromStdString(program)).fileName().toStdString());
    const auto found = std::find_if(definitions.engines.begin(), definitions.engines.end(),
                                    [&](const EngineType& type) { return name.starts_with(type.program); });
    return found == definitions.engines.end() ? nullptr : &*found;
}

/// The definitions in those of the level's resources that the engine cannot load, as lumps of a WAD.
std::vector<Lump> looseLumpsOf(const Level& level, const GameFiles& loaded) {
    std::vector<Lump> lumps;
    for (const std::string& path : resourcesOf(level)) {
        const bool isLoaded = path == loaded.game || std::count(loaded.patches.begin(), loaded.patches.end(), path) > 0;
        const Result<Archive> archive = isLoaded ? Archive() : openResource(path);
        for (const Archive::File& file : archive ? archive->files : std::vector<Archive::File>()) {
            for (const char* name : {"DEHACKED", "UMAPINFO"}) {
                if (Result<std::string> bytes = file.isLump(name) ? file.read() : Error())
                    lumps.push_back({name, *std::move(bytes)});
            }
        }
    }
    return lumps;
}

/// A path in the folder where no file is any more. An engine that is still running may hold on to the last one.
std::string clearedWadIn(const std::string& folder, const std::string& stem) {
    for (int number = 1;; ++number) {
        std::string path = folder + '/' + stem + (number == 1 ? "" : std::to_string(number)) + ".wad";
        if (!fileExists(path) || QFile::remove(QString::fromStdString(path))) return path;
    }
}

/// PrBoom has one level for Doom II, and the next for the Doom of four episodes.
int compatibilityFor(int level, const std::string& slot) {
    constexpr int kDoomII = 2;
    return level == kDoomII && slot.starts_with('E') ? kDoomII + 1 : level;
}

}  // namespace

Result<std::string> findEngine(const Definitions& definitions, MapFormat format, const std::string& preferred) {
    std::vector<std::string> able;
    for (const std::string& program : definitions.game.engines) {
        const EngineType* type = engineTypeOf(program, definitions);
        if (!isForZDoom(definitions.game, format) || !type || type->isZDoom) able.push_back(program);
    }
    const EngineType* own = engineTypeOf(preferred, definitions);
    if (!preferred.empty() && (!own || std::count(able.begin(), able.end(), own->program) > 0)) {
        const std::string path = preferred.find_first_of("/\\") == std::string::npos ? installedProgram(preferred) : "";
        return path.empty() ? preferred : path;
    }
    for (const std::string& program : able) {
        // A configuration may have come with a stranger's project, so it can choose only among the known engines.
        if (!engineTypeOf(program, *builtInGame(std::string(kMerlonGame)))) continue;
        if (std::string path = installedProgram(program); !path.empty()) return path;
    }
    return Error{"no engine that can play this map is installed: it needs one of " + listed(able)};
}

Result<std::vector<std::string>> prepareForEngine(const Level& level, const Definitions& definitions,
                                                  const EngineTest& test, Warnings& warnings) {
    const GameConfig& game = definitions.game;
    const EngineType engine = engineTypeOf(test.program, definitions)
                                  ? *engineTypeOf(test.program, definitions)
                                  : EngineType{.isZDoom = isForZDoom(game, level.origin->format)};
    Level slotted = level;
    if (!engine.isZDoom && warpNumbersOf(level.origin->mapName).empty())
        slotted.origin = Origin{.game = level.origin->game};
    const std::string name = slotFor(slotted);
    const GameFiles files = gameFilesFor(level, game, name, engine.isZDoom);
    if (files.game.empty())
        return Error{"there is no game to play it with: install one of " + listed(game.iwads) +
                     ", or choose an IWAD in the level's options"};
    if (!level.playerStart()) return Error{"the level has no start for player 1"};

    const std::string wad = clearedWadIn(test.folder, "test");
    Result<Warnings> saved = saveLevel(wad, level, {.map = name, .trust = Trust::everything(), .source = test.source});
    if (!saved) return saved.error();
    warnings = *std::move(saved);

    std::vector<std::string> arguments{"-iwad", files.game, engine.loads};
    const bool hasSourcesLumps = formatOf(test.source) == Format::Wad;
    std::copy_if(
        files.patches.begin(), files.patches.end(), std::back_inserter(arguments),
        [&](const std::string& patch) { return !hasSourcesLumps || realPath(patch) != realPath(test.source); });
    if (const std::vector<Lump> loose = looseLumpsOf(level, files); !loose.empty()) {
        arguments.push_back(clearedWadIn(test.folder, "definitions"));
        if (const Status written = writeFile(arguments.back(), Wad().withMap(loose)); !written) return written.error();
    }
    arguments.push_back(wad);
    if (!engine.dehackedOption.empty()) arguments.push_back(engine.dehackedOption);
    if (game.engineArguments.contains(engine.program))
        arguments.insert(arguments.end(), game.engineArguments.at(engine.program).begin(),
                         game.engineArguments.at(engine.program).end());
    const int compatibility = test.settings.compatibility.value_or(game.isMerlons() ? -1 : game.compatibility);
    if (!engine.compatibilityOption.empty() && compatibility >= 0)
        arguments.insert(arguments.end(),
                         {engine.compatibilityOption, std::to_string(compatibilityFor(compatibility, name))});
    arguments.insert(arguments.end(), {"-skill", std::to_string(test.settings.skill)});
    if (!test.settings.hasMonsters) arguments.emplace_back("-nomonsters");
    arguments.emplace_back(engine.isZDoom ? "+map" : "-warp");
    for (const std::string& word : engine.isZDoom ? std::vector{name} : warpNumbersOf(name)) arguments.push_back(word);
    return arguments;
}

}  // namespace merlon

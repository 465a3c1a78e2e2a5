#include "core/storage/publishing.h"

#include "core/base/text.h"
#include "core/checks/problems.h"
#include "core/export/used_files.h"
#include "core/formats/registry.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/resources.h"

namespace merlon {

Result<GameFile> packGame(const std::vector<NamedLevel>& levels, const PublishOptions& options, Warnings& warnings,
                          const Progress& progress) {
    std::vector<Scene> scenes;
    std::string faults;
    std::vector<std::string> used;
    Trust trust = options.trust;
    for (const auto& [name, level, path] : levels) {
        if (!goesOn(progress, 0.3 * static_cast<double>(scenes.size()) / static_cast<double>(levels.size())))
            return cancelled();
        Warnings missing;
        const AssetsPtr assets = loadAssets(level, missing);
        checkTextures(level, *assets, missing);
        const Scene& scene = scenes.emplace_back(Topology(level), assets);
        for (std::string& file : filesUsedBy(scene, Holding::Game)) used.push_back(std::move(file));
        trust.addInput(path);
        for (const Problem& problem : findProblems(scene.topology(), *assets)) {
            if (problem.kind == Problem::Kind::NoPlayerStart || problem.kind == Problem::Kind::MissingFile ||
                (problem.kind == Problem::Kind::ScriptError && problem.isError)) {
                missing.push_back(problem.message);
            } else if (problem.isError || problem.kind == Problem::Kind::Unreachable ||
                       problem.kind == Problem::Kind::UnplayableObject || problem.kind == Problem::Kind::ScriptError) {
                warnings.push_back(name + ": " + problem.message + " at " + pointText(problem.at));
            }
        }
        for (const Problem& problem : findUnplayedActions(scene.topology(), assets->definitions))
            warnings.push_back(name + ": " + problem.message + " at " + pointText(problem.at));
        for (const std::string& fault : missing) faults += "\n  " + name + ": " + fault;
    }
    if (!faults.empty()) return Error{"the game is not complete:" + faults};
    if (const Status trusted = trust.check(used); !trusted) return trusted.error();
    return writeGameFile(scenes, options.title, licencesFor(used), options.terrainError, partOf(progress, 0.3, 1));
}

std::string pageFor(const GameFile& game, const std::string& title, bool live) {
    return writeGamePage(*readFile(":/player/page.html"), *readFile(":/player/player.js"), title, game, live);
}

Result<std::string> publish(const std::string& path, const std::vector<NamedLevel>& levels,
                            const PublishOptions& options, Warnings& warnings, const Progress& progress) {
    if (!isUsedAs(formatOf(path), kPublishedGame))
        return Error{"a game is published as " + extensionsInWords(kPublishedGame)}.in(path);
    const Result<GameFile> game = packGame(levels, options, warnings, progress);
    if (!game) return game.error().in(path);
    Result<std::string> bytes = formatOf(path) == Format::GameFile ? game->bytes : pageFor(*game, options.title);
    if (formatOf(path) == Format::Zip) bytes = zippedPage(*bytes);
    if (!goesOn(progress, 1)) return cancelled().in(path);
    if (const Status written = bytes ? writeFile(path, *bytes) : bytes.error().in(path); !written)
        return written.error();
    const auto size = [](std::size_t count) { return std::to_string((count + 1023) / 1024) + " KiB"; };
    std::vector<std::string> parts;
    for (const auto& [name, count] : game->sizes) parts.push_back(name + " " + size(count));
    return size(bytes->size()) + " in all. The game: " + listed(parts, parts.size());
}

}  // namespace merlon

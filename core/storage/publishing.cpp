#include "core/storage/publishing.h"

#include <QFileInfo>

#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/checks/campaign_problems.h"
#include "core/checks/problems.h"
#include "core/compile/guests.h"
#include "core/export/used_files.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/registry.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"

namespace merlon {

namespace {

/// Those that would leave the game incomplete go to `missing`.
void sortProblems(const Topology& topology, const Assets& assets, Warnings& missing, std::vector<Problem>& others) {
    checkTextures(topology.level(), assets, missing);
    for (Problem& problem : findProblems(topology, assets)) {
        const bool isOfAScript = problem.kind == Problem::Kind::ScriptError;
        if (problem.kind == Problem::Kind::NoPlayerStart || problem.kind == Problem::Kind::MissingFile ||
            (isOfAScript && problem.isError)) {
            missing.push_back(problem.message);
        } else if (problem.isError || isOfAScript || problem.kind == Problem::Kind::UnplayableObject) {
            others.push_back(std::move(problem));
        }
    }
    std::ranges::move(findUnplayedActions(topology, assets.definitions), std::back_inserter(others));
}

/// A name that an earlier level has gets its place in the game after it.
std::vector<std::string> namesOf(const std::vector<NamedLevel>& levels) {
    std::vector<std::string> names;
    for (const NamedLevel& level : levels) {
        std::string name = nameInCampaign(level.path.empty() ? level.name : level.path, level.level.origin->mapName);
        if (name.empty() || std::ranges::count(names, name) > 0) name += " " + std::to_string(names.size() + 1);
        names.push_back(std::move(name));
    }
    return names;
}

}  // namespace

std::string nameInCampaign(const std::string& path, const std::string& map) {
    return lowerCase(holdsMaps(path) ? map : QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString());
}

Result<GameFile> packGame(const std::vector<NamedLevel>& levels, const PublishOptions& options, Warnings& warnings,
                          const Progress& progress) {
    GameCover cover{.title = options.title,
                    .levelNames = namesOf(levels),
                    .introduction = options.front.introduction,
                    .credits = options.front.credits};
    std::vector<Object> guests;
    for (const NamedLevel& level : levels) gatherWeapons(level.level, guests);
    // A scene and its assets are most of the memory, so each is made again when it is needed again.
    Warnings missing;
    SceneSource sceneOf = [&, held = std::optional<Scene>(),
                           numberHeld = std::size_t{0}](std::size_t number) mutable -> const Scene& {
        if (std::exchange(numberHeld, number) != number) held.reset();
        if (held) return *held;
        returnFreedMemory();
        const Level& level = levels[number].level;
        return held.emplace(Topology(withGuests(level, guests)), loadAssets(level, missing));
    };
    std::vector<std::vector<Problem>> problems(levels.size());
    std::string faults;
    std::vector<std::string> used;
    Trust trust = options.trust;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (!goesOn(progress, 0.3 * static_cast<double>(i) / static_cast<double>(levels.size()))) return cancelled();
        const auto& [name, level, path] = levels[i];
        missing.clear();
        const Scene& scene = sceneOf(i);
        sortProblems(scene.topology().updated(level), *scene.assets(), missing, problems[i]);
        std::ranges::move(filesUsedBy(scene, Holding::Game), std::back_inserter(used));
        trust.addInput(path);
        for (const std::string& fault : missing) faults += "\n  " + name + ": " + fault;
    }
    if (!options.front.picture.empty()) {
        const Result<Image> picture = diskReaders().picture(used.emplace_back(options.front.picture));
        if (picture) cover.picture = encodePng(*picture);
        if (!picture) faults += "\n  the title's picture " + picture.error().in(options.front.picture).message;
    }
    if (!faults.empty()) return Error{"the game is not complete:" + faults};
    if (const Status trusted = trust.check(used); !trusted) return trusted.error();
    const std::vector<std::vector<Problem>> unreached = findCampaignProblems(sceneOf, cover.levelNames);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        problems[i].insert(problems[i].end(), unreached[i].begin(), unreached[i].end());
        for (const Problem& problem : problems[i])
            warnings.push_back(levels[i].name + ": " + problem.message +
                               (problem.items.empty() ? "" : " at " + pointText(problem.at)));
    }
    cover.licences = licencesFor(used);
    return writeGameFile(std::move(sceneOf), cover, options.terrainError, partOf(progress, 0.3, 1));
}

std::string pageFor(const GameFile& game, const std::string& title, bool live) {
    return writeGamePage(*readFile(":/player/page.html"), *readFile(":/player/player.js"), title, game, live);
}

Result<std::string> publish(const std::string& path, const std::vector<NamedLevel>& levels,
                            const PublishOptions& options, Warnings& warnings, const Progress& progress) {
    if (!isUsedAs(formatOf(path), kPublishedGame))
        return Error{"a game is published as " + extensionsInWords(kPublishedGame)}.in(path);
    Result<GameFile> game = packGame(levels, options, warnings, progress);
    if (!game) return game.error().in(path);
    returnFreedMemory();
    Result<std::string> bytes =
        formatOf(path) == Format::GameFile ? std::move(game->bytes) : pageFor(*game, options.title);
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

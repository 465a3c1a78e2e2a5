#include "core/storage/publishing.h"

#include <QDirIterator>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/checks/problems.h"
#include "core/scene/play_world.h"
#include "core/storage/files.h"
#include "core/storage/resources.h"

namespace merlon {

namespace {

QString canonical(const std::string& path) { return QFileInfo(QString::fromStdString(path)).canonicalFilePath(); }

/// The files that the game would hold which, links followed, are in neither the level's folder nor a resource's.
std::vector<std::string> strangeFilesOf(const Scene& scene, const std::string& levelPath) {
    const Level& level = scene.topology().level();
    std::vector<std::string> used = scene.assets()->models.files();
    QStringList homes;
    if (!levelPath.empty()) homes << QFileInfo(QString::fromStdString(levelPath)).absoluteDir().canonicalPath();
    bool namesAGame = false;
    for (const std::string& resource : level.settings->resources) {
        homes << canonical(resource);
        namesAGame |= isGameFile(resource);
        if (const std::string picture = pictureOfAtlas(resource); !picture.empty()) {
            used.push_back(picture);
            homes << QFileInfo(canonical(resource)).path();
        }
        for (QDirIterator walk(canonical(resource), QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
            const QFileInfo found = walk.nextFileInfo();
            if (found.isSymLink()) used.push_back(found.filePath().toStdString());
        }
    }
    const bool showsThings =
        std::any_of(scene.props().all().begin(), scene.props().all().end(), [&](const auto& entry) {
            const Object& object = level.objects[entry.first];
            return entry.second.sprite && !object.component("sprite") && isSeenInPlay(object);
        });
    if (!namesAGame && (scene.assets()->hasGame || showsThings)) used.push_back(findFreedoom(level.origin->mapName));
    homes.removeAll(QString());
    std::vector<std::string> strange;
    for (const std::string& path : used) {
        const QString real = canonical(path);
        const auto holds = [&](const QString& home) { return real == home || real.startsWith(home + '/'); };
        if (!real.isEmpty() && !real.startsWith(':') && std::none_of(homes.begin(), homes.end(), holds))
            strange.push_back(real.toStdString());
    }
    sortUnique(strange);
    return strange;
}

}  // namespace

Result<GameFile> packGame(const std::vector<NamedLevel>& levels, const PublishOptions& options, Warnings& warnings,
                          const Progress& progress) {
    std::vector<Scene> scenes;
    std::string faults;
    for (const auto& [name, level, path] : levels) {
        if (!goesOn(progress, 0.3 * static_cast<double>(scenes.size()) / static_cast<double>(levels.size())))
            return Error{"cancelled"};
        Warnings missing;
        const AssetsPtr assets = loadAssets(level, missing);
        checkTextures(level, *assets, missing);
        const Scene& scene = scenes.emplace_back(Topology(level), assets);
        if (const std::vector<std::string> strange = strangeFilesOf(scene, path); !strange.empty())
            warnings.insert(warnings.begin(),
                            name + ": the game takes from outside the level's and its resources' folders: " +
                                listed(strange, strange.size()));
        for (const Problem& problem : findProblems(scene.topology(), *assets)) {
            if (problem.kind == Problem::Kind::NoPlayerStart || problem.kind == Problem::Kind::MissingFile ||
                (problem.kind == Problem::Kind::ScriptError && problem.isError)) {
                missing.push_back(problem.message);
            } else if (problem.isError || problem.kind == Problem::Kind::Unreachable ||
                       problem.kind == Problem::Kind::ScriptError) {
                warnings.push_back(name + ": " + problem.message + " at " + pointText(problem.at));
            }
        }
        for (const std::string& fault : missing) faults += "\n  " + name + ": " + fault;
    }
    if (!faults.empty()) return Error{"the game is not complete:" + faults};
    return writeGameFile(scenes, options.title, options.terrainError, partOf(progress, 0.3, 1));
}

std::string pageFor(const GameFile& game, const std::string& title, bool live) {
    return writeGamePage(*readFile(":/player/page.html"), *readFile(":/player/player.js"), title, game.bytes, live);
}

bool isGamePath(const std::string& path) {
    const std::string kind = extensionOf(path);
    return kind == "html" || kind == "zip" || kind == "merlonpak";
}

Result<std::string> publish(const std::string& path, const std::vector<NamedLevel>& levels,
                            const PublishOptions& options, Warnings& warnings, const Progress& progress) {
    const std::string kind = extensionOf(path);
    if (!isGamePath(path)) return Error{"a game is published as .html, .zip or .merlonpak"}.in(path);
    const Result<GameFile> game = packGame(levels, options, warnings, progress);
    if (!game) return game.error().in(path);
    const Result<std::string> bytes = kind == "merlonpak" ? game->bytes
                                      : kind == "html"    ? pageFor(*game, options.title)
                                                          : zippedPage(pageFor(*game, options.title));
    if (!goesOn(progress, 1)) return Error{"cancelled"}.in(path);
    if (const Status written = bytes ? writeFile(path, *bytes) : bytes.error().in(path); !written)
        return written.error();
    const auto size = [](std::size_t count) { return std::to_string((count + 1023) / 1024) + " KiB"; };
    std::vector<std::string> parts;
    for (const auto& [name, count] : game->sizes) parts.push_back(name + " " + size(count));
    return size(bytes->size()) + " in all. The game: " + listed(parts, parts.size());
}

}  // namespace merlon

#include "core/storage/project.h"

#include <QDir>
#include <QRegularExpression>
#include <algorithm>

#include "core/base/file_names.h"
#include "core/base/text.h"
#include "core/formats/mods/texture_definitions.h"
#include "core/formats/registry.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"
#include "core/storage/stored_paths.h"

namespace merlon {
namespace {

constexpr std::size_t kLargestProject = std::size_t{4} << 20;

/// Up to eight letters and digits in upper case, as every map format can hold.
std::string freeTextureName(const QString& wish, const QDir& folder) {
    QString stem = wish.toUpper().remove(QRegularExpression("[^A-Z0-9_]")).left(8);
    stem = stem.isEmpty() ? "TEXTURE" : QString::fromStdString(portableFileName(stem.toStdString()));
    QString name = stem;
    for (int number = 2; !folder.entryList({name + ".*"}, QDir::Files).isEmpty(); ++number)
        name = stem.left(8 - QString::number(number).size()) + QString::number(number);
    return name.toStdString();
}

}  // namespace

Result<Project> openProject(const std::string& path) {
    const Result<std::string> bytes = readFile(path, kLargestProject);
    if (!bytes) return bytes.error();
    Result<Project> project = readProjectFile(*bytes);
    if (!project) return project.error().in(path);
    project->changePaths([&](const std::string& stored) { return resolvedPath(stored, path); });
    return project;
}

Status saveProject(const std::string& path, Project project) {
    project.changePaths([&](const std::string& absolute) { return storedPath(absolute, path); });
    return writeFile(path, writeProjectFile(project));
}

std::optional<std::size_t> placeIn(const Project& project, const std::string& file, const std::string& map) {
    const std::string real = realPath(file);
    for (std::size_t i = 0; i < project.levels.size(); ++i) {
        const Project::Entry& level = project.levels[i];
        if (realPath(level.file) == real && (!holdsMaps(file) || level.map.empty() || map.empty() || level.map == map))
            return i;
    }
    return std::nullopt;
}

Result<std::string> findProject(const std::string& file) {
    if (file.starts_with(':')) return std::string();
    const QFileInfo own(QString::fromStdString(absolutePath(file)));
    QDir folder = own.dir();
    do {
        for (const QFileInfo& candidate : folder.entryInfoList({"*.merlonproject"}, QDir::Files, QDir::Name)) {
            const std::string path = candidate.filePath().toStdString();
            const Result<Project> project = openProject(path);
            // Every map of a WAD has the same game and resources, whether or not it is played.
            if (project && placeIn(*project, file, {})) return path;
            const Result<std::string> bytes = project ? Error() : readFile(path, kLargestProject);
            if (bytes && decodedText(*bytes).find(own.fileName().toStdString()) != std::string::npos)
                return project.error();
        }
    } while (!folder.isRoot() && folder.cdUp());
    return std::string();
}

std::vector<std::string> resourcesOf(const Level& level) {
    const std::vector<std::string>& own = level.settings->resources;
    const Result<Project> project = level.settings->project.empty() ? Error() : openProject(level.settings->project);
    std::vector<std::string> all = project ? project->resources : std::vector<std::string>();
    // A game is what the others patch, so the level's own goes before the project's mods.
    const bool leadsWithGame = !own.empty() && isGameFile(own[0]);
    if (leadsWithGame && std::none_of(all.begin(), all.end(), isGameFile)) all.insert(all.begin(), own[0]);
    for (const std::string& path : own) {
        if (std::find(all.begin(), all.end(), path) == all.end()) all.push_back(path);
    }
    return all;
}

Result<Name> importTexture(const std::string& projectPath, const std::string& picture, double width) {
    Result<Project> project = openProject(projectPath);
    if (!project) return project.error();
    const Result<Image> image = diskReaders().picture(picture);
    const Result<std::string> bytes = image ? readFile(picture) : image.error().in(picture);
    if (!bytes) return bytes.error();

    // A project that is a GZDoom mod is its own resource. Any other keeps its art apart.
    const QDir home = QFileInfo(QString::fromStdString(absolutePath(projectPath))).dir();
    const auto isResource = [&](const QString& folder) {
        return std::count(project->resources.begin(), project->resources.end(), folder.toStdString()) > 0;
    };
    const QDir art(isResource(home.path()) ? home.path() : home.filePath("art"));
    art.mkpath("textures");
    const std::string name =
        freeTextureName(QFileInfo(QString::fromStdString(picture)).completeBaseName(), art.filePath("textures"));
    const std::string inArt = "textures/" + name + "." + extensionOf(picture);
    if (const Status copied = writeFile(art.path().toStdString() + "/" + inArt, *bytes); !copied) return copied.error();
    if (width != image->width) {
        const std::string list = art.filePath("TEXTURES.scales.txt").toStdString();
        const Result<std::string> before = fileExists(list) ? readFile(list) : std::string();
        const Status noted =
            before ? writeFile(list, decodedText(*before) + scaledTextureText(name, inArt, image->width, image->height,
                                                                              image->width / width))
                   : before.error();
        if (!noted) return noted.error();
    }
    if (!isResource(art.path())) {
        project->resources.push_back(art.path().toStdString());
        if (const Status saved = saveProject(projectPath, *std::move(project)); !saved) return saved.error();
    }
    return Name(name);
}

Status joinProject(const std::string& projectPath, const std::string& file, const std::string& map) {
    Result<Project> project = openProject(projectPath);
    if (!project) return project.error();
    if (placeIn(*project, file, map)) return {};
    const QDir home = QFileInfo(QString::fromStdString(absolutePath(projectPath))).dir();
    const QString relative = home.relativeFilePath(QString::fromStdString(absolutePath(file)));
    if (relative.startsWith("../") || QDir::isAbsolutePath(relative))
        return Error{"a project's levels must be in its folder, " + home.path().toStdString()}.in(file);
    project->levels.push_back({absolutePath(file), holdsMaps(file) ? upperCase(map) : std::string()});
    return saveProject(projectPath, *std::move(project));
}

Level withoutProject(Level level) {
    if (level.settings->project.empty()) return level;
    Settings settings = *level.settings;
    settings.resources = resourcesOf(level);
    const Result<Project> project = openProject(std::exchange(settings.project, {}));
    // An engine has a player of its own.
    if (project && (level.origin->game.empty() || level.origin->game == kMerlonGame)) {
        for (const auto& [key, value] : project->player) {
            if (!settings.environment.find(key.text())) settings.environment.set(key.text(), value);
        }
    }
    level.settings = std::move(settings);
    return level;
}

}  // namespace merlon

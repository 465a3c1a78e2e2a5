#include "core/storage/godot_files.h"

#include <QDir>

#include "core/export/godot/godot_scene.h"
#include "core/storage/files.h"
#include "core/storage/project.h"
#include "core/storage/publishing.h"

namespace merlon {
namespace {

bool isInAGodotProject(QDir folder) {
    while (!folder.exists("project.godot")) {
        if (!folder.cdUp()) return false;
    }
    return true;
}

/// The one after that which has the scene's name, in the level's project; empty for none.
std::string levelFollowing(const Level& level, const std::string& path) {
    const Result<Project> project = level.settings->project.empty() ? Project() : openProject(level.settings->project);
    for (std::size_t i = 1; project && i < project->levels.size(); ++i) {
        const Project::Entry& before = project->levels[i - 1];
        if (nameInCampaign(before.file, before.map) == nameInCampaign(path, {}))
            return nameInCampaign(project->levels[i].file, project->levels[i].map);
    }
    return {};
}

/// The scene's own name, with a number added where files of that name are not the scene's to replace.
std::string companionStemOf(const QFileInfo& scene) {
    const Result<std::string> old = readFile(scene.filePath().toStdString());
    for (int number = 1;; ++number) {
        const QString stem = scene.completeBaseName() + (number == 1 ? "" : "_" + QString::number(number));
        const bool isFree = !scene.dir().exists(stem + ".glb") && !scene.dir().exists(stem + "_sky.png");
        if (isFree || (old && godotSceneUses(*old, stem.toStdString()))) return stem.toStdString();
    }
}

}  // namespace

Result<Warnings> exportGodotScene(const std::string& path, const Scene& scene, const GlbOptions& options) {
    const QFileInfo file(QString::fromStdString(path));
    const QDir folder = file.absoluteDir();
    if (!folder.exists()) return Error{"cannot be written: its folder does not exist"}.in(path);
    const std::string stem = companionStemOf(file);
    GodotScene made = writeGodotScene(scene, options, stem, levelFollowing(scene.topology().level(), path));
    std::map<std::string, std::string> companions{{stem + ".glb", std::move(made.model)},
                                                  {stem + "_sky.png", std::move(made.sky)}};
    if (!isInAGodotProject(folder))
        companions["project.godot"] = godotProjectFor(file.completeBaseName().toStdString());
    folder.mkpath("merlon");
    for (const QFileInfo& script : QDir(":/godot").entryInfoList(QDir::Files)) {
        const QString name = "merlon/" + script.fileName();
        if (!folder.exists(name)) companions[name.toStdString()] = *readFile(script.filePath().toStdString());
    }
    for (const auto& [name, bytes] : companions) {
        if (const Status written = writeFile(folder.path().toStdString() + '/' + name, bytes); !written)
            return written.error();
    }
    if (const Status written = writeFile(path, made.scene); !written) return written.error();
    return made.losses;
}

}  // namespace merlon

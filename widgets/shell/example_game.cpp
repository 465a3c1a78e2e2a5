#include "widgets/shell/example_game.h"

#include <QDir>

#include "core/storage/files.h"
#include "core/storage/project.h"
#include "widgets/framework/preferences.h"

namespace merlon {

QString exampleGameFolder() { return dataFolder("example-game"); }

Result<std::string> ownExampleGame() {
    const std::string builtIn = ":/examples/garden.merlonproject";
    const Result<Project> project = openProject(builtIn);
    if (!project) return project.error();
    std::vector<std::string> files{builtIn, project->front.picture};
    for (const Project::Entry& level : project->levels) files.push_back(level.file);
    const QDir folder(exampleGameFolder());
    folder.mkpath(".");
    const auto copyOf = [&](const std::string& file) {
        return folder.filePath(QFileInfo(QString::fromStdString(file)).fileName()).toStdString();
    };
    for (const std::string& file : files) {
        if (fileExists(copyOf(file))) continue;
        const Result<std::string> bytes = readFile(file);
        if (const Status copied = bytes ? writeFile(copyOf(file), *bytes) : bytes.error(); !copied)
            return copied.error();
    }
    return copyOf(builtIn);
}

}  // namespace merlon

#include <QFileInfo>
#include <QImageReader>
#include <QInputDialog>

#include "core/edit/build/properties.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/map_files.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"
#include "widgets/shell/file_commands.h"

namespace merlon {

void FileCommands::takeDropped(const QStringList& paths) {
    Workspace& workspace = session_.workspace();
    bool opened = false;
    for (const QString& dropped : paths) {
        const std::string path = dropped.toStdString();
        const Result<WadContents> wad = contentsOf(path);
        if (formatOf(path) == Format::Merlon || formatOf(path) == Format::Project || isModelFile(path) ||
            (wad && !wad->maps.empty())) {
            if (!std::exchange(opened, true)) open(dropped);
            continue;
        }
        if (isUsedAs(formatOf(path), kHeightmapFile) && !isPictureFile(path)) {
            onHeightmap(dropped);
            continue;
        }
        if (session_.project() && isPictureFile(path)) {
            addTextureToProject(dropped);
            continue;
        }
        // Without a project, a picture comes with the others in its folder.
        const std::string resource =
            QImageReader::imageFormat(dropped).isEmpty() ? path : QFileInfo(dropped).absolutePath().toStdString();
        const Result<Archive> archive = resultOfTask(dropped, [&](const Progress&) { return openResource(resource); });
        const bool added =
            workspace.tools.apply(tr("Add resource").toStdString(), [&](const Topology& level) -> Result<Topology> {
                if (!archive) return archive.error();
                return changeSettings(level, [&](Settings& settings) {
                    std::erase(settings.resources, absolutePath(resource));
                    settings.resources.push_back(absolutePath(resource));
                });
            });
        if (added) workspace.say(tr("Textures now also come from %1").arg(qs(resource)).toStdString());
    }
}

void FileCommands::addTextureToProject(const QString& picture) {
    const QSize size = QImageReader(picture).size();
    bool agreed = false;
    const double width =
        QInputDialog::getDouble(&parent_, tr("Add a texture"),
                                tr("The picture is %1 by %2 pixels.\nHow many map units wide is it to be?")
                                    .arg(size.width())
                                    .arg(size.height()),
                                std::max(1, size.width()), 1, 32768, 1, &agreed);
    if (!agreed) return;
    const auto name = resultOfTask(picture, [&, project = session_.projectPath()](const Progress&) {
        return importTexture(project, picture.toStdString(), width);
    });
    if (!name) return reportFailed(tr("The texture was not added."), name);
    session_.reloadAssets();
    session_.workspace().say(tr("The project has the texture %1 now.").arg(qs(name->text())).toStdString());
}

}  // namespace merlon

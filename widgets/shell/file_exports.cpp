#include <QDir>
#include <QInputDialog>

#include "widgets/framework/preferences.h"
#include "widgets/framework/save_dialog.h"
#include "widgets/framework/trusting.h"
#include "widgets/shell/file_commands.h"

namespace merlon {

void FileCommands::exportModel() {
    constexpr int kForGodot = 1;
    const auto [path, kind] = askWhereToWrite(parent_, tr("Export a model"), suggestedPath(),
                                              {{tr("Binary glTF"), "glb"},
                                               {tr("Binary glTF for Godot, with collision"), "glb"},
                                               {tr("Godot 4 scene, ready to play"), "tscn"},
                                               {tr("Wavefront OBJ"), "obj"},
                                               {tr("STL"), "stl"}},
                                              kExportsCollision.get() ? kForGodot : 0);
    if (path.isEmpty()) return;
    kExportsCollision.set(kind == kForGodot);
    static constexpr Preference<double> kTerrainError{"files/terrain-error", kDefaultTerrainError};
    if (!session_.document().committed().level().terrains.empty()) {
        bool agreed = false;
        const double error =
            QInputDialog::getDouble(&parent_, tr("Export a model"),
                                    tr("How far the terrain may be off, in map units.\nMore gives fewer triangles:"),
                                    kTerrainError.get(), 0, kHeightRange, 2, &agreed);
        if (!agreed) return;
        kTerrainError.set(error);
    }
    const TrustQuestion question(session_.home().path);
    const auto attemptExport = [&, &path = path] {
        const ExportOptions options{
            .terrainError = kTerrainError.get(), .collision = kExportsCollision.get(), .trust = question.trust()};
        return resultOfTask(tr("Exporting %1…").arg(QFileInfo(path).fileName()),
                            [&, level = session_.document().committed(),
                             assets = session_.workspace().view.scene().assets()](const Progress& progress) {
                                const Scene scene(level, assets);
                                return goesOn(progress, 0.3)
                                           ? merlon::exportModel(path.toStdString(), scene, options, progress)
                                           : Result<Warnings>(cancelled());
                            });
    };
    auto exported = attemptExport();
    if (!exported && question.ask(parent_)) exported = attemptExport();
    if (question.wasDeclined()) return session_.workspace().say(tr("Cancelled.").toStdString());
    if (exported) {
        std::string said = tr("Exported %1").arg(QDir::toNativeSeparators(path)).toStdString();
        for (const std::string& warning : *exported) said += "; " + warning;
        session_.workspace().say(said);
    } else {
        reportFailed(tr("The model was not exported."), exported);
    }
}

void FileCommands::exportHeights() {
    const Workspace& workspace = session_.workspace();
    const Terrain* terrain = workspace.document.committed().level().terrains.find(workspace.view.currentTerrain());
    if (!terrain) return workspace.say(tr("The level has no terrain.").toStdString());
    const QString path =
        askWhereToWrite(parent_, tr("Export heights"), suggestedPath(), {{tr("16-bit PNG"), "png"}}, 0).first;
    if (path.isEmpty()) return;
    const auto formula = resultOfTask(tr("Exporting %1…").arg(QFileInfo(path).fileName()), [&](const Progress&) {
        return merlon::exportHeights(path.toStdString(), *terrain);
    });
    if (!formula) return reportFailed(tr("The heights were not exported."), formula);
    workspace.say(tr("Exported %1: %2").arg(QFileInfo(path).fileName(), qs(*formula)).toStdString());
}

}  // namespace merlon

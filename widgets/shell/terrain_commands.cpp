#include <QFileDialog>
#include <QSettings>

#include "core/base/words.h"
#include "core/edit/terrain/landscape.h"
#include "core/editor/commands/building.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/storage/model_files.h"
#include "widgets/dialogs/import_dialog.h"
#include "widgets/framework/file_filters.h"
#include "widgets/panels/panel.h"
#include "widgets/shell/commands.h"
#include "widgets/shell/editor.h"

namespace merlon {
namespace {

QString askForFile(Editor& editor, const QString& title, const QString& kinds, FormatUse use) {
    QFileDialog dialog(&editor.windows.planWindow(), title, QSettings().value("files/imports").toString());
    dialog.setNameFilters({nameFilter(kinds, use), Text::tr("All files (*)")});
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() != QDialog::Accepted) return {};
    QSettings().setValue("files/imports", dialog.directory().absolutePath());
    return dialog.selectedFiles().value(0);
}

}  // namespace

void addTerrainCommands(Editor& editor) {
    Actions& actions = editor.actions;
    editor.files.onHeightmap = [&editor](const QString& path) {
        if (importHeightmap(editor.windows.planWindow(), editor.session, path)) showDock(editor, "terrain");
    };
    actions.add({"import-heightmap", Text::tr("Import a Heightmap…"), "Ctrl+Shift+H", "terrain"}, [&] {
        const QString path = askForFile(editor, Text::tr("Import a heightmap"), Text::tr("Heightmaps"), kHeightmapFile);
        if (!path.isEmpty()) editor.files.onHeightmap(path);
    });
    actions.add({"new-terrain", Text::tr("New Terrain…")}, [&] { editor.files.onHeightmap({}); });
    actions.add({"import-blocks", Text::tr("Import a Heightmap as Blocks…")}, [&] {
        const QString path =
            askForFile(editor, Text::tr("Import a heightmap as blocks"), Text::tr("Heightmaps"), kHeightmapFile);
        if (!path.isEmpty()) importBlocks(editor.windows.planWindow(), editor.session, path);
    });
    actions.add({"cut-atlas", Text::tr("Cut an Atlas into Tiles…")}, [&] {
        const QString path = askForFile(editor, Text::tr("Cut an atlas"), Text::tr("Pictures"), kPictureFile);
        if (!path.isEmpty()) cutAtlas(editor.windows.planWindow(), editor.session, path);
    });
    actions.add({"import-bitmap", Text::tr("Import a Bitmap as a Level…"), "Ctrl+Shift+B"}, [&] {
        const QString path = askForFile(editor, Text::tr("Import a bitmap"), Text::tr("Pictures"), kPictureFile);
        if (!path.isEmpty()) importBitmap(editor.windows.planWindow(), editor.session, path);
    });
    actions.add({"export-heights", Text::tr("Export Heights as PNG…")}, [&] { editor.files.exportHeights(); });
    editor.previews.add({"remove-terrain", Text::tr("Remove the Terrain")}, [](const Workspace& on) -> Proposal {
        if (!on.view.currentTerrain()) return {.excuse = tr("The level has no terrain.")};
        return {.label = tr("Remove terrain"),
                .edit = removeTerrain(on.document.committed(), on.view.currentTerrain())};
    });
    editor.previews.add({"building", Text::tr("Close the Walls and Roof the Rooms")}, proposeBuilding);
    editor.previews.add({"doorway", Text::tr("Cut a Doorway"), "Shift+O"},
                        [](const Workspace& on) { return proposeDoorway(on, /*door=*/false); });
    editor.session.workspace().settings.setTerrainBrush({.object = objectFor(":/kit/tree.obj")});
}

}  // namespace merlon

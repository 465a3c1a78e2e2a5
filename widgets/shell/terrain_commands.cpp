#include <QFileDialog>
#include <QSettings>

#include "core/base/words.h"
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

void showTerrainDock(Editor& editor) {
    if (!editor.actions["show-terrain"]->isChecked()) editor.actions["show-terrain"]->trigger();
}

QString askForFile(Editor& editor, const QString& title, const QString& kinds, FormatUse use) {
    QFileDialog dialog(&editor.windows.planWindow(), title, QSettings().value("files/imports").toString());
    dialog.setNameFilters({nameFilter(kinds, use), Text::tr("All files (*)")});
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() != QDialog::Accepted) return {};
    QSettings().setValue("files/imports", dialog.directory().absolutePath());
    return dialog.selectedFiles().value(0);
}

void addBrushes(Editor& editor) {
    Workbench& bench = editor.session.bench();
    bench.setTerrainBrush({.object = objectFor(":/kit/tree.obj")});
    const std::array titles{Text::tr("Raise"),
                            Text::tr("Lower"),
                            Text::tr("Smooth"),
                            Text::tr("Flatten"),
                            Text::tr("Ramp Between Two Points"),
                            Text::tr("Add Noise"),
                            Text::tr("Paint a Texture"),
                            Text::tr("Scatter Trees and Rocks")};
    for (std::size_t i = 0; i < titles.size(); ++i) {
        const auto kind = static_cast<TerrainBrush::Kind>(i);
        editor.actions.addToggle(
            {kBrushCommands.at(i), titles.at(i), QString("Alt+%1").arg(i + 1), kBrushCommands.at(i)},
            [&bench, kind] { return bench.tool() == Tool::Brush && bench.terrainBrush().kind == kind; },
            [&editor, &bench, kind](bool on) {
                TerrainBrush brush = bench.terrainBrush();
                brush.kind = kind;
                bench.setTerrainBrush(std::move(brush));
                bench.setTool(on ? Tool::Brush : Tool::Select);
                if (on) showTerrainDock(editor);
            });
    }
}

}  // namespace

void addTerrainCommands(Editor& editor) {
    Actions& actions = editor.actions;
    editor.files.onHeightmap = [&editor](const QString& path) {
        if (importHeightmap(editor.windows.planWindow(), editor.session, path)) showTerrainDock(editor);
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
    editor.previews.add({"remove-terrain", Text::tr("Remove the Terrain")}, [](const Workbench& on) -> Proposal {
        if (!on.currentTerrain()) return {.excuse = tr("The level has no terrain.")};
        return {.label = tr("Remove terrain"), .edit = removeTerrain(on.committed(), on.currentTerrain())};
    });
    editor.previews.add({"building", Text::tr("Make a Building"), "Shift+B"}, proposeBuilding);
    editor.previews.add({"doorway", Text::tr("Cut a Doorway"), "Shift+O"},
                        [](const Workbench& on) { return proposeDoorway(on, false); });
    addBrushes(editor);
}

}  // namespace merlon

#include <QFileDialog>

#include "core/checks/model_size.h"
#include "core/editor/commands/building.h"
#include "core/editor/commands/light_commands.h"
#include "core/editor/gestures/object_gestures.h"
#include "widgets/framework/drops.h"
#include "widgets/framework/file_filters.h"
#include "widgets/plan/plan_widget.h"
#include "widgets/shell/commands.h"
#include "widgets/viewport/viewport_widget.h"

namespace merlon {
namespace {

/// While a selected model is far too large or small, a banner offers to rescale it.
void offerRescaling(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    observe(&editor.windows, {&workspace.document.selectionChanged, &workspace.document.historyChanged},
            [&, banner = QPointer<QWidget>(), shown = ObjectId()]() mutable {
                const Level& level = workspace.document.committed().level();
                const std::vector<ObjectId> objects = workspace.document.selection().objects();
                const ObjectId odd =
                    !objects.empty() && betterUnitFor(level.objects[objects[0]], workspace.view.assets()) ? objects[0]
                                                                                                          : ObjectId();
                if (std::exchange(shown, odd) == odd) return;
                if (banner) banner->deleteLater();
                if (!odd) return;
                const double size =
                    workspace.view.assets()
                        .models.mesh(lookOf(*level.objects[odd].component(component::kModel), workspace.view.assets()))
                        ->bounds.longestSide();
                const auto rescale = [&workspace] {
                    return workspace.tools.apply(Text::tr("Rescale").toStdString(), [&](const Topology& before) {
                        return rescaleModels(before, workspace.view.assets(), workspace.document.selection().objects());
                    });
                };
                banner = editor.windows.showBanner(
                    Text::tr("This model is %1 units across, and the player is 56 high.").arg(size, 0, 'g', 5),
                    {{"rescale", Text::tr("Rescale It"), rescale},
                     {"keep-size", Text::tr("Leave It"), [] { return true; }}});
            });
}

}  // namespace

void addObjectCommands(Editor& editor) {
    using Gizmo = ObjectOptions::Gizmo;
    Workspace& workspace = editor.session.workspace();
    Actions& actions = editor.actions;
    const auto place = [&](const QString& asset) {
        workspace.tools.putDown();
        if (asset.isEmpty()) return;
        Object object = objectForAsset(asset, workspace.view.assets().definitions);
        editor.session.preload(object);
        workspace.tools.begin(placeGesture(workspace, std::move(object)));
    };
    actions.add({"place-light", Text::tr("Place a Light"), "Ctrl+Shift+L"}, [=] { place("light"); });
    actions.add({"cast-light", Text::tr("Cast Light into Sectors"), "Alt+L"}, [&] { castLightIntoSectors(workspace); });
    for (const LightPreset& preset : lightPresets())
        actions.add({"light-" + qs(std::string(preset.id)), Text::tr("Light as %1").arg(qs(preset.label))},
                    [&] { applyLightPreset(workspace, preset); });
    actions.add({"place-model", Text::tr("Place a Model or Picture…"), "Ctrl+I"}, [=, &editor] {
        place(QFileDialog::getOpenFileName(&editor.windows.planWindow(), {}, {},
                                           nameFilter(Text::tr("Models and pictures"), kModelFile | kPictureFile)));
    });
    actions.add({"trace", Text::tr("Trace a Picture…")}, [&] {
        const QString path = QFileDialog::getOpenFileName(&editor.windows.planWindow(), {}, {},
                                                          nameFilter(Text::tr("Pictures"), kPictureFile));
        if (!path.isEmpty())
            workspace.tools.perform(proposeTracing(workspace, path.toStdString(), editor.windows.plan().visibleArea()));
    });
    const auto gizmo = [&](const Actions::Spec& spec, Gizmo kind) {
        actions.addToggle(
            spec, [&workspace, kind] { return workspace.settings.objectOptions().gizmo == kind; },
            [&workspace, kind](bool) {
                workspace.settings.setObjectOptions({kind, workspace.settings.objectOptions().followFloor});
            });
    };
    gizmo({"gizmo-move", Text::tr("Move Gizmo"), "1", "move"}, Gizmo::Move);
    gizmo({"gizmo-rotate", Text::tr("Rotate Gizmo"), "2", "rotate"}, Gizmo::Rotate);
    gizmo({"gizmo-scale", Text::tr("Scale Gizmo"), "3", "scale"}, Gizmo::Scale);
    actions.addToggle(
        {"follow-floor", Text::tr("Follow the Floor While Dragging"), {}, "follow"},
        [&] { return workspace.settings.objectOptions().followFloor; },
        [&](bool on) {
            workspace.settings.setObjectOptions({workspace.settings.objectOptions().gizmo, on});
        });
    actions.add({"drop", Text::tr("Drop to the Floor"), "F", "drop", Scope::Viewport}, [&] { dropTargets(workspace); });
    editor.previews.add({"attach", Text::tr("Attach to the Last Selected"), "Ctrl+P"},
                        [](const Workspace& on) { return proposeParenting(on, /*attach=*/true); });
    editor.previews.add({"detach", Text::tr("Detach from the Parent"), "Alt+P"},
                        [](const Workspace& on) { return proposeParenting(on, /*attach=*/false); });
    ViewportWidget& viewport = editor.windows.viewport();
    actions.addToggle(
        {"play", Text::tr("Play Animations")}, [&] { return viewport.playing(); },
        [&](bool on) { viewport.setPlaying(on); });
    offerRescaling(editor);
}

}  // namespace merlon

#include "widgets/shell/commands.h"

#include <QApplication>
#include <QCursor>
#include <QMessageBox>
#include <QSettings>

#include "core/editor/commands/selection_commands.h"
#include "core/editor/viewpoints.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/dialogs/level_options.h"
#include "widgets/framework/hover_card.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/theme.h"
#include "widgets/panels/pickers.h"

namespace merlon {
namespace {

void addHistoryCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    QAction* undo = editor.actions.add({"undo", Text::tr("Undo"), "Ctrl+Z", "undo"}, [&] { workspace.tools.undo(); });
    QAction* redo =
        editor.actions.add({"redo", Text::tr("Redo"), "Ctrl+Shift+Z; Ctrl+Y", "redo"}, [&] { workspace.tools.redo(); });
    const auto refresh = [=, &workspace] {
        const History& history = workspace.document.history();
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText(history.canUndo() ? Text::tr("Undo: %1").arg(qs(history.current().label)) : Text::tr("Undo"));
        redo->setText(history.canRedo() ? Text::tr("Redo: %1").arg(qs(history.steps()[history.position() + 1].label))
                                        : Text::tr("Redo"));
    };
    observe(undo, {&editor.session.document().historyChanged}, refresh);
    refresh();
}

void addToolCommand(Editor& editor, const Tool& tool) {
    ToolBox& tools = editor.session.workspace().tools;
    const auto take = [&editor, &tools, &tool](bool on) {
        // The key of a tool that would otherwise stay in hand also puts it down.
        if (!on && tool.staysInHand) return tools.putDown();
        tools.take(tool);
        if (!tool.optionsDock.empty()) showDock(editor, qs(tool.optionsDock));
    };
    editor.actions.addToggle(
        {qs(tool.id), qs(tool.name), qs(tool.keys), qs(tool.icon)}, [&tools, &tool] { return &tools.tool() == &tool; },
        take);
}

void addSnapCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    const auto toggle = [&](const Actions::Spec& spec, bool Snapping::*option) {
        const auto set = [&workspace, option](bool on) {
            Snapping snapping = workspace.settings.snapping();
            snapping.*option = on;
            workspace.settings.setSnapping(snapping);
        };
        editor.actions.addToggle(
            spec, [&workspace, option] { return workspace.settings.snapping().*option; }, set);
    };
    toggle({"snap-grid", Text::tr("Snap to the Grid"), "G", "snap"}, &Snapping::toGrid);
    toggle({"snap-vertices", Text::tr("Snap to Vertices")}, &Snapping::toVertices);
    toggle({"snap-walls", Text::tr("Snap to Walls")}, &Snapping::toWalls);
    const auto resize = [&workspace](double factor) {
        Snapping snapping = workspace.settings.snapping();
        snapping.grid = std::clamp(static_cast<int>(snapping.grid * factor), 1, 1024);
        workspace.settings.setSnapping(snapping);
    };
    editor.actions.add({"grid-finer", Text::tr("Finer Grid"), "["}, [=] { resize(0.5); });
    editor.actions.add({"grid-coarser", Text::tr("Coarser Grid"), "]"}, [=] { resize(2); });
}

void addPlanCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    PlanWidget& plan = editor.windows.plan();
    Actions& actions = editor.actions;
    actions.add({"plan-frame", Text::tr("Show the Whole Level"), "Home", "frame", Scope::Plan},
                [&] { plan.frameLevel(); });
    actions.add({"plan-centre", Text::tr("Centre the Plan on the Selection"), "C", "centre", Scope::Plan}, [&] {
        const Box box = boundsOf(workspace.view.scene(), workspace.document.selection()).plan();
        if (!box.empty()) plan.frame(box);
    });
    actions.add({"zoom-in", Text::tr("Zoom In"), "+; =", {}, Scope::Plan},
                [&] { plan.zoomBy(1.5, plan.rect().center()); });
    actions.add({"zoom-out", Text::tr("Zoom Out"), "-", {}, Scope::Plan},
                [&] { plan.zoomBy(1 / 1.5, plan.rect().center()); });
    actions.add({"camera-here", Text::tr("Stand at the Pointer"), "W", {}, Scope::Plan}, [&] {
        Camera camera = workspace.view.camera();
        const Point point = planPoint(workspace.tools.pointer().position);
        camera.position = lifted(point, groundAt(workspace.view.scene(), point) + Camera::kEyeHeight);
        camera.pitch = 0;
        workspace.view.setCamera(camera);
    });

    static constexpr Preference<int> kFill{"view/floors", 0};
    static constexpr Preference<bool> kLabels{"view/labels", true};
    PlanColouring& colouring = plan.colouring();
    colouring.setFill(static_cast<PlanFill>(std::clamp(kFill.get(), 0, static_cast<int>(PlanFill::Keys))));
    const auto fill = [&](const Actions::Spec& spec, PlanFill mode) {
        // Its key again goes back to the floors.
        const auto set = [&colouring, mode](bool on) {
            colouring.setFill(on ? mode : PlanFill::Textures);
            kFill.set(static_cast<int>(colouring.fill()));
        };
        actions.addToggle(
            spec, [&colouring, mode] { return colouring.fill() == mode; }, set);
    };
    fill({"floors-textures", Text::tr("Textured Floors"), "Ctrl+1"}, PlanFill::Textures);
    fill({"floors-ceilings", Text::tr("Textured Ceilings"), "Ctrl+2"}, PlanFill::Ceilings);
    fill({"floors-light", Text::tr("Sectors Shaded by Light"), "Ctrl+3"}, PlanFill::Light);
    fill({"floors-heights", Text::tr("Floors Shaded by Height"), "Ctrl+4"}, PlanFill::Heights);
    fill({"floors-sound", Text::tr("Sound from the Pointer"), "Ctrl+5"}, PlanFill::Sound);
    fill({"floors-keys", Text::tr("Reach at Each Key"), "Ctrl+6"}, PlanFill::Keys);
    fill({"floors-none", Text::tr("Walls Only"), "Ctrl+7"}, PlanFill::None);
    plan.setShowsLabels(kLabels.get());
    actions.addToggle(
        {"sector-labels", Text::tr("Tags and Effects on Sectors")}, [&] { return plan.showsLabels(); },
        [&](bool on) {
            kLabels.set(on);
            plan.setShowsLabels(on);
        });
    actions.addToggle(
        {"all-arrows", Text::tr("Arrows from Every Action")}, [&] { return plan.allArrows(); },
        [&](bool on) { plan.setAllArrows(on); });
}

void addViewportCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    ViewportWidget& viewport = editor.windows.viewport();
    Actions& actions = editor.actions;
    const auto frame = [&workspace](std::optional<double> pitch) {
        Camera camera = workspace.view.camera();
        if (pitch) camera.yaw = 90;
        camera.pitch = pitch.value_or(std::min(camera.pitch, -20.0));
        camera.frame(boundsOf(workspace.view.scene(), workspace.document.selection()));
        workspace.view.setCamera(camera);
    };
    actions.add({"space-centre", Text::tr("Centre 3D on the Selection"), "C", "centre", Scope::Viewport},
                [=] { frame(std::nullopt); });
    actions.add({"space-top", Text::tr("Top View"), "T", "top", Scope::Viewport}, [=] { frame(-90); });
    actions.add({"space-start", Text::tr("Go to the Player Start"), "Home", "start", Scope::Viewport},
                [&] { workspace.view.setCamera(openingView(workspace.view.scene(), workspace.view.camera())); });
    static constexpr Preference<bool> kWheel{"view/wheel-sets-heights", false};
    workspace.settings.setWheelSetsHeights(kWheel.get());
    actions.addToggle(
        {"wheel-heights", Text::tr("The Wheel Alone Sets Heights")},
        [&] { return workspace.settings.wheelSetsHeights(); },
        [&](bool on) {
            kWheel.set(on);
            workspace.settings.setWheelSetsHeights(on);
        });
    actions.addToggle(
        {"full-bright", Text::tr("Full Bright"), "B", "bright", Scope::Viewport}, [&] { return viewport.fullBright(); },
        [&](bool on) { viewport.setFullBright(on); });
}

}  // namespace

void addFileCommands(Editor& editor) {
    Actions& actions = editor.actions;
    FileCommands& files = editor.files;
    QWidget& window = editor.windows.planWindow();
    actions.add({"new", Text::tr("New Level…"), "Ctrl+N"}, [&] { files.startNew(); });
    actions.add({"next-map", Text::tr("Add the Next Map"), "Ctrl+Shift+N"}, [&] { files.startNextMap(); });
    actions.add({"open", Text::tr("Open…"), "Ctrl+O", "open"}, [&] { files.askAndOpen(); });
    actions.add({"open-map", Text::tr("Open Another Map of This WAD…"), "Ctrl+Shift+O"},
                [&] { files.openAnotherMap(); });
    actions.add({"revert", Text::tr("Revert to the Saved File")}, [&] { files.revert(); });
    actions.add({"preferences", Text::tr("Preferences…"), "Ctrl+,"},
                [&] { editPreferences(window, actions, PreferencesPage::Keys); });
    actions.add({"palette", Text::tr("Command Palette…"), "Ctrl+Shift+P"}, [&] { showPalette(window, actions); });
    actions.add({"example", Text::tr("Open the Example Game")}, [&] { files.openExampleGame(); });
    actions.add({"outdoor-example", Text::tr("Open the Outdoor Example")},
                [&] { files.open(":/examples/valley.merlon"); });
    actions.add({"watchtower-example", Text::tr("Open the Watchtower Example")},
                [&] { files.open(":/examples/watchtower.merlon"); });
    actions.add({"adventure-example", Text::tr("Open the Adventure Example")},
                [&] { files.open(":/examples/adventure.merlon"); });
    actions.add({"outpost-example", Text::tr("Open the Example with Fights")},
                [&] { files.open(":/examples/outpost.merlon"); });
    actions.add({"bitmap-example", Text::tr("Open the Bitmap Example")},
                [&] { files.open(":/examples/crypt.merlon"); });
    actions.add({"save", Text::tr("Save"), "Ctrl+S", "save"}, [&] { files.save(); });
    actions.add({"save-as", Text::tr("Save As…"), "Ctrl+Shift+S"}, [&] { files.saveAs(); });
    actions.add({"export", Text::tr("Export a Model…"), "Ctrl+E"}, [&] { files.exportModel(); });
    actions.add({"resources", Text::tr("Level Options…"), "Alt+Return"},
                [&] { editLevelOptions(window, editor.session); });
    actions.add({"quit", Text::tr("Quit"), "Ctrl+Q"}, [&] { window.close(); });
    actions.add({"manual", Text::tr("Manual"), "F1"}, [&] {
        if (const Status shown = showManual(window); !shown) editor.session.workspace().say(shown.error().message);
    });
    actions.add({"about", Text::tr("About Merlon")}, [&] {
        QMessageBox::about(&window, Text::tr("About Merlon"),
                           Text::tr("<b>Merlon %1</b><p>A sector editor with a live 3D view.<br>Free software under "
                                    "the MIT licence, made with Qt %2.</p>")
                               .arg(QApplication::applicationVersion(), qVersion()));
    });
}

void addEditCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    Actions& actions = editor.actions;
    addHistoryCommands(editor);
    actions.add({"delete", Text::tr("Delete"), "Del"}, [&] { deleteTargets(workspace); });
    actions.add({"select-all", Text::tr("Select All"), "Ctrl+A"}, [&] { selectAll(workspace); });
    actions.add({"cancel", Text::tr("Cancel, or Select Nothing"), "Esc"}, [&] { workspace.tools.cancel(); });

    actions.add({"raise-floor", Text::tr("Raise the Floor"), "PgUp"},
                [&] { raiseSelection(workspace, 8, FlatKind::Floor); });
    actions.add({"lower-floor", Text::tr("Lower the Floor"), "PgDown"},
                [&] { raiseSelection(workspace, -8, FlatKind::Floor); });
    actions.add({"raise-ceiling", Text::tr("Raise the Ceiling"), "Shift+PgUp"},
                [&] { raiseSelection(workspace, 8, FlatKind::Ceiling); });
    actions.add({"lower-ceiling", Text::tr("Lower the Ceiling"), "Shift+PgDown"},
                [&] { raiseSelection(workspace, -8, FlatKind::Ceiling); });
}

void addToolCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    const auto pick = [&](const Actions::Spec& spec, PickFilter filter) {
        // The key of the kind that is being picked goes back to picking anything.
        editor.actions.addToggle(
            spec,
            [&workspace, filter] { return !workspace.tools.hasToolInHand() && workspace.settings.filter() == filter; },
            [&workspace, filter](bool on) {
                workspace.settings.setFilter(on ? filter : std::nullopt);
                workspace.tools.putDown();
            });
    };
    pick({"pick-any", Text::tr("Pick Anything"), "P", "select", Scope::Plan}, std::nullopt);
    pick({"pick-vertices", Text::tr("Pick Vertices"), "V", "vertices", Scope::Plan}, Item::Kind::Vertex);
    pick({"pick-walls", Text::tr("Pick Walls"), "L", "walls", Scope::Plan}, Item::Kind::Wall);
    pick({"pick-sectors", Text::tr("Pick Sectors"), "S", "sectors", Scope::Plan}, Item::Kind::Sector);
    pick({"pick-things", Text::tr("Pick Things"), "T", "things", Scope::Plan}, Item::Kind::Object);
    for (const Tool& tool : allTools()) {
        if (&tool != &allTools().front()) addToolCommand(editor, tool);
    }
    editor.actions.add({"choose-thing", Text::tr("Choose a Thing to Place…"), "N"},
                       [&editor] { chooseThingToPlace(editor.session, editor.windows.planWindow(), QCursor::pos()); });
    addSnapCommands(editor);
}

void addViewCommands(Editor& editor) {
    Windows& windows = editor.windows;
    Actions& actions = editor.actions;
    addPlanCommands(editor);
    addViewportCommands(editor);
    actions.addToggle(
        {"cards", Text::tr("Cards for What Is Pointed At")}, [] { return kShowsCards.get(); },
        [&](bool on) {
            kShowsCards.set(on);
            editor.session.document().setHover(std::nullopt);
        });
    actions.add({"swap", Text::tr("Swap Plan and 3D"), "Q", "swap"}, [&] { windows.swap(); });
    actions.addToggle(
        {"docked", Text::tr("Plan and 3D in One Window"), "Ctrl+Shift+W", "docked"}, [&] { return windows.docked(); },
        [&](bool on) { windows.setDocked(on); });
    actions.add({"show-space", Text::tr("Show the 3D Window")}, [&] {
        windows.setDocked(false);
        windows.viewportWindow().raise();
    });
    const auto focus = [&](const Actions::Spec& spec, Windows::Focus what) {
        actions.addToggle(
            spec, [&windows, what] { return windows.focus() == what; },
            [&windows, what](bool on) { windows.setFocus(on ? what : Windows::Focus::Everything); });
    };
    focus({"maximise-plan", Text::tr("Maximise the Plan"), "F11"}, Windows::Focus::Plan);
    focus({"maximise-space", Text::tr("Maximise 3D"), "F12"}, Windows::Focus::Viewport);
    focus({"hide-docks", Text::tr("Hide the Docks"), "Ctrl+F11"}, Windows::Focus::Views);
    actions.add({"reset-layout", Text::tr("Reset the Layout")}, [&] { windows.resetLayout(); });
    actions.addToggle(
        {"light-theme", Text::tr("Light Theme")}, [] { return !theme().dark; },
        [&](bool light) {
            applyTheme(!light);
            QSettings().setValue("view/light", light);
            editor.session.reloadAssets();
        });
}

}  // namespace merlon

#include <QClipboard>
#include <QGuiApplication>

#include "core/edit/build/fragment.h"
#include "core/edit/build/search.h"
#include "core/editor/commands/building.h"
#include "core/editor/commands/painting.h"
#include "core/editor/gestures/gestures.h"
#include "core/formats/merlon/level_file.h"
#include "core/topology/queries.h"
#include "widgets/framework/prefab_links.h"
#include "widgets/shell/commands.h"

namespace merlon {
namespace {

/// Makes the gesture, which with a large selection takes a while, and starts it.
void startGesture(Workspace& workspace, const std::function<GesturePtr(const Workspace&)>& make) {
    workspace.tools.putDown();
    workspace.tools.begin(awaited(workspace.wait, [&] { return make(workspace); }).value_or(nullptr));
}

/// Adds a command that starts a gesture.
void addGesture(Editor& editor, const Actions::Spec& spec, const std::function<GesturePtr(const Workspace&)>& make) {
    editor.actions.add(spec, [&workspace = editor.session.workspace(), make] { startGesture(workspace, make); });
}

/// Returns whether there was anything to copy.
bool copyTargets(const Workspace& workspace) {
    Level fragment;
    QString text;
    const bool isDone = workspace.wait([&] {
        fragment = copyOf(workspace.document.committed(), workspace.document.targets());
        text = qs(writeLevelFile(fragment));
    });
    if (!isDone) return false;
    if (fragment.bounds().empty()) {
        workspace.say(Text::tr("Select the sectors, walls or things to copy.").toStdString());
        return false;
    }
    QGuiApplication::clipboard()->setText(text);
    const auto sectors = fragment.sectors.size() - [&] {
        std::size_t standIns = 0;
        for (const auto& [id, sector] : fragment.sectors) standIns += isSurroundings(sector) || sector.slab;
        return standIns;
    }();
    workspace.say(Text::tr("Copied. Sectors: %1, walls: %2, things: %3")
                      .arg(sectors)
                      .arg(fragment.walls.size())
                      .arg(fragment.objects.size())
                      .toStdString());
    return true;
}

void addClipboardCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    editor.actions.add({"copy", Text::tr("Copy"), "Ctrl+C"}, [&] { copyTargets(workspace); });
    editor.actions.add({"cut", Text::tr("Cut"), "Ctrl+X"}, [&] {
        if (copyTargets(workspace)) workspace.tools.perform([&] { return proposeCut(workspace); });
    });
    editor.actions.add({"paste", Text::tr("Paste"), "Ctrl+V"}, [&] {
        startGesture(workspace, [text = QGuiApplication::clipboard()->text()](const Workspace& on) {
            Result<Level> fragment = readLevelFile(text.toStdString());
            return pasteGesture(on, fragment ? *std::move(fragment) : Level(), Text::tr("Paste").toStdString());
        });
    });
    addGesture(editor, {"duplicate", Text::tr("Duplicate"), "Ctrl+D"}, [](const Workspace& on) {
        return pasteGesture(on, copyOf(on.document.committed(), on.document.targets()),
                            Text::tr("Duplicate").toStdString());
    });
}

void addPrefabCommands(Editor& editor) {
    Session& session = editor.session;
    session.onFileWanted = [&editor](const QString& path) { editor.files.open(path); };
    editor.actions.add({"select-instance", Text::tr("Select the Whole Prefab")}, [&] { selectInstances(session); });
    editor.actions.add({"save-instance", Text::tr("Apply to the Prefab")}, [&] { saveInstanceToPrefab(session); });
    editor.actions.add({"reset-instance", Text::tr("Reset to the Prefab")}, [&] { resetInstances(session); });
    editor.actions.add({"unlink-instance", Text::tr("Unlink from the Prefab")}, [&] { unlinkInstances(session); });
}

void addPlacementCommands(Editor& editor) {
    const auto step = [&](const char* id, const QString& text, const char* keys, const Previews::Propose& propose) {
        editor.previews.add({id, text, keys, {}, Scope::Viewport}, propose, Document::Step::Continued);
    };
    const auto nudge = [](double right, double up) {
        return [=](const Workspace& on) { return proposeNudge(on, right, up); };
    };
    step("nudge-left", Text::tr("Texture Left by 1"), "Left", nudge(-1, 0));
    step("nudge-right", Text::tr("Texture Right by 1"), "Right", nudge(1, 0));
    step("nudge-up", Text::tr("Texture Up by 1"), "Up", nudge(0, 1));
    step("nudge-down", Text::tr("Texture Down by 1"), "Down", nudge(0, -1));
    step("shove-left", Text::tr("Texture Left by 8"), "Shift+Left", nudge(-8, 0));
    step("shove-right", Text::tr("Texture Right by 8"), "Shift+Right", nudge(8, 0));
    step("shove-up", Text::tr("Texture Up by 8"), "Shift+Up", nudge(0, 8));
    step("shove-down", Text::tr("Texture Down by 8"), "Shift+Down", nudge(0, -8));
    // Four steps double the size.
    const auto stretch = [](double across, double up) {
        return [=](const Workspace& on) { return proposeStretch(on, std::exp2(across / 4), std::exp2(up / 4)); };
    };
    step("widen", Text::tr("Texture Wider"), "Ctrl+Right", stretch(1, 0));
    step("narrow", Text::tr("Texture Narrower"), "Ctrl+Left", stretch(-1, 0));
    step("heighten", Text::tr("Texture Taller"), "Ctrl+Up", stretch(0, 1));
    step("shorten", Text::tr("Texture Shorter"), "Ctrl+Down", stretch(0, -1));
    step("turn-left", Text::tr("Turn the Texture Left"), ",", [](const Workspace& on) { return proposeTurn(on, -15); });
    step("turn-right", Text::tr("Turn the Texture Right"), ".",
         [](const Workspace& on) { return proposeTurn(on, 15); });
}

}  // namespace

void addBuildCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    Previews& previews = editor.previews;
    addClipboardCommands(editor);
    addPrefabCommands(editor);
    previews.add({"door", Text::tr("Make a Door"), "Shift+D", "door"}, proposeDoor);
    previews.add({"lift", Text::tr("Make a Lift"), "Shift+L", "lift"}, proposeLift);
    previews.add({"ramp", Text::tr("Make a Ramp"), "Shift+R", "ramp"}, proposeRamp);
    previews.add({"level", Text::tr("Remove the Slope")}, proposeLevelling);
    previews.add({"split", Text::tr("Split"), "X", "split", Scope::Plan}, proposeSplit);
    previews.add({"flip", Text::tr("Flip Walls"), "F", {}, Scope::Plan}, proposeFlip);
    previews.add({"join", Text::tr("Join Sectors"), "J"}, proposeJoin);
    previews.add({"merge", Text::tr("Merge Sectors"), "Shift+J"}, proposeMerge);
    const auto gradient = [](Graded what) { return [=](const Workspace& on) { return proposeGradient(on, what); }; };
    previews.add({"floor-gradient", Text::tr("Floor Gradient"), "Ctrl+G"}, gradient(Graded::Floor));
    previews.add({"ceiling-gradient", Text::tr("Ceiling Gradient"), "Ctrl+Shift+G"}, gradient(Graded::Ceiling));
    previews.add({"light-gradient", Text::tr("Light Gradient"), "Shift+G"}, gradient(Graded::Light));
    previews.add({"mirror-x", Text::tr("Mirror East and West"), "M", "mirror"},
                 [](const Workspace& on) { return proposeMirror(on, /*northSouth=*/false); });
    previews.add({"mirror-y", Text::tr("Mirror North and South"), "Shift+M"},
                 [](const Workspace& on) { return proposeMirror(on, /*northSouth=*/true); });
    addGesture(editor, {"curve", Text::tr("Curve Walls"), "Shift+C", "curve"}, curveGesture);
    addGesture(editor, {"inset", Text::tr("Inset or Outset"), "Shift+I", "inset"}, insetGesture);
    addGesture(editor, {"bevel", Text::tr("Bevel Corners"), "Shift+V", "bevel"}, bevelGesture);
    addGesture(editor, {"bridge", Text::tr("Bridge Two Runs of Walls"), "Ctrl+B", "bridge"}, bridgeGesture);
    addGesture(editor, {"tag-range", Text::tr("Give a Range of Tags"), "Ctrl+Shift+T"}, tagRangeGesture);
    addGesture(editor, {"point-things", Text::tr("Point Things at the Pointer"), "Shift+Y"}, pointingGesture);
    addGesture(editor, {"solid", Text::tr("Solid to Sector, and Back"), "K", "solid"}, solidGesture);
    addGesture(editor, {"rotate", Text::tr("Rotate"), "E", "rotate"},
               [](const Workspace& on) { return transformGesture(on, /*scaling=*/false); });
    addGesture(editor, {"scale", Text::tr("Scale"), "Shift+E", "scale"},
               [](const Workspace& on) { return transformGesture(on, /*scaling=*/true); });
    editor.actions.addToggle(
        {"lock-textures", Text::tr("Textures Move with Their Sectors"), {}, "lock"},
        [&] { return workspace.settings.texturesLocked(); },
        [&](bool on) { workspace.settings.setTexturesLocked(on); });
}

void addTextureCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    Previews& previews = editor.previews;
    editor.actions.add({"pick-texture", Text::tr("Pick the Texture"), "Ctrl+C", {}, Scope::Viewport}, [&] {
        pickTexture(workspace);
        // With Copy's key this stands in for Copy too, so whole sectors, walls and things still go to the clipboard.
        const bool whole =
            !workspace.document.selection().empty() && !workspace.document.selection().begin()->isSurface();
        const bool onSurface = workspace.document.hover() && workspace.document.hover()->isSurface();
        if (whole && !onSurface) copyTargets(workspace);
    });
    previews.add({"paste-texture", Text::tr("Paste the Texture"), {}, {}, Scope::Viewport},
                 [](const Workspace& on) { return proposeTexturePaste(on, /*flood=*/false); });
    previews.add({"flood-texture", Text::tr("Flood with the Texture"), {}, {}, Scope::Viewport},
                 [](const Workspace& on) { return proposeTexturePaste(on, /*flood=*/true); });
    previews.add({"align", Text::tr("Align Around Corners"), "A", "align"}, proposeAlignment);
    previews.add({"align-floor", Text::tr("Align the Floor to the Wall"), "Alt+A"},
                 [](const Workspace& on) { return proposeFlatAlignment(on, FlatKind::Floor); });
    previews.add({"align-ceiling", Text::tr("Align the Ceiling to the Wall"), "Alt+Shift+A"},
                 [](const Workspace& on) { return proposeFlatAlignment(on, FlatKind::Ceiling); });
    previews.add({"fit", Text::tr("Fit to the Surface"), "Shift+F", "fit"}, proposeFit);
    previews.add({"peg", Text::tr("Peg or Unpeg"), "P", "peg", Scope::Viewport}, proposePegging);
    previews.add({"reset-texture", Text::tr("Reset the Placement"), "Shift+A"}, proposePlacementReset);
    addPlacementCommands(editor);
}

void addSelectionCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    const auto add = [&](const Actions::Spec& spec, const std::function<Selection(const Selection&)>& widen) {
        editor.actions.add(spec, [&workspace, widen] {
            const Selection targets = workspace.document.targets();
            if (!workspace.tools.select([&] { return widen(targets); })) return;
            workspace.say((targets.empty() ? Text::tr("Select something to start from.")
                                           : Text::tr("Selected: %1").arg(workspace.document.selection().size()))
                              .toStdString());
        });
    };
    const auto like = [&workspace](Likeness likeness) {
        return [&workspace, likeness](const Selection& seeds) {
            return selectLike(workspace.document.committed(), seeds, likeness, workspace.view.facts());
        };
    };
    add({"select-connected", Text::tr("Select Connected"), "Ctrl+L"}, like(Likeness::Connected));
    add({"select-texture", Text::tr("Select the Same Texture"), "Shift+T"}, like(Likeness::Texture));
    add({"select-height", Text::tr("Select the Same Height"), "Shift+H"}, like(Likeness::Height));
    add({"select-tag", Text::tr("Select the Same Tag"), "Ctrl+T"}, like(Likeness::Tag));
    add({"select-walls", Text::tr("Select the Sectors' Walls"), "Shift+W"}, [&workspace](const Selection& seeds) {
        std::vector<Item> walls;
        for (const WallSide side : sidesOf(workspace.document.committed().level(), seeds.sectors()))
            walls.emplace_back(side.wall);
        return walls.empty() ? seeds : Selection(walls);
    });
}

}  // namespace merlon

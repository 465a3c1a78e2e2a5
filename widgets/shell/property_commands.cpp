#include "core/editor/commands/property_commands.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QVBoxLayout>

#include "widgets/shell/commands.h"

namespace merlon {
namespace {

/// A check box for each property. `show` is called at first and at each change.
std::optional<ChosenProperties> askForProperties(Editor& editor, const QString& verb, Item::Kind kind,
                                                 ChosenProperties chosen,
                                                 const std::function<void(const ChosenProperties&)>& show) {
    const Workspace& workspace = editor.session.workspace();
    QDialog dialog(&editor.windows.planWindow());
    dialog.setWindowTitle(Text::tr("Which properties?"));
    dialog.setMinimumWidth(280);
    auto* column = new QVBoxLayout(&dialog);
    for (const PropertyChoice& choice :
         propertyChoices(kind, workspace.document.committed().level(), workspace.view.facts())) {
        auto* box = new QCheckBox(qs(choice.label));
        box->setObjectName("property-" + qs(choice.key));
        box->setChecked(chosen.contains(choice.key));
        QObject::connect(box, &QCheckBox::toggled, &dialog, [&, key = choice.key](bool on) {
            on ? void(chosen.insert(key)) : void(chosen.erase(key));
            show(chosen);
        });
        column->addWidget(box);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(verb);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    column->addWidget(buttons);
    show(chosen);
    return dialog.exec() == QDialog::Accepted ? std::optional(chosen) : std::nullopt;
}

}  // namespace

void addPropertyCommands(Editor& editor) {
    Workspace& workspace = editor.session.workspace();
    editor.actions.add({"copy-properties", Text::tr("Copy Properties"), "Ctrl+Shift+C"},
                       [&] { copyPropertiesOfModel(workspace); });
    editor.previews.add({"paste-properties", Text::tr("Paste Properties"), "Ctrl+Alt+V"},
                        [](const Workspace& on) { return proposePropertyPaste(on, pasteTargetsOf(on), std::nullopt); });
    // The same few are usually pasted several times over.
    const auto last = std::make_shared<std::map<Item::Kind, ChosenProperties>>();
    editor.actions.add(
        {"paste-some-properties", Text::tr("Paste Chosen Properties…"), "Ctrl+Shift+V"}, [&editor, &workspace, last] {
            workspace.tools.putDown();
            const Selection targets = pasteTargetsOf(workspace);
            const auto propose = [&](const ChosenProperties& chosen) {
                return proposePropertyPaste(workspace, targets, chosen);
            };
            if (!targets.empty()) {
                const Item::Kind kind = targets.begin()->kind();
                const auto chosen = askForProperties(
                    editor, Text::tr("Paste"), kind, (*last)[kind],
                    [&](const ChosenProperties& own) { workspace.tools.preview([&] { return propose(own); }); });
                workspace.tools.preview(std::nullopt);
                if (!chosen) return;
                (*last)[kind] = *chosen;
            }
            workspace.tools.perform(
                [&] { return propose(targets.empty() ? ChosenProperties() : (*last)[targets.begin()->kind()]); });
        });
    editor.actions.add({"select-similar", Text::tr("Select Similar"), "Shift+S"},
                       [&] { selectSimilar(workspace, modelOf(workspace), std::nullopt); });
    editor.actions.add({"select-similar-by", Text::tr("Select Similar By…"), "Alt+Shift+S"}, [&] {
        const std::optional<Item> model = modelOf(workspace);
        if (!model) return selectSimilar(workspace, model, std::nullopt);
        const Selection before = workspace.document.selection();
        if (!askForProperties(editor, Text::tr("Select"), model->kind(), tellingProperties(model->kind()),
                              [&](const ChosenProperties& own) { selectSimilar(workspace, model, own); }))
            workspace.document.select(before);
    });
}

}  // namespace merlon

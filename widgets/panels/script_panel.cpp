#include <QFileDialog>
#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>

#include "core/checks/problems.h"
#include "core/edit/objects/objects.h"
#include "core/editor/gestures/object_gestures.h"
#include "core/sim/story.h"
#include "core/solids/modelling.h"
#include "core/storage/files.h"
#include "widgets/framework/drops.h"
#include "widgets/framework/theme.h"
#include "widgets/framework/waiting.h"
#include "widgets/panels/panel.h"
#include "widgets/panels/script_editor.h"

namespace merlon {
namespace {

/// Edits the script that shapes the selected object, or the one that it runs in the game.
class ScriptPanel : public Panel {
    MERLON_TRANSLATES(ScriptPanel)

public:
    explicit ScriptPanel(Session& session) : Panel(session) {
        tabs_->setObjectName("script-tabs");
        tabs_->setFocusPolicy(Qt::NoFocus);
        tabs_->setDrawBase(false);
        tabs_->addTab(tr("Shape"));
        tabs_->addTab(tr("Behaviour"));
        editor_->setObjectName("script-text");
        status_->setObjectName("script-status");
        status_->setTextFormat(Qt::PlainText);
        status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QHBoxLayout* row = addRow();
        row->addWidget(tabs_);
        row->addStretch();
        behave_ = addButton(row, "add-script", tr("Add Behaviour"), [this] { addBehaviour(); });
        save_ = addButton(row, "save-script", tr("Save as .bas…"), [this] { saveAsFile(); });
        addButton(row, "new-solid", tr("New Solid"), [this] {
            workspace().tools.putDown();
            workspace().tools.begin(
                placeGesture(workspace(), objectForAsset("solid", workspace().view.assets().definitions)));
        });
        column()->addWidget(editor_);
        column()->addWidget(status_);

        typing_.setSingleShot(true);
        typing_.setInterval(120);
        typing_.callOnTimeout(this, &ScriptPanel::check);
        connect(editor_, &QPlainTextEdit::textChanged, &typing_, qOverload<>(&QTimer::start));
        connect(tabs_, &QTabBar::currentChanged, this, &ScriptPanel::refresh);
        editor_->onLeft = [this] { store(); };
        observe(this, {&session.document().replaced}, [this] { object_ = {}; });
        observe(this, {&session.document().selectionChanged, &session.workspace().view.assetsChanged}, [this] {
            if (isVisible()) soon(this, [this] { refresh(); });
        });
    }
    ~ScriptPanel() override { editor_->onLeft = {}; }

    void choose(const std::string& type) {
        refresh();
        tabs_->setCurrentIndex(type == "model" ? 0 : 1);
        editor_->setFocus();
    }

private:
    [[nodiscard]] bool isShape() const { return type_ == "model"; }
    [[nodiscard]] const Extras* component() const {
        const Object* object = workspace().document.committed().level().objects.find(object_);
        return object ? object->component(type_) : nullptr;
    }

    /// The object's own text, or else its file's.
    [[nodiscard]] QString storedText() const {
        if (!component()) return {};
        std::string text = component()->text(property::kSource);
        if (const std::string file = component()->text(property::kFile); text.empty() && QFileInfo(qs(file)).isFile()) {
            if (const Result<std::string> bytes = readFile(file, 4 << 20)) text = decodedText(*bytes);
        }
        return qs(text).replace("\r\n", "\n");
    }

    void refresh() override {
        const std::vector<ObjectId> objects = workspace().document.selection().objects();
        const Object* object =
            objects.size() == 1 ? workspace().document.committed().level().objects.find(objects[0]) : nullptr;
        const bool shaped = object && object->component(component::kModel) &&
                            lookOf(*object->component(component::kModel), workspace().view.assets()).isScripted();
        const bool behaves = object && object->component(component::kScript);
        const QSignalBlocker quiet(tabs_);
        if (shaped != behaves) tabs_->setCurrentIndex(behaves);
        tabs_->setTabEnabled(0, shaped);
        tabs_->setTabEnabled(1, behaves);
        const std::pair<ObjectId, std::string> subject(shaped || behaves ? objects[0] : ObjectId(),
                                                       tabs_->currentIndex() == 0 ? "model" : "script");
        const bool other = subject != std::pair(object_, type_);
        if (other) store();
        std::tie(object_, type_) = subject;
        behave_->setVisible(object && !behaves);
        save_->setVisible(object_ && isShape());
        editor_->setEnabled(bool(object_));
        editor_->setPlaceholderText(object_ ? QString() : tr("Select an object that has a script."));
        if (!other && storedText() == stored_) return;
        editor_->setWords(isShape() ? solids::modellingWords() : sim::storyWords());
        editor_->setPlainText(storedText());
        stored_ = storedText();
        untouched_ = editor_->toPlainText();
        check();
    }

    void report(const std::string& text, bool isError) {
        editor_->markError(isError ? script::placeIn(text) : std::nullopt);
        status_->setText(qs(text));
        status_->setToolTip("<p>" + qs(text).toHtmlEscaped());
        status_->setStyleSheet("color: " + (isError ? theme().warning : theme().dimText).name());
    }

    /// While a shape has an error, the level keeps the last good one until the editor is left.
    void check() {
        typing_.stop();
        builder_.callOff();
        if (!component()) return report({}, /*isError=*/false);
        if (!isShape()) {
            const Status sound = checkScript(editor_->toPlainText().toStdString());
            report(sound ? tr("No errors. F5 tries it.").toStdString() : sound.error().message, !sound);
            return store();
        }
        ModelLook look = lookOf(*component(), workspace().view.assets());
        if (editor_->toPlainText() != untouched_) look.source = typed();
        builder_.start([this, look, assets = workspace().view.scene().assets()](const Progress&) -> Background::Sequel {
            return [this, assets, mesh = assets->models.mesh(look)] {
                if (typing_.isActive()) return;
                if (!mesh->problem.empty()) return report(mesh->problem, /*isError=*/true);
                const Vector3 size = (vectorOf(mesh->bounds.high) - vectorOf(mesh->bounds.low)).array().round();
                const bool whole = mesh->model->warnings.empty();
                report(whole ? tr("%1 triangles, %2 × %3 × %4 units")
                                       .arg(mesh->indices.size() / 3)
                                       .arg(size.x())
                                       .arg(size.y())
                                       .arg(size.z())
                                       .toStdString() +
                                   remarksOn(*mesh)
                             : mesh->model->warnings[0],
                       !whole);
                store();
            };
        });
    }

    /// Why the shape may not be what its file, or its text, says.
    static std::string remarksOn(const ModelMesh& mesh) {
        QStringList overridden;
        for (const auto& [name, value] : mesh.look.parameters) {
            if (mesh.model->parameters.find(name)) overridden << qs(name);
        }
        QString remarks;
        if (!mesh.look.source.empty() && !mesh.look.file.empty())
            remarks += " · " + tr("own copy of %1").arg(QFileInfo(qs(mesh.look.file)).fileName());
        if (!overridden.isEmpty()) remarks += " · " + tr("set in the inspector: %1").arg(overridden.join(", "));
        return remarks.toStdString();
    }

    /// Never empty, which would mean the file's text again.
    [[nodiscard]] std::string typed() const {
        return editor_->document()->isEmpty() ? "\n" : editor_->toPlainText().toStdString();
    }

    void change(const QString& label, const std::function<void(Extras&)>& edit, Document::Step step) {
        workspace().tools.apply(
            label.toStdString(),
            [&](const Topology& level) {
                return changeObjects(level, {object_}, [&](Object& object) {
                    Extras values = object.component(type_) ? *object.component(type_) : Extras();
                    edit(values);
                    object.setComponent(type_, values);
                });
            },
            step);
        stored_ = storedText();
    }

    void store() {
        if (!component() || editor_->toPlainText() == untouched_) return;
        untouched_ = editor_->toPlainText();
        change(
            tr("Edit script"), [&](Extras& values) { values.set(property::kSource, typed()); },
            Document::Step::Continued);
    }

    void addBehaviour() {
        store();
        object_ = workspace().document.selection().objects().at(0);
        type_ = "script";
        change(
            tr("Add behaviour"),
            [](Extras& values) {
                values.set(property::kSource, std::string("SUB use\n    SAY \"Hello.\"\nEND SUB\n"));
            },
            Document::Step::Own);
        object_ = {};
        choose("script");
    }

    void saveAsFile() {
        store();
        QFileDialog dialog(this, tr("Save the shape"),
                           session().ownsPath() ? QFileInfo(session().path()).path() : QDir::homePath(),
                           tr("Merlon Basic (*.bas)"));
        dialog.selectFile("shape.bas");
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix("bas");
        if (dialog.exec() != QDialog::Accepted || !component()) return;
        const std::string path = dialog.selectedFiles().value(0).toStdString();
        if (const Status written = writeFile(path, typed()); !written)
            return report(written.error().message, /*isError=*/true);
        change(
            tr("Save script"),
            [&](Extras& values) {
                values.erase(property::kSource);
                values.set(property::kFile, path);
            },
            Document::Step::Own);
        session().reloadAssets();
    }

    QTabBar* tabs_ = new QTabBar;
    ScriptEditor* editor_ = new ScriptEditor;
    QLabel* status_ = new QLabel;
    QPushButton* behave_;
    QPushButton* save_;
    ObjectId object_;
    std::string type_;
    /// The text as the level last had it, and as the editor then showed it.
    QString stored_;
    QString untouched_;
    QTimer typing_;
    Background builder_;
};

}  // namespace

QWidget* scriptPanel(Session& session, std::function<void()> reveal) {
    auto* panel = new ScriptPanel(session);
    session.onScriptWanted = [panel, reveal = std::move(reveal)](const std::string& type) {
        reveal();
        panel->choose(type);
    };
    auto* pages = new QStackedWidget;
    pages->addWidget(panel);
    pages->addWidget(acsPanel(session));
    const auto follow = [pages, &session] {
        pages->setCurrentIndex(session.holds(Feature::Acs) && !session.holds(Feature::Entities));
    };
    observe(pages, {&session.workspace().view.assetsChanged}, follow);
    follow();
    return pages;
}

}  // namespace merlon

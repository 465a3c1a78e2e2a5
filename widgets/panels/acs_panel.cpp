#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/storage/acs.h"
#include "widgets/framework/observing.h"
#include "widgets/framework/theme.h"
#include "widgets/panels/panel.h"
#include "widgets/panels/script_editor.h"

namespace merlon {
namespace {

/// Edits the source of the map's ACS, and has it compiled.
class AcsPanel : public Panel {
    MERLON_TRANSLATES(AcsPanel)

public:
    explicit AcsPanel(Session& session) : Panel(session) {
        editor_->setObjectName("acs-text");
        editor_->setLanguage(ScriptEditor::Language::Acs);
        editor_->setPlaceholderText("#include \"zcommon.acs\"");
        status_->setObjectName("acs-status");
        status_->setTextFormat(Qt::PlainText);
        status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        column()->addWidget(editor_);
        QHBoxLayout* row = addRow();
        row->addWidget(status_, 1);
        addButton(row, "acs-compile", tr("Compile"), [this] { compile(); });

        typing_.setSingleShot(true);
        typing_.setInterval(120);
        typing_.callOnTimeout(this, &AcsPanel::store);
        connect(editor_, &QPlainTextEdit::textChanged, &typing_, qOverload<>(&QTimer::start));
        editor_->onLeft = [this] { store(); };
        // What is being typed belongs to the level that it was typed for.
        observe(this, {&session.document().replaced}, [this] { showSource(); });
    }
    ~AcsPanel() override { editor_->onLeft = {}; }

private:
    [[nodiscard]] const Level& level() const { return workspace().document.committed().level(); }

    void showSource() {
        stored_ = acsSourceOf(level());
        editor_->setPlainText(qs(stored_).replace("\r\n", "\n"));
        untouched_ = editor_->toPlainText();
        reportState();
    }

    void refresh() override {
        if (acsSourceOf(level()) != stored_) return showSource();
        if (!hasError_ || !level().origin->hasUncompiledAcs) reportState();
    }

    void reportState() {
        if (level().origin->hasUncompiledAcs)
            return report(tr("Edited. Compile, Save and Test compile it."), /*isError=*/false);
        report(stored_.empty() ? tr("The map has no ACS source.") : tr("Compiled."), /*isError=*/false);
    }

    void report(const QString& text, bool isError) {
        hasError_ = isError;
        const int line = isError ? acsErrorLine(text.toStdString()) : 0;
        editor_->markError(line > 0 ? std::optional(script::Place{line, 1}) : std::nullopt);
        status_->setText(text.simplified());
        status_->setToolTip("<pre>" + text.toHtmlEscaped());
        status_->setStyleSheet("color: " + (isError ? theme().warning : theme().dimText).name());
    }

    void store() {
        if (editor_->toPlainText() == untouched_) return;
        untouched_ = editor_->toPlainText();
        hasError_ = false;
        workspace().tools.apply(
            tr("Edit ACS").toStdString(),
            [&](const Topology& old) { return old.updated(withAcsSource(old.level(), untouched_.toStdString())); },
            Document::Step::Continued);
        stored_ = acsSourceOf(level());
    }

    void compile() {
        store();
        const Status compiled = session().compileAcs();
        compiled ? reportState() : report(qs(compiled.error().message), /*isError=*/true);
    }

    ScriptEditor* editor_ = new ScriptEditor;
    QLabel* status_ = new QLabel;
    /// The text as the level last had it, and as the editor then showed it.
    std::string stored_;
    QString untouched_;
    bool hasError_ = false;
    QTimer typing_;
};

}  // namespace

QWidget* acsPanel(Session& session) { return new AcsPanel(session); }

}  // namespace merlon

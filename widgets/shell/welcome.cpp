#include "widgets/shell/welcome.h"

#include <QCheckBox>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QToolButton>

#include "core/storage/project.h"
#include "widgets/framework/pictures.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/theme.h"
#include "widgets/framework/waiting.h"
#include "widgets/panels/panel.h"
#include "widgets/shell/example_game.h"

namespace merlon {
namespace {

void playExample(Editor& editor) {
    const Result<std::string> path = ownExampleGame();
    const Result<Project> project = path ? openProject(*path) : path.error();
    if (!project) return editor.session.workspace().say(project.error().message);
    if (project->levels.empty() || !editor.files.open(qs(project->levels[0].file))) return;
    editor.actions["walk"]->trigger();
    // Keys go to the view that the pointer is in.
    const QWidget& view = editor.windows.viewport();
    QCursor::setPos(view.mapToGlobal(view.rect().center()));
}

class WelcomePanel : public Panel {
    MERLON_TRANSLATES(WelcomePanel)

public:
    explicit WelcomePanel(Editor& editor) : Panel(editor.session), editor_(editor) {
        advice_->setWordWrap(true);
        column()->addWidget(advice_);
        QHBoxLayout* row = addRow();
        addButton(row, "welcome-new", tr("New Level…"), [&editor] { editor.files.startNew(); });
        addButton(row, "welcome-open", tr("Open…"), [&editor] { editor.files.askAndOpen(); });
        addButton(addRow(), "welcome-play", tr("Play the Example Game"), [&editor] { playExample(editor); });
        for (const QFileInfo& file : QDir(":/examples").entryInfoList({"*.merlon"}, QDir::Files, QDir::Name))
            addExample(file);
        examples_->setSpacing(0);
        column()->addLayout(examples_);
        list_->setObjectName("welcome-list");
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setSelectionMode(QAbstractItemView::NoSelection);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        column()->addWidget(list_, 1);
        column()->addWidget(again_);
        connect(again_, &QCheckBox::toggled, this, [](bool on) { kWelcome.set(on); });
        connect(list_, &QListWidget::itemClicked, this, [&editor](const QListWidgetItem* item) {
            const QStringList file = item->data(Qt::UserRole).toStringList();
            if (!file.isEmpty()) editor.files.open(file[0], {file[1].toStdString()});
        });
    }

private:
    static constexpr int kSide = 44;

    void addHeading(const QString& text) {
        auto* item = new QListWidgetItem(text, list_);
        item->setFlags(Qt::ItemIsEnabled);
        item->setForeground(theme().dimText);
    }

    void addExample(const QFileInfo& file) {
        const QString name = file.completeBaseName();
        auto* button = new QToolButton;
        button->setObjectName("example-" + name);
        button->setText(name.left(1).toUpper() + name.mid(1));
        button->setProperty("path", file.filePath());
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize({kSide, kSide});
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setFocusPolicy(Qt::NoFocus);
        button->setStyleSheet("padding: 2px 0; font-size: 8pt;");
        connect(button, &QToolButton::clicked, this, [this, file] { editor_.files.open(file.filePath()); });
        examples_->addWidget(button, 1);
    }

    void refresh() override {
        const auto key = [this](const char* id) { return editor_.actions.keyOf(id).toHtmlEscaped(); };
        advice_->setText(tr("<p>Press <b>%1</b> and drag in the plan to draw a room. Hold the right "
                            "button in 3D to look around. "
                            "<b>%2</b> finds any command.</p>")
                             .arg(key("rectangle"), key("palette")));
        again_->setChecked(kWelcome.get());
        list_->clear();
        for (QToolButton* button : findChildren<QToolButton*>(Qt::FindDirectChildrenOnly)) {
            // Each takes an event of its own.
            soon(button, [button] {
                if (!button->icon().isNull()) return;
                const Result<Level> level = openLevel(button->property("path").toString().toStdString());
                button->setIcon(thumbnail(level ? *level : Level(), kSide, button->devicePixelRatioF()));
            });
        }
        addHeading(recentFiles().empty() ? tr("Recent files will be listed here") : tr("Recent files"));
        for (const RecentFile& file : recentFiles()) {
            auto* item = new QListWidgetItem(file.title(), list_);
            item->setData(Qt::UserRole, QStringList{file.path, file.map});
            item->setToolTip(QDir::toNativeSeparators(file.path).toHtmlEscaped());
        }
    }

    Editor& editor_;
    QLabel* advice_ = new QLabel;
    QHBoxLayout* examples_ = new QHBoxLayout;
    QListWidget* list_ = new QListWidget;
    QCheckBox* again_ = new QCheckBox(tr("Show this at the start"));
};

}  // namespace

QWidget* welcomePanel(Editor& editor) { return new WelcomePanel(editor); }

}  // namespace merlon

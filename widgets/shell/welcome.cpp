#include "widgets/shell/welcome.h"

#include <QCheckBox>
#include <QDir>
#include <QLabel>
#include <QListWidget>

#include "widgets/framework/pictures.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/theme.h"
#include "widgets/panels/panel.h"

namespace merlon {
namespace {

class WelcomePanel : public Panel {
    MERLON_TRANSLATES(WelcomePanel)

public:
    explicit WelcomePanel(Editor& editor) : Panel(editor.session), editor_(editor) {
        advice_->setWordWrap(true);
        column()->addWidget(advice_);
        QHBoxLayout* row = addRow();
        addButton(row, "welcome-new", tr("New Level…"), [&editor] { editor.files.startNew(); });
        addButton(row, "welcome-open", tr("Open…"), [&editor] { editor.files.askAndOpen(); });
        list_->setObjectName("welcome-list");
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setSelectionMode(QAbstractItemView::NoSelection);
        list_->setIconSize({kSide, kSide});
        list_->setSpacing(2);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        column()->addWidget(list_);
        column()->addWidget(again_);
        connect(again_, &QCheckBox::toggled, this, [](bool on) { kWelcome.set(on); });
        connect(list_, &QListWidget::itemClicked, this, [&editor](const QListWidgetItem* item) {
            const QStringList file = item->data(Qt::UserRole).toStringList();
            if (!file.isEmpty()) editor.files.open(file[0], {file[1].toStdString()});
        });
    }

private:
    static constexpr int kSide = 56;

    void addHeading(const QString& text) {
        auto* item = new QListWidgetItem(text, list_);
        item->setFlags(Qt::ItemIsEnabled);
        item->setForeground(theme().dimText);
    }

    void refresh() override {
        const auto key = [this](const char* id) { return editor_.actions.keyOf(id).toHtmlEscaped(); };
        advice_->setText(tr("<h2>Merlon</h2><p>Press <b>%1</b> and drag in the plan to draw a room. Hold the right "
                            "button in 3D to look around. "
                            "<b>%2</b> finds any command.</p>")
                             .arg(key("rectangle"), key("palette")));
        again_->setChecked(kWelcome.get());
        list_->clear();
        addHeading(tr("Examples"));
        for (const QFileInfo& file : QDir(":/examples").entryInfoList({"*.merlon"}, QDir::Files, QDir::Name)) {
            const Result<Level> level = openLevel(file.filePath().toStdString());
            const QString name = file.completeBaseName();
            auto* item = new QListWidgetItem(thumbnail(level ? *level : Level(), kSide, devicePixelRatioF()),
                                             name.left(1).toUpper() + name.mid(1), list_);
            item->setData(Qt::UserRole, QStringList{file.filePath(), {}});
        }
        if (!recentFiles().empty()) addHeading(tr("Recent files"));
        for (const RecentFile& file : recentFiles()) {
            auto* item = new QListWidgetItem(file.title(), list_);
            item->setData(Qt::UserRole, QStringList{file.path, file.map});
            item->setToolTip(QDir::toNativeSeparators(file.path).toHtmlEscaped());
        }
    }

    Editor& editor_;
    QLabel* advice_ = new QLabel;
    QListWidget* list_ = new QListWidget;
    QCheckBox* again_ = new QCheckBox(tr("Show this at the start"));
};

}  // namespace

QWidget* welcomePanel(Editor& editor) { return new WelcomePanel(editor); }

}  // namespace merlon

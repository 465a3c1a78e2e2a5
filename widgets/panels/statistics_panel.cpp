#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>
#include <QTreeWidget>

#include "core/game/statistics.h"
#include "widgets/framework/observing.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"
#include "widgets/panels/panel.h"

namespace merlon {
namespace {

class StatisticsPanel : public Panel {
    MERLON_TRANSLATES(StatisticsPanel)

public:
    explicit StatisticsPanel(Session& session) : Panel(session) {
        for (const ThingFilter::Mode mode : kModes) mode_->addItem(qs(nameOf(mode)));
        mode_->setObjectName("statistics-mode");
        mode_->setFocusPolicy(Qt::NoFocus);
        QStringList heads{QString()};
        for (const ThingFilter::Skill skill : kSkills) heads << qs(nameOf(skill));
        table_->setObjectName("statistics-table");
        table_->setHeaderLabels(heads);
        table_->setRootIsDecorated(false);
        table_->setFocusPolicy(Qt::NoFocus);
        table_->setSelectionMode(QAbstractItemView::NoSelection);
        table_->header()->setStretchLastSection(false);
        table_->header()->setDefaultAlignment(Qt::AlignRight);
        table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        table_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        secrets_->setObjectName("statistics-secrets");
        QHBoxLayout* row = addRow();
        row->addWidget(mode_, 1);
        row->addWidget(secrets_);
        column()->addWidget(table_);
        connect(mode_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        observe(this, {&workspace().view.assetsChanged}, [this] {
            if (isVisible()) refresh();
        });
    }

private:
    static constexpr std::array kModes{ThingFilter::Mode::Single, ThingFilter::Mode::Cooperative,
                                       ThingFilter::Mode::Deathmatch};

    void addCounts(const QString& name, const Statistics::Counts& counts) {
        auto* item = new QTreeWidgetItem(table_, {name});
        for (int column = 1; column <= std::ssize(counts); ++column) {
            item->setText(column, QString::number(counts.at(column - 1)));
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    }

    void addHeading(const QString& text) {
        auto* item = new QTreeWidgetItem(table_, {text});
        item->setFirstColumnSpanned(true);
        item->setForeground(0, theme().dimText);
    }

    void refresh() override {
        const Definitions& definitions = session().definitions();
        const Statistics statistics =
            statisticsOf(workspace().document.committed().level(), definitions, kModes.at(mode_->currentIndex()));
        const int scrolled = table_->verticalScrollBar()->value();
        table_->clear();
        secrets_->setText(tr("Secrets: %1").arg(statistics.secrets));
        addCounts(tr("Monsters"), statistics.monsters);
        addCounts(tr("Their health"), statistics.monstersHealth);
        if (!statistics.supplies.empty()) addHeading(tr("Supplies, with what monsters drop"));
        for (const auto& [name, counts] : statistics.supplies) addCounts(qs(name), counts);
        if (!statistics.monstersByType.empty()) addHeading(tr("Monsters by kind"));
        for (const auto& [type, counts] : statistics.monstersByType)
            addCounts(qs(definitions.thing(type).name), counts);
        table_->doItemsLayout();
        table_->verticalScrollBar()->setValue(scrolled);
    }

    QComboBox* mode_ = new QComboBox;
    QLabel* secrets_ = new QLabel;
    QTreeWidget* table_ = new QTreeWidget;
};

}  // namespace

QWidget* statisticsPanel(Session& session) { return new StatisticsPanel(session); }

}  // namespace merlon

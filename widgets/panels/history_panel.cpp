#include <QListWidget>

#include "widgets/framework/theme.h"
#include "widgets/panels/panel.h"

namespace merlon {
namespace {

class HistoryPanel : public Panel {
    MERLON_TRANSLATES(HistoryPanel)

public:
    explicit HistoryPanel(Session& session) : Panel(session) {
        list_->setObjectName("history-list");
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setUniformItemSizes(true);
        column()->addWidget(list_);
        connect(list_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
            workspace().tools.putDown();
            workspace().tools.goTo(list_->row(item));
        });
    }

private:
    void refresh() override {
        const History& history = workspace().document.history();
        const int steps = static_cast<int>(history.steps().size());
        const int position = static_cast<int>(history.position());
        while (list_->count() > steps) delete list_->item(list_->count() - 1);
        for (int row = 0; row < steps; ++row) {
            if (row == list_->count()) list_->addItem(QString());
            list_->item(row)->setText(row == 0 ? tr("As it was opened") : qs(history.steps()[row].label));
            list_->item(row)->setForeground(row > position ? theme().dimText : theme().text);
        }
        list_->setCurrentRow(position);
    }

    QListWidget* list_ = new QListWidget;
};

}  // namespace

QWidget* historyPanel(Session& session) { return new HistoryPanel(session); }

}  // namespace merlon

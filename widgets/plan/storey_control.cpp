#include "widgets/plan/storey_control.h"

#include <QEvent>
#include <algorithm>

#include "core/editor/commands/storey_commands.h"
#include "widgets/framework/observing.h"

namespace merlon {

StoreyControl::StoreyControl(QWidget& plan, Workspace& workspace) : QComboBox(&plan), workspace_(workspace) {
    setObjectName("storey");
    setToolTip(tr("The storey that the plan shows and edits. What is below it is dimmed."));
    setFocusPolicy(Qt::NoFocus);
    setCursor(Qt::ArrowCursor);
    hide();
    plan.installEventFilter(this);
    pending_.setSingleShot(true);
    pending_.setInterval(200);
    pending_.callOnTimeout(this, &StoreyControl::search);
    observe(this, {&workspace.document.historyChanged}, [this] {
        worker_.callOff();
        pending_.start();
    });
    observe(this, {&workspace.view.storeyChanged},
            [this] { pending_.isActive() || worker_.busy() ? search() : list(); });
    // The highest is listed first, and "all" last.
    connect(this, &QComboBox::activated, this, [this](int row) {
        workspace_.view.setStorey(row < std::ssize(storeys_) ? std::optional(storeys_[row]) : std::nullopt);
    });
}

void StoreyControl::search() {
    pending_.stop();
    worker_.start([this, topology = workspace_.document.committed()](const Progress&) {
        return [this, found = storeysOf(topology)] {
            storeys_.assign(found.rbegin(), found.rend());
            list();
        };
    });
}

void StoreyControl::list() {
    const std::optional<Storey> shown = workspace_.view.scene().storey();
    const auto now =
        std::ranges::find_if(storeys_, [&](const Storey& storey) { return shown && storey.low <= shown->floor; });
    // An edit may have moved the storey or taken it away.
    if (const std::optional<Storey> same = now == storeys_.end() ? std::nullopt : std::optional(*now); same != shown)
        return workspace_.view.setStorey(same);
    clear();
    for (const Storey& storey : storeys_) addItem(qs(nameOf(storey)));
    addItem(tr("All storeys"));
    setCurrentIndex(static_cast<int>(now - storeys_.begin()));
    setVisible(!storeys_.empty());
    keepInCorner();
}

void StoreyControl::keepInCorner() {
    constexpr int kMargin = 8;
    resize(sizeHint().expandedTo({fontMetrics().averageCharWidth() * 22, 0}));
    move(parentWidget()->width() - width() - kMargin, parentWidget()->height() - height() - kMargin);
}

bool StoreyControl::eventFilter(QObject* watched, QEvent* event) {
    if (watched == parent() && event->type() == QEvent::Resize) keepInCorner();
    return QComboBox::eventFilter(watched, event);
}

}  // namespace merlon

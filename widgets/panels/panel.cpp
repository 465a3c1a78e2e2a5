#include "widgets/panels/panel.h"

namespace merlon {

Panel::Panel(Session& session) : session_(session), column_(new QVBoxLayout(this)) {
    column_->setContentsMargins(6, 6, 6, 6);
    pending_.setSingleShot(true);
    pending_.callOnTimeout(this, [this] { refresh(); });
    observe(this, {&session.document().historyChanged}, [this] {
        if (isVisible()) pending_.start(0);
    });
}

void Panel::showEvent(QShowEvent* /*event*/) { refresh(); }

QHBoxLayout* Panel::addRow() {
    auto* row = new QHBoxLayout;
    column_->addLayout(row);
    return row;
}

QPushButton* Panel::addButton(QBoxLayout* layout, const QString& id, const QString& text,
                              const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setObjectName(id);
    button->setFocusPolicy(Qt::NoFocus);
    button->setMinimumWidth(button->fontMetrics().horizontalAdvance(text) + 12);
    connect(button, &QPushButton::clicked, this, run);
    layout->addWidget(button);
    return button;
}

}  // namespace merlon

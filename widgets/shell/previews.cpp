#include "widgets/shell/previews.h"

#include <QApplication>
#include <QMenu>
#include <QToolButton>

namespace merlon {

Previews::Previews(Session& session, Actions& actions) : workspace_(session.workspace()), actions_(actions) {
    qApp->installEventFilter(this);
    actions.onHovered = [this](const QAction* action) {
        if (action != shown_) end();
    };
}

void Previews::add(const Actions::Spec& spec, const Propose& propose, Document::Step step) {
    QAction* action = actions_.add(spec, [this, propose, step] {
        end();
        // A gesture's preview is not what the command should aim at.
        if (workspace_.tools.busy()) workspace_.tools.putDown();
        workspace_.tools.perform([&] { return propose(workspace_); }, step);
    });
    connect(action, &QAction::hovered, this, [this, action, propose] {
        // A menu must not make the pointer wait as it passes.
        if (workspace_.document.selection().size() > ToolBox::kManyItems) return;
        if (std::exchange(shown_, action) != action) workspace_.tools.preview([&] { return propose(workspace_); });
    });
}

void Previews::end() {
    if (std::exchange(shown_, nullptr)) workspace_.tools.preview(std::nullopt);
}

bool Previews::eventFilter(QObject* watched, QEvent* event) {
    if (!shown_ || (event->type() != QEvent::Leave && event->type() != QEvent::Hide)) return false;
    const auto* widget = qobject_cast<const QWidget*>(watched);
    if (widget && (qobject_cast<const QToolButton*>(widget) || widget->windowType() == Qt::Popup)) end();
    return false;
}

}  // namespace merlon

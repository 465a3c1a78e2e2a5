#include "widgets/shell/previews.h"

#include <QApplication>
#include <QMenu>
#include <QToolButton>

namespace merlon {

Previews::Previews(Session& session, Actions& actions) : bench_(session.bench()), actions_(actions) {
    qApp->installEventFilter(this);
    actions.onHovered = [this](const QAction* action) {
        if (action != shown_) end();
    };
}

void Previews::add(const Actions::Spec& spec, const Propose& propose, Document::Step step) {
    QAction* action = actions_.add(spec, [this, propose, step] {
        end();
        // A gesture's preview is not what the command should aim at.
        if (bench_.busy()) bench_.setTool(Tool::Select);
        bench_.perform(propose(bench_), step);
    });
    connect(action, &QAction::hovered, this, [this, action, propose] {
        if (std::exchange(shown_, action) != action) bench_.preview(propose(bench_));
    });
}

void Previews::end() {
    if (std::exchange(shown_, nullptr)) bench_.preview(std::nullopt);
}

bool Previews::eventFilter(QObject* watched, QEvent* event) {
    if (!shown_ || (event->type() != QEvent::Leave && event->type() != QEvent::Hide)) return false;
    const auto* widget = qobject_cast<const QWidget*>(watched);
    if (widget && (qobject_cast<const QToolButton*>(widget) || widget->windowType() == Qt::Popup)) end();
    return false;
}

}  // namespace merlon

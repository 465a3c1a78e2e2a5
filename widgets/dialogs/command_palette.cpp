#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/chooser.h"

namespace merlon {

void showPalette(QWidget& parent, Actions& actions) {
    std::vector<QAction*> commands;
    for (const auto& [spec, action] : actions.entries()) {
        if (action->isEnabled() && spec.id != "palette") commands.push_back(action);
    }
    std::sort(commands.begin(), commands.end(),
              [](const QAction* a, const QAction* b) { return a->text().localeAwareCompare(b->text()) < 0; });
    std::vector<Chooser::Entry> entries;
    for (const QAction* action : commands) entries.push_back({{}, action->text(), actions.keyOf(action->objectName())});
    const QRect place(parent.mapToGlobal(QPoint(parent.width() - 440, 64)), QSize(430, 360));
    auto* chooser =
        new Chooser(&parent, place, std::move(entries), -1, [commands](int index) { commands[index]->trigger(); });
    chooser->onMarked = [commands](int index) { commands[index]->hover(); };
}

}  // namespace merlon

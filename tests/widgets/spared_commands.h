#pragma once

#include <QApplication>
#include <QDialog>
#include <QStringList>

// For what tries every command with nobody to answer.
namespace merlon {

/// Those that end the session, replace the level, write it or start another program.
inline bool isSparedCommand(const QString& id) {
    static const QStringList spared =
        QString(
            "quit new next-map trace paste-some-properties select-similar-by new-project open open-map revert "
            "save test test-here "
            "test-in-browser test-in-engine manual")
            .split(' ');
    return spared.contains(id) || id.endsWith("example");
}

inline void closeWhatWaitsForTheUser() {
    if (QWidget* popup = QApplication::activePopupWidget()) popup->close();
    if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) dialog->reject();
}

}  // namespace merlon

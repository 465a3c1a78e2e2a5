#pragma once

#include <QList>
#include <QString>
#include <QWidget>
#include <utility>

namespace merlon {

struct FileKind {
    QString filter;
    QString extension;
};

/// Asks for a file to write. Gives its path, empty when cancelled, and which of the kinds was chosen.
[[nodiscard]] std::pair<QString, int> askWhereToWrite(QWidget& parent, const QString& title, const QString& suggestion,
                                                      const QList<FileKind>& kinds, int first);

}  // namespace merlon

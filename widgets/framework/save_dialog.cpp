#include "widgets/framework/save_dialog.h"

#include <QFileDialog>

namespace merlon {

std::pair<QString, int> askWhereToWrite(QWidget& parent, const QString& title, const QString& suggestion,
                                        const QList<FileKind>& kinds, int first) {
    QFileDialog dialog(&parent, title, QFileInfo(suggestion).path());
    QStringList filters;
    for (const FileKind& kind : kinds) filters.push_back(kind.filter + " (*." + kind.extension + ")");
    const auto chosen = [&] {
        return static_cast<int>(std::max<qsizetype>(0, filters.indexOf(dialog.selectedNameFilter())));
    };
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.selectNameFilter(filters[first]);
    dialog.setDefaultSuffix(kinds[first].extension);
    dialog.selectFile(QFileInfo(suggestion).fileName() + "." + kinds[first].extension);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&] { dialog.setDefaultSuffix(kinds[chosen()].extension); });
    return {dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString(), chosen()};
}

}  // namespace merlon

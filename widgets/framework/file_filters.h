#pragma once

#include <QStringList>

#include "core/formats/registry.h"

namespace merlon {

/// Such as "*.obj" and "*.OBJ", for each format that has any of the uses.
[[nodiscard]] inline QStringList namePatterns(unsigned uses) {
    QStringList patterns;
    for (const std::string& extension : extensionsFor(uses)) patterns << "*." + QString::fromStdString(extension);
    // Some systems' file dialogs mind the letter case.
    for (const QString& pattern : QStringList(patterns)) patterns << pattern.toUpper();
    return patterns;
}

/// A file dialog's filter for those.
[[nodiscard]] inline QString nameFilter(const QString& title, unsigned uses) {
    return title + " (" + namePatterns(uses).join(' ') + ")";
}

}  // namespace merlon

#pragma once

#include <QCoreApplication>
#include <QString>
#include <string>

#include "core/base/text.h"
#include "core/level/level.h"

/// Gives a class without moc its own `tr`.
#define MERLON_TRANSLATES(context) Q_DECLARE_TR_FUNCTIONS(context)

namespace merlon {

/// `Text::tr` translates for functions that belong to no class.
struct Text {
    MERLON_TRANSLATES(Text)
};

[[nodiscard]] inline QString qs(const std::string& text) { return QString::fromStdString(text); }
[[nodiscard]] inline QString qs(double number) { return qs(numberText(number)); }

/// Loads `merlon_<language>.qm` from a `translations` folder among the application's data, for the core's words too.
void installTranslations();

/// Such as "Hexen format".
[[nodiscard]] QString formatInWords(MapFormat format);

}  // namespace merlon

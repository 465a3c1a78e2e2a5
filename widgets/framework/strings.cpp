#include "widgets/framework/strings.h"

#include <QLocale>
#include <QStandardPaths>
#include <QTranslator>

#include "core/base/words.h"

namespace merlon {

namespace {

/// lupdate cannot tell which class a call belongs to in our code, so a catalogue has all its words in one context.
class Catalogue : public QTranslator {
public:
    using QTranslator::QTranslator;

    [[nodiscard]] QString translate(const char* /*context*/, const char* english, const char* comment,
                                    int count) const override {
        return QTranslator::translate("merlon", english, comment, count);
    }
};

}  // namespace

void installTranslations() {
    auto* translator = new Catalogue(qApp);
    for (const QString& folder :
         QStandardPaths::locateAll(QStandardPaths::AppDataLocation, "translations", QStandardPaths::LocateDirectory)) {
        if (translator->load(QLocale(), "merlon", "_", folder) && QCoreApplication::installTranslator(translator))
            break;
    }
    setTranslator([](const char* english) { return QCoreApplication::translate("merlon", english).toStdString(); });
}

QString formatInWords(MapFormat format) {
    if (format == MapFormat::Udmf) return "UDMF";
    return format == MapFormat::Doom ? Text::tr("Doom format") : Text::tr("Hexen format");
}

}  // namespace merlon

#include "widgets/common/strings.h"

#include <QLocale>
#include <QStandardPaths>
#include <QTranslator>

#include "core/base/words.h"

namespace merlon {

void installTranslations() {
    auto* translator = new QTranslator(qApp);
    for (const QString& folder :
         QStandardPaths::locateAll(QStandardPaths::AppDataLocation, "translations", QStandardPaths::LocateDirectory)) {
        if (translator->load(QLocale(), "merlon", "_", folder) && QCoreApplication::installTranslator(translator))
            break;
    }
    setTranslator([](const char* english) { return QCoreApplication::translate("merlon", english).toStdString(); });
}

}  // namespace merlon

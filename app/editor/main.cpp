#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>
#include <csignal>

#include "widgets/common/preferences.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/shell/editor.h"

int main(int argc, char** argv) {
    // A file size limit should fail the save, which is reported, rather than end the program.
    std::signal(SIGXFSZ, SIG_IGN);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Merlon");
    QApplication::setApplicationName("merlon");
    QApplication::setApplicationVersion(MERLON_VERSION);
    merlon::installTranslations();

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::translate("main", "A sector editor with a live 3D view."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions(
        {{"map", QApplication::translate("main", "Which map of a WAD."), "NAME"},
         {"resources", QApplication::translate("main", "A WAD, PK3 or folder of textures; later ones win."), "PATH"}});
    parser.addPositionalArgument(
        "FILE", QApplication::translate("main", "A .merlon or .wad file, which need not exist yet."), "[FILE]");
    parser.process(application);

    merlon::applyTheme(!QSettings().value("view/light").toBool());
    QApplication::setWindowIcon(merlon::icon("merlon"));
    merlon::OpenOptions options{parser.value("map").toStdString()};
    for (const QString& path : parser.values("resources")) options.resources.push_back(path.toStdString());

    merlon::Editor editor;
    editor.files.open(parser.positionalArguments().value(0, merlon::FileCommands::kExample), options);
    editor.windows.show();
    if (parser.positionalArguments().isEmpty() && merlon::kWelcome.get()) editor.actions["show-welcome"]->trigger();
    editor.guard.offerAbandonedWork();
    return QApplication::exec();
}

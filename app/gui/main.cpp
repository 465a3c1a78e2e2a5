#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>
#include <iostream>

#include "core/base/platform.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"
#include "widgets/shell/editor.h"
#include "widgets/shell/example_game.h"

namespace {

/// Without a display Qt writes several lines about plug-ins and aborts, so while it starts only the cause is kept.
void reportStartUp(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    static QString cause;
    if (cause.isEmpty() && type != QtDebugMsg) cause = message.simplified();
    if (type != QtFatalMsg) return;
    std::cerr << "merlon: there is no display to open a window on (" << cause.toStdString()
              << "); merlon-cli needs none" << std::endl;
    std::_Exit(2);
}

std::unique_ptr<QCoreApplication> startQt(int& argc, char** argv) {
    const QStringList questions{"-h", "--help", "--help-all", "-v", "--version"};
    if (std::any_of(argv + 1, argv + argc, [&](const char* word) { return questions.contains(word); }))
        return std::make_unique<QCoreApplication>(argc, argv);
    qInstallMessageHandler(reportStartUp);
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(nullptr);
    return application;
}

}  // namespace

int main(int argc, char** argv) {
    merlon::prepareProcess();
    // A file can be copied and kept, which the registry makes hard.
    if (merlon::kIsWindows) QSettings::setDefaultFormat(QSettings::IniFormat);
    QApplication::setOrganizationName("Merlon");
    QApplication::setApplicationName("merlon");
    QApplication::setApplicationVersion(MERLON_VERSION);
    QApplication::setDesktopFileName("org.merlon.Merlon");
    const std::unique_ptr<QCoreApplication> application = startQt(argc, argv);
    merlon::installTranslations();

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::translate("main", "A sector editor with a live 3D view."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions(
        {{"map", QApplication::translate("main", "Which map of a WAD, a PK3 or a project."), "NAME"},
         {"game", QApplication::translate("main", "What the level is for, such as boom or heretic."), "NAME"},
         {"resources", QApplication::translate("main", "A WAD, PK3 or folder of textures; later ones win."), "PATH"}});
    parser.addPositionalArgument(
        "FILE",
        QApplication::translate("main",
                                "A project, or a level, which need not exist yet. Without it, what was last open."),
        "[FILE]");
    parser.process(*application);
    // What looked like a question was an option's value or a file's name.
    if (!qobject_cast<QApplication*>(application.get())) parser.showHelp(2);

    merlon::OpenOptions options{.map = parser.value("map").toStdString(), .game = parser.value("game").toStdString()};
    for (const QString& path : parser.values("resources")) options.resources.push_back(path.toStdString());

    // The level is read while the windows are made.
    const QString file = parser.positionalArguments().value(0);
    auto loading = file.isEmpty() ? nullptr : std::make_unique<merlon::LevelLoading>(file, options);
    merlon::applyTheme(!QSettings().value("view/light").toBool());
    QApplication::setWindowIcon(merlon::icon("merlon"));
    merlon::Editor editor;
    editor.session.expect(std::move(loading));
    editor.windows.show();
    if (!file.isEmpty()) {
        editor.files.open(file, options);
    } else if (!options.game.empty()) {
        editor.files.startNew(options);
    } else if (!options.resources.empty()) {
        editor.files.openExampleGame(options);
    } else {
        editor.files.openLast();
    }
    if (file.isEmpty() && editor.session.path().startsWith(merlon::exampleGameFolder()) && merlon::kWelcome.get())
        editor.actions["show-welcome"]->trigger();
    editor.guard.offerAbandonedWork();
    return QApplication::exec();
}

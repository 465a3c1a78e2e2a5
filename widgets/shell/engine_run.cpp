#include "widgets/shell/engine_run.h"

#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <QRegularExpression>

#include "core/storage/acs.h"
#include "core/storage/doom_game.h"
#include "core/storage/engines.h"
#include "core/storage/files.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/strings.h"
#include "widgets/shell/live_game.h"

namespace merlon {
namespace {

/// The last lines are in sight, for that is where a program says why it has stopped.
void showEngineFailure(QWidget& parent, const QString& headline, const QString& output) {
    constexpr qsizetype kLinesShown = 8;
    const QStringList lines = output.split(QRegularExpression("[\r\n]+"), Qt::SkipEmptyParts);
    const QString last = lines.mid(std::max<qsizetype>(0, lines.size() - kLinesShown)).join('\n').right(1200);
    auto* box = new QMessageBox(QMessageBox::Critical, "Merlon", headline + "\n\n" + last, QMessageBox::Ok, &parent);
    box->setObjectName("engine-failure");
    box->setTextFormat(Qt::PlainText);
    if (lines.size() > kLinesShown) box->setDetailedText(output);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setModal(false);
    box->show();
}

/// A running engine. It deletes itself when that ends, and ends with the editor.
class EngineProcess : public QProcess {
public:
    EngineProcess(QWidget& parent, const QString& program, const QStringList& arguments, const QString& folder)
        : QProcess(&parent) {
        setWorkingDirectory(folder);
        setProcessChannelMode(MergedChannels);
        connect(this, &QProcess::readyRead, this, [this] {
            constexpr qsizetype kMostKept = 1 << 16;
            output_ = (output_ + readAll()).right(kMostKept);
        });
        connect(this, &QProcess::finished, this,
                [this, &parent, name = QFileInfo(program).fileName()](int code, ExitStatus status) {
                    if (status == CrashExit || code != 0) {
                        const QString headline = status == CrashExit ? Text::tr("%1 has crashed.")
                                                                     : Text::tr("%1 has stopped with an error.");
                        showEngineFailure(parent, headline.arg(name), QString::fromLocal8Bit(output_));
                    }
                    deleteLater();
                });
        start(program, arguments, ReadOnly);
    }
    ~EngineProcess() override {
        disconnect();
        close();
    }

private:
    QByteArray output_;
};

}  // namespace

void testInEngine(QWidget& parent, Session& session, bool fromCamera) {
    const Workspace& workspace = session.workspace();
    if (const Status compiled = session.compileAcs(); !compiled)
        return showEngineFailure(parent, Text::tr("The level's ACS does not compile."), qs(compiled.error().message));
    const Level level = fromCamera ? startingAt(workspace.document.committed().level(), workspace.view.camera())
                                   : workspace.document.committed().level();

    QStringList command = QProcess::splitCommand(QSettings().value(kEngineKey).toString());
    const std::string preferred = command.isEmpty() ? "" : command.takeFirst().toStdString();
    const Result<std::string> program = findEngine(session.definitions(), level.origin->format, preferred);
    if (!program)
        return workspace.say(program.error().message + Text::tr(". Play > Test Settings can name one.").toStdString());
    // The user's arguments are for the user's engine.
    if (!program->ends_with(preferred)) command.clear();

    const int compatibility = kCompatibility.get();
    const EngineTest test{
        .source = session.home().path,
        .folder = dataFolder("play").toStdString(),
        .program = *program,
        .settings = {kSkill.get(), kMonsters.get(), compatibility < 0 ? std::nullopt : std::optional(compatibility)}};
    QDir().mkpath(qs(test.folder));
    Warnings warnings;
    const Result<std::vector<std::string>> arguments = resultOfTask(
        Text::tr("Writing the WAD…"), [&, assets = workspace.view.scene().assets()](const Progress& progress) {
            auto prepared = prepareForEngine(level, assets->definitions, test, warnings);
            return goesOn(progress, 1) ? prepared : cancelled();
        });
    if (!arguments) return workspace.say(arguments.error().message);
    for (const std::string& argument : *arguments) command << qs(argument);

    const QString name = QFileInfo(qs(*program)).fileName();
    if (!(new EngineProcess(parent, qs(*program), command, qs(test.folder)))->waitForStarted())
        return workspace.say(Text::tr("%1 could not be started.").arg(qs(*program)).toStdString());
    const QString note = warnings.empty() ? "" : " " + Text::tr("Note: %1").arg(qs(listed(warnings, 1)));
    workspace.say((Text::tr("Started %1.").arg(name) + note).toStdString());
}

}  // namespace merlon

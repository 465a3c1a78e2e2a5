#include "core/storage/node_builder.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

#include "core/formats/wad/nodes.h"
#include "core/storage/files.h"
#include "core/storage/installed.h"

namespace merlon {

bool hasNodeBuilder() { return !installedProgram("zdbsp").empty(); }

Result<std::vector<Lump>> buildNodes(const std::vector<Lump>& map, const Progress& progress) {
    const QTemporaryDir folder;
    if (!folder.isValid()) return Error{"there is no temporary folder: " + folder.errorString().toStdString()};
    const QString in = folder.filePath("in.wad");
    const QString out = folder.filePath("out.wad");
    if (const Status written = writeFile(in.toStdString(), Wad().withMap(map)); !written) return written.error();

    constexpr int kPatienceMs = 10 * 60 * 1000;
    QProcess builder;
    builder.setProcessChannelMode(QProcess::MergedChannels);
    builder.start(QString::fromStdString(installedProgram("zdbsp")),
                  {"--no-prune", "--zero-reject", "--no-timing", "--output=" + out, in});
    QElapsedTimer clock;
    for (clock.start(); !builder.waitForFinished(100) && builder.state() != QProcess::NotRunning;) {
        // It does not say how far it has come.
        const auto spent = static_cast<double>(clock.elapsed());
        if (!goesOn(progress, spent / (spent + 5000)) || spent > kPatienceMs) builder.kill();
    }
    if (builder.error() == QProcess::FailedToStart || builder.exitStatus() != QProcess::NormalExit ||
        builder.exitCode() != 0) {
        const QByteArray lastLine = builder.readAll().trimmed().split('\n').last().split('\r').last();
        return Error{"zdbsp failed: " + (builder.exitStatus() == QProcess::NormalExit && !lastLine.isEmpty()
                                             ? lastLine
                                             : builder.errorString().toUtf8())
                                            .toStdString()};
    }
    Result<std::string> bytes = readFile(out.toStdString());
    const Result<Wad> built = bytes ? Wad::parse(*std::move(bytes)) : bytes.error();
    if (!built) return built.error().in("zdbsp's output");
    return withNodes(map, *built);
}

}  // namespace merlon

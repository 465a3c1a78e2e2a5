#include "core/storage/acs.h"

#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <algorithm>

#include "core/base/text.h"
#include "core/storage/files.h"
#include "core/storage/project.h"

namespace merlon {
namespace {

constexpr const char* kSourceName = "SCRIPTS.acs";

/// In place of its namesake, or else at that place.
void putLump(std::vector<Lump>& lumps, Lump lump, std::size_t place) {
    const auto old = std::find_if(lumps.begin(), lumps.end(), [&](const Lump& own) { return own.name == lump.name; });
    (old != lumps.end() ? *old : *lumps.emplace(lumps.begin() + static_cast<std::ptrdiff_t>(place))) = std::move(lump);
}

}  // namespace

std::string acsSourceOf(const Level& level) {
    const std::vector<Lump>& lumps = level.origin->lumps;
    const auto found =
        std::find_if(lumps.begin(), lumps.end(), [](const Lump& lump) { return lump.name == "SCRIPTS"; });
    return found == lumps.end() ? std::string() : found->bytes;
}

Level withAcsSource(Level level, const std::string& source) {
    if (source == acsSourceOf(level)) return level;
    Origin origin = *level.origin;
    putLump(origin.lumps, {"SCRIPTS", source}, origin.lumps.size());
    origin.hasUncompiledAcs = true;
    level.origin = std::move(origin);
    return level;
}

Result<Level> withAcsCompiled(Level level, const std::string& compiler, const std::string& file,
                              const Progress& progress) {
    const QString named = QDir::fromNativeSeparators(QString::fromStdString(compiler));
    const QString program =
        named.contains('/') ? QFileInfo(named).absoluteFilePath() : QStandardPaths::findExecutable(named);
    if (!QFileInfo(program).isExecutable()) return Error{"there is no such program to compile ACS with"}.in(compiler);
    const QTemporaryDir folder;
    if (!folder.isValid()) return Error{"there is no temporary folder: " + folder.errorString().toStdString()};
    if (const Status written = writeFile(folder.filePath(kSourceName).toStdString(), decodedText(acsSourceOf(level)));
        !written)
        return written.error();

    QStringList places{QFileInfo(QFileInfo(program).canonicalFilePath()).path()};
    if (!file.empty()) places << QFileInfo(QString::fromStdString(file)).absolutePath();
    for (const std::string& resource : resourcesOf(level))
        places += {QString::fromStdString(resource), QString::fromStdString(resource + "/acs")};
    QStringList arguments;
    for (const QString& place : places) {
        if (QFileInfo(place).isDir()) arguments += {"-i", place};
    }
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments << kSourceName << "behavior.o");
    constexpr qint64 kPatienceMs = 60'000;
    QElapsedTimer clock;
    for (clock.start(); !process.waitForFinished(100) && process.state() != QProcess::NotRunning;) {
        if (!goesOn(progress, 0.5) || clock.elapsed() > kPatienceMs) process.kill();
    }
    const Result<std::string> code = readFile(folder.filePath("behavior.o").toStdString());
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0 || !code) {
        // acc writes its errors to a file of this name.
        const Result<std::string> listed = readFile(folder.filePath("acs.err").toStdString());
        const std::string said(trimmed(listed ? *listed : process.readAll().toStdString()));
        return Error{said.empty() ? compiler + " failed: " + process.errorString().toStdString() : said};
    }
    Origin origin = *level.origin;
    putLump(origin.lumps, {"BEHAVIOR", *code}, 0);
    origin.hasUncompiledAcs = false;
    level.origin = std::move(origin);
    return level;
}

int acsErrorLine(const std::string& message) {
    static const QRegularExpression place(QRegularExpression::escape(kSourceName) + R"(:(\d+):)");
    return place.match(QString::fromStdString(message)).captured(1).toInt();
}

}  // namespace merlon

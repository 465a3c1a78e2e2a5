#include "widgets/shell/file_commands.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

#include "core/edit/build/properties.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/map_files.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/dialogs/level_options.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/save_dialog.h"
#include "widgets/framework/task.h"
#include "widgets/framework/trusting.h"
#include "widgets/shell/example_game.h"

namespace merlon {
namespace {

QString lines(const Warnings& warnings) {
    QStringList all;
    for (const std::string& warning : warnings) all.push_back("• " + qs(warning));
    return all.join('\n');
}

/// A loss stays the same kind when only its counts change.
std::string kindOf(const Loss& loss) {
    static const QRegularExpression count(R"(\b\d+ (other |closed )?\w+)");
    return qs(loss.message).remove(count).toStdString();
}

void rememberFolder(const QString& path) {
    if (!path.startsWith(':')) QSettings().setValue("files/folder", QFileInfo(path).absolutePath());
}

}  // namespace

void FileCommands::report(QMessageBox::Icon severity, const QString& headline, const QString& details) const {
    QMessageBox box(severity, "Merlon", headline + "\n\n" + details, QMessageBox::Ok, &parent_);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

QString FileCommands::suggestedPath() const {
    const QFileInfo file(session_.path());
    const QString folder =
        session_.ownsPath() ? file.path() : QSettings().value("files/folder", QDir::currentPath()).toString();
    if (session_.path().isEmpty())
        return (session_.project() ? QFileInfo(qs(session_.projectPath())).path() : folder) + "/" + tr("untitled");
    const bool fromGame = !session_.ownsPath() && holdsMaps(session_.home().path);
    return folder + "/" +
           (fromGame ? qs(session_.document().level().origin->mapName).toLower() : file.completeBaseName());
}

void FileCommands::startNew() {
    if (const std::optional<OpenOptions> options = askForNewLevel(parent_, session_.projectPath())) startNew(*options);
}

void FileCommands::startNew(const OpenOptions& options) {
    if (!settleUnsavedWork()) return;
    acceptedLosses_.clear();
    if (const auto started = session_.startNew(options); !started)
        reportFailed(tr("The level could not be started."), started);
}

void FileCommands::startNextMap() {
    if (!session_.ownsPath() || !holdsMaps(session_.home().path))
        return session_.workspace().say(tr("Save the level as a WAD or a PK3 first.").toStdString());
    if (!settleUnsavedWork()) return;
    const Level level = session_.document().committed().level();
    const Result<WadContents> contents = contentsOf(session_.home().path);
    // Each of a mod's maps has a WAD to itself.
    const bool isInMod = !modFolderAround(session_.home().path).empty();
    const auto fileFor = [&](const std::string& slot) {
        return isInMod ? QFileInfo(session_.path()).dir().filePath(qs(slot) + ".wad") : session_.path();
    };
    const auto isTaken = [&](const std::string& slot) {
        if (isInMod) return !QFileInfo(session_.path()).dir().entryList({qs(slot) + ".wad"}).isEmpty();
        return contents && std::count(contents->maps.begin(), contents->maps.end(), slot) > 0;
    };
    std::string slot = nextSlot(session_.mapName().toStdString());
    while (isTaken(slot)) slot = nextSlot(slot);
    const OpenOptions options{.map = slot,
                              .resources = level.settings->resources,
                              .game = session_.definitions().game.name,
                              .format = session_.home().options.format.value_or(level.origin->format),
                              .project = level.settings->project};
    if (const auto started = session_.startNew(options, fileFor(slot)); !started)
        return reportFailed(tr("The level could not be started."), started);
    session_.workspace().say(tr("Save adds this map: %1").arg(session_.title()).toStdString());
}

void FileCommands::openLast() {
    const std::vector<RecentFile> recent = recentFiles();
    // Should this file ever bring the editor down, the next start does without it.
    constexpr Preference<bool> kOpeningLast{"files/opening-last", false};
    const bool tries = !recent.empty() && !kOpeningLast.get();
    kOpeningLast.set(tries);
    QSettings().sync();
    if (!tries || !open(recent[0].path, {recent[0].map.toStdString()})) openExampleGame();
    kOpeningLast.set(false);
}

void FileCommands::openExampleGame(const OpenOptions& options) {
    const Result<std::string> project = ownExampleGame();
    if (!project)
        return report(QMessageBox::Critical, tr("The example could not be copied."), qs(project.error().message));
    open(qs(*project), options);
}

void FileCommands::askAndOpen() {
    const QString filters = nameFilter(tr("Levels and projects"), kLevelFile | kProjectFile) + ";;" +
                            nameFilter(tr("Models"), kModelFile) + ";;" + tr("All files (*)");
    const QString path =
        QFileDialog::getOpenFileName(&parent_, tr("Open a level"), QFileInfo(suggestedPath()).path(), filters);
    if (!path.isEmpty()) open(path);
}

bool FileCommands::open(const QString& path, OpenOptions options) {
    if (formatOf(path.toStdString()) == Format::Project) return openInProject(path, std::move(options));
    if (options.map.empty() && holdsMaps(path.toStdString())) {
        const Result<WadContents> contents = contentsOf(path.toStdString());
        if (contents && contents->maps.size() > 1) {
            options.map = chooseMap(parent_, path, contents->maps);
            if (options.map.empty()) return false;
        }
    }
    if (!settleUnsavedWork()) return false;
    if (const auto opened = session_.open(path, options); !opened) {
        reportFailed(tr("The level could not be opened."), opened);
        return false;
    }
    lastWarnings_.clear();
    acceptedLosses_.clear();
    rememberRecent({session_.path(), session_.mapName()});
    if (session_.ownsPath()) rememberFolder(path);
    if (!session_.assetWarnings().empty())
        session_.workspace().say(tr("See File > Level Options: %1").arg(qs(session_.assetWarnings()[0])).toStdString());
    return true;
}

bool FileCommands::openInProject(const QString& path, OpenOptions options) {
    const Result<Project> project = openProject(path.toStdString());
    if (!project) {
        report(QMessageBox::Critical, tr("The project could not be opened."), qs(project.error().message));
        return false;
    }
    if (project->levels.empty()) {
        options.project = absolutePath(path.toStdString());
        if (options.game.empty()) options.game = project->game;
        return settleUnsavedWork() && session_.startNew(options);
    }
    // The level that is asked for, else the one that was last worked on, else the first.
    std::optional<std::size_t> place;
    for (std::size_t i = 0; i < project->levels.size() && !options.map.empty(); ++i) {
        if (!place && project->levels[i].map == upperCase(options.map)) place = i;
    }
    for (const RecentFile& file : recentFiles()) {
        if (!place) place = placeIn(*project, file.path.toStdString(), file.map.toStdString());
    }
    const Project::Entry& level = project->levels[place.value_or(0)];
    options.map = level.map;
    return formatOf(level.file) != Format::Project && open(qs(level.file), options);
}

bool FileCommands::save() {
    if (!session_.ownsPath()) return saveAs();
    return session_.changedOnDisk() ? saveDespiteChange() : saveTo(session_.path(), session_.home().options);
}

bool FileCommands::saveDespiteChange() {
    QMessageBox box(QMessageBox::Warning, "Merlon",
                    tr("%1 has been changed by another program since it was opened or saved here.")
                        .arg(QFileInfo(session_.path()).fileName()),
                    QMessageBox::Save | QMessageBox::Yes | QMessageBox::Cancel, &parent_);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Save)->setText(tr("Save As…"));
    box.button(QMessageBox::Yes)->setText(tr("Overwrite"));
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Save ? saveAs()
                                       : answer == QMessageBox::Yes && saveTo(session_.path(), session_.home().options);
}

bool FileCommands::revert() {
    if (fileExists(session_.home().path))
        return open(session_.path(),
                    {session_.mapName().toStdString(), session_.document().level().settings->resources});
    session_.workspace().say(tr("The level has no file to go back to.").toStdString());
    return false;
}

void FileCommands::openAnotherMap() {
    const Result<WadContents> contents = contentsOf(session_.home().path);
    if (contents && contents->maps.size() > 1) {
        open(session_.path());
    } else {
        session_.workspace().say(tr("The level's file has no other map.").toStdString());
    }
}

bool FileCommands::saveAs() {
    const Origin origin = *session_.document().level().origin;
    const MapFormat own = session_.home().options.format.value_or(origin.format);
    // A level that has been made for an engine's game has its format and its slot already.
    const bool isForEngine = !origin.game.empty() && !session_.definitions().game.isMerlons();
    QList<FileKind> kinds;
    for (const MapFormat format : {MapFormat::Doom, MapFormat::Hexen, MapFormat::Udmf})
        kinds.push_back({tr("WAD, %1").arg(formatInWords(format)), "wad"});
    kinds << FileKind{tr("Merlon level"), "merlon"} << FileKind{tr("PK3, %1").arg(formatInWords(own)), "pk3"};
    constexpr int kNative = 3;
    const bool wantsWad = holdsMaps(session_.home().path) || (isForEngine && session_.path().isEmpty());
    const auto [path, kind] = askWhereToWrite(parent_, tr("Save the level"), suggestedPath(), kinds,
                                              wantsWad ? static_cast<int>(own) : kNative);
    SaveOptions options{.format = kind < kNative ? static_cast<MapFormat>(kind) : own};
    if (holdsMaps(path.toStdString())) {
        const bool hasSlot = isForEngine && session_.path().isEmpty() && !QFileInfo::exists(path);
        options.map = hasSlot ? origin.mapName : askForSlot(path);
        if (options.map.empty()) return false;
    }
    lastWarnings_.clear();
    acceptedLosses_.clear();
    return !path.isEmpty() && saveTo(path, options);
}

std::string FileCommands::askForSlot(const QString& path) const {
    // A new WAD takes over the maps of the level's own.
    const bool isNew =
        formatOf(path.toStdString()) == Format::Pk3 ? !QFileInfo::exists(path) : !isWadFile(path.toStdString());
    const bool isHome = isNew || realPath(path.toStdString()) == realPath(session_.home().path);
    const Result<WadContents> host = contentsOf(isNew ? session_.home().path : path.toStdString());
    QStringList taken;
    for (const std::string& map : host && !host->isGame ? host->maps : std::vector<std::string>()) taken << qs(map);
    if (isHome) taken.removeAll(session_.mapName());

    QString slot = holdsMaps(session_.home().path) ? session_.mapName() : qs(slotFor(session_.document().level()));
    while (taken.contains(slot)) slot = qs(nextSlot(slot.toStdString()));
    const QString others =
        taken.empty()
            ? ""
            : "\n" + tr("The WAD also has %1.").arg(taken.mid(0, 8).join(", ") + (taken.size() > 8 ? "…" : ""));
    slot = QInputDialog::getText(&parent_, tr("Save the level"), tr("The map's name, such as MAP01 or E1M1:") + others,
                                 QLineEdit::Normal, slot)
               .trimmed()
               .toUpper();
    if (!taken.contains(slot)) return slot.toStdString();
    QMessageBox box(QMessageBox::Warning, "Merlon",
                    tr("%1 has a map %2 already. Replace it with this level?").arg(QFileInfo(path).fileName(), slot),
                    QMessageBox::Yes | QMessageBox::Cancel, &parent_);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Yes)->setText(tr("Replace"));
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Yes ? slot.toStdString() : std::string();
}

bool FileCommands::askToLose(const Losses& losses) {
    constexpr std::size_t kMostShown = 12;
    Warnings messages;
    for (const Loss& loss : losses) {
        if (!loss.isSlight) messages.push_back(loss.message);
    }
    QMessageBox box(QMessageBox::Warning, "Merlon", {}, QMessageBox::Save | QMessageBox::Cancel, &parent_);
    if (messages.size() > kMostShown) box.setDetailedText(lines(messages));
    messages.resize(std::min(messages.size(), kMostShown));
    box.setText(tr("Not all of the level fits this WAD. A .merlon file keeps everything.") + "\n\n" + lines(messages));
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Save)->setText(tr("Save Anyway"));
    box.setDefaultButton(QMessageBox::Cancel);
    if (box.exec() != QMessageBox::Save) return false;
    for (const Loss& loss : losses) acceptedLosses_.insert(kindOf(loss));
    return true;
}

bool FileCommands::saveTo(const QString& path, SaveOptions options) {
    // Source that does not compile is still worth keeping, and the save then says that it has not been compiled.
    if (const Status compiled = session_.compileAcs(); !compiled) session_.workspace().say(compiled.error().message);
    // The save runs on another thread, so it is called off for a question, and tried again after the answer.
    const TrustQuestion question(session_.ownsPath() ? session_.home().path : absolutePath(path.toStdString()));
    Losses losses;
    const auto isSettled = [this](const Loss& loss) { return loss.isSlight || acceptedLosses_.contains(kindOf(loss)); };
    options.accepts = [&](const Losses& found) {
        losses = found;
        return std::all_of(losses.begin(), losses.end(), isSettled);
    };
    const auto attemptSave = [&] {
        options.trust = question.trust();
        return session_.save(path, options);
    };
    auto saved = attemptSave();
    if (!saved && question.ask(parent_)) saved = attemptSave();
    if (!saved && !std::all_of(losses.begin(), losses.end(), isSettled)) {
        saved.wasCancelled = !askToLose(losses);
        if (!saved.wasCancelled) saved = attemptSave();
    }
    saved.wasCancelled |= question.wasDeclined();
    if (!saved) {
        reportFailed(tr("The level was not saved. The file is as it was, and your work is still open here."), saved);
        return false;
    }
    rememberFolder(path);
    rememberRecent({session_.path(), session_.mapName()});
    session_.workspace().say(tr("Saved %1").arg(session_.title()).toStdString());
    for (const Loss& loss : losses) std::erase(*saved, loss.message);
    // The same warnings at every save would only be clicked away.
    if (std::exchange(lastWarnings_, *saved) != *saved && !saved->empty()) {
        report(QMessageBox::Warning, tr("The level was saved, but:"), lines(*saved));
    }
    return true;
}

bool FileCommands::settleUnsavedWork() {
    if (!session_.document().modified()) return true;
    QMessageBox box(QMessageBox::Question, "Merlon", tr("Save the changes to %1?").arg(session_.title()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &parent_);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

Result<WadContents> FileCommands::contentsOf(const std::string& wad) {
    if (!holdsMaps(wad)) return Error();
    return resultOfTask(QFileInfo(qs(wad)).fileName(), [&](const Progress&) { return inspectWad(wad); });
}

}  // namespace merlon

#include "widgets/shell/file_commands.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QImageReader>
#include <QInputDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

#include "core/edit/build/properties.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/task.h"
#include "widgets/framework/trusting.h"

namespace merlon {
namespace {

struct FileKind {
    QString filter;
    QString extension;
};

/// Asks for a file to write. Gives its path, empty when cancelled, and which of the kinds was chosen.
std::pair<QString, int> askWhereToWrite(QWidget& parent, const QString& title, const QString& suggestion,
                                        const QList<FileKind>& kinds, int first) {
    QFileDialog dialog(&parent, title, QFileInfo(suggestion).path());
    QStringList filters;
    for (const FileKind& kind : kinds) filters.push_back(kind.filter + " (*." + kind.extension + ")");
    const auto chosen = [&] {
        return static_cast<int>(std::max<qsizetype>(0, filters.indexOf(dialog.selectedNameFilter())));
    };
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.selectNameFilter(filters[first]);
    dialog.setDefaultSuffix(kinds[first].extension);
    dialog.selectFile(QFileInfo(suggestion).fileName() + "." + kinds[first].extension);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&] { dialog.setDefaultSuffix(kinds[chosen()].extension); });
    return {dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString(), chosen()};
}

QString lines(const Warnings& warnings) {
    QStringList all;
    for (const std::string& warning : warnings) all.push_back("• " + qs(warning));
    return all.join('\n');
}

Result<WadContents> contentsOf(const std::string& wad) {
    if (formatOf(wad) != Format::Wad) return Error();
    return resultOfTask(QFileInfo(qs(wad)).fileName(), [&](const Progress&) { return inspectWad(wad); });
}

/// A loss stays the same kind when only its counts change.
std::string kindOf(const Loss& loss) {
    static const QRegularExpression count(R"(\b\d+ (other |closed )?\w+)");
    return qs(loss.message).remove(count).toStdString();
}

/// The slot after this one, such as MAP10 or E2M1.
QString nextSlot(const QString& slot) {
    if (slot.size() == 4 && slot[0] == 'E' && slot[2] == 'M') {
        const int place = slot[1].digitValue() * 9 + slot[3].digitValue();
        return QString("E%1M%2").arg(place / 9).arg(place % 9 + 1);
    }
    return QString("MAP%1").arg(slot.mid(3).toInt() + 1, 2, 10, QChar('0'));
}

void rememberFolder(const QString& path) {
    if (!path.startsWith(':')) QSettings().setValue("files/folder", QFileInfo(path).absolutePath());
}

}  // namespace

template <class Outcome>
void FileCommands::reportFailed(const QString& headline, const TaskOutcome<Outcome>& outcome) const {
    if (outcome.wasCancelled) return session_.workspace().say(tr("Cancelled.").toStdString());
    report(QMessageBox::Critical, headline, qs(outcome.error().message));
}

void FileCommands::report(QMessageBox::Icon severity, const QString& headline, const QString& details) const {
    QMessageBox box(severity, "Merlon", headline + "\n\n" + details, QMessageBox::Ok, &parent_);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

QString FileCommands::suggestedPath() const {
    const QFileInfo file(session_.path());
    const QString folder =
        session_.ownsPath() ? file.path() : QSettings().value("files/folder", QDir::currentPath()).toString();
    if (session_.path().isEmpty()) return folder + "/" + tr("untitled");
    const bool fromGame = !session_.ownsPath() && formatOf(session_.home().path) == Format::Wad;
    return folder + "/" +
           (fromGame ? qs(session_.document().level().origin->mapName).toLower() : file.completeBaseName());
}

void FileCommands::startNew() {
    if (!settleUnsavedWork()) return;
    acceptedLosses_.clear();
    if (const Status started = session_.startNew(); !started) session_.workspace().say(started.error().message);
}

void FileCommands::askAndOpen() {
    const QString filters =
        nameFilter(tr("Levels"), kLevelFile) + ";;" + nameFilter(tr("Models"), kModelFile) + ";;" + tr("All files (*)");
    const QString path =
        QFileDialog::getOpenFileName(&parent_, tr("Open a level"), QFileInfo(suggestedPath()).path(), filters);
    if (!path.isEmpty()) open(path);
}

bool FileCommands::open(const QString& path, OpenOptions options) {
    if (options.map.empty() && formatOf(path.toStdString()) == Format::Wad) {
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
        session_.workspace().say(tr("See File > Resources: %1").arg(qs(session_.assetWarnings()[0])).toStdString());
    return true;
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

void FileCommands::takeDropped(const QStringList& paths) {
    Workspace& workspace = session_.workspace();
    bool opened = false;
    for (const QString& dropped : paths) {
        const std::string path = dropped.toStdString();
        const Result<WadContents> wad = contentsOf(path);
        if (formatOf(path) == Format::Merlon || isModelFile(path) || (wad && !wad->maps.empty())) {
            if (!std::exchange(opened, true)) open(dropped);
            continue;
        }
        if (isUsedAs(formatOf(path), kHeightmapFile) && !isPictureFile(path)) {
            onHeightmap(dropped);
            continue;
        }
        // A picture comes with the others in its folder.
        const std::string resource =
            QImageReader::imageFormat(dropped).isEmpty() ? path : QFileInfo(dropped).absolutePath().toStdString();
        const Result<Archive> archive = resultOfTask(dropped, [&](const Progress&) { return openResource(resource); });
        const bool added =
            workspace.tools.apply(tr("Add resource").toStdString(), [&](const Topology& level) -> Result<Topology> {
                if (!archive) return archive.error();
                return changeSettings(level, [&](Settings& settings) {
                    std::erase(settings.resources, absolutePath(resource));
                    settings.resources.push_back(absolutePath(resource));
                });
            });
        if (added) workspace.say(tr("Textures now also come from %1").arg(qs(resource)).toStdString());
    }
}

bool FileCommands::saveAs() {
    const QList<FileKind> kinds{{tr("WAD, Doom format"), "wad"},
                                {tr("WAD, Hexen format"), "wad"},
                                {tr("WAD, UDMF"), "wad"},
                                {tr("Merlon level"), "merlon"}};
    const int own =
        static_cast<int>(session_.home().options.format.value_or(session_.document().level().origin->format));
    const int native = static_cast<int>(kinds.size()) - 1;
    const auto [path, kind] = askWhereToWrite(parent_, tr("Save the level"), suggestedPath(), kinds,
                                              formatOf(session_.path().toStdString()) == Format::Wad ? own : native);
    SaveOptions options{.format = static_cast<MapFormat>(kind == native ? own : kind)};
    if (formatOf(path.toStdString()) == Format::Wad) {
        options.map = askForSlot(path);
        if (options.map.empty()) return false;
    }
    lastWarnings_.clear();
    acceptedLosses_.clear();
    return !path.isEmpty() && saveTo(path, options);
}

std::string FileCommands::askForSlot(const QString& path) const {
    // A new WAD takes over the maps of the level's own.
    const bool isNew = !isWadFile(path.toStdString());
    const bool isHome = isNew || realPath(path.toStdString()) == realPath(session_.home().path);
    const Result<WadContents> host = contentsOf(isNew ? session_.home().path : path.toStdString());
    QStringList taken;
    for (const std::string& map : host && !host->isGame ? host->maps : std::vector<std::string>()) taken << qs(map);
    if (isHome) taken.removeAll(session_.mapName());

    QString slot =
        formatOf(session_.home().path) == Format::Wad ? session_.mapName() : qs(slotFor(session_.document().level()));
    while (taken.contains(slot)) slot = nextSlot(slot);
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

void FileCommands::exportModel() {
    const QString path =
        askWhereToWrite(parent_, tr("Export a model"), suggestedPath(),
                        {{tr("Binary glTF"), "glb"}, {tr("Wavefront OBJ"), "obj"}, {tr("STL"), "stl"}}, 0)
            .first;
    if (path.isEmpty()) return;
    static constexpr Preference<double> kTerrainError{"files/terrain-error", kDefaultTerrainError};
    if (!session_.document().committed().level().terrains.empty()) {
        bool agreed = false;
        const double error =
            QInputDialog::getDouble(&parent_, tr("Export a model"),
                                    tr("How far the terrain may be off, in map units.\nMore gives fewer triangles:"),
                                    kTerrainError.get(), 0, kHeightRange, 2, &agreed);
        if (!agreed) return;
        kTerrainError.set(error);
    }
    const TrustQuestion question(session_.home().path);
    const auto attemptExport = [&] {
        const ExportOptions options{
            .terrainError = kTerrainError.get(), .collision = kExportsCollision.get(), .trust = question.trust()};
        return resultOfTask(tr("Exporting %1…").arg(QFileInfo(path).fileName()),
                            [&, level = session_.document().committed(),
                             assets = session_.workspace().view.scene().assets()](const Progress& progress) {
                                const Scene scene(level, assets);
                                return goesOn(progress, 0.3)
                                           ? merlon::exportModel(path.toStdString(), scene, options, progress)
                                           : cancelled();
                            });
    };
    auto exported = attemptExport();
    if (!exported && question.ask(parent_)) exported = attemptExport();
    if (question.wasDeclined()) return session_.workspace().say(tr("Cancelled.").toStdString());
    if (exported) {
        session_.workspace().say(tr("Exported %1").arg(QDir::toNativeSeparators(path)).toStdString());
    } else {
        reportFailed(tr("The model was not exported."), exported);
    }
}

void FileCommands::exportHeights() {
    const Workspace& workspace = session_.workspace();
    const Terrain* terrain = workspace.document.committed().level().terrains.find(workspace.view.currentTerrain());
    if (!terrain) return workspace.say(tr("The level has no terrain.").toStdString());
    const QString path =
        askWhereToWrite(parent_, tr("Export heights"), suggestedPath(), {{tr("16-bit PNG"), "png"}}, 0).first;
    if (path.isEmpty()) return;
    const auto formula = resultOfTask(tr("Exporting %1…").arg(QFileInfo(path).fileName()), [&](const Progress&) {
        return merlon::exportHeights(path.toStdString(), *terrain);
    });
    if (!formula) return reportFailed(tr("The heights were not exported."), formula);
    workspace.say(tr("Exported %1: %2").arg(QFileInfo(path).fileName(), qs(*formula)).toStdString());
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

}  // namespace merlon

#pragma once

#include <QMessageBox>
#include <QWidget>
#include <set>

#include "core/storage/map_files.h"
#include "widgets/framework/session.h"
#include "widgets/framework/strings.h"

namespace merlon {

/// Opening, saving and exporting, with the questions and reports that go with them.
/// Those that return a bool return whether it was done.
class FileCommands {
    MERLON_TRANSLATES(FileCommands)

public:
    FileCommands(Session& session, QWidget& parent) : session_(session), parent_(parent) {}

    /// Asks what it is for. It joins the open level's project, if that has one, when it is saved.
    void startNew();
    void startNew(const OpenOptions& options);
    /// An empty level like the open one, which Save adds to the same WAD, PK3 or mod in the next free slot.
    void startNextMap();
    /// What was last open, and at the first start the example game.
    void openLast();
    /// Opens the user's own copy of it, which is made when it is missing.
    void openExampleGame(const OpenOptions& options = {});
    void askAndOpen();
    /// Asks which map when a WAD has several and the options name none.
    bool open(const QString& path, OpenOptions options = {});
    bool save();
    /// Opens the level's file again.
    bool revert();
    /// Lets the user pick another map of the open WAD.
    void openAnotherMap();
    /// Opens a level or a project, makes a picture a texture of the open project, and adds any other file or folder to
    /// the resources.
    void takeDropped(const QStringList& paths);
    bool saveAs();
    void exportModel();
    void exportHeights();
    /// Called with a dropped file that can only be a heightmap.
    std::function<void(const QString&)> onHeightmap;

    /// Offers to save a modified level. False means that the user wants to go on with it.
    bool settleUnsavedWork();

private:
    void addTextureToProject(const QString& picture);
    bool openInProject(const QString& path, OpenOptions options);
    bool saveTo(const QString& path, SaveOptions options);
    /// Returns whether the user wants the save all the same.
    bool askToLose(const Losses& losses);
    /// Asks what to do about a file that someone else has changed. Returns whether the level has been saved.
    bool saveDespiteChange();
    /// Empty when cancelled.
    [[nodiscard]] std::string askForSlot(const QString& path) const;
    void report(QMessageBox::Icon severity, const QString& headline, const QString& details) const;
    template <class Outcome>
    void reportFailed(const QString& headline, const TaskOutcome<Outcome>& outcome) const {
        if (outcome.wasCancelled) return session_.workspace().say(tr("Cancelled.").toStdString());
        report(QMessageBox::Critical, headline, qs(outcome.error().message));
    }
    /// An error for anything but a WAD or a PK3.
    [[nodiscard]] static Result<WadContents> contentsOf(const std::string& wad);
    /// Where a dialog starts, with the level's name and no extension.
    [[nodiscard]] QString suggestedPath() const;

    Session& session_;
    QWidget& parent_;

    Warnings lastWarnings_;
    /// The kinds of loss that the user has agreed to for the open file.
    std::set<std::string> acceptedLosses_;
};

}  // namespace merlon

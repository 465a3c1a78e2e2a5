#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include "core/edit/build/properties.h"
#include "core/storage/files.h"
#include "core/storage/resources.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/observing.h"
#include "widgets/framework/save_dialog.h"
#include "widgets/panels/panel.h"
#include "widgets/shell/commands.h"

namespace merlon {
namespace {

void sayIfFailed(Editor& editor, const Status& status) {
    if (!status) editor.session.workspace().say(status.error().message);
}

/// The project takes over the level's game and its resources, and lies beside its file.
void makeProject(Editor& editor) {
    Session& session = editor.session;
    if (session.project()) return session.workspace().say(Text::tr("The level has a project already.").toStdString());
    if ((!session.ownsPath() || session.document().modified() || !fileExists(session.home().path)) &&
        !editor.files.save())
        return;
    const QFileInfo file(session.path());
    const std::string mod = modFolderAround(session.home().path);
    const QDir folder = mod.empty() ? file.dir() : QDir(qs(mod));
    const std::string path =
        askWhereToWrite(editor.windows.planWindow(), Text::tr("Save the project"), folder.filePath(folder.dirName()),
                        {{Text::tr("Merlon project"), "merlonproject"}}, 0)
            .first.toStdString();
    if (path.empty()) return;

    const QDir home = QFileInfo(qs(path)).dir();
    if (home.relativeFilePath(file.filePath()).startsWith("../"))
        return session.workspace().say(
            Text::tr("A project lies in its levels' folder, or in one above it.").toStdString());
    const Level level = session.document().committed().level();
    Project project{
        .game = session.definitions().game.name,
        .levels = {{session.home().path, holdsMaps(session.home().path) ? session.mapName().toStdString() : ""}},
        .resources = level.settings->resources,
        .prefabs = home.filePath("prefabs").toStdString(),
        .title = QFileInfo(qs(path)).completeBaseName().toStdString()};
    if (const Result<WadContents> wad = holdsMaps(session.home().path) ? inspectWad(session.home().path) : Error()) {
        project.levels.clear();
        for (const std::string& map : wad->maps) project.levels.push_back({session.home().path, map});
    }
    const Status saved = saveProject(path, project);
    sayIfFailed(editor, saved);
    if (!saved) return;
    session.workspace().tools.apply(Text::tr("Join the project").toStdString(), [&](const Topology& old) {
        return changeSettings(old, [&](Settings& settings) {
            settings.project = absolutePath(path);
            settings.resources.clear();
        });
    });
    editor.files.save();
}

void editProject(Editor& editor) {
    Session& session = editor.session;
    if (!session.project()) return;
    const Project before = *session.project();
    const std::optional<Project> after =
        askForProjectSettings(editor.windows.planWindow(), session.projectPath(), before);
    if (!after) return;
    sayIfFailed(editor, session.changeProject([&](Project& project) { project = *after; }));
    // A level is translated for its project's game as it opens.
    if (after->game != before.game && session.ownsPath()) editor.files.revert();
}

class ProjectPanel : public Panel {
    MERLON_TRANSLATES(ProjectPanel)

public:
    explicit ProjectPanel(Editor& editor) : Panel(editor.session), editor_(editor) {
        heading_->setTextFormat(Qt::PlainText);
        heading_->setWordWrap(true);
        list_->setObjectName("project-levels");
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setDragDropMode(QAbstractItemView::InternalMove);
        list_->setToolTip(tr("In the order of play. Double-click to open, drag to reorder."));
        column()->addWidget(heading_);
        make_ = addButton(column(), "project-make", tr("Make a Project of This Level…"),
                          [&editor] { makeProject(editor); });
        column()->addWidget(list_, 1);
        column()->addStretch();
        QHBoxLayout* row = addRow();
        members_ = {list_,
                    addButton(row, "project-new", tr("New…"), [&editor] { editor.files.startNew(); }),
                    addButton(row, "project-add", tr("Add…"), [this] { addLevels(); }),
                    addButton(row, "project-up", tr("Up"), [this] { moveUp(); }),
                    addButton(row, "project-remove", tr("Remove"), [this] { remove(); }),
                    addButton(row, "project-edit", tr("Settings…"), [&editor] { editProject(editor); })};
        connect(list_, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* item) {
            const Project::Entry level = entryOf(*item);
            editor_.files.open(qs(level.file), {level.map});
        });
        connect(list_->model(), &QAbstractItemModel::rowsMoved, this, &ProjectPanel::storeOrder, Qt::QueuedConnection);
        observe(this, {&editor.session.projectChanged, &editor.session.document().replaced}, [this] { refresh(); });
    }

private:
    static Project::Entry entryOf(const QListWidgetItem& item) {
        const QStringList parts = item.data(Qt::UserRole).toStringList();
        return {parts[0].toStdString(), parts[1].toStdString()};
    }

    void refresh() override {
        const std::optional<Project>& project = session().project();
        const QString title = session().title();
        if (hasShown_ && project == shown_ && title == shownOpen_) return;
        std::tie(hasShown_, shown_, shownOpen_) = std::tuple(true, project, title);
        make_->setVisible(!project);
        for (QWidget* member : members_) member->setVisible(project.has_value());
        if (!project)
            return heading_->setText(
                tr("A project keeps levels in order, with the resources, prefabs and settings that they share."));
        const QFileInfo file(qs(session().projectPath()));
        heading_->setText(project->title.empty() ? file.completeBaseName() : qs(project->title));
        const std::optional<std::size_t> open =
            placeIn(*project, session().home().path, session().mapName().toStdString());
        const int row = list_->currentRow();
        list_->clear();
        for (const Project::Entry& level : project->levels) {
            const QString name = (file.dir().relativeFilePath(qs(level.file)) + " " + qs(level.map)).trimmed();
            auto* item = new QListWidgetItem(fileExists(level.file) ? name : tr("%1 (missing)").arg(name), list_);
            item->setData(Qt::UserRole, QStringList{qs(level.file), qs(level.map)});
            QFont font = item->font();
            font.setBold(open == static_cast<std::size_t>(list_->count() - 1));
            item->setFont(font);
        }
        list_->setCurrentRow(std::min(row, list_->count() - 1));
    }

    void storeOrder() {
        sayIfFailed(editor_, session().changeProject([this](Project& project) {
            project.levels.clear();
            for (int row = 0; row < list_->count(); ++row) project.levels.push_back(entryOf(*list_->item(row)));
        }));
    }

    void moveUp() {
        const int row = list_->currentRow();
        if (row <= 0) return;
        list_->insertItem(row - 1, list_->takeItem(row));
        list_->setCurrentRow(row - 1);
        storeOrder();
    }

    /// The level's file stays.
    void remove() {
        if (!list_->currentItem()) return;
        if (list_->currentItem()->font().bold())
            return workspace().say(tr("Open another level of the project before you remove this one.").toStdString());
        delete list_->currentItem();
        storeOrder();
    }

    void addLevels() {
        const std::string project = session().projectPath();
        for (const QString& path : QFileDialog::getOpenFileNames(this, tr("Add levels"), QFileInfo(qs(project)).path(),
                                                                 nameFilter(tr("Levels"), kLevelFile))) {
            const std::string file = path.toStdString();
            const Result<WadContents> contents = holdsMaps(file) ? inspectWad(file) : WadContents{{""}};
            if (!contents) workspace().say(contents.error().message);
            for (const std::string& map : contents ? contents->maps : std::vector<std::string>())
                sayIfFailed(editor_, joinProject(project, file, map));
        }
        session().readProject();
    }

    Editor& editor_;
    QLabel* heading_ = new QLabel;
    QPushButton* make_;
    QListWidget* list_ = new QListWidget;
    /// Those that only a project has a use for.
    QList<QWidget*> members_;
    /// What the list shows: the project, and the title of the open level.
    bool hasShown_ = false;
    std::optional<Project> shown_;
    QString shownOpen_;
};

}  // namespace

void addProjectCommands(Editor& editor) {
    editor.actions.add({"new-project", Text::tr("Make a Project of This Level…")}, [&editor] { makeProject(editor); });
    editor.actions.add({"project-settings", Text::tr("Project Settings…")}, [&editor] { editProject(editor); });
}

QWidget* projectPanel(Editor& editor) { return new ProjectPanel(editor); }

}  // namespace merlon

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <set>

#include "core/storage/publishing.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/background.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/prefab_links.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"
#include "widgets/framework/trusting.h"

namespace merlon {
namespace {

class PublishDialog : public QDialog {
    MERLON_TRANSLATES(PublishDialog)

public:
    PublishDialog(QWidget& parent, Session& session) : QDialog(&parent), session_(session) {
        setWindowTitle(tr("Publish"));
        setMinimumWidth(460);
        title_->setObjectName("publish-title");
        levels_->setObjectName("publish-levels");
        listLevels();
        levels_->setDragDropMode(QAbstractItemView::InternalMove);
        levels_->setToolTip(tr("An exit leads to the next level, unless it names another. Drag to change the order."));
        levels_->setMaximumHeight(100);
        status_->setWordWrap(true);
        status_->setTextFormat(Qt::PlainText);
        status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        bar_->hide();
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons->addButton(tr("Add Levels…"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
                &PublishDialog::addLevels);
        QPushButton* go = buttons->addButton(tr("Publish…"), QDialogButtonBox::ActionRole);
        connect(go, &QPushButton::clicked, this, &PublishDialog::start);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        if (!session.project()) status_->setText(status_->text() + " " + tr("A project remembers all this."));
        auto* form = new QFormLayout(this);
        form->addRow(tr("Title"), title_);
        form->addRow(tr("Levels"), levels_);
        addFrontPage(*form);
        for (QWidget* widget : std::initializer_list<QWidget*>{status_, bar_, buttons}) form->addRow(widget);
        go->setDefault(true);
        connect(this, &QDialog::finished, this, [this] { remember({}); });
        background_.onProgress = [this](int percent) { bar_->setValue(percent); };
        background_.onFailure = [this](const Error& error) { report(error.message)(); };
    }

    /// Writes the project's last file again, if it was published from here, and closes unless there is something to
    /// read.
    void repeat() {
        const std::string last = session_.project().value_or(Project()).output;
        isRepeating_ = QSettings().value(kPublishedKey).toStringList().contains(qs(last));
        if (isRepeating_) publishTo(last);
    }

private:
    /// A stranger's project may name any file as its output, so only those that were chosen here are written unasked.
    static constexpr const char* kPublishedKey = "files/published";

    void addFrontPage(QFormLayout& form) {
        const FrontPage front = session_.project().value_or(Project()).front;
        picture_->setObjectName("publish-picture");
        picture_->setText(qs(front.picture));
        connect(picture_->addAction(icon("open"), QLineEdit::TrailingPosition), &QAction::triggered, this, [this] {
            const QString file =
                QFileDialog::getOpenFileName(this, {}, folder(), nameFilter(tr("Pictures"), kPictureFile));
            if (!file.isEmpty()) picture_->setText(file);
        });
        form.addRow(tr("Title picture"), picture_);
        for (const auto& [id, label, edit, text] :
             {std::tuple("publish-introduction", tr("Introduction"), introduction_, front.introduction),
              {"publish-credits", tr("Credits"), credits_, front.credits}}) {
            edit->setObjectName(id);
            edit->setPlainText(qs(text));
            edit->setTabChangesFocus(true);
            edit->setMaximumHeight(64);
            form.addRow(label, edit);
        }
    }

    [[nodiscard]] FrontPage frontPage() const {
        const QString picture = picture_->text().trimmed();
        return {picture.isEmpty() ? "" : QDir::cleanPath(QDir(folder()).absoluteFilePath(picture)).toStdString(),
                introduction_->toPlainText().toStdString(), credits_->toPlainText().toStdString()};
    }

    [[nodiscard]] QString folder() const {
        return session_.ownsPath() ? QFileInfo(session_.path()).path() : QDir::currentPath();
    }

    /// A row stands for a file and a map, and without those for the open level.
    void addRow(const QString& text, const Project::Entry& level) {
        (new QListWidgetItem(text, levels_))->setData(Qt::UserRole, QStringList{qs(level.file), qs(level.map)});
    }

    [[nodiscard]] std::vector<Project::Entry> rows() const {
        std::vector<Project::Entry> all;
        for (int row = 0; row < levels_->count(); ++row) {
            const QStringList parts = levels_->item(row)->data(Qt::UserRole).toStringList();
            all.push_back({parts[0].toStdString(), parts[1].toStdString()});
        }
        return all;
    }

    void listLevels() {
        const Project project = session_.project().value_or(Project());
        title_->setText(project.title.empty() ? QFileInfo(session_.title()).completeBaseName() : qs(project.title));
        const std::optional<std::size_t> open =
            placeIn(project, session_.home().path, session_.mapName().toStdString());
        const QString openName = tr("%1 (the open level)").arg(session_.title());
        for (std::size_t i = 0; i < project.levels.size(); ++i) {
            const Project::Entry& level = project.levels[i];
            i == open ? addRow(openName, {})
                      : addRow((QFileInfo(qs(level.file)).fileName() + " " + qs(level.map)).trimmed(), level);
        }
        if (!open) addRow(openName, {});
    }

    /// The project keeps the title, the order of its levels and the file, for the next time.
    void remember(const std::string& out) {
        if (!session_.project()) return;
        std::vector<Project::Entry> order = rows();
        for (Project::Entry& level : order) {
            if (level.file.empty()) level = {session_.home().path, session_.mapName().toStdString()};
            if (!level.file.empty()) std::ignore = joinProject(session_.projectPath(), level.file, level.map);
        }
        const Status kept = session_.changeProject([&](Project& project) {
            const Project before = project;
            project.title = title_->text().toStdString();
            project.front = frontPage();
            if (!out.empty()) project.output = out;
            project.levels.clear();
            std::set<std::size_t> taken;
            for (const Project::Entry& level : order) {
                const std::optional<std::size_t> place = placeIn(before, level.file, level.map);
                if (place && taken.insert(*place).second) project.levels.push_back(before.levels[*place]);
            }
            for (std::size_t i = 0; i < before.levels.size(); ++i) {
                if (!taken.contains(i)) project.levels.push_back(before.levels[i]);
            }
        });
        if (!kept) session_.workspace().say(kept.error().message);
    }

    void addLevels() {
        for (const QString& path :
             QFileDialog::getOpenFileNames(this, {}, folder(), nameFilter(tr("Levels"), kLevelFile)))
            addRow(QFileInfo(path).fileName(), {path.toStdString()});
    }

    void start() {
        QFileDialog dialog(this, tr("Publish"), folder());
        const QStringList kinds{tr("Web page (*.html)"), tr("Zip for itch.io (*.zip)"), tr("Game file (*.merlonpak)")};
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setNameFilters(kinds);
        dialog.setDefaultSuffix("html");
        dialog.selectFile(QFileInfo(session_.title()).completeBaseName());
        if (const std::string last = session_.project().value_or(Project()).output; !last.empty()) {
            const QString suffix = QFileInfo(qs(last)).suffix().toLower();
            dialog.selectNameFilter(kinds.filter("*." + suffix).value(0, kinds[0]));
            dialog.setDefaultSuffix(suffix);
            dialog.selectFile(qs(last));
        }
        connect(&dialog, &QFileDialog::filterSelected, &dialog,
                [&](const QString& kind) { dialog.setDefaultSuffix(kind.section("*.", 1).chopped(1)); });
        if (dialog.exec() == Accepted) publishTo(dialog.selectedFiles().value(0).toStdString());
    }

    void publishTo(const std::string& out) {
        const TrustQuestion question(session_.home().path);
        remember(out);
        QStringList published = QStringList{qs(out)} + QSettings().value(kPublishedKey).toStringList();
        published.removeDuplicates();
        QSettings().setValue(kPublishedKey, published.mid(0, 64));
        status_->setText(tr("Checking and packing… Close cancels."));
        bar_->show();
        background_.start([this, entries = rows(), out, question, prefabs = prefabFolder(session_).toStdString(),
                           options = PublishOptions{.title = title_->text().toStdString(),
                                                    .trust = question.trust(),
                                                    .front = frontPage()},
                           open = NamedLevel{session_.title().toStdString(), session_.document().committed().level(),
                                             session_.home().path}](const Progress& progress) -> Background::Sequel {
            std::vector<NamedLevel> levels;
            for (const auto& [path, map] : entries) {
                Result<Level> level = path.empty() ? open.level : openLevel(path, {.map = map, .trusted = {prefabs}});
                if (!level) return report(level.error().message);
                levels.push_back({path.empty() ? open.name : path + (map.empty() ? "" : " " + map), *std::move(level),
                                  path.empty() ? open.path : path});
            }
            Warnings warnings;
            const Result<std::string> sizes = publish(out, levels, options, warnings, progress);
            if (question.wasDeclined())
                return [this, out, question] {
                    question.ask(*this) ? publishTo(out) : report(tr("Nothing was written.").toStdString())();
                };
            if (!sizes) return report(sizes.error().message);
            if (isRepeating_ && warnings.empty())
                return [this, out] {
                    session_.workspace().say(tr("Published %1").arg(qs(out)).toStdString());
                    accept();
                };
            return report(tr("Published %1: %2.").arg(qs(out), qs(*sizes)).toStdString() +
                          (warnings.empty() ? "" : "\n\n" + listed(warnings, 4)));
        });
    }

    Background::Sequel report(const std::string& text) {
        return [this, text] {
            bar_->hide();
            status_->setText(qs(text));
            adjustSize();
        };
    }

    Session& session_;
    QLineEdit* title_ = new QLineEdit;
    QListWidget* levels_ = new QListWidget;
    QLineEdit* picture_ = new QLineEdit;
    QPlainTextEdit* introduction_ = new QPlainTextEdit;
    QPlainTextEdit* credits_ = new QPlainTextEdit;
    bool isRepeating_ = false;
    QLabel* status_ = new QLabel(tr("One web page that plays with no network, or a zip of it for itch.io."));
    QProgressBar* bar_ = new QProgressBar;
    Background background_;
};

}  // namespace

void publishGame(QWidget& parent, Session& session) { PublishDialog(parent, session).exec(); }

void publishAgain(QWidget& parent, Session& session) {
    PublishDialog dialog(parent, session);
    dialog.repeat();
    dialog.exec();
}

}  // namespace merlon

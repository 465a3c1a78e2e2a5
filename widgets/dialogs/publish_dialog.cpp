#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>

#include "core/storage/publishing.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/background.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/trusting.h"

namespace merlon {
namespace {

class PublishDialog : public QDialog {
    MERLON_TRANSLATES(PublishDialog)

public:
    PublishDialog(QWidget& parent, Session& session) : QDialog(&parent), session_(session) {
        setWindowTitle(tr("Publish"));
        setMinimumWidth(460);
        title_->setText(QFileInfo(session.title()).completeBaseName());
        levels_->addItem(tr("%1 (the open level)").arg(session.title()));
        levels_->setDragDropMode(QAbstractItemView::InternalMove);
        levels_->setToolTip(tr("Each exit leads to the next level. Drag to change the order."));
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
        auto* form = new QFormLayout(this);
        form->addRow(tr("Title"), title_);
        form->addRow(tr("Levels"), levels_);
        for (QWidget* widget : std::initializer_list<QWidget*>{status_, bar_, buttons}) form->addRow(widget);
        go->setDefault(true);
        background_.onProgress = [this](int percent) { bar_->setValue(percent); };
        background_.onFailure = [this](const Error& error) { report(error.message)(); };
    }

private:
    [[nodiscard]] QString folder() const {
        return session_.ownsPath() ? QFileInfo(session_.path()).path() : QDir::currentPath();
    }

    void addLevels() {
        for (const QString& path :
             QFileDialog::getOpenFileNames(this, {}, folder(), nameFilter(tr("Levels"), kLevelFile)))
            (new QListWidgetItem(QFileInfo(path).fileName(), levels_))->setData(Qt::UserRole, path);
    }

    void start() {
        QFileDialog dialog(this, tr("Publish"), folder());
        const QStringList kinds{tr("Web page (*.html)"), tr("Zip for itch.io (*.zip)"), tr("Game file (*.merlonpak)")};
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setNameFilters(kinds);
        dialog.setDefaultSuffix("html");
        dialog.selectFile(QFileInfo(session_.title()).completeBaseName());
        connect(&dialog, &QFileDialog::filterSelected, &dialog,
                [&](const QString& kind) { dialog.setDefaultSuffix(kind.section("*.", 1).chopped(1)); });
        if (dialog.exec() == Accepted) publishTo(dialog.selectedFiles().value(0).toStdString());
    }

    void publishTo(const std::string& out) {
        const TrustQuestion question(session_.home().path);
        std::vector<std::string> paths;
        for (int row = 0; row < levels_->count(); ++row)
            paths.push_back(levels_->item(row)->data(Qt::UserRole).toString().toStdString());
        status_->setText(tr("Checking and packing… Close cancels."));
        bar_->show();
        background_.start([this, paths, out, question,
                           options = PublishOptions{.title = title_->text().toStdString(), .trust = question.trust()},
                           open = NamedLevel{session_.title().toStdString(), session_.document().committed().level(),
                                             session_.home().path}](const Progress& progress) -> Background::Sequel {
            std::vector<NamedLevel> levels;
            for (const std::string& path : paths) {
                Result<Level> level = path.empty() ? open.level : openLevel(path);
                if (!level) return report(level.error().message);
                levels.push_back({path.empty() ? open.name : path, *std::move(level), path.empty() ? open.path : path});
            }
            Warnings warnings;
            const Result<std::string> sizes = publish(out, levels, options, warnings, progress);
            if (question.wasDeclined())
                return [this, out, question] {
                    question.ask(*this) ? publishTo(out) : report(tr("Nothing was written.").toStdString())();
                };
            if (!sizes) return report(sizes.error().message);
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
    QLabel* status_ = new QLabel(tr("One web page that plays with no network, or a zip of it for itch.io."));
    QProgressBar* bar_ = new QProgressBar;
    Background background_;
};

}  // namespace

void publishGame(QWidget& parent, Session& session) { PublishDialog(parent, session).exec(); }

}  // namespace merlon

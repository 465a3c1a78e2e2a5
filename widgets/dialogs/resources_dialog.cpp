#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include "core/edit/build/properties.h"
#include "core/storage/resources.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/task.h"

namespace merlon {
namespace {

class ResourcesDialog : public QDialog {
    MERLON_TRANSLATES(ResourcesDialog)

public:
    ResourcesDialog(QWidget& parent, Session& session) : QDialog(&parent), session_(session) {
        setWindowTitle(tr("Resources"));
        resize(560, 340);
        auto* intro =
            new QLabel(tr("Textures come from the starter pack and from these WADs, PK3s and folders. Later ones win. "
                          "An installed Freedoom fills in whatever is still missing."));
        intro->setWordWrap(true);
        trouble_->setWordWrap(true);
        trouble_->setTextFormat(Qt::PlainText);
        trouble_->setForegroundRole(QPalette::Highlight);
        auto* close = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(close, &QDialogButtonBox::rejected, this, &QDialog::reject);

        auto* buttons = new QVBoxLayout;
        const auto button = [&](const QString& text, const std::function<void()>& run) {
            auto* push = new QPushButton(text);
            push->setAutoDefault(false);
            connect(push, &QPushButton::clicked, this, run);
            buttons->addWidget(push);
            return push;
        };
        button(tr("Add a file…"),
               [this] { add(QFileDialog::getOpenFileName(this, {}, {}, nameFilter(tr("Resources"), kResourceFile))); });
        button(tr("Add a folder…"), [this] { add(QFileDialog::getExistingDirectory(this)); });
        const QString freedoom = qs(findFreedoom(session.document().level().origin->mapName));
        button(tr("Add Freedoom"), [this, freedoom] {
            add(freedoom, /*first=*/true);
        })->setEnabled(!freedoom.isEmpty());
        button(tr("Move up"), [this] {
            const int row = list_->currentRow();
            if (row > 0) change([&](Paths& paths) { std::swap(paths.at(row), paths.at(row - 1)); }, row - 1);
        });
        button(tr("Remove"), [this] {
            const int row = list_->currentRow();
            if (row >= 0) change([&](Paths& paths) { paths.erase(paths.begin() + row); }, row);
        });
        buttons->addStretch();

        auto* grid = new QGridLayout(this);
        grid->addWidget(intro, 0, 0, 1, 2);
        grid->addWidget(list_, 1, 0);
        grid->addLayout(buttons, 1, 1);
        grid->addWidget(trouble_, 2, 0, 1, 2);
        grid->addWidget(close, 3, 0, 1, 2);
        refresh(0);
        observe(this, {&session.workspace().view.assetsChanged}, [this] { refresh(list_->currentRow()); });
    }

private:
    using Paths = std::vector<std::string>;

    void add(const QString& path, bool first = false) {
        if (path.isEmpty()) return;
        if (const Result<Archive> archive =
                resultOfTask(path, [&](const Progress&) { return openResource(path.toStdString()); });
            !archive)
            return trouble_->setText(qs(archive.error().message));
        const auto insert = [&](Paths& paths) {
            std::erase(paths, path.toStdString());
            paths.insert(first ? paths.begin() : paths.end(), path.toStdString());
        };
        change(insert, first ? 0 : list_->count());
    }

    void change(const std::function<void(Paths&)>& edit, int row) {
        session_.workspace().tools.apply(tr("Change resources").toStdString(), [&](const Topology& level) {
            return changeSettings(level, [&](Settings& settings) { edit(settings.resources); });
        });
        refresh(row);
    }

    void refresh(int row) {
        list_->clear();
        for (const std::string& path : session_.document().level().settings->resources)
            list_->addItem(QDir::toNativeSeparators(qs(path)));
        list_->setCurrentRow(std::min(row, list_->count() - 1));
        trouble_->setText(qs(listed(session_.assetWarnings(), 4)));
    }

    Session& session_;
    QListWidget* list_ = new QListWidget;
    QLabel* trouble_ = new QLabel;
};

}  // namespace

void editResources(QWidget& parent, Session& session) { ResourcesDialog(parent, session).exec(); }

}  // namespace merlon

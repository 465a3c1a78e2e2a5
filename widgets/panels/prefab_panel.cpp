#include <QApplication>
#include <QDirIterator>
#include <QFile>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QStandardItemModel>

#include "core/base/file_names.h"
#include "core/edit/build/fragment.h"
#include "core/edit/prefabs/membership.h"
#include "core/render/pictures.h"
#include "core/storage/files.h"
#include "core/storage/prefabs.h"
#include "widgets/framework/background.h"
#include "widgets/framework/drops.h"
#include "widgets/framework/observing.h"
#include "widgets/framework/pictures.h"
#include "widgets/framework/prefab_links.h"
#include "widgets/framework/preferences.h"
#include "widgets/panels/panel.h"

namespace merlon {
namespace {

constexpr int kPrefabSide = 72;

class PrefabModel : public QStandardItemModel {
public:
    using QStandardItemModel::QStandardItemModel;

    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override {
        auto* cargo = new QMimeData;
        cargo->setData(kPrefabMime, indexes.value(0).data(Qt::UserRole).toString().toUtf8());
        return cargo;
    }
};

class PrefabPanel : public Panel {
    MERLON_TRANSLATES(PrefabPanel)

public:
    explicit PrefabPanel(Session& session) : Panel(session) {
        list_->setObjectName("prefab-list");
        list_->setModel(model_);
        list_->setViewMode(QListView::IconMode);
        list_->setMovement(QListView::Static);
        list_->setResizeMode(QListView::Adjust);
        list_->setIconSize({kPrefabSide, kPrefabSide});
        list_->setGridSize({kPrefabSide + 20, kPrefabSide + 28});
        list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        list_->setDragEnabled(true);
        list_->setFocusPolicy(Qt::NoFocus);
        name_->setObjectName("prefab-name");
        name_->setPlaceholderText(tr("Name for the selection"));
        column()->addWidget(list_);
        column()->addWidget(name_);
        QHBoxLayout* row = addRow();
        addButton(row, "prefab-save", tr("Save as Prefab"), [this] { save(); });
        addButton(row, "prefab-folder", tr("Folder…"), [this] {
            const QString chosen = QFileDialog::getExistingDirectory(this, tr("The folder of your prefabs"),
                                                                     prefabFolder(this->session()));
            if (chosen.isEmpty()) return;
            if (!this->session().project()) {
                QSettings().setValue(kPrefabFolderKey, chosen);
            } else if (const Status kept = this->session().changeProject(
                           [&](Project& project) { project.prefabs = chosen.toStdString(); });
                       !kept) {
                workspace().say(kept.error().message);
            }
            refresh();
        });
        observe(this, {&session.projectChanged, &workspace().view.assetsChanged}, [this] {
            stamps_.clear();
            if (isVisible()) refresh();
        });
        list_->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(list_, &QListView::customContextMenuRequested, this, &PrefabPanel::offerCommands);
        connect(name_, &QLineEdit::returnPressed, this, &PrefabPanel::save);
        connect(list_, &QListView::clicked, this, [this](const QModelIndex& index) {
            if (QApplication::activePopupWidget()) return;
            beginPrefab(this->session(), index.data(Qt::UserRole).toString());
        });
    }

private:
    static QString fileNameFor(const QString& typed) {
        QString name = qs(portableFileName(typed.simplified().toStdString()));
        return name.isEmpty() || name.startsWith('.') ? name.prepend(tr("prefab")) : name;
    }

    void offerCommands(QPoint place) {
        const QString path = list_->indexAt(place).data(Qt::UserRole).toString();
        if (path.isEmpty()) return;
        if (path.startsWith(':'))
            return workspace().say(tr("That prefab is built in. Place it, and save it as your own.").toStdString());
        auto* menu = new QMenu(this);
        menu->setObjectName("prefab-menu");
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(tr("Edit"), this, [this, path] { session().onFileWanted(path); });
        menu->addAction(tr("Rename…"), this, [this, path] { rename(path); });
        menu->addAction(tr("Delete…"), this, [this, path] { remove(path); });
        menu->popup(list_->viewport()->mapToGlobal(place));
    }

    void rename(const QString& path) {
        const QFileInfo file(path);
        const QString typed = QInputDialog::getText(this, tr("Rename the prefab"), tr("Name"), QLineEdit::Normal,
                                                    file.completeBaseName());
        if (typed.isEmpty() || typed == file.completeBaseName()) return;
        const std::string from = file.absoluteFilePath().toStdString();
        const std::string to = file.absoluteDir().filePath(fileNameFor(typed) + ".merlon").toStdString();
        std::vector<std::string> others;
        const Project project = session().project().value_or(Project());
        for (const Project::Entry& level : project.levels) {
            if (level.file != session().home().path) others.push_back(level.file);
        }
        if (const Status renamed = renamePrefab(from, to, others); !renamed)
            return workspace().say(renamed.error().message);
        workspace().tools.apply(tr("Rename prefab").toStdString(), [&](const Topology& level) {
            return level.updated(withPrefabRenamed(level.level(), from, to));
        });
        refresh();
    }

    void remove(const QString& path) {
        const QString question = tr("Delete the prefab “%1”? What has been placed of it stays as it is.")
                                     .arg(QFileInfo(path).completeBaseName());
        if (QMessageBox::question(this, tr("Delete the prefab"), question.toHtmlEscaped()) != QMessageBox::Yes) return;
        if (QFile file(path); !file.remove()) workspace().say((path + ": " + file.errorString()).toStdString());
        refresh();
    }

    void save() {
        const Level prefab = withoutLinks(copyOf(workspace().document.committed(), workspace().document.selection()));
        if (prefab.bounds().empty())
            return workspace().say(tr("Select the sectors, walls or things that are to be the prefab.").toStdString());
        const QString name = fileNameFor(name_->text());
        // One of that name is never replaced.
        std::string path = (prefabFolder(session()) + "/" + name + ".merlon").toStdString();
        for (int number = 2; fileExists(path); ++number)
            path = (prefabFolder(session()) + "/" + name + " " + QString::number(number) + ".merlon").toStdString();
        QDir().mkpath(prefabFolder(session()));
        const Result<Warnings> saved = saveLevel(path, prefab);
        workspace().say(saved ? tr("Saved %1").arg(qs(path)).toStdString() : saved.error().message);
        name_->clear();
        name_->clearFocus();
        refresh();
    }

    void refresh() override {
        QFileInfoList files =
            QDir(prefabFolder(session())).entryInfoList({"*.merlon"}, QDir::Files, QDir::Name | QDir::IgnoreCase);
        files += QDir(":/prefabs").entryInfoList(QDir::Files, QDir::Name);
        QStringList stamps;
        for (const QFileInfo& file : files)
            stamps.push_back(file.filePath() + QString::number(file.lastModified().toMSecsSinceEpoch()));
        if (std::exchange(stamps_, stamps) == stamps) return;
        model_->clear();
        std::vector<Level> prefabs;
        for (const QFileInfo& file : files) {
            const Result<Level> prefab = openLevel(file.filePath().toStdString());
            prefabs.push_back(prefab ? *prefab : Level());
            auto* item =
                new QStandardItem(thumbnail(prefabs.back(), kPrefabSide, devicePixelRatioF()), file.completeBaseName());
            item->setData(file.filePath(), Qt::UserRole);
            item->setToolTip(prefab ? tr("Drag it into either window, or click it and then click there. A right click "
                                         "edits, renames or deletes it.")
                                    : qs(prefab.error().message).toHtmlEscaped());
            model_->appendRow(item);
        }
        drawPictures(std::move(prefabs));
    }

    /// Each shows its plan until then.
    void drawPictures(std::vector<Level> prefabs) {
        const qreal ratio = devicePixelRatioF();
        painter_.start([this, ratio, prefabs = std::move(prefabs),
                        assets = workspace().view.scene().assets()](const Progress& progress) -> Worker::Sequel {
            std::vector<Image> images;
            for (const Level& prefab : prefabs) {
                if (!goesOn(progress, 0)) break;
                images.push_back(iconOf(Scene(Topology(prefab), assets), qRound(kPrefabSide * ratio)));
            }
            return [this, ratio, images = std::move(images)] {
                for (int row = 0; row < std::ssize(images); ++row)
                    model_->item(row)->setIcon(untintedIcon(thumbnail(Texture(images[row]), kPrefabSide, ratio)));
            };
        });
    }

    DragList* list_ = new DragList;
    PrefabModel* model_ = new PrefabModel(this);
    QLineEdit* name_ = new QLineEdit;
    /// The files that the list shows, with their times.
    QStringList stamps_;
    Background painter_;
};

}  // namespace

QWidget* prefabPanel(Session& session) { return new PrefabPanel(session); }

}  // namespace merlon

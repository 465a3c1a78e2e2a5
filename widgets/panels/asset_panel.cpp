#include <QCheckBox>
#include <QComboBox>
#include <QDirIterator>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QSpinBox>
#include <QStandardPaths>
#include <QThreadPool>
#include <QtConcurrent/QtConcurrentRun>

#include "core/editor/gestures/object_gestures.h"
#include "core/scene/dropping.h"
#include "core/scene/markers.h"
#include "core/storage/model_files.h"
#include "core/storage/pictures.h"
#include "widgets/framework/drops.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/task.h"
#include "widgets/framework/theme.h"
#include "widgets/panels/panel.h"

namespace merlon {
namespace {

constexpr int kIconSide = 64;
constexpr const char* kFoldersKey = "files/assets";

/// Assets with icons, each drawn on another thread when it first comes into sight.
class AssetModel : public QAbstractListModel {
public:
    struct Row {
        QString asset;
        QString name;
    };

    AssetModel(QWidget* view, const Workspace& workspace)
        : QAbstractListModel(view), view_(view), workspace_(workspace) {
        worker_.setMaxThreadCount(1);
    }
    ~AssetModel() override { worker_.clear(); }

    void reset(std::vector<Row> rows, bool forget) {
        beginResetModel();
        rows_ = std::move(rows);
        if (forget) icons_.clear();
        endResetModel();
    }

    [[nodiscard]] QString assetAt(const QModelIndex& index) const { return rows_.at(index.row()).asset; }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractListModel::flags(index) | Qt::ItemIsDragEnabled;
    }

    [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override {
        auto* cargo = new QMimeData;
        cargo->setData(kAssetMime, assetAt(indexes.value(0)).toUtf8());
        return cargo;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto& [asset, name] = rows_.at(index.row());
        if (role == Qt::DisplayRole) return name;
        if (role == Qt::ToolTipRole) return asset.toHtmlEscaped();
        if (role == Qt::SizeHintRole) return QSize(kIconSide + 14, kIconSide + 24);
        if (role != Qt::DecorationRole) return {};
        if (!icons_.contains(asset)) request(asset);
        return icons_[asset];
    }

private:
    void request(const QString& asset) const {
        const Definitions& definitions = workspace_.view.assets().definitions;
        const Object object = objectForAsset(asset, definitions);
        const Extras* model = object.component(component::kModel);
        const bool isPicture = asset.contains('/') && object.component(component::kSprite);
        const std::string file = isPicture ? asset.toStdString() : (model ? *model : Extras()).text(property::kFile);
        icons_[asset] = icon(file.empty() ? qs(std::string(markerOf(object, definitions).icon)) : "place");
        if (file.empty()) return;
        const int side = qRound(kIconSide * view_->devicePixelRatioF());
        const std::string cache =
            QStandardPaths::writableLocation(QStandardPaths::CacheLocation).toStdString() + "/icons";
        std::ignore =
            QtConcurrent::run(&worker_, [this, asset, file, side, cache, assets = workspace_.view.scene().assets()] {
                QImage image;
                const Status drawn = attempt([&] {
                    image = isModelFile(file)
                                ? QImage::fromData(QByteArray::fromStdString(iconFor(file, *assets, side, cache)))
                                : QImage(asset).scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
                });
                if (!drawn) reportFailure(drawn.error().in(asset.toStdString()));
                const auto deliver = [this, asset, image] {
                    QIcon& picture = icons_[asset] = QIcon(QPixmap::fromImage(image));
                    picture.addPixmap(QPixmap::fromImage(image), QIcon::Selected);
                    view_->update();
                };
                QMetaObject::invokeMethod(&receiver_, deliver, Qt::QueuedConnection);
            });
    }

    QWidget* view_;
    const Workspace& workspace_;
    std::vector<Row> rows_;
    mutable QHash<QString, QIcon> icons_;
    mutable QObject receiver_;
    /// Last, so that it is waited for first.
    mutable QThreadPool worker_;
};

class AssetPanel : public Panel {
    MERLON_TRANSLATES(AssetPanel)

public:
    explicit AssetPanel(Session& session)
        : Panel(session), model_(new AssetModel(list_->viewport(), session.workspace())) {
        folders_->setObjectName("asset-folders");
        folders_->setFocusPolicy(Qt::NoFocus);
        folders_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        search_->setObjectName("asset-search");
        search_->setPlaceholderText(tr("Search"));
        search_->setClearButtonEnabled(true);
        setFocusProxy(search_);
        list_->setObjectName("asset-list");
        list_->setModel(model_);
        list_->setViewMode(QListView::IconMode);
        list_->setMovement(QListView::Static);
        list_->setResizeMode(QListView::Adjust);
        list_->setUniformItemSizes(true);
        list_->setIconSize({kIconSide, kIconSide});
        list_->setDragEnabled(true);
        list_->setFocusPolicy(Qt::NoFocus);
        tiling_->setObjectName("asset-tiles");
        tiling_->setFocusPolicy(Qt::NoFocus);

        QHBoxLayout* row = addRow();
        row->addWidget(folders_, 1);
        addButton(row, "asset-add", tr("Add Folder…"), [this] { addFolder(); });
        column()->addWidget(search_);
        column()->addWidget(list_);
        column()->addWidget(tiling_);
        row = addRow();
        for (const auto& [box, prefix, length] :
             {std::tuple(cell_, tr("Cell "), &TileSettings::cell), {storey_, tr("Storey "), &TileSettings::storey}}) {
            box->setRange(1, 8192);
            box->setPrefix(prefix);
            box->setValue(static_cast<int>((*brush_).*length));
            box->setEnabled(false);
            row->addWidget(box);
            connect(tiling_, &QCheckBox::toggled, box, &QWidget::setEnabled);
            connect(box, &QSpinBox::valueChanged, this, [this, box = box, length = length](int value) {
                (*brush_).*length = value;
                gridChosen_ |= box->hasFocus();
            });
            connect(box, &QSpinBox::editingFinished, box, &QWidget::clearFocus);
        }
        connect(folders_, &QComboBox::activated, this, [this] { refill(true); });
        connect(search_, &QLineEdit::textChanged, this, [this] { refill(false); });
        connect(search_, &QLineEdit::returnPressed, this, [this] { take(model_->index(0)); });
        connect(list_, &QListView::clicked, this, &AssetPanel::take);
        connect(tiling_, &QCheckBox::toggled, this,
                [this] { workspace().tools.busy() ? take(list_->currentIndex()) : void(); });
        observe(this, {&session.projectChanged}, [this] {
            if (isVisible()) refresh();
        });
        observe(this, {&session.workspace().view.assetsChanged}, [this] {
            if (isVisible()) refill(true);
        });
    }

private:
    void addFolder() {
        const QString folder = QFileDialog::getExistingDirectory(this, tr("A folder of models or sounds"));
        if (folder.isEmpty()) return;
        if (session().project()) {
            const Status kept = session().changeProject([&](Project& project) {
                std::erase(project.assets, folder.toStdString());
                project.assets.push_back(folder.toStdString());
            });
            if (!kept) return workspace().say(kept.error().message);
        } else {
            QStringList folders = QSettings().value(kFoldersKey).toStringList();
            folders.removeAll(folder);
            QSettings().setValue(kFoldersKey, (QStringList{folder} + folders).mid(0, 12));
        }
        refresh();
        folders_->setCurrentIndex(folders_->findData(folder));
        refill(true);
    }

    /// The project's folders or else the user's, and those among the level's resources.
    void refresh() override {
        const std::optional<Project>& project = session().project();
        QStringList folders = project ? QStringList() : QSettings().value(kFoldersKey).toStringList();
        if (project) {
            for (const std::string& folder : project->assets) folders << qs(folder);
            for (const std::string& resource : project->resources) folders << qs(resource);
        }
        for (const std::string& resource : workspace().document.committed().level().settings->resources)
            folders << qs(resource);
        folders.removeIf([](const QString& path) { return !QFileInfo(path).isDir(); });
        folders.prepend(kNamedSound);
        folders.prepend(":/kit");
        folders.removeDuplicates();
        if (std::exchange(listed_, folders) == folders) return;
        const QVariant current = folders_->currentData();
        folders_->clear();
        for (const QString& folder : folders)
            folders_->addItem(folder.startsWith(':') ? tr("Starter kit") : folder.section('/', -2), folder);
        folders_->setItemText(folders.indexOf(kNamedSound), tr("Sounds"));
        folders_->setCurrentIndex(std::max(0, folders_->findData(current)));
        refill(true);
    }

    void refill(bool rescan) {
        constexpr std::size_t kMostAssets = 20000;
        const QString folder = folders_->currentData().toString();
        if (rescan) found_.clear();
        for (QDirIterator walk(rescan && folder != kNamedSound ? folder : ":/none", QDir::Files,
                               QDirIterator::Subdirectories);
             walk.hasNext() && found_.size() < kMostAssets;) {
            const QFileInfo file = walk.nextFileInfo();
            const std::string path = file.filePath().toStdString();
            if (isModelFile(path) || isPictureFile(path) || isSoundFile(path))
                found_.push_back({file.filePath(), file.baseName()});
        }
        std::vector<AssetModel::Row> rows = found_;
        if (folder == kNamedSound) {
            for (const auto& [name, source] : workspace().view.assets().sounds.listing())
                rows.push_back({kNamedSound + qs(name), qs(name)});
        }
        QHash<QString, int> namesakes;
        for (const AssetModel::Row& row : rows) ++namesakes[row.name];
        for (AssetModel::Row& row : rows)
            row.name = namesakes[row.name] > 1 ? QFileInfo(row.asset).fileName() : row.name;
        const auto rank = [](const AssetModel::Row& row) {
            return std::tuple(isPictureFile(row.asset.toStdString()), row.name.toLower(), row.asset);
        };
        std::sort(rows.begin(), rows.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
        for (const auto& [type, known] : workspace().view.assets().definitions.objects) {
            if (folder != kNamedSound) rows.push_back({qs(type), qs(known.name)});
        }
        std::erase_if(rows, [&](const AssetModel::Row& row) {
            return !row.name.contains(search_->text().trimmed(), Qt::CaseInsensitive);
        });
        model_->reset(std::move(rows), rescan);
    }

    void take(const QModelIndex& index) {
        search_->clearFocus();
        if (!index.isValid()) return;
        Object object = objectForAsset(model_->assetAt(index), workspace().view.assets().definitions);
        session().preload(object);
        session().previewSound(
            object.component(component::kSound) ? object.component(component::kSound)->text(property::kSound) : "");
        const Extras* model = object.component(component::kModel);
        workspace().tools.putDown();
        if (!tiling_->isChecked() || !model)
            return workspace().tools.begin(placeGesture(workspace(), std::move(object)));
        // Until the user says otherwise, a piece of ground gives the size of the grid.
        const ModelMeshPtr mesh = workspace().view.assets().models.mesh(lookOf(*model, workspace().view.assets()));
        if (!gridChosen_ && isGroundPiece(*mesh)) cell_->setValue(qRound(mesh->bounds.longestSide()));
        brush_->piece = std::move(object);
        workspace().tools.begin(tileGesture(workspace(), brush_));
    }

    QComboBox* folders_ = new QComboBox;
    QLineEdit* search_ = new QLineEdit;
    DragList* list_ = new DragList;
    AssetModel* model_;
    QCheckBox* tiling_ = new QCheckBox(tr("Paint as tiles"));
    QSpinBox* cell_ = new QSpinBox;
    QSpinBox* storey_ = new QSpinBox;
    std::shared_ptr<TileSettings> brush_ = std::make_shared<TileSettings>();
    bool gridChosen_ = false;
    QStringList listed_;
    std::vector<AssetModel::Row> found_;
};

}  // namespace

QWidget* assetPanel(Session& session) { return new AssetPanel(session); }

}  // namespace merlon

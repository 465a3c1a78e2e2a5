#include <QDir>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>

#include "core/edit/build/properties.h"
#include "core/formats/textures/tile_atlas.h"
#include "core/storage/files.h"
#include "core/storage/model_files.h"
#include "widgets/dialogs/import_dialog.h"
#include "widgets/framework/task.h"
#include "widgets/framework/theme.h"

namespace merlon {
namespace {

class AtlasDialog : public QDialog {
    MERLON_TRANSLATES(AtlasDialog)

public:
    AtlasDialog(QWidget& parent, Session& session, const QFileInfo& file, Image picture)
        : QDialog(&parent),
          session_(session),
          path_(file.absoluteDir().filePath(file.completeBaseName() + ".atlas.json").toStdString()),
          picture_(std::move(picture)) {
        setWindowTitle(tr("Cut %1").arg(file.fileName()));
        resize(720, 440);
        const Result<std::string> bytes = readFile(path_);
        const Result<TileAtlas> earlier = bytes ? readTileAtlas(*bytes) : bytes.error();
        atlas_ = earlier ? *earlier : TileAtlas{.zoom = 2};
        atlas_.image = file.fileName().toStdString();
        stem_ = file.completeBaseName().left(5).toUpper();

        auto* form = new QFormLayout;
        const auto number = [&](const char* id, const QString& label, int& value, int least, int most) {
            auto* box = new QSpinBox;
            box->setObjectName(id);
            box->setRange(least, most);
            box->setValue(value);
            form->addRow(label, box);
            connect(box, &QSpinBox::valueChanged, this, [this, &value](int typed) {
                value = typed;
                cut();
            });
        };
        number("tile-width", tr("Tile width"), atlas_.width, 1, 1024);
        number("tile-height", tr("Tile height"), atlas_.height, 1, 1024);
        number("margin", tr("Margin"), atlas_.margin, 0, 1024);
        number("spacing", tr("Spacing"), atlas_.spacing, 0, 1024);
        number("zoom", tr("Units to a pixel"), atlas_.zoom, 1, 16);
        tiles_->setObjectName("tiles");
        tiles_->setViewMode(QListView::IconMode);
        tiles_->setMovement(QListView::Static);
        tiles_->setResizeMode(QListView::Adjust);
        tiles_->setIconSize({64, 64});
        tiles_->setGridSize({96, 92});
        tiles_->setEditTriggers(QListView::DoubleClicked | QListView::AnyKeyPressed | QListView::SelectedClicked);
        connect(tiles_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
            atlas_.names.resize(std::max<std::size_t>(atlas_.names.size(), tiles_->count()), kUnnamed);
            atlas_.names[tiles_->row(item)] = item->text().trimmed().toStdString();
        });
        status_->setTextFormat(Qt::PlainText);
        status_->setWordWrap(true);
        buttons_->button(QDialogButtonBox::Ok)->setText(tr("Add the Tiles"));
        buttons_->button(QDialogButtonBox::Ok)->setObjectName("import");
        connect(buttons_, &QDialogButtonBox::accepted, this, &AtlasDialog::add);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* grid = new QGridLayout(this);
        grid->addLayout(form, 0, 0);
        grid->addWidget(tiles_, 0, 1);
        grid->addWidget(status_, 1, 0, 1, 2);
        grid->addWidget(buttons_, 2, 0, 1, 2);
        grid->setColumnStretch(1, 1);
        cut();
    }

private:
    /// A tile with this for a name is called by its number.
    static constexpr const char* kUnnamed = "\n";

    void tell(const QString& text, bool isFault) {
        status_->setText(text);
        status_->setStyleSheet("color: " + (isFault ? theme().warning : theme().dimText).name());
    }

    void cut() {
        const auto [columns, rows] = atlas_.countIn(picture_);
        const std::size_t count = static_cast<std::size_t>(columns) * rows;
        const bool fits =
            count > 0 && count <= TileAtlas::kMostTiles && atlas_.zoom * std::max(atlas_.width, atlas_.height) <= 1024;
        const QSignalBlocker quiet(tiles_);
        tiles_->clear();
        buttons_->button(QDialogButtonBox::Ok)->setEnabled(fits);
        tell(fits ? tr("%1 × %2 tiles. Double-click a name to change it; a tile without one is left out.")
                        .arg(columns)
                        .arg(rows)
                  : tr("That makes %1 tiles. There can be 1 to %2, of up to 1,024 units a side.")
                        .arg(count)
                        .arg(TileAtlas::kMostTiles),
             !fits);
        TileAtlas plain = atlas_;
        plain.zoom = 1;
        for (std::size_t i = 0; fits && i < count; ++i) {
            const Image tile = plain.tile(picture_, static_cast<int>(i));
            const QImage view(reinterpret_cast<const uchar*>(tile.pixels.data()), tile.width, tile.height,
                              QImage::Format_ARGB32);
            const bool named = i < atlas_.names.size() && atlas_.names[i] != kUnnamed;
            auto* item = new QListWidgetItem(QPixmap::fromImage(view.scaled(64, 64, Qt::KeepAspectRatio).copy()),
                                             named ? qs(atlas_.names[i]) : stem_ + QString::number(i), tiles_);
            item->setFlags(item->flags() | Qt::ItemIsEditable);
        }
    }

    void add() {
        TileAtlas atlas = atlas_;
        atlas.names.clear();
        for (int i = 0; i < tiles_->count(); ++i)
            atlas.names.push_back(tiles_->item(i)->text().trimmed().toStdString());
        const Result<Archive> tried = archiveOf(atlas, picture_);
        if (const Status written = tried ? writeFile(path_, writeTileAtlas(atlas)) : tried.error(); !written)
            return tell(qs(written.error().message), /*isFault=*/true);
        session_.workspace().tools.apply(tr("Add atlas").toStdString(), [&](const Topology& level) {
            return changeSettings(level, [&](Settings& settings) {
                std::erase(settings.resources, path_);
                settings.resources.push_back(path_);
            });
        });
        session_.reloadAssets();
        session_.workspace().say(tr("%1 tiles are among the textures now.").arg(tried->files.size()).toStdString());
        accept();
    }

    Session& session_;
    std::string path_;
    Image picture_;
    TileAtlas atlas_;
    QString stem_;
    QListWidget* tiles_ = new QListWidget;
    QLabel* status_ = new QLabel;
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

}  // namespace

bool cutAtlas(QWidget& parent, Session& session, const QString& path) {
    Result<Image> picture =
        resultOfTask(path, [&](const Progress&) { return diskReaders().picture(path.toStdString()); });
    if (!picture) session.workspace().say(picture.error().in(path.toStdString()).message);
    return picture && AtlasDialog(parent, session, QFileInfo(path), *std::move(picture)).exec() == QDialog::Accepted;
}

}  // namespace merlon

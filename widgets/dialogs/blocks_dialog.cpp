#include <QFileInfo>

#include "core/edit/terrain/blocks.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/formats/registry.h"
#include "core/storage/files.h"
#include "widgets/dialogs/import_dialog.h"
#include "widgets/framework/fields.h"

namespace merlon {
namespace {

Result<Heightmap> heightmapAt(const std::string& path, const Progress& progress) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    const std::string kind = extensionOf(path);
    Warnings unheeded;
    Result<Heightmap> map =
        readHeightmap(*bytes, kind, formatOf(path) == Format::Samples ? guessLayout(*bytes, kind) : HeightmapOptions(),
                      unheeded, progress);
    return map ? std::move(map) : map.error().in(path);
}

class BlocksDialog : public ImportDialog {
    MERLON_TRANSLATES(BlocksDialog)

public:
    BlocksDialog(QWidget& parent, Session& session, const QString& path)
        : ImportDialog(parent, session, tr("Blocks from %1").arg(QFileInfo(path).fileName()), tr("Import blocks")),
          path_(path.toStdString()) {
        form()->addRow(tr("Blocks across"), across_);
        form()->addRow(tr("Blocks up"), storeys_);
        form()->addRow(tr("Size of a block"), size_);
        form()->addRow(tr("West edge"), west_);
        form()->addRow(tr("South edge"), south_);
        // Beside what is there, since blocks replace what they land on.
        if (const Level& level = session.document().committed().level(); !level.walls.empty()) {
            west_->setValue(std::ceil(toUnits(level.bounds().max.x) / 256) * 256 + 256);
            south_->setValue(std::floor(toUnits(level.bounds().min.y) / 256) * 256);
        }
        auto* textures = new QHBoxLayout;
        for (const std::size_t i : {0, 1}) {
            Name& name = i == 0 ? options_.top : options_.side;
            fields_.at(i) =
                new TextureField(session, i == 0 ? "blocks-top" : "blocks-side", i == 0 ? tr("Top") : tr("Sides"),
                                 i == 0 ? TextureUse::Flat : TextureUse::Wall, [this, i, &name](Name chosen) {
                                     fields_.at(i)->showValues({name = chosen});
                                     restart();
                                 });
            fields_.at(i)->showValues({name});
            textures->addWidget(fields_.at(i));
        }
        form()->addRow(textures);
    }

private:
    Background::Work job() override {
        const Workspace& workspace = session().workspace();
        if (!map_) {
            return [this, path = path_](const Progress& progress) -> Background::Sequel {
                return [this, read = std::make_shared<const Result<Heightmap>>(heightmapAt(path, progress))] {
                    if (!*read) return refuse(read->error());
                    map_ = {read, &**read};
                    across_->setValue(std::min<double>(across_->value(), std::max(map_->columns, map_->rows)));
                    restart();
                };
            };
        }
        options_ = {pointAt(west_->value(), south_->value()), size_->value(), static_cast<int>(across_->value()),
                    static_cast<int>(storeys_->value()),      options_.top,   options_.side};
        return [this, map = map_, options = options_, before = workspace.document.committed(),
                assets = workspace.view.scene().assets()](const Progress&) -> Background::Sequel {
            Result<Image> heights = blockHeights(*map, options);
            const Result<Level> made = heights ? levelFromBlocks(*heights, options, before.level()) : heights.error();
            const Result<Topology> after = made ? addBitmapLevel(before, *made, factsOf(*assets)) : made.error();
            if (!after) return [this, error = after.error()] { refuse(error); };
            for (Colour& pixel : heights->pixels) {
                const unsigned grey = redOf(pixel) * 255 / options.storeys;
                pixel = rgb(grey, grey, grey);
            }
            return [this, after, made, heights] {
                showPicture(*heights, /*smooth=*/false);
                offer(*after, made->bounds(),
                      tr("%1 × %2 blocks, merged into %3 sectors and %4 walls.")
                          .arg(heights->width)
                          .arg(heights->height)
                          .arg(made->sectors.size())
                          .arg(made->walls.size()));
            };
        };
    }

    std::string path_;
    std::shared_ptr<const Heightmap> map_;
    BlockOptions options_;
    std::array<TextureField*, 2> fields_{};
    QDoubleSpinBox* across_ = numberBox("across", 2, kMostBlocksAcross, options_.across, 16);
    QDoubleSpinBox* storeys_ = numberBox("storeys", 1, kMostStoreys, options_.storeys, 1);
    QDoubleSpinBox* size_ = numberBox("size", 1, 4096, options_.size, 8);
    QDoubleSpinBox* west_ = numberBox("west", -kCoordinateRange, kCoordinateRange, 0, 256);
    QDoubleSpinBox* south_ = numberBox("south", -kCoordinateRange, kCoordinateRange, 0, 256);
};

}  // namespace

bool importBlocks(QWidget& parent, Session& session, const QString& path) {
    return BlocksDialog(parent, session, path).exec() == QDialog::Accepted;
}

}  // namespace merlon

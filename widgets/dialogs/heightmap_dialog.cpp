#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QFormLayout>

#include "core/base/text.h"
#include "core/edit/terrain/landscape.h"
#include "core/formats/heightmap/heightmap_file.h"
#include "core/formats/merlon/terrain_records.h"
#include "core/formats/registry.h"
#include "core/render/ground_colours.h"
#include "core/storage/files.h"
#include "core/topology/queries.h"
#include "widgets/dialogs/import_dialog.h"

namespace merlon {
namespace {

/// A heightmap as it was read, kept for as long as the way of reading it stays the same.
struct Source {
    HeightmapOptions options;
    int seed = 0;
    Heightmap map;
    Warnings warnings;
};

/// Without options it guesses them.
Result<Source> readSource(const std::string& path, std::optional<HeightmapOptions>& options, int seed,
                          const Progress& progress) {
    constexpr int kMadeUpSide = 257;
    if (path.empty()) return Source{options.emplace(), seed, rollingHeightmap(kMadeUpSide, kMadeUpSide, 1024, seed)};
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    const std::string kind = extensionOf(path);
    const auto read = [&](const HeightmapOptions& how) -> Result<Source> {
        Warnings warnings;
        Result<Heightmap> map = readHeightmap(*bytes, kind, how, warnings, progress);
        if (!map) return map.error().in(path);
        return Source{how, seed, *std::move(map), warnings};
    };
    if (options || formatOf(path) == Format::Samples)
        return read(options ? *options : options.emplace(guessLayout(*bytes, kind)));
    // Any other picture, read in one of these encodings, has heights that are not on Earth.
    constexpr std::size_t kLargestTile = 32 << 20;
    for (const HeightEncoding encoding : {HeightEncoding::TerrainRgb, HeightEncoding::Terrarium}) {
        Result<Source> tile =
            formatOf(path) == Format::Png && bytes->size() < kLargestTile ? read({.encoding = encoding}) : Error();
        if (!tile || rangeOf(tile->map).first < -9000 || rangeOf(tile->map).second > 9000) continue;
        options = HeightmapOptions{.encoding = encoding};
        return tile;
    }
    return read(options.emplace());
}

Image reliefOf(const Terrain& terrain, const Assets& assets, int side) {
    const Box box = terrain.box();
    const Vector3 size = lifted(box.max - box.min, 0);
    const double zoom = side / size.maxCoeff();
    Image image(std::max(1, static_cast<int>(size.x() * zoom)), std::max(1, static_cast<int>(size.y() * zoom)));
    const Relief relief(terrain, assets, {toUnits(box.min.x), toUnits(box.max.y), zoom}, {},
                        {nullptr, 0, 0, 0, image.width, image.height}, box);
    for (int row = 0; row < image.height; ++row) relief.paint(&image.at(0, row), 0, row, image.width);
    return image;
}

class HeightmapDialog : public ImportDialog {
    MERLON_TRANSLATES(HeightmapDialog)

public:
    HeightmapDialog(QWidget& parent, Session& session, const QString& path)
        : ImportDialog(parent, session,
                       path.isEmpty() ? tr("New Terrain") : tr("Import %1").arg(QFileInfo(path).fileName()),
                       path.isEmpty() ? tr("New terrain") : tr("Import heightmap")),
          path_(path.toStdString()),
          sectors_(session.document().selection().sectors()) {
        const Level& level = session.document().committed().level();
        const Format format = formatOf(path_);
        const bool hasNoHeader = format == Format::Samples;
        const auto row = [&](const QString& label, QWidget* field, bool shown = true) {
            form()->addRow(label, field);
            form()->setRowVisible(field, shown);
        };
        row(tr("Seed"), seed_, path.isEmpty());
        row(tr("Colours mean"), encoding_,
            !path.isEmpty() && (isUsedAs(format, kPictureFile) || format == Format::Tiff));
        row(tr("Width of the file"), columns_, hasNoHeader);
        row(tr("Samples are"), bits_, hasNoHeader);
        row(tr("Byte order"), order_, hasNoHeader);
        row(tr("Samples across"), side_);
        row(tr("Size across"), size_);
        row(tr("Height range"), range_);
        row(tr("Lowest point"), lowest_);
        row(tr("Centre X"), east_);
        row(tr("Centre Y"), north_);
        side_->setToolTip(tr("Along the longer side. Another number than the file's resamples it."));
        size_->setToolTip(tr("Along the longer side, in map units. The player is 56 high."));
        for (QCheckBox* box : {smooth_, inSectors_, start_}) {
            form()->addRow(box);
            connect(box, &QCheckBox::toggled, this, &HeightmapDialog::restart);
        }
        smooth_->setObjectName("smooth");
        form()->setRowVisible(smooth_, !path.isEmpty());
        form()->setRowVisible(inSectors_, !sectors_.empty());
        inSectors_->setChecked(!sectors_.empty() && !level.isOpenGround(sectors_[0]));
        start_->setChecked(!level.playerStart());
    }

private:
    QComboBox* choice(const QString& id, const QStringList& words) {
        auto* box = new QComboBox;
        box->setObjectName(id);
        box->addItems(words);
        connect(box, &QComboBox::currentIndexChanged, this, &HeightmapDialog::restart);
        return box;
    }

    [[nodiscard]] std::optional<HeightmapOptions> options() const {
        if (!guessed_) return std::nullopt;
        if (formatOf(path_) != Format::Samples)
            return HeightmapOptions{.encoding = static_cast<HeightEncoding>(encoding_->currentIndex())};
        return HeightmapOptions{.columns = static_cast<int>(columns_->value()),
                                .bits = 8 << bits_->currentIndex(),
                                .bigEndian = order_->currentIndex() == 1};
    }

    Background::Work job() override {
        const auto seed = static_cast<int>(seed_->value());
        if (source_ && source_->options == options() && source_->seed == seed) return shaping();
        return [this, path = path_, how = options(), seed](const Progress& progress) -> Background::Sequel {
            std::optional<HeightmapOptions> used = how;
            Result<Source> source = readSource(path, used, seed, progress);
            if (!source) {
                return [this, used, error = source.error()] {
                    showOptions(used.value_or(HeightmapOptions()));
                    refuse(error);
                };
            }
            const auto kept = std::make_shared<const Source>(*std::move(source));
            const auto [least, most] = rangeOf(kept->map);
            const double rangePerCell = walkableScale(kept->map, 1) * (static_cast<double>(most) - least);
            const double middle =
                most > least ? (kept->map.at(kept->map.columns / 2, kept->map.rows / 2) - least) / (most - least) : 0;
            return [=, this, terraced = isTerraced(kept->map)] {
                showOptions(kept->options);
                if (!std::exchange(source_, kept) || !path.empty()) suggest(rangePerCell, middle, terraced);
                restart();
            };
        };
    }

    void showOptions(const HeightmapOptions& used) {
        if (std::exchange(guessed_, true)) return;
        const std::array<QSignalBlocker, 4> quiet{QSignalBlocker(encoding_), QSignalBlocker(columns_),
                                                  QSignalBlocker(bits_), QSignalBlocker(order_)};
        encoding_->setCurrentIndex(static_cast<int>(used.encoding));
        columns_->setValue(used.columns);
        bits_->setCurrentIndex(used.bits / 16);
        order_->setCurrentIndex(used.bigEndian.value_or(false));
    }

    /// Settings that make it walkable, with its middle at the height of a new room, or of the sectors that it is for.
    void suggest(double rangePerCell, double middle, bool terraced) {
        const Topology& topology = session().document().committed();
        const int cells = std::max(source_->map.columns, source_->map.rows) - 1;
        double cell = 32;
        while (cell * cells < 4096) cell *= 2;
        double base = 0;
        if (inSectors_->isChecked()) {
            Box box;
            for (const Area* area : areasOf(topology, sectors_)) box.add(area->rings[0]->box);
            cell = std::max({toUnits(box.max.x - box.min.x) / (source_->map.columns - 1),
                             toUnits(box.max.y - box.min.y) / (source_->map.rows - 1), Terrain::kSmallestCell});
            east_->setValue(toUnits(box.centre().x));
            north_->setValue(toUnits(box.centre().y));
            base = topology.level().sectors[sectors_[0]].floor.height;
        }
        side_->setValue(cells + 1);
        size_->setValue(cell * cells);
        range_->setValue(std::ceil(rangePerCell * cell));
        lowest_->setValue(base - std::round(middle * range_->value()));
        smooth_->setChecked(terraced);
    }

    Background::Work shaping() {
        return [this, source = source_, before = session().document().committed(),
                assets = session().workspace().view.scene().assets(), side = static_cast<int>(side_->value()),
                size = size_->value(), range = range_->value(), lowest = lowest_->value(),
                centre = Vector3(east_->value(), north_->value(), 0), smooth = smooth_->isChecked(),
                start = start_->isChecked(), sectors = inSectors_->isChecked() ? sectors_ : std::vector<SectorId>()](
                   const Progress& progress) -> Background::Sequel {
            std::optional<Heightmap> changed;
            if (smooth) smoothTerraces(changed.emplace(source->map), partOf(progress, 0, 0.6));
            if (side != std::max(source->map.columns, source->map.rows) && progress(0.6))
                changed = resampled(changed ? *changed : source->map, side);
            if (range == 0)
                changed = rollingHeightmap((changed ? *changed : source->map).columns,
                                           (changed ? *changed : source->map).rows, 0, 0);
            if (!progress(0.7)) return [] {};
            const Heightmap& map = changed ? *changed : source->map;
            const auto [least, most] = rangeOf(map);
            const double cell = size / (side - 1);
            const double scale = most > least ? range / (static_cast<double>(most) - least) : 1;
            const Point origin = rounded(
                pointAt(centre.x() - cell * (map.columns - 1) / 2, centre.y() - cell * (map.rows - 1) / 2), kUnit);
            const Result<Terrain> terrain = terrainFrom(map, {origin, cell, scale, lowest - least * scale});
            Result<Topology> after = terrain ? addTerrain(before, *terrain, sectors) : terrain.error();
            if (const Status fits = after ? checkSampleCount(after->level()) : after.error(); !fits)
                return [this, fits] { refuse(fits.error()); };
            if (start) after = placeStartOn(*after, before.level().terrains.nextId());
            QString summary =
                tr("%1 × %2 samples, %3 units apart.").arg(map.columns).arg(map.rows).arg(qs(figure(cell)));
            for (const std::string& warning : source->warnings) summary += " " + tr("Merlon %1.").arg(qs(warning));
            return [this, after = *std::move(after), box = terrain->box(),
                    picture = reliefOf(*terrain, *assets, 2 * kPictureSide), summary] {
                showPicture(picture, /*smooth=*/true);
                offer(after, box, summary);
            };
        };
    }

    std::string path_;
    std::vector<SectorId> sectors_;
    std::shared_ptr<const Source> source_;
    bool guessed_ = false;
    QDoubleSpinBox* seed_ = numberBox("seed", 0, 9999, 1, 1);
    QComboBox* encoding_ = choice("encoding", {tr("Brighter is higher"), tr("Terrain-RGB"), tr("Terrarium")});
    QDoubleSpinBox* columns_ = numberBox("columns", 0, Terrain::kLargestSide, 0, 1);
    QComboBox* bits_ = choice("bits", {tr("8-bit"), tr("16-bit"), tr("32-bit floating point")});
    QComboBox* order_ = choice("byte-order", {tr("Little-endian (PC)"), tr("Big-endian (Mac, SRTM)")});
    QDoubleSpinBox* side_ = numberBox("samples", 2, Terrain::kLargestSide, 257, 64);
    QDoubleSpinBox* size_ = numberBox("size", 1, 2 * kCoordinateRange, 8192, 1024);
    QDoubleSpinBox* range_ = numberBox("range", 0, kHeightRange, 1024, 128);
    QDoubleSpinBox* lowest_ = numberBox("lowest", -kHeightRange, kHeightRange, 0, 64);
    QDoubleSpinBox* east_ = numberBox("centre-x", -kCoordinateRange, kCoordinateRange, 0, 256);
    QDoubleSpinBox* north_ = numberBox("centre-y", -kCoordinateRange, kCoordinateRange, 0, 256);
    QCheckBox* smooth_ = new QCheckBox(tr("Smooth 8-bit terraces"));
    QCheckBox* inSectors_ = new QCheckBox(tr("As the floor of the selected sectors"));
    QCheckBox* start_ = new QCheckBox(tr("Add a player start"));
};

}  // namespace

bool importHeightmap(QWidget& parent, Session& session, const QString& path) {
    return HeightmapDialog(parent, session, path).exec() == QDialog::Accepted;
}

}  // namespace merlon

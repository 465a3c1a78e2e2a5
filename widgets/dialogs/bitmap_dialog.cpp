#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QJsonDocument>
#include <QJsonObject>
#include <QListWidget>
#include <QPushButton>

#include "core/assets/colours.h"
#include "core/formats/image/image_codec.h"
#include "core/operations/operations.h"
#include "core/storage/files.h"
#include "widgets/dialogs/import_dialog.h"
#include "widgets/framework/fields.h"
#include "widgets/framework/file_filters.h"

namespace merlon {
namespace {

constexpr int kMostListed = 64;

/// A picture as the legend sees it.
struct Picture {
    /// What it was reduced to; 0 for not at all.
    int wanted = 0;
    std::size_t ownColours = 0;
    Image image;
    std::vector<ColourCount> colours;
};

/// Without `wanted` it reduces a picture that has too many colours to list.
Result<Picture> readPicture(const std::string& path, std::optional<int> wanted) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    Result<Image> image = decodeImage(*bytes, extensionOf(path), kLargestBitmap);
    if (!image) return image.error().in(path);
    const std::size_t count = coloursOf(*image).size();
    Picture picture{wanted.value_or(count > kMostListed ? 6 : 0), count};
    picture.image = picture.wanted > 0 ? quantised(*std::move(image), picture.wanted) : *std::move(image);
    picture.colours = coloursOf(picture.image);
    return picture;
}

/// The legend is kept as its JSON, so that it is saved, loaded and understood just as `import-bitmap` has it.
class BitmapDialog : public ImportDialog {
    MERLON_TRANSLATES(BitmapDialog)

public:
    BitmapDialog(QWidget& parent, Session& session, const QString& path)
        : ImportDialog(parent, session, tr("Import %1").arg(QFileInfo(path).fileName()), tr("Import bitmap")),
          path_(path) {
        list_->setObjectName("colours");
        list_->setFixedSize(kPictureSide, 150);
        underPicture()->addWidget(list_);
        auto* buttons = new QHBoxLayout;
        for (const auto& [text, run] : {std::pair(tr("Load Legend…"), &BitmapDialog::loadLegend),
                                        {tr("Save Legend…"), &BitmapDialog::saveLegend}}) {
            auto* button = new QPushButton(text);
            button->setAutoDefault(false);
            connect(button, &QPushButton::clicked, this, run);
            buttons->addWidget(button);
        }
        underPicture()->addLayout(buttons);
        form()->addRow(tr("Cell"), cell_);
        form()->addRow(tr("West edge"), west_);
        form()->addRow(tr("South edge"), south_);
        form()->addRow(reduce_, wanted_);
        form()->addRow(tr("Smallest patch"), smallest_);
        smallest_->setToolTip(tr("Patches of fewer pixels than this join what is around them."));
        addMeaningFields();
        const Box taken = session.document().committed().level().bounds();
        if (!taken.empty()) west_->setValue(toUnits(rounded(taken.max.x, 64 * kUnit)) + 128);
        connect(reduce_, &QCheckBox::toggled, this, &BitmapDialog::restart);
        connect(list_, &QListWidget::currentRowChanged, this, &BitmapDialog::showMeaning);
        showMeaning();
    }

private:
    enum Becomes { kAutomatic, kSolid, kSector, kThing, kModel, kTile };

    void addMeaningFields() {
        becomes_->setObjectName("becomes");
        becomes_->addItems(
            {tr("Automatic"), tr("Solid"), tr("A sector"), tr("A thing"), tr("A model"), tr("A tileset piece")});
        becomes_->setToolTip(tr("Automatic: like a near colour of the legend; else dark is solid and light is floor."));
        form()->addRow(tr("This colour is"), becomes_);
        connect(becomes_, &QComboBox::activated, this, [this](int index) {
            const std::array<QJsonValue, 6> fresh{QJsonValue::Undefined,
                                                  "solid",
                                                  QJsonObject(),
                                                  QJsonObject{{"thing", kPlayerStart}},
                                                  QJsonObject{{"model", ":/kit/barrel.obj"}},
                                                  QJsonObject{{"model", ":/kit/floor.obj"}, {"tile", true}}};
            if (index != kindOf(legend_.value(key()))) setMeaning(fresh.at(index));
        });
        const Sector usual = session().document().level().defaultSector();
        for (const auto& [id, label, value] : {std::tuple("floor", tr("Floor"), usual.floor.height),
                                               {"ceiling", tr("Ceiling"), usual.ceiling.height},
                                               {"light", tr("Light"), usual.light}}) {
            QDoubleSpinBox* box = numberBox(id, -kHeightRange, kHeightRange, value, 8);
            form()->addRow(label, box);
            numbers_.push_back({box, value});
            connect(box, &QDoubleSpinBox::valueChanged, this, [this, id = id](double number) { setField(id, number); });
        }
        auto* tiles = new QHBoxLayout(textures_);
        tiles->setContentsMargins({});
        for (const auto& [id, label, name] :
             {std::tuple("floor-texture", tr("Floor"), usual.floor.texture),
              {"ceiling-texture", tr("Ceiling"), usual.ceiling.texture},
              {"walls", tr("Walls"), session().document().level().settings->wallTexture}}) {
            auto* tile =
                new TextureField(session(), id, label, tiles->count() < 2 ? TextureUse::Flat : TextureUse::Wall,
                                 [this, id = id](Name chosen) { setField(id, qs(chosen.text())); });
            tiles->addWidget(tile);
            names_.emplace_back(tile, id, name);
        }
        form()->addRow(textures_);
        for (const auto& [number, type] : session().workspace().view.assets().definitions.things)
            thing_->addItem(qs(type.name), number);
        for (const QFileInfo& file : QDir(":/kit").entryInfoList({"*.obj"}))
            model_->addItem(file.baseName(), file.filePath());
        model_->addItem(tr("From a file…"));
        thing_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        form()->addRow(tr("Thing"), thing_);
        form()->addRow(tr("Model"), model_);
        connect(thing_, &QComboBox::activated, this, [this] { setField("thing", thing_->currentData().toInt()); });
        connect(model_, &QComboBox::activated, this, [this] {
            const QString file = model_->currentData().isValid()
                                     ? model_->currentData().toString()
                                     : QFileDialog::getOpenFileName(this, {}, {}, nameFilter(tr("Models"), kModelFile));
            file.isEmpty() ? showMeaning() : setField("model", file);
        });
    }

    [[nodiscard]] QString key() const {
        return list_->currentItem() ? list_->currentItem()->data(Qt::UserRole).toString() : QString();
    }

    static Becomes kindOf(const QJsonValue& meaning) {
        if (meaning.isUndefined()) return kAutomatic;
        if (!meaning.isObject()) return meaning.toString().toLower() == "solid" ? kSolid : kSector;
        if (meaning["tile"].toBool()) return kTile;
        if (!meaning["model"].isUndefined()) return kModel;
        if (meaning["thing"].isUndefined()) return kSector;
        return kThing;
    }

    void setMeaning(const QJsonValue& meaning) {
        if (key().isEmpty()) return;
        legend_.insert(key(), meaning);
        showMeaning();
        restart();
    }

    void setField(const QString& field, const QJsonValue& value) {
        QJsonObject meaning = legend_.value(key()).toObject();
        meaning[field] = value;
        setMeaning(meaning);
    }

    void showMeaning() {
        for (int row = 0; row < list_->count(); ++row) {
            const QString colour = list_->item(row)->data(Qt::UserRole).toString();
            list_->item(row)->setText(colour + "  " + becomes_->itemText(kindOf(legend_.value(colour))));
        }
        const QJsonValue meaning = legend_.value(key());
        const Becomes kind = kindOf(meaning);
        becomes_->setCurrentIndex(kind);
        for (const auto& [box, usual] : numbers_) {
            const QSignalBlocker quiet(box);
            if (const double value = meaning[box->objectName()].toDouble(usual); value != box->value())
                box->setValue(value);
            box->setEnabled(kind == kSector);
        }
        for (const auto& [tile, id, usual] : names_)
            tile->showValues({Name(meaning[id].toString(qs(usual.text())).toStdString())});
        textures_->setEnabled(kind == kSector);
        thing_->setEnabled(kind == kThing);
        thing_->setCurrentIndex(thing_->findData(meaning["thing"].toInt(-1)));
        const QString file = meaning["model"].toString();
        if (!file.isEmpty() && model_->findData(file) < 0) model_->insertItem(0, QFileInfo(file).fileName(), file);
        model_->setEnabled(kind >= kModel);
        model_->setCurrentIndex(file.isEmpty() ? -1 : model_->findData(file));
    }

    void showColours() {
        showPicture(picture_->image, std::max(picture_->image.width, picture_->image.height) > kPictureSide);
        list_->clear();
        for (const auto& [colour, pixels] :
             std::span(picture_->colours).first(std::min<std::size_t>(kMostListed, picture_->colours.size()))) {
            QPixmap swatch(28, 16);
            swatch.fill(QColor::fromRgb(colour));
            QIcon icon(swatch);
            icon.addPixmap(swatch, QIcon::Selected);
            auto* item = new QListWidgetItem(icon, {}, list_);
            item->setData(Qt::UserRole, qs(colourText(colour)));
            item->setToolTip(tr("Pixels: %1").arg(pixels));
        }
        list_->setCurrentRow(0);
    }

    Background::Work job() override {
        const int wanted = reduce_->isChecked() ? static_cast<int>(wanted_->value()) : 0;
        wanted_->setEnabled(reduce_->isChecked());
        if (picture_ && picture_->wanted == wanted) return tracing();
        return [this, path = path_.toStdString(),
                wanted = picture_ ? std::optional(wanted) : std::nullopt](const Progress&) -> Background::Sequel {
            Result<Picture> picture = readPicture(path, wanted);
            if (!picture) return [this, error = picture.error()] { refuse(error); };
            return [this, kept = std::make_shared<const Picture>(*std::move(picture))] {
                if (!std::exchange(picture_, kept) && kept->wanted > 0) {
                    reduce_->setChecked(true);
                    wanted_->setValue(kept->wanted);
                    smallest_->setValue(
                        std::max<double>(4, std::round(static_cast<double>(kept->image.pixels.size()) / 4000)));
                    cell_->setValue(std::clamp(4096 / std::max(kept->image.width, kept->image.height), 1, 64));
                }
                showColours();
                restart();
            };
        };
    }

    Background::Work tracing() {
        const BitmapOptions options{pointAt(west_->value(), south_->value()), cell_->value(),
                                    static_cast<int>(smallest_->value())};
        return [this, options, picture = picture_, text = QJsonDocument(legend_).toJson().toStdString(),
                context = OperationContext{.operationsFile = legendPath_.toStdString()},
                before = session().document().committed(),
                assets = session().workspace().view.scene().assets()](const Progress& progress) -> Background::Sequel {
            const Result<Legend> legend = readLegend(text, before, *assets, context);
            const Result<Level> made =
                legend ? levelFromBitmap(picture->image, *legend, options, before.level()) : legend.error();
            if (!progress(0.5)) return [] {};
            Result<Topology> after = made ? addBitmapLevel(before, *made, factsOf(*assets)) : made.error();
            if (!after) return [this, error = after.error()] { refuse(error); };
            QString summary = tr("Sectors: %1, walls: %2, objects: %3.")
                                  .arg(made->sectors.size())
                                  .arg(made->walls.size())
                                  .arg(made->objects.size());
            if (picture->wanted > 0)
                summary += " " + tr("The picture's %1 colours are reduced to %2.")
                                     .arg(picture->ownColours)
                                     .arg(picture->colours.size());
            return [this, after = *std::move(after), box = made->bounds(), summary] { offer(after, box, summary); };
        };
    }

    void loadLegend() {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Load a legend"), QFileInfo(path_).path(), tr("Legends (*.json)"));
        if (path.isEmpty()) return;
        const Result<std::string> bytes = readFile(path.toStdString());
        const Result<std::string> tidy = bytes ? tidiedLegend(*bytes) : bytes.error();
        if (!tidy) return report(bytes ? tidy.error().in(path.toStdString()) : bytes.error());
        legend_ = QJsonDocument::fromJson(QByteArray::fromStdString(*tidy)).object();
        legendPath_ = path;
        showMeaning();
        restart();
    }

    void saveLegend() {
        const QFileInfo picture(path_);
        const QString path = QFileDialog::getSaveFileName(
            this, tr("Save the legend"), picture.dir().filePath(picture.completeBaseName() + "-legend.json"),
            tr("Legends (*.json)"));
        if (path.isEmpty()) return;
        if (const Status written = writeFile(path.toStdString(), QJsonDocument(legend_).toJson().toStdString());
            !written)
            report(written.error());
    }

    QString path_;
    /// Models that the legend names lie beside it.
    QString legendPath_;
    QJsonObject legend_;
    std::shared_ptr<const Picture> picture_;
    QListWidget* list_ = new QListWidget;
    QDoubleSpinBox* cell_ = numberBox("cell", 1, 4096, 64, 8);
    QDoubleSpinBox* west_ = numberBox("west", -kCoordinateRange, kCoordinateRange, 0, 64);
    QDoubleSpinBox* south_ = numberBox("south", -kCoordinateRange, kCoordinateRange, 0, 64);
    QCheckBox* reduce_ = new QCheckBox(tr("Reduce colours to"));
    QDoubleSpinBox* wanted_ = numberBox("reduce-to", 2, kMostListed, 6, 1);
    QDoubleSpinBox* smallest_ = numberBox("smallest", 1, 1 << 20, 1, 1);
    QComboBox* becomes_ = new QComboBox;
    std::vector<std::pair<QDoubleSpinBox*, double>> numbers_;
    QWidget* textures_ = new QWidget;
    std::vector<std::tuple<TextureField*, QString, Name>> names_;
    QComboBox* thing_ = new QComboBox;
    QComboBox* model_ = new QComboBox;
};

}  // namespace

bool importBitmap(QWidget& parent, Session& session, const QString& path) {
    return BitmapDialog(parent, session, path).exec() == QDialog::Accepted;
}

}  // namespace merlon

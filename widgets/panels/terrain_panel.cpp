#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QScrollArea>
#include <QSlider>
#include <QToolButton>

#include "core/edit/terrain/landscape.h"
#include "core/storage/model_files.h"
#include "widgets/framework/actions.h"
#include "widgets/framework/file_filters.h"
#include "widgets/panels/form.h"
#include "widgets/panels/panel.h"

namespace merlon {
namespace {

class TerrainPanel : public Panel {
    MERLON_TRANSLATES(TerrainPanel)

public:
    TerrainPanel(Session& session, const Actions& actions)
        : Panel(session), brush_(new Settings(session)), form_(new Form<Terrain>(session, subject())) {
        QHBoxLayout* row = addRow();
        row->setSpacing(0);
        for (const Tool& tool : allTools()) {
            if (tool.group != Tool::Group::Terrain) continue;
            auto* button = new QToolButton;
            button->setDefaultAction(actions[qs(tool.id)]);
            button->setIconSize({20, 20});
            button->setFocusPolicy(Qt::NoFocus);
            row->addWidget(button);
        }
        addBrushFields();
        addTerrainFields();
        column()->addWidget(brush_);
        column()->addWidget(form_);
        column()->addWidget(none_);
        column()->addStretch();
        none_->setWordWrap(true);
        observe(this, {&session.workspace().settings.changed}, [this] { showBrush(); });
        observe(this, {&session.document().selectionChanged}, [this] {
            if (isVisible()) refresh();
        });
    }

private:
    struct Settings : Section {
        using Section::Section;
        void refresh() override {}
    };

    Form<Terrain>::Subject subject() {
        return {[this](const Level& level, const Selection&) {
                    shown_ = workspace().view.currentTerrain();
                    return level.terrains.contains(shown_) ? std::vector{&level.terrains[shown_]}
                                                           : std::vector<const Terrain*>();
                },
                [this](const Topology& level, const Selection&, const Form<Terrain>::Change& change) {
                    return level.level().terrains.contains(shown_) ? changeTerrain(level, shown_, change) : level;
                },
                [this](const Level& level, const Selection&) {
                    const Grid<float>& grid = level.terrains[shown_].samples;
                    return tr("Terrain %1, %2 × %3").arg(shown_.value).arg(grid.columns()).arg(grid.rows());
                }};
    }

    void changeBrush(const std::function<void(TerrainBrush&)>& change) {
        TerrainBrush brush = workspace().settings.terrainBrush();
        change(brush);
        workspace().settings.setTerrainBrush(std::move(brush));
    }

    void addBrushFields() {
        for (const auto& [id, label, part, step] : {std::tuple("radius", tr("Radius"), &TerrainBrush::radius, 32.0),
                                                    {"spacing", tr("Spacing"), &TerrainBrush::spacing, 16.0}}) {
            const auto set = [this, part = part](const NumberChange& meaning) {
                changeBrush(
                    [&](TerrainBrush& brush) { brush.*part = std::clamp(meaning(brush.*part), 1.0, Dab::kWidest); });
            };
            auto* field =
                new NumberField(step, set, [this](const QString& why) { workspace().say(why.toStdString()); });
            field->setObjectName(id);
            brush_->addField(label, field);
            numbers_.emplace_back(field, part);
        }
        strength_->setRange(1, 100);
        for (int layer = 1; layer <= static_cast<int>(kGroundLayers); ++layer)
            layer_->addItem(tr("Layer %1").arg(layer));
        for (const char* piece : {"tree", "rock", "barrel", "crate"})
            object_->addItem(piece, QString(":/kit/%1.obj").arg(piece));
        object_->addItem(tr("From a file…"));
        outdoors_->addItems({tr("A house, or a fence"), tr("A thin-walled room, or a fence"),
                             tr("A level yard, or a fence"), tr("A fence"), tr("An invisible barrier"),
                             tr("Plain walls")});
        outdoors_->setToolTip(tr("What the drawing tools make on open ground"));
        for (const auto& [id, label, field] :
             {std::tuple<const char*, QString, QWidget*>("strength", tr("Strength"), strength_),
              {"paint-layer", tr("Paints"), layer_},
              {"scattered", tr("Scatters"), object_},
              {"outdoors", tr("Walls are"), outdoors_}}) {
            field->setObjectName(id);
            field->setFocusPolicy(Qt::NoFocus);
            field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            brush_->addLongField(label, field);
        }
        connect(strength_, &QSlider::valueChanged, this,
                [this](int percent) { changeBrush([&](TerrainBrush& brush) { brush.strength = percent / 100.0; }); });
        connect(outdoors_, &QComboBox::activated, this,
                [this](int index) { workspace().settings.setOutdoors(static_cast<Outdoors>(index)); });
        connect(layer_, &QComboBox::activated, this, [this](int index) {
            changeBrush([&](TerrainBrush& brush) { brush.layer = index; });
            workspace().tools.take(toolNamed("brush-paint"));
        });
        connect(object_, &QComboBox::activated, this, &TerrainPanel::chooseObject);
    }

    void chooseObject() {
        QString file = object_->currentData().toString();
        if (file.isEmpty()) {
            file = QFileDialog::getOpenFileName(this, {}, {},
                                                nameFilter(tr("Models and pictures"), kModelFile | kPictureFile));
            if (file.isEmpty()) return showBrush();
            object_->insertItem(0, QFileInfo(file).fileName(), file);
        }
        changeBrush([&](TerrainBrush& brush) { brush.object = objectFor(file.toStdString()); });
        workspace().tools.take(toolNamed("brush-scatter"));
    }

    void addTerrainFields() {
        form_->number(
            "terrain-scale", tr("Scale"), 0.125, [](const Terrain& t) { return std::round(t.scale * 1e6) / 1e6; },
            [](Terrain& t, double scale) { t.scale = scale; });
        form_->number(
            "terrain-offset", tr("Offset"), 8, [](const Terrain& t) { return std::round(t.offset * 100) / 100; },
            [](Terrain& t, double offset) { t.offset = offset; });
        for (std::size_t i = 0; i < kGroundLayers; ++i)
            form_->texture(
                QString("layer-%1").arg(i + 1), tr("Layer %1").arg(i + 1), TextureUse::Flat,
                [i](const Terrain& t) { return t.layers.at(i).texture; },
                [i](Terrain& t, Name name) { t.layers.at(i).texture = name; });
        for (std::size_t i = 1; i < kGroundLayers; ++i) {
            form_->addWide(new QLabel(tr("Layer %1 lies by itself where").arg(i + 1)));
            for (const auto& [id, label, part, step, limit] :
                 {std::tuple("lowest", tr("Height ≥"), &GroundLayer::lowest, 64, kHeightRange),
                  {"highest", tr("and ≤"), &GroundLayer::highest, 64, kHeightRange},
                  {"flattest", tr("Slope ≥"), &GroundLayer::flattest, 5, 90},
                  {"steepest", tr("and ≤"), &GroundLayer::steepest, 5, 90}}) {
                form_->number(
                    QString("layer-%1-%2").arg(i + 1).arg(id), label, step,
                    [i, part = part](const Terrain& t) { return t.layers.at(i).*part; },
                    [i, part = part, limit = limit](Terrain& t, double value) {
                        t.layers.at(i).*part = std::clamp<double>(value, -limit, limit);
                    });
            }
        }
    }

    void showBrush() {
        const TerrainBrush& brush = workspace().settings.terrainBrush();
        brush_->setHeading(tr("Brush"));
        for (const auto& [field, part] : numbers_) field->showValues({qs(brush.*part)});
        const QSignalBlocker quiet(strength_);
        strength_->setValue(static_cast<int>(std::lround(100 * brush.strength)));
        layer_->setCurrentIndex(static_cast<int>(brush.layer));
        const Extras* shown = brush.object.component(component::kModel) ? brush.object.component(component::kModel)
                                                                        : brush.object.component(component::kSprite);
        object_->setCurrentIndex(shown ? std::max(0, object_->findData(qs(shown->text(property::kFile)))) : 0);
        outdoors_->setCurrentIndex(static_cast<int>(workspace().settings.outdoors()));
    }

    void refresh() override {
        showBrush();
        form_->refresh();
        const Terrain* terrain = workspace().document.committed().level().terrains.find(shown_);
        none_->setVisible(!terrain);
        for (int i = 0; terrain && i < layer_->count(); ++i)
            layer_->setItemText(i, tr("Layer %1, %2").arg(i + 1).arg(qs(terrain->layers.at(i).texture.text())));
    }

    TerrainId shown_;
    Section* brush_;
    Form<Terrain>* form_;
    std::vector<std::pair<NumberField*, double TerrainBrush::*>> numbers_;
    QSlider* strength_ = new QSlider(Qt::Horizontal);
    QComboBox* layer_ = new QComboBox;
    QComboBox* object_ = new QComboBox;
    QComboBox* outdoors_ = new QComboBox;
    QLabel* none_ =
        new QLabel(tr("The level has no terrain yet. The Terrain menu imports a heightmap, or makes up some hills."));
};

}  // namespace

QWidget* terrainPanel(Session& session, const Actions& actions) {
    auto* area = new QScrollArea;
    area->setWidget(new TerrainPanel(session, actions));
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

}  // namespace merlon

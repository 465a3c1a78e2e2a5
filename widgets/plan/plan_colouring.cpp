#include "widgets/plan/plan_colouring.h"

#include <algorithm>
#include <set>

#include "core/compile/reach.h"
#include "core/terrain/sampling.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"

namespace merlon {
namespace {

constexpr Colour kHeard = rgb(80, 200, 120);
constexpr Colour kMuffled = rgb(220, 220, 90);

FloorStyle scaledToHeights(FloorStyle style, const Scene& scene) {
    std::vector<double> heights;
    for (const auto& [id, sector] : scene.topology().level().sectors) heights.push_back(sector.floor.height);
    std::sort(heights.begin(), heights.end());
    style.mode = FloorStyle::Mode::Heights;
    if (heights.empty()) return style;
    // A few pits and control sectors should not flatten the scale for all the rest.
    style.lowest = static_cast<float>(heights[heights.size() / 50]);
    style.highest = std::max(style.lowest + 64, static_cast<float>(heights[heights.size() - 1 - heights.size() / 50]));
    for (const auto& [id, terrain] : scene.topology().level().terrains) {
        const auto [low, high] = rangeIn(terrain, terrain.samples.whole());
        style.lowest = std::min(style.lowest, static_cast<float>(low));
        style.highest = std::max(style.highest, static_cast<float>(high));
    }
    return style;
}

/// Halfway to the plan's background, so that walls stand out from it.
Colour muted(Colour colour) {
    const Colour back = theme().canvas.rgb();
    return rgb((redOf(colour) + redOf(back)) / 2, (greenOf(colour) + greenOf(back)) / 2,
               (blueOf(colour) + blueOf(back)) / 2);
}

Colour unreached() { return theme().panel.rgb(); }

/// That of its key, where the game gives the key a colour of its own.
Colour colourOfStage(const ReachStage& stage, std::size_t place, const Definitions& definitions) {
    static constexpr std::array<Colour, kMostReachStages> kColours{
        rgb(170, 190, 180), rgb(180, 120, 250), rgb(70, 210, 210), rgb(240, 120, 200),
        rgb(150, 220, 80),  rgb(120, 140, 250), rgb(230, 230, 150)};
    std::map<Colour, std::set<std::string>> items;
    for (const auto& [number, type] : definitions.things) {
        if (!type.gives.empty()) items[type.colour].insert(type.gives);
    }
    for (const auto& [colour, given] : items) {
        if (!stage.keys.empty() && given == std::set{stage.keys[0]}) return colour;
    }
    return kColours.at(place);
}

}  // namespace

PlanColouring::PlanColouring(const Workspace& workspace, std::function<void()> onChanged)
    : workspace_(workspace), onChanged_(std::move(onChanged)) {
    connections_.push_back(workspace.document.replaced.connect([this] { source_ = {}; }));
    for (const Signal<>* signal : {&workspace.document.historyChanged, &workspace.view.assetsChanged})
        connections_.push_back(signal->connect([this] { followLevel(); }));
    connections_.push_back(workspace.document.hoverChanged.connect([this] { followPointer(); }));
}

void PlanColouring::setFill(PlanFill fill) {
    fill_ = fill;
    sound_ = {};
    reach_.clear();
    stages_.clear();
    explorer_.callOff();
    followLevel();
    followPointer();
    onChanged_();
}

void PlanColouring::followLevel() {
    if (fill_ == PlanFill::Heights) onChanged_();
    if (fill_ == PlanFill::Sound) spreadSound();
    if (fill_ == PlanFill::Keys) exploreByKeys();
}

void PlanColouring::spreadSound() {
    // Until the new spread is there, the old one is shown.
    const Level& level = workspace_.document.committed().level();
    explorer_.start([this, level, source = source_](const Progress&) {
        return [this, spread = std::make_shared<SoundSpread>(soundSpreadFrom(level, source))] {
            sound_ = std::move(*spread);
            onChanged_();
        };
    });
}

void PlanColouring::exploreByKeys() {
    explorer_.start([this, level = workspace_.document.committed(),
                     assets = workspace_.view.scene().assets()](const Progress&) -> Worker::Sequel {
        return [this, assets, stages = reachByKeys(level, *assets)] {
            reach_.clear();
            stages_.clear();
            for (const ReachStage& stage : stages) {
                const Colour colour = muted(colourOfStage(stage, stages_.size(), assets->definitions));
                for (const FaceId face : stage.faces) reach_[face] = colour;
                const QString text = stage.keys.empty() ? Text::tr("From the start")
                                                        : Text::tr("With the %1").arg(qs(listed(stage.keys, 3)));
                stages_.push_back({QColor(colour), text});
            }
            onChanged_();
        };
    });
}

void PlanColouring::followPointer() {
    if (fill_ != PlanFill::Sound || !workspace_.tools.pointerInView()) return;
    const Topology& level = workspace_.document.committed();
    const std::optional<Item>& hover = workspace_.document.hover();
    const SectorId sector =
        hover && hover->sector() ? hover->sector() : level.sectorAt(planPoint(workspace_.tools.pointer().position));
    if (sector && std::exchange(source_, sector) != sector) followLevel();
}

Colour PlanColouring::tintOf(FaceId face, SectorId sector) const {
    if (fill_ == PlanFill::Keys) return reach_.contains(face) ? reach_.at(face) : unreached();
    const auto heard = sound_.isMuffled.find(sector);
    if (heard == sound_.isMuffled.end()) return unreached();
    return muted(heard->second ? kMuffled : kHeard);
}

FloorStyle PlanColouring::style() const {
    using Mode = FloorStyle::Mode;
    FloorStyle style{.wash = theme().floorWash.rgb(), .fade = theme().floorWash.alphaF()};
    if (fill_ == PlanFill::Heights) return scaledToHeights(style, workspace_.view.scene());
    if (fill_ == PlanFill::Ceilings) style.mode = Mode::Ceilings;
    if (fill_ == PlanFill::Light) style.mode = Mode::Light;
    if (fill_ == PlanFill::Sound || fill_ == PlanFill::Keys) style.mode = Mode::Tints;
    style.tintOf = [this](FaceId face, SectorId sector) { return tintOf(face, sector); };
    return style;
}

std::vector<PlanColouring::Key> PlanColouring::legend() const {
    if (fill_ == PlanFill::Sound) {
        return {{QColor(muted(kHeard)), Text::tr("Hears a shot at the pointer")},
                {QColor(muted(kMuffled)), Text::tr("Hears it past one wall that stops sound")},
                {kSoundWallColour, Text::tr("Wall that stops sound")},
                {theme().warning, Text::tr("The sound ends here")}};
    }
    std::vector<Key> keys = stages_;
    if (!keys.empty()) keys.push_back({QColor(unreached()), Text::tr("Out of reach")});
    return keys;
}

}  // namespace merlon

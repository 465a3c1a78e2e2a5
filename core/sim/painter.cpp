#include "core/sim/painter.h"

#include <utility>

#include "core/base/wall_panel.h"

namespace merlon::sim {

Painter::Painter(Scenery scenery, const World& world)
    : scenery_(std::move(scenery)), places_(scenery_.pictures.size()) {
    for (const Sector& sector : world.sectors) {
        startLights_.push_back(sector.light);
        startTextures_.push_back(sector.textures);
    }
    for (std::size_t i = 0; i < world.scrollers.size(); ++i) {
        const Scroller& scroller = world.scrollers[i];
        if (scroller.kind == Scroller::kWallTexture) {
            wallScrollers_.emplace(scroller.target, i);
        } else if (scroller.kind != Scroller::kThings) {
            flatScrollers_.emplace(tieTo(scroller.target, scroller.kind == Scroller::kFloorTexture ? kFloor : kCeiling),
                                   i);
        }
    }
    for (std::int32_t i = 0; i < std::ssize(world.objects); ++i)
        liveObjects_[world.objects[i].object] = {i, world.objects[i].origin};
    for (const Scenery::Prop& prop : scenery_.props)
        instances_.resize(std::max(instances_.size(), static_cast<std::size_t>(prop.model) + 1));
    for (const Scenery::Likeness& likeness : scenery_.likenesses)
        instances_.resize(std::max(instances_.size(), static_cast<std::size_t>(likeness.models.end())));
}

void Painter::setPlaces(std::vector<std::array<float, 4>> places) {
    if (places == places_) return;
    places_ = std::move(places);
    painted_.reset();
}

void Painter::show(RenderState state) {
    before_ = now_.sectors.size() == state.sectors.size() && now_.tic + 1 == state.tic && now_.tic > 0 ? std::move(now_)
                                                                                                       : state;
    now_ = std::move(state);
}

double Painter::shiftOf(std::int32_t tie) const {
    if (tie == kNone) return 0;
    const double before = before_.sectors[tie / 2].shifts[tie % 2];
    return before + (now_.sectors[tie / 2].shifts[tie % 2] - before) * share_;
}

float Painter::brightnessIn(const Scenery::Lighting& lighting) const {
    const double change =
        lighting.follows == kNone ? 0 : now_.sectors[lighting.follows].light - startLights_[lighting.follows];
    return brightnessOf(lighting.light + change);
}

std::int32_t Painter::turnOf(std::int32_t picture) const {
    const Run turns = scenery_.pictures[picture].turns;
    std::int32_t period = 0;
    for (std::int32_t i = turns.first; i < turns.end(); ++i) period += scenery_.turns[i].tics;
    std::int32_t left = now_.tic % std::max(1, period);
    for (std::int32_t i = turns.first; i < turns.end(); ++i) {
        if ((left -= scenery_.turns[i].tics) < 0) return scenery_.turns[i].picture;
    }
    return picture;
}

Vertex Painter::vertexOf(std::int32_t picture, float look, const Scenery::Lighting& lighting) const {
    return {.place = picture == kNone ? std::array<float, 4>() : places_[picture],
            .shade = {lighting.tint[0], lighting.tint[1], lighting.tint[2], look},
            .exposure = {brightnessIn(lighting), static_cast<float>(lighting.air), 1},
            .chart = chartIn(lighting)};
}

Vertex Painter::Paint::at(const Float3& position, double u, double v) const {
    Vertex placed = vertex;
    placed.position = position;
    placed.coordinates = {static_cast<float>(u * scale[0] + offset[0]), static_cast<float>(v * scale[1] + offset[1])};
    return placed;
}

Painter::Paint Painter::paintOf(const Scenery::Look& look) const {
    std::int32_t picture = look.picture;
    if (look.flat != kNone && !scenery_.flats.empty()) {
        const std::int32_t texture = now_.sectors[look.flat / 2].textures[look.flat % 2];
        if (texture != startTextures_[look.flat / 2][look.flat % 2]) picture = scenery_.flats[texture];
    }
    if (picture != kNone && scenery_.pictures[picture].thrown != kNone && holds(now_.thrown, look.wall))
        picture = scenery_.pictures[picture].thrown;
    Paint paint{vertexOf(picture == kNone ? kNone : turnOf(picture), look.packed, look.lighting)};
    paint.vertex.normal = look.normal;
    paint.vertex.exposure[2] = look.nearness;
    if (picture == kNone || look.picture == kNone) return paint;

    const Scenery::Picture& shown = scenery_.pictures[picture];
    const Scenery::Picture& meshed = scenery_.pictures[look.picture];
    paint.scale = {meshed.width / shown.width, meshed.height / shown.height};
    const auto [first, last] =
        look.wall != kNone ? wallScrollers_.equal_range(look.wall) : flatScrollers_.equal_range(look.flat);
    for (auto entry = first; entry != last; ++entry) {
        const Vec offset = between(before_.scrolls[entry->second], now_.scrolls[entry->second]);
        paint.offset[0] += static_cast<float>(std::fmod(offset.x / shown.width, 1));
        paint.offset[1] += static_cast<float>(std::fmod(offset.y / shown.height, 1));
    }
    return paint;
}

Painter::Moment Painter::moment() const {
    Moment moment;
    std::vector<double>& numbers = moment.numbers;
    for (std::int32_t i = 0; i < std::ssize(now_.sectors); ++i) {
        const RenderState::Sector& sector = now_.sectors[i];
        numbers.insert(numbers.end(), {shiftOf(tieTo(i, kFloor)), shiftOf(tieTo(i, kCeiling)), sector.light,
                                       1.0 * sector.textures[kFloor], 1.0 * sector.textures[kCeiling]});
    }
    for (std::size_t i = 0; i < now_.scrolls.size(); ++i) {
        const Vec offset = between(before_.scrolls[i], now_.scrolls[i]);
        numbers.insert(numbers.end(), {offset.x, offset.y});
    }
    for (std::int32_t i = 0; i < std::ssize(scenery_.pictures); ++i) {
        if (scenery_.pictures[i].turns.count > 0) numbers.push_back(turnOf(i));
    }
    numbers.insert(numbers.end(), now_.thrown.begin(), now_.thrown.end());
    return moment;
}

void Painter::addPanel(const Scenery::Panel& panel, const Paint& paint) {
    std::array<WallPanel::Line, 8> lines{};
    std::size_t count = 0;
    for (const Run run : {panel.lower, panel.upper}) {
        for (std::int32_t i = run.first; i < run.end(); ++i) {
            const Scenery::Line& line = scenery_.lines[i];
            lines[count++] = {line.from + shiftOf(line.tie), line.to + shiftOf(line.tie)};
        }
    }
    const auto lower = static_cast<std::size_t>(panel.lower.count);
    const WallPanel shape({lines.data(), lower}, {lines.data() + lower, count - lower});
    const auto first = static_cast<std::uint32_t>(surfaces_.vertices.size());
    for (const WallPanel::Corner& corner : shape.corners()) {
        const auto mixed = [&](double from, double to) { return from + (to - from) * corner.along; };
        const double top = mixed(panel.top.from, panel.top.to) + shiftOf(panel.top.tie);
        const Float3 position{static_cast<float>(mixed(panel.x[0], panel.x[1])),
                              static_cast<float>(mixed(panel.y[0], panel.y[1])), static_cast<float>(corner.height)};
        surfaces_.vertices.push_back(
            paint.at(position, mixed(panel.u[0], panel.u[1]), (top - corner.height) / panel.height));
    }
    std::vector<std::uint32_t>& indices = surfaces_.indicesFor(paint.vertex);
    for (std::uint32_t corner = 2; corner < shape.corners().size(); ++corner)
        indices.insert(indices.end(), {first, first + corner - 1, first + corner});
}

std::int32_t Painter::paintSurfaces() {
    Moment now = moment();
    if (painted_ == now) return revision_;
    painted_ = std::move(now);
    surfaces_.clear();
    for (const Scenery::Panel& panel : scenery_.panels) addPanel(panel, paintOf(scenery_.looks[panel.look]));
    for (const Scenery::Sheet& sheet : scenery_.sheets) {
        const Paint paint = paintOf(scenery_.looks[sheet.look]);
        const auto shift = static_cast<float>(shiftOf(sheet.tie));
        const auto first = static_cast<std::uint32_t>(surfaces_.vertices.size());
        for (std::int32_t i = sheet.corners.first; i < sheet.corners.end(); ++i) {
            const auto& [position, u, v] = scenery_.corners[i];
            surfaces_.vertices.push_back(paint.at({position[0], position[1], position[2] + shift}, u, v));
        }
        std::vector<std::uint32_t>& indices = surfaces_.indicesFor(paint.vertex);
        for (std::int32_t i = sheet.indices.first; i < sheet.indices.end(); ++i)
            indices.push_back(first + scenery_.indices[i]);
    }
    return ++revision_;
}

}  // namespace merlon::sim

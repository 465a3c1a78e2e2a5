// What the game does to baked light.
#include "core/sim/painter.h"

namespace merlon::sim {

void Painter::setLight(std::vector<std::int32_t> charts, std::vector<LightStyle> styles) {
    if (charts != scenery_.charts) painted_.reset();
    scenery_.charts = std::move(charts);
    scenery_.styles = std::move(styles);
}

float Painter::chartIn(const Scenery::Lighting& lighting) const {
    return lighting.chart == kNone || scenery_.charts.empty() ? 0 : static_cast<float>(scenery_.charts[lighting.chart]);
}

double Painter::levelOf(const Dimmer& dimmer) const {
    // A door or a gate that has gone this far lets all the light by.
    constexpr double kOpen = 64;
    if (dimmer.kind == Dimmer::kFlicker) return flickerAt(dimmer.id, now_.tic);
    if (dimmer.kind == Dimmer::kDoor && dimmer.id < std::ssize(now_.sectors))
        return std::clamp((shiftOf(tieTo(dimmer.id, kCeiling)) - shiftOf(tieTo(dimmer.id, kFloor))) / kOpen, 0.0, 1.0);
    if (dimmer.kind == Dimmer::kResting) {
        const auto lamp = std::partition_point(scenery_.lamps.begin(), scenery_.lamps.end(),
                                               [&](const Scenery::Lamp& one) { return one.object < dimmer.id; });
        const bool isInPlay = lamp != scenery_.lamps.end() && lamp->object == dimmer.id;
        return isInPlay ? switchOf(*lamp) * (1 - lampNow(*lamp).overBaked) : 0;
    }
    if (dimmer.kind != Dimmer::kLamp && dimmer.kind != Dimmer::kCover) return dimmer.atRest;
    const double whenGone = dimmer.kind == Dimmer::kCover ? 1 : 0;
    if (holds(now_.gone, dimmer.id)) return whenGone;
    const auto live = liveObjects_.find(dimmer.id);
    if (live == liveObjects_.end()) return dimmer.atRest;
    const auto& [number, origin] = live->second;
    if (now_.objects[number].isGone) return whenGone;
    if (dimmer.kind == Dimmer::kLamp) return 1;
    const Transform moved = transformOf(number);
    double farthest = 0;
    for (const Vec& aside : {Vec{kOpen, 0, 0}, Vec{0, kOpen, 0}}) {
        const Vec gone = moved.of(origin + aside) - (origin + aside);
        farthest = std::max(farthest, std::sqrt(gone.dot(gone)));
    }
    return std::min(1.0, farthest / kOpen);
}

std::vector<std::array<float, 4>> Painter::dimming() const {
    auto table = dimmingOf(scenery_.styles, [&](const Dimmer& dimmer) { return levelOf(dimmer); });
    table.insert(table.end(), lampShadows_.entries().begin(), lampShadows_.entries().end());
    return table;
}

}  // namespace merlon::sim

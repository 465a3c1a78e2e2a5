#include "core/sim/lamps.h"

#include <utility>

namespace merlon::sim {
namespace {

double lightOf(const Play& play, Action::Goal goal, std::int32_t sector) {
    if (goal == Action::kZero) return 0;
    double light = goal == Action::kBrightest ? 0 : play.state.sectors[sector].light;
    for (const std::int32_t wall : play.space.openingsOf(sector)) {
        const double other = play.state.sectors[play.space.beyond(wall, sector)].light;
        if (goal == Action::kDarkest) light = std::min(light, other);
        if (goal == Action::kBrightest) light = std::max(light, other);
    }
    return light;
}

void blink(State& state, Lamp& lamp, double& light) {
    constexpr double kFlameStep = 16;
    if (lamp.how.glow == Action::kBurns) {
        light = std::min(lamp.upper, std::max(lamp.lower + kFlameStep, lamp.upper - kFlameStep * state.roll(4)));
        lamp.next = 4;
        return;
    }
    const bool darkens = light != lamp.lower;
    light = darkens ? lamp.lower : lamp.upper;
    if (lamp.how.glow == Action::kStrobes) {
        lamp.next = darkens ? lamp.how.delay : lamp.how.wait;
    } else {
        lamp.next = 1 + (darkens ? state.roll(8) : 64 * state.roll(2));
    }
}

}  // namespace

void startLamps(Play& play, const Action& action) {
    State& state = play.state;
    for (const std::int32_t sector : play.world().targetsOf(action)) {
        SectorState& own = state.sectors[sector];
        const double goal = std::clamp(lightOf(play, action.goal, sector) + action.by, 0.0, 255.0);
        if (action.glow == Action::kSteady) {
            // One that changes nothing is how a lamp is stopped.
            const bool stops = own.hasLamp && action.goal == Action::kHere && action.by == 0;
            if (stops) std::erase_if(state.lamps, [&](const Lamp& lamp) { return lamp.sector == sector; });
            own.hasLamp &= !stops;
            own.light = goal;
            continue;
        }
        if (std::exchange(own.hasLamp, true)) continue;
        Lamp lamp{action, sector, goal, action.lower < 0 ? lightOf(play, Action::kDarkest, sector) : action.lower};
        if (action.glow == Action::kStrobes && lamp.lower == lamp.upper) lamp.lower = 0;
        const double span = action.glow == Action::kFades ? goal - own.light : lamp.lower - lamp.upper;
        if (action.glow == Action::kFades || action.glow == Action::kPulses) {
            lamp.next = action.speed > 0 ? -action.speed : span / std::max(1.0, action.wait);
        } else {
            lamp.next = action.has(Action::kInStep) ? 1 : 1 + state.roll(8);
        }
        state.lamps.push_back(lamp);
    }
}

void stepLamps(Play& play) {
    std::erase_if(play.state.lamps, [&](Lamp& lamp) {
        SectorState& own = play.state.sectors[lamp.sector];
        if (lamp.how.glow == Action::kFades) {
            own.hasLamp = std::abs(lamp.upper - own.light) > std::abs(lamp.next);
            own.light = own.hasLamp ? own.light + lamp.next : lamp.upper;
        } else if (lamp.how.glow == Action::kPulses) {
            const double darkest = std::min(lamp.lower, lamp.upper);
            const double brightest = std::max(lamp.lower, lamp.upper);
            own.light = std::clamp(own.light + lamp.next, darkest, brightest);
            if (own.light == darkest || own.light == brightest) lamp.next = -lamp.next;
        } else if ((lamp.next -= 1) <= 0) {
            blink(play.state, lamp, own.light);
        }
        return !own.hasLamp;
    });
}

}  // namespace merlon::sim

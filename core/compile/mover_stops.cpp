#include "core/compile/mover_stops.h"

#include "core/compile/world_draft.h"
#include "core/sim/traces.h"

namespace merlon {

MoverStops::MoverStops(const sim::CollisionWorld& space, std::int32_t object) {
    const sim::World& world = space.world();
    const sim::LiveObject& own = world.objects[object];
    if (own.movement.tics == 0) return;
    const sim::Vec size = own.high - own.low;
    const sim::Vec top = own.high - sim::Vec{size.x, size.y} * 0.5;
    radius = size.across() / 2 + 2 * world.body.radius;
    stops = {top, top + own.movement.slide};
    for (std::int32_t i = own.path.first; i < own.path.end(); ++i)
        stops.push_back(top + world.waypoints[i].at - own.origin);
    const bool travels = own.path.count > 0 || own.movement.slide != sim::Vec();
    if (!travels || !space.solidOf(object) || std::min(size.x, size.y) < 2 * world.body.radius) return;
    sim::Tracer tracer(space);
    const sim::Vec eye{0, 0, world.body.eye()};
    for (const sim::Vec& stop : stops) {
        for (int degrees = 0; degrees < 360; degrees += 45) {
            const sim::Vec beside = stop + WorldDraft::headingOf(degrees) * radius;
            if (tracer.reach(stop + eye, beside + eye, sim::Wall::kPlayers) > 1)
                landings.push_back(beside + sim::Vec{0, 0, world.body.step});
        }
    }
}

}  // namespace merlon

#include "core/edit/objects/paths.h"

#include "core/base/words.h"
#include "core/edit/objects/objects.h"
#include "core/geometry/shapes.h"
#include "core/level/paths.h"
#include "core/topology/slabs.h"

namespace merlon {

Result<Topology> setPath(const Topology& before, ObjectId id, const std::vector<Point>& points) {
    constexpr double kUnitsASecond = 96;
    constexpr double kHeadHigh = 56;
    const Object& owner = before.level().objects[id];
    if (owner.component(component::kWaypoint)) return Error{tr("a waypoint cannot have a path of its own")};
    if (before.level().depthOf(id) >= kDeepestNesting)
        return Error{tr("objects nest at most %1 deep", kDeepestNesting)};
    Level level = before.level();
    for (const ObjectId old : before.level().withDescendants(pathsIn(before.level())[id])) level.objects.erase(old);
    const Extras* actor = owner.component(component::kActor);
    const double base = poseOf(before, id).position.z();
    double height = base;
    double length = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::optional<Span> span = actor ? spanUnder(before, points[i], height + kHeadHigh) : std::nullopt;
        if (span) height = span->floor + (actor->flag(property::kFlies) ? owner.height : 0);
        length += distance(i == 0 ? owner.at : points[i - 1], points[i]);
        Object waypoint{
            .at = points[i], .height = height - base, .parent = id, .layer = owner.layer, .instance = owner.instance};
        Extras values;
        values.set(property::kOrder, static_cast<std::int64_t>(i) + 1);
        waypoint.setComponent(component::kWaypoint, values);
        level.objects.add(std::move(waypoint));
    }
    if (!actor && !owner.component(component::kMotion) && !points.empty()) {
        Extras motion;
        motion.set(property::kWhen, std::string("always"));
        motion.set(property::kThen, std::string("repeats"));
        motion.set(property::kSeconds, std::clamp(std::round(length / kUnitsASecond), 1.0, 3600.0));
        level.objects.edit(id).setComponent(component::kMotion, motion);
    }
    return before.updated(std::move(level));
}

}  // namespace merlon

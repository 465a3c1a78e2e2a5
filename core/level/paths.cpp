#include "core/level/paths.h"

namespace merlon {

std::map<ObjectId, std::vector<ObjectId>> pathsIn(const Level& level) {
    std::map<ObjectId, std::vector<ObjectId>> paths;
    for (const auto& [id, object] : level.objects) {
        if (object.parent && object.component(component::kWaypoint)) paths[object.parent].push_back(id);
    }
    for (auto& [owner, waypoints] : paths) {
        std::ranges::stable_sort(waypoints, {}, [&](ObjectId id) {
            return level.objects[id].component(component::kWaypoint)->number(property::kOrder);
        });
    }
    return paths;
}

double frontOf(const Object& object) {
    const Extras* model = object.component(component::kModel);
    const Extras* actor = object.component(component::kActor);
    const std::string front = actor ? actor->text(property::kFront) : "";
    if (!model || front == "east") return 0;
    if (front == "west") return 180;
    return (front == "north") != model->flag(property::kMirrored) ? 90 : -90;
}

}  // namespace merlon

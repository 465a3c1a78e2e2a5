#include "core/level/changes.h"

namespace merlon {

Changes Changes::between(const Level& before, const Level& after) {
    const auto differences = []<class Rows>(const Rows& a, const Rows& b) { return Rows::differences(a, b); };
    return {differences(before.vertices, after.vertices),
            differences(before.walls, after.walls),
            differences(before.sides, after.sides),
            differences(before.sectors, after.sectors),
            differences(before.objects, after.objects),
            before.settings != after.settings || before.origin != after.origin,
            differences(before.terrains, after.terrains),
            differences(before.instances, after.instances)};
}

bool Changes::exceed(const Level& before, const Level& after, std::size_t most) {
    const auto count = [most]<class Rows>(const Rows& a, const Rows& b) {
        return Rows::differences(a, b, most + 1).size();
    };
    return count(before.vertices, after.vertices) + count(before.walls, after.walls) +
               count(before.sides, after.sides) + count(before.sectors, after.sectors) +
               count(before.objects, after.objects) >
           most;
}

bool Changes::empty() const {
    return vertices.empty() && walls.empty() && sides.empty() && sectors.empty() && objects.empty() &&
           terrains.empty() && instances.empty() && !header;
}

}  // namespace merlon

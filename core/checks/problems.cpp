#include "core/checks/problems.h"

#include "core/checks/finders.h"
#include "core/topology/queries.h"

namespace merlon {

Point placeOf(const Topology& topology, const Item& item) {
    const Level& level = topology.level();
    if (item.vertex()) return level.vertices[item.vertex()].at;
    if (item.object()) return level.objects[item.object()].at;
    if (item.wall()) return level.segment(item.wall()).middle();
    for (const FaceId id : facesOf(topology, {item.sector()})) return topology.face(id).innerPoint();
    for (const WallSide side : sidesOf(level, {item.sector()})) return level.segment(side).middle();
    return {};
}

std::vector<Problem> findProblems(const Topology& topology, const Assets& assets) {
    std::vector<Problem> problems;
    findGeometryProblems(topology, problems);
    findSurfaceProblems(topology, assets, problems);
    findThingProblems(topology, assets.definitions, problems);
    findActionProblems(topology, assets.definitions, problems);
    findModelProblems(topology, assets, problems);
    findPlayProblems(topology, assets, problems);
    std::stable_sort(problems.begin(), problems.end(), [](const Problem& a, const Problem& b) {
        return std::pair(!a.isError, a.kind) < std::pair(!b.isError, b.kind);
    });
    return problems;
}

}  // namespace merlon

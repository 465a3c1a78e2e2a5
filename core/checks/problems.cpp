#include "core/checks/problems.h"

#include "core/checks/finders.h"
#include "core/checks/near_problems.h"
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
    return NearProblems(topology, assets.definitions).listWith(findFarProblems(topology, assets));
}

std::vector<Problem> findFarProblems(const Topology& topology, const Assets& assets) {
    std::vector<Problem> problems;
    findUnusedVertices(topology, problems);
    findSurfaceProblems(topology, assets, problems);
    findThingProblems(topology, assets.definitions, problems);
    findActionProblems(topology, assets.definitions, problems);
    findModelProblems(topology, assets, problems);
    findPlayProblems(topology, assets, problems);
    findTeleporterProblems(topology, assets.definitions, problems);
    findLimitProblems(topology, assets.definitions, problems);
    for (const std::string& message : assets.modFaults)
        problems.push_back({.kind = Problem::Kind::UnreadableMod, .message = message});
    for (const std::string& message : assets.brokenDefinitions)
        problems.push_back({.kind = Problem::Kind::BrokenDefinitions, .isError = true, .message = message});
    return problems;
}

}  // namespace merlon

#include "core/base/words.h"
#include "core/checks/finders.h"

namespace merlon {
Problem problemOf(const Level& level, const Defect& defect) {
    using Kind = Problem::Kind;
    const std::uint32_t wall = defect.wall.value;
    const auto made = [&](Kind kind, bool isError, std::string message, std::string fix) {
        return Problem{kind, isError, std::move(message), defect.at, {defect.wall}, std::move(fix), defect};
    };
    switch (defect.kind) {
        case Defect::Kind::ZeroLengthWall:
            return made(Kind::ZeroLengthWall, true, tr("Wall %1 has no length", wall), tr("Remove the wall"));
        case Defect::Kind::CrossingWalls:
            return made(Kind::CrossingWalls, true, tr("Wall %1 crosses another without a vertex", wall),
                        tr("Split both walls there"));
        case Defect::Kind::VertexOnWall:
            return made(Kind::VertexOnWall, false, tr("A wall ends on wall %1, which has no vertex there", wall),
                        tr("Split the wall there"));
        case Defect::Kind::OverlappingWalls:
            return made(Kind::OverlappingWalls, true, tr("Wall %1 lies along another", wall), tr("Merge the walls"));
        case Defect::Kind::OverlappingVertices:
            return made(Kind::OverlappingVertices, false, tr("A vertex of wall %1 lies on another", wall),
                        tr("Merge the vertices"));
        case Defect::Kind::NoFrontSide:
            return made(Kind::NoFrontSide, true, tr("Wall %1 has no front side", wall), tr("Make it face its sector"));
        case Defect::Kind::SidesDisagree:
            // A sector on both sides of its own outline is how Doom maps make invisible bridges and deep water.
            if (level.sectorOn({defect.wall, Facing::Front}) == level.sectorOn({defect.wall, Facing::Back})) {
                return made(Kind::SidesDisagree, false,
                            tr("Wall %1 has the same sector on both sides, and stands in another", wall),
                            tr("Give the area to one sector"));
            }
            return made(Kind::SidesDisagree, true,
                        tr("A side of wall %1 names another sector than the walls around it", wall),
                        tr("Give the area to one sector"));
        case Defect::Kind::OpenOutline:
            break;
    }
    const SectorId sector =
        std::min(level.sectorOn({defect.wall, Facing::Front}), level.sectorOn({defect.wall, Facing::Back}));
    const std::string message = sector && !level.walls[defect.wall].isOpening()
                                    ? tr("Sector %1 is not closed at wall %2", sector.value, wall)
                                    : tr("A sector is not closed at wall %1", wall);
    return made(Kind::UnclosedSector, true, message, tr("Close the outline"));
}

void findUnusedVertices(const Topology& topology, std::vector<Problem>& problems) {
    const Level& level = topology.level();

    std::vector<bool> used(level.vertices.nextId().value);
    for (const auto& [id, wall] : level.walls) used[wall.from.value] = used[wall.to.value] = true;
    for (const auto& [id, vertex] : level.vertices) {
        if (used[id.value] || vertex.fromNodes) continue;
        problems.push_back({Problem::Kind::UnusedVertex,
                            /*isError=*/false,
                            tr("No wall uses vertex %1", id.value),
                            vertex.at,
                            {id},
                            tr("Delete the vertex")});
    }
}

}  // namespace merlon

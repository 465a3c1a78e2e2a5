#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/document/document.h"
#include "core/edit/erase.h"
#include "core/edit/fittings.h"
#include "core/edit/grading.h"
#include "core/edit/move.h"
#include "core/edit/properties.h"
#include "core/edit/repair.h"
#include "core/edit/reshape.h"
#include "core/edit/stairs.h"
#include "core/edit/transform.h"
#include "core/scene/facts.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

int between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

/// One of the edits that build on those below; any of them may refuse.
Result<Topology> randomBuilding(const Topology& level, Point at, Point offset, Point other) {
    const GameFacts facts = factsOf(*starterAssets());
    const SectorId sector = level.sectorAt(at);
    const WallSide side = nearestSide(level, at);
    if (!sector) return openSolid(level, level.faceAt(at));
    const Selection chosen =
        between(0, 2) > 0 || !level.sectorAt(other) ? Selection{sector} : Selection{sector, level.sectorAt(other)};
    const Similarity by{at, between(0, 1) == 0, between(0, 1) == 0 ? 1 : between(2, 8) / 4.0,
                        between(0, 1) == 0 ? 90.0 * between(0, 3) : between(0, 359), offset};
    const auto levelOf = [](const auto& made) { return made ? Result<Topology>(made->topology) : made.error(); };
    switch (between(0, 8)) {
        case 0:
            return curveWalls(level, {side}, between(-300, 300), between(2, 9));
        case 1:
            return splitWalls(level, {{side.wall, at}});
        case 2:
            return insetSectors(level, chosen.sectors(), toUnits(offset.x) / 4);
        case 3:
            return mergeSectors(level, chosen.sectors());
        case 4:
            return levelOf(buildStair(level, Stair::toward({at, at + offset}, other)));
        case 5:
            return levelOf(transformSelection(level, chosen, by, facts, true));
        case 6:
            return cutOut(level, chosen);
        case 7:
            return separateFaces(level, facesOf(level, {sector}));
        default:
            return levelOf(pasteFragment(level, copyOf(level, chosen), by, facts));
    }
}

/// An edit of any kind within `reach` of the centre, on multiples of `step`.
Topology randomEdit(const Topology& level, Point centre, int reach, int step) {
    const auto offset = [&](int most) {
        return pointAt(step * between(-most / step, most / step), step * between(-most / step, most / step));
    };
    const Point at = centre + offset(reach);
    const SectorId sector = level.sectorAt(at);
    const WallId wall = nearestSide(level, at).wall;
    const int choice = between(0, 19);
    if (choice > 11) {
        const Result<Topology> built = randomBuilding(level, at, offset(reach / 2), centre + offset(reach));
        return built ? *built : level;
    }
    if (choice == 0 && sector) return deleteSectors(level, {sector});
    if (choice == 1 && wall) return must(deleteWalls(level, {wall}));
    if (choice == 2 && wall) return must(deleteVertices(level, {level.level().walls[wall].from}));
    if (choice == 3 && sector) return must(raiseFlats(level, {Item(sector, FlatKind::Floor)}, 8));
    if (choice == 4 && sector) return must(moveBy(level, cargoOf(level, {sector}), offset(reach)));
    if (choice == 5 && wall) return must(moveBy(level, cargoOf(level, {wall}), offset(reach)));
    if (choice == 6 || choice == 7)
        return must(moveBy(level, cargoIn(level.level(), Box::of(at, centre + offset(reach))), offset(reach / 2)));
    Stroke stroke{{at}, between(0, 2) > 0};
    for (int more = between(1, 4); more > 0; --more) stroke.points.push_back(centre + offset(reach));
    return must(drawWalls(level, stroke));
}

void editAtRandom(const Level& start, int reach, int step, bool onLattice) {
    Document document(start);
    Scene scene(document.shown(), starterAssets());
    document.observe([&](const Document::Notice&) { scene.update(document.shown()); });
    std::vector<Level> states{start};
    for (int count = 0; count < 12; ++count) {
        document.preview(randomEdit(document.committed(), {}, reach, step));
        document.record("edit", randomEdit(document.committed(), {}, reach, step));
        states.push_back(document.level());
        RC_ASSERT(flawsOf(document.committed()) == std::vector<std::string>());
        RC_ASSERT(staleness(scene) == "");
        for (const auto& [id, vertex] : document.level().vertices)
            RC_ASSERT(!onLattice || rounded(vertex.at, kUnit) == vertex.at);
    }
    for (; !states.empty(); states.pop_back(), document.undo()) {
        RC_ASSERT(document.level() == states.back());
        RC_ASSERT(staleness(scene) == "");
    }
    RC_ASSERT(!document.modified());
}

Level startingRoom(double reach) {
    Level level;
    addPath(level, corners(-reach, -reach, reach, reach), true, level.sectors.add(level.defaultSector()));
    level.objects.add(newThing(level, kPlayerStart, {}));
    return level;
}

RC_GTEST_PROP(RandomEdits, OnAGridWhereWallsOftenCoincide, ()) { editAtRandom(startingRoom(64), 96, 32, true); }

RC_GTEST_PROP(RandomEdits, CrowdedIntoAFewLatticeCells, ()) { editAtRandom(startingRoom(6), 8, 1, true); }

RC_GTEST_PROP(RandomEdits, AtAnyAngle, ()) { editAtRandom(startingRoom(400), 500, 1, true); }

RC_GTEST_PROP(RandomEdits, AmongVerticesOffTheLattice, ()) {
    Level level = startingRoom(10.3);
    const auto near = [](int x, int y) { return pointAt(x + between(0, 99) / 100.0, y + between(0, 99) / 100.0); };
    for (int x = -9; x < 8; x += 4)
        addPath(level, {near(x, -3), near(x + 1, 4), near(x + 2, -3)}, true, level.sectors.add(level.defaultSector()),
                SectorId(0));
    editAtRandom(level, 12, 1, false);
}

RC_GTEST_PROP(RandomEdits, AddNoDefectToARealMap, ()) {
    static const Topology map(must(openLevel(findFreedoom("MAP01"), {"MAP01"})));
    static const std::size_t defects = findDefects(map).size();
    const Point centre = map.level().segment(WallId(between(0, static_cast<int>(map.level().walls.size()) - 1))).from;
    Topology level = map;
    for (int count = 0; count < 3; ++count) level = randomEdit(level, centre, 96, between(0, 1) == 0 ? 1 : 8);
    RC_ASSERT(findDefects(level).size() <= defects);
}

}  // namespace
}  // namespace merlon

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <deque>

#include "core/checks/near_problems.h"
#include "core/edit/build/doors_and_lifts.h"
#include "core/edit/build/grading.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/build/stairs.h"
#include "core/edit/build/transform.h"
#include "core/edit/houses/houses.h"
#include "core/edit/houses/openings.h"
#include "core/edit/houses/roofs.h"
#include "core/edit/kernel/erase.h"
#include "core/edit/kernel/move.h"
#include "core/edit/kernel/repair.h"
#include "core/edit/slabs/slabs.h"
#include "core/edit/slabs/water.h"
#include "core/editor/document.h"
#include "core/formats/merlon/level_file.h"
#include "core/geometry/shapes.h"
#include "core/scene/facts.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

/// Every number that has been drawn, and those that are to be drawn again before any new one.
std::deque<int> drawn;
std::deque<int> repeated;

int between(int low, int high) {
    if (repeated.empty()) return drawn.emplace_back(*rc::gen::resize(100, rc::gen::inRange(low, high + 1)));
    const int number = repeated.front();
    repeated.pop_front();
    return number;
}

/// The edit's result. It may refuse for one reason alone, and the level then stays.
Topology unlessActionsMeet(const Topology& level, Result<Topology> edit) {
    return errorOf(edit).starts_with("two walls with actions") ? level : must(std::move(edit));
}

/// Whether the last random edit was one that can carry a sector far from where it was.
bool movedFar = false;
/// The wall that it was aimed at. In solid ground, the nearest may be a long way off.
Box aimedAt;

constexpr int kBuildingKinds = 9;
/// For each kind of building edit, how often it was tried and how often it was not refused.
struct Tally {
    int tried = 0;
    int worked = 0;
};
std::array<Tally, kBuildingKinds> tallies;

/// One of the edits that build on those below; any of them may refuse.
Result<Topology> building(int choice, const Topology& level, Point at, Point offset, Point other) {
    const GameFacts facts = factsOf(*starterAssets());
    const SectorId sector = level.sectorAt(at);
    const WallSide side = nearestSide(level, at);
    const Selection chosen =
        between(0, 2) > 0 || !level.sectorAt(other) ? Selection{sector} : Selection{sector, level.sectorAt(other)};
    const Similarity by{at, between(0, 1) == 0, between(0, 1) == 0 ? 1 : between(2, 8) / 4.0,
                        between(0, 1) == 0 ? 90.0 * between(0, 3) : between(0, 359), offset};
    const auto levelOf = [](const auto& made) { return made ? Result<Topology>(made->topology) : made.error(); };
    RC_LOG() << "building " << choice << '\n';
    movedFar = choice == 0 || choice == 4 || choice == 5 || choice == 8;
    switch (choice) {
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
            return levelOf(transformSelection(level, chosen, by, facts, /*lockTextures=*/true));
        case 6:
            return cutOut(level, chosen);
        case 7:
            return separateFaces(level, facesOf(level, {sector}));
        default:
            return levelOf(pasteFragment(level, copyOf(level, chosen), by, facts));
    }
}

/// The level as it was, when the edit refuses.
Topology randomBuilding(const Topology& level, Point at, Point offset, Point other) {
    if (!level.sectorAt(at)) {
        const Result<Topology> opened = openSolid(level, level.faceAt(at));
        return opened ? *opened : level;
    }
    const int choice = between(0, kBuildingKinds - 1);
    const Result<Topology> built = building(choice, level, at, offset, other);
    ++tallies.at(choice).tried;
    tallies.at(choice).worked += bool(built);
    return built ? *built : level;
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
    RC_LOG() << "edit " << choice << " at " << pointText(at) << '\n';
    movedFar = choice == 4;
    aimedAt = wall ? level.level().segment(wall).box() : Box();
    if (choice > 11) return randomBuilding(level, at, offset(reach / 2), centre + offset(reach));
    if (choice == 0 && sector) return deleteSectors(level, {sector});
    if (choice == 1 && wall) return must(deleteWalls(level, {wall}));
    if (choice == 2 && wall) return unlessActionsMeet(level, deleteVertices(level, {level.level().walls[wall].from}));
    if (choice == 3 && sector) return must(raiseFlats(level, {Item(sector, FlatKind::Floor)}, 8));
    if (choice == 4 && sector) return unlessActionsMeet(level, moveBy(level, cargoOf(level, {sector}), offset(reach)));
    if (choice == 5 && wall) return unlessActionsMeet(level, moveBy(level, cargoOf(level, {wall}), offset(reach)));
    if (choice == 6 || choice == 7)
        return unlessActionsMeet(level,
                                 moveBy(level, cargoIn(level, Box::of(at, centre + offset(reach))), offset(reach / 2)));
    Stroke stroke{{at}, between(0, 2) > 0};
    for (int more = between(1, 4); more > 0; --more) stroke.points.push_back(centre + offset(reach));
    return unlessActionsMeet(level, drawWalls(level, stroke));
}

/// An edit of slabs or houses, or half the time one of the others among them. The level stays when it is refused.
Topology randomEditAmongSlabs(const Topology& level, Point centre, int reach, int step) {
    const int choice = between(0, 23);
    if (choice > 11) return randomEdit(level, centre, reach, step);
    const auto somewhere = [&] {
        return centre +
               pointAt(step * between(-reach / step, reach / step), step * between(-reach / step, reach / step));
    };
    const GameFacts facts = factsOf(*starterAssets());
    const Point at = somewhere();
    const Shape shape{{at, somewhere(), somewhere()}};
    const double height = 8 * between(0, 14);
    const SectorId sector = level.sectorAt(at);
    RC_LOG() << "slab edit " << choice << " at " << pointText(at) << '\n';
    if (!sector) return level;
    const auto kept = [&](const auto& made) { return made ? made->topology : level; };
    const auto orSame = [&](const Result<Topology>& made) { return made ? *made : level; };
    const std::vector<SectorId>& slabs = *level.level().sectors[sector].slabs;
    if (choice < 2 || (choice < 6 && slabs.empty()))
        return kept(laySlab(level, shape, newSlab(level.level(), Slab::Kind::Solid, height, height + 8, facts)));
    const Similarity by{at, between(0, 1) == 0, 1, 45.0 * between(0, 7), somewhere() - at};
    switch (choice) {
        case 2:
            return orSame(cutHole(level, shape, height, height + 64));
        case 3:
            return orSame(deleteSlabs(level, {slabs.back()}));
        case 4:
            return kept(transformSelection(level, {slabs.back()}, by, facts, /*lockTextures=*/true));
        case 5:
            return kept(pasteFragment(level, copyOf(level, {slabs.back()}), by, facts));
        case 6:
            return kept(fillWithWater(level, at, height, facts));
        case 7:
            return kept(drawThickWall(level, shape[0], kWallThickness, height));
        case 8:
            return kept(addStorey(level, {sector}));
        case 9:
            return orSame(putRoof(level, {sector}, {static_cast<Roof>(between(0, 3))}, facts));
        case 10:
            return orSame(
                cutOpening(level, nearestSide(level, at), at, height, static_cast<Opening>(between(0, 4)), facts));
        default:
            return orSame(addBattlements(level, parapetsOf(level, {sector})));
    }
}

bool isFresh(const NearProblems& kept) {
    return kept.listWith({}) == NearProblems(kept.topology(), starterAssets()->definitions).listWith({});
}

void editAtRandom(const Level& start, int reach, int step, bool onLattice, decltype(&randomEdit) edit = randomEdit) {
    Document document(start);
    Scene scene(document.shown(), starterAssets());
    NearProblems problems(document.shown(), starterAssets()->definitions);
    const Connection following = document.levelChanged.connect([&] {
        scene.update(document.shown());
        problems.update(document.shown());
    });
    std::vector<Level> states{start};
    for (int count = 0; count < 12; ++count) {
        document.preview(edit(document.committed(), {}, reach, step));
        document.record("edit", edit(document.committed(), {}, reach, step));
        states.push_back(document.level());
        RC_ASSERT(flawsOf(document.committed()) == std::vector<std::string>());
        RC_ASSERT(staleness(scene) == "");
        RC_ASSERT(isFresh(problems));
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
    addPath(level, corners(-reach, -reach, reach, reach), /*closed=*/true, level.sectors.add(level.defaultSector()));
    level.objects.add(newThing(level, kPlayerStart, {}));
    return level;
}

RC_GTEST_PROP(RandomEdits, OnAGridWhereWallsOftenCoincide, ()) {
    editAtRandom(startingRoom(64), 96, 32, /*onLattice=*/true);
}

RC_GTEST_PROP(RandomEdits, CrowdedIntoAFewLatticeCells, ()) { editAtRandom(startingRoom(6), 8, 1, /*onLattice=*/true); }

RC_GTEST_PROP(RandomEdits, AmongSlabs, ()) {
    const Topology start = edited(Topology(startingRoom(96)), {"{'op':'add-slab','at':[0,0],'bottom':64,'top':72}"});
    editAtRandom(start.level(), 96, between(0, 1) == 0 ? 1 : 32, /*onLattice=*/true, randomEditAmongSlabs);
}

RC_GTEST_PROP(RandomEdits, AroundAHouse, ()) {
    static const Topology start =
        edited(Topology(startingRoom(256)), {"{'op':'set-sector','at':[0,0],'ceiling':512,'ceiling-texture':'F_SKY1'}",
                                             drawBox(-128, -128, 128, 128), "{'op':'make-house','at':[0,0]}"});
    editAtRandom(start.level(), 160, between(0, 1) == 0 ? 1 : 16, /*onLattice=*/true, randomEditAmongSlabs);
}

// An edit that refuses breaks nothing, so the properties prove something only while most edits go through.
TEST(RandomEdits, AtAnyAngleAndFewAreRefused) {
    tallies = {};
    ASSERT_TRUE(rc::check([] { editAtRandom(startingRoom(400), 500, 1, true); }));
    for (int kind = 0; kind < kBuildingKinds; ++kind) {
        const auto [tried, worked] = tallies.at(kind);
        EXPECT_GE(tried, 10) << "building edit " << kind;
        EXPECT_GE(worked, 0.75 * tried) << "building edit " << kind;
    }
}

RC_GTEST_PROP(RandomEdits, AmongVerticesOffTheLattice, ()) {
    Level level = startingRoom(10.3);
    const auto near = [](int x, int y) { return pointAt(x + between(0, 99) / 100.0, y + between(0, 99) / 100.0); };
    for (int x = -9; x < 8; x += 4)
        addPath(level, {near(x, -3), near(x + 1, 4), near(x + 2, -3)}, /*closed=*/true,
                level.sectors.add(level.defaultSector()), SectorId(0));
    editAtRandom(level, 12, 1, /*onLattice=*/false);
}

RC_GTEST_PROP(RandomEdits, GiveTheSameLevelWhetherOrNotItWasSavedBetweenThem, ()) {
    Topology level(startingRoom(64));
    for (int count = 0; count < 24; ++count) {
        const Topology reopened(level.level());
        drawn.clear();
        repeated.clear();
        level = randomEdit(level, {}, 96, 32);
        repeated = drawn;
        const Level other = randomEdit(reopened, {}, 96, 32).level();
        repeated.clear();
        RC_ASSERT(writeLevelFile(other) == writeLevelFile(level.level()));
    }
}

RC_GTEST_PROP(RandomEdits, AnInsetOrOutsetGrowsNoSpike, ()) {
    std::vector<Point> outline;
    for (int degrees = 0; degrees < 360; degrees += between(1, 40))
        outline.push_back(pointToward({}, -degrees, between(0, 1) == 0 ? 200 : between(100, 210)));
    const int by = between(-24, 24);
    for (const Point point : offsetOutline(outline, by)) {
        double nearest = 1e9;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Segment edge{outline[i], outline[(i + 1) % outline.size()]};
            nearest = std::min(nearest, distance(point, edge.nearest(point)));
        }
        RC_ASSERT(nearest <= 3 * std::abs(by) + 0.01);
    }
}

/// The places of the walls and vertices that differ, and of the walls whose sides do, in either level.
std::vector<Box> changedPlaces(const Topology& before, const Topology& after) {
    const Changes changes = Changes::between(before.level(), after.level());
    std::vector<Box> places;
    for (const Topology* either : {&before, &after}) {
        const Level& level = either->level();
        for (const auto& walls : {either->wallsMovedBy(changes), level.wallsUsing(changes.sides),
                                  level.wallsUsing(level.sidesNaming(changes.sectors))}) {
            for (const WallId id : walls) {
                if (level.walls.contains(id)) places.push_back(level.segment(id).box());
            }
        }
        for (const ObjectId id : changes.objects) {
            if (level.objects.contains(id)) places.push_back(Box::around(level.objects[id].at, 0));
        }
    }
    return places;
}

/// Around the faces that an edit there might touch, and around the rest of their sectors.
Box surroundingsOf(const Topology& level, Box box) {
    std::vector<SectorId> sectors;
    for (const FaceId id : level.facesNear(box)) {
        box.add(level.face(id).rings[0]->box);
        sectors.push_back(level.face(id).sector);
    }
    for (const WallSide side : sidesOf(level.level(), sectors)) box.add(level.level().segment(side).box());
    return box;
}

std::size_t defectsNear(const Topology& level, const std::vector<Box>& places) {
    Box box;
    for (const Box& place : places) box.add(place);
    std::vector<Defect> defects;
    level.walls().touching(box, [&](WallId id, const Segment&) { addWallDefects(level, id, defects); });
    for (const auto& [id, face] : level.faces()) addFaceDefects(*face, defects);
    tidyDefects(defects);
    std::erase_if(defects, [&](const Defect& defect) {
        return defect.kind < Defect::Kind::OpenOutline && !box.contains(defect.at);
    });
    return defects.size();
}

// Five edits a case. ./dev soak runs 20,000 cases, over every map of Freedoom 2.
RC_GTEST_PROP(RandomEdits, AddNoDefectToARealMapAndChangeNothingFarOff, ()) {
    static std::map<std::string, Topology> maps;
    const int number = qEnvironmentVariableIsSet("MERLON_SOAK") ? between(1, 32) : 1;
    const std::string name = (number < 10 ? "MAP0" : "MAP") + std::to_string(number);
    if (!maps.contains(name)) maps[name] = Topology(must(openLevel(findFreedoom(name), {name})));
    Topology level = maps[name];
    const Point centre =
        level.level().segment(WallId(between(0, static_cast<int>(level.level().walls.size()) - 1))).from;
    for (int count = 0; count < 5; ++count) {
        const Topology after = randomEdit(level, centre, 96, between(0, 1) == 0 ? 1 : 8);
        const std::vector<Box> places = changedPlaces(level, after);
        RC_ASSERT(defectsNear(after, places) <= defectsNear(level, places));
        // The edits may double what they take in size and turn it about the centre, and it lands on other faces there.
        Box aim = Box::around(centre, 320 * kUnit);
        aim.add(aimedAt.grown(96 * kUnit));
        const Box taken = surroundingsOf(level, aim);
        const double reach = taken.empty() ? 0 : 2 * distance(taken.min, taken.max);
        Box near = taken;
        if (movedFar) near.add(Box::around(centre, toFixed(reach)));
        // An inset may go outwards, past every face, by up to 12 units, and 36 at a sharp corner.
        const Box reached = near.grown(48 * kUnit);
        near = surroundingsOf(level, reached);
        // A short wall may close off a large piece of the outside, which is then a face.
        for (const FaceId id : after.facesNear(reached)) {
            const Face& face = after.face(id);
            if (!near.contains(face.rings[0]->box) && level.faceAt(face.innerPoint()) == Topology::kOutside)
                near.add(face.rings[0]->box);
        }
        for (const Box& place : places) {
            if (place.touches(near)) continue;
            RC_FAIL(name + ": a change at " + pointText(place.min) + " to " + pointText(place.max) + " is outside " +
                    pointText(near.min) + " to " + pointText(near.max));
        }
        level = after;
    }
}

RC_GTEST_PROP(RandomEdits, AddNoDefectAmongTricksAndCrossingWalls, ()) {
    Level start = startingRoom(128);
    const SectorId room(0);
    for (int count = between(1, 3); count > 0; --count) {
        const SectorId own = start.sectors.add(start.defaultSector());
        const double x = 8 * between(-15, 6) + count, y = 8 * between(-15, 6) + count;
        addPath(start, corners(x, y, x + 8 * between(2, 8), y + 8 * between(2, 8)), /*closed=*/true, own,
                between(0, 1) == 0 ? own : room);
    }
    Topology level(start);
    for (int count = 0; count < 6; ++count) {
        const Topology after = randomEdit(level, {}, 128, between(0, 1) == 0 ? 1 : 8);
        RC_LOG() << testing::PrintToString(findDefects(level)) << " to " << testing::PrintToString(findDefects(after))
                 << '\n';
        RC_ASSERT(findDefects(after).size() <= findDefects(level).size());
        level = after;
    }
}

RC_GTEST_PROP(RandomEdits, KeepARealMapsProblemsAndMeshesFresh, ()) {
    static const Scene map(Topology(must(openLevel(findFreedoom("MAP01"), {"MAP01"}))), starterAssets());
    static const NearProblems found(map.topology(), starterAssets()->definitions);
    Scene scene = map;
    NearProblems problems = found;
    const Level& level = map.topology().level();
    const Point centre = level.objects[ObjectId(between(0, static_cast<int>(level.objects.size()) - 1))].at;
    for (int count = 0; count < 4; ++count) {
        scene.update(randomEdit(scene.topology(), centre, 96, 8));
        problems.update(scene.topology());
    }
    RC_ASSERT(isFresh(problems));
    RC_ASSERT(staleness(scene) == "");
}

}  // namespace
}  // namespace merlon

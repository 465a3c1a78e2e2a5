#include "core/checks/problems.h"

#include <gmock/gmock.h>

#include "core/edit/build/properties.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

std::set<std::string> kindsOf(const std::vector<Problem>& problems) {
    std::set<std::string> kinds;
    for (const Problem& problem : problems) kinds.emplace(problem.kindName());
    return kinds;
}

Topology playable(std::vector<std::string> operations = {}) {
    operations.insert(operations.begin(), "{'op':'place','thing':1,'at':[32,224]}");
    return room(operations);
}

Topology broken(const std::function<void(Level&)>& harm, const Topology& start = playable()) {
    Level level = start.level();
    harm(level);
    return Topology(level);
}

/// Expects that kind of problem and no other, and none once it is fixed. Returns the fixed level.
Topology expectFixed(const std::string& kind, const Topology& level) {
    const std::vector<Problem> problems = findProblems(level, *starterAssets());
    EXPECT_THAT(kindsOf(problems), ElementsAre(kind));
    Topology fixed = must(fixProblems(level, *starterAssets(), problems));
    EXPECT_THAT(kindsOf(findProblems(fixed, *starterAssets())), IsEmpty()) << kind;
    return fixed;
}

TEST(Problems, ASoundLevelHasNone) { EXPECT_THAT(findProblems(playable(), *starterAssets()), IsEmpty()); }

TEST(Problems, AMissingWallIsPutBack) {
    const Topology fixed = expectFixed("unclosed-sector", broken([](Level& level) {
                                           level.sides.erase(level.walls[WallId(2)].front);
                                           level.walls.erase(WallId(2));
                                       }));
    EXPECT_THAT(floorAreas(fixed), ElementsAre(Pair(0, 256 * 256)));
    EXPECT_THAT(flawsOf(fixed), IsEmpty());
}

TEST(Problems, SidesThatDisagreeGoToTheSectorWithMostOfTheFace) {
    const Topology fixed = expectFixed(
        "sides-disagree",
        broken([](Level& level) { level.sides.edit(SideId(0)).sector = level.sectors.add(level.defaultSector()); }));
    EXPECT_EQ(fixed.level().sectors.size(), 1U);
}

TEST(Problems, TangledWallsAreSplitAndWelded) {
    const auto with = [](const std::vector<std::vector<Point>>& paths) {
        return broken([&](Level& level) {
            for (const std::vector<Point>& path : paths)
                addPath(level, path, /*closed=*/false, SectorId(0), SectorId(0));
        });
    };
    const std::vector across{pointAt(100, 100), pointAt(200, 100)};
    EXPECT_EQ(expectFixed("crossing-walls", with({across, {pointAt(150, 50), pointAt(151, 150)}})).level().walls.size(),
              8U);
    EXPECT_EQ(
        expectFixed("overlapping-walls", with({across, {pointAt(150, 100), pointAt(220, 100)}})).level().walls.size(),
        7U);
    EXPECT_EQ(
        expectFixed("vertex-on-wall", with({across, {pointAt(150, 100), pointAt(150, 150)}})).level().walls.size(), 7U);
    EXPECT_EQ(expectFixed("overlapping-vertices", broken([](Level& level) {
                              level.walls.edit(WallId(0)).to = level.vertices.add({level.segment(WallId(0)).to});
                          }))
                  .level()
                  .vertices.size(),
              4U);
    EXPECT_EQ(expectFixed("zero-length-wall", with({{pointAt(9, 9), pointAt(9, 9)}})).level().walls.size(), 4U);
    EXPECT_EQ(expectFixed("unused-vertex", broken([](Level& level) { level.vertices.add({pointAt(9, 9)}); }))
                  .level()
                  .vertices.size(),
              4U);
}

TEST(Problems, SurfacesAreFoundAndFixed) {
    expectFixed("missing-texture", playable({"{'op':'set-wall','at':[1,9],'middle':'-'}"}));
    expectFixed("unknown-texture", playable({"{'op':'set-sector','at':[9,9],'floor-texture':'NOSUCH'}"}));
    expectFixed("floor-above-ceiling",
                playable({drawBox(128, 0, 192, 64), "{'op':'set-sector','at':[150,9],'floor':200}"}));
}

TEST(Problems, TricksOfTheTradeAreNoErrors) {
    const Topology bridge = broken([](Level& level) {
        const SectorId hidden = level.sectors.add(level.defaultSector());
        addPath(level, corners(64, 64, 128, 128), /*closed=*/true, hidden, hidden);
    });
    const std::vector<Problem> problems = findProblems(bridge, *starterAssets());
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_FALSE(problems[0].isError);
    const Topology tunnel = playable({drawBox(256, 0, 320, 8), "{'op':'set-sector','at':[300,4],'ceiling':0}",
                                      "{'op':'set-wall','at':[300,1],'middle':'-'}"});
    EXPECT_THAT(findProblems(tunnel, *starterAssets()), IsEmpty());
    EXPECT_THAT(kindsOf(findProblems(edited(tunnel, {"{'op':'set-wall','at':[255,4],'special':1}",
                                                     "{'op':'set-sector','at':[300,4],'tag':3}"}),
                                     *starterAssets())),
                ElementsAre("missing-texture"));
}

TEST(Problems, ThingsAreMovedToTheNearestFreePlace) {
    const auto imp = [](const Topology& level) { return level.level().objects[ObjectId(1)].at; };
    EXPECT_EQ(imp(expectFixed("thing-stuck", playable({"{'op':'place','thing':3001,'at':[4,64]}"}))), pointAt(24, 64));
    EXPECT_EQ(imp(expectFixed("thing-outside", playable({"{'op':'place','thing':3001,'at':[300,64]}"}))),
              pointAt(232, 64));
    expectFixed("thing-stuck", playable({"{'op':'place','thing':3001,'at':[40,220]}"}));
    expectFixed("thing-stuck", playable({drawBox(128, 0, 256, 128), "{'op':'set-sector','at':[150,9],'ceiling':40}",
                                         "{'op':'place','thing':3001,'at':[190,64]}"}));
    EXPECT_THAT(
        findProblems(playable({"{'op':'place','thing':3001,'at':[20,64]}", "{'op':'place','thing':2014,'at':[2,9]}"}),
                     *starterAssets()),
        IsEmpty());
    expectFixed("no-player-start", room());
}

TEST(Problems, AThingIsNotOutsideOnTilesNorAmongModelsThatAreAllTheLevel) {
    const auto isOutside = [](const Topology& level, const std::string& ground) {
        const Topology placed = edited(level, {ground, "{'op':'place','thing':5,'at':[900,64]}"});
        return kindsOf(findProblems(placed, *starterAssets())).contains("thing-outside");
    };
    const std::string crate = "{'op':'place','model':':/kit/crate.obj','at':[5000,64]}";
    EXPECT_FALSE(isOutside(Topology(), crate));
    EXPECT_TRUE(isOutside(playable(), crate));
    EXPECT_FALSE(isOutside(playable(), "{'op':'paint-tiles','model':':/kit/floor.obj','at':[[832,64,0]]}"));
    EXPECT_TRUE(isOutside(playable(), "{'op':'paint-tiles','model':':/kit/floor.obj','at':[[1344,64,0]]}"));
}

TEST(Problems, NumbersThatMeanNothingOrMoveNothingAreFound) {
    // They may mean something to a mod that Merlon has not been given, so no fix takes them away.
    for (const auto& [kind, operation] : {std::pair("unknown-type", "{'op':'place','thing':4321,'at':[99,99]}"),
                                          {"unknown-action", "{'op':'set-wall','at':[1,9],'special':999}"},
                                          {"unknown-effect", "{'op':'set-sector','at':[9,9],'special':30}"}}) {
        const Topology level = playable({operation});
        const std::vector<Problem> problems = findProblems(level, *starterAssets());
        EXPECT_THAT(kindsOf(problems), ElementsAre(kind));
        EXPECT_TRUE(must(fixProblems(level, *starterAssets(), problems)).level() == level.level()) << kind;
    }
    expectFixed("action-without-target", playable({"{'op':'set-wall','at':[1,9],'special':62,'tag':5}"}));
    expectFixed("action-without-target", playable({"{'op':'set-wall','at':[1,9],'special':1}"}));
    EXPECT_THAT(findProblems(playable({"{'op':'set-wall','at':[1,9],'special':24578,'tag':5}",
                                       "{'op':'set-sector','at':[9,9],'tag':5,'special':129}"}),
                             *starterAssets()),
                IsEmpty());
}

TEST(Problems, FreedoomsFirstMapHasNoErrorAndItsTwentiethHasRealOnes) {
    const auto errorsIn = [](const Topology& level) {
        std::vector<Problem> problems = findProblems(level, *starterAssets());
        std::erase_if(problems, [](const Problem& problem) { return !problem.isError; });
        return problems;
    };
    EXPECT_THAT(errorsIn(Topology(must(openLevel(findFreedoom("MAP01"), {"MAP01"})))), IsEmpty());
    const Topology twentieth(must(openLevel(findFreedoom("MAP20"), {"MAP20"})));
    EXPECT_THAT(kindsOf(errorsIn(twentieth)), ElementsAre("crossing-walls"));
    EXPECT_THAT(errorsIn(must(fixProblems(twentieth, *starterAssets(), errorsIn(twentieth)))), IsEmpty());
}

}  // namespace

}  // namespace merlon

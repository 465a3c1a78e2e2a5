#include <gmock/gmock.h>

#include "core/compile/reach.h"
#include "core/editor/card.h"
#include "core/editor/commands/selection_commands.h"
#include "core/editor/viewpoints.h"
#include "core/game/statistics.h"
#include "core/scene/picking.h"
#include "core/storage/doom_game.h"
#include "core/topology/sound.h"
#include "tests/support/games.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Reading : public InAWorkspace {
protected:
    /// Four rooms in a row, 256 wide each.
    void openRow(const std::vector<std::string>& more) {
        std::vector<std::string> operations{"{'op':'grid','box':[0,0,1024,256],'columns':4,'rows':1}",
                                            "{'op':'place','thing':1,'at':[32,32]}"};
        operations.insert(operations.end(), more.begin(), more.end());
        const Level row = levelFor({.game = "boom"}, operations).level();
        workspace.open(row, assetsOf(row));
    }

    [[nodiscard]] SectorId roomNumber(int number) const { return shown().sectorAt(pointAt(256 * number + 128, 128)); }
};

TEST_F(Reading, SoundPassesOneFlaggedWallButNotTwoNorAShutDoor) {
    openRow({"{'op':'set-wall','at':[[511,9],[767,9]],'blocksound':true}"});
    const SoundSpread spread = soundSpreadFrom(level(), roomNumber(0));
    EXPECT_EQ(spread.isMuffled,
              (std::map<SectorId, bool>{{roomNumber(0), false}, {roomNumber(1), false}, {roomNumber(2), true}}));
    EXPECT_THAT(spread.stops, ElementsAre(sideAt(shown(), 767, 9).wall));
    openRow({"{'op':'make-door','at':[300,9]}"});
    EXPECT_EQ(soundSpreadFrom(level(), roomNumber(0)).isMuffled.size(), 1U);
}

TEST_F(Reading, EachKeyOpensItsOwnStage) {
    openRow({"{'op':'set-sector','at':[[300,9],[800,9]],'ceiling':0}", "{'op':'set-sector','at':[300,9],'tag':1}",
             "{'op':'set-sector','at':[800,9],'tag':2}", "{'op':'set-wall','at':[1,128],'special':133,'tag':1}",
             "{'op':'set-wall','at':[128,1],'special':135,'tag':2}", "{'op':'place','thing':5,'at':[128,128]}",
             "{'op':'place','thing':13,'at':[640,128]}"});
    const std::vector<ReachStage> stages = reachByKeys(shown(), workspace.view.assets());
    ASSERT_EQ(stages.size(), 3U);
    EXPECT_EQ(stages[0].faces.size(), 1U);
    EXPECT_THAT(stages[1].keys, ElementsAre("blue key"));
    EXPECT_EQ(stages[1].faces.size(), 2U);
    EXPECT_THAT(stages[2].faces, ElementsAre(shown().faceAt(pointAt(900, 9))));
}

TEST_F(Reading, StatisticsAndFiltersGoBySkillAndMode) {
    openRow({"{'op':'place','thing':3001,'at':[128,128]}", "{'op':'place','thing':9,'at':[384,128]}",
             "{'op':'place','thing':2012,'at':[640,128]}",
             "{'op':'set-object','at':[384,128],'flags':['skill4','skill5','single']}",
             "{'op':'set-object','at':[640,128],'flags':['skill2','skill3','skill4','coop']}",
             "{'op':'set-sector','at':[9,9],'special':9}", "{'op':'set-sector','at':[300,9],'special':129}"});
    const Statistics single = statisticsOf(level(), workspace.view.assets().definitions, ThingFilter::Mode::Single);
    EXPECT_THAT(single.monsters, ElementsAre(1, 1, 2));
    EXPECT_THAT(single.monstersHealth, ElementsAre(60, 60, 90));
    EXPECT_THAT(single.supplies.at("Shells"), ElementsAre(0, 0, 4));
    EXPECT_FALSE(single.supplies.contains("Health"));
    EXPECT_EQ(single.secrets, 2);

    selectAll(workspace);
    filterThings(workspace, {ThingFilter::Skill::Easy, ThingFilter::Mode::Single});
    EXPECT_EQ(workspace.view.scene().props().all().size(), 2U);
    EXPECT_EQ(workspace.document.selection().objects().size(), 2U);
    workspace.document.select({});
    click(384, 128);
    EXPECT_EQ(workspace.document.selection(), Selection{roomNumber(1)});
    workspace.view.setScene(Scene(shown(), workspace.view.scene().assets(), Scene::Layers::Shown));
    EXPECT_EQ(workspace.view.scene().props().all().size(), 2U);
    filterThings(workspace, {.hiddenCategories = {"Monsters"}});
    EXPECT_EQ(workspace.view.scene().props().all().size(), 2U);
}

TEST_F(Reading, ACardTellsBothEndsOfALink) {
    openRow({"{'op':'wire','wall':[128,255],'to':[640,128],'does':'lift'}"});
    const auto textOf = [&](const Item& item) {
        std::string text;
        for (const Card::Row& row : cardOf(workspace.view, item).rows) text += row.label + ": " + row.text + "\n";
        return text;
    };
    EXPECT_THAT(
        textOf(sideAt(shown(), 128, 255).wall),
        testing::AllOf(HasSubstr("Action: 62"), HasSubstr("Acts on: Sector " + std::to_string(roomNumber(2).value))));
    EXPECT_THAT(textOf(roomNumber(2)),
                testing::AllOf(HasSubstr("Tag: 1"), HasSubstr("Set off by: Wall"), HasSubstr("Light: 192")));
}

TEST_F(Reading, TheCameraStandsInsideARealMapFacingWhatWasFound) {
    openRow({});
    const Level map = must(openLevel(
        gameFilesFor(level(), workspace.view.assets().definitions.game, "MAP01", /*takesPk3s=*/false).game, {"MAP01"}));
    const Scene scene{Topology(map), assetsOf(map)};
    std::vector<Item> items;
    for (const ObjectId id : map.thingsOfType(3001)) items.emplace_back(id);
    for (const auto& [id, wall] : map.walls) {
        if (wall.action.special != 0) items.emplace_back(id);
    }
    for (const auto& [id, sector] : map.sectors) {
        if (sector.tag != 0) items.emplace_back(id);
    }
    std::size_t seen = 0;
    for (const Item& item : items) {
        const std::optional<Camera> camera = standingBefore(scene, item, {});
        if (!camera) continue;
        ++seen;
        EXPECT_TRUE(scene.topology().sectorAt(planPoint(camera->position)));
        EXPECT_TRUE(camera->maySee(boundsOf(scene, {item}))) << summaryOf(map, scene.assets()->definitions, item);
    }
    EXPECT_GE(seen, items.size() * 9 / 10);
}

}  // namespace
}  // namespace merlon

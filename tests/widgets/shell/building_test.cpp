#include <gmock/gmock.h>

#include <QComboBox>
#include <QListView>
#include <QMimeData>
#include <QTableWidget>
#include <QTest>
#include <QTreeWidget>

#include "core/checks/problems.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/dialogs/key_presets.h"
#include "widgets/framework/drops.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

class Building : public InTheEditor {
protected:
    /// Two rooms 32 apart, and a player who looks east at the gap.
    static Topology twoRooms(std::vector<std::string> more = {}) {
        more.insert(more.begin(), {drawBox(288, 0, 544, 256), "{'op':'place','thing':1,'at':[32,128]}"});
        return room(more);
    }
};

TEST_F(Building, ARoomTakesTwoInputsAndAPillarThree) {
    start(scratch.path("new.merlon"));
    key("R");
    drag(plan(-128, -128), plan(128, 128));
    EXPECT_EQ(std::exchange(inputs, 0), 2);
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 256 * 256)));
    key("R");
    drag(plan(-32, -32), plan(32, 32));
    key("Del");
    EXPECT_EQ(inputs, 3);
    EXPECT_THAT(floorAreas(shown()), ElementsAre(Pair(0, 256 * 256 - 64 * 64)));
}

TEST_F(Building, AnEightStepStairTakesTwoInputsAndShowsIn3DBeforeTheRelease) {
    startWith(twoRooms());
    const QImage bare = picture(viewport());
    key("U");
    press(plan(96, 96));
    moveTo(plan(224, 160));
    EXPECT_GT(difference(bare, picture(viewport())), 0.05);
    release(plan(224, 160));
    EXPECT_EQ(inputs, 2);
    EXPECT_EQ(floorAreas(shown()).size(), 9U);
    EXPECT_EQ(sectorAt(shown(), 220, 128).floor.height, 64);
}

TEST_F(Building, AWorkingTexturedDoorTakesThreeInputs) {
    startWith(twoRooms());
    key("R");
    drag(plan(256, 96), plan(288, 160));
    key("Shift+D");
    EXPECT_EQ(inputs, 3);
    for (const double x : {255, 289}) {
        EXPECT_EQ(shown().level().walls[sideAt(shown(), x, 128).wall].action.special, 1);
        EXPECT_EQ(shown().level().side(sideAt(shown(), x, 128))->upper, Name("DOORWOOD"));
    }
    EXPECT_THAT(findProblems(shown(), workspace().view.assets()), IsEmpty());
}

TEST_F(Building, ACommandShowsItsResultWhileItIsMarkedInThePalette) {
    startWith(twoRooms({drawBox(256, 96, 288, 160)}));
    click(plan(272, 128));
    key("Ctrl+Shift+P");
    type("make door");
    EXPECT_EQ(sectorAt(shown(), 272, 128).ceiling.height, 0);
    key("Esc");
    EXPECT_EQ(sectorAt(shown(), 272, 128).ceiling.height, 128);
    run("make door");
    EXPECT_EQ(sectorAt(workspace().document.committed(), 272, 128).ceiling.height, 0);
}

TEST_F(Building, ARoomIsCopiedIntoAnotherLevelAndKeptAsAPrefab) {
    startWith(twoRooms());
    click(plan(128, 64));
    key("Ctrl+C");
    run("prefabs");
    fillIn("prefab-name", "cell");
    editor->files.startNew({.game = "merlon"});
    moveTo(plan(-160, 0));
    key("Ctrl+V");
    click(plan(-160, 0));
    EXPECT_EQ(shown().level().bounds(), box(-288, -128, -32, 128));
    EXPECT_EQ(shown().level().objects.size(), 1U);
    click(row("prefab-list", 0));
    click(plan(160, 0));
    EXPECT_EQ(shown().level().bounds(), box(-288, -128, 288, 128));
}

TEST_F(Building, ATextureIsDraggedIntoThe3DViewPickedPastedAndNudged) {
    startWith(twoRooms());
    const auto side = [&](double x, double y) { return *shown().level().side(sideAt(shown(), x, y)); };
    QMimeData cargo;
    cargo.setData(kTextureMime, "BRICKRED");
    dragIn(viewport().surface(), space({256, 128, 64}).position, cargo, /*drop=*/false);
    EXPECT_EQ(side(255, 128).middle, Name("BRICKRED"));
    EXPECT_FALSE(editor->session.document().modified());
    dragIn(viewport().surface(), space({256, 128, 64}).position, cargo, /*drop=*/true);

    moveTo(space({200, 128, 0}));
    key("Ctrl+C");
    drag(space({240, 256, 64}), space({240, 256, 64}), Qt::MiddleButton);
    key("Shift+Left");
    EXPECT_EQ(std::tuple(side(255, 128).middle, side(128, 255).middle, side(128, 255).offsetX),
              std::tuple(Name("BRICKRED"), Name("FLAGSTON"), 8));
}

TEST_F(Building, ATextureEditedOnDiskReloads) {
    startWith(twoRooms());
    QDir().mkpath(qs(scratch.path("art")));
    const auto paint = [&](int width) {
        ASSERT_TRUE(QImage(width, 8, QImage::Format_RGB32).save(qs(scratch.path("art/mine.png"))));
    };
    const auto width = [&] { return workspace().view.assets().textures.get(Name("MINE"), TextureUse::Wall).width(); };
    paint(8);
    QMimeData cargo;
    cargo.setUrls({QUrl::fromLocalFile(qs(scratch.path("art/mine.png")))});
    dragIn(&planView(), {9, 9}, cargo, /*drop=*/true);
    ASSERT_TRUE(QTest::qWaitFor([&] { return width() == 8; }, 30000));
    paint(16);
    EXPECT_TRUE(QTest::qWaitFor([&] { return width() == 16; }, 30000));
}

TEST_F(Building, AnActionIsPickedByNameAndTiedToASectorByAFreeTag) {
    startWith(twoRooms());
    click(plan(128, 256));
    settle();
    click(on(named<QWidget>("action-picker")));
    type("lift fast switch)");
    key("Return");
    click(plan(400, 128), Qt::ControlModifier);
    const QImage unlinked = picture(planView());
    named<QAction>("wall-tag-free")->trigger();
    EXPECT_EQ(shown().level().walls[sideAt(shown(), 128, 255).wall].action.special, 123);
    EXPECT_EQ(shown().level().walls[sideAt(shown(), 128, 255).wall].tag, 1);
    EXPECT_EQ(sectorAt(shown(), 400, 128).tag, 1);
    EXPECT_GT(difference(unlinked, picture(planView())), 0) << "an arrow";
}

TEST_F(Building, AnUnknownKeyIsAddedInItsTable) {
    startWith(twoRooms());
    click(plan(128, 64));
    settle();
    click(on(named<QWidget>("sector-keys-heading")));
    click(row("sector-keys", 0));
    for (const char* text : {"User_Score", "2,5"}) {
        type(text);
        key("Return");
        settle();
    }
    EXPECT_EQ(sectorAt(shown(), 9, 9).extras.number("user_score"), 2.5);
}

TEST_F(Building, AProblemIsListedZoomedToFixedAndTheFixUndone) {
    startWith(twoRooms({"{'op':'set-wall','at':[543,128],'middle':'-'}"}));
    key("F4");
    const QAbstractItemModel* problems = named<QListView>("problem-list")->model();
    const auto listed = [&](int count) {
        return QTest::qWaitFor([&] { return problems->rowCount() == count; }, 30000);
    };
    ASSERT_TRUE(listed(1));
    click(row("problem-list", 0));
    EXPECT_LT(distance(planView().visibleArea().centre(), pointAt(544, 128)), 2);
    EXPECT_TRUE(viewport().rect().contains(viewport().positionOf({544, 128, 32}).toPoint()));
    click(on(named<QWidget>("fix-one")));
    EXPECT_TRUE(listed(0));
    key("Ctrl+Z");
    EXPECT_TRUE(listed(1));
}

TEST_F(Building, AThousandProblemsAreListedAndFixedAtOnce) {
    Level level = twoRooms().level();
    constexpr int kStrays = 1000;
    for (int i = 0; i < kStrays; ++i) level.objects.add({.at = pointAt(4 * i, -64), .thing = Thing{.type = 5}});
    startWith(Topology(level));
    key("F4");
    const QAbstractItemModel* problems = named<QListView>("problem-list")->model();
    ASSERT_TRUE(QTest::qWaitFor([&] { return problems->rowCount() >= kStrays; }, 30000));
    click(row("problem-list", 0));
    click(on(named<QWidget>("fix-all")));
    EXPECT_TRUE(QTest::qWaitFor([&] { return problems->rowCount() < kStrays; }, 30000));
}

TEST_F(Building, TheSoundFromThePointerFollowsItAndEachEdit) {
    startWith(twoRooms({drawBox(256, 96, 288, 160)}));
    key("Ctrl+5");
    moveTo(plan(128, 128));
    const std::vector<WallId>& stops = planView().colouring().stops();
    workspace().tools.apply("Shut",
                            [](const Topology& level) { return edited(level, {"{'op':'make-door','at':[272,128]}"}); });
    EXPECT_TRUE(QTest::qWaitFor([&] { return stops == std::vector{sideAt(shown(), 255, 128).wall}; }, 30000));
    moveTo(plan(400, 128));
    EXPECT_TRUE(QTest::qWaitFor([&] { return stops == std::vector{sideAt(shown(), 289, 128).wall}; }, 30000));
    key("Ctrl+1");
}

TEST_F(Building, TexturesAreReplacedAndTheHistoryGoesBack) {
    startWith(twoRooms());
    key("F3");
    type("stone*");
    fillIn("find-replacement", "plaster");
    EXPECT_THAT(shown().level().textureNames(), testing::Not(testing::Contains(Name("STONEGRY"))));
    key("Ctrl+H");
    click(row("history-list", 0));
    EXPECT_EQ(shown().level(), twoRooms().level());
}

TEST_F(Building, ALayerTakesTheSelectionAndHidesItInBothWindows) {
    startWith(twoRooms());
    click(plan(128, 64));
    run("layers");
    click(on(named<QWidget>("layer-new")));
    key("Esc");
    const QImage planShown = picture(planView());
    const QImage spaceShown = picture(viewport());
    click(row("layer-list", 1, 1));
    EXPECT_GT(difference(planShown, picture(planView())), 0.05);
    EXPECT_GT(difference(spaceShown, picture(viewport())), 0.3);
}

TEST_F(Building, TheDoomBuilderKeysAreRememberedAndNoPresetGivesAKeyTwice) {
    startWith(twoRooms());
    for (const KeyPreset preset : {KeyPreset::Merlon, KeyPreset::DoomBuilder}) {
        applyPreset(editor->actions, preset);
        std::set<std::pair<Scope, QKeySequence>> taken;
        for (const auto& [spec, action] : editor->actions.entries()) {
            for (const QKeySequence& keys : action->shortcuts())
                EXPECT_TRUE(taken.emplace(spec.scope, keys).second) << spec.id.toStdString();
        }
    }
    start(scratch.path("level.merlon"));
    key("Ctrl+D");
    EXPECT_EQ(workspace().tools.tool().id, "draw");
}

}  // namespace

}  // namespace merlon

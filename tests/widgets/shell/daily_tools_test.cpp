#include <gmock/gmock.h>

#include <QAbstractItemView>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>
#include <QTest>
#include <QToolButton>
#include <QTreeWidget>

#include "core/game/links.h"
#include "core/render/pictures.h"
#include "tests/support/games.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/framework/screen_fit.h"

namespace merlon {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Counts the inputs of the tasks that a mapper does all day.
class EveryDay : public InTheEditor {
protected:
    void SetUp() override {
        InTheEditor::SetUp();
        startWith(levelFor({.game = "boom"},
                           {drawBox(0, 0, 512, 512), drawBox(512, 192, 544, 320), drawBox(544, 0, 800, 512),
                            "{'op':'place','thing':1,'at':[64,256]}", "{'op':'place','thing':3001,'at':[700,100]}",
                            "{'op':'place','thing':2011,'at':[700,250]}", "{'op':'place','thing':3001,'at':[700,400]}",
                            "{'op':'set-sector','at':[600,9],'floor':16,'light':112,'floor-texture':'FLAT1'}"}));
        workspace().view.setCamera({{64, 256, 41}, 0, -10, workspace().view.camera().aspect});
        settle();
        inputs = 0;
    }

    [[nodiscard]] std::string cardIn(const char* name) const {
        const auto* card = named<QWidget>(name);
        return card->isVisible() ? card->accessibleDescription().toStdString() : "";
    }

    /// The pop-up list, once it is there.
    static QTreeWidget* openList() {
        EXPECT_TRUE(QTest::qWaitFor([] { return QApplication::activePopupWidget() != nullptr; }, 30000));
        return QApplication::activePopupWidget()->findChild<QTreeWidget*>();
    }

    void clickRow(QTreeWidget* list, int number) {
        ++inputs;
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(list->topLevelItem(number)).center());
    }
};

TEST_F(EveryDay, PointingTellsWhatAnythingIsAndKeepsTheSelection) {
    workspace().document.select({shown().sectorAt(pointAt(9, 9))});
    moveTo(plan(700, 100));
    EXPECT_THAT(cardIn("plan-card"), AllOf(HasSubstr("Imp"), HasSubstr("Every skill")));
    moveTo(plan(600, 180));
    EXPECT_THAT(cardIn("plan-card"), AllOf(HasSubstr("16 to 128"), HasSubstr("Light: 112"), HasSubstr("FLAT1")));
    moveTo(space({512, 400, 64}));
    EXPECT_THAT(cardIn("space-card"), AllOf(HasSubstr("Wall"), HasSubstr("STARTAN2")));
    EXPECT_EQ(cardIn("plan-card"), "");
    EXPECT_EQ(inputs, 0);
    EXPECT_EQ(workspace().document.selection(), Selection{shown().sectorAt(pointAt(9, 9))});
}

TEST_F(EveryDay, ASectorsPropertiesAreCopiedInTwoInputs) {
    moveTo(plan(600, 180));
    key("Ctrl+Shift+C");
    moveTo(plan(300, 100));
    key("Ctrl+Alt+V");
    EXPECT_EQ(inputs, 2);
    EXPECT_EQ(sectorAt(shown(), 300, 100), sectorAt(shown(), 600, 180));

    key("Ctrl+Z");
    willFill([&](QDialog& dialog) {
        dialog.findChild<QCheckBox*>("property-light")->click();
        EXPECT_EQ(sectorAt(shown(), 300, 100).light, 112);
        dialog.accept();
    });
    moveTo(plan(300, 110));
    key("Ctrl+Shift+V");
    EXPECT_EQ(sectorAt(workspace().document.committed(), 300, 100).light, 112);
    EXPECT_EQ(sectorAt(shown(), 300, 100).floor.height, 0);
}

TEST_F(EveryDay, TenMonstersTakeTenClicksOrOneStroke) {
    moveTo(plan(300, 100));
    key("N");
    openList();
    QTest::keyClicks(QApplication::activePopupWidget()->focusWidget(), "zombieman");
    EXPECT_FALSE(openList()->topLevelItem(0)->icon(1).isNull());
    clickRow(openList(), 0);
    inputs = 0;
    for (int i = 0; i < 10; ++i) click(plan(128 + 64 * (i % 5), i < 5 ? 384 : 448));
    EXPECT_EQ(shown().level().thingsOfType(3004).size(), 10U);
    EXPECT_EQ(std::exchange(inputs, 0), 10);
    drag(plan(32, 128), plan(480, 128), Qt::LeftButton, Qt::ShiftModifier);
    EXPECT_EQ(shown().level().thingsOfType(3004).size(), 20U);
    EXPECT_EQ(inputs, 1);
}

TEST_F(EveryDay, OneTurnOfTheWheelChangesAFloorsHeight) {
    turnWheel(space({200, 256, 0}), 1, Qt::ShiftModifier);
    EXPECT_EQ(sectorAt(shown(), 9, 9).floor.height, 8);
    EXPECT_EQ(inputs, 1);
    EXPECT_TRUE(workspace().document.selection().empty());
}

TEST_F(EveryDay, ImpsAreFoundByNameAndTheCameraFacesEach) {
    moveTo(plan(300, 100));
    key("F3");
    settle();
    type("imp");
    const QAbstractItemModel* found = named<QAbstractItemView>("find-list")->model();
    ASSERT_TRUE(QTest::qWaitFor([&] { return found->rowCount() == 2; }));
    EXPECT_THAT(found->index(0, 0).data().toString().toStdString(), HasSubstr("Imp"));
    EXPECT_GT(planView().height(), 2 * named<QDockWidget>("find")->height());
    click(row("find-list", 1));
    EXPECT_TRUE(shown().sectorAt(planPoint(workspace().view.camera().position)));
    const Vector3 way = Vector3(700, 400, 44) - workspace().view.camera().position;
    EXPECT_GT(workspace().view.camera().forward().dot(way.normalized()), 0.98);
    moveTo(plan(700, 420));
    key("R");
    EXPECT_EQ(workspace().tools.tool().id, "rectangle");
    for (const bool stays : {true, false}) {
        key("F3");
        settle();
        EXPECT_EQ(named<QDockWidget>("find")->isVisible(), stays);
    }
}

TEST_F(EveryDay, WhatIsFoundIsSelectedAndReplacedEvenBeforeItIsListed) {
    key("F3");
    settle();
    const auto select = [&](const QString& sought) {
        named<QLineEdit>("find-value")->setText(sought);
        named<QPushButton>("find-select")->click();
        return workspace().document.selection().size();
    };
    EXPECT_EQ(select("imp"), 2U);
    editor->actions["delete"]->trigger();
    EXPECT_EQ(select("imp"), 0U);
    workspace().tools.undo();
    named<QLineEdit>("find-replacement")->setText("3002");
    named<QPushButton>("replace-all")->click();
    EXPECT_EQ(select("3002"), 2U);
}

TEST_F(EveryDay, ASwitchIsWiredToAGateInThreeInputs) {
    moveTo(plan(256, 512));
    key("Shift+X");
    drag(plan(256, 512), plan(528, 256));
    clickRow(openList(), 0);
    EXPECT_EQ(inputs, 3);
    const Topology& level = workspace().document.committed();
    const std::vector<Link> links = linksOf(level.level(), editor->session.definitions());
    ASSERT_EQ(links.size(), 1U);
    EXPECT_EQ(level.level().walls[links[0].sources.at(0)].action.special, 103);
    EXPECT_EQ(links[0].targets, std::vector{Item(level.sectorAt(pointAt(528, 256)))});
    EXPECT_EQ(workspace().document.history().position(), 1U);
}

TEST_F(EveryDay, DoomsLightIsTheSameOnTheGpuAndOffIt) {
    moveTo(on(named<QWidget>("hint")));
    const QImage gpu = picture(viewport());
    const Image cpu = pictureFrom(workspace().view.scene(), workspace().light.lightmap(), workspace().view.camera(),
                                  gpu.width(), gpu.height());
    EXPECT_LT(difference(gpu, QImage(reinterpret_cast<const uchar*>(cpu.pixels.data()), cpu.width, cpu.height,
                                     QImage::Format_RGB32)),
              0.02);
}

TEST_F(EveryDay, EachFillOfThePlanLooksDifferent) {
    moveTo(plan(300, 100));
    std::vector<QImage> seen;
    for (int number = 1; number <= 7; ++number) {
        key("Ctrl+" + QString::number(number));
        ASSERT_TRUE(QTest::qWaitFor([&] { return number != 6 || !planView().colouring().legend().empty(); }, 30000));
        const QImage now = picture(planView());
        for (const QImage& earlier : seen)
            EXPECT_NE(now.pixel(planView().positionOf(pointAt(400, 400)).toPoint() + QPoint(3, 3)),
                      earlier.pixel(planView().positionOf(pointAt(400, 400)).toPoint() + QPoint(3, 3)))
                << number;
        seen.push_back(now);
    }
}

TEST_F(EveryDay, TheInspectorHasTheActionFirstAndNoLabelTwice) {
    const auto labels = [&] {
        settle();
        QStringList texts;
        for (const QWidget* widget : named<QDockWidget>("inspector")->findChildren<QWidget*>()) {
            const auto* label = qobject_cast<const QLabel*>(widget);
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            if (!widget->isVisible() ||
                !(label ? label->buddy() != nullptr : button && !qobject_cast<const QPushButton*>(widget)))
                continue;
            texts << (label ? label->text() : button->text());
        }
        texts.removeAll("");
        return texts;
    };
    std::set<int> tops;
    for (const Place& place : {plan(256, 512), plan(512, 256), plan(300, 100), plan(700, 100), space({512, 400, 64})}) {
        click(place);
        QStringList texts = labels();
        EXPECT_EQ(texts.removeDuplicates(), 0) << labels().join(", ").toStdString();
        if (named<QWidget>("action")->isVisible()) tops.insert(on(named<QWidget>("action")).position.y());
    }
    ASSERT_EQ(tops.size(), 1U);
    EXPECT_LT(*tops.begin() - named<QDockWidget>("inspector")->y(), 80);
}

TEST_F(EveryDay, ANumberFieldGivesLettersBackToTheView) {
    click(plan(300, 100));
    settle();
    click(on(named<QWidget>("light")));
    moveTo(plan(300, 120));
    type("96");
    key("R");
    EXPECT_EQ(sectorAt(shown(), 9, 9).light, 96);
    EXPECT_EQ(workspace().tools.tool().id, "rectangle");
}

TEST_F(EveryDay, BothViewsHaveAUsefulShapeAndEitherCanHaveItAll) {
    const int screen = planView().screen()->size().width();
    const QSize planSize = planView().size();
    click(plan(300, 100));
    const Box inSight = planView().visibleArea();
    const QSize spaceSize = viewport().size();
    EXPECT_GT(planSize.width(), screen / 2);
    EXPECT_GT(spaceSize.width(), screen * 3 / 8);
    EXPECT_THAT(1.0 * spaceSize.width() / spaceSize.height(), AllOf(testing::Gt(1.3), testing::Lt(2.0)));
    for (const auto& [chord, view] : {std::pair<QString, QWidget*>("F11", &planView()), {"F12", &viewport()}}) {
        key(chord);
        settle();
        EXPECT_GT(view->width(), screen * 9 / 10);
    }
    key("Ctrl+F11");
    settle();
    EXPECT_TRUE(planView().isVisible() && viewport().isVisible() && !named<QDockWidget>("inspector")->isVisible());
    key("Ctrl+F11");
    settle();
    EXPECT_EQ(planView().size(), planSize);
    EXPECT_EQ(viewport().size(), spaceSize);
    EXPECT_LT(distance(planView().visibleArea().centre(), inSight.centre()), 2);

    editor->actions["show-welcome"]->trigger();
    settle();
    const QList<QToolButton*> examples =
        named<QDockWidget>("welcome")->findChildren<QToolButton*>(QRegularExpression("^example-"));
    EXPECT_EQ(examples.size(), QDir(":/examples").entryList({"*.merlon"}).size());
    for (const QToolButton* example : examples) EXPECT_EQ(example->visibleRegion().boundingRect(), example->rect());
}

TEST_F(EveryDay, RearrangingTheViewsLeavesTheKeyboardInNoField) {
    for (const char* id : {"maximise-space", "swap", "docked", "reset-layout"}) {
        planView().setFocus();
        for (int turn = 0; turn < 2; ++turn) {
            editor->actions[id]->trigger();
            settle();
            EXPECT_FALSE(qobject_cast<QLineEdit*>(QApplication::focusWidget())) << id << ' ' << turn;
        }
    }
}

TEST_F(EveryDay, EveryDialogFitsASmallScreenAtTwiceTheScale) {
    const QSize room(1366 / 2, 768 / 2 - 36);
    for (const char* id : {"new", "resources", "preferences", "publish", "test-settings"}) {
        willFill([&](QDialog& dialog) {
            EXPECT_TRUE(dialog.screen()->availableGeometry().contains(dialog.frameGeometry())) << id;
            fitInto(dialog, room);
            EXPECT_EQ(dialog.size().boundedTo(room), dialog.size()) << id;
            for (const QPushButton* button : dialog.findChild<QDialogButtonBox*>()->findChildren<QPushButton*>())
                EXPECT_TRUE(dialog.rect().contains(button->mapTo(&dialog, button->rect().center()))) << id;
            dialog.reject();
        });
        editor->actions[id]->trigger();
    }
}

TEST_F(EveryDay, AnEmptyLevelHasNoProblem) {
    startWith({});
    EXPECT_TRUE(QTest::qWaitFor([&] { return named<QToolButton>("problem-count")->text() == "No problems"; }, 30000));
}

}  // namespace
}  // namespace merlon

#include <gmock/gmock.h>

#include <QComboBox>
#include <QTest>
#include <QTreeWidget>

#include "core/render/pictures.h"
#include "core/storage/level_io.h"
#include "core/topology/poses.h"
#include "tests/support/storeys.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/framework/prefab_links.h"

namespace merlon {
namespace {

class Houses : public InTheEditor {
protected:
    void lookFrom(const Vector3& eye, double yaw, double pitch) {
        workspace().view.setCamera({eye, yaw, pitch, workspace().view.camera().aspect});
        settle();
        inputs = 0;
    }
};

TEST_F(Houses, ABridgeTakesTwoInputsAndItsTopIsDraggedIn3D) {
    startWith(ravine());
    key("Y");
    drag(plan(128, 32), plan(256, 96));
    EXPECT_EQ(inputs, 2);
    EXPECT_EQ(openAt(shown(), 192, 64), (Heights{{-128, -16}, {0, 128}}));
    EXPECT_EQ(openAt(shown(), 192, 16).size(), 1U);
    fillIn("slab-bottom", "-24");
    lookFrom({64, 64, 80}, 0, -25);
    click(space({192, 64, 0}));
    drag(space({192, 64, 0}), space({192, 64, 16}));
    EXPECT_EQ(openAt(shown(), 192, 64), (Heights{{-128, -24}, {16, 128}}));
}

TEST_F(Houses, AStoreyAWindowAndARoofTakeTwoInputsEachAtMost) {
    startWith(house());
    lookFrom({192, -450, 128}, 90, 0);
    moveTo(plan(192, 192));
    key("Shift+N");
    EXPECT_EQ(std::exchange(inputs, 0), 1);
    EXPECT_EQ(openAt(shown(), 192, 192).size(), 3U);

    key("4");
    click(space({192, 0, 190}));
    EXPECT_EQ(inputs, 2);
    EXPECT_EQ(openAt(shown(), 192, 2).at(0), std::pair(168.0, 224.0));
    key("Esc");

    inputs = 0;
    moveTo(plan(192, 200));
    key("Shift+K");
    ASSERT_TRUE(QTest::qWaitFor([] { return QApplication::activePopupWidget() != nullptr; }, 30000));
    auto* answers = QApplication::activePopupWidget()->findChild<QTreeWidget*>();
    QTest::mouseClick(answers->viewport(), Qt::LeftButton, {},
                      answers->visualItemRect(answers->topLevelItem(0)).center());
    EXPECT_EQ(inputs + 1, 2);
    EXPECT_GT(openAt(workspace().document.committed(), 190, 190).back().first, 400);
}

TEST_F(Houses, AThingStandsOnTheStoreyThatThePlanShows) {
    startWith(house({"{'op':'add-storey','at':[192,192]}"}));
    moveTo(plan(192, 192));
    key("Alt+PgUp");
    const QImage ground = picture(planView());
    key("Alt+PgUp");
    EXPECT_EQ(named<QComboBox>("storey")->currentText(), "Storey at 128");
    EXPECT_GT(difference(ground, picture(planView())), 0.1);
    key("I");
    click(plan(192, 192));
    EXPECT_EQ(poseOf(shown(), ObjectId(0)).position.z(), 128);
}

TEST_F(Houses, GlassAndWaterAreTheSameOnTheGpuAndOffIt) {
    startWith(
        ravine({"{'op':'add-slab','points':[[100,0],[100,64],[104,64],[104,0]],'bottom':0,'top':128,'kind':'glass'}",
                "{'op':'fill-water','at':[192,64],'height':-8}"}));
    moveTo(on(named<QWidget>("hint")));
    for (const Vector3& eye : {Vector3(20, 64, 60), Vector3(140, 64, -60)}) {
        lookFrom(eye, 0, -15);
        const QImage gpu = picture(viewport());
        const Image cpu = pictureFrom(workspace().view.scene(), workspace().light.lightmap(), workspace().view.camera(),
                                      gpu.width(), gpu.height());
        EXPECT_LT(difference(gpu, QImage(reinterpret_cast<const uchar*>(cpu.pixels.data()), cpu.width, cpu.height,
                                         QImage::Format_RGB32)),
                  0.05);
    }
}

TEST_F(Houses, APlacedPrefabFollowsItsFileAsAStepThatCanBeUndone) {
    const auto write = [&](int height) {
        must(saveLevel(
            scratch.path("dais.merlon"),
            room({drawBox(64, 64, 128, 128), "{'op':'set-sector','at':[99,99],'floor':" + std::to_string(height) + "}",
                  "{'op':'crop','sectors':[99,99]}"})
                .level()));
    };
    write(8);
    startWith(room());
    beginPrefab(editor->session, qs(scratch.path("dais.merlon")));
    click(plan(128, 128));
    write(24);
    EXPECT_TRUE(QTest::qWaitFor([&] { return sectorAt(shown(), 128, 128).floor.height == 24; }, 30000));
    click(plan(128, 128));
    click(on(named<QWidget>("instance-unlink")));
    EXPECT_TRUE(shown().level().instances.empty());
    key("Ctrl+Z");
    key("Ctrl+Z");
    EXPECT_EQ(sectorAt(shown(), 128, 128).floor.height, 8);
}

}  // namespace
}  // namespace merlon

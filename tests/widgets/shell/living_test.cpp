#include <gmock/gmock.h>

#include <QListView>
#include <QTest>

#include "core/level/paths.h"
#include "core/storage/files.h"
#include "tests/support/playing.h"
#include "tests/support/source_path.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/framework/preferences.h"
#include "widgets/plan/plan_widget.h"
#include "widgets/viewport/viewport_widget.h"

namespace merlon {
namespace {

/// SDL's disk driver writes what would be heard to a file, as pairs of 16-bit samples.
class Listening : public InTheEditor {
protected:
    Listening() {
        qputenv("SDL_AUDIODRIVER", "disk");
        qputenv("SDL_DISKAUDIOFILE", QByteArray::fromStdString(tape_.path("heard.raw")));
    }
    ~Listening() override { qputenv("SDL_AUDIODRIVER", "dummy"); }

    /// The mean height of the next fifth of a second, to the left and to the right.
    std::array<double, 2> loudness() {
        constexpr qint64 kOnItsWay = 32768;
        constexpr qint64 kBytes = 4 * 44100 / 5;
        const QString path = qs(tape_.path("heard.raw"));
        const qint64 start = QFileInfo(path).size() / 4 * 4 + kOnItsWay;
        EXPECT_TRUE(QTest::qWaitFor([&] { return QFileInfo(path).size() >= start + kBytes; }, 30000));
        QFile file(path);
        EXPECT_TRUE(file.open(QIODevice::ReadOnly) && file.seek(start));
        std::vector<std::int16_t> samples(kBytes / 2);
        file.read(reinterpret_cast<char*>(samples.data()), kBytes);
        std::array<double, 2> sums{};
        for (std::size_t i = 0; i < samples.size(); ++i) sums.at(i % 2) += std::abs(samples[i]) * 4.0 / kBytes;
        return sums;
    }

    void walkFrom(double x, double yaw) {
        workspace().play.setWalking(/*on=*/false);
        Camera camera = workspace().view.camera();
        camera.position = {x, 64, 41};
        camera.yaw = yaw;
        workspace().view.setCamera(camera);
        key("F5");
        ASSERT_TRUE(QTest::qWaitFor([&] { return workspace().play.walk()->game().state().tic > 2; }, 30000));
    }

private:
    Scratch tape_;
};

TEST_F(Listening, APlacedOggIsHeardOnItsOwnSideInAWalkAndNotInAPauseOrAfter) {
    startWith(hallFor("merlon", {presetAt("sound", "hum", 200, 64,
                                          "'sound':{'sound':'" + sourcePath("tests/fixtures/tone.ogg") + "'}")}));
    walkFrom(64, 90);
    const std::array toTheRight = loudness();
    EXPECT_GT(toTheRight[1], 1000);
    EXPECT_NEAR(toTheRight[0] / toTheRight[1], 0.25, 0.03);
    workspace().play.setPaused(true);
    EXPECT_EQ(loudness()[1], 0);
    kSoundVolume.set(kSoundVolume.fallback / 2);
    walkFrom(64, 270);
    EXPECT_NEAR(loudness()[0] / toTheRight[1], 0.5, 0.05);
    kSoundVolume.set(kSoundVolume.fallback);
    key("F5");
    EXPECT_EQ(loudness()[0], 0);
}

TEST_F(Listening, MusicPlaysInAWalkAndAnAssetWhenItIsClicked) {
    startWith(hallFor("merlon", {"{'op':'set-environment','to':{'music':'march'}}"}));
    walkFrom(64, 0);
    EXPECT_GT(loudness()[0], 200);
    key("F5");
    EXPECT_EQ(loudness()[0], 0);
    key("F6");
    settle();
    QTest::keyClick(named<QComboBox>("asset-folders"), Qt::Key_Down);
    type("march");
    click(row("asset-list", 0));
    EXPECT_GT(loudness()[0], 200);
    click(plan(500, 64));
    ASSERT_EQ(shown().level().objects.size(), 2U);
    EXPECT_EQ(shown().level().objects[ObjectId(1)].component(component::kSound)->text(property::kSound), "march");
}

TEST_F(Listening, WithoutADeviceAWalkGoesOnInSilence) {
    qputenv("SDL_AUDIODRIVER", "none such");
    startWith(hallFor("merlon", {"{'op':'set-environment','to':{'music':'march'}}"}));
    walkFrom(64, 0);
    EXPECT_THAT(workspace().play.walk()->painter().state().voices, testing::SizeIs(1));
    std::string said;
    const Connection hearing = workspace().said.connect([&](const std::string& text) { said = text; });
    editor->session.previewSound("march");
    EXPECT_THAT(said, testing::HasSubstr("no audio device"));
}

using Living = InTheEditor;

TEST_F(Living, APathIsDrawnInThePlanAndSensesShowInBothWindowsAsTheyAreEdited) {
    startWith(hallFor("merlon", {presetAt("goblin", "Goblin", 320, 64, "'actor':{'sight':64,'hearing':0}")}));
    moveTo(plan(320, 64));
    key("7");
    for (const double x : {320, 512, 640}) click(plan(x, 64));
    key("Return");
    EXPECT_THAT(pathsIn(shown().level()).at(ObjectId(1)), testing::SizeIs(2));
    const std::array before{picture(planView()), picture(viewport())};
    fillIn("actor-hearing", "100");
    EXPECT_EQ(shown().level().objects[ObjectId(1)].component(component::kActor)->number(property::kHearing), 100);
    EXPECT_GT(difference(before[0], picture(planView())), 0);
    EXPECT_GT(difference(before[1], picture(viewport())), 0);
    for (int step = 0; step < 2; ++step) run("undo");
    EXPECT_EQ(shown().level().objects.size(), 2U);
}

TEST_F(Living, AMotionIsPreviewedOutAndBack) {
    startWith(hallFor("merlon", {presetAt("gate", "gate", 200, 64, "", 90)}));
    workspace().document.select({ObjectId(1)});
    key("Shift+F5");
    ASSERT_TRUE(workspace().play.walk());
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return !workspace().play.walk() || workspace().play.walk()->game().state().objects[0].along > 20; },
        30000));
    EXPECT_TRUE(workspace().play.walk());
    EXPECT_TRUE(QTest::qWaitFor([&] { return !workspace().play.walk(); }, 30000));
}

}  // namespace
}  // namespace merlon

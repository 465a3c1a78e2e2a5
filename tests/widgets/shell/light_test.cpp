#include <gmock/gmock.h>

#include <QTest>

#include "core/render/pictures.h"
#include "tests/support/playing.h"
#include "tests/widgets/editor_fixture.h"

namespace merlon {
namespace {

class LightInTheEditor : public InTheEditor {
protected:
    void startInALitHall() {
        const std::string lamp =
            "{'op':'place','model':':/kit/"
            "lamp.obj','at':[32,96],'components':{'light':{'lift':64,'range':512,'strength':2}}}";
        startWith(room({"{'op':'set-sector','at':[9,9],'light':64}", drawBox(96, 128, 128, 160),
                        "{'op':'delete-sector','at':[100,140]}", "{'op':'place','thing':1,'at':[128,16],'angle':90}",
                        "{'op':'place','model':':/kit/crate.obj','at':[180,180]}", lamp}));
    }
    [[nodiscard]] float lightAt(float x, float y) const {
        const Lightmap& light = workspace().light.lightmap();
        const ChartKey floor = ChartKey::floorOf(shown().sectorAt(pointAt(x, y)).value);
        return light.sample(light.numberOf(floor), {x, y, 0}, {0, 0, 1}).value().light[0];
    }
    /// From a bake of its own, in 255ths.
    double differenceFromRender() {
        moveTo(on(named<QWidget>("hint")));
        const QImage gpu = picture(viewport());
        const Scene& scene = workspace().view.scene();
        const Image cpu = pictureFrom(scene, must(bakedLightOf(scene.topology(), scene.assets())),
                                      workspace().view.camera(), gpu.width(), gpu.height());
        double sum = 0;
        for (int i = 0; i < cpu.width * cpu.height; ++i)
            sum += (shadeOf(gpu.pixel(i % cpu.width, i / cpu.width)) - shadeOf(cpu.pixels[i])).abs().mean();
        return 255 * sum / static_cast<double>(cpu.pixels.size());
    }
};

TEST_F(LightInTheEditor, ShadowsFollowADragAndEndAsRenderHasThem) {
    startInALitHall();
    EXPECT_LT(differenceFromRender(), 3);
    const float shaded = lightAt(150, 166);
    press(plan(32, 96));
    moveTo(plan(96, 96));
    moveTo(plan(192, 96));
    settle();
    EXPECT_GT(lightAt(150, 166), shaded + 0.2) << "while the button is still down";
    release(plan(192, 96));
    key("Escape");
    EXPECT_LT(differenceFromRender(), 3);
    key("Ctrl+Z");
    settle();
    EXPECT_EQ(lightAt(150, 166), shaded);
    EXPECT_FALSE(workspace().light.isBehind());
}

TEST_F(LightInTheEditor, ALampThatHasMovedLightsItsOwnSideOfAWallAlone) {
    const std::string lamp =
        "{'op':'place','object':'light','name':'torch','at':[190,170],'components':{'light':{'lift':40,"
        "'range':400,'strength':2,'colour':'#ffffff'}}}";
    // The player looks north along a wall that parts the room, and the lamp goes from the east of it to the west.
    startWith(room({"{'op':'set-sector','at':[9,9],'light':32}", drawBox(124, 64, 132, 248),
                    "{'op':'delete-sector','at':[128,100]}", "{'op':'place','thing':1,'at':[128,20],'angle':90}", lamp,
                    scriptOf("MOVE \"torch\", [-124, 0, 0]")}));
    workspace().play.setWalking(/*on=*/true);
    const auto brightnessAt = [&](double across) {
        const QImage shown = picture(viewport());
        return qGray(shown.scaled(10, 5, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                         .pixel(static_cast<int>(across * 10), 2));
    };
    ASSERT_TRUE(QTest::qWaitFor(
        [&] {
            const auto& lamps = workspace().play.walk()->painter().lamps();
            return !lamps.empty() && lamps[0].position[0] == 66 && lamps[0].shadowOrigin[0] == 66;
        },
        60000));
    settle();
    EXPECT_GT(brightnessAt(0.25), 3 * brightnessAt(0.75));
}

TEST_F(LightInTheEditor, TheFirstLampOfALevelWithoutShadowsLightsIt) {
    startWith(room({"{'op':'set-sector','at':[9,9],'light':64}", "{'op':'set-environment','to':{'shadows':false}}",
                    "{'op':'place','thing':1,'at':[128,16],'angle':90}"}));
    EXPECT_LT(differenceFromRender(), 3);
    const QImage dark = picture(viewport());
    workspace().tools.apply("", [](const Topology& level) {
        return edited(level, {"{'op':'place','object':'light','at':[128,160],'components':{'light':{'lift':64,"
                              "'range':512,'strength':2}}}"});
    });
    EXPECT_LT(differenceFromRender(), 3);
    EXPECT_GT(difference(dark, picture(viewport())), 0.3);
}

TEST_F(LightInTheEditor, APresetIsOneClickAndOneStep) {
    startInALitHall();
    click(on(named<QWidget>("preset-night")));
    EXPECT_EQ(shown().level().settings->environment.number(property::kOutsideLight), 32);
    EXPECT_EQ(workspace().document.history().position(), 1U);
}

TEST_F(LightInTheEditor, LightIsCastIntoSectorsAtThePointer) {
    startWith(room({"{'op':'set-sector','at':[9,9],'light':64}"}));
    moveTo(plan(64, 64));
    key("Alt+L");
    EXPECT_EQ(sectorAt(shown(), 64, 64).light, 160);
    EXPECT_EQ(sectorAt(shown(), 200, 64).light, 128);
}

}  // namespace
}  // namespace merlon

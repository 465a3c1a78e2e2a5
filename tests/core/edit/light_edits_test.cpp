#include <gmock/gmock.h>

#include <random>

#include "core/base/text.h"
#include "core/render/lighting.h"
#include "tests/support/games.h"
#include "tests/support/playing.h"

namespace merlon {
namespace {

Topology pillaredHall() {
    return edited(Topology(), {drawBox(0, 0, 640, 512), "{'op':'set-sector','at':[9,9],'light':96}",
                               drawBox(320, 224, 352, 288), "{'op':'delete-sector','at':[336,256]}",
                               drawBox(0, 520, 640, 700), "{'op':'set-sector','at':[9,600],'light':96}"});
}

TEST(CastLight, MakesRingsAndLeavesTheShadowsOfWallsDark) {
    const Topology lit = edited(pillaredHall(), {"{'op':'cast-light','at':[256,256],'range':300}"});
    EXPECT_THAT(flawsOf(lit), testing::IsEmpty());
    EXPECT_EQ(sectorAt(lit, 256, 300).light, 192);
    EXPECT_EQ(sectorAt(lit, 100, 256).light, 160);
    EXPECT_EQ(sectorAt(lit, 256, 500).light, 128);
    EXPECT_EQ(sectorAt(lit, 400, 256).light, 96) << "behind the pillar";
    EXPECT_EQ(sectorAt(lit, 256, 530).light, 96) << "beyond the wall";
    EXPECT_EQ(sectorAt(lit, 620, 20).light, 96) << "out of reach";
}

TEST(CastLight, FromAnywhereLightsWhatIsInSightAndLeavesNoStub) {
    std::mt19937 dice(3);
    const Topology hall = pillaredHall();
    for (int round = 0; round < 40; ++round) {
        const Vector3 lamp(8.0 + 1.0 * static_cast<double>(dice() % 300), 8.0 + 1.0 * static_cast<double>(dice() % 490),
                           0);
        const Topology lit = edited(
            hall, {"{'op':'cast-light','at':[" + numberText(lamp.x()) + ',' + numberText(lamp.y()) + "],'range':400}"});
        ASSERT_THAT(flawsOf(lit), testing::IsEmpty()) << lamp;
        for (const auto& [id, vertex] : lit.level().vertices)
            ASSERT_GT(lit.walls().endingAt(vertex.at).size(), 1U) << lamp;
        for (int probe = 0; probe < 200; ++probe) {
            const Vector3 point(4.5 + 1.0 * static_cast<double>(dice() % 630),
                                4.5 + 1.0 * static_cast<double>(dice() % 500), 0);
            const auto hits = [&](double rim) {
                return Ray{lamp, point - lamp}
                           .toBox({320 - rim, 224 - rim, -1}, {352 + rim, 288 + rim, 1})
                           .value_or(2) < 1;
            };
            if (!lit.sectorAt(planPoint(point)) || hits(1) != hits(-1) || (point - lamp).norm() > 380) continue;
            ASSERT_EQ(sectorAt(lit, point.x(), point.y()).light == 96, hits(0)) << lamp << " to " << point;
        }
    }
}

TEST(CastLight, TakesThePlaceOfALight) {
    const Topology lit = edited(pillaredHall(), {"{'op':'place','object':'light','at':[100,100,64]}",
                                                 "{'op':'cast-light','objects':[100,100]}"});
    EXPECT_EQ(lit.level().objects.size(), 0U);
    EXPECT_EQ(sectorAt(lit, 100, 100).light, 192);
    EXPECT_THROW(std::ignore = edited(lit, {"{'op':'cast-light','at':[336,256]}"}), std::runtime_error);
}

TEST(LightPresets, EachReplacesTheLastAndOutsideDarkensTheGround) {
    const Topology land = edited(Topology(), {"{'op':'new-terrain','columns':9,'rows':9,'at':[0,0]}"});
    const auto after = [&](const Topology& level, const std::string& name) {
        return edited(level, {"{'op':'light-preset','to':'" + name + "'}"});
    };
    const auto ground = [](const Topology& level) {
        return MeshSource{level, *starterAssets()}.groundExposure(level.sectorAt(pointAt(99, 99))).light;
    };
    EXPECT_EQ(ground(land), kDaylight);
    EXPECT_LT(ground(after(land, "night")), ground(after(land, "evening")));
    EXPECT_LT(ground(after(land, "evening")), ground(after(land, "noon")));
    EXPECT_EQ(after(after(land, "evening"), "noon").level(), after(land, "noon").level());
    EXPECT_TRUE(Atmosphere(after(land, "dungeon").level(), *starterAssets()).sun.isZero());
}

}  // namespace
}  // namespace merlon

#include "core/edit/slabs/control_sectors.h"

#include <gmock/gmock.h>

#include "core/storage/files.h"
#include "core/topology/poses.h"
#include "core/topology/slabs.h"
#include "tests/support/games.h"
#include "tests/support/storeys.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::HasSubstr;

Topology tower() {
    return house({"{'op':'cut-opening','kind':'door','at':[192,-1]}", "{'op':'add-storey','at':[192,192]}",
                  "{'op':'cut-opening','kind':'window','at':[96,-1],'height':192}",
                  "{'op':'cut-opening','kind':'window','at':[288,-1],'height':192}",
                  "{'op':'place','thing':1,'at':[192,192,128]}", drawBox(600, 0, 800, 200),
                  "{'op':'set-sector','at':[700,99],'floor':-64,'tag':9}",
                  "{'op':'fill-water','at':[700,99],'height':-8}"});
}

/// A map as another editor leaves it: the pit of `ravine` has a 3D floor of that type.
Topology withControlWall(int type, int options = 0, int alpha = 255) {
    return levelFor(
        {.game = "gzdoom", .format = MapFormat::Udmf},
        {drawBox(0, 0, 384, 128), drawBox(128, 0, 256, 128), "{'op':'set-sector','at':[192,64],'floor':-128,'tag':4}",
         drawBox(0, 512, 64, 576), "{'op':'set-sector','at':[9,520],'floor':-16,'ceiling':0,'light':96}",
         QString("{'op':'set-wall','at':[1,540],'special':160,'args':[4,%1,%2,%3,0]}")
             .arg(type)
             .arg(options)
             .arg(alpha)
             .toStdString()});
}

TEST(ControlSectors, SlabsComeBackFromBothFormatsAndNothingPilesUp) {
    const Topology made = tower();
    for (const MapFormat format : {MapFormat::Udmf, MapFormat::Hexen}) {
        const Scratch scratch;
        must(saveLevel(scratch.path("a.wad"), made.level(), {.format = format, .nodes = false}));
        const Topology back(must(openLevel(scratch.path("a.wad"))));
        EXPECT_EQ(back.level().walls.size(), made.level().walls.size());
        EXPECT_EQ(sectorAt(back, 700, 99).tag, 9);
        EXPECT_EQ(sectorAt(back, 192, 192).tag, 0);
        EXPECT_EQ(slabsIn(back, back.sectorAt(pointAt(700, 99))).at(0).kind, Slab::Kind::Water);
        EXPECT_EQ(poseOf(back, back.level().playerStart()).position.z(), 128);
        for (int x = -5; x < 400; x += 11) {
            for (int y = -3; y < 400; y += 11) ASSERT_EQ(openAt(back, x, y), openAt(made, x, y)) << x << ", " << y;
        }
        must(saveLevel(scratch.path("b.wad"), back.level(), {.nodes = false}));
        const Level again = must(openLevel(scratch.path("b.wad")));
        EXPECT_EQ(again.sectors.size(), back.level().sectors.size());
        EXPECT_EQ(again.vertices.size(), back.level().vertices.size());
    }
}

TEST(ControlSectors, EqualSlabsShareOneThatIsOffTheMapAndTheAutomap) {
    const Topology made = ravine({"{'op':'set-game','game':'gzdoom','format':'udmf'}",
                                  "{'op':'add-slab','at':[64,64],'bottom':80,'top':96}",
                                  "{'op':'add-slab','at':[320,64],'bottom':80,'top':96}"});
    Losses losses;
    const Level lowered = withControlSectors(made.level(), losses);
    EXPECT_EQ(lowered.sectors.size(), 4U);
    for (const auto& [id, wall] : lowered.walls)
        EXPECT_EQ(wall.has(kNotOnMap), !made.level().bounds().touches(lowered.segment(id).box()));
    EXPECT_EQ(openAt(Topology(lowered), 320, 64), openAt(made, 320, 64));
}

TEST(ControlSectors, DoomsFormatSaysThatItLeavesSlabsOut) {
    const Scratch scratch;
    EXPECT_THAT(must(saveLevel(scratch.path("a.wad"), ravine({kBridge}).level(), {.nodes = false})),
                Contains(HasSubstr("left out 1 slab")));
}

TEST(ControlSectors, AnotherEditorsShowAsSlabsOfTheirKindWithTheirLight) {
    const auto viewOf = [](const Topology& level) { return slabsIn(level, level.sectorAt(pointAt(192, 64))).at(0); };
    EXPECT_EQ(viewOf(withControlWall(1)).kind, Slab::Kind::Solid);
    EXPECT_EQ(viewOf(withControlWall(1, 0, 128)).kind, Slab::Kind::Glass);
    EXPECT_EQ(viewOf(withControlWall(2)).kind, Slab::Kind::Water);
    EXPECT_EQ(viewOf(withControlWall(3)).kind, Slab::Kind::Mist);
    const auto lightOfPit = [](const Topology& level) {
        return faceMesh({level, *starterAssets()}, level.face(level.faceAt(pointAt(192, 64)))).patches.at(0).light;
    };
    EXPECT_EQ(lightOfPit(withControlWall(1)), 96);
    EXPECT_EQ(lightOfPit(withControlWall(1, 1)), sectorAt(withControlWall(1), 192, 64).light);
}

TEST(ControlSectors, EditingSuchASlabEditsItsControlSectorAndTheMeshesFollow) {
    Scene scene(withControlWall(1), starterAssets());
    scene.update(edited(scene.topology(), {"{'op':'set-sector','at':[192,64,-8],'ceiling':24}"}));
    EXPECT_EQ(sectorAt(scene.topology(), 9, 520).ceiling.height, 24);
    EXPECT_EQ(staleness(scene), "");
    scene.update(edited(scene.topology(), {"{'op':'set-wall','at':[1,540],'special':0}"}));
    EXPECT_EQ(openAt(scene.topology(), 192, 64).size(), 1U);
    EXPECT_EQ(staleness(scene), "");
}

}  // namespace
}  // namespace merlon

#include <gmock/gmock.h>

#include <deque>

#include "core/render/atlas.h"
#include "core/render/camera.h"
#include "core/render/plan_picture.h"
#include "core/scene/picking.h"
#include "core/topology/queries.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

/// West of x = 128 the room is from 0 to 200; east of it, from 24 to 160. Wall textures are 128 by 128.
Topology step(const std::vector<std::string>& operations = {}) {
    return edited(room({"{'op':'set-sector','at':[9,9],'ceiling':200}", "{'op':'draw','points':[[128,0],[128,256]]}",
                        "{'op':'set-sector','at':[200,9],'floor':24,'ceiling':160,'light':96}"}),
                  operations);
}

/// The surface's lowest and highest points, and the texture rows that lie at them. Empty without a real surface.
std::vector<float> spanOf(const Topology& level, double x, double y, Tier tier) {
    const Scene scene(level, starterAssets());
    for (const auto& [mesh, patch] : scene.patchesOf({Item(sideAt(level, x, y), tier)})) {
        const auto vertices = mesh->verticesOf(*patch);
        const auto [low, high] =
            std::minmax_element(vertices.begin(), vertices.end(),
                                [](const auto& a, const auto& b) { return a.position[2] < b.position[2]; });
        if (patch->isReal()) return {low->position[2], high->position[2], low->v * 128, high->v * 128};
    }
    return {};
}

TEST(WallMesh, ASolidWallHangsFromTheCeilingOrUnpeggedStandsOnTheFloor) {
    EXPECT_THAT(spanOf(step(), 1, 99, Tier::Middle), ElementsAre(0, 200, 200, 0));
    EXPECT_THAT(spanOf(step({"{'op':'set-wall','at':[1,99],'dontpegbottom':true}"}), 1, 99, Tier::Middle),
                ElementsAre(0, 200, 128, -72));
}

TEST(WallMesh, AnUpperWallStandsOnTheLowerCeilingOrUnpeggedHangsFromItsOwn) {
    EXPECT_THAT(spanOf(step(), 127, 99, Tier::Upper), ElementsAre(160, 200, 128, 88));
    EXPECT_THAT(spanOf(step({"{'op':'set-wall','at':[127,99],'dontpegtop':true}"}), 127, 99, Tier::Upper),
                ElementsAre(160, 200, 40, 0));
}

TEST(WallMesh, ALowerWallHangsFromTheStepOrUnpeggedFromTheCeiling) {
    EXPECT_THAT(spanOf(step(), 127, 99, Tier::Lower), ElementsAre(0, 24, 24, 0));
    EXPECT_THAT(spanOf(step({"{'op':'set-wall','at':[127,99],'dontpegbottom':true}"}), 127, 99, Tier::Lower),
                ElementsAre(0, 24, 200, 176));
    EXPECT_THAT(spanOf(step(), 129, 99, Tier::Lower), ElementsAre());
}

TEST(WallMesh, OffsetsShiftTheTextureLeftAndUp) {
    const Topology level = step({"{'op':'set-wall','at':[1,99],'offset-x':32,'offset-y':8}"});
    EXPECT_THAT(spanOf(level, 1, 99, Tier::Middle), ElementsAre(0, 200, 208, 8));
    const Mesh mesh = wallMesh(Scene(level, starterAssets()).source(), sideAt(level, 1, 99).wall);
    EXPECT_THAT(mesh.vertices[0].position, ElementsAre(0, 0, 0));
    EXPECT_EQ(mesh.vertices[0].u * 128, 32);
    EXPECT_THAT(mesh.patches[0].normal, ElementsAre(1, 0, 0));
}

TEST(WallMesh, AMaskedTextureHangsOnceInItsOpening) {
    const std::string bars = "{'op':'set-wall','at':[127,99],'middle':'BARSIRON'";
    EXPECT_THAT(spanOf(step({bars + "}"}), 127, 99, Tier::Middle), ElementsAre(32, 160, 128, 0));
    EXPECT_THAT(spanOf(step({bars + ",'dontpegbottom':true,'offset-y':16}"}), 127, 99, Tier::Middle),
                ElementsAre(40, 160, 128, 8));
}

TEST(WallMesh, ThereIsNoUpperWallBetweenTwoSkies) {
    EXPECT_THAT(
        spanOf(step({"{'op':'set-sector','at':[[9,9],[200,9]],'ceiling-texture':'f_sky1'}"}), 127, 99, Tier::Upper),
        ElementsAre());
    EXPECT_EQ(spanOf(step({"{'op':'set-sector','at':[9,9],'ceiling-texture':'F_SKY1'}"}), 127, 99, Tier::Upper).size(),
              4U);
}

TEST(FaceMesh, FlatsLieOnThe64GridInTheirSectorsLight) {
    const Topology level = step({"{'op':'set-sector','at':[200,9],'floor-texture':'COBBLES'}"});
    const Scene scene(level, starterAssets());
    const auto [mesh, patch] = scene.patchesOf({Item(level.sectorAt(pointAt(200, 9)), FlatKind::Floor)}).at(0);
    EXPECT_EQ(patch->light, 96);
    for (const MeshVertex& vertex : mesh->verticesOf(*patch)) {
        EXPECT_EQ(std::pair(vertex.u, vertex.v), std::pair(vertex.position[0] / 64, -vertex.position[1] / 64));
    }
}

TEST(Slopes, PlaneAlignTiltsASectorFromItsNeighboursHeightToItsOwn) {
    Level level = step({}).level();
    level.origin = Origin{.format = MapFormat::Hexen};
    const Topology topology = edited(Topology(level), {"{'op':'set-wall','at':[127,99],'special':181,'args':[1]}"});
    const Plane floor = topology.plane(topology.sectorAt(pointAt(200, 9)), FlatKind::Floor);
    EXPECT_EQ(std::pair(floor.heightAt(128, 7), floor.heightAt(256, 99)), std::pair(0.0, 24.0));
    EXPECT_THAT(spanOf(topology, 127, 99, Tier::Lower), ElementsAre());
}

TEST(Slopes, VertexHeightsTiltATriangle) {
    Level level = room({"{'op':'draw','points':[[0,0],[256,256]]}"}).level();
    level.origin = Origin{.format = MapFormat::Udmf};
    level.vertices.edit(VertexId(1)).extras.set("zfloor", 64.0);
    const Topology topology(level);
    EXPECT_EQ(topology.plane(topology.sectorAt(pointAt(9, 200)), FlatKind::Floor).heightAt(0, 128), 32);
}

TEST(Slopes, VertexHeightsTiltATriangleOfSolidWalls) {
    Level level = room({"{'op':'draw','points':[[512,0],[512,256],[768,0]],'close':true}"}).level();
    level.origin = Origin{.format = MapFormat::Udmf};
    const Level before = level;
    for (const auto& [id, vertex] : before.vertices) {
        if (vertex.at == pointAt(768, 0)) level.vertices.edit(id).extras.set("zfloor", 64.0);
    }
    const Topology topology(level);
    const SectorId triangle = topology.sectorAt(pointAt(520, 9));
    EXPECT_EQ(sidesOf(level, {triangle, SectorId()}).size(), 3U);
    EXPECT_EQ(topology.plane(triangle, FlatKind::Floor).heightAt(640, 0), 32);
}

TEST(Picking, ARayPassesTheHolesInAMaskedTextureButNotItsBars) {
    const Topology level = step({"{'op':'set-wall','at':[127,99],'middle':'BARSIRON'}"});
    const Scene scene(level, starterAssets());
    const auto hitAt = [&](double y) { return pick(scene, {{9, y, 120}, {1, 0, 0}}).value().distance; };
    EXPECT_EQ(hitAt(8), 119);
    EXPECT_EQ(hitAt(16), 247);
}

TEST(Picking, ThePlanPrefersVerticesToWallsToSectors) {
    const Scene scene(room(), starterAssets());
    const auto kindAt = [&](double x, double y, PickFilter filter = {}) {
        return pickInPlan(scene, pointAt(x, y), 8 * kUnit, filter).value().kind();
    };
    EXPECT_EQ(kindAt(3, 3), Item::Kind::Vertex);
    EXPECT_EQ(kindAt(3, 99), Item::Kind::Wall);
    EXPECT_EQ(kindAt(99, 99), Item::Kind::Sector);
    EXPECT_EQ(kindAt(3, 3, Item::Kind::Sector), Item::Kind::Sector);
    EXPECT_FALSE(pickInPlan(scene, pointAt(-20, 99), 8 * kUnit, {}));
}

TEST(Camera, OrbitingKeepsThePivotWhereItIsInThePicture) {
    Camera camera;
    const Vector3 pivot = camera.rayThrough(0.5, -0.25).at(300);
    camera.orbit(pivot, 70, 20);
    const Eigen::Vector4d clip = camera.viewProjection() * Eigen::Vector4d(pivot.x(), pivot.y(), pivot.z(), 1);
    EXPECT_NEAR(clip.x() / clip.w(), 0.5, 1e-9);
    EXPECT_NEAR(clip.y() / clip.w(), -0.25, 1e-9);
}

TEST(Camera, SeesWhatItFramesAndNotWhatIsBehindIt) {
    Camera camera;
    const Bounds bounds{{900, 900, 0}, {1000, 1200, 50}};
    camera.frame(bounds);
    EXPECT_TRUE(camera.maySee(bounds));
    camera.turn(180, 90);
    EXPECT_FALSE(camera.maySee(bounds));
}

TEST(Scene, ItsBoundsFollowTheLevelBothOutAndIn) {
    const Topology wide = step({drawBox(-3000, 0, -2900, 64), drawBox(3000, 5000, 3100, 5064)});
    Scene scene(edited(wide, {"{'op':'set-sector','at':[200,9],'floor':-80,'ceiling':900}"}), starterAssets());
    EXPECT_EQ(scene.bounds(), (Bounds{{-3000, 0, -80}, {3100, 5064, 900}}));
    scene.update(edited(scene.topology(), {"{'op':'set-sector','at':[200,9],'floor':24,'ceiling':160}"}));
    EXPECT_EQ(scene.bounds(), (Bounds{{-3000, 0, 0}, {3100, 5064, 200}}));
}

TEST(PlanPicture, PaintsExactlyThePixelsOverTheFloor) {
    Image picture(64, 64);
    paintFloors(Scene(step(), starterAssets()), {-64, 320, 0.125}, {}, {picture.pixels.data(), 64, 0, 0, 64, 64});
    EXPECT_EQ(std::count(picture.pixels.begin(), picture.pixels.end(), 0), 64 * 64 - 32 * 32);
    EXPECT_NE(picture.at(8, 8), 0U);
    EXPECT_EQ(picture.at(7, 8), 0U);
}

TEST(Atlas, KeepsPlacesAsItGrowsAndSaysWhenItIsFull) {
    Atlas atlas;
    const Texture red(Image(20, 10, rgb(255, 0, 0)));
    const Atlas::Place place = atlas.placeOf(red).value();
    std::deque<Texture> large;
    while (atlas.placeOf(large.emplace_back(Image(1024, 1024)))) ASSERT_LT(large.size(), 16U);
    EXPECT_EQ(atlas.image().at(place.x + 19, place.y + 9), rgb(255, 0, 0));
    atlas.clear(64);
    EXPECT_EQ(atlas.placeOf(large.back()).value().width, 64);
}

}  // namespace
}  // namespace merlon

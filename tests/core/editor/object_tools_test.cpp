#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/edit/objects/objects.h"
#include "core/editor/aiming.h"
#include "core/editor/gestures/object_gestures.h"
#include "core/render/pictures.h"
#include "core/storage/model_files.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

using testing::ElementsAre;

double anyUpTo(double low, double high) {
    return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, 10001)) / 10000;
}

std::string crateAt(const std::string& at, const std::string& more = "") {
    return "{'op':'place','model':':/kit/crate.obj','at':[" + at + "]" + more + "}";
}

/// In a picture 1,000 pixels wide.
Pointer through(const Camera& camera, double x, double y) {
    return {.ray = camera.rayThrough(x, y),
            .inPlan = false,
            .column = 500 * x,
            .row = -500 * y / camera.aspect,
            .pixel = camera.halfWidth() / 500};
}

Eigen::Vector2d seenAt(const Camera& camera, const Vector3& point) {
    const Eigen::Vector4d clip = camera.viewProjection() * Eigen::Vector4d(point.x(), point.y(), point.z(), 1);
    return clip.head<2>() / clip.w();
}

RC_GTEST_PROP(ObjectDragging, TheGrabbedPointStaysWithinAPixelOfThePointer, ()) {
    Workspace workspace(starterAssets());
    workspace.open(edited({}, {crateAt("0,0")}).level(), starterAssets());
    workspace.settings.setSnapping({.toGrid = false});
    Camera camera{.yaw = anyUpTo(0, 360), .pitch = anyUpTo(12, 90) * (anyUpTo(0, 1) < 0.25 ? 1 : -1)};
    camera.position = Vector3(0, 0, 20) - camera.forward() * anyUpTo(120, 3000);
    workspace.view.setCamera(camera);
    const Pointer press = aimed(workspace, through(camera, 0, 0));
    const Pointer to = through(camera, anyUpTo(-1, 1), anyUpTo(-1, 1));
    RC_PRE(to.hasLeft(press) &&
           to.ray.direction.z() * std::copysign(1, camera.pitch) > 0.08 * to.ray.direction.head<2>().norm());
    workspace.tools.press(press);
    workspace.tools.release(to);
    const Vector3 shift = workspace.view.scene().props().find(ObjectId(0))->pose.position;
    const Eigen::Vector2d seen = seenAt(camera, press.position + shift);
    RC_ASSERT(shift.z() == 0);
    RC_ASSERT(std::hypot(500 * seen.x() - to.column, -500 * seen.y() / camera.aspect - to.row) < 1);
}

RC_GTEST_PROP(ObjectDragging, ThroughTheHorizonItNeitherJumpsNorFliesOff, ()) {
    const Camera camera{{0, 0, anyUpTo(-200, 200)}, 90, 0};
    const Vector3 grabbed(0, anyUpTo(300, 3000), 0);
    Pointer press = through(camera, 0, seenAt(camera, grabbed).y());
    press.position = grabbed;
    std::optional<Point> last;
    for (int row = -375; row <= 375; ++row) {
        const Point travel = through(camera, 0, row / 375.0).travelFrom(press);
        RC_ASSERT(distance({}, travel) < 4 * grabbed.y() + 25 * std::abs(camera.position.z()));
        RC_ASSERT(distance(last.value_or(travel), travel) < 0.03 * grabbed.y() + 0.32 * std::abs(camera.position.z()));
        last = travel;
    }
}

RC_GTEST_PROP(Entities, DescendantsKeepTheirPlacesOnTheirAncestorsAndTheCacheEqualsARebuild, ()) {
    Topology level = room(
        {drawBox(0, 0, 128, 256), crateAt("40,40"), crateAt("200,40,30"), crateAt("200,200"), crateAt("60,200,9")});
    Scene scene(level, starterAssets());
    const auto any = [] { return ObjectId(static_cast<std::uint32_t>(anyUpTo(0, 3.99))); };
    for (int count = 0; count < 10; ++count) {
        const std::map<ObjectId, Prop> before = scene.props().all();
        const ObjectId id = any();
        const bool reparents = anyUpTo(0, 1) < 0.5;
        const Result<Topology> next =
            reparents ? setParent(level, {id}, any()) : changeObjects(level, {id}, [&](Object& object) {
                object.at = pointAt(anyUpTo(0, 256), anyUpTo(0, 256));
                std::tie(object.height, object.angle, object.pitch, object.scale[0]) =
                    std::tuple(anyUpTo(0, 64), anyUpTo(0, 360), anyUpTo(-90, 90), anyUpTo(0.5, 2));
            });
        scene.update(level = next ? *next : level);
        const std::vector<ObjectId> carried = reparents ? std::vector<ObjectId>() : level.level().withDescendants({id});
        for (const auto& [other, prop] : scene.props().all()) {
            const ObjectId parent = level.level().objects[other].parent;
            const bool follows = std::find(carried.begin(), carried.end(), other) != carried.end();
            if (other == id && follows) continue;
            const Vector3 was = before.at(other).pose.position;
            RC_ASSERT((prop.pose.position -
                       (follows ? scene.props().find(parent)->pose.toWorld(before.at(parent).pose.toLocal(was)) : was))
                          .norm() < 1e-2);
        }
        scene.update(level = edited(level, {"{'op':'set-sector','at':[9,9],'floor':" + std::to_string(count) + "}"}));
        RC_ASSERT(staleness(scene) == "");
    }
}

RC_GTEST_PROP(ObjectPicking, TheIndexFindsWhatTryingEveryObjectWould, ()) {
    Level level;
    Object object = objectFor(":/kit/doorway.obj");
    for (int count = 0; count < 90; ++count) {
        std::tie(object.at, object.angle) = std::pair(pointAt(count % 10 * 150, count * 15), count * 37);
        level.objects.add(object);
    }
    Scene scene{Topology(level), starterAssets()};
    level.objects.erase(ObjectId(static_cast<std::uint32_t>(anyUpTo(0, 89))));
    level.objects.add(object);
    scene.update(Topology(level));
    const Ray ray =
        Camera{{anyUpTo(0, 1400), anyUpTo(0, 1400), anyUpTo(10, 200)}, anyUpTo(0, 360), anyUpTo(-20, 5)}.rayThrough(0,
                                                                                                                    0);
    double nearest = 1e9;
    for (const auto& [id, prop] : scene.props().all()) {
        if (const auto met = prop.mesh->hit(prop.pose.toLocal(ray), nearest)) nearest = met->first;
    }
    const std::optional<Hit> hit = pick(scene, ray);
    RC_ASSERT(std::abs((hit ? hit->distance : 1e9) - nearest) <= nearest * 1e-3);
}

class ObjectTools : public InAWorkspace {
protected:
    [[nodiscard]] Pose poseOf(int id) const { return workspace.view.scene().props().find(ObjectId(id))->pose; }
    [[nodiscard]] std::vector<std::pair<Point, double>> tiles() const {
        std::vector<std::pair<Point, double>> all;
        for (const auto& [id, object] : level().objects) all.emplace_back(object.at, object.angle);
        return all;
    }
    [[nodiscard]] Colour pixelToward(const Vector3& point,
                                     Rasteriser::Shading shading = Rasteriser::Shading::Pixel) const {
        const Vector3 sight = point - eye;
        const Camera camera{eye, Segment{planPoint(eye), planPoint(point)}.angle(),
                            std::asin(sight.normalized().z()) * 180 / std::numbers::pi};
        return pictureFrom(workspace.view.scene(), {}, camera, 33, 33, shading).at(16, 16);
    }

    const Vector3 eye{128, 8, 100};
};

TEST_F(ObjectTools, RaysPassThroughADoorwayAndTheGapsOfASprite) {
    open(room({"{'op':'place','model':':/kit/doorway.obj','at':[128,128]}",
               "{'op':'place','object':'sprite','at':[128,200]}"}));
    const auto hitAt = [&](double x, double z) {
        return pick(workspace.view.scene(), {{128, 8, z}, {x - 128, 192, 0}})->item.whole();
    };
    EXPECT_EQ(hitAt(200, 30), Item(ObjectId(0)));
    EXPECT_EQ(hitAt(136, 30), Item(ObjectId(1)));
    EXPECT_TRUE(hitAt(128, 30).wall());
}

TEST_F(ObjectTools, HeldKeysLockAnAxisOrScaleAndTheFloorIsFollowedOnlyWhenAsked) {
    open(room({drawBox(160, 0, 256, 256), "{'op':'set-sector','at':[200,9],'floor':16}", crateAt("64,128")}));
    const auto slide = [&](const Vector3& by) {
        workspace.document.select({});
        const Vector3 lid = poseOf(0).toWorld(Vector3(0, 0, 1.16 * 32));
        drag(toward(eye, lid), toward(eye, lid + by));
    };
    held.axis = 0;
    slide({128, 60, 0});
    EXPECT_EQ(poseOf(0).position, Vector3(192, 128, 0));
    workspace.settings.setObjectOptions({.followFloor = true});
    slide({-128, 0, 0});
    EXPECT_EQ(poseOf(0).position, Vector3(64, 128, -16));
    dropTargets(workspace);
    EXPECT_EQ(poseOf(0).position.z(), 0);
    held = {.scale = true};
    slide({160, 0, 0});
    EXPECT_EQ(poseOf(0).scale, Vector3(2, 2, 2));
}

TEST_F(ObjectTools, TheGizmosArmLiftsSeveralObjectsAndOneDropsOntoAnother) {
    open(room({crateAt("96,128"), crateAt("160,128"), crateAt("96,128,-20")}));
    workspace.view.setCamera({eye, 90, -40});
    workspace.document.select({ObjectId(0), ObjectId(1)});
    drag(toward(eye, {128, 128, 20}), toward(eye, {128, 128, 84}));
    EXPECT_EQ(std::pair(poseOf(0).position, poseOf(1).position),
              std::pair(Vector3(96, 128, 64), Vector3(160, 128, 64)));
    dropTargets(workspace);
    EXPECT_NEAR(poseOf(0).position.z(), 1.16 * 32 - 20, 0.01);
    EXPECT_EQ(poseOf(1).position.z(), 0);
}

TEST_F(ObjectTools, TilesArePaintedReplacedTurnedAlongTheDragAndErased) {
    const auto brush = std::make_shared<TileSettings>(TileSettings{objectFor(":/kit/floor.obj")});
    workspace.tools.begin(tileGesture(workspace, brush));
    drag(10, 10, 200, 10);
    drag(200, 10, 200, 10);
    EXPECT_THAT(tiles(), ElementsAre(std::pair(pointAt(64, 64), 0), std::pair(pointAt(192, 64), 0)));
    brush->piece = objectFor(":/kit/wall.obj");
    workspace.tools.begin(tileGesture(workspace, brush));
    workspace.tools.adjust(1);
    drag(5, 60, 20, 200);
    EXPECT_EQ(tiles().back(), std::pair(pointAt(0, 192), 90.0));
    EXPECT_EQ(level().objects[ObjectId(level().objects.nextId().value - 1)].height, 128);
    held.shift = true;
    drag(5, 60, 5, 60);
    EXPECT_EQ(std::pair(tiles().size(), steps()), (std::pair<std::size_t, std::size_t>(3, 4)));
    workspace.tools.undo();
    EXPECT_EQ(tiles().size(), 4U);
    workspace.tools.redo();
    EXPECT_EQ(tiles().size(), 3U);
    EXPECT_THAT(workspace.tools.hint(), testing::HasSubstr("paint"));
}

TEST_F(ObjectTools, ADeletedOrCopiedParentTakesItsChildren) {
    const Topology family = room({crateAt("64,64", ",'name':'a'"), crateAt("64,64,40", ",'name':'b'"),
                                  "{'op':'parent','at':'b','to':'a'}", "{'op':'duplicate','objects':'a','by':[64,0]}"});
    EXPECT_EQ(family.level().objects[ObjectId(3)].parent, ObjectId(2));
    EXPECT_EQ(edited(family, {"{'op':'delete','objects':[64,64]}"}).level().objects.size(), 2U);
    EXPECT_EQ(errorOf(setParent(family, {ObjectId(0)}, ObjectId(1))),
              "an object cannot hang on itself or on its own descendant");
}

TEST_F(ObjectTools, ThingsShowTheirSpritesFromEachSide) {
    open(room({"{'op':'place','thing':3001,'at':[128,128],'angle':90}"}));
    const Prop& imp = *workspace.view.scene().props().find(ObjectId(0));
    ASSERT_TRUE(imp.sprite);
    EXPECT_EQ(imp.billboard({128, 250, 41})->texture, imp.sprite->views[0].texture);
    EXPECT_EQ(imp.billboard({8, 128, 41})->texture, imp.sprite->views[2].texture);
    EXPECT_NE(imp.sprite->views[0].texture, imp.sprite->views[4].texture);
}

TEST_F(ObjectTools, ALightFallsOffByTheFormulaAndFogTakesHalfAtItsDistance) {
    open(edited({}, {"{'op':'place','object':'light','at':[0,0,50],'components':{'light':{'colour':'#ff8000','range':"
                     "100,'strength':2}}}"}));
    const Atmosphere air(level(), workspace.view.assets());
    const auto lit = [&](float x, float up) {
        return lightOn(air, {LightGrid(workspace.view.scene().props().lights())}, {0}, {x, 0, 0}, {0, 0, up}, 1e9F);
    };
    EXPECT_NEAR(lit(0, 1)[0], 0.12 + 2 * 0.25, 1e-4);
    EXPECT_NEAR(lit(0, 1)[2], 0.12, 1e-4);
    EXPECT_NEAR(lit(0, -1)[0] + lit(90, 1)[0], 0.24, 1e-4);

    open(room());
    const Colour clear = pixelToward({128, 256, 100});
    open(room({"{'op':'set-environment','to':{'fog':'#ffffff','fog_distance':248}}"}));
    EXPECT_NEAR(redOf(pixelToward({128, 256, 100})), (redOf(clear) + 255) / 2.0, 1);
}

TEST_F(ObjectTools, OfTwoDecalsInOnePlaneTheHigherPriorityIsDrawnAndPicked) {
    const auto decal = [](const std::string& tint, int priority) {
        return "{'op':'place','object':'decal','at':[128,256,100],'angle':270,'components':{'sprite':{'texture':'"
               "PLASTER','tint':'" +
               tint + "','priority':" + std::to_string(priority) + "}}}";
    };
    open(room({decal("#00ff00", 2), decal("#ff0000", 1)}));
    for (const auto shading : {Rasteriser::Shading::Flat, Rasteriser::Shading::Gouraud, Rasteriser::Shading::Pixel}) {
        EXPECT_EQ(redOf(pixelToward({140, 256, 90}, shading)), 0U);
        EXPECT_GT(greenOf(pixelToward({140, 256, 90}, shading)), 80U);
    }
    EXPECT_EQ(pick(workspace.view.scene(), toward(eye, {140, 256, 90}).ray)->item, Item(ObjectId(0)));
}

TEST_F(ObjectTools, ThePictureOfAClosedRoomHasNoCrack) {
    open(room({"{'op':'ellipse','box':[60,60,200,200],'sides':23}", "{'op':'set-sector','at':[128,128],'floor':7}"}));
    const Image image = pictureFrom(workspace.view.scene(), {}, {{3, 3, 9}, 41, -13}, 160, 120);
    EXPECT_EQ(std::count(image.pixels.begin(), image.pixels.end(), kVoidColour), 0);
}

TEST(DebugDraw, ShapesAreWireOrSolidAndTimedOnesGo) {
    DebugDraw shapes;
    shapes.box({}, {{0, 0, 0}, {1, 1, 1}}, {});
    shapes.sphere({5, 0, 0}, 2, {.solid = true, .seconds = 1});
    EXPECT_NEAR((vectorOf(*shapes.elements().back().third) - Vector3(5, 0, 0)).norm(), 2, 1e-5);
    shapes.advance(0.75);
    EXPECT_EQ(shapes.nextExpiry(), 0.25);
    shapes.advance(0.25);
    EXPECT_EQ(shapes.elements().size(), 12U);
}

}  // namespace

}  // namespace merlon

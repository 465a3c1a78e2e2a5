#include "core/compile/screen_shapes.h"

#include <gmock/gmock.h>

#include <random>

#include "core/sim/shadow_cube.h"
#include "core/sim/traces.h"
#include "tests/support/playing.h"

namespace merlon {
namespace {

using sim::ShadowCube;

/// A lamp in the middle of a hall that is too large for its light to reach a wall.
class ModelShadows : public testing::Test {
protected:
    static constexpr float kRange = 100;
    static constexpr sim::Vec kLamp{512, 512, 256};
    /// Two rays close to the axis.
    static constexpr int kEast = 16 * 8 + 8;
    static constexpr int kWest = 256 + kEast;

    /// Of length 1.
    static sim::Vec wayOf(int ray) {
        const int face = ray / 256;
        Vector3 way;
        way[face / 2] = face % 2 == 0 ? 1 : -1;
        way[(face / 2 + 1) % 3] = ray % 16 / 7.5 - 1;
        way[(face / 2 + 2) % 3] = (ray >> 4) % 16 / 7.5 - 1;
        way.normalize();
        return {way.x(), way.y(), way.z()};
    }

    static float distanceIn(const ShadowCube& cube, int ray) { return cube.entries()[ray / 4][ray % 4]; }

    void addTriangle(const std::array<Float3, 3>& corners) {
        const auto first = static_cast<std::int32_t>(shapes.corners.size());
        for (const Float3& corner : corners) shapes.corners.push_back({corner});
        shapes.triangles.push_back({{first, first + 1, first + 2}});
    }

    /// An upright square of 40 units that faces east, in so many cells each way.
    std::int32_t addSheet(int cells) {
        const auto first = static_cast<std::int32_t>(shapes.triangles.size());
        const auto at = [&](int column, int row) {
            const float step = 40 / static_cast<float>(cells);
            return Float3{0, static_cast<float>(column) * step - 20, static_cast<float>(row) * step - 20};
        };
        for (int row = 0; row < cells; ++row) {
            for (int column = 0; column < cells; ++column) {
                addTriangle({at(column, row), at(column + 1, row), at(column + 1, row + 1)});
                addTriangle({at(column, row), at(column + 1, row + 1), at(column, row + 1)});
            }
        }
        return ShapeAdder(shapes).addTreeFrom(first);
    }

    [[nodiscard]] sim::Screen sheetAt(double east, std::int32_t root) const {
        return {{.shift = kLamp + sim::Vec{east}}, 30, &shapes, root};
    }

    const Played play{edited(Topology(), {drawBox(0, 0, 1024, 1024), "{'op':'set-sector','at':[9,9],'ceiling':512}"})};
    const ShadowCube open{kLamp, kRange, play.game.collisionWorld()};
    sim::ScreenShapes shapes;
};

TEST_F(ModelShadows, AreWhatEachRayFindsByTryingEveryTriangle) {
    std::mt19937 dice(1);
    const auto within = [&](float most) { return (static_cast<float>(dice() % 20001) / 10000 - 1) * most; };
    int shaded = 0;
    for (int round = 0; round < 30; ++round) {
        // It is sheared, scaled and now and then mirrored.
        const auto axis = [&] { return sim::Vec{within(1.5), within(1.5), within(1.5)}; };
        const sim::Transform place{axis(), axis(), axis(), kLamp + axis() * 30};
        shapes = {};
        std::vector<sim::CollisionWorld::Triangle> placed(1 + dice() % 20);
        double reach = 0;
        for (sim::CollisionWorld::Triangle& triangle : placed) {
            std::array<Float3, 3> corners{};
            for (std::size_t i = 0; i < 3; ++i) {
                corners.at(i) = {within(20), within(20), within(20)};
                const sim::Vec turned = place.turn({corners.at(i)[0], corners.at(i)[1], corners.at(i)[2]});
                triangle.at(i) = turned + place.shift;
                reach = std::max(reach, std::sqrt(turned.dot(turned)));
            }
            addTriangle(corners);
        }
        ShadowCube cube = open;
        cube.addShadowsOf({{place, reach, &shapes, ShapeAdder(shapes).addTreeFrom(0)}}, 0, SIZE_MAX);
        const auto entries = cube.entries();
        for (int ray = 0; ray < ShadowCube::kRays; ++ray) {
            double nearest = 2 * kRange;
            for (const sim::CollisionWorld::Triangle& triangle : placed) {
                const double met = kRange * sim::meeting(triangle, kLamp, wayOf(ray) * kRange);
                if (met >= sim::Screen::kHousing) nearest = std::min(nearest, met);
            }
            ASSERT_NEAR(entries[ray / 4][ray % 4], nearest, 0.01) << round << ' ' << ray;
            shaded += nearest < kRange;
        }
    }
    EXPECT_GT(shaded, 1000);
}

TEST_F(ModelShadows, TakeFewMoreTriesInAModelOfAHundredTimesTheTriangles) {
    ShadowCube rough = open;
    ShadowCube fine = open;
    const std::size_t forRough = rough.addShadowsOf({sheetAt(40, addSheet(24))}, 0, SIZE_MAX);
    const std::size_t forFine = fine.addShadowsOf({sheetAt(40, addSheet(240))}, 0, SIZE_MAX);
    EXPECT_LT(forFine, 3 * forRough);
    EXPECT_NEAR(distanceIn(fine, kEast), 40, 0.5);
    for (int ray = 0; ray < ShadowCube::kRays; ++ray)
        ASSERT_NEAR(distanceIn(fine, ray), distanceIn(rough, ray), 0.01) << ray;
}

TEST_F(ModelShadows, InAHeapAreThoseOfWhatLooksLargest) {
    const std::int32_t sheet = addSheet(1);
    ShadowCube cube = open;
    const std::size_t forOne = ShadowCube(open).addShadowsOf({sheetAt(40, sheet)}, 0, SIZE_MAX);
    EXPECT_EQ(cube.addShadowsOf({sheetAt(-80, sheet), sheetAt(40, sheet)}, 0, forOne), forOne);
    EXPECT_NEAR(distanceIn(cube, kEast), 40, 0.5);
    EXPECT_EQ(distanceIn(cube, kWest), distanceIn(open, kWest));
}

TEST_F(ModelShadows, HaveTheHolesThatPickingFindsHoweverTheTextureWraps) {
    std::mt19937 dice(1);
    Image image(8, 8);
    for (Colour& pixel : image.pixels) pixel = dice() % 2 == 0 ? rgb(9, 9, 9) : 0;
    for (const Wrap wrap : {Wrap::Repeat, Wrap::Clamp, Wrap::Mirror}) {
        auto model = std::make_shared<Model>();
        model->vertices = {{.position = {40, -60, -31}, .u = -1.3F, .v = -1.1F},
                           {.position = {40, 61, -30}, .u = 2.4F, .v = -0.7F},
                           {.position = {40, 1, 62}, .u = 0.3F, .v = 2.9F}};
        model->indices = {0, 1, 2};
        model->parts = {{.texture = std::make_shared<Texture>(image, Sampling{.wrap = {wrap, wrap}}),
                         .hasCoordinates = true,
                         .masked = true,
                         .twoSided = true,
                         .indexCount = 3}};
        ModelMesh mesh(model, {.unit = 1, .zUp = true});
        mesh.index();
        ShadowCube cube = open;
        cube.addShadowsOf({{{.shift = kLamp}, 100, &shapes, ShapeAdder(shapes).add(mesh)}}, 0, SIZE_MAX);
        int shaded = 0;
        for (int ray = 0; ray < ShadowCube::kRays; ++ray) {
            const auto hit = mesh.hit({{0, 0, 0}, {wayOf(ray).x, wayOf(ray).y, wayOf(ray).z}}, kRange);
            ASSERT_NEAR(distanceIn(cube, ray), hit ? hit->first : distanceIn(open, ray), 0.01) << ray;
            shaded += hit.has_value();
        }
        EXPECT_THAT(shaded, testing::AllOf(testing::Gt(40), testing::Lt(160)));
    }
}

}  // namespace
}  // namespace merlon

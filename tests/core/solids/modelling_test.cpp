#include "core/solids/modelling.h"

#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "core/scene/props.h"
#include "core/storage/files.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::HasSubstr;

Result<Model> modelOf(const std::string& source, const Parameters& parameters = {}) {
    return solids::modelFrom(source, parameters,
                             [](const std::string&, Model&) { return std::make_shared<Texture>(Image(64, 64)); });
}

/// Of a mesh that must be closed.
double volumeOf(const std::string& source, const Parameters& parameters = {}) {
    const Result<Model> model = modelOf(source, parameters);
    if (errorOf(model).ends_with("the solid is empty")) return 0;
    const Model mesh = must(model);
    std::map<std::pair<Float3, Float3>, int> edges;
    double volume = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const auto corner = [&](std::size_t step) {
            return mesh.vertices[mesh.indices[i - i % 3 + (i + step) % 3]].position;
        };
        EXPECT_NE(corner(0), corner(1));
        edges[std::minmax({corner(0), corner(1)})] += corner(0) < corner(1) ? 1 : -1;
        if (i % 3 == 0) volume += vectorOf(corner(0)).dot(crossed(vectorOf(corner(1)), vectorOf(corner(2))));
    }
    EXPECT_TRUE(std::all_of(edges.begin(), edges.end(), [](const auto& edge) { return edge.second == 0; })) << source;
    return volume / 6;
}

TEST(Solids, PrimitivesHaveTheirVolumes) {
    EXPECT_EQ(volumeOf("RETURN csgaabb([4,5,6], [0,0,0])"), 120);
    EXPECT_NEAR(volumeOf("RETURN csgcylinder([0,0,0], [3,4,0], 10, 4)"), 1000, 0.01);
    EXPECT_NEAR(volumeOf("RETURN csgcone([0,0,0], [0,0,9], 10, 0, 4)"), 600, 0.01);
    EXPECT_NEAR(volumeOf("RETURN csgsphere([1,2,3], 10, 32)"), 4000 * std::numbers::pi / 3, 80);
    EXPECT_NEAR(volumeOf("RETURN csgextrude([0,0, 4,0, 4,1, 1,1, 1,4, 0,4], -2)"), 14, 1e-5);
    EXPECT_NEAR(
        volumeOf("RETURN csgmirror(csgscale(csgrotate(csgaabb([0,0,0], [1,2,3]), [10,20,30]), [2,3,-4]), [1,1,0])"),
        144, 1e-3);
}

TEST(Solids, FacesEdgesAndCornersThatTouchStayClosed) {
    const std::string cube = "a = csgaabb([0,0,0], [2,2,2])\nRETURN ";
    for (const std::string by : {"[2,0,0]", "[2,1,1]", "[2,2,0]", "[2,2,1]", "[2,2,2]"}) {
        EXPECT_EQ(volumeOf(cube + "csgunion(a, csgmove(a, " + by + "))"), 16);
        EXPECT_EQ(volumeOf(cube + "csgdiff(a, csgmove(a, " + by + "))"), 8);
        EXPECT_EQ(volumeOf(cube + "csgintersect(a, csgmove(a, " + by + "))"), 0);
    }
    EXPECT_EQ(must(modelOf(cube + "csgunion(a, a, a)")).indices.size(), 36U);
    EXPECT_EQ(volumeOf(cube + "csgdiff(a, a)"), 0);
    EXPECT_EQ(volumeOf(cube + "csgdiff(csgrotate(csgrotate(a, 0.1), 0.2), csgrotate(a, 0.3))"), 0);
}

TEST(Solids, RandomBooleansAreClosedAndKeepTheVolumeIdentities) {
    std::mt19937 dice(9);
    // Few values, so that faces and edges often coincide.
    const auto number = [&] { return std::to_string(dice() % 4 * 8); };
    const auto point = [&] { return '[' + number() + ',' + number() + ',' + number() + ']'; };
    const std::function<std::string(int)> solid = [&](int depth) -> std::string {
        const std::string at = point();
        switch (dice() % (depth > 0 ? 11 : 5)) {
            case 0:
                return "csgsphere(" + at + ", 16, 6)";
            case 1:
                return "csgcone(" + at + ", " + at + " + [0,8,24], 16, " + number() + ", 5)";
            case 2:
                return "csgmove(csgextrude([0,0, 24,0, 8,8, 0,24], 16), " + at + ")";
            case 3:
            case 4:
                return "csgaabb(" + at + ", " + at + " - 8 - " + point() + ")";
            case 5:
                return "csgrotate(" + solid(depth - 1) + ", " + at + " * 45 / 8)";
            case 6:
                return "csgrotate(" + solid(depth - 1) + ", " + std::to_string(dice() % 999) + ")";
            case 7:
                return "csgdiff(" + solid(depth - 1) + ", " + solid(depth - 1) + ")";
            default:
                return "csgunion(" + solid(depth - 1) + ", " + solid(depth - 1) + ")";
        }
    };
    int overlapping = 0;
    for (int round = 0; round < 60; ++round) {
        const std::string given = "a = " + solid(2) + "\nb = " + solid(2) + "\nRETURN ";
        const double a = volumeOf(given + "a");
        const double both = volumeOf(given + "csgintersect(a, b)");
        overlapping += both > 1;
        EXPECT_NEAR(volumeOf(given + "csgunion(a, b)") + both, a + volumeOf(given + "b"), 0.5) << given;
        EXPECT_NEAR(volumeOf(given + "csgdiff(a, b)") + both, a, 0.5) << given;
        EXPECT_NEAR(volumeOf(given + "csgunion(csgdiff(a, b), csgintersect(b, a))"), a, 0.5) << given;
    }
    EXPECT_GT(overlapping, 20);
}

TEST(Solids, FacesKeepTheirPaintAndTexturesMoveWithThem) {
    const Model model =
        must(modelOf("a = csgtexture(csgaabb([0,0,0], [64,64,64]), \"BRICK\")\nb = csgcolour(csgaabb([8,8,8], "
                     "[16,16,99]), \"#ff0000\")\n"
                     "RETURN csgmove(csgdiff(a, b), [1000,0,0])"));
    ASSERT_EQ(model.parts.size(), 2U);
    for (const ModelPart& part : model.parts) {
        for (const std::uint32_t index : std::span(model.indices).subspan(part.firstIndex, part.indexCount)) {
            const ModelVertex& vertex = model.vertices[index];
            EXPECT_EQ(vertex.colour, part.texture ? rgb(255, 255, 255) : rgb(255, 0, 0));
            EXPECT_TRUE(part.texture ? std::abs(vertex.u) <= 1
                                     : vertex.position[0] >= 1008 && vertex.position[0] <= 1016);
        }
    }
}

TEST(Solids, PastTheLimitsItSaysSo) {
    EXPECT_THAT(errorOf(modelOf("a = csgaabb([0,0,0], [1,1,1])\nFOR i = 1 TO 99\na = csgunion(a, a)\nNEXT")),
                HasSubstr("line 3, column 5: the solid has more"));
    EXPECT_THAT(errorOf(modelOf("RETURN csgscale(csgsphere([0,0,0], 9), 1e9)")), HasSubstr("16,384"));
    EXPECT_THAT(errorOf(modelOf("RETURN 3")), HasSubstr("must RETURN a solid, and gives a number"));
}

TEST(Solids, EachInstanceOfTheKitHasItsOwnParameters) {
    for (const std::string name : {"table", "chair", "arch", "spiral-stair"})
        EXPECT_GT(volumeOf(must(readFile(":/kit/" + name + ".bas"))), 1000) << name;
    const std::string table =
        "{'op':'place','at':[64,64],'object':'group','components':{'model':{'file':':/kit/table.bas'";
    const Scene scene(room({table + "}}}", table + ",'param_height':50}}}"}), starterAssets());
    EXPECT_EQ(scene.props().find(ObjectId(0))->bounds.high[2], 30);
    EXPECT_EQ(scene.props().find(ObjectId(1))->bounds.high[2], 50);
    EXPECT_THAT(scene.props().find(ObjectId(1))->mesh->model->warnings, testing::IsEmpty());
}

}  // namespace

}  // namespace merlon

#include "core/export/svg/plan_drawing.h"

#include <gmock/gmock.h>

#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

TEST(PlanDrawing, WallsOfEveryDirectionAreUnbrokenLinesOverTheFloor) {
    const Scene scene(edited({}, {"{'op':'draw','points':[[0,0],[256,0],[250,200],[100,256],[0,250],[0,0]]}"}),
                      starterAssets());
    const PlanView view = fittedView(scene, 300, 300);
    const Image image = planImage(scene, 300, 300);
    const auto pixel = [&](double x, double y) {
        return image.at(static_cast<int>(view.column(x)), static_cast<int>(view.row(y)));
    };
    const Level& level = scene.topology().level();
    for (const auto& [id, wall] : level.walls) {
        const auto [from, to] = level.segment(id);
        for (int step = 0; step <= 100; ++step) {
            const Colour colour = pixel(std::lerp(toUnits(from.x), toUnits(to.x), step / 100.0),
                                        std::lerp(toUnits(from.y), toUnits(to.y), step / 100.0));
            EXPECT_GT(blueOf(colour), 130U) << step;
        }
    }
    EXPECT_EQ(pixel(240, 250), image.at(0, 0));
    EXPECT_NE(pixel(128, 128), image.at(0, 0));
    EXPECT_THAT(planSvg(scene, 300, 300), testing::HasSubstr(R"(stroke="#f2f4f8")"));
}

}  // namespace

}  // namespace merlon

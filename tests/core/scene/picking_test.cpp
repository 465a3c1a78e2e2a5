#include "core/scene/picking.h"

#include <gtest/gtest.h>

#include "tests/support/levels.h"

namespace merlon {
namespace {

TEST(PickingInThePlan, AThinModelIsPickedFromWithinReachOfItsOrigin) {
    const Topology level = room({"{'op':'place','object':'sword','at':[128,128]}"});
    const Scene scene(level, starterAssets());
    const Point beside = pointAt(148, 148);
    EXPECT_EQ(pickInPlan(scene, beside, 24 * kUnit, {}), Item(ObjectId(0)));
    EXPECT_EQ(pickInPlan(scene, beside, 4 * kUnit, {}), Item(level.sectorAt(beside)));
}

}  // namespace
}  // namespace merlon

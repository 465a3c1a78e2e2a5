#include "core/editor/gestures/object_gestures.h"
#include "core/storage/model_files.h"
#include "tests/support/bench_fixture.h"

namespace merlon {
namespace {

Topology houseOnTerrain() {
    return edited({}, {"{'op':'new-terrain','at':[-512,-512],'columns':33,'rows':33}", drawBox(0, 0, 256, 256)});
}

TEST_F(OnTheBench, AnObjectThatIsDroppedIntoAHouseInThePlanLandsOnItsFloor) {
    open(houseOnTerrain());
    bench.begin(placeGesture(bench, objectFor(":/kit/crate.obj")));
    bench.move(at(128, 128));
    click(128, 128);
    ASSERT_EQ(level().objects.size(), 1);
    EXPECT_EQ((*level().objects.begin()).second.height, 0);
}

TEST_F(OnTheBench, InTheSectorFilterADragFromAnUnselectedFloorIsABox) {
    open(houseOnTerrain());
    bench.setFilter(Item::Kind::Sector);
    drag(-64, -64, 320, 320);
    EXPECT_EQ(bench.selection(), Selection{shown().sectorAt(pointAt(128, 128))});
    bench.cancel();
    drag(128, 128, 192, 192);
    EXPECT_EQ(steps(), 0);
}

}  // namespace
}  // namespace merlon

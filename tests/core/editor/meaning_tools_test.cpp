#include "core/editor/gestures/object_gestures.h"
#include "core/storage/model_files.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

Topology houseOnTerrain() {
    return edited({}, {"{'op':'new-terrain','at':[-512,-512],'columns':33,'rows':33}", drawBox(0, 0, 256, 256)});
}

TEST_F(InAWorkspace, AnObjectThatIsDroppedIntoAHouseInThePlanLandsOnItsFloor) {
    open(houseOnTerrain());
    workspace.tools.begin(placeGesture(workspace, objectFor(":/kit/crate.obj")));
    workspace.tools.move(at(128, 128));
    click(128, 128);
    ASSERT_EQ(level().objects.size(), 1);
    EXPECT_EQ((*level().objects.begin()).second.height, 0);
}

TEST_F(InAWorkspace, InTheSectorFilterADragFromAnUnselectedFloorIsABox) {
    open(houseOnTerrain());
    workspace.settings.setFilter(Item::Kind::Sector);
    drag(-64, -64, 320, 320);
    EXPECT_EQ(workspace.document.selection(), Selection{shown().sectorAt(pointAt(128, 128))});
    workspace.tools.cancel();
    drag(128, 128, 192, 192);
    EXPECT_EQ(steps(), 0);
}

}  // namespace
}  // namespace merlon

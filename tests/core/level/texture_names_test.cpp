#include <gmock/gmock.h>

#include "tests/support/levels.h"

namespace merlon {
namespace {

TEST(TextureNames, SinceAnEarlierLevelAreThoseOfWhatHasChanged) {
    using testing::Contains;
    using testing::IsEmpty;
    using testing::Not;
    const Topology before = room({drawBox(512, 0, 640, 128), "{'op':'set-sector','at':[520,9],'floor-texture':'far'}"});
    const Topology after = edited(before, {"{'op':'set-sector','at':[9,9],'floor-texture':'near'}"});
    EXPECT_THAT(after.level().textureNames(), testing::IsSupersetOf({Name("NEAR"), Name("FAR")}));
    EXPECT_THAT(after.level().textureNamesSince(before.level()),
                testing::AllOf(Contains(Name("NEAR")), Not(Contains(Name("FAR")))));
    EXPECT_THAT(after.level().textureNamesSince(after.level()), IsEmpty());
    EXPECT_THAT(Level().textureNamesSince(after.level()), IsEmpty()) << "what is gone names nothing";
}

}  // namespace
}  // namespace merlon

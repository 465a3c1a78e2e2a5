#include "core/storage/recovery.h"

#include <gmock/gmock.h>

#include "core/storage/files.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

Level withFloor(int height) {
    return room({"{'op':'set-sector','at':[9,9],'floor':" + std::to_string(height) + "}"}).level();
}

TEST(Backups, RotateAndIgnoreASaveThatChangesNothing) {
    const Scratch scratch;
    const std::string path = scratch.path("a.merlon");
    for (const int height : {1, 2, 3, 4, 4}) must(saveWithBackups(path, withFloor(height), {}, 2));
    EXPECT_THAT(must(readFile(path + ".bak1")), testing::HasSubstr(R"("floor": 3,)"));
    EXPECT_THAT(must(readFile(path + ".bak2")), testing::HasSubstr(R"("floor": 2,)"));
    EXPECT_FALSE(fileExists(path + ".bak3"));
}

TEST(Recovery, ASlotIsOfferedOnlyOnceItsEditorHasLetGoAndOnlyToOneOther) {
    const Scratch scratch;
    const std::string folder = scratch.path("recovery");
    auto slot = std::make_unique<RecoverySlot>(folder);
    must(slot->store(withFloor(8), {"/maps/é.wad", true, {"MAP07", MapFormat::Udmf}, "abc"}));
    EXPECT_TRUE(RecoverySlot::abandonedIn(folder).empty());
    slot.reset();
    const auto found = RecoverySlot::abandonedIn(folder);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_TRUE(RecoverySlot::abandonedIn(folder).empty());
    EXPECT_EQ(must(found[0]->level()), withFloor(8));
    const Home home = found[0]->home();
    EXPECT_EQ(std::tuple(home.path, home.owned, home.options.map, home.options.format, home.fingerprint),
              std::tuple("/maps/é.wad", true, "MAP07", MapFormat::Udmf, "abc"));
}

}  // namespace

}  // namespace merlon

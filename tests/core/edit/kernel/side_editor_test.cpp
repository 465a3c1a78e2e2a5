#include "core/edit/kernel/side_editor.h"

#include <gtest/gtest.h>

namespace merlon {
namespace {

// The first few sides are looked up, and later ones counted; each is edited in both stages.
TEST(SideEditor, CopiesASharedSideOnceHoweverOftenItIsEdited) {
    constexpr std::uint32_t kWalls = 3000;
    Level level;
    const SectorId sector = level.sectors.add({});
    for (std::uint32_t i = 0; i < kWalls / 3; ++i) level.sides.add({sector});
    for (std::uint32_t i = 0; i < kWalls; ++i) level.walls.add({.front = SideId(i / 3)});
    SideEditor sides(level);
    for (int round = 0; round < 2; ++round) {
        for (std::uint32_t i = 0; i < kWalls; ++i) {
            sides.edit({WallId(i), Facing::Front}).offsetX += i;
            sides.edit({WallId(i), Facing::Front}).offsetX += 1;
        }
    }
    EXPECT_EQ(level.sides.nextId().value, kWalls);
    for (const auto& [id, wall] : level.walls) ASSERT_EQ(level.sides[wall.front].offsetX, 2 * (id.value + 1));
}

}  // namespace
}  // namespace merlon

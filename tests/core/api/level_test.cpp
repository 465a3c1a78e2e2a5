#include <gmock/gmock.h>
#include <merlon/level.h>

#include "tests/support/levels.h"

namespace merlon {

namespace {

api::Level squareRoom() {
    api::Level level;
    EXPECT_TRUE(level.drawWalls({{0, 0}, {0, 128}, {128, 128}, {128, 0}}));
    return level;
}

TEST(Library, ACopyIsAnUndoStepAndARefusalChangesNothing) {
    api::Level level = squareRoom();
    const api::Level before = level;
    ASSERT_TRUE(level.drawWalls({{64, 0}, {64, 128}}, false));
    ASSERT_TRUE(level.setHeights({100, 64}, 0, 200));
    EXPECT_EQ(level.sectors().at(level.sectorAt({100, 64})).ceiling, 200);
    EXPECT_EQ(level.sectorAt({1e30, 64}), api::kNoSector);
    EXPECT_EQ(before.walls().size(), 4);
    EXPECT_THAT(level.setHeights({900, 0}, 0, 8).error().message, testing::HasSubstr("no sector"));
    EXPECT_FALSE(level.placeThing(1, {std::nan(""), 0}));
    EXPECT_FALSE(level.apply(R"({"op": "undo"})"));
    EXPECT_EQ(level.walls().size(), 7);
}

TEST(Library, SavesEveryKindOfFileAndOpensThemAgain) {
    const Scratch scratch;
    api::Level level = squareRoom();
    EXPECT_EQ(level.problems().at(0).kind, "no-player-start");
    EXPECT_FALSE(level.save(scratch.path("game.html")));
    ASSERT_TRUE(level.placeThing(1, {64, 64}));
    EXPECT_TRUE(level.problems().empty());
    for (const char* name : {"a.merlon", "a.wad", "a.glb", "game.html"}) EXPECT_TRUE(level.save(scratch.path(name)));
    for (const char* name : {"a.merlon", "a.wad"})
        EXPECT_EQ(must(api::Level::open(scratch.path(name))).walls().size(), 4);
}

}  // namespace

}  // namespace merlon

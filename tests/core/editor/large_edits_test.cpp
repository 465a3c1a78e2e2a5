#include "core/base/checkpoints.h"
#include "core/edit/build/fragment.h"
#include "core/edit/build/transform.h"
#include "core/editor/commands/selection_commands.h"
#include "core/editor/gestures/gestures.h"
#include "tests/support/many_rooms.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

class LargeEdits : public InAWorkspace {
protected:
    void SetUp() override {
        open(manyRooms());
        before = level();
        selectAll(workspace);
        holdsWork = true;
    }

    void dragAllTo(double x) {
        if (!workspace.tools.busy()) workspace.tools.press(at(0, 32));
        workspace.tools.move(at(x, 32));
    }

    /// Long enough for the edit to be started.
    void rest() {
        for (int tick = 0; tick < 10; ++tick) workspace.tools.tick();
    }

    [[nodiscard]] static double westOf(const Level& own) { return toUnits(own.bounds().min.x); }

    void expectSceneOf(const Level& own) const {
        EXPECT_TRUE(workspace.view.scene().topology().level() == own);
        EXPECT_EQ(staleness(workspace.view.scene()), "");
    }

    Level before;
};

TEST_F(LargeEdits, ADragShowsAGhostAtOnceAndItsResultWhenThePointerRests) {
    dragAllTo(256);
    const Ghost ghost = workspace.tools.overlay().ghost.value();
    EXPECT_EQ(ghost.by.shift, pointAt(256, 0));
    EXPECT_EQ(ghost.shape->walls.size(), before.walls.size());
    rest();
    expectSceneOf(before);
    finishWork();
    EXPECT_EQ(westOf(shown().level()), 256);
    expectSceneOf(shown().level());
    EXPECT_EQ(steps(), 0U);

    workspace.tools.release(at(256, 32));
    EXPECT_EQ(westOf(level()), 256);
    EXPECT_EQ(steps(), 1U);
    EXPECT_FALSE(workspace.tools.overlay().ghost);
    expectSceneOf(level());
    workspace.tools.undo();
    expectSceneOf(before);
}

TEST_F(LargeEdits, WhatWasWorkedOutForAnEarlierPlaceIsNeverMade) {
    for (const bool wasFinished : {true, false}) {
        dragAllTo(256);
        rest();
        if (wasFinished) finishWork();
        dragAllTo(512);
        finishWork();
        expectSceneOf(before);
        workspace.tools.release(at(512, 32));
        EXPECT_EQ(westOf(level()), 512);
        expectSceneOf(level());
        workspace.tools.undo();
    }
}

TEST_F(LargeEdits, EscapeLeavesNoTraceAtAnyStage) {
    for (const int stage : {0, 1, 2}) {
        dragAllTo(256);
        if (stage > 0) rest();
        if (stage > 1) finishWork();
        workspace.tools.cancel();
        finishWork();
        EXPECT_TRUE(shown().level() == before) << stage;
        expectSceneOf(before);
    }
    dragAllTo(256);
    callsWaitsOff = true;
    workspace.tools.release(at(256, 32));
    deleteTargets(workspace);
    workspace.play.setWalking(/*on=*/true);
    EXPECT_EQ(steps(), 0U);
    EXPECT_FALSE(workspace.play.walking());
    expectSceneOf(before);
}

TEST_F(LargeEdits, TurningAndPastingHaveGhostsTooAndEndWhereThoseWere) {
    for (const bool pastes : {false, true}) {
        workspace.tools.move(at(8000, 0));
        workspace.tools.begin(pastes ? pasteGesture(workspace, copyOf(shown(), workspace.document.selection()), "Paste")
                                     : transformGesture(workspace, /*scaling=*/false));
        for (const char typed : std::string(pastes ? "r" : "90")) workspace.tools.type(typed);
        const Ghost ghost = workspace.tools.overlay().ghost.value();
        workspace.tools.confirm();
        for (const Ghost::Shape::Wall& wall : ghost.shape->walls)
            ASSERT_THAT(shown().walls().endingAt(ghost.by(wall.line.from)), testing::SizeIs(2));
        EXPECT_EQ(level().walls.size(), before.walls.size() * (pastes ? 2 : 1));
        expectSceneOf(level());
    }
}

TEST_F(LargeEdits, ACopyOfASceneIsUpdatedWithoutChangingTheFirst) {
    Scene copy = workspace.view.scene();
    copy.update(must(moveBy(shown(), cargoOf(shown(), workspace.document.selection()), pointAt(2048, 0))));
    EXPECT_EQ(staleness(copy), "");
    expectSceneOf(before);
}

TEST(Sweeper, FreesNothingOnTheCallersThreadWhenItsWorkerFallsBehind) {
    struct LateWorker : ImmediateWorker {
        void start(Work work) override { next = std::move(work); }
        Work next;
    };
    auto own = std::make_unique<LateWorker>();
    const LateWorker& worker = *own;
    Sweeper sweeper(std::move(own));
    std::vector<std::weak_ptr<int>> discarded;
    for (int i = 0; i < 3; ++i) {
        auto garbage = std::make_shared<int>(i);
        discarded.emplace_back(garbage);
        sweeper.discard(std::move(garbage));
    }
    for (const std::weak_ptr<int>& garbage : discarded) EXPECT_FALSE(garbage.expired());
    worker.next({});
    for (const std::weak_ptr<int>& garbage : discarded) EXPECT_TRUE(garbage.expired());
}

TEST_F(LargeEdits, TheKernelTellsItsProgressAndStopsAtACheckpoint) {
    std::vector<double> shares;
    {
        const Checkpoints told([&](double share) {
            shares.push_back(share);
            return true;
        });
        const Scene scene(shown(), starterAssets());
    }
    EXPECT_THAT(shares, testing::ElementsAre(testing::DoubleNear(0.25, 0.02), testing::DoubleNear(0.5, 0.02),
                                             testing::DoubleNear(0.75, 0.02)));
    const Checkpoints calledOff([](double) { return false; });
    EXPECT_THROW(std::ignore = moveBy(shown(), cargoOf(shown(), workspace.document.selection()), pointAt(8, 0)),
                 CalledOff);
}

}  // namespace
}  // namespace merlon

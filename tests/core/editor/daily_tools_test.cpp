#include <gmock/gmock.h>

#include "core/editor/commands/selection_commands.h"
#include "core/editor/tools/thing_tool.h"
#include "tests/support/workspace_fixture.h"

namespace merlon {
namespace {

class DailyTools : public InAWorkspace {
protected:
    void typeDuring(const Pointer& from, const Pointer& to, std::string_view text) {
        workspace.tools.press(from);
        workspace.tools.move(to);
        for (const char character : text) EXPECT_TRUE(workspace.tools.type(character));
        workspace.tools.release(to);
    }
};

TEST_F(DailyTools, EveryDragTakesTypedNumbers) {
    workspace.tools.take(toolNamed("rectangle"));
    typeDuring(at(0, 0), at(64, -64), "200\t100");
    EXPECT_EQ(level().bounds(), box(0, -100, 200, 0));
    typeDuring(at(200, -50), at(160, -52), "13");
    EXPECT_EQ(level().bounds(), box(0, -100, 187, 0));
    click(90, -50);
    typeDuring(at(90, -50), at(140, -50), "-5\t100");
    EXPECT_EQ(level().bounds(), box(-5, 0, 182, 100));

    const Vector3 eye(20, 50, 60);
    drag(toward(eye, {100, 50, 0}), toward(eye, {100, 50, 0}));
    typeDuring(toward(eye, {100, 50, 0}), toward(eye, {100, 50, 20}), "-37");
    EXPECT_EQ(sectorAt(shown(), 90, 50).floor.height, -37);

    workspace.tools.take(toolNamed("place"));
    typeDuring(at(64, 64), at(100, 64), "123");
    EXPECT_EQ(level().objects[level().playerStart()].angle, 123);
}

TEST_F(DailyTools, PropsSnapMoreFinelyThanThings) {
    open(room({"{'op':'place','object':'light','at':[64,64]}", "{'op':'place','thing':3001,'at':[64,192]}"}));
    drag(64, 64, 87, 64);
    drag(64, 192, 87, 192);
    EXPECT_EQ(level().objects[level().thingsOfType(0).at(0)].at, pointAt(88, 64));
    EXPECT_EQ(level().objects[level().thingsOfType(3001).at(0)].at, pointAt(96, 192));
}

TEST_F(DailyTools, ABoxIn3DTakesTheObjectsInSightAndRaisesNothing) {
    open(room({drawBox(300, 0, 400, 256), "{'op':'place','object':'light','at':[200,100]}",
               "{'op':'place','object':'light','at':[200,156]}", "{'op':'place','object':'light','at':[350,128]}"}));
    const Vector3 eye(16, 128, 60);
    workspace.view.setCamera({eye, 0, 0});
    drag(toward(eye, {120, 60, 0}), toward(eye, {256, 250, 100}));
    EXPECT_EQ(workspace.document.selection().objects().size(), 2U);
    EXPECT_EQ(workspace.document.selection().size(), 2U);
    drag(toward(eye, {120, 110, 0}), toward(eye, {140, 140, 0}));
    EXPECT_EQ(workspace.document.selection(), Selection{Item(shown().sectorAt(pointAt(9, 9)), FlatKind::Floor)});
    EXPECT_EQ(steps(), 0U);
}

TEST_F(DailyTools, PaintingSelectsOneKindAndTakesAwayFromASelectedOne) {
    open(edited({}, {"{'op':'grid','box':[0,0,512,128],'columns':4,'rows':1}"}));
    workspace.tools.take(toolNamed("paint-select"));
    drag(64, 64, 320, 64);
    EXPECT_EQ(workspace.document.selection().size(), 3U);
    EXPECT_EQ(workspace.document.selection().sectors().size(), 3U);
    drag(64, 64, 192, 64);
    EXPECT_EQ(workspace.document.selection(), Selection{shown().sectorAt(pointAt(320, 64))});
    workspace.tools.cancel();
    EXPECT_FALSE(workspace.tools.hasToolInHand());
}

TEST_F(DailyTools, AStrokeOfThingsKeepsThemApartAndOutOfWalls) {
    open(room());
    takeThingTool(workspace, 3001);
    held.shift = true;
    drag(0, 128, 400, 128);
    EXPECT_EQ(level().thingsOfType(3001).size(), 5U);
    EXPECT_EQ(steps(), 1U);
}

TEST_F(DailyTools, DeletingAnOuterWallAsksFirstButAPillarsDoesNot) {
    open(room({drawBox(96, 96, 160, 160), "{'op':'delete','sectors':[128,128]}"}));
    std::optional<Question> question;
    const Connection asked = workspace.tools.asked.connect([&](const Question& own) { question = own; });
    click(128, 0);
    deleteTargets(workspace);
    EXPECT_EQ(steps(), 0U);
    workspace.tools.perform(question.value().answers.at(0).propose());
    EXPECT_TRUE(shown().sectorAt(pointAt(128, -32)));

    question.reset();
    click(128, 96);
    deleteTargets(workspace);
    EXPECT_FALSE(question);
    EXPECT_TRUE(shown().sectorAt(pointAt(128, 128)));
}

}  // namespace
}  // namespace merlon

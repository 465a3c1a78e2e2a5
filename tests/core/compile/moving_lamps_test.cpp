#include <gmock/gmock.h>

#include "core/compile/live_scenery.h"
#include "core/formats/image/image_codec.h"
#include "core/sim/painter.h"
#include "tests/support/lit_levels.h"

namespace merlon {
namespace {

using namespace lit_levels;

/// The baked light of the level's one carried lamp, as strong as it is now, and that lamp as the shaders get it.
std::pair<float, std::vector<CarriedLamp>> carriedLightIn(const Topology& level, const Played& play,
                                                          const PlayOptions& options = {}) {
    const Lit lit(level);
    sim::Painter painter(liveSceneryOf(level, *assetsOf(level.level()), play.game.world(), options).scenery,
                         play.game.world());
    painter.setLight({}, lit.light.styles());
    painter.show(play.game.renderState());
    painter.paintObjects({.forward = {1, 0, 0}, .right = {0, -1, 0}, .up = {0, 0, 1}}, play.game.collisionWorld());
    const auto isResting = [](const LightStyle& style) { return style[0].kind == Dimmer::kResting; };
    const auto style = std::ranges::find_if(lit.light.styles(), isResting) - lit.light.styles().begin();
    return {painter.dimming().at(style)[0], painter.lamps()};
}

TEST(MovingLamps, ALampThatIsMovedHasItsShadowsUntilItLeaves) {
    const std::string lamp = lampAt(96, 64, "", "'name':'torch',");
    const Topology level =
        hallFor("merlon", {lamp, scriptOf("SUB go\nMOVE \"torch\", [64, 0, 0]\nEND SUB\nAFTER 1, \"go\"")});
    EXPECT_EQ(Lit(level).red(128, 64), Lit(hallFor("merlon", {lamp})).red(128, 64));
    Played play(level);
    for (const float away : {0.0F, 1.0F}) {
        const auto [baked, lamps] = carriedLightIn(level, play);
        EXPECT_EQ(baked, 1 - away);
        ASSERT_EQ(lamps.size(), 1U);
        EXPECT_EQ(lamps[0].overBaked, away);
        EXPECT_THAT(lamps[0].position, testing::ElementsAre(96 + 64 * away, 64, 64));
        play.player.wait(1.5);
    }
}

TEST(MovingLamps, LampsThatHaveLeftAreStoppedByWallsFloorsAndShutDoors) {
    const Topology level = hallFor("merlon", {drawBox(96, 0, 112, 128), "{'op':'make-door','at':[100,64]}"});
    Played play(level);
    std::vector<sim::NumberedLamp> lamps;
    for (int i = 0; i < 5; ++i) lamps.push_back({{.position = {64, 24, 0}, .range = 200, .overBaked = 1}, i});
    sim::LampShadows shadows;
    const auto updated = [&](std::int32_t tic) {
        auto told = lamps;
        shadows.update(
            told, play.game.collisionWorld(), [] { return std::vector<sim::Screen>(); }, tic, 10);
        return told;
    };
    const auto countShining = [](const auto& told) { return std::ranges::count(told, 1, &CarriedLamp::overBaked); };
    EXPECT_EQ(countShining(updated(1)), sim::LampShadows::kMostTracedInATic) << "the others wait for their maps";
    const auto told = updated(2);
    EXPECT_EQ(countShining(told), 5);
    EXPECT_EQ(told[1].shadowMap, 10 + sim::LampShadows::kEntriesInAMap);
    const auto reachOf = [&](int face) {
        const int ray = 256 * face + 16 * 8 + 8;
        return shadows.entries().at(ray / 4)[ray % 4];
    };
    EXPECT_NEAR(reachOf(0), 32, 0.5) << "east, to the door";
    EXPECT_NEAR(reachOf(1), 64, 0.5) << "west";
    EXPECT_NEAR(reachOf(3), 24, 0.5) << "south";
    EXPECT_NEAR(reachOf(5), 2, 0.1) << "down, from just above the floor";
}

TEST(MovingLamps, ALampOnAThingThatTheSkillLeavesOutIsOff) {
    Level level = hallFor("merlon", {lampAt(96, 64)}).level();
    Object& lamp = level.objects.edit(ObjectId(level.objects.nextId().value - 1));
    constexpr std::uint32_t kAloneOnAllButTheEasiestSkill = 0b1011110;
    lamp.thing.emplace().type = 2028;
    lamp.thing->flags = kAloneOnAllButTheEasiestSkill;
    const Topology lit(level);
    const Played play(lit);
    EXPECT_EQ(carriedLightIn(lit, play, {.skill = 3}).first, 1);
    const auto [baked, lamps] = carriedLightIn(lit, play, {.skill = 1});
    EXPECT_EQ(baked, 0);
    EXPECT_THAT(lamps, testing::IsEmpty());
}

/// A lamp that is soon moved to (64, 128), 20 over the floor, in a room with those things, and a script that goes on
/// so.
Topology roomWithAMovedLamp(std::vector<std::string> things, const std::string& then = "") {
    things.push_back(lampAt(32, 128, ",'lift':20", "'name':'torch',"));
    things.push_back(scriptOf("SUB go\nMOVE \"torch\", [32, 0, 0]\n" + then + "END SUB\nAFTER 1, \"go\""));
    return room(things);
}

/// How far that lamp's light then gets to the east, by the scenery as a page reads it.
float reachEastIn(const Topology& level) {
    Played play(level);
    play.player.wait(1.5);
    const sim::Scenery made = liveSceneryOf(level, *assetsOf(level.level()), play.game.world()).scenery;
    sim::Painter painter(sim::sceneryFrom(sim::bytesOf(made)).value(), play.game.world());
    painter.setLight({}, Lit(level).light.styles());
    painter.show(play.game.renderState());
    painter.paintObjects({.forward = {1, 0, 0}, .right = {0, -1, 0}, .up = {0, 0, 1}}, play.game.collisionWorld());
    const int ray = 16 * 8 + 8;
    return painter.dimming().at(static_cast<int>(painter.lamps().at(0).shadowMap) + ray / 4)[ray % 4];
}

TEST(MovingLamps, AreStoppedByTheModelsThatStopBakedLightWhereThoseAreNow) {
    const auto crateAt = [](int x, const std::string& more = "") {
        return "{'op':'place','model':':/kit/crate.obj','name':'box'," + more + "'at':" + pointText(x, 128) + "}";
    };
    const float toTheWall = reachEastIn(roomWithAMovedLamp({}));
    EXPECT_NEAR(toTheWall, 192, 1);
    const float toTheCrate = reachEastIn(roomWithAMovedLamp({crateAt(160)}));
    EXPECT_NEAR(toTheCrate, 77, 2);
    EXPECT_EQ(reachEastIn(roomWithAMovedLamp({crateAt(160, "'components':{'model':{'collision':'none'}},")})),
              toTheCrate);
    EXPECT_NEAR(reachEastIn(roomWithAMovedLamp({crateAt(160)}, "MOVE \"box\", [40, 0, 0]\n")), toTheCrate + 40, 1);
    EXPECT_EQ(reachEastIn(roomWithAMovedLamp({crateAt(160)}, "HIDE \"box\"\n")), toTheWall);
}

TEST(MovingLamps, ShineOutOfTheirOwnModels) {
    const std::string lantern =
        "{'op':'place','model':':/kit/crate.obj','name':'torch','at':[32,128],"
        "'components':{'light':{'lift':20,'range':512}}}";
    EXPECT_NEAR(reachEastIn(room({lantern, scriptOf("SUB go\nMOVE \"torch\", [32, 0, 0]\nEND SUB\nAFTER 1, \"go\"")})),
                192, 1);
}

TEST(MovingLamps, AddNothingToTheSceneryOfALevelWithoutOne) {
    const Topology level = room({lampAt(32, 128), "{'op':'place','model':':/kit/crate.obj','at':[160,128]}"});
    const sim::Scenery scenery = liveSceneryOf(level, *assetsOf(level.level()), Played(level).game.world()).scenery;
    EXPECT_THAT(scenery.screens, testing::IsEmpty());
    EXPECT_THAT(scenery.screenShapes.corners, testing::IsEmpty());
}

TEST(MovingLamps, PassAFenceOnlyThroughItsHoles) {
    const Scratch scratch;
    scratch.write("fence.mtl", "newmtl wire\nmap_Kd wire.png\n");
    const std::string fence = scratch.write("fence.obj",
                                            "mtllib fence.mtl\nv 0 0 -1\nv 0 0 1\nv 0 2 1\nv 0 2 -1\n"
                                            "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl wire\nf 1/1 2/2 3/3 4/4\n");
    const auto reachWith = [&](Colour middle, Colour corner) {
        Image wire(8, 8, middle);
        wire.at(0, 0) = corner;
        scratch.write("wire.png", encodePng(wire));
        return reachEastIn(roomWithAMovedLamp({"{'op':'place','model':'" + fence + "','at':[160,128]}"}));
    };
    EXPECT_NEAR(reachWith(rgb(9, 9, 9), 0), 96, 1);
    EXPECT_NEAR(reachWith(0, rgb(9, 9, 9)), 192, 1);
}

}  // namespace
}  // namespace merlon

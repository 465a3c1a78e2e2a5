#include "core/export/godot/godot_scene.h"

#include <gmock/gmock.h>

#include "core/storage/files.h"
#include "core/storage/godot_files.h"
#include "tests/support/playing.h"

namespace merlon {
namespace {

GodotScene godotSceneOf(const Topology& level, const std::string& stem = "hall") {
    return writeGodotScene(Scene(level, assetsOf(level.level())), {}, stem, "cellar");
}

TEST(GodotScene, NamesItsCompanionsAndTheNextLevel) {
    const GodotScene made = godotSceneOf(room({"{'op':'place','thing':1,'at':[64,96]}"}));
    for (const char* wanted : {R"(path="hall.glb")", R"(path="hall_sky.png")", R"(next_level = "cellar")",
                               "Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 2, 0, -3)"})
        EXPECT_THAT(made.scene, testing::HasSubstr(wanted));
    EXPECT_THAT(made.losses, testing::IsEmpty());
}

TEST(GodotScene, ReplacesItsOwnCompanionsAndNoOthers) {
    const Scratch scratch;
    const std::string mine = scratch.write("hall.glb", "a model of the user's");
    for (int time = 0; time < 2; ++time)
        must(exportGodotScene(scratch.path("hall.tscn"), Scene(room(), starterAssets()), {}));
    EXPECT_EQ(must(readFile(mine)), "a model of the user's");
    EXPECT_THAT(must(readFile(scratch.path("hall.tscn"))), testing::HasSubstr(R"(path="hall_2.glb")"));
    EXPECT_FALSE(fileExists(scratch.path("hall_3.glb")));
}

TEST(GodotScene, KeepsAUsersTextAsText) {
    const GodotScene made = godotSceneOf(
        room({R"({'op':'place','object':'message','at':[64,96],'components':{'trigger':{'message':'a\"]\\'}}})"}),
        "b\"");
    EXPECT_THAT(made.scene, testing::HasSubstr(R"(message = "a\"]\\")"));
    EXPECT_THAT(made.scene, testing::HasSubstr(R"(path="b\".glb")"));
}

TEST(GodotScene, SaysWhatItLeavesBehind) {
    EXPECT_THAT(godotSceneOf(room({"{'op':'place','object':'goblin','at':[64,96]}"})).losses,
                testing::Contains("in Godot, actors stand still"));
}

}  // namespace
}  // namespace merlon

#include <gmock/gmock.h>

#include "core/formats/wad/wad.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/publishing.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::HasSubstr;
using testing::Not;

Result<std::string> pageOf(const Scratch& scratch, const Level& level, const Trust& trust = {}) {
    Warnings unheeded;
    const Result<std::string> sizes =
        publish(scratch.path("game.html"), {{"a", level, scratch.path("a.merlon")}}, {.trust = trust}, unheeded);
    return sizes ? readFile(scratch.path("game.html")) : sizes;
}

Level roomIn(const std::string& game, const std::string& operation) {
    Level level = room({"{'op':'place','thing':1,'at':[64,64]}", operation}).level();
    level.settings = Settings{.resources = {game}};
    return level;
}

TEST(Trust, AGameThatIsNotFreeIsPublishedOnlyByItsOwnName) {
    const Scratch scratch;
    const std::string game =
        scratch.write("doom2.wad", replaced(must(readFile(findFreedoom("MAP01"))), "FREEDOOM", "NOTFREE!"));
    Trust folder;
    folder.add(scratch.path("."));
    folder.addNamed(game);
    Trust file;
    file.add(game);
    for (const char* operation :
         {"{'op':'set-wall','at':[2,128],'middle':'STARTAN2'}", "{'op':'place','thing':3001,'at':[128,128]}",
          "{'op':'set-sector','at':[9,9],'ceiling-texture':'F_SKY1'}"}) {
        EXPECT_THAT(errorOf(pageOf(scratch, roomIn(game, operation), folder)), HasSubstr("doom2.wad"));
        EXPECT_THAT(must(pageOf(scratch, roomIn(game, operation), file)), Not(HasSubstr("Freedoom")));
    }
    Level plain = roomIn(game, "{'op':'set-sector','at':[9,9],'light':96}");
    EXPECT_THAT(errorOf(pageOf(scratch, plain)), HasSubstr("doom2.wad")) << "the pistol";
    plain.origin = Origin{.game = "merlon"};
    EXPECT_EQ(errorOf(pageOf(scratch, plain)), "");
}

TEST(Trust, FreedoomsArtGoesWithItsLicence) {
    const Scratch scratch;
    const Level level = roomIn(findFreedoom("MAP01"), "{'op':'set-wall','at':[2,128],'middle':'STARTAN2'}");
    EXPECT_THAT(must(pageOf(scratch, level)), HasSubstr("Contributors to the Freedoom project"));
    Warnings unheeded;
    must(exportModel(scratch.path("a.glb"), Scene(Topology(level), loadAssets(level, unheeded))));
    EXPECT_THAT(must(readFile(scratch.path("a.glb"))), HasSubstr("Contributors to the Freedoom project"));
}

}  // namespace
}  // namespace merlon

#include <gmock/gmock.h>

#include <QDir>

#include "core/formats/image/image_codec.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/recovery.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

bool hasTexture(const Level& level, const std::string& name) {
    Warnings unheeded;
    return loadAssets(level, unheeded)->textures.get(Name(name), TextureUse::Wall).problem().empty();
}

TEST(Paths, ALevelSavedThroughALinkedFolderOpensByEitherWay) {
    const Scratch scratch;
    scratch.write("art/OUTER.png", encodePng(Image(4, 4)));
    scratch.write("disk/deep/project/own/INNER.png", encodePng(Image(4, 4)));
    ASSERT_TRUE(QFile::link("disk/deep/project", scratch.path("link").c_str()));
    must(saveLevel(scratch.path("link/a.merlon"),
                   must(newLevel({.resources = {scratch.path("art"), scratch.path("link/own")}}))));
    EXPECT_THAT(must(readFile(scratch.path("link/a.merlon"))), testing::HasSubstr(R"(["../../../art", "own"])"));
    for (const char* way : {"link/a.merlon", "disk/deep/project/a.merlon"}) {
        for (const char* name : {"OUTER", "INNER"})
            EXPECT_TRUE(hasTexture(must(openLevel(scratch.path(way))), name)) << way;
    }
}

TEST(Paths, AccentsMatchInEitherFormAndLinkedFoldersAreFollowedOnce) {
    const Scratch scratch;
    scratch.write("d\u0065\u0301cor/caf\u0065\u0301.png", encodePng(Image(4, 4)));
    scratch.write("shared/MORE.png", encodePng(Image(4, 4)));
    ASSERT_TRUE(QFile::link("../shared", scratch.path("d\u0065\u0301cor/more").c_str()));
    ASSERT_TRUE(QFile::link(".", scratch.path("shared/circle").c_str()));
    const Level level = must(openLevel(scratch.write(
        "a.merlon",
        "{\"format\": \"merlon-level\", \"version\": 1, \"settings\": {\"resources\": [\"d\u00e9cor\"]}}")));
    EXPECT_TRUE(hasTexture(level, "caf\u00e9"));
    EXPECT_TRUE(hasTexture(level, "MORE"));
}

TEST(Paths, ABackupIsNoMoreReadableThanItsFile) {
    const Scratch scratch;
    const std::string path = scratch.path("secret.merlon");
    must(saveLevel(path, {}));
    ASSERT_TRUE(QFile::setPermissions(path.c_str(), QFile::ReadOwner | QFile::WriteOwner));
    must(saveWithBackups(path, room().level(), {}, 1));
    EXPECT_EQ(QFile::permissions((path + ".bak1").c_str()), QFile::permissions(path.c_str()));
    EXPECT_FALSE(QFile::permissions(path.c_str()).testFlag(QFile::ReadOther));
}

}  // namespace
}  // namespace merlon

#include <gmock/gmock.h>

#include <QDir>
#include <QSettings>

#include "core/base/file_names.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/formats/image/image_codec.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/installed.h"
#include "core/storage/recovery.h"
#include "core/storage/resources.h"
#include "core/storage/stored_paths.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

bool hasTexture(const Level& level, const std::string& name) {
    Warnings unheeded;
    return loadAssets(level, unheeded)->textures.get(Name(name), TextureUse::Wall).problem().empty();
}

#ifndef _WIN32  // There a link needs an administrator, and a file is as readable as its folder.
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
#else
TEST(Paths, AFileIsTheSameInAnyLetterCaseAndEitherSlash) {
    const Scratch scratch;
    const std::string path = scratch.write("Maps/Caf\u00e9.wad", "");
    EXPECT_EQ(realPath(scratch.path("MAPS\\CAF\u00c9.WAD")), realPath(path));
    EXPECT_THAT(realPath(lowerCase(path)), testing::EndsWith("/Maps/Caf\u00e9.wad"));
}

TEST(Paths, OneOnAnotherDriveIsKeptWholeEvenIfThatIsGone) {
    const Scratch scratch;
    const std::string holder = scratch.path("a.merlon");
    EXPECT_EQ(storedPath(resolvedPath("Q:\\art\\pack.pk3", holder), holder), "Q:/art/pack.pk3");
}

TEST(Paths, AFileThatIsHeldOpenStaysAndTheErrorSaysWhy) {
    const Scratch scratch;
    const std::string path = scratch.write("held.merlon", "earlier work");
    QFile held(path.c_str());
    ASSERT_TRUE(held.open(QIODevice::ReadOnly));
    EXPECT_THAT(errorOf(saveLevel(path, room().level())),
                testing::HasSubstr("held.merlon: cannot be written: another program"));
    EXPECT_EQ(held.readAll(), "earlier work");
}
#endif

TEST(Paths, MayBeLongerThan260Characters) {
    const Scratch scratch;
    const std::string folder =
        std::string(120, 'a') + '/' + std::string(120, 'b') + "/\u00e9\u65e5" + std::string(60, 'c');
    scratch.write(folder + "/art/DEEP.png", encodePng(Image(4, 4)));
    const std::string path = scratch.path(folder + "/a.merlon");
    for (int time = 0; time < 2; ++time)
        must(saveWithBackups(path, must(newLevel({.resources = {scratch.path(folder + "/art")}})), {}, 1));
    EXPECT_TRUE(hasTexture(must(openLevel(path)), "DEEP"));
}

TEST(Paths, AGameFromAnotherSystemIsFoundByItsNameAndAnyOtherFileIsKept) {
    const Scratch scratch;
    const std::string holder = scratch.path("a.merlon");
    for (const char* game :
         {"D:/Games/Doom/FREEDOOM2.WAD", "../../Steam/freedoom2.wad", "/usr/share/games/doom/freedoom2.wad"})
        EXPECT_EQ(realPath(resolvedPath(game, holder)), realPath(installedGames({"freedoom2.wad"}).at(0))) << game;
    for (const char* other : {"Q:/art/pack.pk3", "/usr/share/art/pack.pk3"})
        EXPECT_EQ(storedPath(resolvedPath(other, holder), holder), other);
}

TEST(Paths, OneOnAnotherComputerIsKeptAndNeverVisited) {
    const Scratch scratch;
    const std::string holder = scratch.path("a.merlon");
    const std::string resolved = resolvedPath(R"(\\host.invalid\share\a.png)", holder);
    EXPECT_THAT(resolved, testing::StartsWith(":"));
    EXPECT_EQ(storedPath(resolved, holder), "//host.invalid/share/a.png");
}

TEST(Paths, OnlyAComputerThatTheUserHasPickedAFileOnIsVisited) {
    if (kIsWindows) GTEST_SKIP() << "it would look for that computer";
    const Scratch scratch;
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, QString::fromStdString(scratch.path("settings")));
    const std::string holder = scratch.path("a.merlon");
    const auto isVisited = [&](const std::string& stored) { return !resolvedPath(stored, holder).starts_with(':'); };
    std::ignore = storedPath(resolvedPath("//stranger.invalid/a/b.png", holder), holder);
    std::ignore = storedPath("//studio.invalid/art/wall.png", holder);
    EXPECT_TRUE(isVisited(R"(\\Studio.invalid\art\floor.png)"));
    EXPECT_FALSE(isVisited("//stranger.invalid/a/b.png"));
    EXPECT_FALSE(isVisited("//?/UNC/stranger.invalid/a/b.png"));
}

TEST(Paths, SteamsLibrariesAreReadFromItsList) {
    const std::string list =
        "\"libraryfolders\"\r\n{\r\n\t\"0\"\r\n\t{\r\n\t\t\"path\"\t\t\"D:\\\\My Games\\\\Steam\"\r\n\t}\r\n}";
    EXPECT_THAT(steamLibrariesIn(list), testing::ElementsAre("D:/My Games/Steam"));
}

TEST(Paths, ANameIsChangedOnlyWhereWindowsForbidsIt) {
    for (const auto& [name, portable] : {std::pair("gate: big?", "gate- big-"),
                                         {"Aux", "Aux_"},
                                         {"com1.old", "com1_.old"},
                                         {"console", "console"},
                                         {"caf\u00e9 2.0", "caf\u00e9 2.0"}})
        EXPECT_EQ(portableFileName(name), portable);
}

}  // namespace
}  // namespace merlon

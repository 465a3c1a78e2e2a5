#include "core/storage/level_io.h"

#include <gmock/gmock.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <QDir>
#include <csignal>

#include "core/formats/bytes.h"
#include "core/formats/wad/wad.h"
#include "core/storage/files.h"
#include "tests/support/levels.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string lumpOf(const std::string& path, const std::string& name) {
    const Wad wad = must(Wad::parse(must(readFile(path))));
    for (const Wad::Entry& entry : wad.entries()) {
        if (entry.name == name) return std::string(entry.bytes);
    }
    return {};
}

#ifndef _WIN32  // It has no limit on the size of a file to stand for a full disk.
TEST(Saving, AFullDiskIsReportedAndTheOldFileStays) {
    const Scratch scratch;
    const std::string path = scratch.write("level.merlon", "earlier work");
    rlimit unlimited{};
    getrlimit(RLIMIT_FSIZE, &unlimited);
    const rlimit tiny{100, unlimited.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    const std::string error = errorOf(saveLevel(path, room().level()));
    setrlimit(RLIMIT_FSIZE, &unlimited);
    EXPECT_THAT(error, HasSubstr("level.merlon: cannot be written"));
    EXPECT_EQ(must(readFile(path)), "earlier work");
    EXPECT_EQ(QDir(scratch.path("").c_str()).entryList(QDir::Files | QDir::Hidden).size(), 1);
}
#endif

TEST(Saving, IntoAWadReplacesOneMapAndKeepsTheRest) {
    const Scratch scratch;
    const std::string path = scratch.write("Both.WAD", Wad().withMap({{"README", "hello"}}));
    for (const char* map : {"MAP01", "MAP02"}) must(saveLevel(path, room().level(), {map}));
    must(saveLevel(path, room({drawBox(8, 8, 64, 64)}).level(), {"map01", MapFormat::Udmf}));
    EXPECT_THAT(must(inspectWad(path)).maps, ElementsAre("MAP01", "MAP02"));
    EXPECT_EQ(must(openLevel(path)).walls.size(), 8U);
    EXPECT_EQ(must(openLevel(path, {"MAP02"})).walls.size(), 4U);
    EXPECT_EQ(lumpOf(path, "README"), "hello");
}

TEST(Saving, RefusesToOverwriteADamagedWad) {
    const Scratch scratch;
    const std::string cut = Wad().withMap({{"README", "hello"}}).substr(0, 20);
    EXPECT_THAT(errorOf(saveLevel(scratch.write("a.wad", cut), room().level())), HasSubstr("truncated"));
    EXPECT_EQ(must(readFile(scratch.path("a.wad"))), cut);
}

TEST(Saving, NodesFitTheMapsOwnVerticesAndDoNotPileUp) {
    const Scratch scratch;
    const std::string path = scratch.path("a.wad");
    const Level level =
        room({"{'op':'draw','points':[[99,30],[150,200],[30,90]],'close':true}", drawBox(200, 16, 300, 64)}).level();
    EXPECT_THAT(must(saveLevel(path, level)), ElementsAre(HasSubstr("resized from 128 by 128 to 64 by 64")));
    const Level back = must(openLevel(path));
    for (const auto& [id, wall] : level.walls)
        EXPECT_EQ(std::pair(back.walls[id].from, back.walls[id].to), std::pair(wall.from, wall.to));
    const std::string segs = lumpOf(path, "SEGS");
    ASSERT_GT(segs.size(), level.sides.size() * 12);
    for (ByteReader in(segs); !in.atEnd(); in.take(4)) {
        const Segment seg{back.vertices[VertexId(in.u16())].at, back.vertices[VertexId(in.u16())].at};
        in.take(2);
        const Segment wall = back.segment(WallId(in.u16()));
        for (const Point end : {seg.from, seg.to}) EXPECT_LT(distance(end, wall.nearest(end)), 1.5);
    }
    const std::string first = must(readFile(path));
    must(saveLevel(path, back));
    EXPECT_TRUE(must(readFile(path)) == first);
}

TEST(Saving, ResourcesAreFoundAgainAfterTheProjectIsMoved) {
    const Scratch scratch;
    scratch.write("one/art/notes.txt", "");
    must(saveLevel(scratch.path("one/a.merlon"), must(newLevel({.resources = {scratch.path("one/art")}}))));
    ASSERT_TRUE(QDir().rename(scratch.path("one").c_str(), scratch.path("two").c_str()));
    EXPECT_THAT(must(openLevel(scratch.path("two/a.merlon"))).settings->resources,
                ElementsAre(scratch.path("two/art")));
}

TEST(Opening, AnUnknownMapIsRefusedWithThoseThereAre) {
    const Scratch scratch;
    must(saveLevel(scratch.path("a.wad"), room().level(), {"E1M1", {}, false}));
    EXPECT_THAT(errorOf(openLevel(scratch.path("a.wad"), {"MAP09"})),
                HasSubstr("a.wad: the WAD holds no map MAP09, only E1M1"));
}

TEST(Opening, TheExamplesAndPrefabsAreSoundAndUseOnlyBuiltInArt) {
    for (const char* folder : {"resources/examples", "resources/prefabs"}) {
        const QFileInfoList files = QDir(sourcePath(folder).c_str()).entryInfoList({"*.merlon"});
        ASSERT_FALSE(files.empty());
        for (const QFileInfo& file : files) {
            SCOPED_TRACE(file.fileName().toStdString());
            const Topology example(must(openLevel(file.filePath().toStdString())));
            // A prefab is open towards the room that it will stand in.
            if (file.dir().dirName() == "examples") {
                EXPECT_THAT(findDefects(example), IsEmpty());
            }
            for (const Name name : example.level().textureNames())
                EXPECT_TRUE(name == Name("F_SKY1") || starterAssets()->textures.contains(name)) << name.text();
            for (const auto& [id, object] : example.level().objects)
                EXPECT_TRUE(!object.thing || object.thingType() == kPlayerStart) << object.thingType();
        }
    }
}

}  // namespace
}  // namespace merlon

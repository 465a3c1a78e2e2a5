#include "core/storage/wad_saving.h"

#include <QDir>
#include <future>

#include "core/level/tags.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/resources.h"
#include "tests/core/storage/wad_fixture.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class WadSaving : public WithWads {
protected:
    /// A WAD with two maps and a patch for the game.
    std::string writeMod() const {
        std::string path = scratch.write("mod.wad", Wad().withMap({{"DEHACKED", "Patch File"}}));
        for (const char* map : {"MAP01", "MAP02"}) save("mod.wad", roomWith({}), {map});
        return path;
    }
    [[nodiscard]] std::vector<std::string> mapsOf(const std::string& name) const {
        return must(inspectWad(scratch.path(name))).maps;
    }
};

TEST_F(WadSaving, ANewWadTakesTheOtherLumpsAndMapsOfTheSource) {
    const std::string source = writeMod();
    save("all.wad", must(openLevel(source)), {.source = source});
    save("one.wad", must(openLevel(source)), {.source = source, .onlyMap = true});
    EXPECT_THAT(mapsOf("all.wad"), ElementsAre("MAP01", "MAP02"));
    EXPECT_THAT(mapsOf("one.wad"), ElementsAre("MAP01"));
    for (const char* name : {"all.wad", "one.wad"}) EXPECT_EQ(lumpOf(name, "DEHACKED"), "Patch File");
}

TEST_F(WadSaving, AWadThatIsThereAlreadyNamesTheLumpsThatItLacks) {
    const std::string source = writeMod();
    save("other.wad", roomWith({}), {"MAP07"});
    EXPECT_THAT(save("other.wad", must(openLevel(source)), {.source = source}), Contains(HasSubstr("DEHACKED")));
    EXPECT_THAT(mapsOf("other.wad"), ElementsAre("MAP07", "MAP01"));
}

TEST_F(WadSaving, RejectAndGlNodesStayUntilTheWallsChange) {
    save("a.wad", roomWith({}, {drawBox(256, 0, 512, 256)}));
    const Wad built = wadAt("a.wad");
    std::vector<Lump> map;
    for (const Wad::Entry& entry : built.lumpsOf(built.maps()[0]))
        map.push_back({entry.name, entry.name == "REJECT" ? "\x06" : std::string(entry.bytes)});
    map.insert(map.end(), {{"GL_MAP01", ""}, {"GL_VERT", "gNd2"}});
    const std::string path = scratch.write("a.wad", built.withMap(map));
    const Topology level(must(openLevel(path)));
    save("a.wad", edited(level, {"{'op':'set-sector','at':[9,9],'light':96}"}).level(), {.source = path});
    EXPECT_EQ(lumpOf("a.wad", "REJECT"), "\x06");
    EXPECT_EQ(lumpOf("a.wad", "GL_VERT"), "gNd2");
    save("a.wad", edited(level, {drawBox(8, 8, 32, 32)}).level(), {.source = path});
    EXPECT_THAT(lumpOf("a.wad", "REJECT"), testing::Each('\0'));
    EXPECT_THAT(lumpNamesOf("a.wad"), Not(Contains("GL_VERT")));
}

TEST_F(WadSaving, AWallOfNoLengthStaysAndTheMapGetsNodes) {
    Level level = roomWith({});
    addPath(level, {pointAt(32, 32), pointAt(32, 32)}, /*closed=*/false, SectorId(0));
    addPath(level, corners(128, 160, 192, 224), /*closed=*/true, SectorId(0), SectorId(0));
    save("a.wad", level);
    const Level back = mapIn("a.wad").level();
    ASSERT_EQ(back.walls.size(), 9);
    EXPECT_EQ(back.segment(WallId(4)).length(), 0);
    EXPECT_THAT(lumpOf("a.wad", "NODES"), Not(IsEmpty()));
}

TEST_F(WadSaving, TheFirstSlotIsTheGames) {
    save("a.wad", roomWith({findFreedoom("E1M1")}));
    EXPECT_THAT(mapsOf("a.wad"), ElementsAre("E1M1"));
}

TEST_F(WadSaving, TeleportersInOneSecretSectorKeepTheirDestinations) {
    save("a.wad",
         roomWith({}, {"{'op':'set-sector','at':[9,9],'special':9}",
                       "{'op':'place','object':'group','name':'a','at':[224,32]}",
                       "{'op':'place','object':'group','name':'b','at':[224,224]}",
                       "{'op':'place','object':'teleporter','at':[128,48],'components':{'trigger':{'to':'a'}}}",
                       "{'op':'place','object':'teleporter','at':[128,208],'components':{'trigger':{'to':'b'}}}"}));
    const Topology map = mapIn("a.wad");
    const auto aimNear = [&](double y) {
        return aimOf(map.level().walls[sideAt(map, 128, y).wall], *map.level().origin);
    };
    EXPECT_EQ(aimNear(48), sectorAt(map, 224, 32).tag);
    EXPECT_EQ(aimNear(208), sectorAt(map, 224, 224).tag);
    EXPECT_NE(aimNear(48), aimNear(208));
    int secrets = 0;
    for (const auto& [id, sector] : map.level().sectors) secrets += sector.special == 9;
    EXPECT_EQ(secrets, 1);
}

TEST_F(WadSaving, WritersAtTheSameTimeLoseNoMap) {
    std::vector<std::future<Warnings>> writers;
    for (const char* map : {"MAP01", "MAP02", "MAP03"})
        writers.push_back(std::async(std::launch::async, [=, this] { return save("a.wad", roomWith({}), {map}); }));
    for (auto& writer : writers) writer.get();
    EXPECT_THAT(mapsOf("a.wad"), testing::UnorderedElementsAre("MAP01", "MAP02", "MAP03"));
    EXPECT_EQ(QDir(scratch.path("").c_str()).entryList(QDir::Files | QDir::Hidden).size(), 1);
}

TEST_F(WadSaving, AGameIsNeverWrittenOver) {
    const std::string iwad = "I" + Wad().withMap({{"README", "hello"}}).substr(1);
    EXPECT_THAT(errorOf(saveLevel(scratch.write("game.wad", iwad), roomWith({}))), HasSubstr("a whole game"));
    EXPECT_EQ(bytesOf("game.wad"), iwad);
}

TEST_F(WadSaving, EachMapRemembersItsResourcesOutsideTheWad) {
    paint("MYWALL", rgb(255, 0, 0));
    save("a.wad", roomWith({art}), {"MAP01"});
    save("a.wad", roomWith({game}), {"MAP02"});
    EXPECT_THAT(must(openLevel(scratch.path("a.wad"), {"MAP01"})).settings->resources, Contains(art));
    EXPECT_THAT(must(openLevel(scratch.path("a.wad"), {"MAP02"})).settings->resources,
                testing::AllOf(Contains(game), Not(Contains(art))));
    EXPECT_THAT(bytesOf("a.wad"), Not(HasSubstr(game)));
}

TEST_F(WadSaving, ALossIsAProblemWithItsPlaceAndMayCallTheSaveOff) {
    const Topology level(roomWith({game}, {"{'op':'place','object':'light','at':[200,40]}"}));
    Warnings unheeded;
    const std::vector<Problem> problems =
        findWadProblems(level, *loadAssets(level.level(), unheeded), scratch.path("a.wad"), {});
    const auto isTheLight = [](const Problem& problem) {
        return problem.kind == Problem::Kind::LostInWad && problem.at == pointAt(200, 40);
    };
    EXPECT_THAT(problems, Contains(testing::Truly(isTheLight)));
    EXPECT_THAT(
        errorOf(saveLevel(scratch.path("a.wad"), level.level(), {.accepts = [](const Losses&) { return false; }})),
        HasSubstr("cancelled"));
    EXPECT_FALSE(fileExists(scratch.path("a.wad")));
}

}  // namespace
}  // namespace merlon

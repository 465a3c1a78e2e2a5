#include <gmock/gmock.h>

#include "core/export/wad/lowering.h"
#include "core/formats/merlon/level_file.h"
#include "core/formats/udmf/udmf.h"
#include "core/formats/wad/map.h"
#include "core/operations/operations.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kTriangle = R"(namespace = "zdoom"; author = "caf\"é\\";
vertex { x = 0.0; y = 0; zfloor = 0.0; } vertex { x = 0; y = 64.125; } vertex { x = 64; y = 0; } vertex { x = 9; y = 9; }
linedef { v1 = 0; v2 = 1; sidefront = 0; id = 0; user_speed = 2.5; playeruse = true; special = 80; arg0str = "open"; }
linedef { v1 = 1; v2 = 2; sidefront = 0; blocking = true; }
linedef { v1 = 2; v2 = 0; sidefront = 0; }
sidedef { sector = 0; texturemiddle = "textures/Long Name.png"; texturetop = ""; }
sector { texturefloor = "a"; textureceiling = "b"; heightceiling = 128; floorplane_a = 0.5; floorplane_b = 0.0; floorplane_c = 1.0; floorplane_d = -3.0; }
thing { x = 8; y = 8; type = 1; skill1 = true; skill8 = true; }
portal { kind = 3; }
)";

Result<Level> readLumps(const std::vector<Lump>& lumps) {
    const Wad wad = must(Wad::parse(Wad().withMap(lumps)));
    return readMap(wad, must(wad.findMap({})));
}

Result<Level> readText(const std::string& text) {
    return readLumps({{"MAP07", "script"}, {"TEXTMAP", text}, {"DIALOGUE", {"\0\xFF", 2}}, {"ENDMAP", ""}});
}

std::vector<Lump> lumpsOf(const Level& level, MapFormat format, Warnings& warnings) {
    Losses losses;
    Assets assets;
    assets.definitions = starterAssets()->definitions;
    std::vector<Lump> lumps = must(lowerToWad(level, level.origin->mapName, format, assets, {}, losses)).lumps;
    for (const Loss& loss : losses) warnings.push_back(loss.message);
    return lumps;
}

TEST(Udmf, WhatMerlonDoesNotUnderstandSurvivesALevelFile) {
    const Level level = must(readText(kTriangle));
    Warnings warnings;
    const std::vector<Lump> lumps = lumpsOf(must(readLevelFile(writeLevelFile(level))), MapFormat::Udmf, warnings);
    EXPECT_EQ(must(readLumps(lumps)), level);
    for (const char* kept : {"zfloor = 0.0;", "id = 0;", "user_speed = 2.5;", "skill8 = true;", "portal\n{\nkind = 3;",
                             R"("caf\"é\\")", "y = 64.125;"}) {
        EXPECT_THAT(lumps[1].bytes, HasSubstr(kept));
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST(Udmf, ReadsAlikeHoweverItIsSpelled) {
    const Level clean = must(readText(kTriangle));
    for (const std::string& text :
         {"\xEF\xBB\xBF" + replaced(kTriangle, "\n", "\r\n"), replaced(kTriangle, "\n", " // note\r"),
          replaced(kTriangle, " = ", "="), replaced(replaced(kTriangle, "linedef", "LineDef /* } */"), "true", "TRUE"),
          replaced(kTriangle, "128", "0x80"), replaced(kTriangle, "64.125", "+6.4125E1")}) {
        EXPECT_EQ(must(readText(text)), clean) << text;
    }
}

TEST(Udmf, TextThatIsNotUtf8KeepsItsBytes) {
    const Level level = must(readText(replaced(kTriangle, "é", "\xE9")));
    EXPECT_EQ(must(readLevelFile(writeLevelFile(level))), level);
}

TEST(Udmf, AMistakeIsRefusedWithItsLineAndCause) {
    const auto refusal = [](const std::string& from, const std::string& to) {
        return errorOf(readText(replaced(kTriangle, from, to)));
    };
    EXPECT_THAT(refusal("blocking = true;", "blocking = true"),
                HasSubstr("line 4: expected ; after the value of blocking"));
    EXPECT_THAT(refusal("64.125", "64,125"), HasSubstr("line 2: y is 64,125"));
    EXPECT_THAT(refusal("64.125", "1e9"), HasSubstr("outside the range of ±262144"));
    EXPECT_THAT(refusal("v2 = 2", "v2 = 77"), HasSubstr("wall 1 names vertex 77"));
    EXPECT_THAT(refusal("kind = 3; }", ""), HasSubstr("no closing }"));
}

TEST(BinaryMap, EveryFlagBitSurvivesBothFormats) {
    for (const MapFormat format : {MapFormat::Doom, MapFormat::Hexen}) {
        Warnings warnings;
        std::vector<Lump> lumps =
            lumpsOf(room({"{'op':'place','thing':1,'at':[9,9]}", "{'op':'set-wall','at':[1,9],'special':11}"}).level(),
                    format, warnings);
        for (int bits = 0; bits < 0x10000; bits += 0x1FD) {
            const std::string word{static_cast<char>(bits), static_cast<char>(bits >> 8)};
            lumps[1].bytes.replace(format == MapFormat::Doom ? 8 : 12, 2, word);
            lumps[2].bytes.replace(4, 2, word);
            warnings.clear();
            ASSERT_EQ(lumpsOf(must(readLumps(lumps)), format, warnings), lumps) << bits;
            ASSERT_THAT(warnings, IsEmpty()) << bits;
        }
    }
}

TEST(BinaryMap, ARealMapComesBackByteForByte) {
    const Wad game = must(Wad::parse(must(readFile(findFreedoom("MAP01")))));
    const Wad::Map map = must(game.findMap("map02"));
    Warnings warnings;
    const std::vector<Lump> lumps =
        lumpsOf(must(readLevelFile(writeLevelFile(must(readMap(game, map))))), MapFormat::Doom, warnings);
    for (const std::size_t table : {1, 2, 3, 4, 8})
        EXPECT_TRUE(lumps[table].bytes == game.lumpsOf(map)[table].bytes) << lumps[table].name;
}

TEST(BinaryMap, ListsWhatItCannotHoldAndRefusesWhatIsOutOfRange) {
    Warnings warnings;
    lumpsOf(must(readText(kTriangle)), MapFormat::Doom, warnings);
    for (const char* lost :
         {"user_speed", "slope", "rounded a vertex's y", "Long Name", "DIALOGUE", "portal", "has no equal in"}) {
        EXPECT_THAT(warnings, Contains(HasSubstr(lost)));
    }
    const Level far = edited({}, {drawBox(0, 0, 40000, 64)}).level();
    Losses unheeded;
    EXPECT_THAT(errorOf(writeMap(far, "MAP01", MapFormat::Doom, unheeded)),
                HasSubstr("x 40000, outside the Doom format's range"));
}

TEST(Wad, RefusesEveryTruncationOfAFile) {
    const std::string bytes = Wad().withMap({{"MAP01", ""}, {"TEXTMAP", "x"}, {"ENDMAP", ""}});
    for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(Wad::parse(bytes.substr(0, size))) << size;
}

TEST(LevelFile, AMovedVertexChangesOneLine) {
    const std::string before = writeLevelFile(room().level());
    EXPECT_TRUE(before.starts_with("{\n\"format\": \"merlon-level\",\n\"version\": 4,\n"));
    EXPECT_EQ(writeLevelFile(room({"{'op':'move','vertices':[256,256],'by':[8,0]}"}).level()),
              replaced(before, "[256, 256]", "[264, 256]"));
}

TEST(LevelFile, SaysWhatIsWrongAndWhere) {
    const std::string text = writeLevelFile(room().level());
    EXPECT_THAT(errorOf(readLevelFile(replaced(text, R"("to": 3)", R"("to": 30)"))),
                HasSubstr("wall 2 names vertex 30"));
    EXPECT_THAT(errorOf(readLevelFile(replaced(text, "\"light\"", "\"lihgt\""))),
                HasSubstr("sector 0: \"lihgt\" is not a field"));
    EXPECT_THAT(errorOf(readLevelFile(text.substr(0, 200))), HasSubstr("line 5"));
    EXPECT_THAT(errorOf(readLevelFile(std::string(100000, '['))), HasSubstr("nested"));
    EXPECT_THAT(
        errorOf(readLevelFile(replaced(replaced(text, "\"light\"", "\"lamp\""), "\"version\": 4", "\"version\": 99"))),
        HasSubstr("newer"));
}

TEST(LevelFile, VersionOneAlwaysOpensWhole) {
    const std::string text = must(readFile(sourcePath("tests/fixtures/version-1.merlon")));
    const Level level = must(readLevelFile(text));
    EXPECT_EQ(level.sectors[SectorId(0)].floor.plane().heightAt(2, 0), 2);
    EXPECT_EQ(level.walls[WallId(0)].extras.number("user_speed"), 2.5);
    EXPECT_EQ(level.origin->lumps.at(0).bytes, std::string("\0\xFF", 2));
    EXPECT_EQ(writeLevelFile(level), replaced(text, "\"version\": 1", "\"version\": 4"));
}

TEST(LevelFile, VersionThreeAlwaysOpensWhole) {
    const std::string text = must(readFile(sourcePath("tests/fixtures/version-3.merlon")));
    const Level level = must(readLevelFile(text));
    EXPECT_EQ(level.origin->game, "gzdoom");
    EXPECT_TRUE(level.origin->hasUncompiledAcs);
    EXPECT_EQ(level.origin->lumps.at(0).bytes, "script 1 OPEN {}");
    EXPECT_EQ(writeLevelFile(level), replaced(text, "\"version\": 3", "\"version\": 4"));
}

TEST(LevelFile, VersionFourAlwaysOpensWhole) {
    const std::string text = must(readFile(sourcePath("tests/fixtures/version-4.merlon")));
    const Level level = must(readLevelFile(text));
    EXPECT_EQ(level.slabCount(), 2U);
    EXPECT_TRUE(level.isSlab(level.objects[ObjectId(0)].storey));
    EXPECT_TRUE(level.instances[InstanceId(0)].place.mirrored);
    EXPECT_EQ(writeLevelFile(level), text);
}

TEST(Operations, LinesAreNumberedHoweverTheFileWasSaved) {
    const std::vector<OperationLine> lines = operationLines("\xEF\xBB\xBF{}\r\n\r\n  # note\r\t[]  ");
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_EQ(std::pair(lines[1].number, lines[1].text), std::pair(4, std::string("[]")));
}

TEST(Operations, AMistakeIsNamed) {
    const auto refusal = [](const std::string& line) { return errorOf(runOperation(line, room(), *starterAssets())); };
    EXPECT_THAT(refusal(R"({"op":"set-sector","at":[900,9]})"), HasSubstr("no sector at (900, 9)"));
    EXPECT_THAT(refusal(R"({"op":"set-sector","at":[9,9],"flor":8})"), HasSubstr("\"flor\" is not a field"));
    EXPECT_THAT(refusal(R"({"op":"set-sector","at":[9,9],"floor":"8"})"), HasSubstr("\"floor\" must be a number"));
    EXPECT_THAT(refusal(R"({"op":"drew"})"), HasSubstr("one of undo, redo"));
    EXPECT_EQ(refusal(R"({"OP":"Set-Sector","At":[256,256],"floor":8})"), "");
}

TEST(Operations, AThingPlacedAtAHeightKeepsItAboveTheFloor) {
    EXPECT_EQ(room({"{'op':'set-sector','at':[9,9],'floor':16}", "{'op':'place','thing':5,'at':[9,9,40]}"})
                  .level()
                  .objects[ObjectId(0)]
                  .height,
              24);
}

TEST(Udmf, EscapesMeanWhatTheyDoInZDoomAndAreNotDoubled) {
    const std::string spelled = R"("one\ntwo\r\t\"3\" \\ \cgred")";
    const Level level = must(readText("comment = " + spelled + R"(; other = "\x41\101\?";)"));
    EXPECT_EQ(level.origin->keys.text("comment"), "one\ntwo\r\t\"3\" \\ \x1Cgred");
    EXPECT_EQ(level.origin->keys.text("other"), "AA?");
    EXPECT_THAT(writeUdmf(level), HasSubstr(spelled));
}

}  // namespace
}  // namespace merlon

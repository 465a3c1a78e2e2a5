#include "core/level/fields.h"

#include <gtest/gtest.h>

#include "core/formats/merlon/level_file.h"
#include "core/formats/wad/map.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

TEST(SectorFields, EachSettableOneIsSetSavedAndKeptByUdmfIfItHasANameThere) {
    for (const FieldDescriptor<Sector>& field : fieldsOf<Sector>()) {
        if (!field.isSettable) continue;
        SCOPED_TRACE(field.key);
        std::string value = std::holds_alternative<Member<Sector, Name>>(field.member) ? "'OTHER'" : "24";
        if (std::holds_alternative<Member<Sector, bool>>(field.member)) value = "true";
        const Level level =
            room({"{'op':'set-sector','at':[9,9],'" + std::string(field.key) + "':" + value + "}"}).level();
        const Sector& sector = level.sectors[SectorId(0)];
        EXPECT_NE(sector, room().level().sectors[SectorId(0)]);
        EXPECT_EQ(must(readLevelFile(writeLevelFile(level))), level);
        Losses unheeded;
        const Level reread = must(readMap(must(writeMap(level, "MAP01", MapFormat::Udmf, unheeded))));
        EXPECT_EQ(reread.sectors[SectorId(0)] == sector, !field.udmfName.empty());
    }
}

TEST(WallTags, AFileWhoseTagAndFirstArgumentDifferIsWrittenBackAsItWas) {
    const std::string plain = writeLevelFile(room().level());
    const std::string wall = R"("front": 0, "flags": ["blocking"])";
    for (const auto& [fields, aim] : {std::pair(R"(, "tag": 5, "special": 62, "args": [5])", 5),
                                      {R"(, "tag": 5, "special": 62)", 5},
                                      {R"(, "special": 62, "args": [7])", 7},
                                      {R"(, "tag": 5, "special": 62, "args": [7])", 5}}) {
        const std::string text = replaced(plain, wall, wall + fields);
        const Level level = must(readLevelFile(text));
        EXPECT_EQ(level.walls[WallId(0)].tag, aim);
        EXPECT_EQ(level.walls[WallId(0)].action.args[0], 0);
        EXPECT_EQ(writeLevelFile(level), text);
    }
}

}  // namespace
}  // namespace merlon

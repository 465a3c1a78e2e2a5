#include <gmock/gmock.h>

#include "core/base/name.h"
#include "core/base/table.h"
#include "core/base/text.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using RowId = Id<struct Row>;
using Rows = Table<RowId, int>;

Rows rowsUpTo(int count) {
    Rows rows;
    for (int i = 0; i < count; ++i) rows.add(i);
    return rows;
}

TEST(Table, ACopyDoesNotSeeLaterChanges) {
    Rows rows = rowsUpTo(5000);
    const Rows snapshot = rows;
    rows.edit(RowId(7)) = -1;
    rows.erase(RowId(4000));
    EXPECT_EQ(snapshot[RowId(7)], 7);
    EXPECT_TRUE(snapshot.contains(RowId(4000)));
    EXPECT_EQ(rows.size(), 4999U);
}

TEST(Table, SharesTheRecordsThatAChangeLeavesAlone) {
    Rows rows = rowsUpTo(5000);
    const Rows snapshot = rows;
    rows.edit(RowId(7)) = -1;
    EXPECT_EQ(rows.find(RowId(100)), snapshot.find(RowId(100)));
}

TEST(Table, NeverGivesAnIdTwiceAndIteratesInOrder) {
    Rows rows = rowsUpTo(3);
    rows.erase(RowId(2));
    rows.erase(RowId(0));
    EXPECT_EQ(rows.add(30), RowId(3));
    rows.put(RowId(9000), 90);
    std::vector<int> values;
    for (const auto& [id, value] : rows) values.push_back(value);
    EXPECT_THAT(values, ElementsAre(1, 30, 90));
}

TEST(Table, DifferencesAreOfValuesNotOfStorage) {
    const Rows before = rowsUpTo(3000);
    Rows after = before;
    after.edit(RowId(1)) = 1;
    after.edit(RowId(40)) = 0;
    after.erase(RowId(2500));
    after.add(0);
    EXPECT_THAT(Rows::differences(before, after), ElementsAre(RowId(40), RowId(2500), RowId(3000)));
    EXPECT_EQ(before, rowsUpTo(3000));
}

TEST(Name, KeepsItsSpellingAndComparesInUpperCaseOnRequest) {
    EXPECT_NE(Name("brick"), Name("BRICK"));
    EXPECT_EQ(Name("brick").upper(), Name("BRICK"));
    EXPECT_EQ(Name("brick").text(), "brick");
    EXPECT_TRUE(Name("").empty());
}

TEST(Table, ARecordStaysWhereItIsWhenTheLastCopyOfItsTableHasGone) {
    Table<Id<int>, int> table;
    const Id<int> id = table.add(1);
    {
        const std::vector copies{table};
        EXPECT_EQ(&copies[0][id], &table[id]);
    }
    const int* before = &table[id];
    EXPECT_EQ(&table.edit(id), before);
}

TEST(Text, DecodesByteOrderMarksAndUtf16) {
    using namespace std::string_view_literals;
    EXPECT_EQ(decodedText("\xEF\xBB\xBFok"), "ok");
    EXPECT_EQ(decodedText("\xFF\xFE\xE9\0=\xD8\0\xDE"sv), "é😀");
    EXPECT_EQ(decodedText("\xFE\xFF\0\xE9"sv), "é");
}

TEST(Text, TellsUtf8FromOtherBytes) {
    EXPECT_TRUE(isUtf8("é😀"));
    for (const char* bad : {"\xE9", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) EXPECT_FALSE(isUtf8(bad));
}

TEST(Text, NumbersHaveNoExponentAndReadOnlyWhenWhole) {
    EXPECT_EQ(numberText(1e-7), "0.0000001");
    EXPECT_EQ(numberText(-0.0), "0");
    EXPECT_EQ(parseNumber("+2.5e1"), 25);
    for (const char* bad : {"", "1,5", "nan", "1e999", "+-1"}) EXPECT_EQ(parseNumber(bad), std::nullopt) << bad;
}

}  // namespace
}  // namespace merlon

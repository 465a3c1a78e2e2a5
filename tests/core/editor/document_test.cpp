#include "core/editor/document.h"

#include <gmock/gmock.h>

#include "tests/support/levels.h"

namespace merlon {
namespace {

Topology raised(const Document& document, int floor) {
    return edited(document.committed(), {"{'op':'set-sector','at':[9,9],'floor':" + std::to_string(floor) + "}"});
}

TEST(Document, APreviewShowsButIsNoEdit) {
    Document document(room().level());
    document.preview(raised(document, 8));
    EXPECT_EQ(sectorAt(document.shown(), 9, 9).floor.height, 8);
    EXPECT_FALSE(document.modified() || document.history().canUndo());
    document.discardPreview();
    EXPECT_EQ(document.level(), room().level());
}

TEST(Document, IsModifiedOnlyWhileItDiffersFromWhatWasSaved) {
    Document document(room().level());
    document.commit("Raise", raised(document, 8));
    EXPECT_TRUE(document.modified());
    document.markSaved(document.level());
    document.undo();
    EXPECT_TRUE(document.modified());
    document.redo();
    EXPECT_FALSE(document.modified());
}

TEST(Document, AnEditThatChangesNothingIsNoStepAndKeepsRedo) {
    Document document(room().level());
    document.commit("Raise", raised(document, 8));
    document.undo();
    EXPECT_FALSE(document.commit("Raise", raised(document, 0)));
    EXPECT_TRUE(document.history().canRedo());
}

TEST(Document, ContinuedStepsUndoAsOneUntilTheSelectionChanges) {
    Document document(room().level());
    for (const int floor : {8, 16}) document.commit("Raise", raised(document, floor), Document::Step::Continued);
    document.select({SectorId(0)});
    document.commit("Raise", raised(document, 24), Document::Step::Continued);
    EXPECT_EQ(document.history().position(), 2U);
    document.undo();
    EXPECT_EQ(sectorAt(document.shown(), 9, 9).floor.height, 16);
}

TEST(Document, WhatAnUndoRemovesLeavesTheSelection) {
    Document document;
    document.commit("Draw", room());
    document.select({SectorId(0), WallId(1)});
    document.setHover(Item(WallId(2)));
    document.undo();
    EXPECT_TRUE(document.selection().empty());
    EXPECT_FALSE(document.hover());
}

}  // namespace
}  // namespace merlon

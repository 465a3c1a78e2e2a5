#include <gmock/gmock.h>

#include <QAbstractItemView>
#include <QApplication>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QTimer>

#include "core/formats/image/image_codec.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/framework/trusting.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SavingAWad : public InTheEditor {
protected:
    /// Opens a room from a WAD, and changes it with these operations.
    void startInWad(const std::vector<std::string>& operations) {
        must(saveLevel(path, room().level()));
        start(path);
        workspace().tools.apply("Edit", [&](const Topology& before) { return edited(before, operations); });
    }

    /// Saves as a Doom WAD at this path, in the slot that is offered, and agrees to every loss. Returns that slot.
    std::string saveAs(const std::string& wad) {
        std::string offered;
        QTimer user;
        user.callOnTimeout([&] {
            QWidget* dialog = QApplication::activeModalWidget();
            if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
                files->setOption(QFileDialog::DontConfirmOverwrite);
                // As typing does: a file that is selected in the list would win over the name.
                for (auto* list : files->findChildren<QAbstractItemView*>()) list->clearSelection();
                files->findChild<QLineEdit*>("fileNameEdit")->setText(qs(wad));
                static_cast<QDialog*>(files)->accept();
            } else if (auto* slot = qobject_cast<QInputDialog*>(dialog)) {
                offered = slot->textValue().toStdString();
                slot->accept();
            } else if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
                box->button(QMessageBox::Save) ? box->button(QMessageBox::Save)->click() : box->reject();
            }
        });
        user.start(10);
        editor->actions["save-as"]->trigger();
        return offered;
    }

    const std::string path = scratch.path("a.wad");
};

TEST_F(SavingAWad, AsksOnceBeforeItLosesSomething) {
    startInWad({"{'op':'place','object':'light','at':[64,64]}", drawBox(8, 8, 32, 32)});
    const std::string before = must(readFile(path));
    willAnswer(QMessageBox::Cancel);
    editor->actions["save"]->trigger();
    EXPECT_THAT(asked, HasSubstr("left out 1 other object"));
    EXPECT_EQ(must(readFile(path)), before);

    willAnswer(QMessageBox::Save);
    editor->actions["save"]->trigger();
    EXPECT_EQ(must(openLevel(path)).walls.size(), 8);

    workspace().tools.apply("Edit", [](const Topology& level) {
        return edited(level, {"{'op':'place','object':'light','at':[96,96]}", drawBox(40, 8, 56, 32)});
    });
    asked.clear();
    willAnswer(QMessageBox::Cancel);
    editor->actions["save"]->trigger();
    EXPECT_EQ(asked, "");
    EXPECT_EQ(must(openLevel(path)).walls.size(), 12);
}

TEST_F(SavingAWad, AsksOnceBeforeItTakesInAPictureFromElsewhere) {
    const Scratch elsewhere;
    elsewhere.write("PRIVATE.png", encodePng(Image(64, 128, rgb(255, 0, 0))));
    Level level = room({"{'op':'set-wall','at':[2,128],'middle':'PRIVATE'}"}).level();
    level.settings = Settings{.resources = {elsewhere.path(".")}};
    startWith(Topology(level));
    const auto saveTo = [&](const std::string& wad) {
        const TrustQuestion question(scratch.path("level.merlon"));
        const auto attempt = [&] { return saveLevel(wad, level, {.trust = question.trust()}); };
        return attempt() || (question.ask(editor->windows.planWindow()) && attempt());
    };
    willAnswer(QMessageBox::Cancel);
    EXPECT_FALSE(saveTo(path));
    EXPECT_THAT(asked, HasSubstr("PRIVATE.png"));
    EXPECT_FALSE(fileExists(path));

    willAnswer(QMessageBox::Yes);
    EXPECT_TRUE(saveTo(path));
    saveAs(scratch.path("b.wad"));
    EXPECT_THAT(must(readFile(scratch.path("b.wad"))), HasSubstr("PRIVATE"));
}

TEST_F(SavingAWad, SaveAsOffersAFreeSlotAndRenamesTheMap) {
    const std::string other = scratch.path("other.wad");
    for (const char* map : {"MAP01", "MAP02"}) must(saveLevel(other, room().level(), {map}));
    startInWad({drawBox(8, 8, 32, 32)});
    EXPECT_EQ(saveAs(other), "MAP03");
    EXPECT_THAT(must(inspectWad(other)).maps, ElementsAre("MAP01", "MAP02", "MAP03"));
    EXPECT_EQ(shown().level().origin->mapName, "MAP03");
    EXPECT_FALSE(workspace().document.modified());
}

}  // namespace
}  // namespace merlon

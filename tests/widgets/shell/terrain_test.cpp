#include <gmock/gmock.h>

#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTest>

#include "core/formats/image/image_codec.h"
#include "core/render/pictures.h"
#include "core/storage/files.h"
#include "core/terrain/heightmap.h"
#include "core/terrain/sampling.h"
#include "core/topology/slabs.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/dialogs/import_dialog.h"
#include "widgets/plan/plan_widget.h"
#include "widgets/viewport/viewport_widget.h"

namespace merlon {
namespace {

class Landscape : public InTheEditor {
protected:
    /// Runs the steps inside the dialog that `open` shows, once that has a result to offer.
    void inDialog(const std::function<void()>& open, const std::function<void(QDialog&)>& steps) {
        QTimer::singleShot(0, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            awaitOffer(*dialog);
            steps(*dialog);
            if (dialog->isVisible()) dialog->reject();
        });
        open();
    }
    static void awaitOffer(QDialog& dialog) {
        EXPECT_TRUE(QTest::qWaitFor([&] { return dialog.findChild<QPushButton*>("import")->isEnabled(); }, 30000))
            << dialog.findChild<QLabel*>("import-status")->text().toStdString();
    }
    [[nodiscard]] double range() const {
        const Terrain& terrain = shown().level().terrains[TerrainId(0)];
        return rangeIn(terrain, terrain.samples.whole()).second - rangeIn(terrain, terrain.samples.whole()).first;
    }
};

TEST_F(Landscape, TheImportDialogGuessesARawFileShowsItLiveAndCanBeCancelled) {
    startWith({});
    std::string bytes;
    for (const float sample : rollingHeightmap(150, 96, 9000, 1).samples)
        bytes += {static_cast<char>(static_cast<int>(sample) >> 8), static_cast<char>(static_cast<int>(sample))};
    const auto drop = [&, path = qs(scratch.write("hills.RAW", bytes))] { editor->files.takeDropped({path}); };
    inDialog(drop, [&](QDialog& dialog) {
        EXPECT_EQ(dialog.findChild<QDoubleSpinBox*>("columns")->value(), 150);
        EXPECT_EQ(shown().level().terrains.size(), 1U);
    });
    EXPECT_TRUE(shown().level().terrains.empty());
    inDialog(drop, [&](QDialog& dialog) {
        dialog.findChild<QDoubleSpinBox*>("range")->setValue(500);
        awaitOffer(dialog);
        dialog.findChild<QPushButton*>("import")->click();
    });
    EXPECT_NEAR(range(), 500, 0.01);
    EXPECT_TRUE(shown().level().playerStart());
    EXPECT_EQ(workspace().document.history().position(), 1U);
}

TEST_F(Landscape, ABrushAndABuildingShowInBothWindowsAndTheCpuPictureAgrees) {
    startWith(edited({}, {"{'op':'new-terrain','columns':65,'rows':65,'hills':200}"}));
    key("F8");
    workspace().view.setCamera({{1024, 100, 600}, 90, -25, workspace().view.camera().aspect});
    const std::array before{picture(planView()), picture(viewport())};
    key("Alt+7");
    drag(plan(400, 900), plan(1600, 900));
    key("Esc");
    EXPECT_GT(difference(before[0], picture(planView())), 0.01);
    EXPECT_GT(difference(before[1], picture(viewport())), 0.03);
    key("R");
    drag(plan(896, 1280), plan(1280, 1536));
    key("Esc");
    moveTo(plan(1088, 1280));
    key("Shift+D");
    EXPECT_FALSE(slabsIn(shown(), shown().sectorAt(pointAt(1088, 1400))).empty()) << "its roof";
    EXPECT_EQ(workspace().document.history().position(), 3U);

    workspace().tools.leave();
    const QImage gpu = picture(viewport());
    const Image cpu = pictureFrom(workspace().view.scene(), workspace().light.lightmap(), workspace().view.camera(),
                                  gpu.width(), gpu.height());
    EXPECT_LT(difference(gpu, QImage(reinterpret_cast<const uchar*>(cpu.pixels.data()), cpu.width, cpu.height,
                                     QImage::Format_RGB32)),
              0.03);
}

TEST_F(Landscape, TheBitmapDialogListsTheColoursAndFollowsTheLegend) {
    startWith({});
    Image image(4, 3, rgb(255, 255, 255));
    image.at(1, 1) = rgb(200, 0, 0);
    inDialog(
        [&] {
            importBitmap(editor->windows.planWindow(), editor->session,
                         qs(scratch.write("plan.png", encodePng(image))));
        },
        [&](QDialog& dialog) {
            EXPECT_EQ(shown().level().sectors.size(), 1U);
            EXPECT_EQ(dialog.findChild<QListWidget*>("colours")->count(), 2);
            dialog.findChild<QListWidget*>("colours")->setCurrentRow(1);
            for (int i = 0; i < 2; ++i) QTest::keyClick(dialog.findChild<QComboBox*>("becomes"), Qt::Key_Down);
            dialog.findChild<QDoubleSpinBox*>("floor")->setValue(24);
            awaitOffer(dialog);
            dialog.findChild<QPushButton*>("import")->click();
        });
    EXPECT_EQ(sectorAt(workspace().document.committed(), 96, 96).floor.height, 24);
}

}  // namespace

}  // namespace merlon

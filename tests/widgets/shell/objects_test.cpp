#include "core/edit/objects/objects.h"

#include <gmock/gmock.h>

#include <QAbstractItemModelTester>
#include <QListView>
#include <QTest>
#include <QTreeView>

#include "core/render/pictures.h"
#include "tests/widgets/editor_fixture.h"
#include "widgets/framework/drops.h"

namespace merlon {
namespace {

class Objects : public InTheEditor {
protected:
    static Topology hall(std::vector<std::string> more = {}) {
        more.insert(more.begin(), "{'op':'place','thing':1,'at':[128,16],'angle':90}");
        return room(more);
    }
    [[nodiscard]] Pose poseOf(int id) const { return workspace().view.scene().props().find(ObjectId(id))->pose; }
};

TEST_F(Objects, AModelIsDroppedFromTheAssetWindowInto3DAndDraggedAndTurnedThere) {
    startWith(hall());
    key("F6");
    type("crate");
    const QAbstractItemModel* assets = named<QListView>("asset-list")->model();
    const std::unique_ptr<QMimeData> cargo(assets->mimeData({assets->index(0, 0)}));
    const QImage bare = picture(viewport());
    dragIn(viewport().surface(), space({128, 128, 0}).position, *cargo, /*drop=*/false);
    EXPECT_GT(difference(bare, picture(viewport())), 0.01) << "the ghost";
    EXPECT_FALSE(editor->session.document().modified());
    dragIn(viewport().surface(), space({128, 128, 0}).position, *cargo, /*drop=*/true);
    EXPECT_EQ(poseOf(1).position, Vector3(128, 128, 0));

    drag(space({118, 110, 24}), space({86, 174, 24}));
    EXPECT_EQ(poseOf(1).position, Vector3(96, 192, 0));
    const Place side = space({88, 174, 24});
    drag(side, {side.window, side.position + QPoint(90, 0)}, Qt::RightButton);
    EXPECT_EQ(shown().level().objects[ObjectId(1)].angle, 45);
    drag(plan(96, 192), plan(192, 192));
    EXPECT_EQ(poseOf(1).position, Vector3(192, 192, 0));
    EXPECT_EQ(workspace().document.history().position(), 4U);
}

TEST_F(Objects, ADragDoesNotWaitForItsModelToBeRead) {
    startWith(hall());
    QMimeData cargo;
    cargo.setUrls({QUrl::fromLocalFile(qs(scratch.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")))});
    const QPoint place = planView().positionOf(pointAt(64, 192)).toPoint();
    dragIn(&planView(), place, cargo, /*drop=*/false);
    EXPECT_FALSE(workspace().tools.busy());
    QDragLeaveEvent leave;
    QApplication::sendEvent(&planView(), &leave);
    settle();
    EXPECT_FALSE(workspace().tools.busy()) << "a ghost came after the drag had left";

    dragIn(&planView(), place, cargo, /*drop=*/true);
    settle();
    EXPECT_FALSE(workspace().tools.busy());
    EXPECT_EQ(poseOf(1).position, Vector3(64, 192, 0));
    EXPECT_EQ(workspace().document.history().position(), 1U);
}

TEST_F(Objects, TheCpuPictureIsCloseToQt3Ds) {
    const std::string barrel =
        "{'op':'place','model':':/kit/"
        "barrel.obj','at':[90,130],'scale':[1.5,1,1],'roll':20,'components':{'model':{'tint':'#80ff80'}}}";
    const std::string lamp =
        "{'op':'place','model':':/kit/"
        "lamp.obj','at':[160,150],'components':{'light':{'lift':40,'colour':'#ff6020','strength':2}}}";
    const std::string air =
        "{'op':'set-environment','to':{'sun':'#304060','ambient':'#101000','fog_distance':900,'panorama':'SKYPEAKS'}}";
    startWith(hall({"{'op':'set-sector','at':[9,9],'ceiling-texture':'F_SKY1','ceiling':80,'light':112}",
                    "{'op':'place','thing':3001,'at':[190,200]}", barrel, lamp, air}));
    for (const char* crisp : {"true", "false"}) {
        workspace().tools.apply("", [&](const Topology& level) {
            return edited(level, {std::string("{'op':'set-environment','to':{'crisp':") + crisp + "}}"});
        });
        moveTo(on(named<QWidget>("hint")));
        const QImage gpu = picture(viewport());
        const Image cpu = pictureFrom(workspace().view.scene(), workspace().light.lightmap(), workspace().view.camera(),
                                      gpu.width(), gpu.height());
        EXPECT_LT(difference(gpu, QImage(reinterpret_cast<const uchar*>(cpu.pixels.data()), cpu.width, cpu.height,
                                         QImage::Format_RGB32)),
                  0.02)
            << "crisp: " << crisp;
    }
}

TEST_F(Objects, AModelReloadsWhenItsFileChangesAndAHugeOneIsRescaledWithAClick) {
    startWith(hall());
    const auto write = [&](const std::string& size) {
        return scratch.write("a.obj", "v 0 0 0\nv " + size + " 0 0\nv 0 9 0\nf 1 2 3\n");
    };
    const auto size = [&] { return workspace().view.scene().props().find(ObjectId(1))->bounds.longestSide(); };
    QMimeData cargo;
    cargo.setUrls({QUrl::fromLocalFile(qs(write("200")))});
    dragIn(&planView(), planView().positionOf(pointAt(64, 200)).toPoint(), cargo, /*drop=*/true);
    settle();
    click(on(named<QWidget>("rescale")));
    EXPECT_FLOAT_EQ(size(), 64);
    const QPointer<QWidget> field = named<QWidget>("model-unit");
    write("400.0");
    EXPECT_TRUE(QTest::qWaitFor([&] { return size() > 127; }, 30000));
    settle();
    EXPECT_TRUE(field && field->isVisible()) << "a field that is being typed in must outlast the reload";
}

TEST_F(Objects, TheOutlinerFindsSelectsAndHidesAndTheInspectorEditsComponents) {
    startWith(hall({"{'op':'place','model':':/kit/crate.obj','at':[128,128]}",
                    "{'op':'place','object':'light','name':'Glow','at':[128,90,60]}"}));
    key("F7");
    click(row("outliner-tree", 2));
    fillIn("light-range", "*2");
    EXPECT_EQ(workspace().view.scene().props().lights().at(0).range, 512);
    click(row("outliner-tree", 1), Qt::ControlModifier);
    key("Ctrl+P");
    EXPECT_EQ(shown().level().objects[ObjectId(2)].parent, ObjectId(1));
    fillIn("outliner-search", "glo");
    click(row("outliner-tree", 0, 1));
    EXPECT_EQ(workspace().view.scene().props().all().size(), 1U) << "hiding the crate hides its light";
}

TEST_F(Objects, TheOutlinerListsChildrenUnderTheirParentsAndMarksWhatIsSelected) {
    const std::string crate = "{'op':'place','model':':/kit/crate.obj','at':[128,128]}";
    startWith(hall({crate, crate, crate, crate, crate}));
    key("F7");
    const auto* tree = named<QTreeView>("outliner-tree");
    const QAbstractItemModelTester tester(tree->model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    workspace().tools.apply("Attach", [](const Topology& level) {
        return setParent(level, {ObjectId(1), ObjectId(4)}, ObjectId(3));
    });
    workspace().document.select({ObjectId(0), ObjectId(2), ObjectId(4), ObjectId(5)});
    settle();
    EXPECT_EQ(tree->model()->rowCount(), 4);
    EXPECT_TRUE(tree->isExpanded(tree->model()->index(2, 0)));
    std::vector<std::pair<int, int>> marked;
    for (const QModelIndex& line : tree->selectionModel()->selectedRows())
        marked.emplace_back(line.parent().row(), line.row());
    EXPECT_THAT(marked,
                testing::UnorderedElementsAre(std::pair(-1, 0), std::pair(-1, 1), std::pair(-1, 3), std::pair(2, 1)));
}

}  // namespace

}  // namespace merlon

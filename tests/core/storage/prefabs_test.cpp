#include "core/storage/prefabs.h"

#include <gmock/gmock.h>

#include <QFile>

#include "core/edit/prefabs/membership.h"
#include "core/scene/facts.h"
#include "core/storage/level_io.h"
#include "tests/support/storeys.h"

namespace merlon {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// A hall with two instances of a dais, of which the second is mirrored.
class LinkedPrefabs : public testing::Test {
protected:
    void SetUp() override {
        writePrefab(128, 16);
        must(saveLevel(hallFile, edited({}, {drawBox(0, 0, 1024, 512), place + "'at':[256,256]}",
                                             place + "'at':[768,256],'mirror':'x'}"})
                                     .level()));
    }

    /// From x = 0 to that width, with a thing in its west end.
    void writePrefab(int width, int height) const {
        const Topology stage =
            edited({}, {drawBox(-512, -512, 512, 512), drawBox(0, 0, width, 128),
                        "{'op':'set-sector','at':[9,9],'floor':" + std::to_string(height) + "}",
                        "{'op':'place','thing':2011,'at':[24,64]}", "{'op':'crop','sectors':[9,9]}"});
        must(saveLevel(prefabFile, stage.level()));
    }
    [[nodiscard]] Topology hall(Losses* left = nullptr) const {
        return Topology(must(openLevel(hallFile, {.losses = left})));
    }

    Scratch scratch;
    std::string prefabFile = scratch.path("dais.merlon");
    std::string hallFile = scratch.path("hall.merlon");
    std::string place = "{'op':'paste','linked':true,'file':'" + prefabFile + "',";
};

TEST_F(LinkedPrefabs, AChangeToTheFileReachesEachInstanceWithItsOwnMirrorAndTheGroundReturns) {
    writePrefab(64, 24);
    const Topology updated = hall();
    EXPECT_EQ(sectorAt(updated, 200, 256).floor.height, 24);
    EXPECT_EQ(sectorAt(updated, 300, 256).floor.height, 0);
    EXPECT_EQ(sectorAt(updated, 820, 256).floor.height, 24);
    EXPECT_EQ(sectorAt(updated, 720, 256).floor.height, 0);
    EXPECT_EQ(updated.level().objects.size(), 2U);
    EXPECT_EQ(updated.level().walls.size(), 12U);
    EXPECT_THAT(flawsOf(updated), IsEmpty());
}

TEST_F(LinkedPrefabs, AnInstanceThatIsMovedTurnedTaggedOrCopiedStaysOne) {
    must(saveLevel(hallFile, edited(hall(), {"{'op':'transform','sectors':[256,256],'angle':90,'by':[0,128]}",
                                             "{'op':'set-sector','at':[256,384],'tag':7}",
                                             "{'op':'duplicate','sectors':[768,256],'by':[-256,0]}"})
                                 .level()));
    writePrefab(64, 24);
    const Topology updated = hall();
    EXPECT_EQ(updated.level().instances.size(), 3U);
    EXPECT_EQ(sectorAt(updated, 256, 330).floor.height, 24);
    EXPECT_EQ(sectorAt(updated, 256, 330).tag, 7);
    EXPECT_EQ(sectorAt(updated, 256, 430).floor.height, 0);
    EXPECT_EQ(sectorAt(updated, 560, 256).floor.height, 24);
}

TEST_F(LinkedPrefabs, AChangeInPlaceIsAppliedToTheFileAndToTheOthers) {
    const Topology applied =
        edited(hall(), {"{'op':'set-sector','at':[768,256],'floor':20}", "{'op':'place','thing':2012,'at':[720,300]}",
                        "{'op':'save-prefab','sectors':[768,256]}"});
    EXPECT_EQ(sectorAt(applied, 256, 256).floor.height, 20);
    EXPECT_EQ(applied.objectsIn(box(303, 299, 305, 301)).size(), 1U);
    EXPECT_EQ(sectorAt(hall(), 256, 256).floor.height, 20);
    EXPECT_EQ(hall().level().objects.size(), 4U);
}

TEST_F(LinkedPrefabs, WorkDoneOnAnInstanceIsNeverOverwrittenUnasked) {
    must(saveLevel(hallFile, edited(hall(), {"{'op':'set-sector','at':[256,256],'light':96}",
                                             "{'op':'unlink-prefab','sectors':[768,256]}"})
                                 .level()));
    writePrefab(128, 24);
    Losses left;
    const Topology kept = hall(&left);
    EXPECT_EQ(sectorAt(kept, 256, 256).light, 96);
    EXPECT_EQ(sectorAt(kept, 768, 256).floor.height, 16);
    ASSERT_EQ(left.size(), 1U);
    EXPECT_THAT(left[0].message, HasSubstr("changed where it stands"));
    EXPECT_EQ(sectorAt(edited(kept, {"{'op':'reset-prefab','sectors':[256,256]}"}), 256, 256).floor.height, 24);
}

TEST_F(LinkedPrefabs, ALevelOpensWholeWithoutTheFileAndFollowsItsRenaming) {
    const Level before = hall().level();
    must(renamePrefab(prefabFile, scratch.path("stage.merlon"), {hallFile}));
    EXPECT_EQ(hall().level().instances[InstanceId(0)].file, scratch.path("stage.merlon"));
    QFile::remove(scratch.path("stage.merlon").c_str());
    EXPECT_EQ(floorAreas(hall()), floorAreas(Topology(before)));
}

TEST_F(LinkedPrefabs, AStrangersLevelDoesNotTakeInAFileFromElsewhere) {
    const Scratch elsewhere;
    must(saveLevel(elsewhere.path("theirs.merlon"), hall().level()));
    writePrefab(128, 24);
    EXPECT_EQ(sectorAt(Topology(must(openLevel(elsewhere.path("theirs.merlon")))), 256, 256).floor.height, 16);
    EXPECT_EQ(sectorAt(Topology(must(openLevel(elsewhere.path("theirs.merlon"), {.trusted = {prefabFile}}))), 256, 256)
                  .floor.height,
              24);
}

}  // namespace
}  // namespace merlon

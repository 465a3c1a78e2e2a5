#include "core/edit/build/bitmap.h"

#include <gmock/gmock.h>

#include <random>

#include "core/assets/colours.h"
#include "core/formats/image/image_codec.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::UnorderedElementsAre;

class Bitmaps : public testing::Test {
protected:
    /// # is black, . white, r red and g green.
    Topology imported(const std::vector<std::string>& rows, const std::string& fields, const Topology& before = {}) {
        const std::map<char, Colour> colours{{'#', rgb(0, 0, 0)},
                                             {'.', rgb(255, 255, 255)},
                                             {'r', rgb(255, 0, 0)},
                                             {'g', rgb(0, 255, 0)},
                                             {' ', rgb(255, 255, 255, 0)}};
        Image image(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
        for (int i = 0; i < image.width * image.height; ++i)
            image.pixels[i] = colours.at(rows[i / image.width][i % image.width]);
        return imported(image, fields, before);
    }
    Topology imported(const Image& image, const std::string& fields, const Topology& before = {}) {
        return edited(before, {"{'op':'import-bitmap','file':'" + scratch.write("plan.png", encodePng(image)) + "'," +
                               fields + "}"});
    }

    Scratch scratch;
};

TEST_F(Bitmaps, WithoutALegendLightIsFloorAndRunsAreOneWall) {
    const Topology level = imported({"....", ".#.r", ".. r"}, "'cell':10");
    EXPECT_THAT(floorAreas(level), UnorderedElementsAre(Pair(0, 800)));
    EXPECT_EQ(level.level().walls.size(), 12U);
    EXPECT_THAT(flawsOf(level), IsEmpty());
}

TEST_F(Bitmaps, RandomPicturesGiveCleanLevelsThatCanBeEdited) {
    std::mt19937 dice(5);
    for (int round = 0; round < 12; ++round) {
        std::vector<std::string> rows(7, std::string(9, '.'));
        std::map<double, double> areas;
        for (std::string& row : rows) {
            for (char& pixel : row) {
                pixel = "#..r"[dice() % 4];
                if (pixel != '#') areas[pixel == 'r' ? 24 : 0] += 256;
            }
        }
        const Topology level =
            imported(rows, "'cell':16,'at':[300,0],'legend':{'#FF0000':{'floor':24,'ceiling':100}}", room());
        areas[0] += 256 * 256;
        EXPECT_EQ(floorAreas(level), areas);
        EXPECT_THAT(flawsOf(edited(level, {drawBox(250, 20, 380, 70)})), IsEmpty());
    }
}

TEST_F(Bitmaps, AnObjectTakesTheFloorAroundItAndATileMakesNone) {
    const std::string legend = scratch.write("legend.json",
                                             "\xEF\xBB\xBF{\"#00FF00\": {\"Thing\": 1},\r\n \"ff0000\": {\"floor\": "
                                             "8},\r\n \"#000000\": {\"model\": \":/kit/floor.obj\", \"tile\": true}}");
    const Topology level = imported({"rrr#", "rgr ", "rrr "}, "'legend':'" + legend + "'");
    EXPECT_THAT(floorAreas(level), UnorderedElementsAre(Pair(8, 9 * 4096)));
    EXPECT_EQ(level.level().walls.size(), 4U);
    EXPECT_EQ(level.level().objects[level.level().playerStart()].at, pointAt(96, 96));
    EXPECT_TRUE(level.level().objects[ObjectId(1)].component("tile"));
}

TEST_F(Bitmaps, OnTerrainItBecomesABuilding) {
    const Topology level = imported({"..", ".#"}, "'at':[512,512]", edited({}, {"{'op':'new-terrain'}"}));
    EXPECT_TRUE(sectorAt(level, 520, 520).isRoofed());
    EXPECT_TRUE(level.level().isOpenGround(level.sectorAt(pointAt(620, 520))));
    EXPECT_TRUE(level.level().walls[sideAt(level, 510, 600).wall].closed);
}

TEST_F(Bitmaps, ANoisyPictureIsQuantisedToItsOwnFewColours) {
    std::mt19937 dice(2);
    Image image(90, 60);
    for (int i = 0; i < 90 * 60; ++i) {
        const auto near = [&](bool bright) { return static_cast<unsigned>(bright ? 255 - dice() % 24 : dice() % 24); };
        const int band = dice() % 200 == 0 ? 2 : i % 90 / 30;
        image.pixels[i] = rgb(near(band > 0), near(band == 1), near(band == 1));
    }
    ASSERT_GT(coloursOf(image).size(), 3000U);
    EXPECT_EQ(coloursOf(quantised(image, 3)).size(), 3U);
    const Topology level = imported(image, "'cell':8,'colours':3,'smallest':6,'legend':{'#ff0000':{'floor':16}}");
    EXPECT_EQ(level.level().sectors.size(), 2U);
}

TEST_F(Bitmaps, RefusalsNameTheFileOrTheColour) {
    const auto refusal = [&](const std::vector<std::string>& rows, const std::string& fields) -> std::string {
        try {
            imported(rows, fields);
        } catch (const std::runtime_error& error) {
            return error.what();
        }
        return "";
    };
    EXPECT_THAT(refusal({"##"}, "'cell':8"), HasSubstr("plan.png: the picture has nothing but solid"));
    EXPECT_THAT(refusal({".."}, "'cell':200000"), HasSubstr("outside the coordinate range"));
    EXPECT_THAT(refusal({".."}, "'legend':{'red':'solid'}"), HasSubstr("\"red\" is not a colour"));
    EXPECT_THAT(refusal({".."}, "'legend':{'#ff0000':{'flor':1}}"),
                HasSubstr("the legend's #ff0000: \"flor\" is not a field"));
}

}  // namespace

}  // namespace merlon

#include "core/storage/project.h"

#include <gmock/gmock.h>

#include <QDir>

#include "core/storage/files.h"
#include "tests/support/games.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Projects : public testing::Test {
protected:
    Scratch scratch;
    const std::string path = copyFoundry(scratch);
};

TEST_F(Projects, VersionOneAlwaysOpensWhole) {
    const std::string text = must(readFile(path));
    const Project project = must(openProject(path));
    EXPECT_EQ(std::tie(project.title, project.game), std::tuple("The Foundry", "gzdoom"));
    EXPECT_EQ(project.levels, (std::vector<Project::Entry>{{scratch.path("foundry/maps/MAP01.wad"), "MAP01"}}));
    EXPECT_THAT(project.assets, ElementsAre(scratch.path("foundry/models")));
    EXPECT_EQ(project.player.number("player_jump"), 8);
    must(saveProject(path, project));
    EXPECT_EQ(must(readFile(path)), text);
}

TEST_F(Projects, VersionTwoAlwaysOpensWhole) {
    const std::string file = sourcePath("tests/fixtures/relay/relay.merlonproject");
    const Project project = must(openProject(file));
    EXPECT_EQ(project.front,
              (FrontPage{sourcePath("tests/fixtures/relay/title.png"), "Carry the <key> down.", "Made for a test."}));
    EXPECT_EQ(project.levels.size(), 2);
    EXPECT_EQ(must(readProjectFile(writeProjectFile(project))).front, project.front);
}

TEST_F(Projects, ALevelFindsItsProjectWhereverTheFolderIsMoved) {
    QDir().rename(scratch.path("foundry").c_str(), scratch.path("a clone").c_str());
    const Topology level(must(openLevel(scratch.path("a clone/maps/MAP01.wad"))));
    EXPECT_EQ(level.level().origin->game, "gzdoom");
    EXPECT_EQ(level.level().settings->project, scratch.path("a clone/foundry.merlonproject"));
    EXPECT_THAT(complaintsAbout(level), IsEmpty());
}

TEST_F(Projects, ACopyElsewhereTakesAlongWhatItHadFromItsProject) {
    Level level = must(openLevel(path));
    Settings settings = *level.settings;
    settings.resources.clear();
    level.settings = settings;
    Losses unheeded;
    level = must(forGame(level, "merlon", std::nullopt, unheeded));
    must(saveLevel(scratch.path("copy.merlon"), level));
    const Level copy = must(openLevel(scratch.path("copy.merlon")));
    EXPECT_THAT(copy.settings->resources, ElementsAre(scratch.path("foundry")));
    EXPECT_EQ(copy.settings->environment.number("player_jump"), 8);
    EXPECT_THAT(errorOf(joinProject(path, scratch.path("copy.merlon"), {})), HasSubstr("must be in its folder"));
}

TEST_F(Projects, OneThatIsDamagedIsNotPassedOverInSilence) {
    scratch.write("foundry/foundry.merlonproject", must(readFile(path)) + "<<<<<<< HEAD\n");
    EXPECT_THAT(errorOf(openLevel(scratch.path("foundry/maps/MAP01.wad"))), HasSubstr("foundry.merlonproject"));
}

TEST_F(Projects, APictureBecomesATextureOfTheWidthAskedForUnderANameOfItsOwn) {
    const std::string picture = sourcePath("tests/fixtures/foundry/textures/pane.png");
    const Name name = must(importTexture(path, picture, 16));
    EXPECT_EQ(name, Name("PANE2"));
    const AssetsPtr assets = assetsOf(must(openLevel(path)));
    const Texture& texture = assets->textures.get(name, TextureUse::Wall);
    EXPECT_EQ(std::pair(texture.width(), texture.height()), std::pair(16.0, 32.0));
    EXPECT_EQ(assets->textures.get(Name("PANE"), TextureUse::Wall).width(), 64);
}

}  // namespace
}  // namespace merlon

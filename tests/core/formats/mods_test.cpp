#include <gmock/gmock.h>

#include "core/formats/pk3/pk3.h"
#include "core/scene/texture_clock.h"
#include "core/storage/files.h"
#include "core/storage/map_files.h"
#include "core/storage/project.h"
#include "core/topology/queries.h"
#include "tests/support/games.h"
#include "tests/support/source_path.h"

namespace merlon {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class Mods : public testing::Test {
protected:
    [[nodiscard]] AssetsPtr assetsFor(const std::string& game = "gzdoom") const {
        return assetsOf(must(newLevel({.resources = {scratch.path("mod")}, .game = game})));
    }
    Scratch scratch;
};

TEST_F(Mods, EachKindOfLumpInTheFoundryIsUnderstood) {
    const Topology level(must(openLevel(sourcePath("tests/fixtures/foundry/foundry.merlonproject"))));
    EXPECT_THAT(complaintsAbout(level), IsEmpty());
    const AssetsPtr assets = assetsOf(level.level());
    const Definitions& known = assets->definitions;

    const ThingType& flask = known.thing(20001);
    EXPECT_EQ(std::tie(flask.name, flask.category, flask.radius, flask.solid),
              std::tuple("Flask of acid", "Foundry", 12, true));
    EXPECT_EQ(flask.sprite.substr(0, 4), "FLSK");
    EXPECT_EQ(std::pair(known.thing(20002).height, known.thing(20002).scaleY), std::pair(72.0, 1.5));
    ASSERT_TRUE(known.thing(20003).model);
    EXPECT_EQ(known.thing(20003).model->file, "models/anvil.obj");
    EXPECT_EQ(known.thing(4444).radius, 20);
    EXPECT_EQ(known.maps.at("MAP01").title, "The Casting Floor");
    EXPECT_EQ(known.skyOf("MAP01"), Name("DUSK"));

    const Texture& hazard = assets->textures.get(Name("HAZARD"), TextureUse::Wall);
    EXPECT_EQ(std::pair(hazard.width(), hazard.height()), std::pair(32.0, 192.0));
    const auto* melt = assets->textures.framesOf(Name("MELT1"), TextureUse::Flat);
    ASSERT_TRUE(melt);
    EXPECT_EQ(frameAt(*melt, 6).texture, Name("MELT2"));
    EXPECT_EQ(frameAt(*melt, 23).texture, Name("MELT3"));
    EXPECT_EQ(frameAt(*melt, 24).texture, Name("MELT1"));
    EXPECT_TRUE(assets->textures.framesOf(Name("LEVER0"), TextureUse::Wall));
}

TEST_F(Mods, TheFoundryIsShownWithItsColoursFogGlassSlopeAndLight) {
    const Topology level(must(openLevel(sourcePath("tests/fixtures/foundry/foundry.merlonproject"))));
    const Scene scene(level, assetsOf(level.level()));
    const auto patchOf = [&](const Item& item) { return *scene.patchesOf({item}).at(0).patch; };
    EXPECT_EQ(patchOf(level.sectorAt(pointAt(99, 600))).tint, rgb(0xFF, 0x50, 0x40));
    EXPECT_NE(patchOf(level.sectorAt(pointAt(600, 600))).fade, Fade());
    EXPECT_EQ(patchOf(sideAt(level, 600, 479).wall).opacity, 0.5F);
    EXPECT_NEAR(scene.source().height(level.sectorAt(pointAt(99, 300)), FlatKind::Floor, pointAt(112, 300)), 32, 0.01);
    EXPECT_EQ(scene.props().lights().size(), 1U);
}

TEST_F(Mods, AFaultHasItsFileAndLineAndTheRestLoads) {
    scratch.write(
        "mod/DECORATE",
        "actor A 20001 {}\nactor B 20002\n\n  Radius 8 }\nactor C 20003 { Radius 9 }\n#include \"gone.dec\"\n");
    const AssetsPtr assets = assetsFor();
    EXPECT_THAT(assets->modFaults, AllOf(Contains(HasSubstr("DECORATE:4")), Contains(HasSubstr("gone.dec"))));
    EXPECT_EQ(assets->definitions.thing(20003).radius, 9);
}

TEST_F(Mods, IncludesAndParentsThatGoRoundInCirclesEnd) {
    scratch.write("mod/DECORATE", "#include my-actors/a.dec\n");
    scratch.write("mod/my-actors/a.dec", "actor A : B 20001 {}\nactor B : A 20002 {}\n#include \"my-actors/a.dec\"\n");
    EXPECT_EQ(assetsFor()->definitions.thing(20001).name, "A");
}

TEST_F(Mods, AGameReadsOnlyTheLumpsThatItsEnginesDo) {
    scratch.write("mod/DECORATE", "actor A 20001 {}");
    scratch.write("mod/UMAPINFO",
                  "\xEF\xBB\xBFMAP map03\r\n{\r\n LevelName = \"Three\"\r\n SkyTexture = \"SKY3\"\r\n}\r\n");
    const AssetsPtr assets = assetsFor("boom");
    EXPECT_THAT(assets->definitions.thing(20001).name, IsEmpty());
    EXPECT_EQ(assets->definitions.skyOf("MAP03"), Name("SKY3"));
}

TEST_F(Mods, MapsAreSavedIntoAPk3AndTheOthersStay) {
    const std::string path = scratch.path("mod.pk3");
    must(saveLevel(path, levelFor({.game = "gzdoom"}, {drawBox(0, 0, 64, 64)}).level()));
    must(saveLevel(path, levelFor({.map = "hub", .game = "gzdoom"}, {drawBox(0, 0, 128, 64)}).level()));
    EXPECT_THAT(must(inspectWad(path)).maps, testing::UnorderedElementsAre("MAP01", "HUB"));
    EXPECT_EQ(must(openLevel(path, {"hub"})).bounds(), box(0, 0, 128, 64));
    EXPECT_EQ(must(openLevel(path, {"MAP01"})).bounds(), box(0, 0, 64, 64));
    EXPECT_THAT(errorOf(openLevel(path, {"MAP09"})), AllOf(HasSubstr("mod.pk3"), HasSubstr("MAP09")));
}

TEST(Transfers, BoomsDeepWaterShowsItsSurfaceAndItsColourMapsAreNoTextures) {
    const Topology level =
        levelFor({.game = "boom"},
                 {drawBox(0, 0, 256, 256), drawBox(512, 0, 576, 64), "{'op':'place','thing':1,'at':[32,32]}",
                  "{'op':'set-sector','at':[9,9],'floor':-16,'tag':3}", "{'op':'set-sector','at':[520,9],'floor':8}",
                  "{'op':'set-wall','at':[513,9],'special':242,'tag':3,'lower':'WATERMAP'}"});
    EXPECT_THAT(complaintsAbout(level), IsEmpty());
    const Scene scene(level, assetsOf(level.level()));
    std::vector<float> heights;
    for (const auto& [mesh, patch] : scene.patchesOf({level.sectorAt(pointAt(9, 9))}))
        heights.push_back(mesh->verticesOf(*patch)[0].position[2]);
    EXPECT_THAT(heights, Contains(8.0F));
}

}  // namespace
}  // namespace merlon

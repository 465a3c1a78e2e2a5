#include <gmock/gmock.h>

#include <QDir>

#include "core/storage/files.h"
#include "tests/support/games.h"

namespace merlon {
namespace {

// What goes along with a map when it is saved, and what must not.

TEST(Companions, AModGetsTheStarterTexturesThatItsMapUses) {
    const Scratch scratch;
    QDir().mkpath(scratch.path("mod/maps").c_str());
    scratch.write("mod/mapinfo.txt", "");
    for (const auto& [path, holder] : {std::pair("mod.pk3", "mod.pk3"), {"mod/maps/map01.wad", "mod"}}) {
        const std::vector<std::string> resources =
            holder == std::string("mod") ? std::vector{scratch.path("mod")} : std::vector<std::string>();
        const Topology level = levelFor({.resources = resources, .game = "gzdoom"},
                                        {drawBox(0, 0, 256, 256), "{'op':'paint','at':[1,128],'texture':'SWITCHUP'}"});
        EXPECT_THAT(must(saveLevel(scratch.path(path), level.level())), testing::IsEmpty());
        const AssetsPtr assets = assetsOf(must(openLevel(scratch.path(path))));
        for (const Name name : {Name("SWITCHUP"), Name("SWITCHDN")}) {
            const Texture& texture = assets->textures.get(name, TextureUse::Wall);
            EXPECT_EQ(texture.sources().at(0).resource, Name(scratch.path(holder))) << path;
            EXPECT_EQ(texture.image(), starterAssets()->textures.get(name, TextureUse::Wall).image());
        }
    }
    EXPECT_EQ(must(readFile(scratch.path("mod/ANIMDEFS.SWITCHDN.txt"))), "switch SWITCHDN on pic SWITCHUP tics 0\n");
}

TEST(Companions, APictureToTraceIsKeptBesideAWadAndIsInNoExport) {
    const Scratch scratch;
    const std::string sketch = scratch.write("sketch.png", must(readFile(":/textures/BRICKRED.png")));
    const Topology level =
        levelFor({.game = "boom"},
                 {drawBox(0, 0, 256, 256), "{'op':'place','thing':1,'at':[32,32]}",
                  "{'op':'place','object':'tracing','at':[900,64],'angle':30,'components':{'tracing':{'file':'" +
                      sketch + "','width':512}}}"});
    EXPECT_THAT(complaintsAbout(level), testing::IsEmpty());
    for (const char* name : {"map.wad", "map.merlon"}) {
        EXPECT_THAT(must(saveLevel(scratch.path(name), level.level())), testing::IsEmpty());
        const Level again = must(openLevel(scratch.path(name)));
        EXPECT_EQ(again.objects[again.thingsOfType(0).at(0)],
                  level.level().objects[level.level().thingsOfType(0).at(0)]);
    }
    must(exportModel(scratch.path("map.glb"), Scene(level, assetsOf(level.level()))));
    for (const char* name : {"map.wad", "map.glb"})
        EXPECT_EQ(must(readFile(scratch.path(name))).find("sketch"), std::string::npos);
}

}  // namespace
}  // namespace merlon

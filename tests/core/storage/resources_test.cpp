#include "core/storage/resources.h"

#include <gmock/gmock.h>
#include <zip.h>

#include "core/checks/problems.h"
#include "core/formats/bytes.h"
#include "core/formats/image/image_codec.h"
#include "core/storage/asset_loading.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

std::string words(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) appendBytes(bytes, static_cast<std::int16_t>(value));
    return bytes;
}

std::string png(Colour colour) { return encodePng(Image(4, 2, colour)); }

/// A game whose colour i is (i, 0, 0), with one texture of a 1 by 2 patch laid twice.
std::vector<Lump> tinyGame() {
    std::string palette;
    for (int i = 0; i < 256; ++i) palette += {static_cast<char>(i), 0, 0};
    std::string names = words({1, 0});
    appendName(names, "post");
    std::string textures = words({1, 0, 8, 0});
    appendName(textures, "FENCE");
    textures += words({0, 0, 3, 2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 1, 0, 0, 0});
    const std::string patch = words({1, 2, 0, 0, 12, 0}) + std::string{0, 2, 0, 10, 20, 0, '\xFF'};
    return {{"PLAYPAL", palette}, {"PNAMES", names}, {"TEXTURE1", textures},
            {"POST", patch},      {"F_START", ""},   {"FENCE", std::string(4096, 7)},
            {"F_END", ""},        {"TX_START", ""},  {"GLASS", png(rgb(1, 2, 3, 4))},
            {"TX_END", ""}};
}

class Resources : public testing::Test {
protected:
    AssetsPtr load(const std::vector<std::string>& paths, Level level = {}) {
        level.settings = Settings{.resources = paths};
        AssetsPtr assets = loadAssets(level, warnings);
        checkTextures(level, *assets, warnings);
        return assets;
    }
    std::string game() { return scratch.write("game.wad", "I" + Wad().withMap(tinyGame()).substr(1)); }

    Scratch scratch;
    Warnings warnings;
};

Colour firstPixel(const AssetsPtr& assets, const char* name) {
    return assets->textures.get(Name(name), TextureUse::Wall).image().at(0, 0);
}

TEST_F(Resources, AWadGivesComposedTexturesFlatsAndPngLumps) {
    const AssetsPtr assets = load({game()});
    EXPECT_EQ(assets->textures.get(Name("fence"), TextureUse::Wall).image().pixels,
              std::vector<Colour>({rgb(10, 0, 0), 0, 0, rgb(20, 0, 0), 0, rgb(10, 0, 0)}));
    EXPECT_EQ(assets->textures.get(Name("FENCE"), TextureUse::Flat).image(), Image(64, 64, rgb(7, 0, 0)));
    EXPECT_EQ(firstPixel(assets, "GLASS"), rgb(1, 2, 3, 4));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Resources, ALaterFolderWinsWhateverItsFilesAreCalled) {
    scratch.write("my art/stone/Glass.PNG", png(rgb(9, 9, 9)));
    scratch.write("my art/café wall.png", png(rgb(8, 8, 8)));
    const AssetsPtr assets = load({game(), scratch.path("my art")});
    EXPECT_EQ(firstPixel(assets, "GLASS"), rgb(9, 9, 9));
    EXPECT_EQ(firstPixel(assets, "café wall"), rgb(8, 8, 8));
}

TEST_F(Resources, APk3sTexturesGoByShortNameAndByPathAndItsPatchesReplaceAGames) {
    zip_t* zip = zip_open(scratch.path("mod.pk3").c_str(), ZIP_CREATE, nullptr);
    const std::string picture = png(rgb(5, 6, 7));
    for (const char* path : {"Textures/town/cobblestone.png", "patches/post.png", "graphics/title.png"}) {
        zip_file_add(zip, path, zip_source_buffer(zip, picture.data(), picture.size(), 0), 0);
    }
    ASSERT_EQ(zip_close(zip), 0);
    const AssetsPtr assets = load({game(), scratch.path("mod.pk3")});
    for (const char* name : {"COBBLEST", "cobblestone", "textures/town/cobblestone.png", "FENCE"})
        EXPECT_EQ(firstPixel(assets, name), rgb(5, 6, 7)) << name;
    EXPECT_FALSE(assets->textures.contains(Name("TITLE")));
}

TEST_F(Resources, WhatIsMissingOrDamagedIsAWarningAndAPlaceholder) {
    scratch.write("art/BROKEN.png", png(0).substr(0, 30));
    const AssetsPtr assets =
        load({game(), scratch.path("art"), scratch.path("gone.pk3")},
             room({"{'op':'set-sector','at':[9,9],'floor-texture':'BROKEN','ceiling-texture':'NOWHERE'}"}).level());
    for (const char* cause :
         {"gone.pk3: cannot be read", "BROKEN: the picture cannot be decoded", "1 texture: NOWHERE"})
        EXPECT_THAT(warnings, Contains(HasSubstr(cause)));
    EXPECT_EQ(assets->textures.get(Name("BROKEN"), TextureUse::Flat).width(), 64);
}

TEST_F(Resources, FreedoomIsFoundWhenALevelNeedsItAndNotOtherwise) {
    EXPECT_FALSE(load({}, room().level())->textures.contains(Name("STARTAN2")));
    EXPECT_TRUE(load({}, room({"{'op':'set-wall','at':[1,9],'middle':'STARTAN2'}"}).level())
                    ->textures.contains(Name("STARTAN2")));
    EXPECT_THAT(findFreedoom("e2m3"), testing::EndsWith("freedoom1.wad"));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Resources, NoStarterTextureHasTheNameOfOneOfDooms) {
    const auto count = [&](const std::vector<std::string>& paths) { return load(paths)->textures.listing().size(); };
    EXPECT_GE(count({}), 24U);
    const AssetsPtr both = load({findFreedoom("MAP01")});
    for (const TextureLibrary::Listing& own : starterAssets()->textures.listing()) {
        for (const TextureUse use : {TextureUse::Wall, TextureUse::Flat}) {
            EXPECT_EQ(both->textures.get(own.name, use).image(), starterAssets()->textures.get(own.name, use).image())
                << own.name.text();
        }
    }
}

TEST_F(Resources, ABrokenMerlonJsonIsAProblemAndNoneOfItIsUsed) {
    scratch.write("art/merlon.json", R"({"objects": [{"type": "torch", "components": {}}], "thngs": []})");
    Warnings unheeded;
    const AssetsPtr assets = loadAssets(must(newLevel({.resources = {scratch.path("art")}})), unheeded);
    EXPECT_FALSE(assets->definitions.objects.contains("torch"));
    const std::vector<Problem> problems = findProblems({}, *assets);
    EXPECT_EQ(problems.back().kind, Problem::Kind::BrokenDefinitions);
    EXPECT_THAT(problems.back().message, testing::AllOf(HasSubstr("art: merlon.json"), HasSubstr("thngs")));
}

}  // namespace
}  // namespace merlon

#include "tests/core/storage/wad_fixture.h"

#include "core/formats/image/image_codec.h"
#include "core/formats/wad/map.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/resources.h"

namespace merlon {

WithWads::WithWads() : game(findFreedoom("MAP01")) {}

Level WithWads::roomWith(const std::vector<std::string>& resources, std::vector<std::string> operations) {
    operations.insert(operations.begin(), "{'op':'place','thing':1,'at':[64,128]}");
    Level level = room(operations).level();
    level.settings = Settings{.resources = resources};
    return level;
}

std::string WithWads::eastWall(const std::string& texture) {
    return "{'op':'set-wall','at':[254,128],'middle':'" + texture + "'}";
}

void WithWads::paint(const std::string& name, Colour colour, int width, int height) const {
    scratch.write("art/" + name + ".png", encodePng(Image(width, height, colour)));
}

Warnings WithWads::save(const std::string& name, const Level& level, SaveOptions options) const {
    options.trust.add(scratch.path("."));
    return must(saveLevel(scratch.path(name), level, options));
}

std::string WithWads::bytesOf(const std::string& name) const { return must(readFile(scratch.path(name))); }

Wad WithWads::wadAt(const std::string& name) const { return must(Wad::parse(bytesOf(name))); }

std::vector<std::string> WithWads::lumpNamesOf(const std::string& name) const {
    const Wad wad = wadAt(name);
    std::vector<std::string> names;
    for (const Wad::Entry& entry : wad.entries()) names.push_back(entry.name);
    return names;
}

std::string WithWads::lumpOf(const std::string& name, const std::string& lump) const {
    const Wad wad = wadAt(name);
    return wad.find(lump) ? std::string(wad.find(lump)->bytes) : "";
}

Topology WithWads::mapIn(const std::string& name) const {
    const Wad wad = wadAt(name);
    return Topology(must(readMap(wad, wad.maps().at(0))));
}

Image WithWads::wallInEngine(const std::vector<std::string>& wads, Name texture) const {
    Settings settings{.resources = {game}};
    for (const std::string& wad : wads) {
        // Without their list, Merlon's lumps are read like anyone's.
        settings.resources.push_back(scratch.write("plain-" + wad, replaced(bytesOf(wad), "MERLONTX", "ANYOTHER")));
    }
    Level level;
    level.settings = std::move(settings);
    Warnings unheeded;
    const AssetsPtr assets = loadAssets(level, unheeded);
    const Texture& found = assets->textures.get(texture, TextureUse::Wall);
    EXPECT_EQ(found.problem(), "");
    for (const PictureSource& source : found.sources()) EXPECT_FALSE(source.file.starts_with(':')) << texture.text();
    return found.image();
}

}  // namespace merlon

#include "core/scene/facts.h"

namespace merlon {
namespace {

std::optional<TextureArea> buttonOf(Name name, const TextureLibrary& textures) {
    const Name partner = textures.switchPartnerOf(name);
    if (partner.empty()) return std::nullopt;
    const Texture& texture = textures.get(name, TextureUse::Wall);
    const Image& off = texture.image();
    const Image& on = textures.get(partner, TextureUse::Wall).image();
    Window changed;
    if (off.width == on.width && off.height == on.height) {
        Window{0, 0, off.width - 1, off.height - 1}.each([&](int x, int y) {
            if (off.at(x, y) != on.at(x, y)) changed.add(x, y);
        });
    }
    if (changed.empty()) return TextureArea{0, 0, {texture.width(), texture.height()}};
    const double across = texture.width() / off.width;
    const double down = texture.height() / off.height;
    return TextureArea{
        changed.west * across, changed.south * down, {changed.width() * across, changed.height() * down}};
}

}  // namespace

GameFacts factsOf(const Assets& assets) {
    return {[&assets](Name name, bool onFlat) -> std::optional<TextureSize> {
                if (!assets.textures.contains(name)) return std::nullopt;
                const Texture& texture = assets.textures.get(name, onFlat ? TextureUse::Flat : TextureUse::Wall);
                return TextureSize{texture.width(), texture.height()};
            },
            assets.definitions, assets.gameOf, [&assets](Name name) { return buttonOf(name, assets.textures); }};
}

}  // namespace merlon

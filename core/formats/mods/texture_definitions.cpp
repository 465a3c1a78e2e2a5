#include "core/formats/mods/texture_definitions.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.h"

namespace merlon {
namespace {

Colour laidOver(Colour top, Colour below, double opacity) {
    const double share = alphaOf(top) / 255.0 * opacity;
    if (share == 0 || alphaOf(below) == 0) return share == 0 ? below : top;
    const auto mixed = [&](unsigned (*channel)(Colour)) {
        return static_cast<unsigned>(std::lround(std::lerp(channel(below), channel(top), share)));
    };
    return rgb(mixed(redOf), mixed(greenOf), mixed(blueOf), std::max(alphaOf(top), alphaOf(below)));
}

std::pair<int, int> pairAfterName(Scanner& in) {
    in.expect(",");
    const int first = in.whole();
    in.expect(",");
    return {first, in.whole()};
}

TextureDefinition::Part readTexturePart(Scanner& in) {
    TextureDefinition::Part part{in.name()};
    std::tie(part.x, part.y) = pairAfterName(in);
    if (!in.accept("{")) return part;
    double alpha = 1;
    bool isBlended = false;
    for (const int depth = in.depth(); in.depth() >= depth;) {
        const std::string key = lowerCase(in.take().text);
        part.flipsX |= key == "flipx";
        part.flipsY |= key == "flipy";
        if (key == "rotate") part.quarterTurns = in.whole() / 90 & 3;
        if (key == "alpha") alpha = std::clamp(in.number(), 0.0, 1.0);
        if (key == "style") isBlended = !in.keyword().starts_with("copy");
    }
    // Its alpha counts only with a style that blends.
    if (isBlended) part.opacity = alpha;
    return part;
}

void readTextureBody(Scanner& in, TextureDefinition& texture) {
    constexpr std::size_t kMostParts = 1024;
    const auto scale = [&] { return std::clamp(std::abs(in.number()), 1e-3, 1e3); };
    while (in.depth() > 0) {
        const std::string key = lowerCase(in.take().text);
        if (key == "xscale") texture.scaleX = scale();
        if (key == "yscale") texture.scaleY = scale();
        if (key == "patch" || key == "graphic" || key == "sprite") texture.parts.push_back(readTexturePart(in));
        if (texture.parts.size() > kMostParts) throw Refusal("a texture has at most 1024 patches");
        if (key != "offset") continue;
        texture.left = in.whole();
        in.expect(",");
        texture.top = in.whole();
    }
}

}  // namespace

void TextureDefinition::Part::drawOn(Image& texture, const Image& picture) const {
    const bool isUpright = quarterTurns % 2 == 0;
    const int width = isUpright ? picture.width : picture.height;
    const int height = isUpright ? picture.height : picture.width;
    for (int row = std::max(0, y); row < std::min(texture.height, y + height); ++row) {
        for (int column = std::max(0, x); column < std::min(texture.width, x + width); ++column) {
            // From the texture back to the picture: first the turn is undone, and then the flips.
            int across = isUpright ? column - x : row - y;
            int down = isUpright ? row - y : column - x;
            if ((quarterTurns >= 2) != flipsX) across = picture.width - 1 - across;
            if ((quarterTurns == 1 || quarterTurns == 2) != flipsY) down = picture.height - 1 - down;
            texture.at(column, row) = laidOver(picture.at(across, down), texture.at(column, row), opacity);
        }
    }
}

std::vector<TextureDefinition> readTextureDefinitions(ModReader& reader) {
    std::vector<TextureDefinition> all;
    reader.parseEach("TEXTURES", [&](Scanner& in) {
        using Use = TextureDefinition::Use;
        static const std::map<std::string, Use> uses{{"texture", Use::Any},
                                                     {"walltexture", Use::Wall},
                                                     {"flat", Use::Flat},
                                                     {"sprite", Use::Sprite},
                                                     {"graphic", Use::Graphic}};
        const std::string kind = in.keyword();
        // These two are about pictures of a higher resolution, which take up the same room.
        if (kind == "define" || kind == "remap" || kind == "notrim") return in.skipLine();
        if (!uses.contains(kind)) throw Refusal('"' + kind.substr(0, 40) + "\" is no kind of texture");
        in.accept("optional");
        TextureDefinition texture{uses.at(kind), upperCase(in.name())};
        std::tie(texture.width, texture.height) = pairAfterName(in);
        if (std::min(texture.width, texture.height) < 1 ||
            std::max(texture.width, texture.height) > Image::kLargestSide)
            throw Refusal("the size of " + texture.name + " is not from 1 to " + std::to_string(Image::kLargestSide));
        if (in.accept("{")) readTextureBody(in, texture);
        all.push_back(std::move(texture));
    });
    return all;
}

std::string scaledTextureText(const std::string& name, const std::string& path, int width, int height, double scale) {
    return "Texture \"" + name + "\", " + std::to_string(width) + ", " + std::to_string(height) + " {\n    XScale " +
           numberText(scale) + "\n    YScale " + numberText(scale) + "\n    WorldPanning\n    Patch \"" + path +
           "\", 0, 0\n}\n";
}

}  // namespace merlon

#include "core/formats/textures/embedding.h"

#include <zlib.h>

#include <bit>
#include <set>

#include "core/assets/colours.h"
#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/textures/doom_picture.h"
#include "core/level/texture_placement.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

/// Empty when none has it.
std::string latestLump(std::span<const NamedArchive> archives, std::string_view name) {
    const Archive::File* latest = nullptr;
    for (const auto& [path, archive] : archives) {
        for (const Archive::File& file : archive.files)
            latest = file.space == Archive::Space::Global && file.name == name ? &file : latest;
    }
    return latest ? orRefuse(latest->read()) : std::string();
}

class Matcher {
public:
    explicit Matcher(const Palette& palette) : palette_(palette) {}

    char operator()(Colour colour) {
        const auto [known, isNew] = known_.try_emplace(colour);
        const auto nearer = [&](Colour a, Colour b) {
            return squaredDifference(a, colour) < squaredDifference(b, colour);
        };
        if (isNew)
            known->second =
                static_cast<char>(std::min_element(palette_.begin(), palette_.end(), nearer) - palette_.begin());
        return known->second;
    }

private:
    Palette palette_;
    std::unordered_map<Colour, char> known_;
};

Image resized(const Texture& texture, int width, int height) {
    int level = 0;
    while (texture.mip(level).width >= 2 * width && texture.mip(level).height >= 2 * height) ++level;
    Image image(width, height);
    Window{0, 0, width - 1, height - 1}.each(
        [&](int x, int y) { image.at(x, y) = texture.mip(level).sample((x + 0.5) / width, (y + 0.5) / height); });
    return image;
}

std::string patchOf(const Image& image, Matcher& match) {
    std::string header;
    for (const int number : {image.width, image.height, 0, 0}) appendBytes<std::int16_t>(header, number);
    std::string columns;
    for (int x = 0; x < image.width; ++x) {
        appendBytes<std::uint32_t>(header, 8 + 4 * image.width + columns.size());
        for (int top = 0, end = 0; top < image.height; top = end + 1) {
            std::string post;
            for (end = top; end < image.height && alphaOf(image.at(x, end)) > 127; ++end)
                post += match(image.at(x, end));
            if (!post.empty())
                columns += std::string{static_cast<char>(top), static_cast<char>(post.size()), post.front()} + post +
                           post.back();
        }
        columns += '\xFF';
    }
    return header + columns;
}

/// A list that starts with its count, and for textures goes on with their offsets.
struct Lists {
    std::string patchNames;
    std::vector<std::string> textures;

    explicit Lists(std::span<const NamedArchive> archives) {
        const std::string names = latestLump(archives, "PNAMES");
        ByteReader in(names);
        if (!names.empty()) patchNames = in.take(8 * in.u32());
        const std::string list = latestLump(archives, "TEXTURE2");
        ByteReader directory(list);
        for (std::size_t left = list.empty() ? 0 : directory.u32(); left > 0; --left) {
            const std::size_t offset = directory.u32();
            textures.emplace_back(ByteReader(list, offset).take(22 + 10 * ByteReader(list, offset + 20).u16()));
        }
    }

    void add(const std::string& name, const std::string& patch, const Image& image) {
        std::string& entry = textures.emplace_back();
        appendName(entry, name);
        for (const int number :
             {0, 0, image.width, image.height, 0, 0, 1, 0, 0, static_cast<int>(patchNames.size() / 8), 1, 0})
            appendBytes<std::int16_t>(entry, number);
        appendName(patchNames, patch);
    }

    void appendTo(std::vector<Lump>& lumps) const {
        std::string names;
        appendBytes<std::uint32_t>(names, patchNames.size() / 8);
        std::string directory;
        std::string body;
        appendBytes<std::uint32_t>(directory, textures.size());
        for (const std::string& entry : textures) {
            appendBytes<std::uint32_t>(directory, 4 + 4 * textures.size() + body.size());
            body += entry;
        }
        lumps.insert(lumps.end(), {{"PNAMES", names + patchNames}, {"TEXTURE2", directory + body}});
    }
};

/// A patch must not have the name of a flat, which may be its texture's.
std::string patchNameFor(const std::string& texture) {
    return "MP" +
           upperCase(colourText(crc32(0, reinterpret_cast<const Bytef*>(texture.data()), texture.size())).substr(1));
}

}  // namespace

Result<std::vector<Lump>> lumpsForTextures(const Level& level, const TextureLibrary& textures,
                                           std::span<const NamedArchive> archives, Warnings& warnings) {
    constexpr int kFlatSide = 64;
    constexpr int kTallest = 254;
    TextureLibrary known;
    Warnings unheeded;
    addTextures(known, archives, unheeded);
    std::set<std::pair<Name, TextureUse>> lacking;
    for (const Item& surface : texturedSurfaces(level)) {
        const Name name = textureOn(level, surface).upper();
        const TextureUse use = surface.tier() ? TextureUse::Wall : TextureUse::Flat;
        if (!known.suits(name, use) && textures.suits(name, use) && !Flat{.texture = name}.isSky() &&
            name.text().size() <= 8)
            lacking.emplace(name, use);
    }
    if (lacking.empty()) return std::vector<Lump>();
    return refusalsAsErrors([&] {
        Matcher match(orRefuse(readPalette(latestLump(archives, "PLAYPAL"))));
        Lists lists(archives);
        std::vector<Lump> patches{{"PP_START"}};
        // Doom itself finds a patch WAD's flats only when they end with the game's own marker.
        std::vector<Lump> flats{{"FF_START"}};
        std::vector<std::string> rescaled;
        for (const auto& [name, use] : lacking) {
            const Texture& texture = textures.get(name, use);
            const bool isFlat = use == TextureUse::Flat;
            const Image image =
                isFlat
                    ? resized(texture, kFlatSide, kFlatSide)
                    : resized(texture, static_cast<int>(std::bit_floor(std::clamp<unsigned>(texture.width(), 1, 1024))),
                              std::clamp(static_cast<int>(texture.height()), 1, kTallest));
            if (image.width != texture.width() || image.height != texture.height()) rescaled.push_back(name.text());
            if (isFlat) {
                std::string& pixels = flats.emplace_back(Lump{name.text()}).bytes;
                for (const Colour pixel : image.pixels) pixels += match(pixel);
            } else {
                patches.push_back({patchNameFor(name.text()), patchOf(image, match)});
                lists.add(name.text(), patches.back().name, image);
            }
        }
        if (!rescaled.empty())
            warnings.push_back("these textures are resized to what Doom can show, 64 by 64 for a flat: " +
                               listed(rescaled));
        std::vector<Lump> lumps;
        if (patches.size() > 1) lists.appendTo(lumps);
        patches.push_back({"PP_END"});
        flats.push_back({"F_END"});
        for (const std::vector<Lump>* block : {&patches, &flats}) {
            if (block->size() > 2) lumps.insert(lumps.end(), block->begin(), block->end());
        }
        return lumps;
    });
}

}  // namespace merlon

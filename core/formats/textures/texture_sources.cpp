#include "core/formats/textures/texture_sources.h"

#include <unordered_set>

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/mods/texture_definitions.h"
#include "core/formats/registry.h"
#include "core/formats/textures/doom_picture.h"
#include "core/formats/textures/paletted.h"

namespace merlon {
namespace {

using File = Archive::File;
using Namespace = Archive::Namespace;

/// What all the archives' loaders share.
struct Stock {
    std::optional<Palette> palette;
    std::unordered_map<std::string, File> patches;
    /// What only a TEXTURES lump can use for a patch: flats by name, and any picture by its path in lower case.
    std::unordered_map<std::string, File> others;

    [[nodiscard]] const File* find(const std::string& patch) const {
        for (const auto& [files, key] :
             {std::pair(&others, plainModPath(patch)), {&patches, upperCase(patch)}, {&others, upperCase(patch)}}) {
            if (const auto found = files->find(key); found != files->end()) return &found->second;
        }
        return nullptr;
    }

    [[nodiscard]] Result<Image> decode(const File& file) const {
        const Result<std::string> bytes = file.read();
        if (!bytes) return bytes.error();
        const std::string extension = file.path.substr(file.path.rfind('.') + 1);
        if (isPngOrJpeg(*bytes) || isUsedAs(formatOfExtension(extension), kPictureFile))
            return decodeImage(*bytes, extension);
        if (!palette) return Error{"no resource has a palette"};
        return file.space == Namespace::Flats ? readFlat(*bytes, *palette) : readPatch(*bytes, *palette);
    }

    [[nodiscard]] Result<Texture> compose(const Composition& composition) const {
        Image image(composition.width, composition.height);
        std::vector<PictureSource> sources;
        for (const Composition::Part& part : composition.parts) {
            const auto file = patches.find(part.patch);
            if (file == patches.end()) return Error{"no resource has its patch " + part.patch};
            const Result<Image> patch = decode(file->second);
            if (!patch) return patch.error().in("patch " + part.patch);
            image.stamp(*patch, part.x, part.y);
            if (sources.empty() || sources.back() != file->second.source) sources.push_back(file->second.source);
        }
        return Texture(std::move(image), composition.scaleX, composition.scaleY).from(std::move(sources));
    }

    /// A patch that is no file may be a texture that was there before this one.
    [[nodiscard]] Result<Texture> compose(const TextureDefinition& definition,
                                          const std::map<std::string, TextureLibrary::Loader>& earlier) const {
        Image image(definition.width, definition.height);
        std::vector<PictureSource> sources;
        for (const TextureDefinition::Part& part : definition.parts) {
            const Result<Texture> patch = [&]() -> Result<Texture> {
                if (earlier.contains(part.patch)) return earlier.at(part.patch)();
                const File* file = find(part.patch);
                Result<Image> picture = file ? decode(*file) : Error{"no resource has it"};
                if (!picture) return picture.error();
                return Texture(*std::move(picture)).from({file->source});
            }();
            if (!patch) return patch.error().in("patch " + part.patch);
            part.drawOn(image, patch->image());
            for (const PictureSource& source : patch->sources()) {
                if (std::find(sources.begin(), sources.end(), source) == sources.end()) sources.push_back(source);
            }
        }
        return Texture(std::move(image), definition.scaleX, definition.scaleY).from(std::move(sources));
    }
};

Result<SpriteLibrary::Picture> spriteFrom(const Stock& stock, const File& file) {
    Result<Image> image = stock.decode(file);
    const Result<std::string> bytes = file.read();
    if (!image || !bytes) return (image ? bytes.error() : image.error());
    SpriteLibrary::Picture picture{.image = *std::move(image), .source = file.source};
    picture.left = picture.image.width / 2;
    picture.top = picture.image.height;
    // A patch has its offsets in its header, and a PNG may have them, with the high byte first, in a chunk.
    const bool isPatch = !isPngOrJpeg(*bytes) && !isUsedAs(formatOf(file.path), kPictureFile);
    const std::size_t chunk = bytes->find("grAb");
    if (isPatch) {
        picture.left = ByteReader(*bytes, 4).i16();
        picture.top = ByteReader(*bytes, 6).i16();
    } else if (chunk != std::string::npos && chunk + 12 <= bytes->size()) {
        const auto number = [&](std::size_t at) {
            return static_cast<std::int16_t>(ByteReader(*bytes, at).u8() << 8 | ByteReader(*bytes, at + 1).u8());
        };
        picture.left = number(chunk + 6);
        picture.top = number(chunk + 10);
    }
    return picture;
}

Result<std::string> lastLump(const Archive& archive, std::string_view name) {
    const auto found = std::find_if(archive.files.rbegin(), archive.files.rend(), [&](const File& file) {
        return file.space == Namespace::Global && file.name == name;
    });
    return found == archive.files.rend() ? Error{"missing"} : found->read();
}

std::shared_ptr<const Stock> stockOf(std::span<const NamedArchive> archives, Warnings& warnings) {
    const auto stock = std::make_shared<Stock>();
    for (const auto& [name, archive] : archives) {
        if (const Result<std::string> bytes = lastLump(archive, "PLAYPAL")) {
            const Result<Palette> palette = readPalette(*bytes);
            if (palette) stock->palette = *palette;
            if (!palette) warnings.push_back(palette.error().in("PLAYPAL").in(name).message);
        }
        for (const File& file : archive.files) {
            const bool isPicture = file.space != Namespace::Other || isUsedAs(formatOf(file.path), kPictureFile) ||
                                   formatOf(file.path) == Format::Lump;
            if (isPicture && !file.path.empty()) stock->others[lowerCase(file.path)] = file;
            if (file.space == Namespace::Flats || file.space == Namespace::Other) {
                if (isPicture) stock->others[file.name.substr(0, 8)] = file;
                continue;
            }
            // Any lump may serve as a patch, but a sprite or texture only when no real patch has its name.
            const bool proper = file.space == Namespace::Patches || file.space == Namespace::Global;
            const auto [place, isNew] = stock->patches.emplace(file.name.substr(0, 8), file);
            if (!isNew && (proper || place->second.space == file.space)) place->second = file;
        }
    }
    return stock;
}

/// Each name that it adds goes into `added` too.
void addPictures(TextureLibrary& library, const Archive& archive, const std::shared_ptr<const Stock>& stock,
                 std::vector<Name>& added) {
    for (const File& file : archive.files) {
        if (file.space != Namespace::Flats && file.space != Namespace::Textures) continue;
        const Name name = added.emplace_back(file.name);
        library.add(name, file.space == Namespace::Flats ? std::optional(TextureUse::Flat) : std::nullopt,
                    [stock, file]() -> Result<Texture> {
                        Result<Image> image = stock->decode(file);
                        if (!image) return image.error();
                        return Texture(*std::move(image)).from({file.source});
                    });
        if (file.path.empty()) continue;
        library.alias(added.emplace_back(file.path), name);
        library.alias(added.emplace_back(file.name.substr(0, 8)), name);
    }
}

/// What the archive's TEXTURES lumps define. `compositions` has the textures of the lists so far, for use as patches.
void addDefined(TextureLibrary& library, const NamedArchive& resource, const std::shared_ptr<const Stock>& stock,
                const std::unordered_map<std::string, TextureLibrary::Loader>& compositions, std::vector<Name>& added,
                TextureReport& report) {
    using Use = TextureDefinition::Use;
    ModReader reader(resource, report.faults);
    // Only those made of files alone can be patches, so that none takes long, however they are nested.
    std::unordered_map<std::string, TextureLibrary::Loader> plain;
    for (TextureDefinition& definition : readTextureDefinitions(reader)) {
        std::map<std::string, TextureLibrary::Loader> earlier;
        for (const TextureDefinition::Part& part : definition.parts) {
            if (stock->find(part.patch)) continue;
            const std::string name = upperCase(part.patch);
            const auto& holder = plain.contains(name) ? plain : compositions;
            if (holder.contains(name)) earlier[part.patch] = holder.at(name);
            report.lacksPatches |= !holder.contains(name);
        }
        const Use use = definition.use;
        const Name name(definition.name);
        const bool isPlain = earlier.empty();
        const TextureLibrary::Loader load = [stock, definition = std::move(definition), earlier = std::move(earlier)] {
            return stock->compose(definition, earlier);
        };
        if (isPlain) plain[name.text()] = load;
        if (use == Use::Sprite || use == Use::Graphic) continue;
        const TextureUse own = use == Use::Flat ? TextureUse::Flat : TextureUse::Wall;
        library.add(added.emplace_back(name), use == Use::Any ? std::nullopt : std::optional(own), load);
    }
}

/// What the first row of each makes of the palette, taken as a whole.
void addColourMaps(const Archive& archive, const Stock& stock, TextureReport& report) {
    for (const File& file : archive.files) {
        const Result<std::string> bytes = file.space == Namespace::ColourMaps && stock.palette ? file.read() : Error();
        if (!bytes || bytes->size() < Palette().size()) continue;
        const auto kept = [&](unsigned (*channel)(Colour)) {
            unsigned before = 1;
            unsigned after = 0;
            for (std::size_t i = 0; i < stock.palette->size(); ++i) {
                before += channel(stock.palette->at(i));
                after += channel(stock.palette->at(static_cast<std::uint8_t>((*bytes)[i])));
            }
            return std::min(255U, (255 * after + before / 2) / before);
        };
        report.colourMaps[Name(file.name)] = rgb(kept(redOf), kept(greenOf), kept(blueOf));
    }
}

/// Merlon's copies give way to the pictures that they were made from, so that a repainted one shows.
void addEmbedded(TextureLibrary& library, const NamedArchive& wad, const std::shared_ptr<const Stock>& stock,
                 const std::vector<Name>& originals) {
    std::unordered_set<Name> live;
    for (const Name name : originals) live.insert(name.upper());
    for (const EmbeddedPicture& picture : wad.archive.embedded) {
        if (!live.contains(picture.name) && !(picture.isBuiltIn && library.contains(picture.name))) {
            library.add(picture.name, picture.use == EmbeddedPicture::Use::Flat ? TextureUse::Flat : TextureUse::Wall,
                        [stock, picture, file = wad.name]() -> Result<Texture> {
                            Result<Image> image = stock->palette ? decodedPicture(picture, *stock->palette)
                                                                 : Error{"no resource has a palette"};
                            if (!image) return image.error();
                            return Texture(*std::move(image)).from({{.file = file}});
                        });
        }
        library.alias(Name(picture.wadName), picture.name);
    }
}

}  // namespace

TextureReport addTextures(TextureLibrary& library, std::span<const NamedArchive> archives, Warnings& warnings,
                          bool readsTextures) {
    TextureReport report;
    std::unordered_map<std::string, TextureLibrary::Loader> composed;
    const std::shared_ptr<const Stock> stock = stockOf(archives, warnings);
    std::string patchNames;
    // What the level's own resources give, as against the game and the starter pack.
    std::vector<Name> originals;
    for (const NamedArchive& resource : archives) {
        const auto& [name, archive] = resource;
        library.beginResource(name);
        std::vector<Name> added;
        if (Result<std::string> names = lastLump(archive, "PNAMES")) patchNames = *std::move(names);
        for (const char* lump : {"TEXTURE2", "TEXTURE1"}) {
            const Result<std::string> bytes = lastLump(archive, lump);
            if (!bytes) continue;
            const auto compositions =
                patchNames.empty() ? Error{"no resource has PNAMES"} : readCompositions(*bytes, patchNames);
            if (!compositions) {
                warnings.push_back(compositions.error().in(lump).in(name).message);
                continue;
            }
            // Within one list Doom takes the first of a name.
            std::unordered_set<std::string> seen;
            for (const Composition& texture : *compositions) {
                if (!seen.insert(texture.name).second) continue;
                library.add(
                    added.emplace_back(texture.name), TextureUse::Wall,
                    composed[texture.name] = [stock, texture] { return stock->compose(texture); });
            }
        }
        addPictures(library, archive, stock, added);
        const bool isWad = archive.files.empty() || archive.files[0].path.empty();
        if (readsTextures || !isWad) addDefined(library, resource, stock, composed, added, report);
        addColourMaps(archive, *stock, report);
        if (!archive.isGame && !name.starts_with(':')) originals.insert(originals.end(), added.begin(), added.end());
    }
    for (const NamedArchive& named : archives) {
        if (named.archive.embedded.empty()) continue;
        library.beginResource(named.name);
        addEmbedded(library, named, stock, originals);
    }
    return report;
}

void addPicturesByPath(TextureLibrary& library, std::span<const NamedArchive> archives,
                       const std::set<std::string>& paths) {
    if (paths.empty()) return;
    Warnings unheeded;
    const std::shared_ptr<const Stock> stock = stockOf(archives, unheeded);
    for (const std::string& path : paths) {
        if (library.contains(Name(path)) || !stock->find(path)) continue;
        library.add(Name(path), TextureUse::Wall, [stock, file = stock->find(path)]() -> Result<Texture> {
            Result<Image> image = stock->decode(*file);
            if (!image) return image.error();
            return Texture(*std::move(image)).from({file->source});
        });
        library.unlist(Name(path));
    }
}

SpriteLibrary::Lumps spritesIn(std::span<const NamedArchive> archives) {
    Warnings unheeded;
    const std::shared_ptr<const Stock> stock = stockOf(archives, unheeded);
    SpriteLibrary::Lumps lumps;
    for (const NamedArchive& resource : archives) {
        for (const File& file : resource.archive.files) {
            if (file.space == Namespace::Sprites) lumps[file.name] = [stock, file] { return spriteFrom(*stock, file); };
        }
        ModReader reader(resource, unheeded);
        for (const TextureDefinition& sprite : readTextureDefinitions(reader)) {
            if (sprite.use != TextureDefinition::Use::Sprite) continue;
            lumps[sprite.name] = [stock, sprite]() -> Result<SpriteLibrary::Picture> {
                const Result<Texture> made = stock->compose(sprite, {});
                if (!made) return made.error();
                return SpriteLibrary::Picture{
                    made->image(), sprite.left,
                    sprite.top,    made->sources().empty() ? PictureSource() : made->sources()[0],
                    sprite.scaleX, sprite.scaleY};
            };
        }
    }
    return lumps;
}

}  // namespace merlon

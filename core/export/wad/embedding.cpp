#include "core/export/wad/embedding.h"

#include <zlib.h>

#include "core/assets/colours.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/mods/texture_definitions.h"
#include "core/formats/refusal.h"
#include "core/formats/textures/paletted.h"
#include "core/formats/wad/map.h"
#include "core/level/texture_placement.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

bool isNameLetter(char c) { return (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-'; }

/// Up to four letters of the stem, and then digits that depend on the seed, so that the same picture gets the same
/// name.
std::string madeUpName(std::string stem, const std::string& seed) {
    std::erase_if(stem, [](char c) { return !isNameLetter(c) || c == '-'; });
    stem = stem.substr(0, 4);
    const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(seed.data()), seed.size());
    return (stem + upperCase(colourText(sum).substr(1))).substr(0, 8);
}

/// Whether a flat of that name would be taken for a marker, a list or a part of a map.
bool isReserved(const std::string& name) {
    static const std::set<std::string> reserved{"THINGS",   "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS",
                                                "BEHAVIOR", "TEXTMAP",  "ENDMAP",   "SWITCHES", "ANIMATED",
                                                "TEXTURE2", "TEXTURES", "DEHACKED", "MAPINFO"};
    return reserved.contains(name) || isNodeLump(name) || name.ends_with("_START") || name.ends_with("_END");
}

}  // namespace

Embedding::Embedding(Level& level, const std::string& mapName, const TextureLibrary& textures,
                     const EngineFiles& engine, Losses& losses)
    : mapName_(upperCase(mapName)), textures_(textures), engine_(engine), losses_(losses), lists_(engine.wads) {
    for (const EmbeddedPicture& picture : engine.host.pictures) {
        if (picture.use != Use::Flat) wallNames_.insert(picture.wadName);
        lumpNames_.insert(picture.lumpName);
    }
    std::map<Key, std::vector<Item>> surfaces;
    for (const Item& surface : texturedSurfaces(level)) {
        const Name name = textureOn(level, surface).upper();
        Use use = surface.tier() ? Use::Wall : Use::Flat;
        if (surface.tier() == Tier::Middle && level.walls[surface.wall()].isOpening()) use = Use::Masked;
        if (use != Use::Flat || !Flat{.texture = name}.isSky()) surfaces[{name, use}].push_back(surface);
    }
    const Level old = level;
    for (const auto& [key, items] : surfaces) {
        const Entry* entry = need(key.first, key.second, items);
        const Name thrown = textures_.switchPartnerOf(key.first);
        if (entry && key.second != Use::Flat && textures.contains(thrown)) need(thrown, key.second, {});
        if (!entry || entry->picture.wadName == key.first.text()) continue;
        for (const Item& item : items) {
            Name& name = item.tier()
                             ? level.sides.edit(old.walls[item.wall()].side(item.side().facing)).texture(*item.tier())
                             : level.sectors.edit(item.sector()).flat(item.flat().value()).texture;
            name = Name(entry->picture.wadName);
        }
    }
    keepForOtherMaps();
    pairSwitches();
}

bool Embedding::engineHas(Name name, Use use) const {
    return use == Use::Flat ? lists_.hasLump(name.text()) : lists_.hasWall(name.text());
}

bool Embedding::engineShows(Name name, Use use, const Texture& texture) const {
    return std::all_of(texture.sources().begin(), texture.sources().end(), [&](const PictureSource& source) {
        return engine_.resources.contains(source.resource) ||
               (!source.resource.empty() && source.resource == engine_.leftBehind && engineHas(name, use));
    });
}

const Embedding::Entry* Embedding::need(Name name, Use use, const std::vector<Item>& surfaces) {
    const Texture& texture = textures_.get(name, use == Use::Flat ? TextureUse::Flat : TextureUse::Wall);
    if (!texture.problem().empty()) return keepOld(name, use);
    if (engineShows(name, use, texture)) {
        if (use != Use::Flat && engine_.hasOneListOnly && textures_.suits(name, TextureUse::Wall))
            lists_.unhide(name.text());
        return nullptr;
    }
    if (!canEmbed()) {
        const Entry* old = keepOld(name, use);
        if (!old && engine_.isInProject) return needInProject(name, texture);
        if (!old && !surfaces.empty()) {
            losses_.push_back(
                {tr("no Doom game is installed or among the resources to give a palette, so the WAD lacks the "
                    "texture %1",
                    name.text()),
                 surfaces});
        }
        return old;
    }
    if (use == Use::Masked && !needsMaskedCopy(texture)) use = Use::Wall;
    if (entries_.contains({name, use})) return &entries_[{name, use}];
    EmbeddedPicture picture{.name = name, .use = use, .wadName = wadNameFor(name, use)};
    std::tie(picture.width, picture.height) = sizeInDoom(texture, use);
    picture.isBuiltIn = texture.sources().at(0).file.starts_with(':');
    picture.lumpName = use == Use::Flat ? picture.wadName : madeUpName("MP", picture.wadName);
    if (const EmbeddedPicture* old = oldPicture(name, use);
        old && old->wadName == picture.wadName && !lists_.hasLump(old->lumpName)) {
        picture.lumpName = old->lumpName;
    } else if (use != Use::Flat) {
        while (isTaken(picture.lumpName)) picture.lumpName = madeUpName("MP", picture.lumpName);
    }
    lumpNames_.insert(picture.lumpName);
    if (use != Use::Flat) wallNames_.insert(picture.wadName);
    if (picture.width != texture.width() || picture.height != texture.height()) {
        losses_.push_back({tr("the texture %1 is resized from %2 by %3 to %4 by %5, which Doom can show", name.text(),
                              texture.width(), texture.height(), picture.width, picture.height),
                           surfaces});
    }
    return &(entries_[{name, use}] = {std::move(picture), &texture});
}

const Embedding::Entry* Embedding::needInProject(Name name, const Texture& texture) {
    // Any resource would have hidden a starter texture, so the project cannot have that name. It may have any other.
    const bool isBuiltIn = texture.sources().at(0).file.starts_with(':');
    const std::vector<Colour>& pixels = texture.image().pixels;
    const std::string seed = name.text() + numberText(texture.width()) +
                             std::string(reinterpret_cast<const char*>(pixels.data()), pixels.size() * sizeof(Colour));
    const std::string own = isBuiltIn ? name.text() : madeUpName(name.text().substr(0, 2), seed);
    return &(projectEntries_[name] = {{.name = name, .wadName = own}, &texture});
}

std::map<std::string, std::string> Embedding::projectFiles() const {
    std::map<std::string, std::string> files;
    for (const auto& [name, entry] : projectEntries_) {
        const std::string& own = entry.picture.wadName;
        const std::string path = "textures/" + own + ".png";
        const Image& image = entry.texture->image();
        files[path] = encodePng(image);
        // An engine names a lump by the first eight letters of its file, and reads every lump of these two names.
        if (image.width != entry.texture->width())
            files["TEXTURES." + own + ".txt"] =
                scaledTextureText(own, path, image.width, image.height, image.width / entry.texture->width());
        const auto thrown = projectEntries_.find(textures_.switchPartnerOf(name));
        if (thrown != projectEntries_.end() && name < thrown->first)
            files["ANIMDEFS." + own + ".txt"] =
                "switch " + own + " on pic " + thrown->second.picture.wadName + " tics 0\n";
    }
    return files;
}

const EmbeddedPicture* Embedding::oldPicture(Name name, Use use) const {
    for (const EmbeddedPicture& picture : engine_.host.pictures) {
        if (picture.name == name && picture.use == use) return &picture;
    }
    return nullptr;
}

const Embedding::Entry* Embedding::keepOld(Name name, Use use) {
    const EmbeddedPicture* old = oldPicture(name, use);
    if (!old) return use == Use::Masked ? keepOld(name, Use::Wall) : nullptr;
    return &entries_.try_emplace({name, use}, Entry{*old}).first->second;
}

bool Embedding::isTaken(const std::string& name) const {
    return lists_.hasLump(name) || lumpNames_.contains(name) || name == mapName_ || isReserved(name);
}

std::string Embedding::wadNameFor(Name name, Use use) {
    const bool isFlat = use == Use::Flat;
    const EmbeddedPicture* old = oldPicture(name, use);
    if (old && !(isFlat && lists_.hasLump(old->wadName))) return old->wadName;
    const std::string& own = name.text();
    // A wall's texture may take the place of the game's, and so go on being its switch, unless another map shows that.
    // A flat may not: Doom takes the frames of an animated one to lie side by side.
    const bool isFree = isFlat ? !isTaken(own)
                               : !wallNames_.contains(own) &&
                                     !(lists_.hasWall(own) && namesInOtherMaps().contains({own, /*isFlat=*/false}));
    if (isFree && own.size() <= 8 && own[0] != '-' && std::all_of(own.begin(), own.end(), isNameLetter)) return own;
    std::string made = madeUpName(own.substr(own.rfind('/') + 1), own);
    while (isFlat ? isTaken(made) : wallNames_.contains(made) || lists_.hasWall(made)) made = madeUpName(made, made);
    return made;
}

const std::set<std::pair<std::string, bool>>& Embedding::namesInOtherMaps() {
    if (others_) return *others_;
    auto& names = others_.emplace();
    const Wad& wad = engine_.host.rest;
    for (const Wad::Map& map : wad.maps()) {
        if (map.name == mapName_) continue;
        const Result<Level> level = readMap(wad, map);
        if (!level) {
            // It may use anything.
            for (const EmbeddedPicture& picture : engine_.host.pictures)
                names.emplace(picture.wadName, picture.use == Use::Flat);
            continue;
        }
        for (const Item& surface : texturedSurfaces(*level))
            names.emplace(textureOn(*level, surface).upper().text(), !surface.tier());
    }
    return names;
}

void Embedding::keepForOtherMaps() {
    if (engine_.host.lumps.empty()) return;
    for (const EmbeddedPicture& picture : engine_.host.pictures) {
        if (!namesInOtherMaps().contains({picture.wadName, picture.use == Use::Flat})) continue;
        keepOld(picture.name, picture.use);
        if (picture.use != Use::Flat) keepOld(textures_.switchPartnerOf(picture.name), picture.use);
    }
    for (const auto& [name, isFlat] : namesInOtherMaps()) {
        if (!isFlat && engine_.hasOneListOnly && !wallNames_.contains(name)) lists_.unhide(name);
    }
}

void Embedding::pairSwitches() {
    for (const auto& [key, entry] : entries_) {
        const Name thrown = textures_.switchPartnerOf(key.first);
        if (key.second == Use::Flat || thrown.empty()) continue;
        if (const auto other = entries_.find({thrown, key.second}); other != entries_.end()) {
            lists_.pairAsSwitch(entry.picture.wadName, other->second.picture.wadName);
        } else if (lists_.hasWall(thrown.text())) {
            lists_.pairAsSwitch(entry.picture.wadName, thrown.text());
        }
    }
}

std::vector<std::string> Embedding::files() const {
    std::vector<std::string> files;
    const auto add = [&](const Entry& entry) {
        if (!entry.texture) return;
        for (const PictureSource& source : entry.texture->sources()) files.push_back(source.file);
    };
    for (const auto& [key, entry] : entries_) add(entry);
    for (const auto& [name, entry] : projectEntries_) add(entry);
    return files;
}

Result<std::vector<Lump>> Embedding::lumps() {
    // The lists cannot be made again without the game's.
    if (engine_.wads.empty()) return engine_.host.lumps;
    const Result<Palette> palette = entries_.empty() ? Palette() : lists_.palette();
    if (!palette) return palette.error().in("PLAYPAL");
    PictureEncoder encoder(*palette);
    std::vector<EmbeddedPicture> pictures;
    std::vector<Lump> patches{{"PP_START"}};
    std::vector<Lump> flats{{"FF_START"}};
    for (const auto& [key, entry] : entries_) {
        const EmbeddedPicture& picture = pictures.emplace_back(entry.picture);
        (picture.use == Use::Flat ? flats : patches)
            .push_back({picture.lumpName, entry.texture ? encoder.encoded(*entry.texture, picture) : picture.bytes});
        if (picture.use != Use::Flat) lists_.put(picture);
    }
    patches.push_back({"PP_END"});
    // Doom itself finds a patch WAD's flats only when they end with the game's own marker.
    flats.push_back({"F_END"});
    std::vector<Lump> lumps = lists_.changedLumps();
    for (const std::vector<Lump>* block : {&patches, &flats}) {
        if (block->size() > 2) lumps.insert(lumps.end(), block->begin(), block->end());
    }
    return markedAsOwn(std::move(lumps), pictures);
}

}  // namespace merlon

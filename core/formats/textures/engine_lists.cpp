#include "core/formats/textures/engine_lists.h"

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/textures/paletted.h"

namespace merlon {
namespace {

constexpr std::array kListNames{"TEXTURE1", "TEXTURE2"};

/// A list is a count, an offset for each texture, and the textures: 22 bytes each, and 10 for each of their patches.
std::vector<std::string> texturesIn(std::string_view list) {
    std::vector<std::string> textures;
    ByteReader directory(list);
    std::size_t bytesLeft = 4 * list.size();
    for (std::size_t left = list.empty() ? 0 : directory.u32(); left > 0; --left) {
        const std::size_t offset = directory.u32();
        const std::size_t size = 22 + 10 * ByteReader(list, offset + 20).u16();
        if (size > bytesLeft) throw Refusal("its textures overlap one another");
        bytesLeft -= size;
        textures.emplace_back(ByteReader(list, offset).take(size));
    }
    return textures;
}

std::string nameOfTexture(const std::string& texture) { return upperCase(ByteReader(texture).name()); }

}  // namespace

EngineLists::EngineLists(std::span<const Wad> wads) : wads_(wads) {
    for (const Wad& wad : wads) {
        for (const Wad::Entry& entry : wad.entries()) lumpNames_.insert(entry.name);
    }
    ByteReader names(last("PNAMES"));
    if (!names.atEnd()) patchNames_ = names.take(8 * names.u32());
    for (std::size_t which = 0; which < lists_.size(); ++which) {
        const std::vector<std::string>& textures = lists_.at(which).textures = texturesIn(last(kListNames.at(which)));
        // Doom takes the first of a name.
        for (std::size_t i = 0; i < textures.size(); ++i) places_.try_emplace(nameOfTexture(textures[i]), which, i);
        const Wad::Entry* own = wads.empty() ? nullptr : wads[0].find(kListNames.at(which));
        for (const std::string& texture : texturesIn(own ? own->bytes : "")) stock_.insert(nameOfTexture(texture));
    }
}

std::string_view EngineLists::last(std::string_view name) const {
    for (auto wad = wads_.rbegin(); wad != wads_.rend(); ++wad) {
        if (const Wad::Entry* entry = wad->find(name)) return entry->bytes;
    }
    return {};
}

Result<Palette> EngineLists::palette() const { return readPalette(last("PLAYPAL")); }

void EngineLists::unhide(const std::string& name) {
    if (hasWall(name)) return;
    std::optional<Composition> found;
    std::string_view patchNames;
    for (const Wad& wad : wads_) {
        if (const Wad::Entry* names = wad.find("PNAMES")) patchNames = names->bytes;
        for (const char* list : kListNames) {
            const Wad::Entry* entry = wad.find(list);
            if (!entry) continue;
            for (Composition& texture : orRefuse(readCompositions(entry->bytes, patchNames))) {
                if (texture.name == name) found = std::move(texture);
            }
        }
    }
    const auto exists = [&](const Composition::Part& part) { return hasLump(part.patch); };
    if (found && std::all_of(found->parts.begin(), found->parts.end(), exists)) put(*found);
}

void EngineLists::put(const EmbeddedPicture& picture) {
    // The height also decides where a pegged texture starts, so only one that fits a whole number of times may grow.
    const bool isStacked = picture.use == EmbeddedPicture::Use::Wall && kDoomRepeatRows % picture.height == 0;
    put({.name = picture.wadName,
         .width = picture.width,
         .height = isStacked ? kDoomRepeatRows : picture.height,
         .parts = {{picture.lumpName, 0, 0}}});
}

void EngineLists::put(const Composition& texture) {
    std::string bytes;
    appendName(bytes, texture.name);
    for (const int number : {0, 0, texture.width, texture.height, 0, 0, static_cast<int>(texture.parts.size())})
        appendBytes<std::int16_t>(bytes, number);
    for (const auto& [patch, x, y] : texture.parts) {
        for (const int number : {x, y, static_cast<int>(patchNames_.size() / 8), 1, 0})
            appendBytes<std::int16_t>(bytes, number);
        appendName(patchNames_, patch);
    }
    const auto [place, isNew] = places_.try_emplace(texture.name, 1, lists_[1].textures.size());
    List& list = lists_.at(place->second.first);
    (isNew ? list.textures.emplace_back() : list.textures[place->second.second]) = std::move(bytes);
    list.changed = true;
}

void EngineLists::pairAsSwitch(const std::string& off, const std::string& on) {
    if (!stock_.contains(off) || !stock_.contains(on)) switches_.insert(std::minmax(off, on));
}

/// Each pair is two names of 9 bytes and the least game that has them, which is 0 at the end of the list.
std::string EngineLists::switchesLump() const {
    constexpr std::size_t kPairSize = 20;
    std::string lump;
    const std::string_view old = last("SWITCHES");
    for (std::size_t at = 0; at + kPairSize <= old.size() && ByteReader(old, at + 18).u16() != 0; at += kPairSize)
        lump += old.substr(at, kPairSize);
    auto pairs = switches_;
    // The lump replaces the engine's own table, all of whose pairs are named so.
    for (const std::string& name : stock_) {
        if (old.empty() && name.starts_with("SW1") && hasWall(name) && hasWall("SW2" + name.substr(3)))
            pairs.emplace(name, "SW2" + name.substr(3));
    }
    for (const auto& [off, on] : pairs) {
        for (const std::string& name : {off, on}) {
            appendName(lump, name);
            lump += '\0';
        }
        appendBytes<std::int16_t>(lump, 1);
    }
    return lump + std::string(kPairSize, '\0');
}

std::vector<Lump> EngineLists::changedLumps() const {
    std::vector<Lump> lumps;
    if (lists_[0].changed || lists_[1].changed) {
        std::string names;
        appendBytes<std::uint32_t>(names, patchNames_.size() / 8);
        lumps.push_back({"PNAMES", names + patchNames_});
    }
    for (std::size_t which = 0; which < lists_.size(); ++which) {
        const auto& [textures, changed] = lists_.at(which);
        if (!changed) continue;
        std::string directory;
        std::string body;
        appendBytes<std::uint32_t>(directory, textures.size());
        for (const std::string& texture : textures) {
            appendBytes<std::uint32_t>(directory, 4 + 4 * textures.size() + body.size());
            body += texture;
        }
        lumps.push_back({kListNames.at(which), directory + body});
    }
    if (!switches_.empty()) lumps.push_back({"SWITCHES", switchesLump()});
    return lumps;
}

}  // namespace merlon

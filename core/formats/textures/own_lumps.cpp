#include "core/formats/textures/own_lumps.h"

#include <zlib.h>

#include <map>

#include "core/formats/bytes.h"
#include "core/formats/references.h"

namespace merlon {
namespace {

constexpr std::string_view kListName = "MERLONTX";
constexpr int kListVersion = 1;

std::uint32_t checksumOf(const std::vector<Lump>& lumps) {
    uLong sum = 0;
    for (const Lump& lump : lumps) {
        for (const std::string* part : {&lump.name, &lump.bytes})
            sum = crc32_z(sum, reinterpret_cast<const Bytef*>(part->data()), part->size());
    }
    return sum;
}

EmbeddedPicture pictureFrom(ByteReader& in, const std::map<std::string, std::string_view>& lumps) {
    EmbeddedPicture picture{.name = Name(in.take(in.u16()))};
    picture.use = static_cast<EmbeddedPicture::Use>(in.u8());
    picture.isBuiltIn = in.u8() != 0;
    picture.wadName = in.name();
    picture.lumpName = in.name();
    picture.width = in.u16();
    picture.height = in.u16();
    if (picture.use > EmbeddedPicture::Use::Flat || !lumps.contains(picture.lumpName) || picture.height == 0)
        throw Refusal("the list is damaged");
    picture.bytes = lumps.at(picture.lumpName);
    return picture;
}

}  // namespace

OwnLumps::OwnLumps(const Wad& wad) : rest(wad) {
    const Wad::Entry* list = wad.find(kListName);
    if (!list) return;
    const auto first = static_cast<std::size_t>(list - wad.entries().data());
    const Result<std::size_t> count = refusalsAsErrors([&] {
        ByteReader in(list->bytes);
        const std::size_t version = in.u32();
        const std::size_t following = in.u32();
        if (version != kListVersion || following >= wad.entries().size() - first) throw Refusal("it is not this list");
        std::map<std::string, std::string_view> byName;
        for (const auto& [name, bytes] : std::span(wad.entries()).subspan(first + 1, following)) {
            lumps.push_back({name, std::string(bytes)});
            byName[name] = bytes;
        }
        if (in.u32() != checksumOf(lumps)) throw Refusal("its lumps have been changed");
        while (!in.atEnd()) pictures.push_back(pictureFrom(in, byName));
        lumps.insert(lumps.begin(), {list->name, std::string(list->bytes)});
        return lumps.size();
    });
    rest = wad.without(first, count ? *count : 1);
    if (count) return;
    lumps.clear();
    pictures.clear();
}

void OwnLumps::restoreNames(Level& level) const {
    std::map<std::pair<Name, bool>, Name> names;
    for (const EmbeddedPicture& picture : pictures) {
        if (picture.wadName != picture.name.text())
            names[{Name(picture.wadName), picture.use == EmbeddedPicture::Use::Flat}] = picture.name;
    }
    if (names.empty()) return;
    const auto restore = [&](Name& name, bool isFlat) {
        if (const auto found = names.find({name.upper(), isFlat}); found != names.end()) name = found->second;
    };
    const Level old = level;
    for (const auto& [id, side] : old.sides) {
        for (const Tier tier : kTiers) restore(level.sides.edit(id).texture(tier), false);
    }
    for (const auto& [id, sector] : old.sectors) {
        for (const FlatKind kind : kFlatKinds) restore(level.sectors.edit(id).flat(kind).texture, true);
    }
    adoptCommonTextures(level);
}

std::vector<Lump> markedAsOwn(std::vector<Lump> lumps, const std::vector<EmbeddedPicture>& pictures) {
    if (lumps.empty()) return lumps;
    std::string list;
    appendBytes<std::uint32_t>(list, kListVersion);
    appendBytes<std::uint32_t>(list, lumps.size());
    appendBytes(list, checksumOf(lumps));
    for (const EmbeddedPicture& picture : pictures) {
        appendBytes<std::uint16_t>(list, picture.name.text().size());
        list += picture.name.text();
        appendBytes(list, picture.use);
        appendBytes(list, picture.isBuiltIn);
        appendName(list, picture.wadName);
        appendName(list, picture.lumpName);
        appendBytes<std::uint16_t>(list, picture.width);
        appendBytes<std::uint16_t>(list, picture.height);
    }
    lumps.insert(lumps.begin(), {std::string(kListName), std::move(list)});
    return lumps;
}

}  // namespace merlon

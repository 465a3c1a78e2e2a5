#include "core/formats/wad/wad.h"

#include <map>

#include "core/base/text.h"
#include "core/formats/bytes.h"

namespace merlon {
namespace {

constexpr std::size_t kHeaderSize = 12;
constexpr std::size_t kEntrySize = 16;

bool isBinaryMapLump(std::string_view name) {
    return name == "THINGS" || name == "LINEDEFS" || name == "SIDEDEFS" || name == "VERTEXES" || name == "SECTORS" ||
           name == "BEHAVIOR" || name == "SCRIPTS" || isNodeLump(name);
}

}  // namespace

bool isNodeLump(std::string_view name) {
    return name == "SEGS" || name == "SSECTORS" || name == "NODES" || name == "REJECT" || name == "BLOCKMAP" ||
           name == "ZNODES" || name.starts_with("GL_");
}

Result<Wad> Wad::parse(std::string bytes) {
    if (bytes.empty()) return Error{"the file is empty"};
    if (!looksLikeOne(bytes)) return Error{"not a WAD: it does not start with IWAD or PWAD"};
    if (bytes.size() < kHeaderSize) return Error{"the WAD is truncated inside its header"};
    Wad wad;
    wad.bytes_ = std::make_shared<const std::string>(std::move(bytes));
    const std::string_view all = *wad.bytes_;
    ByteReader header(all, 4);
    const std::size_t count = header.u32();
    const std::size_t start = header.u32();
    if (count > 0 && start + count * kEntrySize > all.size()) {
        return Error{"the WAD is truncated: its directory of " + counted(count, "lump") +
                     " lies past the end of the file"};
    }
    ByteReader directory(all, start);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t at = directory.u32();
        const std::size_t size = directory.u32();
        const std::string name = upperCase(directory.name());
        if (size > 0 && at + size > all.size()) {
            return Error{"the WAD is truncated: lump " + name + " lies past the end of the file"};
        }
        wad.entries_.push_back({name, size > 0 ? all.substr(at, size) : std::string_view()});
    }
    return wad;
}

const Wad::Entry* Wad::find(std::string_view name) const {
    const auto found =
        std::find_if(entries_.rbegin(), entries_.rend(), [&](const Entry& entry) { return entry.name == name; });
    return found == entries_.rend() ? nullptr : &*found;
}

std::vector<Wad::Map> Wad::maps() const {
    std::vector<Map> found;
    const auto startsMap = [&](std::size_t marker) {
        return marker + 1 < entries_.size() &&
               (entries_[marker + 1].name == "THINGS" || entries_[marker + 1].name == "TEXTMAP");
    };
    for (std::size_t first = 0; first < entries_.size(); ++first) {
        if (!startsMap(first)) continue;
        std::size_t end = first + 2;
        MapFormat format = entries_[first + 1].name == "TEXTMAP" ? MapFormat::Udmf : MapFormat::Doom;
        if (format == MapFormat::Udmf) {
            while (end < entries_.size() && entries_[end].name != "ENDMAP" && !startsMap(end)) ++end;
            // Without its ENDMAP a map has no claim to the lumps that follow.
            end = end < entries_.size() && entries_[end].name == "ENDMAP" ? end + 1 : first + 2;
        } else {
            for (; end < entries_.size() && isBinaryMapLump(entries_[end].name) && !startsMap(end); ++end) {
                if (entries_[end].name == "BEHAVIOR") format = MapFormat::Hexen;
            }
        }
        found.push_back({entries_[first].name, format, first, end - first});
        first = end - 1;
    }
    return found;
}

Result<Wad::Map> Wad::findMap(std::string_view name) const {
    const std::vector<Map> all = maps();
    if (all.empty()) return Error{"the WAD holds no map"};
    const std::string wanted = name.empty() ? all[0].name : upperCase(name);
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Map& map) { return map.name == wanted; });
    if (found != all.rend()) return *found;
    std::vector<std::string> names;
    for (const Map& map : all) names.push_back(map.name);
    return Error{"the WAD holds no map " + wanted + ", only " + listed(names)};
}

Wad Wad::without(std::size_t first, std::size_t count) const {
    Wad rest = *this;
    const auto start = rest.entries_.begin() + static_cast<std::ptrdiff_t>(first);
    rest.entries_.erase(start, start + static_cast<std::ptrdiff_t>(count));
    return rest;
}

std::string Wad::withMap(const std::vector<Lump>& map, const std::vector<Lump>& last) const {
    const Result<Map> old = findMap(map[0].name);
    const auto place = entries_.begin() + static_cast<std::ptrdiff_t>(old ? old->first : entries_.size());
    std::vector<Entry> lumps(entries_.begin(), place);
    for (const Lump& lump : map) lumps.push_back({lump.name, lump.bytes});
    lumps.insert(lumps.end(), place + static_cast<std::ptrdiff_t>(old ? old->count : 0), entries_.end());
    for (const Lump& lump : last) lumps.push_back({lump.name, lump.bytes});
    return bytesOf(lumps);
}

std::string Wad::bytesOf(const std::vector<Entry>& lumps) const {
    std::string body;
    std::string directory;
    // Entries that share their bytes go on sharing them.
    std::map<std::pair<const char*, std::size_t>, std::size_t> written;
    for (const Entry& lump : lumps) {
        const auto [known, isNew] = written.try_emplace({lump.bytes.data(), lump.bytes.size()}, body.size());
        appendBytes<std::uint32_t>(directory, kHeaderSize + (lump.bytes.empty() ? body.size() : known->second));
        appendBytes<std::uint32_t>(directory, lump.bytes.size());
        appendName(directory, lump.name);
        if (isNew) body += lump.bytes;
    }
    std::string out = isGame() ? "IWAD" : "PWAD";
    appendBytes<std::uint32_t>(out, lumps.size());
    appendBytes<std::uint32_t>(out, kHeaderSize + body.size());
    return out.append(body).append(directory);
}

}  // namespace merlon

#include "core/formats/wad/binary_flags.h"

#include <span>

namespace merlon {
namespace {

/// A flag that is set when the masked bits have this value.
struct Bits {
    std::string_view name;
    int mask;
    int value;
};

constexpr int kSharedWallBits = 0x1FF;
constexpr int kActivation = 0x1C00;
/// Some old editors filled the high bits with rubbish. Engines tell that by this one, and then ignore them all.
constexpr int kRubbish = 0x800;
constexpr std::array<Bits, 4> kDoomWall{{{"passuse", 0x200, 0x200},
                                         {"midtex3d", 0x400, 0x400},
                                         {"blocklandmonsters", 0x1000, 0x1000},
                                         {"blockplayers", 0x2000, 0x2000}}};
constexpr std::array<Bits, 11> kHexenWall{{{"repeatspecial", 0x200, 0x200},
                                           {"playercross", kActivation, 0},
                                           {"playeruse", kActivation, 0x400},
                                           {"monstercross", kActivation, 0x800},
                                           {"impact", kActivation, 0xC00},
                                           {"playerpush", kActivation, 0x1000},
                                           {"missilecross", kActivation, 0x1400},
                                           {"passuse", kActivation, 0x1800},
                                           {"monsteractivate", 0x2000, 0x2000},
                                           {"blockplayers", 0x4000, 0x4000},
                                           {"blockeverything", 0x8000, 0x8000}}};

/// In the order of `kThingFlagNames`; no mask means that the format lacks the flag.
using ThingBits = std::array<std::pair<int, int>, kThingFlagNames.size()>;
constexpr ThingBits kDoomThing{
    {{1, 1}, {1, 1}, {2, 2}, {4, 4}, {4, 4}, {8, 8}, {0x10, 0}, {0x20, 0}, {0x40, 0}, {0x80, 0x80}}};
constexpr ThingBits kHexenThing{{{1, 1},
                                 {1, 1},
                                 {2, 2},
                                 {4, 4},
                                 {4, 4},
                                 {8, 8},
                                 {0x100, 0x100},
                                 {0x400, 0x400},
                                 {0x200, 0x200},
                                 {0x2000, 0x2000},
                                 {0x10, 0x10},
                                 {0x20, 0x20},
                                 {0x40, 0x40},
                                 {0x80, 0x80}}};

std::span<const Bits> wallBits(MapFormat format) {
    return format == MapFormat::Hexen ? std::span<const Bits>(kHexenWall) : kDoomWall;
}
const ThingBits& thingBits(MapFormat format) { return format == MapFormat::Hexen ? kHexenThing : kDoomThing; }
std::string_view leftoverKey(MapFormat format) { return format == MapFormat::Hexen ? "hexenflags" : "doomflags"; }

int leftoverBits(const Extras& extras, MapFormat format) {
    return static_cast<int>(std::clamp(extras.number(leftoverKey(format)), 0.0, 65535.0));
}

}  // namespace

void unpackFlags(int bits, MapFormat format, Wall& wall) {
    wall.flags = bits & kSharedWallBits;
    int left = bits & ~kSharedWallBits;
    for (const auto& [name, mask, value] : wallBits(format)) {
        if (format == MapFormat::Doom && (bits & kRubbish)) break;
        if ((bits & mask) != value || (value == 0 && wall.action.special == 0)) continue;
        if (mask == kActivation && name == "passuse") wall.extras.set("playeruse", true);
        wall.extras.set(name, true);
        left &= ~mask;
    }
    if (left != 0) wall.extras.set(leftoverKey(format), std::int64_t{left});
}

int packFlags(const Wall& wall, MapFormat format, std::vector<std::string>& lost) {
    int bits = static_cast<int>(wall.flags) | leftoverBits(wall.extras, format);
    const std::span<const Bits> known = wallBits(format);
    std::string_view activation;
    for (const auto& [name, mask, value] : known) {
        if (!wall.extras.flag(name)) continue;
        if (mask == kActivation && !activation.empty() && !(name == "passuse" && activation == "playeruse")) {
            lost.emplace_back(name);
            continue;
        }
        if (mask == kActivation) activation = name;
        // A flag that has been set on purpose must not be ignored along with the rubbish.
        if (format == MapFormat::Doom && (bits & kRubbish)) bits &= kSharedWallBits;
        bits = (bits & ~mask) | value;
    }
    for (const Extra& extra : wall.extras) {
        const std::string& key = extra.key.text();
        const bool packed = std::any_of(known.begin(), known.end(), [&](const Bits& flag) { return flag.name == key; });
        if (!packed && key != leftoverKey(format) && key != "id") lost.push_back(key);
    }
    return bits;
}

void unpackFlags(int bits, MapFormat format, Object& object) {
    int left = bits;
    for (std::size_t i = 0; i < kThingFlagNames.size(); ++i) {
        const auto [mask, value] = thingBits(format).at(i);
        if (mask != 0 && (bits & mask) == value) object.thing->flags |= 1U << i;
        left &= ~mask;
    }
    if (left != 0) object.extras.set(leftoverKey(format), std::int64_t{left});
}

int packFlags(const Object& object, MapFormat format, std::vector<std::string>& lost) {
    int bits = leftoverBits(object.extras, format);
    std::uint32_t flags = object.thing->flags;
    // Doom has no classes, which is the same as all of them.
    if (format == MapFormat::Doom && (flags & kEveryClass) == kEveryClass) flags &= ~kEveryClass;
    for (std::size_t i = 0; i < kThingFlagNames.size(); ++i) {
        const auto [mask, value] = thingBits(format).at(i);
        const std::uint32_t own = [&, mask = mask, value = value]() -> std::uint32_t {
            if (flags >> i & 1) return value;
            return value == 0 ? mask : 0;
        }();
        bits |= own;
    }
    Object back{.thing = Thing()};
    unpackFlags(bits, format, back);
    for (std::size_t i = 0; i < kThingFlagNames.size(); ++i) {
        if ((flags ^ back.thing->flags) >> i & 1) lost.emplace_back(kThingFlagNames.at(i));
    }
    for (const Extra& extra : object.extras) {
        if (extra.key.text() != leftoverKey(format)) lost.push_back(extra.key.text());
    }
    return bits;
}

}  // namespace merlon

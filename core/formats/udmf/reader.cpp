#include "core/base/text.h"
#include "core/formats/refusal.h"
#include "core/formats/udmf/syntax.h"
#include "core/formats/udmf/udmf.h"

namespace merlon {
namespace {

/// Takes the keys that have fields out of a block; what is left are its extras.
class Keys {
public:
    explicit Keys(UdmfBlock& block) : block_(block) {}

    double number(std::string_view key, std::optional<double> fallback = 0, double limit = 1e9) {
        const std::optional<Value> value = take(key);
        if (!value && !fallback) fail("has no " + std::string(key));
        const std::optional<double> number = value ? numberIn(*value) : fallback;
        if (!number) fail("has " + std::string(key) + " = " + udmfText(value.value_or(false)) + ", which is no number");
        if (std::abs(*number) > limit) {
            fail("has " + std::string(key) + " = " + numberText(*number) + ", outside the range of ±" +
                 numberText(limit));
        }
        return *number;
    }

    int whole(std::string_view key, std::optional<double> fallback = 0) {
        const double value = number(key, fallback, std::numeric_limits<int>::max());
        if (value != std::floor(value))
            fail("has " + std::string(key) + " = " + numberText(value) + ", which is no whole number");
        return static_cast<int>(value);
    }

    Point point() {
        const double x = number("x", std::nullopt, kCoordinateRange);
        return pointAt(x, number("y", std::nullopt, kCoordinateRange));
    }

    Name texture(std::string_view key) {
        const std::optional<Value> value = take(key);
        if (!value) return {};
        const auto* name = std::get_if<std::string>(&*value);
        if (!name) fail("has " + std::string(key) + " = " + udmfText(*value) + ", which is no string");
        // An empty name also means none, and is kept as it was spelled.
        if (name->empty()) keep(key, *value);
        return *name == "-" ? Name() : Name(*name);
    }

    template <std::size_t Count>
    std::uint32_t flags(const std::array<std::string_view, Count>& names) {
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < Count; ++i) {
            const std::optional<Value> value = take(names.at(i));
            if (value && (*value == Value(true) || numberIn(*value).value_or(0) != 0)) bits |= 1U << i;
        }
        return bits;
    }

    Action action() {
        Action action{whole("special")};
        constexpr std::array<std::string_view, 5> kNames{"arg0", "arg1", "arg2", "arg3", "arg4"};
        for (std::size_t i = 0; i < kNames.size(); ++i) action.args.at(i) = whole(kNames.at(i));
        return action;
    }

    /// ZDoom uses a plane only when all four of its keys are there; anything less stays among the extras.
    std::optional<Plane> plane(const std::string& prefix) {
        std::array<double, 4> terms{};
        const auto key = [&](std::size_t i) { return prefix + static_cast<char>('a' + i); };
        for (std::size_t i = 0; i < terms.size(); ++i) {
            const auto found = find(key(i));
            const std::optional<double> term = found == block_.keys.end() ? std::nullopt : numberIn(found->value);
            if (!term || std::abs(*term) > 1e12) return std::nullopt;
            terms.at(i) = *term;
        }
        if (std::abs(terms[2]) < 1e-9) return std::nullopt;
        for (std::size_t i = 0; i < terms.size(); ++i) take(key(i));
        return Plane{terms[0], terms[1], terms[2], terms[3]};
    }

    void keep(std::string_view key, Value value) { block_.keys.push_back({Name(key), std::move(value)}); }
    [[nodiscard]] Extras rest() const { return Extras(block_.keys); }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw Refusal("TEXTMAP line " + std::to_string(block_.line) + ": the " + block_.kind + " " + cause);
    }

    std::vector<Extra>::iterator find(std::string_view key) {
        return std::find_if(block_.keys.begin(), block_.keys.end(),
                            [&](const Extra& e) { return e.key.text() == key; });
    }

    std::optional<Value> take(std::string_view key) {
        const auto found = find(key);
        if (found == block_.keys.end()) return std::nullopt;
        Value value = std::move(found->value);
        block_.keys.erase(found);
        return value;
    }

    UdmfBlock& block_;
};

Wall wallFrom(Keys keys) {
    Wall wall{.from = VertexId(keys.whole("v1", std::nullopt)),
              .to = VertexId(keys.whole("v2", std::nullopt)),
              .front = SideId(keys.whole("sidefront", -1)),
              .back = SideId(keys.whole("sideback", -1)),
              .flags = keys.flags(kWallFlagNames),
              .tag = keys.whole("id", -1),
              .action = keys.action()};
    // A wall without a tag has the id -1, so an id of 0 says something.
    if (wall.tag == 0) keys.keep("id", std::int64_t{0});
    if (wall.tag == -1) wall.tag = 0;
    wall.extras = keys.rest();
    return wall;
}

Side sideFrom(Keys keys) {
    return {.sector = SectorId(keys.whole("sector", std::nullopt)),
            .upper = keys.texture("texturetop"),
            .middle = keys.texture("texturemiddle"),
            .lower = keys.texture("texturebottom"),
            .offsetX = keys.number("offsetx"),
            .offsetY = keys.number("offsety"),
            .extras = keys.rest()};
}

Sector sectorFrom(Keys keys) {
    const auto flat = [&](const std::string& which) {
        return Flat{keys.number("height" + which, 0, kHeightRange), keys.texture("texture" + which),
                    keys.plane(which + "plane_")};
    };
    return {.floor = flat("floor"),
            .ceiling = flat("ceiling"),
            .light = keys.whole("lightlevel", 160),
            .special = keys.whole("special"),
            .tag = keys.whole("id"),
            .extras = keys.rest()};
}

Object thingFrom(Keys keys) {
    return {
        .at = keys.point(),
        .height = keys.number("height", 0, kHeightRange),
        .angle = keys.number("angle"),
        .thing = Thing{keys.whole("type", std::nullopt), keys.flags(kThingFlagNames), keys.whole("id"), keys.action()},
        .extras = keys.rest()};
}

}  // namespace

Result<Level> readUdmf(std::string_view bytes) {
    return refusalsAsErrors([&] {
        Level level;
        Origin origin{.format = MapFormat::Udmf};
        parseUdmf(decodedText(bytes), [&](UdmfBlock& block) {
            Keys keys(block);
            if (block.kind == "vertex") {
                level.vertices.add({.at = keys.point(), .extras = keys.rest()});
            } else if (block.kind == "linedef") {
                level.walls.add(wallFrom(keys));
            } else if (block.kind == "sidedef") {
                level.sides.add(sideFrom(keys));
            } else if (block.kind == "sector") {
                level.sectors.add(sectorFrom(keys));
            } else if (block.kind == "thing") {
                level.objects.add(thingFrom(keys));
            } else if (block.kind.empty()) {
                origin.keys = keys.rest();
            } else {
                origin.blocks.push_back({Name(block.kind), keys.rest()});
            }
        });
        level.origin = std::move(origin);
        return level;
    });
}

}  // namespace merlon

#include <map>
#include <set>

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/references.h"
#include "core/formats/wad/binary_flags.h"
#include "core/formats/wad/binary_map.h"

namespace merlon {
namespace {

class BinaryWriter {
public:
    BinaryWriter(const Level& level, MapFormat format)
        : level_(level), format_(format), hexen_(format == MapFormat::Hexen), title_(hexen_ ? "Hexen" : "Doom") {}

    std::vector<Lump> lumps() {
        checkCounts();
        wallsOfSides_.resize(level_.sides.nextId().value);
        for (const auto& [id, wall] : level_.walls) {
            for (const SideId side : {wall.front, wall.back}) {
                if (side) wallsOfSides_[side.value] = id;
            }
        }
        return {{"THINGS", table("thing", level_.objects)},
                {"LINEDEFS", table("wall", level_.walls)},
                {"SIDEDEFS", table("side", level_.sides)},
                {"VERTEXES", table("vertex", level_.vertices)},
                {"SEGS", {}},
                {"SSECTORS", {}},
                {"NODES", {}},
                {"SECTORS", table("sector", level_.sectors)},
                {"REJECT", {}},
                {"BLOCKMAP", {}}};
    }

    void report(Losses& losses) const {
        const std::string format = "the " + title_ + " format ";
        for (const auto& [kind, lost] : lost_) {
            losses.push_back({format + "cannot hold these " + kind +
                                  " properties: " + listed({lost.names.begin(), lost.names.end()}, 24),
                              lost.items});
        }
        for (const auto& [what, items] : rounded_) {
            // Less than a unit matters only where walls and floors meet.
            const bool isSlight = what.starts_with("a side's") || what.starts_with("a thing's");
            losses.push_back(
                {format + "holds whole numbers only: rounded " + what + " " + counted(items.size(), "time"), items,
                 isSlight});
        }
        if (!longNames_.names.empty()) {
            losses.push_back({format + "cuts texture names to 8 bytes: " +
                                  listed({longNames_.names.begin(), longNames_.names.end()}),
                              longNames_.items});
        }
        std::vector<std::string> header;
        for (const Extra& extra : level_.origin->keys) header.push_back(extra.key.text());
        std::erase(header, "namespace");
        for (const ForeignBlock& block : level_.origin->blocks) header.push_back(block.kind.text());
        if (!header.empty()) losses.push_back({format + "cannot hold these map properties: " + listed(header)});
    }

private:
    /// What is lost, by name, and of which records.
    struct Lost {
        std::set<std::string> names;
        std::vector<Item> items;
    };

    void note(Lost& lost, const std::string& name) const {
        lost.names.insert(name);
        if (lost.items.empty() || lost.items.back() != item_) lost.items.push_back(item_);
    }

    template <class IdType>
    [[nodiscard]] Item itemFor(IdType id) const {
        return id;
    }
    /// A side stands for the wall that has it.
    [[nodiscard]] Item itemFor(SideId id) const { return wallsOfSides_[id.value]; }

    void checkCounts() const {
        constexpr std::size_t kMost = 65535;
        std::vector<std::string> excess;
        for (const auto& [count, what] : {std::pair(level_.vertices.size(), "vertices"),
                                          {level_.walls.size(), "walls"},
                                          {level_.sides.size(), "sides"},
                                          {level_.sectors.size(), "sectors"}}) {
            if (count > kMost) excess.push_back(std::to_string(count) + " " + what);
        }
        if (excess.empty()) return;
        throw Refusal("the level has " + listed(excess) + ", but the " + title_ + " format holds at most " +
                      std::to_string(kMost) + " of each; UDMF has no such limit");
    }

    template <class Rows>
    std::string table(const char* kind, const Rows& rows) {
        out_.clear();
        kind_ = kind;
        for (const auto& [id, record] : rows) {
            id_ = id.value;
            item_ = itemFor(id);
            write(record);
        }
        return out_;
    }

    template <class Number>
    void number(const char* what, double value) {
        const double whole = std::round(value);
        if (whole < std::numeric_limits<Number>::min() || whole > std::numeric_limits<Number>::max()) {
            throw Refusal(kind_ + " " + std::to_string(id_) + " has " + what + " " + numberText(value) +
                          ", outside the " + title_ + " format's range of " +
                          std::to_string(std::numeric_limits<Number>::min()) + " to " +
                          std::to_string(std::numeric_limits<Number>::max()));
        }
        if (whole != value) rounded_["a " + kind_ + "'s " + what].push_back(item_);
        appendBytes(out_, static_cast<Number>(whole));
    }
    void signedWord(const char* what, double value) { number<std::int16_t>(what, value); }
    /// Editors differ on whether such a word is signed, so both readings fit.
    void word(const char* what, int value) {
        number<std::uint16_t>(what, value < 0 && value >= -32768 ? value + 65536 : value);
    }

    void point(Point at) {
        signedWord("x", toUnits(at.x));
        signedWord("y", toUnits(at.y));
    }

    void texture(Name name) {
        if (name.text().size() > 8) note(longNames_, name.text());
        appendName(out_, name.empty() ? "-" : name.text());
    }

    void hexenAction(const Action& action) {
        const auto fits = [](int value) { return value >= 0 && value < 256; };
        lose(!fits(action.special), "special above 255");
        const bool argsFit = std::all_of(action.args.begin(), action.args.end(), fits);
        lose(!argsFit, "arguments above 255");
        appendBytes<std::uint8_t>(out_, fits(action.special) ? action.special : 0);
        for (const int arg : action.args) appendBytes<std::uint8_t>(out_, fits(arg) ? arg : 0);
    }

    void lose(bool lost, const std::string& what) {
        if (lost) note(lost_[kind_], what);
    }
    void lose(const Extras& extras) {
        for (const Extra& extra : extras) lose(/*lost=*/true, extra.key.text());
    }
    template <class Record>
    void flags(const Record& record) {
        std::vector<std::string> lost;
        word("flags", packFlags(record, format_, lost));
        for (const std::string& name : lost) lose(/*lost=*/true, name);
    }

    void write(const Vertex& vertex) {
        point(vertex.at);
        lose(vertex.extras);
    }

    void write(const Object& object) {
        if (hexen_) signedWord("tag", object.thing.value().tag);
        point(object.at);
        if (hexen_) signedWord("height", object.height);
        signedWord("angle", std::abs(object.angle) < 32768 ? object.angle : std::fmod(object.angle, 360));
        word("type", object.thingType());
        flags(object);
        if (hexen_) {
            hexenAction(object.thing.value().action);
            return;
        }
        lose(object.height != 0, "height");
        lose(object.thing.value().tag != 0, "tag");
        lose(object.thing.value().action != Action{}, "action");
    }

    void write(const Wall& wall) {
        word("vertex", vertexNumber_(wall.from));
        word("vertex", vertexNumber_(wall.to));
        flags(wall);
        const auto& args = wall.action.args;
        if (hexen_) {
            hexenAction(wall.action);
            lose(wall.tag != 0, "tag");
        } else {
            word("special", wall.action.special);
            word("tag", wall.tag != 0 ? wall.tag : args[0]);
            lose((args[1] | args[2] | args[3] | args[4]) != 0 || (wall.tag != 0 && args[0] != 0 && args[0] != wall.tag),
                 "arguments");
        }
        word("side", sideNumber_(wall.front));
        word("side", sideNumber_(wall.back));
    }

    void write(const Side& side) {
        signedWord("x offset", side.offsetX);
        signedWord("y offset", side.offsetY);
        for (const Name name : {side.upper, side.lower, side.middle}) texture(name);
        word("sector", sectorNumber_(side.sector));
        lose(side.extras);
    }

    void write(const Sector& sector) {
        signedWord("floor height", sector.floor.height);
        signedWord("ceiling height", sector.ceiling.height);
        texture(sector.floor.texture);
        texture(sector.ceiling.texture);
        signedWord("light", sector.light);
        word("special", sector.special);
        word("tag", sector.tag);
        lose(sector.floor.slope || sector.ceiling.slope, "slope");
        lose(sector.extras);
    }

    const Level& level_;
    MapFormat format_;
    bool hexen_;
    std::string title_;
    RecordNumbers<VertexId> vertexNumber_{level_.vertices};
    RecordNumbers<SideId> sideNumber_{level_.sides};
    RecordNumbers<SectorId> sectorNumber_{level_.sectors};

    std::string out_;
    std::string kind_;
    std::uint32_t id_ = 0;
    Item item_ = VertexId();
    std::vector<WallId> wallsOfSides_;
    std::map<std::string, Lost> lost_;
    std::map<std::string, std::vector<Item>> rounded_;
    Lost longNames_;
};

}  // namespace

Result<std::vector<Lump>> writeBinaryMap(const Level& level, MapFormat format, Losses& losses) {
    return refusalsAsErrors([&] {
        BinaryWriter writer(level, format);
        std::vector<Lump> lumps = writer.lumps();
        writer.report(losses);
        return lumps;
    });
}

}  // namespace merlon

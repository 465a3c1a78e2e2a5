#include "core/base/text.h"
#include "core/formats/references.h"
#include "core/formats/udmf/udmf.h"

namespace merlon {
namespace {

class UdmfWriter {
public:
    explicit UdmfWriter(const Level& level) : level_(level) {}

    std::string text() {
        const Origin& origin = *level_.origin;
        if (const Value* space = origin.keys.find("namespace")) put("namespace", udmfText(*space));
        extras(origin.keys);
        table("thing", level_.objects);
        table("vertex", level_.vertices);
        table("linedef", level_.walls);
        table("sidedef", level_.sides);
        table("sector", level_.sectors);
        for (const ForeignBlock& block : origin.blocks) {
            out_ += "\n" + block.kind.text() + "\n{\n";
            extras(block.keys);
            out_ += "}\n";
        }
        return std::move(out_);
    }

private:
    template <class Rows>
    void table(const std::string& kind, const Rows& rows) {
        std::size_t number = 0;
        for (const auto& [id, record] : rows) {
            out_ += "\n" + kind + " // " + std::to_string(number++) + "\n{\n";
            write(record);
            extras(record.extras);
            out_ += "}\n";
        }
    }

    void put(std::string_view key, std::string_view value) {
        out_.append(key).append(" = ").append(value).append(";\n");
        written_.emplace_back(key);
    }
    void number(std::string_view key, double value, std::optional<double> fallback = 0) {
        if (value != fallback) put(key, numberText(value));
    }
    void point(Point at) {
        for (const auto& [key, value] : {std::pair("x", at.x), {"y", at.y}}) {
            put(key, coordinateText(value) + (value % kUnit == 0 ? ".0" : ""));
        }
    }
    void texture(std::string_view key, Name name) {
        if (!name.empty()) put(key, udmfText(name.text()));
    }
    template <std::size_t Count>
    void flags(const std::array<std::string_view, Count>& names, std::uint32_t bits) {
        for (std::size_t i = 0; i < Count; ++i) {
            if (bits >> i & 1) put(names.at(i), "true");
        }
    }
    void action(const Action& action) {
        number("special", action.special);
        for (std::size_t i = 0; i < action.args.size(); ++i) number("arg" + std::to_string(i), action.args.at(i));
    }

    /// Ends a record. A field that was written has the last word over an extra of the same name.
    void extras(const Extras& extras) {
        const std::vector<std::string> fields = std::move(written_);
        for (const auto& [key, value] : extras) {
            if (std::find(fields.begin(), fields.end(), key.text()) == fields.end()) put(key.text(), udmfText(value));
        }
        written_.clear();
    }

    void write(const Vertex& vertex) { point(vertex.at); }

    void write(const Object& object) {
        number("id", object.thing.value().tag);
        point(object.at);
        if (object.height != 0) put("height", udmfText(object.height));
        number("angle", object.angle);
        number("type", object.thingType(), std::nullopt);
        flags(kThingFlagNames, object.thing.value().flags);
        action(object.thing.value().action);
    }

    void write(const Wall& wall) {
        number("id", wall.tag);
        number("v1", vertexNumber_(wall.from), std::nullopt);
        number("v2", vertexNumber_(wall.to), std::nullopt);
        number("sidefront", sideNumber_(wall.front), std::nullopt);
        number("sideback", sideNumber_(wall.back), -1);
        flags(kWallFlagNames, wall.flags);
        action(wall.action);
    }

    void write(const Side& side) {
        number("sector", sectorNumber_(side.sector), std::nullopt);
        number("offsetx", side.offsetX);
        number("offsety", side.offsetY);
        texture("texturetop", side.upper);
        texture("texturemiddle", side.middle);
        texture("texturebottom", side.lower);
    }

    void write(const Sector& sector) {
        for (const FlatKind kind : kFlatKinds) {
            const std::string which = kind == FlatKind::Floor ? "floor" : "ceiling";
            const Flat& flat = sector.flat(kind);
            number("height" + which, flat.height, std::nullopt);
            texture("texture" + which, flat.texture);
            // The key has no default.
            if (flat.texture.empty() && !sector.extras.find("texture" + which)) put("texture" + which, "\"-\"");
            if (!flat.slope) continue;
            const Plane& plane = *flat.slope;
            for (const auto& [letter, term] :
                 {std::pair('a', plane.a), {'b', plane.b}, {'c', plane.c}, {'d', plane.d}}) {
                put(which + "plane_" + letter, udmfText(term));
            }
        }
        number("lightlevel", sector.light, std::nullopt);
        number("special", sector.special);
        number("id", sector.tag);
    }

    const Level& level_;
    RecordNumbers<VertexId> vertexNumber_{level_.vertices};
    RecordNumbers<SideId> sideNumber_{level_.sides};
    RecordNumbers<SectorId> sectorNumber_{level_.sectors};
    std::string out_;
    std::vector<std::string> written_;
};

}  // namespace

std::string writeUdmf(const Level& level) { return UdmfWriter(level).text(); }

}  // namespace merlon

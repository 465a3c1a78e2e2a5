#include "core/operations/call.h"

#include <QDir>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/text.h"
#include "core/storage/files.h"
#include "core/topology/slabs.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

template <class Find>
auto eachPoint(const JsonField& at, const std::string& absence, const Find& find) {
    const bool several = at.isList() && !at.json().empty() && at.json()[0].is_array();
    using Found = typename std::invoke_result_t<Find, Point>::value_type;
    std::vector<Found> found;
    std::set<Found> seen;
    for (const Point point : several ? at.points() : std::vector{at.point()}) {
        const auto one = find(point);
        if (!one) throw Refusal("there is no " + absence + " " + pointText(point));
        if (seen.insert(*one).second) found.push_back(*one);
    }
    return found;
}

/// Of equals, the lowest id. `within` gives the ids in a box, in order.
template <class IdType, class Record, class Within>
std::optional<IdType> nearestIn(const Table<IdType, Record>& table, Point point, const Within& within) {
    const auto away = [&](IdType id) { return distance(table[id].at, point); };
    for (Fixed reach = kUnit; !table.empty(); reach *= 4) {
        const std::vector<IdType> ids = within(Box::around(point, reach));
        const auto nearest = std::ranges::min_element(ids, {}, away);
        // One in a corner of the box may be farther than one outside it.
        if (nearest != ids.end() && away(*nearest) <= toUnits(reach)) return *nearest;
    }
    return std::nullopt;
}

/// Or the control sector of the 3D floor there.
SectorId slabAt(const Topology& topology, const JsonField& place) {
    const std::vector<JsonField> xyz = place.list(3, 3);
    const Point point = pointAt(xyz[0].number(kCoordinateRange), xyz[1].number(kCoordinateRange));
    const double height = xyz[2].number(kHeightRange);
    const std::vector<SlabView> slabs = slabsIn(topology, sectorTouching(topology, point));
    // The latest, since a bridge may stand in water.
    for (auto slab = slabs.rbegin(); slab != slabs.rend(); ++slab) {
        if (slab->bottom.heightAt(point) <= height && height <= slab->top.heightAt(point)) return slab->body;
    }
    throw Refusal("there is no slab at " + pointText(point) + " at the height " + numberText(height));
}

}  // namespace

std::vector<SectorId> Call::sectors(const JsonField& at) const {
    const bool several = at.isList() && !at.json().empty() && at.json()[0].is_array();
    const std::vector<JsonField> places = several ? at.list() : std::vector{at};
    if (std::ranges::any_of(places,
                            [](const JsonField& place) { return place.isList() && place.json().size() == 3; })) {
        std::vector<Item> found;
        for (const JsonField& place : places)
            found.emplace_back(place.isList() && place.json().size() == 3 ? slabAt(topology, place)
                                                                          : sectors(place)[0]);
        return Selection(found).sectors();
    }
    return eachPoint(at, "sector at", [&](Point point) -> std::optional<SectorId> {
        if (const SectorId sector = sectorTouching(topology, point)) return sector;
        return std::nullopt;
    });
}

std::vector<WallSide> Call::sides(const JsonField& at) const {
    return eachPoint(at, "wall near", [&](Point point) -> std::optional<WallSide> {
        const WallSide side = nearestSide(topology, point);
        if (!side.wall) return std::nullopt;
        return level().side(side) ? side : side.other();
    });
}

std::vector<WallId> Call::walls(const JsonField& at) const {
    std::vector<Item> items;
    for (const WallSide side : sides(at)) items.emplace_back(side.wall);
    return Selection(items).walls();
}

std::vector<VertexId> Call::vertices(const JsonField& at) const {
    return eachPoint(at, "vertex near", [&](Point point) {
        return nearestIn(level().vertices, point, [&](const Box& box) { return level().verticesIn(box); });
    });
}

std::vector<ObjectId> Call::objects(const JsonField& at) const {
    if (at.json().is_string()) {
        std::vector<ObjectId> named;
        for (const auto& [id, object] : level().objects) {
            if (object.name.text() == at.text()) named.push_back(id);
        }
        if (named.empty()) throw Refusal("there is no object called " + at.text());
        return named;
    }
    return eachPoint(at, "object near", [&](Point point) {
        return nearestIn(level().objects, point, [&](const Box& box) { return topology.objectsIn(box); });
    });
}

Selection Call::selection() const {
    std::vector<Item> items;
    bool named = false;
    const auto take = [&](const auto& ids) {
        items.insert(items.end(), ids.begin(), ids.end());
        named = true;
    };
    if (const auto at = in.find("sectors")) take(sectors(*at));
    if (const auto at = in.find("walls")) take(walls(*at));
    if (const auto at = in.find("vertices")) take(vertices(*at));
    if (const auto at = in.find("objects")) take(objects(*at));
    if (const auto box = in.find("box")) {
        const Cargo cargo = cargoIn(topology, boxFrom(*box));
        take(cargo.vertices);
        take(cargo.objects);
    }
    if (!named) throw Refusal(R"(one of "box", "sectors", "walls", "vertices" and "objects" is needed)");
    return Selection(items);
}

std::vector<Item> Call::flats() const {
    static constexpr std::array<std::string_view, 4> kParts{"floor", "ceiling", "bottom", "top"};
    const auto part = in.find("part");
    std::vector<Item> items;
    for (const SectorId id : sectors(in["at"])) {
        const std::size_t usual = level().isSlab(id) ? 1 : 0;
        items.emplace_back(id, kFlatKinds.at(part ? part->choice(kParts) % 2 : usual));
    }
    return items;
}

std::vector<Item> Call::surfaces() const {
    static constexpr std::array<std::string_view, 8> kParts{"upper",   "middle", "lower",  "floor",
                                                            "ceiling", "walls",  "bottom", "top"};
    const auto part = in.find("part");
    if (part && kParts.at(part->choice(kParts)) == "walls") return wallSurfacesOf(level(), sectors(in["at"]));
    if (part && part->choice(kParts) >= kTiers.size()) return flats();
    std::vector<Item> items;
    for (const WallSide side : sides(in["at"])) {
        if (!level().side(side)) continue;
        for (const Item& item :
             part ? std::vector{Item(side, kTiers.at(part->choice(kParts)))} : surfacesOf(level(), side))
            items.push_back(item);
    }
    if (items.empty()) throw Refusal(R"(the wall shows no surface on that side; name one with "part")");
    return items;
}

Outdoors Call::outdoors() const {
    const auto as = in.find("as");
    return as ? static_cast<Outdoors>(as->choice(kOutdoorsNames)) : Outdoors::Building;
}

std::string Call::pathOf(const JsonField& name) const {
    if (!context.mayReadFiles) throw Refusal("files cannot be read here");
    const std::string given = name.text();
    const QDir folder = QFileInfo(QString::fromStdString(context.operationsFile)).dir();
    const QString beside = folder.filePath(QString::fromStdString(given));
    std::string path = absolutePath(QFileInfo::exists(beside) ? beside.toStdString() : given);
    if (context.trust && !given.empty()) context.trust->addNamed(path);
    return path;
}

void Call::warn(const std::string& path, const std::string& text) const {
    if (context.warnings) context.warnings->push_back({path, text});
}

std::string Call::File::extension() const { return extensionOf(path); }

Call::File Call::file(const JsonField& name) const {
    const std::string path = pathOf(name);
    return {path, orRefuse(readFile(path))};
}

Box boxFrom(const JsonField& field) {
    const std::vector<JsonField> edges = field.list(4, 4);
    return Box::of(pointAt(edges[0].number(), edges[1].number()), pointAt(edges[2].number(), edges[3].number()));
}

}  // namespace merlon

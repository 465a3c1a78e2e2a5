#include "core/formats/operations/call.h"

#include <nlohmann/json.hpp>

namespace merlon {
namespace {

template <class Find>
auto eachPoint(const Field& at, const std::string& absence, const Find& find) {
    const bool several = at.json().is_array() && !at.json().empty() && at.json()[0].is_array();
    std::vector<typename std::invoke_result_t<Find, Point>::value_type> found;
    for (const Point point : several ? at.points() : std::vector{at.point()}) {
        const auto one = find(point);
        if (!one) throw Refusal("there is no " + absence + " " + pointText(point));
        if (std::find(found.begin(), found.end(), *one) == found.end()) found.push_back(*one);
    }
    return found;
}

template <class IdType, class Record>
std::optional<IdType> nearestIn(const Table<IdType, Record>& table, Point point) {
    std::optional<IdType> best;
    for (const auto& [id, record] : table) {
        if (!best || distance(record.at, point) < distance(table[*best].at, point)) best = id;
    }
    return best;
}

}  // namespace

std::vector<SectorId> Call::sectors(const Field& at) const {
    return eachPoint(at, "sector at", [&](Point point) -> std::optional<SectorId> {
        // A point on an outer wall counts as inside.
        for (const Point nudge : {Point{}, {2, 1}, {2, -1}, {-1, -2}}) {
            if (const SectorId sector = topology.sectorAt(point + nudge)) return sector;
        }
        return std::nullopt;
    });
}

std::vector<WallSide> Call::sides(const Field& at) const {
    return eachPoint(at, "wall near", [&](Point point) -> std::optional<WallSide> {
        const WallSide side = nearestSide(topology, point);
        if (!side.wall) return std::nullopt;
        return level().side(side) ? side : side.other();
    });
}

std::vector<WallId> Call::walls(const Field& at) const {
    std::vector<Item> items;
    for (const WallSide side : sides(at)) items.emplace_back(side.wall);
    return Selection(items).walls();
}

std::vector<VertexId> Call::vertices(const Field& at) const {
    return eachPoint(at, "vertex near", [&](Point point) { return nearestIn(level().vertices, point); });
}

std::vector<ObjectId> Call::objects(const Field& at) const {
    return eachPoint(at, "object near", [&](Point point) { return nearestIn(level().objects, point); });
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
        const Cargo cargo = cargoIn(level(), boxFrom(*box));
        take(cargo.vertices);
        take(cargo.objects);
    }
    if (!named) throw Refusal(R"(one of "box", "sectors", "walls", "vertices" and "objects" is needed)");
    return Selection(items);
}

Box boxFrom(const Field& field) {
    const std::vector<Field> edges = field.list(4, 4);
    return Box::of(pointAt(edges[0].number(), edges[1].number()), pointAt(edges[2].number(), edges[3].number()));
}

}  // namespace merlon

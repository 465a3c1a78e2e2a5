#include "core/base/words.h"
#include "core/checks/clearance.h"
#include "core/checks/model_size.h"
#include "core/checks/problems.h"
#include "core/edit/build/properties.h"
#include "core/edit/kernel/erase.h"
#include "core/edit/kernel/repair.h"
#include "core/edit/kernel/wall_finishing.h"
#include "core/edit/objects/objects.h"
#include "core/edit/texture/texturing.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

using Kind = Problem::Kind;

Topology retextured(const Topology& before, const TextureLibrary& textures, const Selection& surfaces,
                    bool fromNeighbours) {
    const Level& level = before.level();
    std::unordered_map<Name, std::vector<Item>> batches;
    for (const Item& surface : surfaces) {
        Name texture =
            surface.flat() == FlatKind::Floor ? level.settings->floorTexture : level.settings->ceilingTexture;
        if (surface.isEdges()) texture = level.settings->wallTexture;
        if (const auto tier = surface.tier()) {
            texture = fromNeighbours ? fittingTexture(level, before.walls(), surface.side(), *tier)
                                     : level.settings->wallTexture;
            // A wall texture would shut an opening.
            if (tier == Tier::Middle && level.walls[surface.wall()].isOpening()) texture = {};
        }
        // An imported map's defaults are its commonest textures, and may be missing themselves.
        if (!texture.empty() && !textures.get(texture, TextureUse::Wall).problem().empty()) {
            texture = surface.tier() ? Settings().wallTexture : Settings().floorTexture;
        }
        batches[texture].push_back(surface);
    }
    Topology after = before;
    for (const auto& [texture, batch] : batches) after = paintSurfaces(after, batch, texture);
    return after;
}

Result<Topology> raiseCeiling(const Topology& before, SectorId id) {
    const Level& level = before.level();
    double overlap = 0;
    for (const WallSide side : sidesOf(level, {id})) {
        const auto height = [&](FlatKind kind) { return heightOf(before, id, kind, level.segment(side).from); };
        overlap = std::max(overlap, height(FlatKind::Floor) - height(FlatKind::Ceiling));
    }
    constexpr double kHeadroom = 64;
    return overlap > 0 ? raiseFlats(before, {Item(id, FlatKind::Ceiling)}, std::ceil(overlap) + kHeadroom) : before;
}

/// Near `at`, else in the largest face that has room.
std::optional<Point> freePlace(const Topology& topology, const Clearance& room, Object object, ObjectId id,
                               bool nearby) {
    if (const auto place = nearby ? room.nearestFreePlace(object, id) : std::nullopt) return place;
    std::vector<const Face*> faces;
    for (const auto& [number, face] : topology.faces()) {
        if (face->sector) faces.push_back(&*face);
    }
    std::stable_sort(faces.begin(), faces.end(), [](const Face* a, const Face* b) { return a->size() > b->size(); });
    faces.resize(std::min<std::size_t>(faces.size(), 16));
    for (const Face* face : faces) {
        const Point centre = face->rings[0]->box.centre();
        object.at = topology.sectorAt(centre) == face->sector ? centre : face->innerPoint();
        if (const auto place = room.nearestFreePlace(object, id)) return place;
    }
    return std::nullopt;
}

Result<Topology> standFree(const Topology& before, const Definitions& definitions, ObjectId id) {
    const Clearance room(before, definitions);
    Object object = id ? before.level().objects[id] : newThing(before.level(), kPlayerStart, {});
    if (id && room.troubleOf(object, id) == Clearance::Trouble::None) return before;
    const std::optional<Point> place = freePlace(before, room, object, id, bool(id));
    if (!place) return Error{tr("no sector has room for it")};
    object.at = *place;
    return id ? changeObjects(before, {id}, [&](Object& own) { own = object; }) : placeObject(before, object);
}

Result<Topology> fixed(const Topology& before, const Assets& assets, const Problem& problem) {
    if (problem.defect) return repairDefect(before, *problem.defect);
    const Selection items = Selection(problem.items).existingIn(before.level());
    if (problem.fix.empty() || (items.empty() && !problem.items.empty())) return before;
    switch (problem.kind) {
        case Kind::FloorAboveCeiling:
            return raiseCeiling(before, items.sectors()[0]);
        case Kind::MissingTexture:
        case Kind::MisusedTexture:
        case Kind::UnknownTexture:
            return retextured(before, assets.textures, items, problem.kind == Kind::MissingTexture);
        case Kind::NoPlayerStart:
            return before.level().playerStart() ? before : standFree(before, assets.definitions, {});
        case Kind::ThingOutside:
        case Kind::ThingStuck:
            return standFree(before, assets.definitions, items.objects()[0]);
        case Kind::ActionWithoutTarget:
            return changeWalls(before, items.walls(), [](Wall& wall) { wall.action.special = 0; });
        case Kind::ModelSize:
            return rescaleModels(before, assets, items.objects());
        case Kind::UnusedVertex:
            break;
        default:
            return deleteSelection(before, items);
    }
    Level level = before.level();
    const VertexId vertex = items.vertices()[0];
    const std::vector<WallId> walls = before.walls().endingAt(level.vertices[vertex].at);
    const auto uses = [&](WallId wall) { return level.walls[wall].from == vertex || level.walls[wall].to == vertex; };
    if (std::none_of(walls.begin(), walls.end(), uses)) level.vertices.erase(vertex);
    return before.updated(std::move(level));
}

}  // namespace

Result<Topology> fixProblems(const Topology& before, const Assets& assets, const std::vector<Problem>& problems) {
    Result<Topology> after = before;
    for (const Problem& problem : problems) {
        if (after) after = fixed(*after, assets, problem);
    }
    return after;
}

}  // namespace merlon

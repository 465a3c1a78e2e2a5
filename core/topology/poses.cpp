#include "core/topology/poses.h"

#include "core/base/rounding.h"
#include "core/terrain/sampling.h"
#include "core/topology/slabs.h"

namespace merlon {

double heightOf(const Topology& topology, SectorId sector, FlatKind kind, Point point) {
    const Terrain* ground = kind == FlatKind::Floor ? topology.groundOf(sector) : nullptr;
    return ground ? heightAt(*ground, point) + topology.level().sectors[sector].floor.height
                  : topology.plane(sector, kind).heightAt(point);
}

double groundUnder(const Topology& topology, Point point) {
    const SectorId sector = topology.sectorAt(point);
    return sector ? heightOf(topology, sector, FlatKind::Floor, point) : 0;
}

double groundUnder(const Topology& topology, const Object& object) {
    constexpr double kStep = 24;
    const Level& level = topology.level();
    const SectorId sector = level.isSlab(object.storey) ? topology.sectorAt(object.at) : SectorId();
    if (!sector) return groundUnder(topology, object.at);
    const double top = topology.plane(object.storey, FlatKind::Ceiling).heightAt(object.at);
    if (std::ranges::count(*level.sectors[sector].slabs, object.storey) > 0) return top;
    const std::optional<Span> span = spanUnder(topology, object.at, top + kStep);
    return span ? span->floor : groundUnder(topology, object.at);
}

void standAt(const Topology& topology, Object& object, double height) {
    // A model that is seated on a slope has its origin a little under that.
    constexpr double kSunk = 8;
    const std::optional<Span> span = spanUnder(topology, object.at, height + kSunk);
    // On one of ZDoom's 3D floors it keeps to ZDoom's way, which counts from the sector's floor.
    object.storey = span && topology.level().isSlab(span->slab) ? span->slab : SectorId();
    object.height = tidy(height - groundUnder(topology, object));
}

std::optional<Item> floorCarrying(const Topology& topology, ObjectId id) {
    const Level& level = topology.level();
    while (level.objects[id].parent) id = level.objects[id].parent;
    if (level.isSlab(level.objects[id].storey)) return Item(level.objects[id].storey, FlatKind::Ceiling);
    const SectorId sector = topology.sectorAt(level.objects[id].at);
    return sector ? std::optional(Item(sector, FlatKind::Floor)) : std::nullopt;
}

Pose poseOf(const Topology& topology, ObjectId id) {
    const Object& object = topology.level().objects[id];
    const Object* root = &object;
    double height = object.height;
    while (root->parent) {
        root = &topology.level().objects[root->parent];
        height += root->height;
    }
    return {lifted(object.at, height + groundUnder(topology, *root)),
            rotationOf({object.angle, object.pitch, object.roll}),
            {object.scale[0], object.scale[1], object.scale[2]}};
}

}  // namespace merlon

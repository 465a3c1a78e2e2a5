#include "core/topology/poses.h"

#include "core/terrain/sampling.h"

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

Pose poseOf(const Topology& topology, ObjectId id) {
    const Object& object = topology.level().objects[id];
    const Object* root = &object;
    double height = object.height;
    while (root->parent) {
        root = &topology.level().objects[root->parent];
        height += root->height;
    }
    return {lifted(object.at, height + groundUnder(topology, root->at)),
            rotationOf({object.angle, object.pitch, object.roll}),
            {object.scale[0], object.scale[1], object.scale[2]}};
}

}  // namespace merlon

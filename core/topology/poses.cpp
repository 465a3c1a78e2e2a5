#include "core/topology/poses.h"

#include "core/terrain/sampling.h"

namespace merlon {

double heightOf(const Topology& topology, const Slopes& slopes, SectorId sector, FlatKind kind, Point point) {
    const Terrain* ground = kind == FlatKind::Floor ? topology.groundOf(sector) : nullptr;
    return ground ? heightAt(*ground, point) + topology.level().sectors[sector].floor.height
                  : slopes.plane(topology.level(), sector, kind).heightAt(point);
}

double groundUnder(const Topology& topology, const Slopes& slopes, Point point) {
    const SectorId sector = topology.sectorAt(point);
    return sector ? heightOf(topology, slopes, sector, FlatKind::Floor, point) : 0;
}

Pose poseOf(const Topology& topology, const Slopes& slopes, ObjectId id) {
    const Object& object = topology.level().objects[id];
    const Object* root = &object;
    double height = object.height;
    while (root->parent) {
        root = &topology.level().objects[root->parent];
        height += root->height;
    }
    return {lifted(object.at, height + groundUnder(topology, slopes, root->at)),
            rotationOf({object.angle, object.pitch, object.roll}),
            {object.scale[0], object.scale[1], object.scale[2]}};
}

}  // namespace merlon

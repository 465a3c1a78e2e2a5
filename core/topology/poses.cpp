#include "core/topology/poses.h"

namespace merlon {

double groundUnder(const Topology& topology, const Slopes& slopes, Point point) {
    const SectorId sector = topology.sectorAt(point);
    return sector ? slopes.plane(topology.level(), sector, FlatKind::Floor).heightAt(point) : 0;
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

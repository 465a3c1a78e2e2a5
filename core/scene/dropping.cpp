#include "core/scene/dropping.h"

#include <numbers>

#include "core/base/sorted.h"
#include "core/topology/poses.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// For an object that has dropped to that pose. Most stay so.
Pose seatedOnFloor(const Scene& scene, ObjectId id, const Pose& pose) {
    const Topology& topology = scene.topology();
    const Object& object = topology.level().objects[id];
    const Prop* prop = scene.props().find(id);
    const SectorId sector = topology.sectorAt(object.at);
    if (!prop || !sector || !object.component(component::kModel) || object.component(component::kTile)) return pose;
    const std::optional<Span> span = spanUnder(topology, object.at, pose.position.z() + 1);
    const auto floorAt = [&](Point point) {
        return span && span->slab ? heightOf(topology, span->slab, FlatKind::Ceiling, point)
                                  : heightOf(topology, sector, FlatKind::Floor, point);
    };
    const double foot = pose.toWorld(Vector3(0, 0, prop->mesh->bounds.low[2])).z();
    const double reach = std::max(1.0, prop->mesh->bounds.longestSide() * pose.scale.maxCoeff() / 4);
    const auto riseAlong = [&](Point way) {
        return (floorAt(object.at + way) - floorAt(object.at - way)) / (2 * reach);
    };
    const Vector3 normal = Vector3(-riseAlong(pointAt(reach, 0)), -riseAlong(pointAt(0, reach)), 1).normalized();
    const bool leans = leansOnSlopes(*prop->mesh, pose.scale);
    const bool restsOnAnother = foot > floorAt(object.at) + 2 * reach * normal.head<2>().norm() + 1;
    if (normal.z() > 0.9999 || restsOnAnother || pose.rotation(2, 2) < (leans ? 0.6 : 0.99)) return pose;
    return seatedOn(*prop->mesh, pose, normal, floorAt(object.at), leans);
}

}  // namespace

bool leansOnSlopes(const ModelMesh& mesh, const Vector3& scale) {
    constexpr double kLargest = 128;
    const Vector3 size = (vectorOf(mesh.bounds.high) - vectorOf(mesh.bounds.low)).cwiseProduct(scale);
    return size.z() <= 1.1 * size.head<2>().maxCoeff() && size.maxCoeff() <= kLargest;
}

Pose seatedOn(const ModelMesh& mesh, Pose pose, const Vector3& normal, double height, bool leans) {
    const Vector3 axis = crossed(pose.rotation.col(2), normal);
    if (leans && axis.norm() > 1e-6)
        pose.rotation = rotationAbout(axis.normalized(), std::atan2(axis.norm(), normal.dot(pose.rotation.col(2))) *
                                                             180 / std::numbers::pi) *
                        pose.rotation;
    // The foot is the lowest twentieth, and not a tree's whole crown.
    const double sole = mesh.bounds.low[2];
    const double ankle = sole + (mesh.bounds.high[2] - sole) / 20;
    std::optional<double> widestGap;
    for (const ModelVertex& vertex : mesh.vertices) {
        if (vertex.position[2] > ankle) continue;
        const double gap =
            normal.dot(pose.toWorld(Vector3(vertex.position[0], vertex.position[1], sole)) - pose.position) /
            normal.z();
        widestGap = std::max(gap, widestGap.value_or(gap));
    }
    pose.position.z() = std::round((height - widestGap.value_or(0)) * 1024) / 1024;
    return pose;
}

double dropOf(const Scene& scene, ObjectId object, const std::vector<ObjectId>& moving) {
    const Prop* prop = scene.props().find(object);
    if (!prop) return 0;
    double foot = prop->hasModel() ? std::numeric_limits<double>::infinity() : prop->pose.position.z();
    for (const ModelVertex& vertex :
         prop->hasModel() ? std::span(prop->mesh->vertices) : std::span<const ModelVertex>()) {
        foot = std::min(foot, prop->pose.toWorld(vectorOf(vertex.position)).z());
    }
    const Vector3 middle = centreOf(prop->bounds);
    const bool floored = bool(scene.topology().sectorAt(planPoint(middle)));
    const std::optional<Span> span = spanUnder(scene.topology(), planPoint(middle), middle.z());
    const double floor = span ? span->floor : groundUnder(scene.topology(), planPoint(middle));
    const auto isBase = [&](const Prop& other) { return other.hasModel() && !containsSorted(moving, other.id); };
    const std::optional<Hit> hit = scene.props().pick({middle, {0, 0, -1}}, 4 * kHeightRange, isBase);
    const double rest = [&]() -> double {
        if (!hit) return floor;
        return floored ? std::max(floor, middle.z() - hit->distance) : middle.z() - hit->distance;
    }();
    return foot - rest;
}

std::vector<std::pair<ObjectId, Pose>> droppedPoses(const Scene& scene, const std::vector<ObjectId>& objects) {
    const std::vector<ObjectId> moving = scene.topology().level().withDescendants(objects);
    std::vector<std::pair<ObjectId, Pose>> poses;
    for (const ObjectId id : objects) {
        Pose pose = poseOf(scene.topology(), id);
        pose.position.z() -= std::round(dropOf(scene, id, moving) * 1024) / 1024;
        poses.emplace_back(id, seatedOnFloor(scene, id, pose));
    }
    return poses;
}

bool isGroundPiece(const ModelMesh& mesh) {
    const Vector3 size = vectorOf(mesh.bounds.high) - vectorOf(mesh.bounds.low);
    return size.z() <= 0.3 * std::min(size.x(), size.y());
}

}  // namespace merlon

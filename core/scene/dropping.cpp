#include "core/scene/dropping.h"

#include "core/base/sorted.h"
#include "core/topology/poses.h"

namespace merlon {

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
    const double floor = groundUnder(scene.topology(), planPoint(middle));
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
        poses.emplace_back(id, pose);
    }
    return poses;
}

bool isGroundPiece(const ModelMesh& mesh) {
    const Vector3 size = vectorOf(mesh.bounds.high) - vectorOf(mesh.bounds.low);
    return size.z() <= 0.3 * std::min(size.x(), size.y());
}

}  // namespace merlon

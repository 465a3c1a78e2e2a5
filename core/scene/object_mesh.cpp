#include <Eigen/Geometry>
#include <numbers>

#include "core/scene/meshing.h"

namespace merlon {

double MeshSource::baseOf(const Object& object) const {
    const SectorId sector = topology.sectorAt(object.at);
    if (!sector) return object.height;
    const ThingType& type = assets.definitions.thing(object.thing.type);
    if (type.hangs) return plane(sector, FlatKind::Ceiling).heightAt(object.at) - type.height - object.height;
    return plane(sector, FlatKind::Floor).heightAt(object.at) + object.height;
}

// A gem: a narrow foot, a girdle that is drawn out to a point in front, and a tip.
Mesh objectMesh(const MeshSource& source, ObjectId id) {
    const Object& object = source.level().objects[id];
    const ThingType& type = source.assets.definitions.thing(object.thing.type);
    // Half its real size, so that a crowd of things leaves the level in sight.
    const auto height = static_cast<float>(std::max(12.0, type.height / 2));
    const auto radius = static_cast<float>(std::min(type.radius, type.height) * 0.35);
    const Eigen::Affine3f place =
        Eigen::Translation3f(
            Eigen::Vector3d(toUnits(object.at.x), toUnits(object.at.y), source.baseOf(object)).cast<float>()) *
        Eigen::AngleAxisf(static_cast<float>(std::fmod(object.angle, 360) * std::numbers::pi / 180),
                          Eigen::Vector3f::UnitZ());
    const float waist = height * 0.7F;
    const std::array<Eigen::Vector3f, 4> girdle{
        {{radius * 1.7F, 0, waist}, {0, radius, waist}, {-radius * 0.7F, 0, waist}, {0, -radius, waist}}};

    Mesh mesh;
    const auto facet = [&](const Eigen::Vector3f& a, const Eigen::Vector3f& b, const Eigen::Vector3f& c) {
        for (const Eigen::Vector3f& corner : {place * a, place * b, place * c}) {
            mesh.vertices.push_back({{corner.x(), corner.y(), corner.z()}, 0, 0});
        }
        const Eigen::Vector3f normal = place.linear() * (b - a).cross(c - a).normalized();
        mesh.closeFan({.item = id,
                       .look = Patch::Look::Marker,
                       .colour = type.colour,
                       .normal = {normal.x(), normal.y(), normal.z()}});
    };
    for (std::size_t i = 0; i < girdle.size(); ++i) {
        const Eigen::Vector3f& next = girdle.at((i + 1) % girdle.size());
        facet(girdle.at(i), next, {0, 0, height});
        facet(next, girdle.at(i), {0, 0, 0});
    }
    return mesh;
}

}  // namespace merlon

#include "core/export/model/glb_lights.h"

#include <numbers>

#include "core/export/model/batches.h"
#include "core/render/lighting.h"

namespace merlon {
namespace {

tinygltf::Node& addLightNode(tinygltf::Model& model, tinygltf::Scene& root, tinygltf::Light light, const Shade& colour,
                             double strength) {
    // glTF's colours are linear and at most 1.
    const float peak = std::max(colour.maxCoeff(), 1e-6F);
    for (const float channel : colour) light.color.push_back(std::pow(channel / peak, 2.2));
    light.intensity = strength * peak;
    tinygltf::Node node;
    node.name = light.name;
    node.extensions["KHR_lights_punctual"] =
        tinygltf::Value(tinygltf::Value::Object{{"light", tinygltf::Value(append(model.lights, std::move(light)))}});
    root.nodes.push_back(append(model.nodes, std::move(node)));
    return model.nodes.back();
}

/// A light shines down its own -z, so this is the shortest turn that takes +z to where the light comes from.
std::vector<double> turnFrom(const Vector3& source) {
    const Eigen::Vector4d turn(-source.z(), source.x(), 0, 1 - source.y());
    const Eigen::Vector4d unit = turn.norm() < 1e-6 ? Eigen::Vector4d::UnitY() : turn.normalized();
    return {unit.begin(), unit.end()};
}

}  // namespace

// An illuminance of π, times the factor, shows a surface in its own colour. A lamp is made as bright as ours at half
// its range.
void addLights(tinygltf::Model& model, tinygltf::Scene& root, const Scene& scene, double unitsPerMetre, double factor) {
    for (const auto& [id, prop] : scene.props().all()) {
        if (!prop.light || !isOnAtRest(prop.light->style)) continue;
        const PointLight& lamp = *prop.light;
        // glTF's widest cone is a half space.
        const bool isSpot = lamp.edge > -1e-3F;
        tinygltf::Light light;
        light.name = "Light #" + std::to_string(id.value);
        light.type = isSpot ? "spot" : "point";
        light.range = lamp.range / unitsPerMetre;
        light.spot.outerConeAngle = std::acos(std::max(1e-3F, lamp.edge));
        light.spot.innerConeAngle = std::acos((1 + lamp.edge) / 2);
        tinygltf::Node& node = addLightNode(model, root, light, Shade(lamp.colour.data()),
                                            factor * std::numbers::pi * light.range * light.range / 16);
        const Float3 place = toModelAxes(lamp.position, unitsPerMetre);
        node.translation.assign(place.begin(), place.end());
        if (isSpot) node.rotation = turnFrom(-vectorOf(lamp.direction));
    }
    const Atmosphere air(scene.topology().level(), *scene.assets());
    if (air.sun.maxCoeff() <= 0) return;
    tinygltf::Light sun;
    sun.name = "Sun";
    sun.type = "directional";
    addLightNode(model, root, sun, air.sun, factor * std::numbers::pi).rotation = turnFrom(air.toSun);
}

}  // namespace merlon

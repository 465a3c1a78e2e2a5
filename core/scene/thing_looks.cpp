#include "core/scene/thing_looks.h"

#include <algorithm>

namespace merlon {

Vector3 scaleOf(const ThingType& type, const Object& thing) {
    const auto factor = [&](std::string_view key, double fallback) {
        const double own = thing.extras.number(key, thing.extras.number("scale"));
        return std::clamp(std::abs(own != 0 ? own : fallback), 1e-3, 1e3);
    };
    return {factor("scalex", type.scaleX), factor("scalex", type.scaleX), factor("scaley", type.scaleY)};
}

ModelMeshPtr meshOf(const ThingModel& model, const Assets& assets) {
    const Name skin(model.skin);
    const ModelMeshPtr mesh = assets.models.mesh(
        {.file = std::string(kInResources) + model.file,
         .unit = 1,
         .texture = assets.textures.contains(skin) ? &assets.textures.get(skin, TextureUse::Wall) : nullptr});
    return mesh->problem.empty() ? mesh : nullptr;
}

Pose poseWith(const ThingModel& model, const ThingType& type, const Object& thing, const Pose& pose) {
    // GZDoom draws the level this much taller than it is, and squashes models to make up for that.
    constexpr double kPixelStretch = 1.2;
    const Vector3 size = scaleOf(type, thing).cwiseProduct(Vector3(1, 1, 1 / kPixelStretch));
    Pose placed{pose.position, pose.rotation * rotationOf({model.turn}), pose.scale.cwiseProduct(size)};
    placed.position = placed.toWorld(Vector3(model.offset.data()));
    placed.scale = placed.scale.cwiseProduct(Vector3(model.scale.data()).cwiseAbs().cwiseMax(1e-6).cwiseMin(1e4));
    return placed;
}

std::optional<PointLight> lightOf(const ThingType& type, const Object& thing, const Vector3& place, int sectorLight) {
    using Role = ThingType::Role;
    if (type.role != Role::Light && type.role != Role::DarkLight && type.role != Role::SectorLight) return std::nullopt;
    const ActionArguments& args = thing.thing.value().action.args;
    // A sector's light counts in eighths of the argument, and once where that is 0.
    const double radius = type.role == Role::SectorLight ? sectorLight * (args[3] == 0 ? 1 : args[3] / 8.0) : args[3];
    if (radius < 1) return std::nullopt;
    const Colour colour = colourOfArguments(args);
    const auto part = [&](unsigned channel) {
        return static_cast<float>(channel) / (type.role == Role::DarkLight ? -255.0F : 255.0F);
    };
    return PointLight{floatsOf(place),
                      static_cast<float>(2 * std::min(radius, 32768.0)),
                      {part(redOf(colour)), part(greenOf(colour)), part(blueOf(colour))}};
}

}  // namespace merlon

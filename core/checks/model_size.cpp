#include "core/checks/model_size.h"

#include "core/edit/objects/objects.h"
#include "core/scene/props.h"

namespace merlon {

std::optional<double> betterUnitFor(const Object& object, const Assets& assets) {
    constexpr double kPlayer = 56;
    const Extras* model = object.component(component::kModel);
    if (!model || model->find(property::kUnit) || object.scale != Object().scale || lookOf(*model, assets).isScripted())
        return std::nullopt;
    const ModelMeshPtr mesh = assets.models.mesh(lookOf(*model, assets));
    const double size = mesh->bounds.longestSide();
    if (size <= 0 || (size >= kPlayer / 20 && size <= kPlayer * 20)) return std::nullopt;
    return std::clamp(mesh->look.unit * std::pow(10, std::round(std::log10(kPlayer / size))), 1e-6, 1e6);
}

Result<Topology> rescaleModels(const Topology& before, const Assets& assets, const std::vector<ObjectId>& objects) {
    return changeObjects(before, objects, [&](Object& object) {
        const std::optional<double> unit = betterUnitFor(object, assets);
        if (!unit) return;
        Extras model = *object.component(component::kModel);
        model.set(property::kUnit, *unit);
        object.setComponent(component::kModel, model);
    });
}

}  // namespace merlon

#include "core/editor/commands/light_commands.h"

#include "core/base/words.h"
#include "core/edit/light/light_sectors.h"

namespace merlon {

void applyLightPreset(Workspace& workspace, const LightPreset& preset) {
    workspace.tools.apply(preset.label,
                          [&](const Topology& before) -> Result<Topology> { return withLightPreset(before, preset); });
}

void castLightIntoSectors(Workspace& workspace) {
    const std::vector<ObjectId> objects = workspace.document.targets().objects();
    if (objects.empty() && !workspace.tools.pointerInView())
        return workspace.say(tr("Select a lamp, or point at where the light is to be."));
    const Vector3 pointer = workspace.tools.pointer().position.array().round();
    workspace.tools.apply(tr("Cast light"), [&](const Topology& before) {
        Result<Topology> after = objects.empty() ? castLight(before, {planPoint(pointer)})
                                                 : castLights(before, objects, workspace.view.assets().definitions);
        for (const ObjectId id : objects) {
            const Object& object = before.level().objects[id];
            if (after && !object.component(component::kLight)) after = castLight(*after, {object.at});
        }
        return after;
    });
}

}  // namespace merlon

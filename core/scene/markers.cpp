#include "core/scene/markers.h"

namespace merlon {

Marker markerOf(const Object& object, const Definitions& definitions) {
    using Role = ThingType::Role;
    constexpr Colour kPlain = rgb(170, 170, 180);
    if (const Extras* trigger = object.component(component::kTrigger)) {
        const std::string does = definitions.properties(component::kTrigger, *trigger).text(property::kDoes);
        if (does == "exit") return {"exit", rgb(102, 214, 154)};
        if (does == "checkpoint") return {"flag", rgb(102, 214, 154)};
        if (does == "open") return {"wire", rgb(240, 160, 90)};
        return does == "teleport" ? Marker{"teleporter", rgb(88, 200, 220)} : Marker{"message", rgb(236, 226, 130)};
    }
    if (object.component(component::kScript)) return {"script", rgb(190, 150, 250)};
    if (const Extras* light = object.component(component::kLight))
        return {"bright", definitions.properties(component::kLight, *light).colour(property::kColour)};
    if (object.component(component::kSound)) return {"sound", rgb(120, 200, 250)};
    if (object.component(component::kWaypoint)) return {"path", rgb(110, 226, 190)};
    if (object.component(component::kModel)) return {"solid", kPlain};
    if (object.component(component::kSprite) || object.isTracing()) return {"picture", kPlain};
    if (!object.thing) return {"outliner", kPlain};
    const ThingType& type = definitions.thing(object.thing->type);
    if (type.isStart()) return {"start", type.colour};
    if (type.role == Role::Destination) return {"teleporter", type.colour};
    const bool isLight = type.role == Role::Light || type.role == Role::DarkLight || type.role == Role::SectorLight;
    return isLight ? Marker{"bright", colourOfArguments(object.thing->action.args)} : Marker{"", type.colour};
}

}  // namespace merlon

#include "core/export/wad/doom_lights.h"

#include <algorithm>
#include <cmath>

#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"

namespace merlon {

bool hasLights(const Level& level) {
    for (const auto& [id, object] : level.objects) {
        if (object.component(component::kLight)) return true;
    }
    return false;
}

Level withDoomLights(const Level& level, const Definitions& definitions, Losses& losses) {
    const Topology topology(level);
    Level lowered = level;
    std::vector<Item> dimmed;
    for (const auto& [id, object] : level.objects) {
        if (!object.component(component::kLight)) continue;
        const Properties values = definitions.properties(component::kLight, *object.component(component::kLight));
        const Colour colour = values.colour(property::kColour);
        const double strength = values.number(property::kStrength);
        const double brightest = std::max({redOf(colour), greenOf(colour), blueOf(colour), 1U});
        // The colour keeps its hue when it cannot keep its strength.
        const double factor = std::min(strength, 255 / brightest);
        if (factor < strength) dimmed.emplace_back(id);
        const auto part = [&](unsigned channel) { return static_cast<int>(std::lround(channel * factor)); };

        const Vector3 place = poseOf(topology, id).toWorld(Vector3(0, 0, values.number(property::kLift)));
        Object thing = newThing(level, definitions.game.light, rounded(planPoint(place), kUnit));
        thing.height = std::round(place.z() - groundUnder(topology, thing.at));
        // GZDoom's light reaches twice as far as its argument says.
        thing.thing->action.args = {part(redOf(colour)), part(greenOf(colour)), part(blueOf(colour)),
                                    static_cast<int>(std::ceil(values.number(property::kRange) / 2))};
        lowered.objects.add(std::move(thing));
        lowered.objects.edit(id).setComponent(component::kLight, std::nullopt);
        if (!object.thing && lowered.objects[id].components->empty() && level.withDescendants({id}).size() == 1)
            lowered.objects.erase(id);
    }
    if (!dimmed.empty())
        losses.push_back({tr("GZDoom's lights are no stronger than 1 (%1)", counted(dimmed.size(), "light")), dimmed});
    return lowered;
}

}  // namespace merlon

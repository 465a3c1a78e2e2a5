#include "core/compile/screens.h"

#include <map>

#include "core/compile/light/sheets.h"
#include "core/compile/screen_shapes.h"

namespace merlon {

using sim::Scenery;

void ScreenAdder::note(const Prop& prop) {
    const std::optional<bake::Body> body = bake::bodyOf(prop);
    if (!body) return;
    noted_.emplace_back(
        prop.mesh, Scenery::Screen{.prop = static_cast<std::int32_t>(scenery_.props.size()) - 1,
                                   .lamp = body->isLarge() ? sim::kNone : static_cast<std::int32_t>(prop.id.value)});
}

void ScreenAdder::finish() {
    if (std::ranges::all_of(scenery_.lamps, [](const Scenery::Lamp& lamp) { return lamp.owner == sim::kNone; })) return;
    ShapeAdder shapes(scenery_.screenShapes);
    std::map<ModelMeshPtr, std::int32_t> roots;
    for (const auto& [mesh, screen] : noted_) {
        if (!roots.contains(mesh)) roots[mesh] = shapes.add(*mesh);
        if (roots[mesh] != sim::kNone) scenery_.screens.push_back({screen.prop, screen.lamp, roots[mesh]});
    }
}

}  // namespace merlon

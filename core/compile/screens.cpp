#include "core/compile/screens.h"

#include <map>

#include "core/compile/light/sheets.h"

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
    std::map<ModelMeshPtr, Scenery::Screen> shapes;
    for (const auto& [mesh, screen] : noted_) {
        const auto [shape, isNew] = shapes.try_emplace(mesh);
        if (isNew) shape->second = shapeOf(*mesh);
        if (shape->second.indices.count > 0)
            scenery_.screens.push_back({screen.prop, screen.lamp, shape->second.corners, shape->second.indices});
    }
}

Scenery::Screen ScreenAdder::shapeOf(const ModelMesh& mesh) {
    Scenery::Screen shape{.corners = {static_cast<std::int32_t>(scenery_.screenCorners.size())},
                          .indices = {static_cast<std::int32_t>(scenery_.screenIndices.size())}};
    std::map<Float3, std::uint32_t> numbers;
    for (const ModelMesh::Part& part : mesh.parts) {
        if (part.opacity < 1 || (part.masked && part.shown && part.shown->hasHoles())) continue;
        for (const std::uint32_t index : std::span(mesh.indices).subspan(part.firstIndex, part.indexCount)) {
            const auto [corner, isNew] = numbers.try_emplace(mesh.vertices[index].position, numbers.size());
            if (isNew) scenery_.screenCorners.push_back(corner->first);
            scenery_.screenIndices.push_back(corner->second);
            ++shape.indices.count;
        }
    }
    shape.corners.count = static_cast<std::int32_t>(numbers.size());
    return shape;
}

}  // namespace merlon

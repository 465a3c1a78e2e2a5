#pragma once

#include <map>

#include "core/assets/model_mesh.h"
#include "core/sim/screen_shapes.h"

namespace merlon {

/// Turns models into the shapes that stop the light of moving lamps.
class ShapeAdder {
public:
    explicit ShapeAdder(sim::ScreenShapes& shapes) : shapes_(shapes) {}

    /// Returns the root of its shape; none for a model that is translucent all over.
    std::int32_t add(const ModelMesh& mesh);
    /// Builds a tree over the triangles from that one on, which it puts in another order. Returns its root.
    std::int32_t addTreeFrom(std::int32_t firstTriangle);

private:
    std::int32_t stencilOf(const Texture& texture);
    void fillNode(std::int32_t node, sim::Run triangles);

    sim::ScreenShapes& shapes_;
    std::map<const Texture*, std::int32_t> stencils_;
};

}  // namespace merlon

#include "core/compile/screen_shapes.h"

#include <span>

#include "core/base/checkpoints.h"

namespace merlon {
namespace {

using sim::ScreenShapes;

/// How much of a texture's coordinate its stencil covers. A mirrored texture repeats only every second time.
float periodOf(const Texture& texture, std::size_t axis) { return texture.wrap()[axis] == Wrap::Mirror ? 2 : 1; }

}  // namespace

std::int32_t ShapeAdder::add(const ModelMesh& mesh) {
    const auto first = static_cast<std::int32_t>(shapes_.triangles.size());
    std::map<std::pair<Float3, std::array<float, 2>>, std::int32_t> numbers;
    for (const ModelMesh::Part& part : mesh.parts) {
        if (part.opacity < 1) continue;
        const Texture* holed = part.masked && part.shown && part.shown->hasHoles() ? part.shown : nullptr;
        const auto numberOf = [&](std::size_t place) {
            const ModelVertex& vertex = mesh.vertices[mesh.indices[part.firstIndex + place]];
            ScreenShapes::Corner corner{vertex.position};
            if (holed) corner.coordinates = {vertex.u / periodOf(*holed, 0), vertex.v / periodOf(*holed, 1)};
            const auto [known, isNew] =
                numbers.try_emplace({corner.position, corner.coordinates}, shapes_.corners.size());
            if (isNew) shapes_.corners.push_back(corner);
            return known->second;
        };
        const std::int32_t stencil = holed ? stencilOf(*holed) : sim::kNone;
        for (std::size_t place = 0; place + 2 < part.indexCount; place += 3) {
            checkpoint();
            shapes_.triangles.push_back({{numberOf(place), numberOf(place + 1), numberOf(place + 2)}, stencil});
        }
    }
    return std::ssize(shapes_.triangles) > first ? addTreeFrom(first) : sim::kNone;
}

std::int32_t ShapeAdder::stencilOf(const Texture& texture) {
    const auto [known, isNew] = stencils_.try_emplace(&texture, shapes_.stencils.size());
    if (!isNew) return known->second;
    ScreenShapes::Stencil& stencil = shapes_.stencils.emplace_back();
    constexpr int kSide = ScreenShapes::Stencil::kSide;
    for (const std::size_t axis : {0, 1}) stencil.isClamped[axis] = texture.wrap()[axis] == Wrap::Clamp ? 1 : 0;
    for (int row = 0; row < kSide; ++row) {
        for (int column = 0; column < kSide; ++column) {
            const Colour colour = texture.sample(0, (column + 0.5) / kSide * periodOf(texture, 0),
                                                 (row + 0.5) / kSide * periodOf(texture, 1));
            if (alphaOf(colour) < 128) stencil.punch(column, row);
        }
    }
    return known->second;
}

std::int32_t ShapeAdder::addTreeFrom(std::int32_t firstTriangle) {
    const auto root = static_cast<std::int32_t>(shapes_.nodes.size());
    shapes_.nodes.emplace_back();
    fillNode(root, {firstTriangle, static_cast<std::int32_t>(shapes_.triangles.size()) - firstTriangle});
    return root;
}

void ShapeAdder::fillNode(std::int32_t node, sim::Run triangles) {
    constexpr std::int32_t kMostInALeaf = 6;
    const std::span own = std::span(shapes_.triangles).subspan(triangles.first, triangles.count);
    Bounds bounds;
    for (const ScreenShapes::Triangle& triangle : own) {
        for (const std::int32_t corner : triangle.corners) bounds.add(shapes_.corners[corner].position);
    }
    shapes_.nodes[node] = {bounds.low, bounds.high, triangles};
    if (triangles.count <= kMostInALeaf) return;

    std::size_t axis = 0;
    while (axis < 2 && bounds.high[axis] - bounds.low[axis] < bounds.longestSide()) ++axis;
    const auto rankOf = [&](const ScreenShapes::Triangle& triangle) {
        float sum = 0;
        for (const std::int32_t corner : triangle.corners) sum += shapes_.corners[corner].position[axis];
        return sum;
    };
    const std::int32_t half = triangles.count / 2;
    std::nth_element(own.begin(), own.begin() + half, own.end(),
                     [&](const auto& a, const auto& b) { return rankOf(a) < rankOf(b); });
    const auto child = static_cast<std::int32_t>(shapes_.nodes.size());
    shapes_.nodes.resize(child + 2);
    shapes_.nodes[node].content = {child, 0};
    fillNode(child, {triangles.first, half});
    fillNode(child + 1, {triangles.first + half, triangles.count - half});
}

}  // namespace merlon

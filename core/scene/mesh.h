#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/assets/texture_library.h"
#include "core/geometry/bounds.h"
#include "core/level/selection.h"
#include "core/scene/light_sources.h"

namespace merlon {

struct MeshVertex {
    /// Map units and axes.
    Float3 position;
    /// In repeats of the texture; v runs down.
    float u;
    float v;
    bool operator==(const MeshVertex&) const = default;
};

/// A flat run of triangles, anticlockwise from the front, that belongs to one item and looks one way.
struct Patch {
    enum class Look : std::uint8_t {
        Solid,
        /// The texture's transparent pixels are holes.
        Masked,
        /// Stands for the sky; not a real surface.
        Sky,
        /// Stands for terrain, and gives only its outline: it lies at height 0. `ground_mesh.h` makes the surface.
        Ground,
        /// Masked too, and its texture ripples.
        Water,
    };

    Item item;
    Look look = Look::Solid;
    /// Empty for a surface that shows but has no texture.
    Name textureName;
    /// Null for ground, and for sky unless that is the sector's own. Owned by the scene's assets.
    const Texture* texture = nullptr;

    /// 0 to 255.
    int light = 255;
    /// Its sector is open to the sky, so the sun reaches it.
    bool outdoors = false;
    Float3 normal{};
    /// The colour of its sector's light, and that sector's fog.
    Colour tint = rgb(255, 255, 255);
    Fade fade;
    /// Below 1 only for a masked surface.
    float opacity = 1;
    /// The body of the slab that it is a part of.
    SectorId slab;
    /// The sector whose light it changes with; none for light of its own.
    SectorId litBy;
    ChartKey chart;
    std::uint32_t firstVertex = 0;
    std::uint32_t vertexCount = 0;
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;

    [[nodiscard]] Exposure exposure() const { return {.light = light, .outdoors = outdoors, .fade = fade}; }
    [[nodiscard]] bool isReal() const { return look == Look::Solid || isMasked(); }
    [[nodiscard]] bool isMasked() const { return look == Look::Masked || look == Look::Water; }
    bool operator==(const Patch&) const = default;
};

/// As the shaders take it: what a masked surface lacks in opacity rides in the fraction, in halves.
[[nodiscard]] inline float packedLook(Patch::Look look, float opacity = 1) {
    const bool isClearSolid = look == Patch::Look::Solid && opacity < 1;
    return static_cast<float>(isClearSolid ? Patch::Look::Masked : look) + (1 - opacity) / 2;
}

/// The triangles of one wall or one face.
struct Mesh {
    std::vector<MeshVertex> vertices;
    /// Counted from the first vertex of their patch.
    std::vector<std::uint32_t> indices;
    std::vector<Patch> patches;
    Bounds bounds;

    /// Makes a patch of the vertices and indices added since the last one.
    void close(Patch patch);
    /// Makes a patch of the vertices added since the last one, which are a convex polygon.
    void closeFan(Patch patch);

    [[nodiscard]] std::span<const MeshVertex> verticesOf(const Patch& patch) const {
        return std::span(vertices).subspan(patch.firstVertex, patch.vertexCount);
    }
    [[nodiscard]] std::span<const std::uint32_t> indicesOf(const Patch& patch) const {
        return std::span(indices).subspan(patch.firstIndex, patch.indexCount);
    }
    /// Calls `visit(a, b, c)` with the vertices of each of the patch's triangles.
    template <class Visit>
    void eachTriangle(const Patch& patch, const Visit& visit) const {
        const std::span<const MeshVertex> own = verticesOf(patch);
        const std::span<const std::uint32_t> order = indicesOf(patch);
        for (std::size_t i = 0; i < order.size(); i += 3) visit(own[order[i]], own[order[i + 1]], own[order[i + 2]]);
    }
    bool operator==(const Mesh&) const = default;
};

/// How bright a sector's light makes a surface, from 0 to 1, as a factor on its sRGB colour.
[[nodiscard]] float brightness(int light);

/// What a surface that shows but has no texture is drawn with.
[[nodiscard]] const Texture& bareTexture();

}  // namespace merlon

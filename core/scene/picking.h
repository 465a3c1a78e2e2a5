#pragma once

#include "core/geometry/bounds_tree.h"
#include "core/scene/scene.h"

namespace merlon {

/// The nearest surface or object that faces the ray. The holes in a texture let it through. With a filter, only the
/// objects that pass it count.
[[nodiscard]] std::optional<Hit> pick(const Scene& scene, const Ray& ray, const Props::Filter& wanted = {});

/// As `pick` without objects, for many rays: it indexes the triangles of the chunks that they reach.
class SurfacePicker {
public:
    /// The scene must outlive it, and stay as it is.
    explicit SurfacePicker(const Scene& scene);

    [[nodiscard]] std::optional<Hit> surfaceOn(const Ray& ray);

private:
    struct Triangle {
        const Patch* patch;
        const MeshVertex* a;
        const MeshVertex* b;
        const MeshVertex* c;
    };
    struct Chunk {
        const Scene::Chunk* source = nullptr;
        bool isIndexed = false;
        std::vector<Triangle> triangles;
        BoundsTree tree;

        void index();
    };

    const Scene& scene_;
    std::vector<Chunk> chunks_;
    BoundsTree tree_;
};

/// Where the ray comes down on terrain, through anything that stands on it; `nearest` unless that is further off.
[[nodiscard]] std::optional<Hit> pickGround(const Scene& scene, const Ray& ray, std::optional<Hit> nearest = {});

/// Which kind of item the plan picks; nothing for whichever is under the pointer.
using PickFilter = std::optional<Item::Kind>;

/// What a pointer at this point of the plan means. `reach` is how near it must come to a vertex or a wall.
[[nodiscard]] std::optional<Item> pickInPlan(const Scene& scene, Point point, Fixed reach, PickFilter filter);

/// What lies wholly in the box. Without a filter: sectors and objects, and the walls and vertices that those
/// do not account for.
[[nodiscard]] Selection pickInBox(const Scene& scene, const Box& box, PickFilter filter);

}  // namespace merlon

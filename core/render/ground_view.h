#pragma once

#include "core/scene/ground_mesh.h"
#include "core/scene/scene.h"

namespace merlon {

/// The blocks that cover every terrain's sectors for an eye at that place: finer near it, and no two neighbours more
/// than one level apart. A block is split when the eye is within `detail` times its side, which is at least 1.
[[nodiscard]] std::vector<GroundBlock> groundBlocksFor(const Topology& topology, const Vector3& eye, double detail);

/// Around all that the block may show.
[[nodiscard]] Bounds boundsOf(const Topology& topology, const GroundBlock& block);

/// The meshes of the terrain that one moving eye has had in sight.
class GroundView {
public:
    struct Piece {
        std::vector<GroundMesh> meshes;
        Bounds bounds;
        /// Different for every piece that this view makes.
        std::uint64_t revision = 0;
    };
    struct Shown {
        TerrainId terrain;
        /// Good until the next update.
        const Piece* piece;
    };

    /// The pieces whose bounds pass `shows`. It makes only those that it lacks, or whose part of the level has changed.
    std::vector<Shown> update(const Scene& scene, const Vector3& eye, double detail,
                              const std::function<bool(const Bounds&)>& shows);

private:
    void forgetChanged(const Topology& now);

    Topology topology_;
    std::map<GroundBlock, Piece> pieces_;
    std::uint64_t revision_ = 0;
};

}  // namespace merlon

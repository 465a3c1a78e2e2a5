#pragma once

#include <map>

#include "core/game/thing_filter.h"
#include "core/scene/meshing.h"
#include "core/scene/props.h"
#include "core/scene/storeys.h"

namespace merlon {

/// The meshes of a level, kept in step with it and gathered by place into chunks. A copy shares them until either
/// changes, so another thread can cheaply be given one to bring up to date.
class Scene {
public:
    /// Names the mesh of one wall or face.
    struct Piece {
        enum class Kind : std::uint8_t { Face, Wall };
        Kind kind;
        std::uint32_t id;
        auto operator<=>(const Piece&) const = default;
    };
    using ChunkKey = std::pair<int, int>;
    struct Chunk {
        CowPtr<std::map<Piece, Mesh>> meshes;
        /// Around its meshes, and perhaps around some that it once had.
        Bounds bounds;
        /// Different after every change, in any chunk of any scene.
        std::uint64_t revision = 0;
    };

    /// Whether hidden layers have meshes. An export wants them, and the editor does not.
    enum class Layers : std::uint8_t { All, Shown };

    Scene(const Topology& topology, AssetsPtr assets, Layers layers = Layers::All);

    /// Rebuilds the meshes that differ in the new topology. Returns the part of the plan that looks different.
    Box update(const Topology& topology);
    /// So many changed records can be caught up with between two events.
    static constexpr std::size_t kMostAtOnce = 600;
    /// Likewise of the edges round all changed faces, and of the walls and objects that look different.
    static constexpr std::size_t kMostEdgesAtOnce = 3000;
    /// Whether that would take too long for a user to wait for without noticing.
    [[nodiscard]] bool isFarFrom(const Topology& topology) const;

    [[nodiscard]] const Topology& topology() const { return topology_; }
    [[nodiscard]] const AssetsPtr& assets() const { return assets_; }
    [[nodiscard]] Layers layers() const { return layers_; }
    [[nodiscard]] MeshSource source() const { return {topology_, *assets_, &*transfers_, directions_.get()}; }
    [[nodiscard]] const std::map<ChunkKey, Chunk>& chunks() const { return chunks_; }
    /// Null for a wall or face that has no mesh.
    [[nodiscard]] const ChunkKey* chunkOf(Piece piece) const;
    [[nodiscard]] const Props& props() const { return *props_; }
    [[nodiscard]] Bounds bounds() const;
    /// Around one patch, and for terrain around the surface that it stands for.
    [[nodiscard]] Bounds boundsOf(const Mesh& mesh, const Patch& patch) const;
    [[nodiscard]] const ThingFilter& thingFilter() const { return thingFilter_; }
    /// Things that do not pass have no props, and cannot be picked.
    void setThingFilter(ThingFilter filter);

    /// The one that the plan shows and picks from; nothing for all. It changes no mesh.
    [[nodiscard]] const std::optional<Storey>& storey() const { return storey_; }
    void setStorey(const std::optional<Storey>& storey) { storey_ = storey; }
    /// Whether the item is left out, because its layer is hidden or by that filter.
    [[nodiscard]] bool hides(const Item& item) const;

    struct PatchOf {
        const Mesh* mesh;
        const Patch* patch;
    };
    /// The patches that the selection covers. Good until the next update.
    [[nodiscard]] std::vector<PatchOf> patchesOf(const Selection& selection) const;

private:
    /// What an update has to do.
    struct Outdated;
    [[nodiscard]] Outdated outdatedBy(const Topology& topology) const;

    [[nodiscard]] const Mesh* find(Piece piece) const;
    /// An empty mesh removes the piece. Returns the part of the plan that the old and new meshes cover.
    Box put(Piece piece, Mesh mesh);

    /// Makes the objects' props anew, or removes them. Returns the part of the plan that looks different.
    Box putProps(const std::vector<ObjectId>& objects);

    Topology topology_;
    AssetsPtr assets_;
    Layers layers_;
    ThingFilter thingFilter_;
    std::optional<Storey> storey_;
    Shared<Transfers> transfers_;
    std::shared_ptr<const Directions> directions_;
    std::map<ChunkKey, Chunk> chunks_;
    CowPtr<Props> props_ = CowPtr<Props>::made();
    /// For each kind of piece, the chunk that each is in.
    std::array<Table<Id<Piece>, ChunkKey>, 2> homes_;
};

/// Gives the scene of a game's level by its number. That is good until the next call, so only one need be in memory.
using SceneSource = std::function<const Scene&(std::size_t)>;

}  // namespace merlon

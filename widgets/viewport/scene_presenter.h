#pragma once

#include <set>

#include "core/render/portal_culling.h"
#include "core/scene/texture_clock.h"
#include "widgets/viewport/draw_list.h"
#include "widgets/viewport/renderer.h"

namespace merlon {

/// Keeps a renderer supplied with what has changed on the workspace, and only with what the camera may see.
class ScenePresenter {
public:
    ScenePresenter(const Workspace& workspace, QWindow& window);

    struct Options {
        bool fullBright = false;
        /// How far animations have played.
        double seconds = 0;
        /// The time that animated textures go by, in 35ths of a second.
        std::int64_t tic = 0;
        /// A pixel's size one unit ahead.
        double pixel = 0;
        /// Of terrain, as `groundBlocksFor` takes it.
        double detail = 1;
        /// The share of the window's pixels, each way, to draw.
        double resolution = 1;
    };
    /// Returns whether something in sight is animated.
    bool draw(const Options& options);
    /// How many tics after the last frame a texture that it showed gives way to another; nothing for never.
    [[nodiscard]] std::optional<int> ticsToNextTexture() const { return ticsToNextTexture_; }

private:
    /// Each returns false when the atlas ran out of room.
    bool uploadChunks(const TextureClock& clock);
    bool uploadProps(double seconds);
    bool uploadAtmosphere();
    bool uploadGround(double detail);
    void forgetGround();
    void uploadLight();
    void uploadOverlays(double pixel);
    [[nodiscard]] const Lightmap& lightmap() const { return workspace_.light.lightmap(); }
    /// Whether the group's animated textures are others now than those that the renderer has.
    bool advanceTextures(const ChunkGroup& group, const TextureClock& clock, bool hasChanged);

    const Workspace& workspace_;
    Atlas atlas_;
    Renderer renderer_;
    int atlasRevision_ = 0;
    /// For each group, the revisions of the chunks that the renderer has of it.
    std::map<Scene::ChunkKey, std::vector<std::uint64_t>> revisions_;
    std::map<Scene::ChunkKey, ChartNumbers> chartNumbers_;
    ChartNumbers groundChartNumbers_;
    /// The generation of the lightmap whose numbers the renderer's vertices have; nothing while that is empty.
    std::optional<int> lightGeneration_;
    /// The revision of the lightmap whose numbers the walk has.
    std::optional<std::uint64_t> walkLight_;
    std::vector<ContactShadow> contacts_;
    std::optional<VisibleSet> sight_;
    /// Where the eye was for that, unless the level has changed since.
    std::optional<Vector3> sightEye_;
    bool atlasStocked_ = false;
    /// For each group of chunks, its animations and the frame of each that the renderer has.
    std::map<Scene::ChunkKey, std::map<const TextureClock::Frames*, Name>> frames_;
    std::set<Scene::ChunkKey> withWater_;
    std::optional<int> ticsToNextTexture_;
    /// What the renderer has of a model.
    struct Upload {
        std::size_t number;
        double seconds = 0;
        std::vector<Instance> instances;
    };
    using InstancesByMesh = std::map<ModelMeshPtr, std::vector<Instance>>;
    /// Each returns false likewise.
    bool gatherProps(InstancesByMesh& seen);
    bool gatherWalk(const Walk& walk, InstancesByMesh& seen);
    [[nodiscard]] const std::vector<Scene::Piece>& livePieces() const;
    Upload& newUpload(const ModelMeshPtr& mesh, const InstancesByMesh& seen);
    std::map<ModelMeshPtr, Upload> models_;
    GroundView ground_;
    /// The revision that the renderer has as each piece of each terrain; 0 for none.
    std::map<TerrainId, std::vector<std::uint64_t>> groundRevisions_;
    std::optional<std::vector<PointLight>> lights_;
    bool animated_ = false;
    /// Of the painter's surfaces, as the renderer has them.
    std::int32_t liveRevision_ = 0;
    std::shared_ptr<const Ghost::Shape> ghost_;
    AssetsPtr walkAssets_;
    bool walkStale_ = false;
    bool assetsStale_ = true;
    bool selectionStale_ = true;
    bool hoverStale_ = true;
    bool overlayStale_ = true;
    bool collisionStale_ = true;
    std::vector<Connection> connections_;
};

}  // namespace merlon

#pragma once

#include <QImage>
#include <QWindow>
#include <map>
#include <memory>

#include "widgets/viewport/draw_list.h"

namespace merlon {

/// Draws plain vertex arrays into a window with Qt3D, one frame when asked and none otherwise.
/// This is all of Merlon that knows Qt3D.
class Renderer {
public:
    /// Call before the window is shown.
    static void prepare(QWindow& window);

    explicit Renderer(QWindow& window);
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// The image is not copied. After a change it must be set again, before the next frame.
    void setAtlas(const Image& image);
    /// An empty list draws nothing.
    void setChunk(Scene::ChunkKey key, const DrawList<SurfaceVertex>& list);
    void showChunk(Scene::ChunkKey key, bool shown);
    /// The walls and floors that a game moves.
    void setLiveSurfaces(const DrawList<SurfaceVertex>& list);

    /// Models are numbered from 0 by the caller. One without instances draws nothing.
    void setModel(std::size_t number, const DrawList<SurfaceVertex>& list);
    void setInstances(std::size_t number, std::span<const Instance> instances);
    void setGroundLook(TerrainId terrain, const GroundLook& look);
    /// A terrain's pieces are numbered from 0 by the caller, after it has been given a look.
    void setGround(TerrainId terrain, std::size_t number, const DrawList<GroundDrawVertex>& list);
    void setSprites(const DrawList<SurfaceVertex>& list);

    /// The first lamp has the shaders compiled again, which takes a moment. This has that done at the next frame.
    void expectLamps();
    void setLights(const LightGrid& grid);
    void setCarriedLamps(const std::vector<CarriedLamp>& lamps);
    /// Uploads what has changed in it since the last call, or since it has been forgotten.
    void setBakedLight(const Lightmap& lightmap, std::vector<Float4> dimming,
                       const std::vector<ContactShadow>& contacts);
    void forgetBakedLight();
    /// `panorama` is its place in the atlas, or all zero.
    void setAtmosphere(const Atmosphere& air, const Atlas::Place& panorama);

    enum class Layer : std::uint8_t { Selection, Hover, Tool, Shapes, Collision, Ghost };
    void setOverlay(Layer layer, const DrawList<OverlayVertex>& list);
    /// Moves that one layer as a whole.
    void placeGhost(const Similarity& by);

    static constexpr int kRipplePeriod = 32;

    struct Frame {
        Camera camera;
        bool fullBright = false;
        /// The spacing of a grid on the ground plane behind the level; 0 for none.
        int groundGrid = 0;
        /// Below 1, that share of the pixels each way is drawn, and then enlarged.
        double resolution = 1;
        /// That water has rippled for. It looks the same again after `kRipplePeriod`.
        double seconds = 0;
    };
    void draw(const Frame& frame);

private:
    struct Graph;
    std::unique_ptr<Graph> graph_;
};

}  // namespace merlon

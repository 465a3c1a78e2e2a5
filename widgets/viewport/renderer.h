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

    void setAtlas(const Image& image);
    /// An empty list draws nothing.
    void setChunk(Scene::ChunkKey key, const DrawList<SurfaceVertex>& list);
    void showChunk(Scene::ChunkKey key, bool shown);

    enum class Layer : std::uint8_t { Selection, Hover, Tool };
    void setOverlay(Layer layer, const DrawList<OverlayVertex>& list);

    struct Frame {
        Camera camera;
        bool fullBright = false;
        /// The spacing of a grid on the ground plane behind the level; 0 for none.
        int groundGrid = 0;
    };
    void draw(const Frame& frame);

private:
    struct Graph;
    std::unique_ptr<Graph> graph_;
};

}  // namespace merlon

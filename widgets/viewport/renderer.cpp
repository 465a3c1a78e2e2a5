#include "widgets/viewport/renderer.h"

#include <QMatrix4x4>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QViewport>

#include "widgets/common/theme.h"
#include "widgets/viewport/render_parts.h"

namespace merlon {
namespace {

QVector3D qtVector(const Vector3& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}
QVector3D qtVector(const QColor& c) { return {c.redF(), c.greenF(), c.blueF()}; }

}  // namespace

struct Renderer::Graph {
    explicit Graph(QWindow& surface) : window(surface) {}

    QWindow& window;
    Qt3DCore::QAspectEngine engine;
    /// Owns every node, and is owned by the engine.
    Qt3DCore::QEntity* root = new Qt3DCore::QEntity;
    Uniforms uniforms{root,
                      {"atlas", "atlasSize", "toClip", "eye", "forward", "right", "up", "pixel", "fullBright",
                       "groundGrid", "backdrop", "gridColour"}};
    Pass surfaces{root, uniforms, "surface", Pass::Kind::Opaque};
    Pass backdrop{root, uniforms, "backdrop", Pass::Kind::Opaque};
    Pass overlays{root, uniforms, "overlay", Pass::Kind::Overlay};
    std::map<Scene::ChunkKey, Drawable> chunks;
    std::map<Layer, Drawable> layers;
    Qt3DRender::QAbstractTexture* atlas = nullptr;
    /// Qt3D takes some frames to bring up shaders, textures and entities.
    int framesToSettle = 3;
};

void Renderer::prepare(QWindow& window) {
    // The default back end, on Qt's RHI, does not take plain GLSL.
    qputenv("QT3D_RENDERER", "opengl");
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    QSurfaceFormat::setDefaultFormat(format);
    window.setSurfaceType(QSurface::OpenGLSurface);
    window.setFormat(format);
}

Renderer::Renderer(QWindow& window) : graph_(std::make_unique<Graph>(window)) {
    Graph& g = *graph_;
    auto* surface = new Qt3DRender::QRenderSurfaceSelector;
    surface->setSurface(&window);
    auto* viewport = new Qt3DRender::QViewport(surface);
    auto* clear = new Qt3DRender::QClearBuffers(viewport);
    clear->setBuffers(Qt3DRender::QClearBuffers::ColorDepthBuffer);
    new Qt3DRender::QNoDraw(clear);
    // The backdrop comes after the level, so that only what shows of it is shaded.
    for (const Pass* pass : {&g.surfaces, &g.backdrop, &g.overlays})
        (new Qt3DRender::QLayerFilter(viewport))->addLayer(pass->layer());
    auto* settings = new Qt3DRender::QRenderSettings;
    settings->setActiveFrameGraph(surface);
    settings->setRenderPolicy(Qt3DRender::QRenderSettings::Always);
    g.root->addComponent(settings);

    Drawable(g.backdrop, {3}).set(DrawList<Float3>{{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, {0, 1, 2}});
    for (const Layer layer : {Layer::Selection, Layer::Hover, Layer::Tool})
        g.layers.emplace(layer, Drawable(g.overlays, {3, 4, 4}));

    g.engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    g.engine.registerAspect(new Qt3DCore::QCoreAspect);
    g.engine.registerAspect(new Qt3DRender::QRenderAspect);
    g.engine.setRootEntity(Qt3DCore::QEntityPtr(g.root));
}

Renderer::~Renderer() = default;

void Renderer::setAtlas(const Image& image) {
    Qt3DRender::QAbstractTexture* old = std::exchange(graph_->atlas, makeAtlasTexture(image, graph_->root));
    graph_->uniforms.set("atlas", QVariant::fromValue(graph_->atlas));
    graph_->uniforms.set("atlasSize", QVector2D(static_cast<float>(image.width), static_cast<float>(image.height)));
    delete old;
    graph_->framesToSettle = std::max(graph_->framesToSettle, 2);
}

void Renderer::setChunk(Scene::ChunkKey key, const DrawList<SurfaceVertex>& list) {
    auto found = graph_->chunks.find(key);
    if (found == graph_->chunks.end())
        found = graph_->chunks.emplace(key, Drawable(graph_->surfaces, {3, 2, 4, 4})).first;
    found->second.set(list);
}

void Renderer::showChunk(Scene::ChunkKey key, bool shown) {
    if (const auto found = graph_->chunks.find(key); found != graph_->chunks.end()) found->second.show(shown);
}

void Renderer::setOverlay(Layer layer, const DrawList<OverlayVertex>& list) { graph_->layers.at(layer).set(list); }

void Renderer::draw(const Frame& frame) {
    Uniforms& uniforms = graph_->uniforms;
    // Positions are taken relative to the eye in the shaders, which keeps far corners of the map from trembling.
    Camera centred = frame.camera;
    centred.position.setZero();
    const Eigen::Matrix<float, 4, 4, Eigen::RowMajor> toClip = centred.viewProjection().cast<float>();
    uniforms.set("toClip", QMatrix4x4(toClip.data()));
    uniforms.set("eye", qtVector(frame.camera.position));
    uniforms.set("forward", qtVector(centred.forward()));
    uniforms.set("right", qtVector(Vector3(centred.right() * centred.halfWidth())));
    uniforms.set("up", qtVector(Vector3(centred.up() * centred.halfHeight())));
    uniforms.set("pixel", static_cast<float>(2 * centred.halfWidth() / std::max(1, graph_->window.width())));
    uniforms.set("fullBright", frame.fullBright ? 1.0F : 0.0F);
    uniforms.set("groundGrid", static_cast<float>(frame.groundGrid));
    uniforms.set("backdrop", qtVector(theme().canvas));
    uniforms.set("gridColour", qtVector(theme().majorGrid));
    for (int left = std::exchange(graph_->framesToSettle, 1); left > 0; --left) graph_->engine.processFrame();
}

}  // namespace merlon

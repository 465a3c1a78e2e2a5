#include "widgets/viewport/renderer.h"

#include <QMatrix4x4>
#include <QVector4D>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QViewport>

#include "widgets/framework/theme.h"
#include "widgets/viewport/sketch.h"
#include "widgets/viewport/textures.h"

namespace merlon {
namespace {

QVector3D qtVector(const Vector3& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

QVector3D qtVector(const Shade& shade) { return {shade[0], shade[1], shade[2]}; }

QVector3D qtVector(const QColor& c) { return {c.redF(), c.greenF(), c.blueF()}; }

}  // namespace

struct Renderer::Graph {
    explicit Graph(QWindow& surface) : window(surface) {}

    QWindow& window;
    Qt3DCore::QAspectEngine engine;
    /// Owns every node, and is owned by the engine.
    Qt3DCore::QEntity* root = new Qt3DCore::QEntity;
    Uniforms uniforms{root,
                      {"atlas",   "atlasSize",  "toClip",      "eye",          "forward",    "right",       "up",
                       "pixel",   "fullBright", "groundGrid",  "backdrop",     "gridColour", "lights",      "lightGrid",
                       "ambient", "sun",        "toSun",       "fog",          "horizon",    "zenith",      "panorama",
                       "options", "fading",     "palette",     "retro",        "diminishes", "seconds",     "lightmap",
                       "charts",  "dimming",    "contacts[0]", "contactCount", "carried[0]", "carriedCount"}};
    Pass ground{root, uniforms, "ground", "ground", Pass::Kind::Opaque};
    Pass surfaces{root, uniforms, "surface", "surface", Pass::Kind::Opaque};
    Pass instanced{root, uniforms, "model", "surface", Pass::Kind::Opaque};
    Pass clearSurfaces{root, uniforms, "surface", "surface", Pass::Kind::Translucent};
    Pass clearInstanced{root, uniforms, "model", "surface", Pass::Kind::Translucent};
    Pass backdrop{root, uniforms, "backdrop", "backdrop", Pass::Kind::Opaque};
    Pass anyOverlay{root, uniforms, "overlay", "overlay", Pass::Kind::Overlay};
    Uniforms unmoved{root, {"placing"}};
    Uniforms ghostly{root, {"placing"}};
    Pass overlays{anyOverlay, unmoved};
    Pass ghosts{anyOverlay, ghostly};
    std::map<Scene::ChunkKey, Surfaces> chunks;
    std::map<Layer, Drawable> layers;
    std::vector<Surfaces> models;
    struct Landscape {
        explicit Landscape(const Graph& graph)
            : look(graph.root, {"layerPlaces", "layerMeans", "layerScales"}), pass(graph.ground, look) {}
        Uniforms look;
        Pass pass;
        std::vector<Drawable> pieces;
    };
    std::map<TerrainId, Landscape> landscapes;
    Surfaces live{surfaces, clearSurfaces, /*isInstanced=*/false};
    Surfaces sprites{surfaces, clearSurfaces, /*isInstanced=*/false};
    std::unique_ptr<Sketch> sketch;
    Qt3DRender::QAbstractTexture* lights = nullptr;
    Qt3DRender::QAbstractTexture* atlas = nullptr;
    Qt3DRender::QAbstractTexture* palette = nullptr;
    LiveTexture lightmap{root, /*isTable=*/false};
    LiveTexture charts{root, /*isTable=*/true};
    LiveTexture dimming{root, /*isTable=*/true};
    std::vector<Float4> dimmed;
    std::uint64_t dimmingRevision = 0;
    /// What the next frame needs, and what the shaders have. Lamps come and go with every shot, so they stay once
    /// needed.
    ShaderParts needed;
    ShaderParts compiled;
    std::optional<Atmosphere> air;
    /// Qt3D takes some frames to bring up shaders, textures and entities.
    int framesToSettle = 3;

    void compileWhatIsNeeded() {
        if (std::exchange(compiled, needed) == needed) return;
        for (Pass* pass : {&ground, &surfaces, &instanced, &clearSurfaces, &clearInstanced}) pass->setParts(needed);
        backdrop.setParts({.palette = needed.palette});
        framesToSettle = 3;
    }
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
    g.sketch = std::make_unique<Sketch>(g.root, surface);
    auto* viewport = new Qt3DRender::QViewport(g.sketch->node());
    auto* clear = new Qt3DRender::QClearBuffers(viewport);
    clear->setBuffers(Qt3DRender::QClearBuffers::ColorDepthBuffer);
    new Qt3DRender::QNoDraw(clear);
    // The backdrop comes after the level, so that only what shows of it is shaded.
    for (const Pass* pass :
         {&g.instanced, &g.surfaces, &g.ground, &g.backdrop, &g.clearSurfaces, &g.clearInstanced, &g.overlays})
        (new Qt3DRender::QLayerFilter(viewport))->addLayer(pass->layer());
    auto* settings = new Qt3DRender::QRenderSettings;
    settings->setActiveFrameGraph(surface);
    settings->setRenderPolicy(Qt3DRender::QRenderSettings::Always);
    g.root->addComponent(settings);

    Drawable(g.backdrop, {3}).set(DrawList<Float3>{{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, {0, 1, 2}});
    for (const Layer layer : {Layer::Selection, Layer::Hover, Layer::Tool, Layer::Shapes, Layer::Collision})
        g.layers.emplace(layer, Drawable(g.overlays, {3, 4, 4}));
    g.layers.emplace(Layer::Ghost, Drawable(g.ghosts, {3, 4, 4}));
    g.unmoved.set("placing", QMatrix4x4());
    placeGhost({});

    g.engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
    g.engine.registerAspect(new Qt3DCore::QCoreAspect);
    g.engine.registerAspect(new Qt3DRender::QRenderAspect);
    g.engine.setRootEntity(Qt3DCore::QEntityPtr(g.root));
}

Renderer::~Renderer() = default;

void Renderer::setAtlas(const Image& image) {
    Qt3DRender::QAbstractTexture* old =
        std::exchange(graph_->atlas, makeAtlasTexture(image, Atlas::kMipLevels, graph_->root));
    graph_->uniforms.set("atlas", QVariant::fromValue(graph_->atlas));
    graph_->uniforms.set("atlasSize", QVector2D(static_cast<float>(image.width), static_cast<float>(image.height)));
    delete old;
    graph_->framesToSettle = std::max(graph_->framesToSettle, 2);
}

void Renderer::setChunk(Scene::ChunkKey key, const DrawList<SurfaceVertex>& list) {
    auto found = graph_->chunks.find(key);
    if (list.indices.empty()) {
        if (found != graph_->chunks.end()) graph_->chunks.extract(found).mapped().discard();
        return;
    }
    if (found == graph_->chunks.end())
        found =
            graph_->chunks.emplace(key, Surfaces(graph_->surfaces, graph_->clearSurfaces, /*isInstanced=*/false)).first;
    found->second.set(list);
}

void Renderer::showChunk(Scene::ChunkKey key, bool shown) {
    if (const auto found = graph_->chunks.find(key); found != graph_->chunks.end()) found->second.show(shown);
}

void Renderer::setModel(std::size_t number, const DrawList<SurfaceVertex>& list) {
    while (graph_->models.size() <= number) {
        graph_->models.emplace_back(graph_->instanced, graph_->clearInstanced, /*isInstanced=*/true);
        graph_->framesToSettle = std::max(graph_->framesToSettle, 2);
    }
    graph_->models[number].set(list);
}

void Renderer::setInstances(std::size_t number, std::span<const Instance> instances) {
    graph_->models.at(number).setInstances(instances);
}

void Renderer::setGroundLook(TerrainId terrain, const GroundLook& look) {
    Uniforms& own = graph_->landscapes.try_emplace(terrain, *graph_).first->second.look;
    for (const auto& [name, columns] :
         {std::pair("layerPlaces", look.places), {"layerMeans", look.means}, {"layerScales", look.scales}}) {
        QMatrix4x4 matrix;
        for (int i = 0; i < 4; ++i)
            matrix.setColumn(i, {columns.at(i)[0], columns.at(i)[1], columns.at(i)[2], columns.at(i)[3]});
        own.set(name, matrix);
    }
    graph_->uniforms.set("fading", QVector2D(GroundPalette::kFadesFrom, GroundPalette::kFadedAt));
}

void Renderer::setGround(TerrainId terrain, std::size_t number, const DrawList<GroundDrawVertex>& list) {
    Graph::Landscape& landscape = graph_->landscapes.at(terrain);
    while (landscape.pieces.size() <= number) {
        landscape.pieces.push_back(Drawable(landscape.pass, {3, 3, 4, 3}));
        graph_->framesToSettle = std::max(graph_->framesToSettle, number == 0 ? 3 : 2);
    }
    landscape.pieces[number].set(list);
}

void Renderer::setLiveSurfaces(const DrawList<SurfaceVertex>& list) { graph_->live.set(list); }

void Renderer::setSprites(const DrawList<SurfaceVertex>& list) { graph_->sprites.set(list); }

void Renderer::expectLamps() { graph_->needed.lamps = true; }

void Renderer::setLights(const LightGrid& grid) {
    if (!grid.lights.empty()) expectLamps();
    Qt3DRender::QAbstractTexture* old = std::exchange(graph_->lights, makeTableTexture(grid.table(), graph_->root));
    graph_->uniforms.set("lights", QVariant::fromValue(graph_->lights));
    graph_->uniforms.set("lightGrid", QVector4D(grid.west, grid.south, grid.cellsPerUnit, LightGrid::kSide));
    delete old;
    graph_->framesToSettle = std::max(graph_->framesToSettle, 2);
}

void Renderer::setCarriedLamps(const std::vector<CarriedLamp>& lamps) {
    if (!lamps.empty()) expectLamps();
    QVariantList entries(4 * kMostCarriedLamps, QVector4D());
    std::ranges::transform(entriesOf(lamps), entries.begin(),
                           [](const Float4& one) { return QVector4D(one[0], one[1], one[2], one[3]); });
    graph_->uniforms.set("carried[0]", entries);
    graph_->uniforms.set("carriedCount", static_cast<float>(lamps.size()));
}

void Renderer::setBakedLight(const Lightmap& lightmap, std::vector<Float4> dimming,
                             const std::vector<ContactShadow>& contacts) {
    Graph& g = *graph_;
    g.needed.bakedLight = true;
    dimming.resize((dimming.size() / Lightmap::kTableWidth + 1) * Lightmap::kTableWidth);
    if (std::exchange(g.dimmed, dimming) != dimming) ++g.dimmingRevision;
    const auto upload = [&](const char* name, LiveTexture& texture, const auto& texels, int width,
                            std::span<const std::uint64_t> revisions) {
        if (!texture.update(std::as_bytes(std::span(texels)), {width, static_cast<int>(texels.size()) / width},
                            revisions))
            return;
        g.uniforms.set(name, QVariant::fromValue(texture.texture()));
        g.framesToSettle = std::max(g.framesToSettle, 2);
    };
    upload("lightmap", g.lightmap, lightmap.atlas().pixels, Lightmap::kAtlasWidth, lightmap.atlasRevisions());
    upload("charts", g.charts, lightmap.table(), Lightmap::kTableWidth, lightmap.tableRevisions());
    upload("dimming", g.dimming, dimming, Lightmap::kTableWidth, {&g.dimmingRevision, 1});
    QVariantList shadows(kMostContactShadows, QVector4D());
    std::ranges::transform(contacts, shadows.begin(),
                           [](const ContactShadow& one) { return QVector4D(one[0], one[1], one[2], one[3]); });
    g.uniforms.set("contacts[0]", shadows);
    g.uniforms.set("contactCount", static_cast<float>(contacts.size()));
}

void Renderer::forgetBakedLight() {
    graph_->needed.bakedLight = false;
    for (LiveTexture* texture : {&graph_->lightmap, &graph_->charts}) texture->forget();
}

void Renderer::setAtmosphere(const Atmosphere& air, const Atlas::Place& panorama) {
    Uniforms& uniforms = graph_->uniforms;
    for (const auto& [name, shade] :
         {std::pair("ambient", air.ambient), {"sun", air.sun}, {"horizon", air.horizon}, {"zenith", air.zenith}})
        uniforms.set(name, qtVector(shade));
    uniforms.set("toSun", qtVector(air.toSun));
    uniforms.set("fog", QVector4D(qtVector(air.fog), air.fogDensity));
    uniforms.set("panorama", QVector4D(panorama.x, panorama.y, panorama.width, panorama.height));
    uniforms.set("options", QVector4D(air.glow, air.panoramaRepeats, air.skyAllRound, air.crisp));
    uniforms.set("diminishes", static_cast<float>(air.diminishes));
    uniforms.set("retro", static_cast<float>(air.palette ? air.palette->patternSize() : 0));
    graph_->needed.palette = air.palette != nullptr;
    graph_->needed.smoothing = !air.crisp;
    const std::optional<Atmosphere> before = std::exchange(graph_->air, air);
    if (before && before->palette == air.palette) return;
    static const Image none(1, 1);
    Qt3DRender::QAbstractTexture* old = std::exchange(
        graph_->palette, makeAtlasTexture(air.palette ? air.palette->image : none, /*halvings=*/0, graph_->root));
    uniforms.set("palette", QVariant::fromValue(graph_->palette));
    delete old;
    graph_->framesToSettle = std::max(graph_->framesToSettle, 2);
}

void Renderer::setOverlay(Layer layer, const DrawList<OverlayVertex>& list) { graph_->layers.at(layer).set(list); }

void Renderer::placeGhost(const Similarity& by) {
    const auto vectorTo = [](Point point) { return qtVector(lifted(point, 0)); };
    const auto scale = static_cast<float>(by.scale);
    QMatrix4x4 placing;
    placing.translate(vectorTo(by.centre + by.shift));
    placing.rotate(static_cast<float>(by.angle), 0, 0, 1);
    placing.scale(by.mirrored ? -scale : scale, scale, 1);
    placing.translate(-vectorTo(by.centre));
    graph_->ghostly.set("placing", placing);
}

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
    const QSize size = graph_->window.size() * graph_->window.devicePixelRatio();
    const auto [columns, rows] = graph_->air && !frame.fullBright ? graph_->air->drawnSize(size.width(), size.height())
                                                                  : std::pair(size.width(), size.height());
    graph_->sketch->setSizes((size * frame.resolution).boundedTo({columns, rows}).expandedTo({1, 1}), size);
    uniforms.set("fullBright", frame.fullBright ? 1.0F : 0.0F);
    uniforms.set("seconds", static_cast<float>(frame.seconds));
    uniforms.set("groundGrid", static_cast<float>(frame.groundGrid));
    uniforms.set("backdrop", qtVector(theme().canvas));
    uniforms.set("gridColour", qtVector(theme().majorGrid));
    graph_->compileWhatIsNeeded();
    for (int left = std::exchange(graph_->framesToSettle, 1); left > 0; --left) graph_->engine.processFrame();
}

}  // namespace merlon

#include "widgets/viewport/scene_presenter.h"

#include <set>

#include "core/base/sorted.h"
#include "core/editor/gestures/object_gestures.h"
#include "widgets/framework/theme.h"

namespace merlon {

namespace {

bool stock(Atlas& atlas, const Scene::Chunk& chunk, const TextureClock& clock) {
    for (const auto& [piece, mesh] : *chunk.meshes) {
        for (const Patch& patch : mesh.patches) {
            if (patch.texture && !atlas.placeOf(*patch.texture)) return false;
            const TextureClock::Frames* frames = clock.framesOn(patch);
            const auto fits = [&](const TextureLibrary::Frame& frame) {
                return atlas.placeOf(clock.textures.get(frame.texture, TextureClock::useOn(patch))).has_value();
            };
            if (frames && !std::all_of(frames->begin(), frames->end(), fits)) return false;
        }
    }
    return true;
}

}  // namespace

ScenePresenter::ScenePresenter(const Workspace& workspace, QWindow& window) : workspace_(workspace), renderer_(window) {
    const auto staleAfter = [this](bool& stale, std::initializer_list<const Signal<>*> signals) {
        for (const Signal<>* signal : signals) connections_.push_back(signal->connect([&stale] { stale = true; }));
    };
    const ViewState& view = workspace.view;
    staleAfter(assetsStale_, {&view.assetsChanged});
    staleAfter(walkStale_, {&workspace.play.walkChanged, &workspace.play.walkFollowed});
    staleAfter(collisionStale_, {&workspace.play.collisionChanged});
    staleAfter(selectionStale_, {&workspace.document.selectionChanged, &workspace.tools.toolChanged, &view.sceneChanged,
                                 &view.assetsChanged, &workspace.play.walkChanged});
    staleAfter(hoverStale_, {&workspace.document.hoverChanged, &workspace.document.selectionChanged, &view.sceneChanged,
                             &view.assetsChanged});
    staleAfter(overlayStale_, {&workspace.tools.overlayChanged, &view.debugChanged, &workspace.settings.changed,
                               &workspace.play.walkChanged});
    // Handles keep their size on the screen.
    connections_.push_back(
        view.cameraChanged.connect([this] { overlayStale_ |= !workspace_.tools.overlay().handles.empty(); }));
    for (const Signal<>* signal : {&view.sceneChanged, &view.assetsChanged})
        connections_.push_back(signal->connect([this] { sightEye_.reset(); }));
}

bool ScenePresenter::advanceTextures(const ChunkGroup& group, const TextureClock& clock, bool hasChanged) {
    std::map<const TextureClock::Frames*, Name>& shown = frames_[group.corner];
    if (hasChanged) {
        shown.clear();
        withWater_.erase(group.corner);
        for (const auto* entry : group.chunks) {
            for (const auto& [piece, mesh] : *entry->second.meshes) {
                for (const Patch& patch : mesh.patches) {
                    shown[clock.framesOn(patch)] = {};
                    if (patch.look == Patch::Look::Water) withWater_.insert(group.corner);
                }
            }
        }
        shown.erase(nullptr);
    }
    constexpr int kTicsARipple = 3;
    if (withWater_.contains(group.corner))
        ticsToNextTexture_ = std::min(kTicsARipple, ticsToNextTexture_.value_or(kTicsARipple));
    bool differs = false;
    for (auto& [frames, texture] : shown) {
        const TextureLibrary::Frame now = frameAt(*frames, clock.tic);
        differs |= std::exchange(texture, now.texture) != now.texture;
        ticsToNextTexture_ = std::min(now.tics, ticsToNextTexture_.value_or(now.tics));
    }
    return differs;
}

bool ScenePresenter::uploadChunks(const TextureClock& clock) {
    ticsToNextTexture_.reset();
    const Frustum frustum(workspace_.view.camera());
    const std::vector<ChunkGroup> groups = chunkGroupsOf(workspace_.view.scene());
    std::vector<Scene::ChunkKey> corners;
    for (const ChunkGroup& group : groups) {
        corners.push_back(group.corner);
        bool seen = false;
        std::vector<std::uint64_t> revisions;
        for (const auto* entry : group.chunks) {
            const auto& [key, chunk] = *entry;
            seen = seen || (frustum.maySee(chunk.bounds) && (!sight_ || containsSorted(sight_->chunks, key)));
            revisions.push_back(chunk.revision);
            // Textures that are out of sight get their places too, so that the atlas is not uploaded again at every
            // turn.
            if (!atlasStocked_ && !stock(atlas_, chunk, clock)) return false;
        }
        ChartNumbers& numbers = chartNumbers_[group.corner];
        const bool hasChanged = seen && (revisions_[group.corner] != revisions || numbers.areOutdated(lightmap()));
        if (seen && (advanceTextures(group, clock, hasChanged) || hasChanged)) {
            numbers = {};
            const auto list = drawListOf(group, clock, livePieces(), atlas_, lightmap(), numbers);
            if (!list) return false;
            renderer_.setChunk(group.corner, *list);
            revisions_[group.corner] = std::move(revisions);
        }
        renderer_.showChunk(group.corner, seen);
    }
    sortUnique(corners);
    std::erase_if(revisions_, [&](const auto& entry) {
        const bool gone = !containsSorted(corners, entry.first);
        if (gone) renderer_.setChunk(entry.first, {});
        if (gone) frames_.erase(entry.first);
        if (gone) chartNumbers_.erase(entry.first);
        return gone;
    });
    atlasStocked_ = true;
    return true;
}

ScenePresenter::Upload& ScenePresenter::newUpload(const ModelMeshPtr& mesh, const InstancesByMesh& seen) {
    // Each edit to a script makes another mesh, so one that is out of sight gives up its place.
    constexpr std::size_t kKeptOutOfSight = 256;
    const auto unseen = models_.size() < seen.size() + kKeptOutOfSight
                            ? models_.end()
                            : std::find_if(models_.begin(), models_.end(),
                                           [&](const auto& entry) { return !seen.contains(entry.first); });
    if (unseen == models_.end()) return models_[mesh] = Upload{models_.size()};
    Upload upload = std::move(models_.extract(unseen).mapped());
    return models_[mesh] = std::move(upload);
}

const std::vector<Scene::Piece>& ScenePresenter::livePieces() const {
    static const std::vector<Scene::Piece> none;
    return workspace_.play.walk() ? workspace_.play.walk()->live().pieces : none;
}

bool ScenePresenter::gatherWalk(const Walk& walk, InstancesByMesh& seen) {
    std::vector<Float4> places;
    for (const Texture* texture : walk.live().textures) {
        const std::optional<Atlas::Place> place = atlas_.placeOf(*texture);
        if (!place) return false;
        places.push_back(place->packed());
    }
    sim::Painter& painter = walk.painter();
    painter.setPlaces(std::move(places));
    if (std::exchange(walkLight_, lightmap().revision()) != lightmap().revision())
        painter.setLight(walk.live().chartNumbersIn(lightmap()), lightmap().styles());
    if (const std::int32_t now = painter.paintSurfaces(); std::exchange(liveRevision_, now) != now)
        renderer_.setLiveSurfaces(drawListOf(painter.surfaces()));
    const Camera& camera = workspace_.view.camera();
    const auto plain = [](const Vector3& v) { return sim::Vec{v.x(), v.y(), v.z()}; };
    painter.paintObjects({plain(camera.position), plain(camera.forward()), plain(camera.right() * camera.halfWidth()),
                          plain(camera.up() * camera.halfHeight())},
                         walk.game().collisionWorld());
    renderer_.setSprites(drawListOf(painter.sprites()));
    contacts_ = painter.contacts();
    // A game must not stall at its first shot.
    renderer_.expectLamps();
    renderer_.setCarriedLamps(painter.lamps());
    for (std::size_t i = 0; i < painter.instances().size(); ++i) {
        if (!painter.instances()[i].empty()) seen[walk.live().models[i]] = painter.instances()[i];
    }
    return true;
}

bool ScenePresenter::gatherProps(InstancesByMesh& seen) {
    const Frustum frustum(workspace_.view.camera());
    DrawList<SurfaceVertex> sprites;
    const auto shows = [&](const Bounds& bounds) {
        return (!sight_ || sight_->area.touches(bounds.plan())) && frustum.maySee(bounds);
    };
    const std::vector<const Prop*> shown = workspace_.view.scene().props().within(shows);
    if (!lightmap().empty()) contacts_ = contactShadowsOf(shown, workspace_.view.camera().position);
    renderer_.setCarriedLamps(carriedLampsOf(workspace_.view.scene().props(), workspace_.view.camera().position));
    for (const Prop* found : shown) {
        const Prop& prop = *found;
        if (prop.mesh) seen[prop.mesh].push_back(instanceOf(prop, lightmap()));
        if (!addSprite(sprites, prop, workspace_.view.camera().position, atlas_, lightmap())) return false;
    }
    renderer_.setSprites(sprites);
    return true;
}

bool ScenePresenter::uploadProps(double seconds) {
    InstancesByMesh seen;
    if (!(workspace_.play.walk() ? gatherWalk(*workspace_.play.walk(), seen) : gatherProps(seen))) return false;
    animated_ = false;
    for (const auto& [mesh, instances] : seen) {
        animated_ |= mesh->isAnimated();
        const auto known = models_.find(mesh);
        if (known != models_.end() && (!mesh->isAnimated() || known->second.seconds == seconds)) continue;
        const auto list = mesh->isAnimated() ? drawListOf(ModelMesh(mesh->model, mesh->look, seconds), atlas_)
                                             : drawListOf(*mesh, atlas_);
        if (!list) return false;
        Upload& upload = known == models_.end() ? newUpload(mesh, seen) : known->second;
        upload.seconds = seconds;
        renderer_.setModel(upload.number, *list);
    }
    for (auto& [mesh, upload] : models_) {
        if (upload.instances != seen[mesh])
            renderer_.setInstances(upload.number, upload.instances = std::move(seen[mesh]));
    }
    return true;
}

void ScenePresenter::forgetGround() {
    groundChartNumbers_ = {};
    for (auto& [terrain, revisions] : groundRevisions_) {
        for (std::size_t i = 0; i < revisions.size(); ++i) {
            if (std::exchange(revisions[i], 0) != 0) renderer_.setGround(terrain, i, {});
        }
    }
}

void ScenePresenter::uploadLight() {
    if (lightmap().empty()) return;
    const Walk* walk = workspace_.play.walk();
    renderer_.setBakedLight(
        lightmap(), walk ? walk->painter().dimming() : dimmingOf(lightmap().styles(), std::mem_fn(&Dimmer::atRest)),
        contacts_);
}

bool ScenePresenter::uploadGround(double detail) {
    const Level& level = workspace_.view.scene().topology().level();
    for (const auto& [id, terrain] : level.terrains) {
        const std::optional<GroundLook> look = lookOf(GroundPalette(terrain, workspace_.view.assets()), atlas_);
        if (!look) return false;
        renderer_.setGroundLook(id, *look);
    }
    const auto shows = [frustum = Frustum(workspace_.view.camera())](const Bounds& bounds) {
        return frustum.maySee(bounds);
    };
    const std::vector<GroundView::Shown> shown =
        ground_.update(workspace_.view.scene(), workspace_.view.camera().position, detail, shows);
    if (groundChartNumbers_.areOutdated(lightmap())) forgetGround();
    std::set<std::uint64_t> wanted;
    for (const auto& [terrain, piece] : shown) wanted.insert(piece->revision);
    for (auto& [terrain, revisions] : groundRevisions_) {
        for (std::size_t i = 0; i < revisions.size(); ++i) {
            if (revisions[i] == 0 || wanted.erase(revisions[i]) > 0) continue;
            renderer_.setGround(terrain, i, {});
            revisions[i] = 0;
        }
    }
    for (const auto& [terrain, piece] : shown) {
        if (!wanted.contains(piece->revision)) continue;
        std::vector<std::uint64_t>& revisions = groundRevisions_[terrain];
        const auto free =
            static_cast<std::size_t>(std::find(revisions.begin(), revisions.end(), 0) - revisions.begin());
        revisions.resize(std::max(revisions.size(), free + 1));
        revisions[free] = piece->revision;
        renderer_.setGround(terrain, free,
                            drawListOf(*piece, workspace_.view.scene().source(), lightmap(), groundChartNumbers_));
    }
    return true;
}

bool ScenePresenter::uploadAtmosphere() {
    Atmosphere air(workspace_.document.level(), workspace_.view.assets());
    air.lookFrom(workspace_.view.scene().source(), workspace_.view.camera().position);
    const std::optional<Atlas::Place> panorama = air.panorama ? atlas_.placeOf(*air.panorama) : Atlas::Place{};
    if (!panorama) return false;
    renderer_.setAtmosphere(air, *panorama);
    if (std::vector<PointLight> lights = workspace_.view.scene().props().lights(); lights != lights_)
        renderer_.setLights(LightGrid(lights_.emplace(std::move(lights))));
    return true;
}

bool ScenePresenter::draw(const Options& options) {
    const auto startOver = [&](int largest) {
        atlas_.clear(largest);
        atlasStocked_ = false;
        for (auto& [corner, revisions] : revisions_) revisions.clear();
        for (const auto& [mesh, upload] : std::exchange(models_, {})) renderer_.setInstances(upload.number, {});
    };
    if (std::exchange(walkStale_, false)) {
        // The atlas may have textures of assets that only the last walk kept alive.
        const AssetsPtr last =
            std::exchange(walkAssets_, workspace_.play.walk() ? workspace_.play.walk()->assets() : nullptr);
        assetsStale_ |= last && last != workspace_.view.scene().assets();
        for (auto& [corner, revisions] : revisions_) revisions.clear();
        renderer_.setLiveSurfaces({});
        liveRevision_ = 0;
        walkLight_.reset();
        sightEye_.reset();
    }
    if (const auto now = lightmap().empty() ? std::nullopt : std::optional(workspace_.light.generation());
        std::exchange(lightGeneration_, now) != now) {
        for (auto& [corner, revisions] : revisions_) revisions.clear();
        forgetGround();
        walkLight_.reset();
        renderer_.forgetBakedLight();
    }
    if (const Vector3& eye = workspace_.view.camera().position; std::exchange(sightEye_, eye) != eye)
        sight_ = visibleSetFrom(workspace_.view.scene(), eye, livePieces());
    if (std::exchange(assetsStale_, false)) startOver(Atlas::kWidth / 2);
    const TextureClock clock{workspace_.view.assets().textures, options.tic};
    while (
        !(uploadChunks(clock) && uploadProps(options.seconds) && uploadGround(options.detail) && uploadAtmosphere()) &&
        atlas_.largest() > 1)
        startOver(atlas_.largest() / 2);
    if (std::exchange(atlasRevision_, atlas_.revision()) != atlas_.revision()) renderer_.setAtlas(atlas_.image());
    uploadLight();
    uploadOverlays(options.pixel);
    const bool isFullyLit = workspace_.play.walk() && workspace_.play.walk()->painter().state().isFullyLit;
    renderer_.draw({workspace_.view.camera(), options.fullBright || isFullyLit,
                    std::max(workspace_.settings.snapping().grid, 16), options.resolution,
                    static_cast<double>(options.tic % (35 * Renderer::kRipplePeriod)) / 35});
    return animated_;
}

void ScenePresenter::uploadOverlays(double pixel) {
    const Scene& scene = workspace_.view.scene();
    const Ghost ghost = workspace_.tools.overlay().ghost.value_or(Ghost());
    if (std::exchange(ghost_, ghost.shape) != ghost.shape) {
        renderer_.setOverlay(Renderer::Layer::Ghost, drawListOf(ghost_ ? *ghost_ : Ghost::Shape()));
        selectionStale_ = true;
    }
    renderer_.placeGhost(ghost.by);
    const bool showsSelection = !workspace_.play.walking() && !ghost_;
    if (std::exchange(selectionStale_, false)) {
        renderer_.setOverlay(
            Renderer::Layer::Selection,
            highlightOf(scene, showsSelection ? workspace_.document.selection() : Selection(), theme().accent, 26));
    }
    if (std::exchange(hoverStale_, false)) {
        const std::optional<Item> hover = workspace_.document.unselectedHover();
        renderer_.setOverlay(
            Renderer::Layer::Hover,
            highlightOf(
                scene,
                hover && !scene.topology().level().isOpenGround(hover->sector()) ? Selection{*hover} : Selection(),
                withAlpha(theme().hover, 150), 14));
    }
    if (std::exchange(overlayStale_, false))
        renderer_.setOverlay(Renderer::Layer::Tool, drawListOf(draped(workspace_.tools.overlay(), scene.topology()),
                                                               workspace_.view.camera()));
    if (std::exchange(collisionStale_, false))
        renderer_.setOverlay(
            Renderer::Layer::Collision,
            drawListOf(workspace_.play.collisionShapes() ? *workspace_.play.collisionShapes() : DebugDraw(),
                       workspace_.view.camera()));
    DebugDraw shapes = showsSelection ? objectShapesOf(workspace_, pixel, theme().accent.rgb()) : DebugDraw();
    shapes.add(workspace_.tools.overlay().shapes);
    shapes.add(workspace_.view.debug());
    renderer_.setOverlay(Renderer::Layer::Shapes, drawListOf(shapes, workspace_.view.camera()));
}

}  // namespace merlon

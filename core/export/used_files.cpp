#include "core/export/used_files.h"

#include <set>

#include "core/compile/live_scenery.h"
#include "core/compile/sim_world.h"
#include "core/compile/sounds.h"
#include "core/render/lighting.h"

namespace merlon {

bool showsSky(const Scene& scene) {
    const auto isSky = [](const Patch& patch) { return patch.look == Patch::Look::Sky; };
    for (const auto& [key, chunk] : scene.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            if (std::any_of(mesh.patches.begin(), mesh.patches.end(), isSky)) return true;
        }
    }
    return Atmosphere(scene.topology().level(), *scene.assets()).skyAllRound;
}

bool hasQuad(const Scene& scene, const Prop& prop) {
    return prop.sprite && isSeenInPlay(scene.topology().level().objects[prop.id], scene.assets()->definitions);
}

std::vector<std::string> filesUsedBy(const Scene& scene, Holding holding) {
    const Level& level = scene.topology().level();
    const TextureLibrary& library = scene.assets()->textures;
    const bool isGame = holding == Holding::Game;
    std::set<const Texture*> textures;
    for (const auto& [key, chunk] : scene.chunks()) {
        for (const auto& [piece, mesh] : *chunk.meshes) {
            for (const Patch& patch : mesh.patches) {
                textures.insert(patch.texture);
            }
        }
    }
    // A door or a lift lays bare what has no surface yet.
    for (const auto& [id, side] : level.sides) {
        for (const Tier tier : kTiers) {
            if (holding == Holding::Sprites && !side.texture(tier).empty())
                textures.insert(&library.get(side.texture(tier), TextureUse::Wall));
        }
    }
    for (const auto& [id, terrain] : level.terrains) {
        for (const GroundLayer& layer : terrain.layers) textures.insert(&library.get(layer.texture, TextureUse::Flat));
    }
    std::set<ModelMeshPtr> meshes;
    for (const auto& [id, prop] : scene.props().all()) {
        if (prop.hasModel()) meshes.insert(prop.mesh);
        if (holding == Holding::Sprites && prop.sprite && hasQuad(scene, prop))
            textures.insert(prop.sprite->views[0].texture);
    }
    std::vector<std::string> files;
    if (isGame) {
        const sim::World world = worldOf(scene.topology(), *scene.assets());
        const LiveScenery live = liveSceneryOf(scene.topology(), *scene.assets(), world);
        textures.insert(live.textures.begin(), live.textures.end());
        meshes.insert(live.models.begin(), live.models.end());
        for (const std::int32_t sound : audibleIn(world))
            files.push_back(scene.assets()->sounds.get(world.cast.soundNames[sound]).file);
    }
    if (isGame && showsSky(scene)) textures.insert(Atmosphere(level, *scene.assets()).panorama);

    for (const ModelMeshPtr& mesh : meshes) {
        files.insert(files.end(), mesh->model->files.begin(), mesh->model->files.end());
        for (const ModelMesh::Part& part : mesh->parts) textures.insert(part.shown);
    }
    textures.erase(nullptr);
    if (holding == Holding::Shapes) return files;
    for (const Texture* texture : textures) {
        for (const PictureSource& source : texture->sources()) files.push_back(source.file);
    }
    return files;
}

}  // namespace merlon

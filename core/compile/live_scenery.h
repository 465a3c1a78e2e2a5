#pragma once

#include "core/compile/play_options.h"
#include "core/scene/lightmap.h"
#include "core/scene/scene.h"
#include "core/sim/scenery.h"
#include "core/sim/world.h"

namespace merlon {

/// The sim's scenery, and what its numbers stand for.
struct LiveScenery {
    sim::Scenery scenery;
    /// One for each of its pictures.
    std::vector<const Texture*> textures;
    std::vector<ModelMeshPtr> models;
    /// In order, the meshes that it takes the place of. It has every object too.
    std::vector<Scene::Piece> pieces;
    /// For each chart that its lightings name: its key, and that of the probes for what a mover alone lays bare.
    std::vector<std::pair<ChartKey, ChartKey>> charts;

    /// As the scenery's `charts`.
    [[nodiscard]] std::vector<std::int32_t> chartNumbersIn(const Lightmap& lightmap) const;
};

/// The world must be that of this level, with these options.
[[nodiscard]] LiveScenery liveSceneryOf(const Topology& topology, const Assets& assets, const sim::World& world,
                                        const PlayOptions& options = {}, Scene::Layers layers = Scene::Layers::All);

}  // namespace merlon

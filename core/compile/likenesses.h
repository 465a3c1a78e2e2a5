#pragma once

#include "core/compile/live_scenery.h"

namespace merlon {

/// Bakes the looks of objects for the painter. A model's animation becomes a mesh for each of its moments, so that
/// every actor can be at its own, and both views show the very same.
class Likenesses {
public:
    /// The meshes are added to `models`.
    Likenesses(const MeshSource& source, std::vector<ModelMeshPtr>& models) : source_(source), models_(models) {}

    struct Made {
        sim::Scenery::Likeness likeness;
        /// For one without a model.
        SpriteLibrary::Views views;
    };
    [[nodiscard]] Made make(const sim::Likeness& wanted);

    /// Without its picture, what attacks the player must still be seen.
    [[nodiscard]] static SpriteLibrary::Views viewsOf(const Assets& assets, const std::string& sprite);

private:
    sim::Run bake(const ModelLook& look, std::int32_t& tics);

    const MeshSource& source_;
    std::vector<ModelMeshPtr>& models_;
    std::map<ModelLook, std::pair<sim::Run, std::int32_t>> baked_;
};

}  // namespace merlon

#pragma once

#include "core/scene/props.h"
#include "core/sim/scenery.h"

namespace merlon {

/// Gives a scenery what its moving lamps cast the shadows of models with.
class ScreenAdder {
public:
    explicit ScreenAdder(sim::Scenery& scenery) : scenery_(scenery) {}

    /// Takes note of a prop whose model is the last of the scenery's `props`.
    void note(const Prop& prop);
    /// After all props and lamps. Where no lamp can move, it adds nothing.
    void finish();

private:
    sim::Scenery& scenery_;
    std::vector<std::pair<ModelMeshPtr, sim::Scenery::Screen>> noted_;
};

}  // namespace merlon

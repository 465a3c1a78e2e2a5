#include "core/editor/workspace.h"

namespace merlon {

void Workspace::open(Scene scene) {
    // Neither a gesture nor a walk may look at the new level with the old one's ids.
    tools.putDown();
    play.setWalking(/*on=*/false);
    const Topology topology = scene.topology();
    view.expect(std::move(scene));
    document.replace(topology);
}

void Workspace::open(Level level, AssetsPtr assets) {
    open(Scene(Topology(std::move(level)), std::move(assets), Scene::Layers::Shown));
}

}  // namespace merlon

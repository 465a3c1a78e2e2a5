#include "core/editor/workspace.h"

#include "core/base/words.h"

namespace merlon {

Workspace::Workspace(const AssetsPtr& assets)
    : Workspace(
          assets, [] { return std::make_unique<ImmediateWorker>(); },
          [](const std::function<void()>& work) {
              work();
              return true;
          }) {}

Workspace::Workspace(const AssetsPtr& assets, const WorkerFactory& newWorker, Waiter waiter)
    : wait([this, own = std::move(waiter)](const std::function<void()>& work) { return waitWith(own, work); }),
      view(document, assets, newWorker),
      tools(*this, newWorker),
      play(document, view, said, newWorker, wait),
      light(document, view, said, newWorker) {}

bool Workspace::waitWith(const Waiter& waiter, const std::function<void()>& work) const {
    if (std::this_thread::get_id() != ownThread_) {
        work();
        return true;
    }
    const bool isDone = waiter(work);
    for (const std::string& message : std::exchange(unsaid_, {})) say(message);
    if (!isDone) say(tr("Called off. The level is as it was."));
    return isDone;
}

void Workspace::say(const std::string& message) const {
    std::this_thread::get_id() == ownThread_ ? said.emit(message) : unsaid_.push_back(message);
}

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

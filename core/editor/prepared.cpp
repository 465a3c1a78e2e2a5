#include "core/editor/prepared.h"

#include "core/topology/layers.h"

namespace merlon {

std::optional<Scene> sceneIfFar(const Scene& shown, const Topology& topology) {
    std::optional<Scene> scene;
    if (shown.isFarFrom(topology)) scene.emplace(shown).update(topology);
    return scene;
}

Prepared::Prepared(Proposal proposed, const Topology& committed) : proposal(std::move(proposed)) {
    if (proposal.later) {
        Proposal rest = proposal.later();
        rest.overlay = std::move(proposal.overlay);
        proposal = std::move(rest);
    }
    if (!edited()) return;
    if (const Status allowed = checkLocks(committed, edited()->level()); !allowed) proposal.edit = allowed.error();
}

Overlay Prepared::overlay() const {
    Overlay shown = proposal.overlay;
    if (proposal.edit && !*proposal.edit) shown.readout = proposal.edit->error().message;
    return shown;
}

void Prepared::makeScene(const Scene& shown) {
    if (edited()) scene = sceneIfFar(shown, *edited());
}

}  // namespace merlon

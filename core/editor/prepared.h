#pragma once

#include "core/editor/gesture.h"
#include "core/scene/scene.h"

namespace merlon {

/// The scene of the topology, made from the one that is shown; nothing where that can quickly be brought up to date.
[[nodiscard]] std::optional<Scene> sceneIfFar(const Scene& shown, const Topology& topology);

/// A proposal that takes no time to show or to make: all that is slow in it has been done, on whatever thread.
struct Prepared {
    /// Works out what the proposal has left for later, and refuses an edit to a locked layer of the committed level.
    Prepared(Proposal proposed, const Topology& committed);

    /// The edited level; null when there is none, or the edit has failed.
    [[nodiscard]] const Topology* edited() const {
        return proposal.edit && *proposal.edit ? &**proposal.edit : nullptr;
    }
    [[nodiscard]] bool needsScene(const Scene& shown) const { return edited() && shown.isFarFrom(*edited()); }
    /// The proposal's, which reads out why the edit has failed, if it has.
    [[nodiscard]] Overlay overlay() const;
    /// Makes `scene` from the one that is shown, where that is needed.
    void makeScene(const Scene& shown);

    Proposal proposal;
    /// Of the edited level. See `sceneIfFar`.
    std::optional<Scene> scene;
};

}  // namespace merlon

#pragma once

#include "core/editor/document.h"
#include "core/editor/worker.h"

namespace merlon {

/// The edges by which the selected floor or ceiling can be tilted: the longest straight stretches of its outline.
/// Every move of the mouse asks for them, so they are kept until the selection or the level changes.
class SlopeEdges {
public:
    static constexpr std::size_t kMost = 16;

    /// `onChanged` is called whenever they have been found anew. For a vast sector the worker finds them, and until
    /// then there are none.
    SlopeEdges(Document& document, std::unique_ptr<Worker> worker, std::function<void()> onChanged);

    /// The longest first, with the sector on their right. None unless just one floor or ceiling is selected.
    [[nodiscard]] const std::vector<Segment>& edges() const { return edges_; }

private:
    void follow();

    Document& document_;
    std::function<void()> onChanged_;
    std::vector<Segment> edges_;
    std::vector<Connection> connections_;
    std::unique_ptr<Worker> worker_;
};

}  // namespace merlon

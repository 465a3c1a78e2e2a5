#pragma once

#include "core/editor/document.h"
#include "core/editor/prepared.h"
#include "core/editor/slope_edges.h"
#include "core/editor/tool.h"
#include "core/editor/worker.h"

namespace merlon {

/// The tool in hand and its gesture. It takes the pointer and the keys from either window, previews what the gesture
/// proposes, and commits that. Commands go through it too, since each must first put any gesture aside.
///
/// Only a small step of a gesture is worked out on the caller's thread. A command's edit is waited for: see `Waiter`.
/// What a gesture leaves for `later` goes to a worker once the pointer rests.
class ToolBox {
public:
    using Edit = std::function<Result<Topology>(const Topology&)>;

    using Propose = std::function<Proposal()>;

    /// A selection of more items is too large to work on between two movements of the mouse.
    static constexpr std::size_t kManyItems = 200;

    ToolBox(Workspace& workspace, const WorkerFactory& newWorker);

    /// Another tool is in hand, or a gesture has begun or ended.
    Signal<> toolChanged;
    Signal<> overlayChanged;
    /// Whoever shows it performs the answer that the user picks.
    Signal<Question> asked;

    [[nodiscard]] const Tool& tool() const { return *tool_; }
    [[nodiscard]] bool isSelecting() const { return tool_->group == Tool::Group::Select; }
    /// Any but the select tool.
    [[nodiscard]] bool hasToolInHand() const { return tool_ != &allTools().front(); }
    /// Both drop any gesture. The tool must be one of `allTools`.
    void take(const Tool& tool);
    void putDown() { take(allTools().front()); }
    [[nodiscard]] const Overlay& overlay() const { return overlay_; }
    [[nodiscard]] const std::vector<Segment>& slopeEdges() const { return slopeEdges_.edges(); }
    /// The buttons and keys of the gesture or tool; empty for the select tool at rest.
    [[nodiscard]] std::string hint() const;

    /// Makes the edit one undo step, or tells the user why not. Returns whether the level changed.
    bool apply(const std::string& label, const Edit& edit, Document::Step step = Document::Step::Own);
    /// Likewise for a command's proposal.
    bool perform(const Propose& propose, Document::Step step = Document::Step::Own);
    /// For one that has been worked out already.
    bool perform(Proposal proposal, Document::Step step = Document::Step::Own);
    /// Shows what a command would do, until it is called with nothing. It does not disturb a gesture.
    void preview(std::optional<Proposal> proposal);
    void preview(const Propose& propose);
    /// With a gesture under way, these cancel it instead.
    void undo();
    void redo();
    /// To that position in the history.
    void goTo(std::size_t position);
    /// Selects what `choose` gives, which is waited for. Returns whether it was.
    bool select(const std::function<Selection()>& choose);
    /// Selects the items, and brings them into sight in both windows; with a point, that part of them.
    void reveal(const Selection& items, std::optional<Point> at = {});

    /// The last one given.
    [[nodiscard]] const Pointer& pointer() const { return pointer_; }
    /// Otherwise that is only where it was last seen.
    [[nodiscard]] bool pointerInView() const { return pointerInView_; }
    /// Input for the tool, or for its gesture while there is one.
    void move(const Pointer& pointer);
    void press(const Pointer& pointer);
    void release(const Pointer& pointer);
    void leave();
    void confirm();
    void stepBack();
    bool type(char character);
    bool adjust(int steps);
    void tick();
    /// Drops the gesture; else puts the tool down; else selects nothing.
    void cancel();
    /// Starts a gesture that a command rather than a press has made.
    void begin(GesturePtr gesture);
    [[nodiscard]] bool busy() const { return gesture_ != nullptr; }
    /// Whether the gesture's edit is still to be shown.
    [[nodiscard]] bool isBehind() const { return unresolved_ && !resolved_; }

private:
    void startOver();
    void followSettings();
    void keepAssets();
    void refreshHandles();
    void advance(Gesture::Progress progress);
    void showProposal();
    /// Nothing when the user has called it off.
    std::optional<Proposal> askGesture();
    /// Starts to work out what the gesture has left for later.
    void resolve();
    void forgetResolving();
    /// Waits for the proposal, and for its scene.
    [[nodiscard]] std::optional<Prepared> prepare(const Propose& propose) const;
    /// Likewise, but it waits only if the scene takes long.
    [[nodiscard]] std::optional<Prepared> prepare(Proposal proposal) const;
    void show(Prepared& prepared);
    bool make(std::optional<Prepared> prepared, Document::Step step);
    void finish(const Gesture& gesture);
    void dropGesture();
    void showIdle();
    void setOverlay(Overlay overlay);

    Workspace& workspace_;
    Document& document_;
    const Tool* tool_ = &allTools().front();
    Pointer pointer_;
    bool pointerInView_ = false;
    GesturePtr gesture_;
    /// Every set of assets since the gesture began, since it may hold on to something of any of them.
    std::vector<std::shared_ptr<const void>> assetsInUse_;
    /// Whether the gesture's next proposal is likely to take long.
    bool isSlow_ = false;
    /// Its last proposal, while that has left its edit for later; the ticks since; and that edit, once it is ready.
    std::optional<Proposal> unresolved_;
    int ticksAtRest_ = 0;
    std::optional<Prepared> resolved_;
    Overlay overlay_;
    std::vector<Connection> connections_;
    SlopeEdges slopeEdges_;
    std::unique_ptr<Worker> resolver_;
};

}  // namespace merlon

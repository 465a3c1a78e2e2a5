#pragma once

#include "core/editor/document.h"
#include "core/editor/tool.h"

namespace merlon {

/// The tool in hand and its gesture. It takes the pointer and the keys from either window, previews what the gesture
/// proposes, and commits that. Commands go through it too, since each must first put any gesture aside.
class ToolBox {
public:
    using Edit = std::function<Result<Topology>(const Topology&)>;

    explicit ToolBox(Workspace& workspace);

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
    /// The buttons and keys of the gesture or tool; empty for the select tool at rest.
    [[nodiscard]] std::string hint() const;

    /// Makes the edit one undo step, or tells the user why not. Returns whether the level changed.
    bool apply(const std::string& label, const Edit& edit, Document::Step step = Document::Step::Own);
    /// Likewise for a command's proposal.
    bool perform(Proposal proposal, Document::Step step = Document::Step::Own);
    /// Shows what a command would do, until it is called with nothing. It does not disturb a gesture.
    void preview(std::optional<Proposal> proposal);
    /// With a gesture under way, these cancel it instead.
    void undo() { travel(&Document::undo); }
    void redo() { travel(&Document::redo); }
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

private:
    void startOver();
    void followSettings();
    void keepAssets();
    void refreshHandles();
    void advance(Gesture::Progress progress);
    void showProposal();
    /// Turns an edit to a locked layer into a refusal.
    void vet(Proposal& proposal) const;
    void dropGesture();
    void travel(void (Document::*step)());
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
    Overlay overlay_;
    std::vector<Connection> connections_;
};

}  // namespace merlon

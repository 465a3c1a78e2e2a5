#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/editor/pointer.h"
#include "core/render/overlay.h"
#include "core/topology/topology.h"

namespace merlon {

struct Proposal;

/// What the user must choose before an edit can be made.
struct Question {
    struct Answer {
        std::string text;
        /// Shown dimly beside it.
        std::string aside;
        /// It holds the level as it was when the question was asked.
        std::function<Proposal()> propose;
    };

    std::string text;
    /// The first is the likeliest.
    std::vector<Answer> answers;
};

/// What a gesture would do if it ended now.
struct Proposal {
    /// Names the undo step.
    std::string label;
    /// Nothing when the level would stay as it is.
    std::optional<Result<Topology>> edit;
    /// Nothing when the selection would stay as it is.
    std::optional<Selection> selection;
    Overlay overlay;
    /// Why nothing happens, for when it ends without an edit.
    std::string excuse;
    /// What to tell the user once the edit is made.
    std::string report;
    /// With any answers, it is asked in place of all the rest.
    Question question;
    /// For an edit that is too large to work out at each movement, this gives all but the overlay. It is called on
    /// another thread, so it holds whatever it needs by value.
    std::function<Proposal()> later;
};

/// What `propose` gives. With a ghost's shape it is left for later, and the ghost is shown in its stead.
template <class Propose>
[[nodiscard]] Proposal proposalWith(const std::shared_ptr<const Ghost::Shape>& ghost, const Similarity& by,
                                    Propose propose) {
    if (!ghost) return propose();
    return {.overlay = {.ghost = Ghost{ghost, by}}, .later = std::move(propose)};
}

/// One use of a tool, from a press until it is finished or cancelled. A gesture changes nothing itself: it works
/// each proposal out anew from the committed level. The workspace previews it, and commits the last one.
class Gesture {
public:
    enum class Progress : std::uint8_t {
        Continues,
        Finished,
        Cancelled,
        /// Its proposal is made, and it goes on from the result.
        Repeats,
    };

    virtual ~Gesture() = default;

    /// Returns whether the proposal may have changed.
    virtual bool update(const Pointer& pointer) = 0;
    [[nodiscard]] virtual Proposal propose() const = 0;

    /// The buttons and keys that matter just now; empty to leave it to the tool.
    [[nodiscard]] virtual std::string hint() const { return {}; }

    /// Each is called after `update` with the same pointer.
    virtual Progress press(const Pointer& /*pointer*/) { return Progress::Finished; }
    virtual Progress release(const Pointer& /*pointer*/) { return Progress::Finished; }
    /// Enter or a right click.
    virtual Progress confirm() { return Progress::Finished; }
    /// Its proposal has been made, since it asked to repeat.
    virtual void restart() {}
    /// Whether it is between two uses, so that undo and redo are meant for the level and leave it in hand.
    [[nodiscard]] virtual bool isResting() const { return false; }
    /// Backspace.
    virtual Progress stepBack() { return Progress::Continues; }
    /// A typed character. Returns whether the gesture had a use for it.
    virtual bool type(char /*character*/) { return false; }
    /// Notches of the wheel with Ctrl held, or plus and minus. Returns whether the gesture had a use for them.
    virtual bool adjust(int /*steps*/) { return false; }
    /// Called some twenty times a second. Returns whether the proposal may have changed.
    virtual bool tick() { return false; }
};

using GesturePtr = std::unique_ptr<Gesture>;

}  // namespace merlon

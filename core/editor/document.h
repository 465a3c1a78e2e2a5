#pragma once

#include <functional>
#include <optional>

#include "core/base/result.h"
#include "core/base/signal.h"
#include "core/editor/history.h"
#include "core/level/selection.h"
#include "core/topology/topology.h"

namespace merlon {

/// One open level: its history, the preview of an edit under way, and what is selected and pointed at.
/// Every window watches the document; none talks to another.
class Document {
public:
    /// Whether an edit is an undo step of its own, or carries on the last one if that has the same label and the
    /// selection has not changed since, as notches of the mouse wheel do.
    enum class Step : std::uint8_t { Own, Continued };

    explicit Document(Level level = {});

    /// Another level altogether. The four below follow it.
    Signal<> replaced;
    /// `shown` differs. Compare your own snapshot with it for the details.
    Signal<> levelChanged;
    /// The committed level, the steps or whether they are saved.
    Signal<> historyChanged;
    Signal<> selectionChanged;
    Signal<> hoverChanged;

    /// The level as of the last finished edit.
    [[nodiscard]] const Topology& committed() const { return committed_; }
    /// What the windows show: the preview when there is one.
    [[nodiscard]] const Topology& shown() const { return preview_ ? *preview_ : committed_; }
    [[nodiscard]] bool hasPreview() const { return preview_.has_value(); }
    [[nodiscard]] const Level& level() const { return shown().level(); }
    [[nodiscard]] const History& history() const { return history_; }

    /// Starts over with another level, unmodified and without history.
    void replace(Topology topology);

    void preview(Topology topology);
    void discardPreview();
    /// Makes the result of an edit to `committed()` an undo step, even when it changed nothing.
    void record(const std::string& label, Topology topology, Step step = Step::Own);
    /// Likewise, unless it changed nothing. Returns whether it did.
    bool commit(const std::string& label, Topology topology, Step step = Step::Own);
    /// The next edit is a step of its own, whatever it asks for.
    void endStep() { mayContinue_ = false; }

    void undo();
    void redo();
    void goTo(std::size_t position);
    /// For a caller that has that step's topology ready.
    void goTo(std::size_t position, Topology topology);

    /// Whether the committed level differs from the one last opened or saved.
    [[nodiscard]] bool modified() const { return !saved_ || committed_.level() != *saved_; }
    void markSaved(const Level& level);
    /// For a level that exists in no file as it is now.
    void markUnsaved();

    /// Its items exist in `committed()`, but not always in a preview.
    [[nodiscard]] const Selection& selection() const { return selection_; }
    void select(Selection selection);
    [[nodiscard]] const std::optional<Item>& hover() const { return hover_; }
    /// The one to highlight: what is selected keeps its own colour under the pointer.
    [[nodiscard]] std::optional<Item> unselectedHover() const {
        return hover_ && selection_.covers(*hover_) ? std::nullopt : hover_;
    }
    void setHover(const std::optional<Item>& item);
    /// The selection, or with none the item under the pointer: what a command acts on.
    [[nodiscard]] Selection targets() const { return selection_.empty() && hover_ ? Selection{*hover_} : selection_; }

private:
    void settleOn(Topology topology);

    History history_;
    Topology committed_;
    std::optional<Topology> preview_;
    std::optional<Level> saved_;
    Selection selection_;
    std::optional<Item> hover_;
    bool mayContinue_ = false;
};

}  // namespace merlon

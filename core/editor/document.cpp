#include "core/editor/document.h"

namespace merlon {

Document::Document(Level level) : history_(level), committed_(level), saved_(std::move(level)) {}

void Document::replace(Topology topology) {
    history_ = History(topology.level());
    saved_ = topology.level();
    committed_ = std::move(topology);
    preview_.reset();
    selection_ = {};
    hover_.reset();
    mayContinue_ = false;
    for (const Signal<>* signal : {&replaced, &levelChanged, &historyChanged, &selectionChanged, &hoverChanged})
        signal->emit();
}

void Document::preview(Topology topology) {
    preview_ = std::move(topology);
    levelChanged.emit();
}

void Document::discardPreview() {
    if (!preview_) return;
    preview_.reset();
    levelChanged.emit();
}

void Document::record(const std::string& label, Topology topology, Step step) {
    if (step == Step::Continued && mayContinue_ && history_.current().label == label) {
        history_.goTo(history_.position() - 1);
    }
    history_.push({label, topology.level()});
    mayContinue_ = step == Step::Continued;
    settleOn(std::move(topology));
}

bool Document::commit(const std::string& label, Topology topology, Step step) {
    if (topology.level() == committed_.level()) {
        discardPreview();
        return false;
    }
    record(label, std::move(topology), step);
    return true;
}

void Document::undo() {
    if (history_.canUndo()) goTo(history_.position() - 1);
}

void Document::redo() {
    if (history_.canRedo()) goTo(history_.position() + 1);
}

void Document::goTo(std::size_t position) {
    history_.goTo(position);
    goTo(position, committed_.updated(history_.current().level));
}

void Document::goTo(std::size_t position, Topology topology) {
    history_.goTo(position);
    mayContinue_ = false;
    settleOn(std::move(topology));
}

void Document::markSaved(const Level& level) {
    saved_ = level;
    mayContinue_ = false;
    historyChanged.emit();
}

void Document::markUnsaved() {
    saved_.reset();
    historyChanged.emit();
}

void Document::select(Selection selection) {
    selection = selection.existingIn(committed_.level());
    if (selection == selection_) return;
    selection_ = std::move(selection);
    mayContinue_ = false;
    selectionChanged.emit();
}

void Document::setHover(const std::optional<Item>& item) {
    if (item == hover_) return;
    hover_ = item;
    hoverChanged.emit();
}

void Document::settleOn(Topology topology) {
    committed_ = std::move(topology);
    preview_.reset();
    const std::size_t selected = selection_.size();
    selection_ = selection_.existingIn(committed_.level());
    const bool hoverGone = hover_ && !hover_->existsIn(committed_.level());
    if (hoverGone) hover_.reset();
    const bool selectionShrank = selected != selection_.size();
    levelChanged.emit();
    historyChanged.emit();
    if (selectionShrank) selectionChanged.emit();
    if (hoverGone) hoverChanged.emit();
}

}  // namespace merlon

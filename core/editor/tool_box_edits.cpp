#include <chrono>

#include "core/base/checkpoints.h"
#include "core/editor/workspace.h"

// How the tool box works edits out, previews them and makes them.
namespace merlon {

std::optional<Prepared> ToolBox::prepare(const Propose& propose) const {
    return awaited(workspace_.wait, [&] {
        Prepared prepared(propose(), document_.committed());
        prepared.makeScene(workspace_.view.scene());
        return prepared;
    });
}

std::optional<Prepared> ToolBox::prepare(Proposal proposal) const {
    if (proposal.later) return prepare([&] { return std::move(proposal); });
    Prepared prepared(std::move(proposal), document_.committed());
    const Scene& shown = workspace_.view.scene();
    if (prepared.needsScene(shown) && !workspace_.wait([&] { prepared.makeScene(shown); })) return std::nullopt;
    return prepared;
}

void ToolBox::show(Prepared& prepared) {
    if (!prepared.edited()) return document_.discardPreview();
    if (prepared.scene) workspace_.view.expect(*std::exchange(prepared.scene, std::nullopt));
    document_.preview(*prepared.edited());
}

bool ToolBox::make(std::optional<Prepared> prepared, Document::Step step) {
    if (!prepared) {
        document_.discardPreview();
        return false;
    }
    Proposal& proposal = prepared->proposal;
    if (!proposal.question.answers.empty()) {
        asked.emit(proposal.question);
        return false;
    }
    const Topology* edited = prepared->edited();
    const bool changed = edited && edited->level() != document_.committed().level();
    if (changed && prepared->scene) workspace_.view.expect(*std::move(prepared->scene));
    if (changed) document_.record(proposal.label, *edited, step);
    document_.discardPreview();
    if (proposal.edit && !edited) {
        workspace_.say(proposal.edit->error().in(proposal.label).message);
    } else if (!changed && !proposal.excuse.empty()) {
        workspace_.say(proposal.excuse);
    } else {
        if (proposal.selection) document_.select(*std::move(proposal.selection));
        if (!proposal.report.empty()) workspace_.say(proposal.report);
    }
    return changed;
}

bool ToolBox::apply(const std::string& label, const Edit& edit, Document::Step step) {
    return perform([&] { return Proposal{.label = label, .edit = edit(document_.committed())}; }, step);
}

bool ToolBox::perform(const Propose& propose, Document::Step step) {
    dropGesture();
    return make(prepare(propose), step);
}

bool ToolBox::perform(Proposal proposal, Document::Step step) {
    dropGesture();
    return make(prepare(std::move(proposal)), step);
}

void ToolBox::preview(std::optional<Proposal> proposal) {
    if (gesture_) return;
    std::optional<Prepared> prepared = proposal ? prepare(*std::move(proposal)) : std::nullopt;
    prepared ? show(*prepared) : document_.discardPreview();
}

void ToolBox::preview(const Propose& propose) {
    if (gesture_) return;
    std::optional<Prepared> prepared = prepare(propose);
    prepared ? show(*prepared) : document_.discardPreview();
}

void ToolBox::undo() {
    const History& history = document_.history();
    goTo(history.position() - (history.canUndo() ? 1 : 0));
}

void ToolBox::redo() {
    const History& history = document_.history();
    goTo(history.position() + (history.canRedo() ? 1 : 0));
}

void ToolBox::goTo(std::size_t position) {
    if (gesture_ && !gesture_->isResting()) return dropGesture();
    if (position == document_.history().position()) return;
    std::optional<Scene> scene;
    std::optional<Topology> topology = awaited(workspace_.wait, [&] {
        Topology there = document_.committed().updated(document_.history().steps().at(position).level);
        scene = sceneIfFar(workspace_.view.scene(), there);
        return there;
    });
    if (!topology) return;
    if (scene) workspace_.view.expect(*std::move(scene));
    document_.goTo(position, *std::move(topology));
    if (gesture_) showProposal();
}

std::optional<Proposal> ToolBox::askGesture() {
    const auto ask = [&] {
        const auto begun = std::chrono::steady_clock::now();
        Proposal proposal = gesture_->propose();
        isSlow_ = std::chrono::steady_clock::now() - begun > kLongestAtOnce;
        return proposal;
    };
    std::optional<Proposal> proposal;
    if (!isSlow_ && isDoneAtOnce([&] { proposal = ask(); })) return proposal;
    // A proposal changes nothing, so one that turns out slow can be begun again on the other thread.
    return awaited(workspace_.wait, ask);
}

void ToolBox::showProposal() {
    forgetResolving();
    std::optional<Proposal> proposal = askGesture();
    if (proposal && proposal->later) {
        document_.setHover(std::nullopt);
        document_.discardPreview();
        unresolved_ = proposal;
        return setOverlay(std::move(proposal->overlay));
    }
    std::optional<Prepared> prepared = proposal ? prepare(*std::move(proposal)) : std::nullopt;
    if (!prepared) return dropGesture();
    if (prepared->edited()) document_.setHover(std::nullopt);
    show(*prepared);
    setOverlay(prepared->overlay());
}

void ToolBox::resolve() {
    resolver_->start([this, proposal = unresolved_.value(), committed = document_.committed(),
                      shown = workspace_.view.scene()](const Progress&) -> Worker::Sequel {
        const auto prepared = std::make_shared<Prepared>(proposal, committed);
        prepared->makeScene(shown);
        return [this, prepared] {
            show(resolved_.emplace(std::move(*prepared)));
            setOverlay(resolved_->overlay());
        };
    });
}

void ToolBox::forgetResolving() {
    if (!std::exchange(unresolved_, std::nullopt)) return;
    resolver_->callOff();
    resolved_.reset();
    ticksAtRest_ = 0;
}

void ToolBox::finish(const Gesture& gesture) {
    std::optional<Prepared> prepared = std::exchange(resolved_, std::nullopt);
    forgetResolving();
    if (!prepared) prepared = prepare([&] { return gesture.propose(); });
    make(std::move(prepared), Document::Step::Own);
}

}  // namespace merlon

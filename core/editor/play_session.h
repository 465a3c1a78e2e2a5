#pragma once

#include "core/editor/sweeper.h"
#include "core/editor/view_state.h"
#include "core/editor/walk.h"
#include "core/editor/worker.h"

namespace merlon {

/// Plays the level inside the editor, and works out where the player can go. Both follow each edit, on a worker.
class PlaySession {
public:
    /// All but the factory must outlive it.
    PlaySession(Document& document, ViewState& view, const Signal<std::string>& messages,
                const WorkerFactory& newWorker, const Waiter& wait);

    /// A walk or a preview of motion has begun or ended.
    Signal<> walkChanged;
    /// The walk goes on in an edited level.
    Signal<> walkFollowed;
    /// Something in it may look different.
    Signal<> walkAdvanced;
    /// It may sound different.
    Signal<> timePassed;
    /// The player has come to an exit. The walk is still there, and ends after this.
    Signal<> exited;
    Signal<> collisionChanged;

    /// Null unless the level is being walked, or a door or lift is being shown moving.
    [[nodiscard]] const Walk* walk() const { return walk_.get(); }
    [[nodiscard]] bool walking() const { return walk_ && walk_->hasPlayer(); }
    void setWalking(bool on, const PlayOptions& options = {});
    /// Walks the open level, which is the one that the journey has come to.
    void walkOn(Journey journey, PlayOptions options);
    /// Time stands still in a paused walk, but for the tics that are asked for.
    [[nodiscard]] bool paused() const { return paused_; }
    void setPaused(bool on);
    void stepATic(const WalkKeys& keys = {});
    /// Shows the doors and lifts among the document's targets moving, once.
    void previewMotion();
    void advanceWalk(double seconds, const WalkKeys& keys = {});
    /// A command, or the number of a choice.
    void typeInWalk(std::string_view command);

    [[nodiscard]] bool showsCollision() const { return collision_ != nullptr; }
    void setShowsCollision(bool on);
    /// Of the committed level; null while it is not shown.
    [[nodiscard]] const DebugDraw* collisionShapes() const { return collision_.get(); }

    /// Whether the game or the collision shapes are still those of an earlier level.
    [[nodiscard]] bool isBehind() const { return gameMaker_->busy() || explorer_->busy(); }

private:
    /// `make` is waited for, and may move the camera.
    void startWalk(const std::function<std::unique_ptr<Walk>(Camera&)>& make);
    void setWalk(std::unique_ptr<Walk> walk);
    [[nodiscard]] std::unique_ptr<Walk> motionOfTargets() const;
    void pass(double seconds, const WalkKeys& keys);
    void refreshGame();
    void refreshCollision();

    Document& document_;
    ViewState& view_;
    const Signal<std::string>& messages_;
    const Waiter& wait_;
    std::unique_ptr<Walk> walk_;
    bool paused_ = false;
    std::shared_ptr<DebugDraw> collision_;
    std::vector<Connection> connections_;
    /// Last, so that they are waited for first.
    std::unique_ptr<Worker> gameMaker_;
    std::unique_ptr<Worker> explorer_;
    Sweeper sweeper_;
};

}  // namespace merlon

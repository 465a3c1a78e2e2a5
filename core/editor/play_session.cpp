#include "core/editor/play_session.h"

#include "core/base/words.h"
#include "core/editor/collision_overlay.h"
#include "core/game/links.h"

namespace merlon {

PlaySession::PlaySession(Document& document, ViewState& view, const Signal<std::string>& messages,
                         const WorkerFactory& newWorker, const Waiter& wait)
    : document_(document),
      view_(view),
      messages_(messages),
      wait_(wait),
      gameMaker_(newWorker()),
      explorer_(newWorker()),
      sweeper_(newWorker()) {
    connections_.push_back(document.levelChanged.connect([this] { refreshGame(); }));
    connections_.push_back(view.assetsChanged.connect([this] { refreshGame(); }));
    connections_.push_back(document.historyChanged.connect([this] { refreshCollision(); }));
}

void PlaySession::setWalk(std::unique_ptr<Walk> walk) {
    gameMaker_->callOff();
    std::shared_ptr<Walk> last = std::exchange(walk_, std::move(walk));
    paused_ = false;
    walkChanged.emit();
    if (last) sweeper_.discard(std::move(last));
}

void PlaySession::startWalk(const std::function<std::unique_ptr<Walk>(Camera&)>& make) {
    Camera camera = view_.camera();
    std::optional<std::unique_ptr<Walk>> walk = awaited(wait_, [&] { return make(camera); });
    if (!walk) return;
    view_.setCamera(camera);
    setWalk(*std::move(walk));
}

void PlaySession::setWalking(bool on, const PlayOptions& options) {
    if (!on) return walk_ ? setWalk(nullptr) : void();
    document_.setHover(std::nullopt);
    startWalk([&](Camera& camera) {
        return std::make_unique<Walk>(document_.shown(), view_.scene().assets(), options, camera);
    });
}

void PlaySession::walkOn(Journey journey, PlayOptions options) {
    options.isInCampaign = true;
    startWalk([&](Camera& camera) {
        return std::make_unique<Walk>(document_.shown(), view_.scene().assets(), options, camera, std::move(journey));
    });
}

std::unique_ptr<Walk> PlaySession::motionOfTargets() const {
    const Selection wanted = document_.targets();
    std::vector<SectorId> sectors = wanted.sectors();
    for (const Link& link : view_.links()) {
        const auto isWanted = [&](WallId wall) { return wanted.involves(wall); };
        if (!link.targets[0].sector() || std::none_of(link.sources.begin(), link.sources.end(), isWanted)) continue;
        for (const Item& target : link.targets) sectors.push_back(target.sector());
    }
    return std::make_unique<Walk>(document_.shown(), view_.scene().assets(), sectors, wanted.objects());
}

void PlaySession::previewMotion() {
    std::optional<std::unique_ptr<Walk>> preview = awaited(wait_, [this] { return motionOfTargets(); });
    if (!preview) return;
    if ((*preview)->isOver())
        return messages_.emit(tr("Select a door, a lift or an object with a motion, or a wall that moves one."));
    setWalk(*std::move(preview));
}

void PlaySession::setPaused(bool on) {
    paused_ = on && walking();
    walkChanged.emit();
}

void PlaySession::stepATic(const WalkKeys& keys) {
    setPaused(true);
    // A hair more, so that rounding does not leave it short of the tic.
    if (walking()) pass(sim::kSeconds * (1 + 1e-9), keys);
}

void PlaySession::advanceWalk(double seconds, const WalkKeys& keys) {
    if (!paused_) pass(seconds, keys);
}

void PlaySession::pass(double seconds, const WalkKeys& keys) {
    if (!walk_) return;
    Camera camera = view_.camera();
    const std::string told = walk_->advance(seconds, keys, camera);
    view_.setCamera(camera);
    timePassed.emit();
    if (walk_->isOver()) {
        if (walking()) exited.emit();
        setWalk(nullptr);
    } else if (walk_->takeChange()) {
        walkAdvanced.emit();
    }
    if (!told.empty()) messages_.emit(told);
}

void PlaySession::typeInWalk(std::string_view command) {
    if (walking()) walk_->type(command);
}

void PlaySession::refreshGame() {
    if (!walk_) return;
    // Meanwhile the walk goes on in the game that it has.
    gameMaker_->start(
        [this, topology = document_.shown(), assets = view_.scene().assets(), options = walk_->options(),
         guests = walk_->journey() ? walk_->journey().value().guests : std::vector<Object>()](const Progress&) {
            return [this, level = std::make_shared<WalkedLevel>(topology, assets, options, guests)] {
                walk_->follow(level);
                walkFollowed.emit();
            };
        });
}

void PlaySession::refreshCollision() {
    if (!collision_) return;
    explorer_->start([this, topology = document_.committed(), assets = view_.scene().assets()](const Progress&) {
        return [this, shapes = std::make_shared<DebugDraw>(collisionOverlayOf(reachOf(topology, *assets), topology))] {
            sweeper_.discard(std::exchange(collision_, shapes));
            collisionChanged.emit();
        };
    });
}

void PlaySession::setShowsCollision(bool on) {
    explorer_->callOff();
    sweeper_.discard(std::exchange(collision_, on ? std::make_shared<DebugDraw>() : nullptr));
    refreshCollision();
    collisionChanged.emit();
    if (on)
        messages_.emit(tr("Green: reachable · red: blocks · yellow: step too high · blue: too low · pink: too narrow"));
}

}  // namespace merlon

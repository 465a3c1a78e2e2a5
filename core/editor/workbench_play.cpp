#include "core/base/words.h"
#include "core/compile/reach.h"
#include "core/editor/collision_overlay.h"
#include "core/editor/workbench.h"
#include "core/game/links.h"

namespace merlon {

// The workbench's part in playing the level.

Box Workbench::updateScene() {
    return scene_.update(walk_ ? walk_->shown(document_.shown(), assets()) : document_.shown());
}

void Workbench::setWalk(std::unique_ptr<Walk> walk) {
    walk_ = std::move(walk);
    notify({{.level = true}, updateScene(), {}, false, false, true, true});
}

void Workbench::setWalking(bool on) {
    if (on) document_.setHover(std::nullopt);
    setWalk(on ? std::make_unique<Walk>(document_.shown(), assets(), camera_) : nullptr);
}

void Workbench::previewMotion() {
    const Selection wanted = targets();
    std::vector<SectorId> sectors = wanted.sectors();
    for (const Link& link : linksOf(committed().level(), assets().definitions)) {
        const auto isWanted = [&](WallId wall) { return wanted.involves(wall); };
        if (!link.targets[0].sector() || std::none_of(link.sources.begin(), link.sources.end(), isWanted)) continue;
        for (const Item& target : link.targets) sectors.push_back(target.sector());
    }
    auto preview = std::make_unique<Walk>(document_.shown(), assets(), sectors);
    if (preview->isOver()) return say(tr("Select a door or a lift, or a wall that moves one."));
    setWalk(std::move(preview));
}

void Workbench::advanceWalk(double seconds, const WalkKeys& keys) {
    if (!walk_) return;
    Camera camera = camera_;
    const std::string told = walk_->advance(seconds, keys, camera);
    setCamera(camera);
    if (walk_->isOver()) {
        setWalk(nullptr);
    } else if (walk_->takeChange()) {
        notify({{.level = true}, updateScene()});
    }
    if (!told.empty()) say(told);
}

void Workbench::refreshGame() {
    if (walk_) onGameStale ? onGameStale() : walk_->follow(gameOf(document_.shown(), assets()));
}

void Workbench::setGame(std::shared_ptr<sim::Game> game) {
    if (!walk_) return;
    walk_->follow(std::move(game));
    notify({{.level = true}, updateScene()});
}

void Workbench::refreshCollision() {
    onCollisionStale ? onCollisionStale()
                     : setCollisionShapes(collisionOverlayOf(reachOf(committed(), assets()), committed()));
}

void Workbench::setCollisionShapes(DebugDraw shapes) {
    if (!collision_) return;
    collision_ = std::move(shapes);
    notify({.collision = true});
}

void Workbench::setShowsCollision(bool on) {
    collision_ = on ? std::optional(DebugDraw()) : std::nullopt;
    if (on) refreshCollision();
    notify({.tool = true, .collision = true});
    if (on) say(tr("Green: reachable · red: blocks · orange: step too high · blue: too low · pink: too narrow"));
}

}  // namespace merlon

#include "core/editor/walk.h"

#include <set>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/compile/sim_world.h"
#include "core/edit/kernel/side_editor.h"
#include "core/topology/slabs.h"

namespace merlon {

std::shared_ptr<sim::Game> gameOf(const Topology& topology, const Assets& assets) {
    return std::make_shared<sim::Game>(worldOf(topology, assets));
}

Walk::Walk(const Topology& topology, const Assets& assets, Camera& camera)
    : game_(gameOf(topology, assets)), hasPlayer_(true) {
    const Point below = planPoint(camera.position);
    const SectorId sector = topology.sectorAt(below);
    if (sector || topology.level().sectors.empty()) {
        // From high above it would be a long way down.
        const std::optional<Span> span = spanUnder(topology, below, camera.position.z());
        const double floor = span ? span->floor : groundUnder(topology, below);
        game_->place({camera.position.x(), camera.position.y(),
                      std::clamp(camera.position.z() - game_->world().body.eye(), floor, floor + 512)});
    } else if (topology.level().playerStart()) {
        camera.yaw = game_->world().start.heading;
    } else if (!game_->world().footprints.empty()) {
        const auto& [x, y, own, unused] = game_->world().footprints[0];
        game_->place({(x[0] + x[1] + x[2]) / 3, (y[0] + y[1] + y[2]) / 3, -kHeightRange});
    }
    camera.pitch = std::abs(camera.pitch) < 30 ? camera.pitch : 0;
    advance(0, {}, camera);
}

Walk::Walk(const Topology& topology, const Assets& assets, const std::vector<SectorId>& sectors)
    : game_(gameOf(topology, assets)), hasPlayer_(false) {
    const sim::World& world = game_->world();
    std::set<std::int32_t> wanted;
    for (const SectorId id : sectors) wanted.insert(static_cast<std::int32_t>(id.value));
    std::set<std::pair<std::int32_t, std::int32_t>> seen;
    for (sim::Action action : world.actions) {
        if (action.kind != sim::Action::kMove && action.kind != sim::Action::kStairs) continue;
        if (!seen.emplace(action.firstTarget, action.targetCount).second) continue;
        const auto targets = std::span(world.targets).subspan(action.firstTarget, action.targetCount);
        // Everything comes back, and soon.
        action.wait = 0.75;
        if (std::any_of(targets.begin(), targets.end(), [&](std::int32_t id) { return wanted.contains(id); }))
            game_->start(action);
    }
}

void Walk::follow(std::shared_ptr<sim::Game> next) {
    next->resume(*game_);
    game_ = std::move(next);
}

std::string Walk::tell(const sim::Event& event, Camera& camera) {
    const sim::World& world = game_->world();
    if (event.kind == sim::Event::kSaid) return world.texts[event.subject];
    if (event.kind == sim::Event::kLacked) return tr("You need the %1.", world.texts[event.subject]);
    const sim::Action& action = world.actions[event.subject];
    if (event.kind == sim::Event::kTeleported) camera.yaw = action.heading;
    exited_ |= event.kind == sim::Event::kExited;
    std::string parting;
    for (const std::string& line : game_->story().screen().lines) parting += line + ' ';
    if (exited_) return parting + tr("You have reached the exit.");
    return action.gives != sim::kNone ? tr("Picked up: %1.", world.texts[action.gives]) : "";
}

std::string Walk::advance(double seconds, const WalkKeys& keys, Camera& camera) {
    constexpr double kDegreesASecond = 140;
    std::string told;
    tapped_.jump |= keys.jump;
    tapped_.use |= keys.use;
    for (unspent_ += std::min(seconds, 0.25); unspent_ >= sim::kSeconds && !exited_; unspent_ -= sim::kSeconds) {
        if (!hasPlayer_) {
            game_->moveSectors(false);
            continue;
        }
        camera.turn(keys.turnLeft * kDegreesASecond * sim::kSeconds, 0);
        const Vector3 ahead = Camera{.yaw = camera.yaw, .pitch = 0}.forward();
        const Vector3 way = (ahead * keys.forward + camera.right() * keys.right).normalized() * (keys.run ? 2 : 1);
        game_->step(
            {way.x(), way.y(), ahead.x(), ahead.y(), tapped_.jump, tapped_.use, camera.forward().z() * keys.forward});
        tapped_ = {.jump = keys.jump && unspent_ >= 2 * sim::kSeconds,
                   .use = keys.use && unspent_ >= 2 * sim::kSeconds};
        for (const sim::Event& event : game_->events()) {
            if (std::string words = tell(event, camera); !words.empty()) told = std::move(words);
        }
    }

    if (hasPlayer_) camera.position = {game_->state().feet.x, game_->state().feet.y, game_->eyeHeight()};
    return told;
}

bool Walk::takeChange() {
    const sim::State& state = game_->state();
    if (shownShifts_ == game_->collisionWorld().shifts && shownThrown_ == state.thrown &&
        shownTaken_ == state.spentObjects.size())
        return false;
    shownShifts_ = game_->collisionWorld().shifts;
    shownThrown_ = state.thrown;
    shownTaken_ = state.spentObjects.size();
    return true;
}

Topology Walk::shown(const Topology& topology, const Assets& assets) const {
    Level level = topology.level();
    for (const auto& [id, old] : topology.level().sectors) {
        if (id.value >= game_->collisionWorld().shifts.size()) continue;
        const auto [floor, ceiling] = game_->collisionWorld().shifts[id.value];
        if (floor == 0 && ceiling == 0) continue;
        Sector& sector = level.sectors.edit(id);
        sector.floor.moveTo(old.floor.height + floor);
        sector.ceiling.moveTo(old.ceiling.height + ceiling);
        // The roof and the ground outside stay where they are.
        sector.plinth += floor;
        if (old.roof > 0) sector.roof = std::max(old.roof - ceiling, 1.0);
    }
    SideEditor sides(level);
    for (const std::int32_t wall : game_->state().thrown) {
        const WallSide front{WallId(wall), Facing::Front};
        for (const Tier tier : kTiers) {
            const Name other = level.walls.contains(front.wall) && level.side(front)
                                   ? thrownTexture(level.side(front)->texture(tier), assets.textures)
                                   : Name();
            if (!other.empty()) sides.edit(front).texture(tier) = other;
        }
    }
    for (const auto& [id, object] : topology.level().objects) {
        if (hasPlayer_ && !isSeenInPlay(object, assets.definitions)) level.objects.edit(id).hidden = true;
    }
    for (const sim::Spot& spot : game_->world().spots) {
        if (game_->world().actions[spot.action].kind == sim::Action::kTake &&
            containsSorted(game_->state().spentObjects, spot.object) && level.objects.contains(ObjectId(spot.object)))
            level.objects.edit(ObjectId(spot.object)).hidden = true;
    }
    return topology.updated(std::move(level));
}

}  // namespace merlon

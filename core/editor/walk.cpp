#include "core/editor/walk.h"

#include <numbers>
#include <set>

#include "core/base/words.h"
#include "core/compile/guests.h"
#include "core/compile/sim_world.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

double degreesOf(const sim::Vec& heading) { return std::atan2(heading.y, heading.x) * 180 / std::numbers::pi; }

/// Where the feet of a player with its eye about there would be. Nothing in solid space.
std::optional<sim::Vec> footingAt(const Vector3& eye, const Topology& topology, const sim::CollisionWorld& space) {
    // From high above it would be a long way down.
    constexpr double kLongestDrop = 512;
    const Point below = planPoint(eye);
    const double feet = eye.z() - space.world().body.eye();
    if (topology.sectorAt(below)) {
        const std::optional<Span> span = spanUnder(topology, below, eye.z());
        const double floor = span ? span->floor : groundUnder(topology, below);
        return sim::Vec{eye.x(), eye.y(), std::clamp(feet, floor, floor + kLongestDrop)};
    }
    // Outside every sector there may be a floor of tiles.
    const sim::Stance stance = sim::Collider(space).stanceAt({eye.x(), eye.y(), feet});
    const bool isOnTiles = stance.floor > space.world().start.bedrock || stance.onModel;
    if (!isOnTiles && !topology.level().sectors.empty()) return std::nullopt;
    return sim::Vec{eye.x(), eye.y(), std::clamp(feet, stance.floor, stance.floor + kLongestDrop)};
}

}  // namespace

WalkedLevel::WalkedLevel(const Topology& edited, AssetsPtr own, const PlayOptions& options,
                         const std::vector<Object>& guests)
    : assets(std::move(own)) {
    const Topology topology = guests.empty() ? edited : edited.updated(withGuests(edited.level(), guests));
    sim::World world = worldOf(topology, *assets, options);
    live = liveSceneryOf(topology, *assets, world, options, Scene::Layers::Shown);
    session.emplace(std::move(world), std::move(live.scenery));
}

Walk::Walk(const Topology& topology, const AssetsPtr& assets, const PlayOptions& options, Camera& camera)
    : options_(options), level_(std::make_shared<WalkedLevel>(topology, assets, options)), hasPlayer_(true) {
    const sim::World& world = game().world();
    if (const std::optional<sim::Vec> feet = footingAt(camera.position, topology, game().collisionWorld())) {
        session().place(*feet);
    } else if (topology.level().playerStart()) {
        camera.yaw = degreesOf(world.start.facing);
    } else if (!world.footprints.empty()) {
        const auto& [x, y, own, unused] = world.footprints[0];
        session().place({(x[0] + x[1] + x[2]) / 3, (y[0] + y[1] + y[2]) / 3, -kHeightRange});
    }
    camera.pitch = std::abs(camera.pitch) < 30 ? camera.pitch : 0;
    advance(0, {}, camera);
}

Walk::Walk(const Topology& topology, const AssetsPtr& assets, const PlayOptions& options, Camera& camera,
           Journey journey)
    : options_(options),
      level_(std::make_shared<WalkedLevel>(topology, assets, options, journey.guests)),
      hasPlayer_(true) {
    journey.campaign.enter(session());
    journey_ = std::move(journey);
    camera.yaw = degreesOf(game().player().facing);
    camera.pitch = 0;
    advance(0, {}, camera);
}

Walk::Walk(const Topology& topology, const AssetsPtr& assets, const std::vector<SectorId>& sectors,
           const std::vector<ObjectId>& objects)
    : options_{.hasFights = false},
      level_(std::make_shared<WalkedLevel>(topology, assets, options_)),
      hasPlayer_(false) {
    const sim::World& world = game().world();
    std::set<std::int32_t> wanted;
    for (const SectorId id : sectors) wanted.insert(static_cast<std::int32_t>(id.value));
    std::set<std::pair<sim::Run, sim::Part>> seen;
    session().game().stopSectors();
    for (std::int32_t i = 0; i < std::ssize(world.objects); ++i) {
        if (world.objects[i].movement.tics > 0 && std::ranges::count(objects, ObjectId(world.objects[i].object)) > 0)
            session().game().preview(i);
    }
    for (sim::Action action : world.actions) {
        if (!action.movesSectors() || !seen.emplace(action.targets, action.part).second) continue;
        // Everything starts at once, comes back, and soon.
        action.cycle = sim::Action::kReturns;
        action.delay = 0;
        action.isManual = 0;
        action.wait = 0.75 * sim::kTicsASecond;
        if (std::ranges::any_of(world.targetsOf(action), [&](std::int32_t id) { return wanted.contains(id); }))
            session().game().start(action);
    }
}

void Walk::follow(std::shared_ptr<WalkedLevel> next) {
    next->session.value().resume(session());
    level_ = std::move(next);
}

void Walk::step(const WalkKeys& keys, const Camera& camera) {
    const Vector3 ahead = Camera{.yaw = camera.yaw, .pitch = 0}.forward();
    const Vector3 way = (ahead * keys.forward + camera.right() * keys.right).normalized() * (keys.run ? 2 : 1);
    const Vector3 sight = camera.forward();
    const WalkKeys tapped = std::exchange(tapped_, {});
    session().step({.east = way.x(),
                    .north = way.y(),
                    .faceEast = ahead.x(),
                    .faceNorth = ahead.y(),
                    .jump = keys.jump || tapped.jump,
                    .use = keys.use || tapped.use,
                    .rise = sight.z() * keys.forward,
                    .fire = keys.fire || tapped.fire,
                    .aim = sight.z() / std::max(0.5, sight.head<2>().norm()),
                    .slot = tapped.slot});
}

std::string Walk::advance(double seconds, const WalkKeys& keys, Camera& camera) {
    constexpr double kDegreesASecond = 140;
    tapped_ = {.jump = tapped_.jump || keys.jump,
               .use = tapped_.use || keys.use,
               .fire = tapped_.fire || keys.fire,
               .slot = keys.slot != 0 ? keys.slot : tapped_.slot};
    if (hasPlayer_) camera.turn(keys.turnLeft * kDegreesASecond * std::min(seconds, 0.25), 0);
    std::string told;
    for (int tics = session().ticsAfter(seconds); tics > 0 && !exited_; --tics) {
        hasPlayer_ ? step(keys, camera) : session().moveSectors();
        const sim::Session::News news = session().takeNews();
        if (!news.said.empty()) told = news.said;
        if (news.facing) camera.yaw = degreesOf(*news.facing);
        exited_ = news.hasExited;
    }
    if (hasPlayer_) camera.position = {painter().eye().x, painter().eye().y, painter().eye().z};
    if (!exited_) return told;
    std::string parting;
    for (const std::string& line : game().story().screen().lines) parting += line + ' ';
    return parting + tr("You have reached the exit.");
}

bool Walk::takeChange() {
    const std::pair now(painter().moment(), painter().state().gone.size());
    return std::exchange(shown_, now) != now || game().world().cast.hasActors() || !game().world().objects.empty();
}

}  // namespace merlon

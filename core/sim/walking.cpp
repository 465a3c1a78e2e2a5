#include "core/sim/walking.h"

#include "core/sim/bodies.h"
#include "core/sim/surroundings.h"
#include "core/sim/triggers.h"

namespace merlon::sim {
namespace {

/// Of the walking speed.
constexpr double kSwimmingShare = 0.6;

void bumpWall(Play& play, const Vec& way) {
    const Vec from = play.player().feet;
    const std::vector<Tracer::Crossing>& ahead =
        play.tracer.cross(from, from + way * (play.world().body.radius * 1.5), 0);
    if (ahead.empty()) return;
    const std::int32_t wall = ahead[0].wall;
    const std::int32_t behind = play.world().walls[wall].back;
    // Leaning on a door that is on its way does not turn it round.
    if (behind == kNone || !play.state.sectors[behind].isMoving[kCeiling])
        setOff(play, wall, play.player(), Action::kPlayerBumps, from);
}

void travel(Play& play, const Vec& by) {
    const Body& body = play.world().body;
    Entity& player = play.player();
    const int moves = static_cast<int>(std::ceil(by.across() / (body.radius / 4)));
    const std::vector<Collider::Post> posts = postsRound(play, player, body.radius + std::min(by.across(), 256.0));
    for (int move = 0; move < moves; ++move) {
        const Vec from = player.feet;
        const Vec to = player.feet = play.colliderFor(player).slide(from, by.x / moves, by.y / moves, posts);
        if (to.z - from.z > (to - from).across() * body.steepest)
            play.state.lag = std::min(play.state.lag + to.z - from.z, body.eye() / 2);
        if (to != from) crossWalls(play, player, from);
        if (player.feet == to && (to - from).across() < by.across() / moves * 0.9) bumpWall(play, by.heading());
        if (to == from || player.feet != to) return;
    }
}

void fall(Play& play, bool jump) {
    const Body& body = play.world().body;
    Entity& player = play.player();
    Collider& collider = play.colliderFor(player);
    Vec& feet = player.feet;
    Stance stance = collider.stanceAt(feet);
    const double steepness = Vec{stance.perX, stance.perY}.across();
    const bool slips = player.grounded && steepness > body.steepest;
    if (slips) {
        const double slip = std::min(body.radius / 4, 3.5) / steepness;
        feet = collider.slide(feet, -stance.perX * slip, -stance.perY * slip);
        stance = collider.stanceAt(feet);
    }
    if (jump && player.grounded && !slips && body.jump > 0) {
        player.velocity.z = std::sqrt(2 * kGravity * body.jump);
    } else if (player.grounded && feet.z - stance.floor <= body.step) {
        if (feet.z - stance.floor > body.step / 4)
            play.state.lag = std::max(play.state.lag + stance.floor - feet.z, -body.eye() / 4);
        feet.z = stance.floor;
    }
    feet.z += (player.velocity.z - kGravity * kSeconds / 2) * kSeconds;
    player.velocity.z -= kGravity * kSeconds;
    if (feet.z > stance.ceiling - body.height) {
        feet.z = stance.ceiling - body.height;
        player.velocity.z = std::min(player.velocity.z, 0.0);
    }
    player.grounded = feet.z <= stance.floor;
    if (!player.grounded) return;
    feet.z = stance.floor;
    player.velocity.z = 0;
}

/// Takes the place of falling in deep water, and returns whether it has.
bool swim(Play& play, const Input& input) {
    constexpr double kEyeAboveWater = 8;
    constexpr double kSlightestDive = 0.35;
    constexpr double kGripInWater = 0.257;
    const Body& body = play.world().body;
    const double stroke = body.speed * kSwimmingShare;
    Entity& player = play.player();
    Vec& feet = player.feet;
    const Slab* water = play.space.waterAt({feet.x, feet.y, feet.z + body.height / 2});
    // A leap out of the water is not slowed by it.
    play.state.swimming = water && player.velocity.z <= stroke;
    if (!play.state.swimming) return false;

    const double afloat = play.space.heightAt(water->body, water->top, feet.x, feet.y) +
                          std::min(kEyeAboveWater, body.eye() - body.height * 0.55) - body.eye();
    const double depth = afloat - feet.z;
    double wish = std::min(depth * 4, input.jump ? stroke : stroke * std::max(0.25, input.rise));
    if (input.rise < -kSlightestDive && !input.jump) wish = stroke * input.rise;
    player.velocity.z += (wish - player.velocity.z) * kGripInWater;
    if (input.jump && depth < 4) player.velocity.z = std::sqrt(2 * kGravity * body.eye());

    const Stance stance = play.colliderFor(player).stanceAt(feet);
    feet.z = std::max(stance.floor, std::min(feet.z + player.velocity.z * kSeconds, stance.ceiling - body.height));
    player.grounded = false;
    return true;
}

}  // namespace

Vec velocityFor(const Play& play, const Input& input) {
    constexpr double kGrip = 0.335;
    constexpr double kGripInTheAir = 0.072;
    constexpr double kGripOnIce = 0.15;
    const Entity& player = play.player();
    double grip = player.grounded || play.state.swimming ? kGrip : kGripInTheAir;
    const double effort = Vec{input.east, input.north}.across();
    double speed = play.world().body.speed * (effort > 2 ? 2 / effort : 1) * (play.state.swimming ? kSwimmingShare : 1);
    if (const Sector* floor = floorUnder(play, player)) {
        const std::int32_t traits = play.world().effects[play.state.sectors[player.sector].effect].traits;
        if (traits & Effect::kIcy) grip *= kGripOnIce;
        if (traits & Effect::kTakesFriction) {
            grip = std::min(1.0, grip * floor->grip);
            speed *= floor->pace;
        }
    }
    const auto gathered = [&](double now, double wish) {
        return std::abs(wish * speed - now) < 1 ? wish * speed : now + (wish * speed - now) * grip;
    };
    return {gathered(player.velocity.x, input.east), gathered(player.velocity.y, input.north)};
}

void walk(Play& play, const Input& input, const Vec& velocity) {
    constexpr double kLagKept = 0.665;
    State& state = play.state;
    Entity& player = play.player();
    player.velocity = {velocity.x, velocity.y, player.velocity.z};
    travel(play, velocity * kSeconds + driftOf(play, player));
    if (!swim(play, input)) fall(play, input.jump);
    player.sector = play.space.sectorAt(player.feet.x, player.feet.y);
    play.crowd.follow(player);
    state.arrived &= (player.feet - state.arrival).across() < 2 * play.world().body.radius;
    state.lag = std::abs(state.lag) < 0.01 ? 0 : state.lag * kLagKept;
}

}  // namespace merlon::sim

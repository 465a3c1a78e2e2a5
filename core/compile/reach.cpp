#include "core/compile/reach.h"

#include <set>

#include "core/base/sorted.h"
#include "core/compile/footholds.h"
#include "core/compile/key_ring.h"
#include "core/compile/mover_stops.h"
#include "core/game/links.h"
#include "core/geometry/predicates.h"
#include "core/geometry/shapes.h"
#include "core/scene/mentions.h"
#include "core/scene/thresholds.h"
#include "core/sim/collision_world.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

using ObstacleKind = Reach::Obstacle::Kind;

/// The level and the place that an exit leads to.
std::pair<std::string, std::string> destinationOf(const sim::World& world, std::int32_t action) {
    const auto exit = std::ranges::find(world.exits, action, &sim::Exit::action);
    const auto textOf = [&](std::int32_t text) { return text == sim::kNone ? "" : world.texts[text]; };
    return exit == world.exits.end() ? std::pair<std::string, std::string>()
                                     : std::pair(textOf(exit->level), textOf(exit->place));
}

/// Spreads over faces until nothing more is reached, widening how far each floor and ceiling can move as it goes.
class Explorer {
public:
    Explorer(const Topology& topology, const Assets& assets)
        : topology_(topology),
          level_(topology.level()),
          collisionWorld_(worldOf(topology, assets, {.hasFights = false})),
          world_(collisionWorld_.world()),
          footholds_(topology, collisionWorld_),
          leapHeight_(assets.definitions.game.jumps ? world_.body.jump : 0),
          faces_(2 * world_.walls.size()) {
        for (const auto& [id, face] : topology.faces()) {
            for (const RingPtr& ring : face->rings) {
                for (const RingEdge& edge : ring->edges) {
                    if (edge.side.wall) faces_[placeOf(edge.side)] = id;
                }
            }
        }
        // What play does not know, or a boss's death does, may do anything.
        for (const Link& link : linksOf(level_, assets.definitions)) {
            const auto isUnknown = [&](WallId wall) { return world_.walls[wall.value].action == sim::kNone; };
            if (!link.targets[0].sector() || std::none_of(link.sources.begin(), link.sources.end(), isUnknown))
                continue;
            for (const Item& target : link.targets) footholds_.letMoveAnywhere(target.sector());
        }
        for (const auto& [id, sector] : level_.sectors) {
            if (sector.tag == 666 || sector.tag == 667 || (sector.tag != 0 && !level_.origin->lumps.empty()))
                footholds_.letMoveAnywhere(id);
        }
        for (const std::int32_t opener : world_.openers) perform(opener);
        for (const auto& [id, object] : level_.objects) {
            if (object.component(component::kModel)) models_.insert({Box::around(object.at, 128 * kUnit), id.value});
            if (assets.definitions.thing(object.thingType()).role == ThingType::Role::DeathmatchStart)
                deathmatchStarts_.push_back(object.at);
        }
        for (const auto& [id, wall] : level_.walls) {
            if (standingParts({topology, assets}, id)) besideTiles_.insert(faces_[placeOf({id, Facing::Front})]);
        }
    }

    std::vector<ReachStage> runByKeys() && {
        keys_.holdBackKeys();
        arriveAt({});
        std::vector<ReachStage> stages(1);
        for (std::size_t counted = 0;;) {
            spread();
            while (counted < faceOrder_.size()) stages.back().faces.push_back(faceOrder_[counted++]);
            if (!keys_.hasNext()) return stages;
            if (stages.size() < kMostReachStages) stages.emplace_back();
            do {
                stages.back().keys.push_back(world_.texts[keys_.takeNext()]);
            } while (keys_.hasNext() && stages.size() == kMostReachStages);
        }
    }

    Reach run(const Arrivals& arrivals) && {
        for (const std::string& item : arrivals.items) keys_.gainNamed(item);
        for (const std::string& place : arrivals.places) arriveAt(place);
        spread();
        Reach reach{.faces = {reached_.begin(), reached_.end()}, .items = keys_.names(), .exits = exits_};
        for (const auto& [id, wall] : level_.walls) {
            for (const Facing facing : kFacings) {
                const std::optional<ObstacleKind> kind =
                    level_.side({id, facing}) ? obstacleFrom({id, facing}, nullptr) : std::nullopt;
                if (!kind) continue;
                reach.obstacles.push_back({*kind, {id, facing}});
                break;
            }
        }
        for (const auto& [face, foothold] : order_) addStorey(face, foothold, reach);
        if (!reached_.empty()) findLost(reach);
        return reach;
    }

private:
    using Place = std::pair<FaceId, Foothold>;

    static std::size_t placeOf(WallSide side) { return 2 * side.wall.value + (side.facing == Facing::Back); }
    [[nodiscard]] std::size_t progress() const { return order_.size() + done_.size() + keys_.count(); }
    void arriveAt(const std::string& place) {
        const auto named = std::ranges::find(world_.landmarks, place,
                                             [&](const sim::Landmark& own) { return world_.texts[own.name]; });
        if (named != world_.landmarks.end()) return enterAt(named->at);
        if (const Object* start = level_.objects.find(level_.playerStart()); start && topology_.sectorAt(start->at))
            enterAt(world_.start.at);
    }

    void spread() {
        for (std::size_t before = 0; std::exchange(before, progress()) != progress();) {
            for (std::size_t i = 0; i < order_.size(); ++i) explore(Place(order_[i]));
            // Tiled rooms are not explored: from one, the player may get to all that any of them holds or touches.
            const bool onTiles = std::any_of(faceOrder_.begin(), faceOrder_.end(),
                                             [&](FaceId face) { return besideTiles_.contains(face); });
            for (const FaceId face : besideTiles_) {
                if (onTiles) enter(face);
            }
            for (const sim::Spot& spot : world_.spots) {
                const bool isOnTiles = onTiles && !topology_.sectorAt(pointAt(spot.at.x, spot.at.y));
                if (isOnTiles || isNear(spot.at, spot.radius)) perform(spot.action);
            }
            for (const sim::Scripted& actor : world_.scripts) {
                if (isNear(actor.frame.at, actor.frame.radius)) follow(actor);
            }
            for (std::int32_t i = 0; i < std::ssize(world_.objects); ++i) work(i);
            for (const sim::Spawn& spawn : world_.spawns) {
                if (isNear(spawn.at, world_.cast.actors[spawn.type].radius)) gainFrom(spawn.type);
            }
            for (std::int32_t i = 0; i < std::ssize(world_.actions); ++i) {
                if ((world_.actions[i].causes & sim::Action::kPlayerShoots) && !order_.empty()) perform(i);
            }
        }
    }

    void enter(FaceId face, Foothold foothold = nullptr) {
        if (!face || face == Topology::kOutside || !places_.emplace(face, foothold).second) return;
        order_.emplace_back(face, foothold);
        if (reached_.insert(face).second) faceOrder_.push_back(face);
    }

    void enterAt(const sim::Vec& feet) {
        const Point at = pointAt(feet.x, feet.y);
        enter(topology_.faceAt(at), footholds_.under(topology_.sectorAt(at), at, feet.z));
    }

    /// Whether the face has been reached on the storey that has that height in it.
    [[nodiscard]] bool isReachedAt(FaceId face, Point at, double height) const {
        if (!reached_.contains(face)) return false;
        const SectorId sector = topology_.face(face).sector;
        const std::vector<Foothold> all = footholds_.in(sector);
        const Foothold own = footholds_.under(sector, at, height);
        return all.size() == 1 || std::ranges::any_of(all, [&](Foothold foothold) {
                   const double rise = height - footholds_.height(sector, foothold, at);
                   return places_.contains({face, foothold}) &&
                          (foothold == own || (rise >= 0 && rise <= world_.body.height + world_.body.jump));
               });
    }

    /// A key on a pedestal is taken from beside it.
    [[nodiscard]] bool isNear(const sim::Vec& place, double radius) const {
        const Point at = pointAt(place.x, place.y);
        const SectorId home = topology_.sectorAt(at);
        const bool isUpstairs = footholds_.under(home, at, place.z) != nullptr;
        bool near = isReachedAt(topology_.faceAt(at), at, place.z);
        const auto tryBeside = [&](WallId wall, const Segment&) {
            for (const Facing facing : kFacings) {
                const FaceId face = faces_[placeOf({wall, facing})];
                const SectorId sector = level_.sectorOn({wall, facing});
                const auto isFarBelow = [&] {
                    return footholds_.highest(sector, footholds_.under(sector, at, place.z), at) + world_.body.height +
                               world_.body.jump <
                           place.z;
                };
                near |= isReachedAt(face, at, place.z) && !(isUpstairs && sector && isFarBelow());
            }
        };
        topology_.walls().touching(Box::around(at, toFixed(radius + world_.body.radius)), tryBeside);
        return near;
    }

    /// What there is beyond the side for someone on that foothold, when no other can be stepped to.
    [[nodiscard]] std::optional<ObstacleKind> obstacleFrom(WallSide side, Foothold from) const {
        const SectorId far = level_.sectorOn(side.other());
        for (const Foothold to : footholds_.in(far)) {
            if (!footholds_.obstacleAt(side, from, to, 0)) return std::nullopt;
        }
        const Point middle = level_.segment(side).middle();
        const double chest = footholds_.height(level_.sectorOn(side), from, middle) + world_.body.height / 2;
        return footholds_.obstacleAt(side, from, footholds_.under(far, middle, chest), 0);
    }

    void addStorey(FaceId face, Foothold foothold, Reach& reach) const {
        if (!foothold) return reach.storeys.push_back({face, std::nullopt});
        const Item top(SectorId(foothold->body), kFlatKinds.at(foothold->top));
        reach.storeys.emplace_back(face, top);
        for (const RingPtr& ring : topology_.face(face).rings) {
            for (const RingEdge& edge : ring->edges) {
                const auto kind = edge.sector && edge.side.wall ? obstacleFrom(edge.side, foothold) : std::nullopt;
                if (kind) reach.obstacles.push_back({*kind, edge.side, top});
            }
        }
    }

    void explore(const Place& place) {
        for (const RingPtr& ring : topology_.face(place.first).rings) {
            for (const RingEdge& edge : ring->edges) {
                if (!edge.side.wall) continue;
                for (const Foothold to : footholds_.in(level_.sectorOn(edge.side.other())))
                    cross(edge.side, place.second, to);
                perform(world_.walls[edge.side.wall.value].action);
            }
        }
    }

    void cross(WallSide side, Foothold from, Foothold to) {
        const FaceId beyond = faces_[placeOf(side.other())];
        if (places_.contains({beyond, to})) return;
        const std::optional<ObstacleKind> kind = footholds_.obstacleAt(side, from, to, world_.body.jump);
        bool climbable = false;
        if (kind == ObstacleKind::TooHigh)
            models_.touching(level_.segment(side).box(), [&](std::uint32_t) { climbable = true; });
        if (!kind || climbable || (kind == ObstacleKind::TooHigh && canLeapOnto(side, to))) enter(beyond, to);
        if (kind && !to) reachAcross(side);
    }

    /// Whether a floor that has been reached is near enough, and high enough, to leap from onto the step.
    [[nodiscard]] bool canLeapOnto(WallSide step, Foothold top) const {
        const Segment edge = level_.segment(step);
        const double landing = footholds_.lowest(level_.sectorOn(step.other()), top, edge.middle());
        bool can = false;
        topology_.walls().along(edge, toFixed(world_.body.speed), [&](WallId wall, const Segment& segment) {
            const double gap = std::min(
                {distance(edge.from, segment.nearest(edge.from)), distance(edge.to, segment.nearest(edge.to)),
                 distance(segment.from, edge.nearest(segment.from)), distance(segment.to, edge.nearest(segment.to))});
            for (const Facing facing : kFacings) {
                const SectorId from = level_.walls[wall].isOpening() ? level_.sectorOn({wall, facing}) : SectorId();
                const FaceId face = faces_[placeOf({wall, facing})];
                if (can || !from || !reached_.contains(face)) continue;
                for (const Foothold foothold : footholds_.in(from)) {
                    const double drop = footholds_.highest(from, foothold, segment.middle()) - landing;
                    can |= places_.contains({face, foothold}) && gap <= footholds_.longestLeap(drop, leapHeight_) &&
                           footholds_.isInTheClear({segment.middle(), edge.middle()});
                }
            }
        });
        return can;
    }

    /// A switch may be in a recess.
    void reachAcross(WallSide side) {
        if (!level_.walls[side.wall].isOpening()) return;
        constexpr Fixed kArm = 64 * kUnit;
        topology_.walls().along(level_.segment(side), kArm, [&](WallId wall, const Segment& segment) {
            const std::int32_t action = world_.walls[wall.value].action;
            if (action != sim::kNone && (world_.actions[action].causes & sim::Action::kPlayerUses) &&
                leftOf(segment, level_.segment(side).middle()) < 0)
                perform(action);
        });
    }

    /// Its item, or that of whatever it drops.
    void gainFrom(std::int32_t type) {
        for (std::size_t step = 0; type != sim::kNone && step < world_.cast.actors.size(); ++step) {
            keys_.gain(world_.cast.actors[type].item);
            type = world_.cast.actors[type].drops;
        }
    }

    /// An object that moves is taken to bring the player from beside any of its stops to beside all the others.
    void work(std::int32_t index) {
        const sim::Movement& movement = world_.objects[index].movement;
        const MoverStops own(collisionWorld_, index);
        if (std::ranges::none_of(own.stops, [&](const sim::Vec& stop) { return isNear(stop, own.radius); })) return;
        if (movement.when != sim::Movement::kOpened) perform(movement.action);
        for (const sim::Vec& landing : own.landings) enterAt(landing);
    }

    /// A script is taken to do all that it mentions.
    void follow(const sim::Scripted& actor) {
        Mentions mentions;
        mentions.add(actor.source);
        for (const sim::Cue& cue : world_.cues) {
            for (const sim::Cue::Verb verb : {sim::Cue::kOpen, sim::Cue::kTeleport}) {
                if (mentions.mayCall(cue, verb)) perform(cue.actions.at(verb));
            }
            if (mentions.words.contains("spawn") && mentions.maySay(cue.name)) gainFrom(cue.type);
        }
        for (std::int32_t i = 0; i < std::ssize(world_.texts); ++i) {
            if (mentions.names.contains("give") && mentions.texts.contains(world_.texts[i])) keys_.gain(i);
        }
        if (mentions.names.contains("finish")) perform(world_.finish);
        exits_.insert(mentions.finishes.begin(), mentions.finishes.end());
    }

    void perform(std::int32_t index) {
        if (index == sim::kNone || done_.contains(index)) return;
        const sim::Action& action = world_.actions[index];
        const bool isForMonsters = action.teleports() && !(action.causes & sim::Action::kByPlayer);
        if (action.lock != sim::kNone) triedLocks_.insert(action.lock);
        if (isForMonsters || !keys_.lackedFor(action.lock).empty()) return;
        done_.insert(index);
        if (action.kind == sim::Action::kExit && index != world_.finish) exits_.insert(destinationOf(world_, index));
        keys_.gain(action.gives);
        keys_.gain(action.form);
        perform(action.next);
        if (action.kind == sim::Action::kMoveObject) perform(world_.objects[action.object].movement.opens);
        if (action.kind == sim::Action::kTeleport) enterAt(action.to);
        if (action.kind == sim::Action::kTeleportToWall) {
            for (const Facing facing : kFacings) enter(faces_[placeOf({WallId(action.toWall), facing})]);
        }
        footholds_.letMove(action);
    }

    [[nodiscard]] std::vector<Item> lostExits() const {
        const auto isLost = [&](std::int32_t action) {
            return action != sim::kNone && world_.actions[action].kind == sim::Action::kExit && !done_.contains(action);
        };
        std::vector<Item> lost;
        for (const auto& [id, wall] : level_.walls) {
            if (isLost(world_.walls[id.value].action)) lost.emplace_back(id);
        }
        for (const sim::Scripted& actor : world_.scripts) {
            Mentions mentions;
            mentions.add(actor.source);
            if (mentions.names.contains("finish") && isLost(world_.finish))
                lost.emplace_back(ObjectId(actor.frame.object));
        }
        for (const sim::Spot& spot : world_.spots) {
            if (isLost(spot.action)) lost.emplace_back(ObjectId(spot.object));
        }
        return lost;
    }

    void findLost(Reach& reach) {
        for (const sim::Spot& spot : world_.spots) {
            const sim::Action& action = world_.actions[spot.action];
            const std::int32_t item = keys_.lacks(action.form) ? action.form : action.gives;
            if (keys_.lacks(item)) reach.lostKeys.emplace_back(ObjectId(spot.object), world_.texts[item]);
        }
        for (const std::int32_t lock : triedLocks_)
            std::ranges::move(keys_.lackedFor(lock), std::back_inserter(reach.lackedKeys));
        sortUnique(reach.lackedKeys);
        std::set<std::int32_t> edge;
        for (const auto& [id, wall] : level_.walls) {
            const sim::Wall& own = world_.walls[id.value];
            if (reached_.contains(faces_[placeOf({id, Facing::Front})]) !=
                    reached_.contains(faces_[placeOf({id, Facing::Back})]) &&
                wall.isOpening())
                edge.insert({own.front, own.back});
        }
        for (std::int32_t i = 0; i < std::ssize(world_.actions); ++i) {
            const sim::Action& action = world_.actions[i];
            const bool isLost = action.wall != sim::kNone && !action.isManual && !done_.contains(i) &&
                                action.movesSectors() &&
                                !reached_.contains(faces_[placeOf({WallId(action.wall), Facing::Front})]);
            if (isLost && std::ranges::any_of(world_.targetsOf(action),
                                              [&](std::int32_t sector) { return edge.contains(sector); }))
                reach.lostSwitches.emplace_back(action.wall);
        }
        // An arena for deathmatches may have an exit of its own.
        const auto isExit = [&](std::int32_t action) { return world_.actions[action].kind == sim::Action::kExit; };
        if (std::ranges::any_of(done_, isExit) && !lostExits().empty()) {
            for (const Point start : deathmatchStarts_) enter(topology_.faceAt(start));
            spread();
        }
        reach.lostExits = lostExits();
    }

    const Topology& topology_;
    const Level& level_;
    sim::CollisionWorld collisionWorld_;
    const sim::World& world_;
    Footholds footholds_;
    /// How high the player jumps at the edge of a gap.
    double leapHeight_;
    /// The face on each side of each wall.
    std::vector<FaceId> faces_;
    BoxTree models_;
    std::vector<Point> deathmatchStarts_;
    /// The faces that have a threshold.
    std::set<FaceId> besideTiles_;
    std::set<FaceId> reached_;
    std::vector<FaceId> faceOrder_;
    std::set<Place> places_;
    std::vector<Place> order_;
    std::set<std::int32_t> done_;
    std::set<std::int32_t> triedLocks_;
    std::set<std::pair<std::string, std::string>> exits_;
    KeyRing keys_{world_};
};

}  // namespace

Reach reachOf(const Topology& topology, const Assets& assets, const Arrivals& arrivals) {
    return Explorer(topology, assets).run(arrivals);
}

std::vector<ReachStage> reachByKeys(const Topology& topology, const Assets& assets) {
    return Explorer(topology, assets).runByKeys();
}

}  // namespace merlon

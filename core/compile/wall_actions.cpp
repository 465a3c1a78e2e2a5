#include "core/compile/wall_actions.h"

#include "core/compile/moving_objects.h"
#include "core/compile/sector_forces.h"
#include "core/game/links.h"
#include "core/game/motions.h"
#include "core/game/wall_forms.h"
#include "core/level/tags.h"

namespace merlon {
namespace {

/// The wall is in UDMF's form.
std::int32_t causesOf(const Wall& wall) {
    using sim::Action;
    static constexpr std::array<std::pair<std::string_view, std::int32_t>, 11> kFlags{
        {{"playercross", Action::kPlayerCrosses},
         {"playeruse", Action::kPlayerUses},
         {"playerpush", Action::kPlayerBumps},
         {"impact", Action::kPlayerShoots},
         {"monstercross", Action::kMonsterCrosses},
         {"monsteruse", Action::kMonsterUses},
         {"monsterpush", Action::kMonsterUses},
         {"missilecross", Action::kMissileCrosses},
         {"anycross", Action::kPlayerCrosses | Action::kMonsterCrosses | Action::kMissileCrosses},
         {"playeruseback", Action::kPlayerUses | Action::kAlsoFromBehind},
         {"firstsideonly", Action::kOnlyFromFront}}};
    std::int32_t causes = 0;
    for (const auto& [key, bits] : kFlags) causes |= wall.extras.flag(key) ? bits : 0;
    if (wall.extras.flag("monsteractivate")) {
        causes |= (causes & Action::kPlayerCrosses) ? Action::kMonsterCrosses : 0;
        causes |= (causes & (Action::kPlayerUses | Action::kPlayerBumps)) ? Action::kMonsterUses : 0;
        causes |= (causes & Action::kPlayerShoots) ? Action::kMonsterShoots : 0;
    }
    // That is how a mapper hides a door from them.
    return wall.has(kSecret) ? causes & ~Action::kMonsterUses : causes;
}

/// Whether it only says how the level is made, as a slope does.
bool isSetUp(const ActionType& type, const Wall& wall) {
    return type.shows != ActionType::Shows::Nothing ||
           (!wall.isOpening() && triggerOf(wall).cause == Trigger::Cause::Crossing) || type.worksFromTheStart;
}

class WallActionAdder {
public:
    explicit WallActionAdder(WorldDraft& draft) : draft_(draft), level_(draft.level), hexen_(draft.definitions.hexen) {
        for (const auto& [id, object] : level_.objects) {
            const Sector* sector = draft.definitions.thing(object.thingType()).role == ThingType::Role::Destination
                                       ? level_.sectors.find(draft.source.topology.sectorAt(object.at))
                                       : nullptr;
            if (!sector) continue;
            if (object.thing->tag != 0) destinations_.try_emplace({object.thing->tag, 0}, id);
            for (const int tag : tagsOf(*sector))
                destinations_.insert({{{0, tag}, id}, {{object.thing->tag, tag}, id}});
        }
        for (const auto& [id, wall] : level_.walls) {
            const bool mayHideTag = level_.origin->format == MapFormat::Hexen && wall.action.special != 0;
            for (const int tag : tagsOf(mayHideTag ? inUdmfForm(wall, *level_.origin, draft.definitions) : wall))
                tagged_[tag].push_back(id);
        }
    }

    void run() {
        for (const auto& [id, wall] : level_.walls) {
            if (wall.action.special != 0) {
                add(id, inUdmfForm(wall, *level_.origin, draft_.definitions));
            } else if (!wall.extras.text("message").empty() || !wall.extras.text(property::kOpens).empty()) {
                const bool isPassed = wall.isOpening() && !wall.has(kBlocking);
                attach(id, {.causes = isPassed ? sim::Action::kPlayerCrosses : sim::Action::kPlayerUses});
            }
        }
    }

private:
    /// Those that the action names, but for its own.
    [[nodiscard]] std::vector<WallId> wallsNamedBy(WallId id, const Action& action, Referent referent) {
        std::vector<WallId> walls = tagged_[argumentNaming(referent, action, hexen_)];
        std::erase(walls, id);
        return walls;
    }

    /// Returns whether it has anywhere to lead to.
    bool aimTeleporter(WallId id, const Action& given, sim::Action& action) {
        if (action.kind == sim::Action::kTeleportToWall) {
            for (const WallId other : wallsNamedBy(id, given, Referent::Walls)) {
                if (action.toWall == sim::kNone && level_.walls[other].isOpening())
                    action.toWall = static_cast<std::int32_t>(other.value);
            }
            return action.toWall != sim::kNone;
        }
        const auto found = destinations_.find(
            {argumentNaming(Referent::Things, given, hexen_), argumentNaming(Referent::Sectors, given, hexen_)});
        if (found == destinations_.end()) return false;
        action.to = draft_.placeOf(found->second);
        action.facing = draft_.facingOf(found->second);
        return true;
    }

    void add(WallId id, const Wall& wall) {
        const std::optional<Motion> motion = motionOf(wall.action, hexen_);
        if (!motion) return;
        const bool isManual = actsBehind(level_, draft_.definitions, level_.walls[id]);
        sim::Run targets = draft_.sectorsTagged(isManual ? 0 : argumentNaming(Referent::Sectors, wall.action, hexen_));
        if (isManual && wall.back) targets = draft_.targetsOf({level_.sectorOn({id, Facing::Back})});
        const auto aimed = [&](sim::Action action) {
            action.wall = static_cast<std::int32_t>(id.value);
            action.targets = action.teleports() ? sim::Run() : targets;
            action.isManual = isManual;
            return action;
        };
        if (motion->action.worksFromTheStart()) {
            const bool isModel = motion->action.has(sim::Action::kAlongWall);
            const Referent named = isModel ? Referent::OwnWall : Referent::Walls;
            const bool isForItself = !isModel && argumentNaming(named, wall.action, hexen_) == 0;
            for (const std::optional<sim::Action>& action : {std::optional(motion->action), motion->also}) {
                if (action)
                    addForce(draft_, aimed(*action),
                             isForItself ? std::vector{id} : wallsNamedBy(id, wall.action, named));
            }
            return;
        }
        sim::Action action = aimed(motion->action);
        action.causes = causesOf(wall);
        action.repeats = wall.extras.flag("repeatspecial");
        action.lock =
            draft_.lockNumbered(motion->lock != 0 ? motion->lock : static_cast<int>(wall.extras.number("locknumber")));
        if (action.causes == 0 || (action.teleports() && !aimTeleporter(id, wall.action, action))) return;
        if (motion->also) action.next = draft_.add(aimed(*motion->also));
        attach(id, action);
    }

    void attach(WallId id, sim::Action action) {
        const Wall& wall = level_.walls[id];
        if (!wall.extras.text("needs").empty()) action.lock = draft_.lockNeeding(wall.extras.text("needs"));
        action.message = draft_.textOf(wall.extras.text("message"));
        const std::int32_t opening = addOpeningFor(draft_, id, wall.extras.text(property::kOpens),
                                                   action.causes & sim::Action::kPlayerUses ? 0 : 1);
        if (opening != sim::kNone)
            (action.next == sim::kNone ? action.next : draft_.world.actions[action.next].next) = opening;
        // A Merlon game's actors can work any door or lift that comes back by itself, unless it is a secret.
        const bool comesBack =
            action.kind == sim::Action::kMove && action.cycle == sim::Action::kReturns && action.repeats;
        if (draft_.definitions.game.isMerlons() && comesBack && !wall.has(kSecret) &&
            (action.causes & (sim::Action::kPlayerUses | sim::Action::kPlayerCrosses)))
            action.causes |= sim::Action::kMonsterUses;
        draft_.world.walls[id.value].action = draft_.add(action);
        if (action.isManual && action.lock == sim::kNone && action.way > 0 &&
            (action.causes & sim::Action::kMonsterUses)) {
            for (const std::int32_t door : draft_.world.targetsOf(action))
                draft_.world.sectors[door].isMonstersDoor = 1;
        }
    }

    WorldDraft& draft_;
    const Level& level_;
    const Numbering& hexen_;
    /// The first by its own tag and its sector's, of which either may be 0 for any.
    std::map<std::pair<int, int>, ObjectId> destinations_;
    std::map<int, std::vector<WallId>> tagged_;
};

}  // namespace

void addWallActions(WorldDraft& draft) { WallActionAdder(draft).run(); }

std::vector<WallId> unplayedWallsOf(const Level& level, const Definitions& definitions) {
    std::vector<WallId> walls;
    for (const auto& [id, wall] : level.walls) {
        if (wall.action.special == 0) continue;
        const Wall own = inUdmfForm(wall, *level.origin, definitions);
        // Hexen's format has no way to say that nothing sets a wall off.
        const ActionTypePtr type = definitions.hexen.action(own.action.special);
        if (type && (causesOf(own) & sim::Action::kByPlayer) && !motionOf(own.action, definitions.hexen) &&
            !isSetUp(*type, own))
            walls.push_back(id);
    }
    return walls;
}

}  // namespace merlon

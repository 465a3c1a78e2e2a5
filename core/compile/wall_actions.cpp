#include "core/compile/wall_actions.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/game/wall_forms.h"

namespace merlon {
namespace {

/// Doom counts speeds and waits in these.
constexpr double kTicsASecond = 35;

sim::Action::Kind kindOf(Deed::Kind kind) {
    static constexpr std::array kKinds{sim::Action::kMove, sim::Action::kStairs, sim::Action::kTeleport,
                                       sim::Action::kExit};
    return kKinds.at(static_cast<std::size_t>(kind));
}

sim::Action::Cause causeOf(Trigger::Cause cause) {
    if (cause == Trigger::Cause::Crossing) return sim::Action::kCrossed;
    return cause == Trigger::Cause::Shot ? sim::Action::kShot : sim::Action::kUsed;
}

/// The wall is in UDMF's form.
std::optional<WallAction> playedAction(const Wall& wall, const Definitions& definitions) {
    static_assert(static_cast<int>(Deed::Goal::HighestCeiling) == sim::Action::kHighestCeiling,
                  "the two lists of goals are alike");
    constexpr double kSlowest = 0.125;
    const Trigger trigger = triggerOf(wall);
    const std::optional<Motion> motion = motionOf(wall.action, definitions.hexen);
    if (!motion || trigger.cause == Trigger::Cause::None || !trigger.byPlayer) return std::nullopt;
    const bool moves = motion->kind == Deed::Kind::Move || motion->kind == Deed::Kind::Stairs;
    return WallAction{.action = {.kind = kindOf(motion->kind),
                                 .cause = causeOf(trigger.cause),
                                 .part = motion->part == FlatKind::Floor ? sim::kFloor : sim::kCeiling,
                                 .goal = static_cast<sim::Action::Goal>(motion->goal),
                                 .by = motion->by,
                                 .speed = moves ? std::max(motion->speed, kSlowest) * kTicsASecond : 0,
                                 .wait = motion->wait / kTicsASecond,
                                 .repeats = trigger.repeats},
                      .key = definitions.game.itemFor(motion->lock),
                      .thingTag = argumentNaming(Referent::Things, wall.action, definitions.hexen),
                      .sectorTag = argumentNaming(Referent::Sectors, wall.action, definitions.hexen)};
}

}  // namespace

std::optional<WallAction> wallActionOf(const Wall& wall, const Origin& origin, const Definitions& definitions) {
    std::optional<WallAction> found;
    if (wall.action.special != 0) {
        found = playedAction(inUdmfForm(wall, origin, definitions), definitions);
    } else if (!wall.extras.text("message").empty()) {
        found = {{.cause = wall.isOpening() && !wall.has(kBlocking) ? sim::Action::kCrossed : sim::Action::kUsed}};
    }
    if (found && !wall.extras.text("needs").empty()) found->key = lowerCase(trimmed(wall.extras.text("needs")));
    return found;
}

}  // namespace merlon

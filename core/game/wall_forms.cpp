#include "core/game/wall_forms.h"

#include <algorithm>

#include "core/level/tags.h"

namespace merlon {
namespace {

using Cause = Trigger::Cause;
using Kind = ArgumentType::Kind;

constexpr int kByte = 256;
constexpr auto kTriggerKeys =
    std::to_array<std::string_view>({"playercross", "playeruse", "playerpush", "impact", "monstercross", "monsteruse",
                                     "monsterpush", "missilecross", "anycross", "monsteractivate", "repeatspecial"});

Wall fromDoomForm(Wall wall, const Origin& origin, const Definitions& definitions) {
    const ActionTypePtr type = definitions.doom.action(wall.action.special);
    const Wall apart = withTagUnfolded(wall, origin);
    setTag(wall, apart.tag, origin);
    wall.action = {};
    const ActionTypePtr counterpart = type ? definitions.hexen.action(type->counterpart.action.special) : nullptr;
    if (!counterpart) return wall;

    wall.action = type->counterpart.withTag(apart.action.args[0]);
    if (type->target == ActionType::Target::Behind && counterpart->behindWhen) {
        wall.action.args.at(counterpart->behindWhen->argument) |= counterpart->behindWhen->value;
    } else if (type->target == ActionType::Target::Behind) {
        wall.action.args[0] = 0;
    }
    for (std::size_t i = 0; i < counterpart->args.size(); ++i) {
        const ArgumentType& argument = counterpart->args[i];
        if (argument.referent == Referent::OwnWall && !argument.staysInUdmf) wall.action.args.at(i) = 0;
    }
    setTrigger(wall, type->trigger, /*hasOneCause=*/false);
    return wall;
}

// The rules are those at the end of ZDoom's specification of UDMF.
Wall fromHexenForm(Wall wall, const ActionType& type) {
    ActionArguments& args = wall.action.args;
    for (std::size_t i = 0; i < type.args.size(); ++i) {
        if (type.args[i].kind == Kind::WallFlags) {
            for (const auto& [bit, key] : *type.args[i].choices) {
                if (args.at(i) & bit) wall.extras.set(key, true);
            }
            args.at(i) = 0;
        } else if (type.args[i].kind == Kind::HighByte && type.namesWallWhen && type.namesWallWhen->passes(args)) {
            wall.tag = std::exchange(args.at(i), 0);
            args.at(type.namesWallWhen->argument) &= ~type.namesWallWhen->mask;
        } else if (type.args[i].kind == Kind::HighByte) {
            args[0] = args[0] % kByte + kByte * (std::exchange(args.at(i), 0) % kByte);
        }
    }
    for (std::size_t i = 0; i < type.args.size(); ++i) {
        if (type.args[i].referent != Referent::OwnWall || args.at(i) == 0) continue;
        wall.tag = args.at(i);
        if (!type.args[i].staysInUdmf) args.at(i) = 0;
    }
    if (type.onlyNamesWall) {
        wall.action = {};
        setTrigger(wall, {}, /*hasOneCause=*/true);
    }
    return wall;
}

}  // namespace

Wall inUdmfForm(Wall wall, const Origin& origin, const Definitions& definitions) {
    if (wall.action.special == 0 && origin.hasHexenActions()) return wall;
    if (!origin.hasHexenActions()) return fromDoomForm(std::move(wall), origin, definitions);
    const ActionTypePtr type =
        origin.format == MapFormat::Hexen ? definitions.hexen.action(wall.action.special) : nullptr;
    return type ? fromHexenForm(std::move(wall), *type) : wall;
}

Wall inHexenForm(Wall wall, const Numbering& hexen) {
    const bool isIdle = wall.action.special == 0;
    if (isIdle && wall.tag == 0 && wall.extras.empty()) return wall;
    const int special = isIdle ? hexen.made("tag").special : wall.action.special;
    const ActionTypePtr type = hexen.action(special);
    if (!type) return wall;
    ActionArguments args = isIdle ? ActionArguments() : wall.action.args;
    for (std::size_t i = 0; i < type->args.size(); ++i) {
        const ArgumentType& argument = type->args[i];
        if (argument.referent == Referent::OwnWall && wall.tag > 0 && (args.at(i) == 0 || args.at(i) == wall.tag)) {
            // Without a tag, such an action works on its own wall alone.
            if (args.at(i) != 0 || !argument.staysInUdmf) args.at(i) = std::exchange(wall.tag, 0);
        } else if (argument.kind == Kind::WallFlags) {
            for (const auto& [bit, key] : *argument.choices) {
                if (wall.extras.flag(key)) args.at(i) |= bit;
                wall.extras.erase(key);
            }
        } else if (argument.kind == Kind::HighByte && args[0] >= kByte) {
            args.at(i) = args[0] / kByte;
            args[0] %= kByte;
        } else if (argument.kind == Kind::HighByte && type->namesWallWhen && wall.tag > 0) {
            args.at(i) = std::exchange(wall.tag, 0);
            args.at(type->namesWallWhen->argument) |= type->namesWallWhen->value;
        }
    }
    if (!isIdle || std::ranges::any_of(args, std::identity())) wall.action = {special, args};
    return wall;
}

Trigger triggerOf(const Wall& wall) {
    const auto has = [&](std::string_view key) { return wall.extras.flag(key); };
    Trigger trigger{.repeats = has("repeatspecial"), .byMonsters = has("monsteractivate")};
    if (has("playeruse") || has("playerpush")) {
        trigger.cause = Cause::Use;
        trigger.byMonsters |= has("monsteruse");
    } else if (has("playercross") || has("anycross")) {
        trigger.cause = Cause::Crossing;
        trigger.byMonsters |= has("monstercross") || has("anycross");
    } else if (has("impact")) {
        trigger.cause = Cause::Shot;
    } else if (has("monstercross") || has("monsteruse")) {
        trigger = {has("monstercross") ? Cause::Crossing : Cause::Use, trigger.repeats, /*byPlayer=*/false,
                   /*byMonsters=*/true};
    }
    return trigger;
}

void setTrigger(Wall& wall, const Trigger& trigger, bool hasOneCause) {
    for (const std::string_view key : kTriggerKeys) wall.extras.erase(key);
    if (trigger.cause == Cause::None) return;
    const bool isUsed = trigger.cause == Cause::Use;
    const bool isShot = trigger.cause == Cause::Shot;
    const bool sharesCause = isShot || (hasOneCause && trigger.byPlayer);
    if (isShot) wall.extras.set("impact", true);
    if (!isShot && trigger.byPlayer) wall.extras.set(isUsed ? "playeruse" : "playercross", true);
    if (trigger.byMonsters && !sharesCause) wall.extras.set(isUsed ? "monsteruse" : "monstercross", true);
    if (trigger.repeats) wall.extras.set("repeatspecial", true);
    if (trigger.byMonsters && sharesCause) wall.extras.set("monsteractivate", true);
}

bool hasPlainTrigger(const Wall& wall) {
    Wall one;
    Wall several;
    setTrigger(one, triggerOf(wall), /*hasOneCause=*/true);
    setTrigger(several, triggerOf(wall), /*hasOneCause=*/false);
    return std::all_of(kTriggerKeys.begin(), kTriggerKeys.end(), [&](std::string_view key) {
        return !wall.extras.flag(key) || one.extras.flag(key) || several.extras.flag(key) || key == "repeatspecial";
    });
}

int argumentNaming(Referent referent, const Action& action, const Numbering& hexen) {
    const ActionTypePtr type = hexen.action(action.special);
    const Referents referents = type ? type->referents() : Referents();
    const auto* found = std::find(referents.begin(), referents.end(), referent);
    return found == referents.end() ? 0 : action.args.at(found - referents.begin());
}

}  // namespace merlon

#include "core/game/numbering.h"

#include <algorithm>

namespace merlon {

ActionTypePtr Numbering::action(int special) const {
    if (const auto found = actions.find(special); found != actions.end()) return found->second;
    const GeneralisedKind* kind = generalisedKindOf(special);
    return kind ? std::make_shared<const ActionType>(kind->typeOf(special)) : nullptr;
}

const GeneralisedKind* Numbering::generalisedKindOf(int special) const {
    const auto found = std::find_if(generalised.begin(), generalised.end(), [&](const GeneralisedKind& kind) {
        return special >= kind.first && special <= kind.last;
    });
    return found == generalised.end() ? nullptr : &*found;
}

Action Numbering::made(std::string_view what) const {
    const auto found = makes.find(what);
    return found == makes.end() ? Action() : found->second;
}

int Numbering::plainEffect(int special) const {
    for (const auto& [value, bits] : effectBits) special &= ~bits.mask;
    return special;
}

std::string Numbering::effect(int special) const {
    const int plain = plainEffect(special);
    if (plain != 0 && !effects.contains(plain)) return {};
    std::string name = plain != 0 ? effects.at(plain).name : "";
    for (const auto& [value, bits] : effectBits) {
        if ((special & bits.mask) == value) name += (name.empty() ? "" : "; ") + bits.name;
    }
    return name;
}

int Numbering::withEffect(int special, int picked) const {
    if (picked == 0) return 0;
    const auto bits = effectBits.find(picked);
    if (bits == effectBits.end()) return (special ^ plainEffect(special)) | picked;
    const int mask = bits->second.mask;
    return (special & ~mask) | ((special & mask) == picked ? 0 : picked);
}

int Numbering::withoutSecret(int special) const {
    for (const int secret : secrets) {
        if (effectBits.contains(secret) || plainEffect(special) == secret) special &= ~secret;
    }
    return special;
}

}  // namespace merlon

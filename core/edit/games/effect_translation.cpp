#include "core/edit/games/effect_translation.h"

namespace merlon {
namespace {

/// The number that these have for one of ZDoom's; 0 for none.
int numberAmong(const std::map<int, EffectType>& types, int inZDoom, bool areHexens) {
    if (areHexens) return types.contains(inZDoom) ? inZDoom : 0;
    for (const auto& [number, type] : types) {
        if (type.counterpart == inZDoom && inZDoom != 0) return number;
    }
    return 0;
}

}  // namespace

TranslatedEffect translatedEffect(int special, const Numbering& from, bool fromHexen, const Numbering& to,
                                  bool toHexen) {
    TranslatedEffect result;
    // In ZDoom's numbering, the plain effect first.
    std::vector<int> parts;
    if (const int plain = from.plainEffect(special); plain != 0) {
        const auto known = from.effects.find(plain);
        if (fromHexen || known != from.effects.end()) parts.push_back(fromHexen ? plain : known->second.counterpart);
        result.isWhole = !parts.empty();
    }
    for (const auto& [value, bits] : from.effectBits) {
        if ((special & bits.mask) == value) parts.push_back(fromHexen ? value : bits.counterpart);
    }

    bool hasPlain = false;
    for (const int part : parts) {
        // Doom's secret is a plain effect, which the most engines know, and Boom's a bit that goes with any other.
        const int plain = hasPlain ? 0 : numberAmong(to.effects, part, toHexen);
        const int found = plain != 0 ? plain : numberAmong(to.effectBits, part, toHexen);
        hasPlain |= plain != 0;
        result.special |= found;
        result.isWhole &= found != 0;
    }
    return result;
}

}  // namespace merlon

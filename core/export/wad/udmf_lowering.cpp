#include "core/export/wad/udmf_lowering.h"

#include "core/base/rounding.h"
#include "core/base/text.h"
#include "core/level/texture_placement.h"

namespace merlon {
namespace {

/// How the keys start that ZDoom adds to the specification's. Other editors' own keys, and `user_` ones, are not among
/// them.
constexpr std::array<std::string_view, 90> kZDoomKeys{"alpha",
                                                      "anycross",
                                                      "arg0str",
                                                      "arg1str",
                                                      "automapstyle",
                                                      "blockeverything",
                                                      "blockhitscan",
                                                      "blockland",
                                                      "blockplayers",
                                                      "blockprojectiles",
                                                      "blocksight",
                                                      "blockuse",
                                                      "ceiling",
                                                      "checkswitchrange",
                                                      "clampgradient",
                                                      "clipmidtex",
                                                      "color",
                                                      "conversation",
                                                      "countsecret",
                                                      "damage",
                                                      "deathspecial",
                                                      "desaturation",
                                                      "drawfullheight",
                                                      "dropactors",
                                                      "fadecolor",
                                                      "fillcolor",
                                                      "firstsideonly",
                                                      "flipgradient",
                                                      "floatbobphase",
                                                      "floor",
                                                      "fogdensity",
                                                      "friction",
                                                      "friendlysee",
                                                      "gravity",
                                                      "harminair",
                                                      "health",
                                                      "hidden",
                                                      "hurtmonsters",
                                                      "leakiness",
                                                      "light",
                                                      "lm_",
                                                      "locknumber",
                                                      "lowercolor",
                                                      "midtex3d",
                                                      "monsteractivate",
                                                      "moreids",
                                                      "movefactor",
                                                      "noattack",
                                                      "nocount",
                                                      "nodecals",
                                                      "nofakecontrast",
                                                      "nofallingdamage",
                                                      "nogradient",
                                                      "norespawn",
                                                      "noskywalls",
                                                      "offsetx_",
                                                      "offsety_",
                                                      "pitch",
                                                      "playeruseback",
                                                      "portal_",
                                                      "renderstyle",
                                                      "revealed",
                                                      "roll",
                                                      "rotation",
                                                      "scale",
                                                      "score",
                                                      "scroll",
                                                      "silent",
                                                      "skew_",
                                                      "sky",
                                                      "smoothlighting",
                                                      "soundsequence",
                                                      "thrust",
                                                      "transparent",
                                                      "uppercolor",
                                                      "useowncolor",
                                                      "walking",
                                                      "waterzone",
                                                      "wrapmidtex",
                                                      "xpanning",
                                                      "xscale",
                                                      "xscroll",
                                                      "xthrust",
                                                      "ypanning",
                                                      "yscale",
                                                      "yscroll",
                                                      "ythrust",
                                                      "zceiling",
                                                      "zfloor",
                                                      "zoneboundary"};

template <class Rows>
bool hasZDoomKeys(const Rows& rows) {
    for (const auto& [id, record] : rows) {
        for (const Extra& extra : record.extras) {
            const auto starts = [&](std::string_view start) { return extra.key.text().starts_with(start); };
            if (std::any_of(kZDoomKeys.begin(), kZDoomKeys.end(), starts)) return true;
        }
    }
    return false;
}

bool needsZDoom(const Level& level) {
    for (const auto& [id, sector] : level.sectors) {
        for (const Flat& flat : {sector.floor, sector.ceiling}) {
            if (flat.slope || flat.height != std::round(flat.height)) return true;
        }
    }
    return hasZDoomKeys(level.vertices) || hasZDoomKeys(level.walls) || hasZDoomKeys(level.sides) ||
           hasZDoomKeys(level.sectors) || hasZDoomKeys(level.objects);
}

bool isBasic(const std::string& space) {
    return space == "doom" || space == "heretic" || space == "hexen" || space == "strife";
}

std::string namespaceFor(const Level& level) {
    const Origin& origin = *level.origin;
    std::string space = origin.keys.text("namespace");
    if (!isBasic(lowerCase(space.empty() ? "doom" : space)) || !needsZDoom(level)) return space;
    return origin.hasHexenActions() ? "zdoom" : "zdoomtranslated";
}

}  // namespace

Level lowerForUdmf(const Level& level, Losses& losses) {
    Level lowered = level;
    Origin origin = *level.origin;
    std::string space = namespaceFor(level);
    if (!space.empty()) origin.keys.set("namespace", space);
    lowered.origin = std::move(origin);

    // ZDoom's offsets for each tier may have fractions, and take over those of the side's own.
    const bool hasTierOffsets = lowerCase(space).find("zdoom") != std::string::npos;
    std::size_t rounded = 0;
    for (const auto& [id, side] : level.sides) {
        if (side.offsetX == std::round(side.offsetX) && side.offsetY == std::round(side.offsetY)) continue;
        Side& whole = lowered.sides.edit(id);
        whole.offsetX = stepped(side.offsetX, 1);
        whole.offsetY = stepped(side.offsetY, 1);
        rounded += !hasTierOffsets;
        for (const Tier tier : kTiers) {
            if (!hasTierOffsets || side.texture(tier).empty()) continue;
            TexturePlacement placed = placementOf(side, tier);
            placed.offsetX = tidy(placed.offsetX + side.offsetX - whole.offsetX);
            placed.offsetY = tidy(placed.offsetY + side.offsetY - whole.offsetY);
            setPlacement(whole, tier, placed);
        }
    }
    for (const auto& [id, object] : level.objects) {
        if (object.angle == std::round(object.angle)) continue;
        lowered.objects.edit(id).angle = stepped(object.angle, 1);
        ++rounded;
    }
    if (rounded > 0)
        losses.push_back({.message = "UDMF holds whole angles and offsets only: rounded " + counted(rounded, "time"),
                          .isSlight = true});
    return lowered;
}

}  // namespace merlon

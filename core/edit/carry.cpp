#include "core/edit/carry.h"

#include <numbers>

#include "core/base/rounding.h"
#include "core/level/texture_placement.h"

namespace merlon {
namespace {

// A flat's texture coordinates are scale × (turned point with y negated + offset). This solves for the placement
// that gives every moved point the coordinates that it had.
TexturePlacement lockedPlacement(const TexturePlacement& old, const Similarity& by, const TextureSize& size) {
    const double flip = by.mirrored ? -1 : 1;
    TexturePlacement placed{.scaleX = flip * old.scaleX / by.scale,
                            .scaleY = old.scaleY / by.scale,
                            .rotation = tidy(std::remainder(flip * old.rotation - by.angle, 360))};
    const Point origin = Similarity{.angle = placed.rotation}(by(Point()));
    const auto within = [](double offset, double period) { return tidy(std::remainder(offset, period)); };
    placed.offsetX = within(flip * by.scale * old.offsetX - toUnits(origin.x), size.width / std::abs(placed.scaleX));
    placed.offsetY = within(by.scale * old.offsetY + toUnits(origin.y), size.height / std::abs(placed.scaleY));
    return placed;
}

}  // namespace

void carry(Sector& sector, const Similarity& by, const GameFacts* lock) {
    for (const FlatKind kind : kFlatKinds) {
        Flat& flat = sector.flat(kind);
        if (flat.slope) flat.slope = by(*flat.slope);
        if (!lock || flat.isSky()) continue;
        setPlacement(sector, kind, lockedPlacement(placementOf(sector, kind), by, lock->sizeOf(flat.texture, true)));
    }
}

void carry(Side& side, double length, const Similarity& by, const GameFacts* lock) {
    if (by.mirrored) side.offsetX = -(side.offsetX + std::round(length));
    for (const Tier tier : kTiers) {
        if (side.texture(tier).empty()) continue;
        TexturePlacement placed = placementOf(side, tier);
        if (by.mirrored) placed.offsetX = tidy(-placed.offsetX - length * (placed.scaleX - 1));
        if (lock) placed.scaleX /= by.scale;
        setPlacement(side, tier, placed);
    }
}

void carry(Object& object, const Similarity& by, Fixed lattice) {
    object.at = by.onlyShifts() || !object.isThing ? by(object.at) : rounded(by(object.at), lattice);
    if (!by.onlyShifts())
        object.angle = std::fmod(object.isThing ? std::round(by.heading(object.angle)) : by.heading(object.angle), 360);
    if (by.mirrored) object.roll = -object.roll + 0.0;
    if (object.isThing) return;
    for (double& factor : object.scale) factor = std::clamp(factor * by.scale, 1e-6, 1e6);
    if (object.parent) object.height = std::clamp<double>(object.height * by.scale, -kHeightRange, kHeightRange);
}

}  // namespace merlon

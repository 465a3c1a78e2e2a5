#include "core/edit/build/carry.h"

#include <numbers>

#include "core/base/rounding.h"
#include "core/base/words.h"
#include "core/level/texture_placement.h"
#include "core/terrain/heightmap.h"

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
        setPlacement(sector, kind,
                     lockedPlacement(placementOf(sector, kind), by, lock->sizeOf(flat.texture, /*onFlat=*/true)));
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

Status carry(Terrain& terrain, const Similarity& by, Fixed lattice) {
    if (by.onlyShifts()) {
        terrain.origin = terrain.origin + rounded(by.shift, lattice);
        return checkTerrain(terrain);
    }
    const Terrain old = terrain;
    const Window whole = old.samples.whole();
    const Point corner = by(old.origin);
    const Point east = by(old.pointOf(whole.east, 0));
    const Point north = by(old.pointOf(0, whole.north));
    Box box = Box::of(east, north);
    box.add(Box::of(corner, east + north - corner));
    const double cell = toUnits(old.cell) * by.scale;
    const auto count = [&](Fixed length) { return std::max(2.0, std::ceil(toUnits(length) / cell - 1e-3) + 1); };
    const double columns = count(box.max.x - box.min.x);
    const double rows = count(box.max.y - box.min.y);
    if (std::max(columns, rows) > Terrain::kLargestSide)
        return Error{tr("turned so, the terrain would pass the limit of %1 samples a side", Terrain::kLargestSide)};
    terrain.origin = box.min;
    terrain.cell = toFixed(cell);
    terrain.samples = {static_cast<int>(columns), static_cast<int>(rows)};
    terrain.paint = {static_cast<int>(columns), static_cast<int>(rows)};
    // How many of the old cells a new sample is from the old corner, towards the old east or north end.
    const auto cellsToward = [&](Point end, int column, int row) {
        const double x = toUnits(box.min.x - corner.x) + column * cell;
        const double y = toUnits(box.min.y - corner.y) + row * cell;
        return stepped((x * toUnits(end.x - corner.x) + y * toUnits(end.y - corner.y)) / distance(corner, end) / cell,
                       1.0 / 256);
    };
    terrain.samples.change(terrain.samples.whole(), [&](int column, int row, float& sample) {
        const double x = cellsToward(east, column, row);
        const double y = cellsToward(north, column, row);
        const auto west = static_cast<int>(std::floor(x));
        const auto south = static_cast<int>(std::floor(y));
        const auto across = [&](int line) {
            return std::lerp<double>(old.samples.at(west, line), old.samples.at(west + 1, line), x - west);
        };
        sample = static_cast<float>(std::lerp(across(south), across(south + 1), y - south));
    });
    terrain.paint.change(terrain.paint.whole(), [&](int column, int row, Paint& paint) {
        paint = old.paint.at(static_cast<int>(std::lround(cellsToward(east, column, row))),
                             static_cast<int>(std::lround(cellsToward(north, column, row))));
    });
    return checkTerrain(terrain);
}

void carry(Object& object, const Similarity& by, Fixed lattice) {
    object.at = by.onlyShifts() || !object.thing ? by(object.at) : rounded(by(object.at), lattice);
    if (!by.onlyShifts())
        object.angle = std::fmod(object.thing ? std::round(by.heading(object.angle)) : by.heading(object.angle), 360);
    if (by.mirrored) object.roll = -object.roll + 0.0;
    if (const Extras* model = object.component(component::kModel); model && by.mirrored) {
        Extras values = *model;
        values.setFlag(property::kMirrored, !model->flag(property::kMirrored));
        object.setComponent(component::kModel, values);
    }
    if (const Extras* motion = object.component(component::kMotion); motion && by.mirrored) {
        Extras values = *motion;
        for (const PropertyKey<double> key : {property::kY, property::kSwing, property::kTilt})
            values.setNumber(key, -values.number(key));
        const std::string hinge = values.text(property::kHinge);
        if (hinge.ends_with('y')) values.set(property::kHinge, std::string(hinge == "-y" ? "+y" : "-y"));
        object.setComponent(component::kMotion, values);
    }
    if (object.thing) return;

    for (double& factor : object.scale) factor = std::clamp(factor * by.scale, 1e-6, 1e6);
    if (object.parent) object.height = std::clamp<double>(object.height * by.scale, -kHeightRange, kHeightRange);
}

}  // namespace merlon

#include "core/edit/texture/texturing.h"

#include <numbers>
#include <set>

#include "core/base/rounding.h"
#include "core/edit/kernel/side_editor.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

/// Changes surfaces in a copy of a level.
class Painter {
public:
    explicit Painter(const Topology& before) : before_(before), level_(before.level()) {}

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] Topology finish() const { return before_.updated(level_); }

    void paint(const Item& surface, Name texture) {
        if (textureOn(level_, surface) == texture) return;
        if (const auto tier = surface.tier()) sides_.edit(surface.side()).texture(*tier) = texture;
        if (const auto kind = surface.flat()) level_.sectors.edit(surface.sector()).flat(*kind).texture = texture;
        if (surface.isEdges()) level_.sectors.edit(surface.sector()).slab.value().edges = texture;
    }

    void place(const Item& surface, TexturePlacement placement) {
        for (double* scale : {&placement.scaleX, &placement.scaleY})
            *scale = std::copysign(std::clamp(std::abs(*scale), 1e-3, 1e3), *scale);
        if (placementOn(level_, surface) == placement) return;
        if (const auto kind = surface.flat()) setPlacement(level_.sectors.edit(surface.sector()), *kind, placement);
        if (surface.isEdges()) setEdgePlacement(level_.sectors.edit(surface.sector()), placement);
        const auto tier = surface.tier();
        if (!tier) return;
        Side& side = sides_.edit(surface.side());
        // The first tier to be placed has the side's own offsets, and the others make up the difference.
        if (placed_.insert(surface.side()).second) {
            const TexturePlacement own = placementOf(side, *tier);
            side.offsetX = std::round(placement.offsetX - own.offsetX);
            side.offsetY = std::round(placement.offsetY - own.offsetY);
        }
        placement.offsetX -= side.offsetX;
        placement.offsetY -= side.offsetY;
        setPlacement(side, *tier, placement);
    }

private:
    const Topology& before_;
    Level level_;
    SideEditor sides_{level_};
    std::set<WallSide> placed_;
};

/// From 0 up to the period, in whole units.
double wrapped(double offset, double period) {
    const double rest = std::fmod(std::round(offset), period);
    return rest < 0 ? rest + period : rest + 0.0;
}

double topOf(const Level& level, const Item& surface, const TextureSize& size, double scaleY) {
    return peggedTop(level, surface.side(), surface.tier().value_or(Tier::Middle), size.height / std::abs(scaleY));
}

/// Which part of a texture that is `period` long is to be at the start of a surface that shows `shown` of it, so that
/// the button is in sight. That is `now` where there is no reason to move it.
double startFor(double now, double shown, double period, double button, double buttonLength) {
    if (shown >= period && wrapped(button - now, period) + buttonLength <= shown) return now;
    const double centred = button + (buttonLength - shown) / 2;
    return shown >= period ? 0 : std::round(std::clamp(centred, 0.0, period - shown));
}

}  // namespace

double fittingScale(double span, double repeat) {
    return span > 0 ? std::max(1.0, std::round(span / repeat)) * repeat / span : 1;
}

Topology paintSurfaces(const Topology& before, const std::vector<Item>& surfaces, Name texture) {
    Painter painter(before);
    for (const Item& surface : surfaces) painter.paint(surface, texture);
    return painter.finish();
}

Topology paintSurfaces(const Topology& before, const std::vector<Item>& surfaces, Name texture,
                       const GameFacts& facts) {
    std::vector<Item> changed = surfaces;
    std::erase_if(
        changed, [&](const Item& surface) { return !surface.tier() || textureOn(before.level(), surface) == texture; });
    Topology painted = paintSurfaces(before, surfaces, texture);
    if (surfaces.size() == 1 && !changed.empty() && !texture.empty()) {
        const double spare =
            before.level().segment(changed[0].wall()).length() - facts.sizeOf(texture, /*onFlat=*/false).width;
        if (std::abs(spare) <= 0.5)
            painted = changePlacements(painted, changed, [](TexturePlacement& placement) { placement.offsetX = 0; });
    }
    return withSwitchesWhole(painted, changed, facts);
}

Topology withSwitchesWhole(const Topology& before, const std::vector<Item>& surfaces, const GameFacts& facts) {
    // The plate round a button is about this wide.
    constexpr double kPlate = 4;
    const Level& level = before.level();
    const bool canScale = facts.definitions.game.holds(Feature::TexturePlacement, level.origin->format);
    Painter painter(before);
    for (const Item& surface : surfaces) {
        const std::optional<TextureArea> button =
            surface.tier() ? facts.switchButton(textureOn(level, surface)) : std::nullopt;
        if (!button) continue;
        const TextureSize size = facts.sizeOf(textureOn(level, surface), /*onFlat=*/false);
        const double length = level.segment(surface.wall()).length();
        const auto [bottom, top] = heightsOf(level, surface);
        if (top <= bottom || length <= 0) continue;
        TexturePlacement placed = placementOn(level, surface);
        const double needed = std::max(std::min(button->size.width + 2 * kPlate, size.width) / length,
                                       std::min(button->size.height + 2 * kPlate, size.height) / (top - bottom));
        if (canScale && needed > std::min(placed.scaleX, placed.scaleY))
            placed.scaleX = placed.scaleY = std::max(1.0, needed);
        placed.offsetX = startFor(placed.offsetX, length * placed.scaleX, size.width, button->left, button->size.width);
        // A grate hangs once, so its offset is where it is.
        if (surface.tier() != Tier::Middle || !level.walls[surface.wall()].isOpening()) {
            const double pegged = (topOf(level, surface, size, placed.scaleY) - top) * placed.scaleY;
            const double shown = (top - bottom) * placed.scaleY;
            // On a taller wall it stands on the floor, or the button would be out of reach.
            const double start = shown > size.height ? -shown
                                                     : startFor(pegged + placed.offsetY, shown, size.height,
                                                                button->top, button->size.height);
            if (wrapped(start - pegged - placed.offsetY, size.height) != 0)
                placed.offsetY = wrapped(start - pegged, size.height);
        }
        painter.place(surface, placed);
    }
    return painter.finish();
}

TexturePlacement placementOn(const Level& level, const Item& surface) {
    const auto tier = surface.tier();
    if (surface.isEdges()) return edgePlacementOf(level.sectors[surface.sector()]);
    if (!tier) return placementOf(level.sectors[surface.sector()], surface.flat().value_or(FlatKind::Floor));
    const Side& side = *level.side(surface.side());
    TexturePlacement placement = placementOf(side, *tier);
    placement.offsetX += side.offsetX;
    placement.offsetY += side.offsetY;
    return placement;
}

Topology changePlacements(const Topology& before, const std::vector<Item>& surfaces,
                          const std::function<void(TexturePlacement&)>& change) {
    Painter painter(before);
    for (const Item& surface : surfaces) {
        TexturePlacement placement = placementOn(before.level(), surface);
        change(placement);
        painter.place(surface, placement);
    }
    return painter.finish();
}

Topology alignTextures(const Topology& before, const Item& surface, const GameFacts& facts) {
    const Level& level = before.level();
    const TexturePlacement seed = placementOn(level, surface);
    if (!surface.tier())
        return changePlacements(before, floodFrom(before, surface), [&](TexturePlacement& other) { other = seed; });

    const TextureSize size = facts.sizeOf(textureOn(level, surface), /*onFlat=*/false);
    const double top = topOf(level, surface, size, seed.scaleY) + seed.offsetY / seed.scaleY;
    Painter painter(before);
    // Forwards first and all the way, so that a closed room has its one seam at the start of this wall.
    std::vector<std::pair<Item, double>> forwards{{surface, seed.offsetX}};
    std::vector<std::pair<Item, double>> backwards;
    std::set<WallSide> seen{surface.side()};
    while (!forwards.empty() || !backwards.empty()) {
        const bool ahead = !forwards.empty();
        const auto [from, offset] = (ahead ? forwards : backwards).back();
        (ahead ? forwards : backwards).pop_back();
        if (ahead) backwards.emplace_back(from, offset);
        for (const Item& next : continuationsOf(before, from, ahead)) {
            if (!seen.insert(next.side()).second) continue;
            const double start = offset + seed.scaleX * (ahead ? level.segment(from.wall()).length()
                                                               : -level.segment(next.wall()).length());
            // A grate hangs once, so its offset is where it is rather than how it lines up.
            const bool hangs = next.tier() == Tier::Middle && level.walls[next.wall()].isOpening();
            const double down = hangs
                                    ? placementOn(level, next).offsetY
                                    : wrapped((top - topOf(level, next, size, seed.scaleY)) * seed.scaleY, size.height);
            painter.place(next, {wrapped(start, size.width), down, seed.scaleX, seed.scaleY});
            forwards.emplace_back(next, start);
        }
    }
    return painter.finish();
}

Topology fitTextures(const Topology& before, const std::vector<Item>& surfaces, const GameFacts& facts) {
    const Level& level = before.level();
    Painter painter(before);
    for (const Item& surface : surfaces) {
        const TextureSize size = facts.sizeOf(textureOn(level, surface), !surface.isUpright());
        if (surface.isEdges()) {
            const auto [bottom, top] = heightsOf(level, surface);
            painter.place(surface, {.scaleY = fittingScale(top - bottom, size.height)});
            continue;
        }
        if (surface.tier()) {
            const auto [bottom, top] = heightsOf(level, surface);
            const bool hangs =
                surface.tier() == Tier::Middle && level.walls[surface.wall()].isOpening() && top > bottom;
            const double scaleY = hangs ? size.height / (top - bottom) : fittingScale(top - bottom, size.height);
            const double down = wrapped((top - topOf(level, surface, size, scaleY)) * scaleY, size.height);
            painter.place(surface, {0, down, fittingScale(level.segment(surface.wall()).length(), size.width), scaleY});
            continue;
        }
        Box box;
        for (const Area* area : areasOf(before, groundOf(level, {surface.sector()}))) box.add(area->rings[0]->box);
        if (box.empty()) continue;
        const double scaleX = fittingScale(toUnits(box.max.x - box.min.x), size.width);
        const double scaleY = fittingScale(toUnits(box.max.y - box.min.y), size.height);
        painter.place(surface, {std::fmod(-toUnits(box.min.x), size.width / scaleX),
                                std::fmod(toUnits(box.max.y), size.height / scaleY), scaleX, scaleY});
    }
    return painter.finish();
}

Topology alignFlatsTo(const Topology& before, const std::vector<Item>& flats, const Segment& along,
                      const GameFacts& facts) {
    const double degrees = tidy(std::remainder(-along.angle(), 360));
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    const double x = toUnits(along.from.x);
    const double y = toUnits(along.from.y);
    Painter painter(before);
    for (const Item& flat : flats) {
        const TextureSize size = facts.sizeOf(textureOn(before.level(), flat), /*onFlat=*/true);
        TexturePlacement placed = placementOn(before.level(), flat);
        placed.rotation = degrees;
        placed.offsetX = tidy(std::remainder(y * sine - x * cosine, size.width / placed.scaleX));
        placed.offsetY = tidy(std::remainder(x * sine + y * cosine, size.height / placed.scaleY));
        painter.place(flat, placed);
    }
    return painter.finish();
}

WallFlag peggingOf(const Item& surface) { return surface.tier() == Tier::Upper ? kUpperUnpegged : kLowerUnpegged; }

Topology setUnpegged(const Topology& before, const std::vector<Item>& surfaces, bool unpegged) {
    Level level = before.level();
    for (const Item& surface : surfaces) {
        if (surface.tier()) level.walls.edit(surface.wall()).set(peggingOf(surface), unpegged);
    }
    return before.updated(std::move(level));
}

}  // namespace merlon

#include "core/scene/meshing.h"

#include "core/topology/queries.h"

namespace merlon {

const SectorLook& MeshSource::lookOf(SectorId sector) const {
    static const Transfers none;
    return (transfers ? *transfers : none).lookOf(sector);
}

Plane MeshSource::shownPlane(SectorId sector, FlatKind kind) const {
    const std::optional<SectorLook::FalseHeights>& heights = lookOf(sector).falseHeights;
    if (!heights) return plane(sector, kind);
    const Flat& flat = kind == FlatKind::Floor ? heights->floor : heights->ceiling;
    return std::isfinite(flat.height) ? Plane::level(flat.height) : plane(sector, kind);
}

Plane MeshSource::outerPlane(SectorId sector, FlatKind kind) const {
    const std::optional<SectorLook::FalseHeights>& heights = lookOf(sector).falseHeights;
    const Sector& own = level().sectors[sector];
    const bool isFalseOutside = heights && (kind == FlatKind::Floor ? heights->floor.height < own.floor.height
                                                                    : heights->ceiling.height > own.ceiling.height);
    return isFalseOutside ? shownPlane(sector, kind) : plane(sector, kind);
}

const Texture* MeshSource::skyOf(SectorId sector) const {
    Name sky = lookOf(sector).sky;
    if (sky.empty()) sky = Name(level().sectors[sector].extras.text("skyceiling"));
    return assets.textures.contains(sky) ? &assets.textures.get(sky, TextureUse::Wall) : nullptr;
}

Illumination MeshSource::illumination(SectorId sector, const SlabView* source) const {
    const SectorId giver = source ? source->body : sector;
    const Sector& own = level().sectors[giver];
    const bool isCovered = source && source->kind == Slab::Kind::Solid;
    const bool isOpen = level().sectors[sector].ceiling.isSky();
    return {std::clamp(isOpen ? underTheSky(own.light) : own.light, 0, 255), isOpen && !isCovered,
            lookOf(giver).tintOf(own), lookOf(giver).fadeOf(own), giver};
}

int MeshSource::underTheSky(int light) const {
    constexpr double kUsual = 224;
    if (!assets.definitions.game.isMerlons()) return light;
    const double outside = level().settings->environment.number(property::kOutsideLight, kUsual);
    return static_cast<int>(std::clamp(light * outside / kUsual, 0.0, 255.0));
}

Exposure MeshSource::groundExposure(SectorId sector) const {
    const Illumination lit = illumination(sector, nullptr);
    return {lit.light, lit.outdoors};
}

int MeshSource::daylightOver(SectorId sector) const {
    int light = -1;
    for (const WallSide side : sidesOf(level(), {sector})) {
        const Sector* beyond = level().sectors.find(level().sectorOn(side.other()));
        if (beyond && beyond->ceiling.isSky()) light = std::max(light, beyond->light);
    }
    return underTheSky(light < 0 ? kDaylight : light);
}

Colour MeshSource::colourInside(const SlabView& water) const {
    constexpr int kOnePixel = 16;
    const Sector& body = level().sectors[water.body];
    const Fade fade = lookOf(water.body).fadeOf(body);
    const auto part = [&](std::size_t channel) { return static_cast<unsigned>(fade.colour().at(channel) * 255); };
    if (fade != Fade()) return rgb(part(0), part(1), part(2));
    const Colour surface =
        assets.textures.get(body.flat(water.topFlat).texture, TextureUse::Flat).mip(kOnePixel).at(0, 0);
    return multiplied(surface | rgb(0, 0, 0), rgb(160, 160, 160));
}

Patch::Look lookOf(const SlabView& slab, const Texture& texture) {
    if (slab.kind == Slab::Kind::Water) return Patch::Look::Water;
    return slab.opacity < 1 || texture.hasHoles() ? Patch::Look::Masked : Patch::Look::Solid;
}

}  // namespace merlon

#include "core/scene/meshing.h"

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

}  // namespace merlon

#pragma once

#include "core/scene/assets.h"
#include "core/scene/directions.h"
#include "core/scene/mesh.h"
#include "core/scene/transfers.h"
#include "core/sim/scenery.h"
#include "core/topology/poses.h"
#include "core/topology/slabs.h"
#include "core/topology/topology.h"

namespace merlon {

/// The light in a part of a sector.
struct Illumination {
    int light = 255;
    bool outdoors = false;
    Colour tint = rgb(255, 255, 255);
    Fade fade;
    /// The sector, or the body of the slab, whose light it is.
    SectorId giver;
};

/// What meshes are made from.
struct MeshSource {
    const Topology& topology;
    const Assets& assets;
    /// Null where looks do not matter.
    const Transfers* transfers = nullptr;
    /// Null where light does not matter.
    const Directions* directions = nullptr;

    [[nodiscard]] const Level& level() const { return topology.level(); }
    [[nodiscard]] Plane plane(SectorId sector, FlatKind kind) const { return topology.plane(sector, kind); }
    [[nodiscard]] double height(SectorId sector, FlatKind kind, Point point) const {
        return heightOf(topology, sector, kind, point);
    }
    [[nodiscard]] const SectorLook& lookOf(SectorId sector) const;
    /// Where an engine shows the flat, which for deep water is not where it is.
    [[nodiscard]] Plane shownPlane(SectorId sector, FlatKind kind) const;
    /// Whichever of that and the real one is farther out, for walls to reach to.
    [[nodiscard]] Plane outerPlane(SectorId sector, FlatKind kind) const;
    /// The sky that has been lent to the sector; null for the level's.
    [[nodiscard]] const Texture* skyOf(SectorId sector) const;
    /// Where that slab lights it; with null, the sector's own.
    [[nodiscard]] Illumination illumination(SectorId sector, const SlabView* source) const;
    /// That of a sector's terrain.
    [[nodiscard]] Exposure groundExposure(SectorId sector) const;
    /// A sector's light where it is under the sky, which in Merlon's own games follows the level's `outside_light`.
    [[nodiscard]] int underTheSky(int light) const;
    /// What tints all that is seen from within water: its fade, or else the colour of its surface.
    [[nodiscard]] Colour colourInside(const SlabView& water) const;

    /// The light on a sector's roof and on the walls above that: the brightest under the sky beside it.
    [[nodiscard]] int daylightOver(SectorId sector) const;
    /// The top of a sector's roof.
    [[nodiscard]] Plane roof(SectorId sector) const {
        return plane(sector, FlatKind::Ceiling).raised(level().sectors[sector].roof);
    }
    /// The height of the object's feet.
    [[nodiscard]] double baseOf(const Object& object) const;
};

/// The upper, middle and lower parts of both sides, textured by Doom's rules.
[[nodiscard]] Mesh wallMesh(const MeshSource& source, WallId wall);

/// A stretch of a wall's patch before it is cut to shape, for when the floors and ceilings round it may move.
struct LoosePanel {
    Patch patch;
    /// Its look and its runs of lines are not filled in.
    sim::Scenery::Panel panel;
    std::vector<sim::Scenery::Line> lower;
    std::vector<sim::Scenery::Line> upper;
};
/// What `wallMesh` is cut from, with all that has no height as the level stands.
[[nodiscard]] std::vector<LoosePanel> loosePanelsOf(const MeshSource& source, WallId wall);

[[nodiscard]] inline std::int32_t tieTo(SectorId sector, FlatKind kind) {
    return sim::tieTo(static_cast<std::int32_t>(sector.value), kind == FlatKind::Floor ? sim::kFloor : sim::kCeiling);
}

/// The floors, ceilings and roofs. Their textures are laid from the origin, so a 64-unit flat sits on the 64 grid.
[[nodiscard]] Mesh faceMesh(const MeshSource& source, const Face& face);

/// For a face or an edge of the slab that shows that texture.
[[nodiscard]] Patch::Look lookOf(const SlabView& slab, const Texture& texture);

}  // namespace merlon

#include "core/geometry/predicates.h"
#include "core/level/texture_placement.h"
#include "core/scene/meshing.h"
#include "core/scene/thresholds.h"
#include "core/scene/wall_panel.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

/// What bounds a wall from above or below: a plane, with a terrain's heights added to it when there is one.
struct Bound {
    Plane plane;
    const Terrain* ground = nullptr;

    [[nodiscard]] double at(Point point) const {
        return plane.heightAt(point) + (ground ? heightAt(*ground, point) : 0);
    }
    [[nodiscard]] Bound raised(double by) const { return {plane.raised(by), ground}; }
};
using Bounding = std::initializer_list<Bound>;

class SideMesher {
public:
    SideMesher(const MeshSource& source, WallSide side, Mesh& mesh)
        : source_(source),
          level_(source.level()),
          side_(side),
          segment_(level_.segment(side)),
          near_(level_.sectorOn(side)),
          far_(level_.sectorOn(side.other())),
          mesh_(mesh) {}

    void addAll() {
        const Bound floor = floorOf(near_);
        const Bound ceiling{source_.outerPlane(near_, FlatKind::Ceiling)};
        if (!far_) parts_ = standingParts(source_, side_.wall);
        if (!far_)
            return add(Tier::Middle, level_.isHorizon(side_.wall) ? Patch::Look::Sky : Patch::Look::Solid, {floor},
                       {ceiling});

        const Sector& near = level_.sectors[near_];
        const Sector& far = level_.sectors[far_];
        const Bound farFloor =
            isFalseStep(FlatKind::Floor) ? Bound{source_.shownPlane(far_, FlatKind::Floor)} : floorOf(far_);
        const Bound farCeiling{isFalseStep(FlatKind::Ceiling) ? source_.shownPlane(far_, FlatKind::Ceiling)
                                                              : source_.outerPlane(far_, FlatKind::Ceiling)};
        // From under the sky, what stands beyond ends at its roof.
        const Bound skyline = near.ceiling.isSky() && far.isRoofed() ? Bound{source_.roof(far_)} : ceiling;
        const bool betweenSkies = near.ceiling.isSky() && far.ceiling.isSky();
        const bool closed = level_.walls[side_.wall].closed;
        if (closed) add(Tier::Middle, Patch::Look::Solid, {floor}, {ceiling, betweenSkies ? farCeiling : skyline});
        if (!closed || betweenSkies)
            add(Tier::Upper, betweenSkies ? Patch::Look::Sky : Patch::Look::Solid, {farCeiling, floor},
                {ceiling, skyline});
        if (near.isRoofed()) addAboveRoof(closed ? Tier::Middle : Tier::Upper);
        if (closed) return;
        if (floor.ground != farFloor.ground || !floor.ground || far.floor.height > near.floor.height)
            add(Tier::Lower, Patch::Look::Solid, {floor}, {farFloor, ceiling});

        const Side& side = *level_.side(side_);
        if (side.middle.empty() || namesNoTexture(level_, source_.assets, Item(side_, Tier::Middle))) return;
        if (side.extras.flag("wrapmidtex") || level_.walls[side_.wall].extras.flag("wrapmidtex"))
            return add(Tier::Middle, Patch::Look::Masked, {floor, farFloor}, {ceiling, farCeiling});
        // A middle texture in an opening hangs there once, without repeating downwards.
        const Mapping hung = mapping(Tier::Middle);
        add(Tier::Middle, Patch::Look::Masked, {floor, farFloor, hung.top.raised(-std::abs(hung.height))},
            {ceiling, farCeiling, hung.top});
    }

private:
    /// One repeat of the texture on the wall, in map units.
    struct Mapping {
        const Texture& texture;
        double left;
        Bound top;
        double width;
        double height;
    };

    [[nodiscard]] Bound floorOf(SectorId sector) const {
        const Terrain* ground = source_.topology.groundOf(sector);
        return {
            ground ? Plane::level(level_.sectors[sector].floor.height) : source_.outerPlane(sector, FlatKind::Floor),
            ground};
    }

    /// Whether the sector beyond shows a false flat that stands out from the one that this sector shows.
    [[nodiscard]] bool isFalseStep(FlatKind kind) const {
        if (!source_.lookOf(far_).falseHeights) return false;
        const Point at = segment_.middle();
        const double rise = source_.shownPlane(far_, kind).heightAt(at) - source_.shownPlane(near_, kind).heightAt(at);
        return kind == FlatKind::Floor ? rise > 0 : rise < 0;
    }

    /// Up to a higher roof, or to the hill that the building is dug into.
    void addAboveRoof(Tier tier) {
        const Bound roof{source_.roof(near_)};
        if (level_.sectors[far_].isRoofed())
            add(tier, Patch::Look::Solid, {roof}, {{source_.roof(far_)}}, /*aboveRoof=*/true);
        if (level_.isOpenGround(far_)) add(tier, Patch::Look::Solid, {roof}, {floorOf(far_)}, /*aboveRoof=*/true);
    }

    [[nodiscard]] Mapping mapping(Tier tier) const {
        const Side& side = *level_.side(side_);
        const Name name = side.texture(tier);
        const bool isBare = name.empty() || namesNoTexture(level_, source_.assets, Item(side_, tier));
        const Texture& texture = isBare ? bareTexture() : source_.assets.textures.get(name, TextureUse::Wall);
        const TexturePlacement placed = placementOf(side, tier);
        const double height = texture.height() / placed.scaleY;
        // On terrain an opening's middle texture is a fence: it stands on the ground all along.
        const bool isFence = tier == Tier::Middle && far_ && !level_.walls[side_.wall].closed &&
                             (level_.terrainOf(near_) || level_.terrainOf(far_));
        const Bound top = isFence ? floorOf(level_.terrainOf(near_) ? near_ : far_).raised(std::abs(height))
                                  : Bound{Plane::level(peggedTop(level_, side_, tier, std::abs(height)))};
        return {texture, -(side.offsetX + placed.offsetX) / placed.scaleX,
                top.raised((side.offsetY + placed.offsetY) / placed.scaleY), texture.width() / placed.scaleX, height};
    }

    /// The points between which every floor beside the wall is straight.
    std::span<const Point> stations() {
        if (parts_) {
            for (const Segment& part : *parts_) profile_.insert(profile_.end(), {part.from, part.to});
            return profile_;
        }
        const Terrain* own = source_.topology.groundOf(near_);
        const Terrain* beyond = source_.topology.groundOf(far_);
        if (!own && !beyond) return ends_;
        if (!profile_.empty()) return profile_;
        profile_ = profileOf(own ? *own : *beyond, segment_);
        if (own && beyond && own != beyond) {
            for (const Point point : profileOf(*beyond, segment_)) profile_.push_back(point);
            sortAlong(segment_, profile_);
            profile_.insert(profile_.begin(), segment_.from);
            profile_.push_back(segment_.to);
        }
        return profile_;
    }

    static WallPanel panelOn(const Segment& stretch, Bounding lower, Bounding upper) {
        std::array<WallPanel::Line, 6> lines{};
        std::size_t count = 0;
        for (const Bounding& bounds : {lower, upper}) {
            for (const Bound& bound : bounds) lines.at(count++) = {bound.at(stretch.from), bound.at(stretch.to)};
        }
        return {std::span(lines).first(lower.size()), std::span(lines).subspan(lower.size(), upper.size())};
    }

    void add(Tier tier, Patch::Look look, Bounding lower, Bounding upper, bool aboveRoof = false) {
        if (look == Patch::Look::Sky && level_.isOpenAir()) return;
        const std::span<const Point> points = stations();
        // A wall with thresholds has a start and an end for each part of it that stands.
        const std::size_t stride = parts_ ? 2 : 1;
        const std::size_t firstVertex = mesh_.vertices.size();
        std::optional<Mapping> map;
        for (std::size_t i = 0; i + 1 < points.size(); i += stride) {
            const WallPanel panel = panelOn({points[i], points[i + 1]}, lower, upper);
            if (panel.corners().empty()) continue;
            if (!map) map.emplace(mapping(tier));
            const auto fan = static_cast<std::uint32_t>(mesh_.vertices.size() - firstVertex);
            const Vector3 from = lifted(points[i], map->top.at(points[i]));
            const Vector3 to = lifted(points[i + 1], map->top.at(points[i + 1]));
            for (const auto& [along, height] : panel.corners()) {
                const Vector3 top = from + (to - from) * along;
                const double run =
                    std::lerp(distance(segment_.from, points[i]), distance(segment_.from, points[i + 1]), along);
                mesh_.vertices.push_back({floatsOf({top.x(), top.y(), height}),
                                          static_cast<float>((run - map->left) / map->width),
                                          static_cast<float>((top.z() - height) / map->height)});
            }
            for (std::uint32_t corner = 2; corner < panel.corners().size(); ++corner)
                mesh_.indices.insert(mesh_.indices.end(), {fan, fan + corner - 1, fan + corner});
        }
        if (!map) return;
        const Side& side = *level_.side(side_);
        const Sector& sector = level_.sectors[near_];
        const double base = [&]() -> double {
            if (side.extras.flag("lightabsolute")) return 0;
            return aboveRoof ? kDaylight : sector.light;
        }();
        const Vector3 along = lifted(segment_.to - segment_.from, 0) / segment_.length();
        mesh_.close({.item = Item(side_, tier),
                     .look = look,
                     .textureName = side.texture(tier),
                     .texture = look == Patch::Look::Sky ? source_.skyOf(near_) : &map->texture,
                     .light = static_cast<int>(std::clamp(base + side.extras.number("light"), 0.0, 255.0)),
                     .outdoors = aboveRoof || sector.ceiling.isSky(),
                     .normal = floatsOf({along.y(), -along.x(), 0}),
                     .tint = source_.lookOf(near_).tintOf(sector),
                     .fade = source_.lookOf(near_).fadeOf(sector),
                     .opacity = look == Patch::Look::Masked && source_.transfers
                                    ? source_.transfers->opacityOf(side_.wall, level_.walls[side_.wall])
                                    : 1});
    }

    const MeshSource& source_;
    const Level& level_;
    WallSide side_;
    Segment segment_;
    SectorId near_;
    SectorId far_;
    Mesh& mesh_;
    std::array<Point, 2> ends_{segment_.from, segment_.to};
    std::vector<Point> profile_;
    std::optional<std::vector<Segment>> parts_;
};

}  // namespace

Mesh wallMesh(const MeshSource& source, WallId wall) {
    Mesh mesh;
    const Segment segment = source.level().segment(wall);
    for (const Facing facing : kFacings) {
        if (segment.from != segment.to && source.level().side({wall, facing}))
            SideMesher(source, {wall, facing}, mesh).addAll();
    }
    return mesh;
}

}  // namespace merlon

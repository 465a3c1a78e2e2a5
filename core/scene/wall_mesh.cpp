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
          nearSlabs_(slabsIn(source.topology, near_)),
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
        for (const SlabView& slab : slabsIn(source_.topology, far_))
            addEdge(slab, {floor, farFloor}, {ceiling, farCeiling});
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
        if (!profile_.empty()) return profile_;
        if (parts_) {
            for (const Segment& part : *parts_) profile_.insert(profile_.end(), {part.from, part.to});
            return profile_;
        }
        const Terrain* own = source_.topology.groundOf(near_);
        const Terrain* beyond = source_.topology.groundOf(far_);
        if (!own && !beyond) return ends_;
        profile_ = profileOf(own ? *own : *beyond, segment_);
        if (own && beyond && own != beyond) {
            for (const Point point : profileOf(*beyond, segment_)) profile_.push_back(point);
            sortAlong(segment_, profile_);
            profile_.insert(profile_.begin(), segment_.from);
            profile_.push_back(segment_.to);
        }
        return profile_;
    }

    /// The part of the wall that has one light, between two heights of which either may be left open.
    struct Band {
        std::optional<Plane> bottom;
        std::optional<Plane> top;
        const SlabView* light = nullptr;
    };

    /// What one patch is made from.
    struct Piece {
        Item item;
        Patch::Look look;
        /// Null unless it is the edge of a slab.
        const SlabView* slab = nullptr;
        bool isAboveRoof = false;
    };

    [[nodiscard]] std::vector<Band> bands() const {
        const Point middle = segment_.middle();
        std::vector<Plane> cuts;
        for (const SlabView& slab : nearSlabs_) {
            if (slab.lighting != SlabView::Lighting::None) cuts.push_back(slab.top);
            if (slab.lighting == SlabView::Lighting::Inside) cuts.push_back(slab.bottom);
        }
        std::stable_sort(cuts.begin(), cuts.end(),
                         [&](const Plane& a, const Plane& b) { return a.heightAt(middle) > b.heightAt(middle); });
        std::vector<Band> all(1);
        for (const Plane& cut : cuts) {
            constexpr double kHair = 1.0 / 16;
            all.back().bottom = cut;
            all.push_back({.top = cut, .light = lightSourceAt(nearSlabs_, middle, cut.heightAt(middle) - kHair)});
        }
        return all;
    }

    static WallPanel panelOn(const Segment& stretch, Bounding lower, Bounding upper, const Band& band,
                             const SlabView* slab) {
        std::array<WallPanel::Line, 8> lines{};
        std::size_t count = 0;
        const auto take = [&](const Bound& bound) {
            lines.at(count++) = {bound.at(stretch.from), bound.at(stretch.to)};
        };
        for (const Bound& bound : lower) take(bound);
        if (band.bottom) take({*band.bottom});
        if (slab) take({slab->bottom});
        const std::size_t lowerCount = count;
        for (const Bound& bound : upper) take(bound);
        if (band.top) take({*band.top});
        if (slab) take({slab->top});
        return {std::span(lines).first(lowerCount), std::span(lines).subspan(lowerCount, count - lowerCount)};
    }

    /// An edge's texture hangs from the slab's top, and runs on along the walls as their own textures do.
    [[nodiscard]] Mapping edgeMapping(const SlabView& slab) const {
        const Name name = textureOn(level_, slab.edges);
        const Texture& texture = name.empty() ? bareTexture() : source_.assets.textures.get(name, TextureUse::Wall);
        const Sector& body = level_.sectors[slab.body];
        const Side* control = slab.edges.tier() ? level_.side(slab.edges.side()) : nullptr;
        const TexturePlacement placed = control ? placementOf(*control, Tier::Middle) : edgePlacementOf(body);
        const Side& side = *level_.side(side_);
        const double across = side.offsetX + placed.offsetX + (control ? control->offsetX : 0);
        const double down = side.offsetY + placed.offsetY + (control ? control->offsetY : 0);
        return {texture,
                -across / placed.scaleX,
                {Plane::level(body.flat(slab.topFlat).height + down / placed.scaleY)},
                texture.width() / placed.scaleX,
                texture.height() / placed.scaleY};
    }

    /// For a slab of the sector beyond, unless it goes on into this one.
    void addEdge(const SlabView& slab, Bounding lower, Bounding upper) {
        const auto carriesOn = [&](const SlabView& own) {
            const auto isAbove = [&](const Plane& high, const Plane& low) {
                return high.heightAt(segment_.from) >= low.heightAt(segment_.from) &&
                       high.heightAt(segment_.to) >= low.heightAt(segment_.to);
            };
            const bool isMoreOfIt = !slab.blocks() && own.kind == slab.kind && own.opacity > 0;
            return own.body == slab.body || (isMoreOfIt && isAbove(own.top, slab.top));
        };
        if (slab.opacity == 0 || std::ranges::any_of(nearSlabs_, carriesOn)) return;
        const Item item = slab.borrowedTier ? Item(side_, *slab.borrowedTier) : slab.edges;
        // An engine shows nothing where a control wall has no texture, and maps rely on that.
        if (!level_.isSlab(slab.body) && textureOn(level_, item).empty()) return;
        const Mapping map = slab.borrowedTier ? mapping(*slab.borrowedTier) : edgeMapping(slab);
        for (const Band& band : bands_) addBand({item, lookOf(slab, map.texture), &slab}, map, lower, upper, band);
    }

    void add(Tier tier, Patch::Look look, Bounding lower, Bounding upper, bool aboveRoof = false) {
        if (look == Patch::Look::Sky && level_.isOpenAir()) return;
        // Most tiers of most walls do not show, and their textures need not be decoded.
        const std::span<const Point> points = stations();
        bool shows = false;
        for (std::size_t i = 0; i + 1 < points.size() && !shows; i += stride())
            shows = !panelOn({points[i], points[i + 1]}, lower, upper, {}, nullptr).corners().empty();
        if (!shows) return;
        const Mapping map = mapping(tier);
        for (const Band& band : bands_) addBand({Item(side_, tier), look, nullptr, aboveRoof}, map, lower, upper, band);
    }

    /// A wall with thresholds has a start and an end for each part of it that stands.
    [[nodiscard]] std::size_t stride() const { return parts_ ? 2 : 1; }

    void addBand(const Piece& piece, const Mapping& map, Bounding lower, Bounding upper, const Band& band) {
        const std::span<const Point> points = stations();
        const std::size_t firstVertex = mesh_.vertices.size();
        for (std::size_t i = 0; i + 1 < points.size(); i += stride()) {
            const WallPanel panel = panelOn({points[i], points[i + 1]}, lower, upper, band, piece.slab);
            if (panel.corners().empty()) continue;
            const auto fan = static_cast<std::uint32_t>(mesh_.vertices.size() - firstVertex);
            const Vector3 from = lifted(points[i], map.top.at(points[i]));
            const Vector3 to = lifted(points[i + 1], map.top.at(points[i + 1]));
            for (const auto& [along, height] : panel.corners()) {
                const Vector3 top = from + (to - from) * along;
                const double run =
                    std::lerp(distance(segment_.from, points[i]), distance(segment_.from, points[i + 1]), along);
                mesh_.vertices.push_back({floatsOf({top.x(), top.y(), height}),
                                          static_cast<float>((run - map.left) / map.width),
                                          static_cast<float>((top.z() - height) / map.height)});
            }
            for (std::uint32_t corner = 2; corner < panel.corners().size(); ++corner)
                mesh_.indices.insert(mesh_.indices.end(), {fan, fan + corner - 1, fan + corner});
        }
        if (mesh_.vertices.size() > firstVertex) close(piece, map.texture, source_.illumination(near_, band.light));
    }

    [[nodiscard]] float opacityOf(const Piece& piece) const {
        if (piece.slab) return static_cast<float>(piece.slab->opacity);
        const bool mayBeClear = piece.look == Patch::Look::Masked && source_.transfers;
        return mayBeClear ? source_.transfers->opacityOf(side_.wall, level_.walls[side_.wall]) : 1;
    }

    void close(const Piece& piece, const Texture& texture, const Illumination& lit) {
        const Side& side = *level_.side(side_);
        const double base = [&]() -> double {
            if (side.extras.flag("lightabsolute")) return 0;
            return piece.isAboveRoof ? source_.daylightOver(near_) : lit.light;
        }();
        const Vector3 along = lifted(segment_.to - segment_.from, 0) / segment_.length();
        mesh_.close({.item = piece.item,
                     .look = piece.look,
                     .textureName = textureOn(level_, piece.item),
                     .texture = piece.look == Patch::Look::Sky ? source_.skyOf(near_) : &texture,
                     .light = static_cast<int>(std::clamp(base + side.extras.number("light"), 0.0, 255.0)),
                     .outdoors = piece.isAboveRoof || lit.outdoors,
                     .normal = floatsOf({along.y(), -along.x(), 0}),
                     .tint = lit.tint,
                     .fade = lit.fade,
                     .opacity = opacityOf(piece),
                     .slab = piece.slab ? piece.slab->body : SectorId()});
    }

    const MeshSource& source_;
    const Level& level_;
    WallSide side_;
    Segment segment_;
    SectorId near_;
    SectorId far_;
    std::vector<SlabView> nearSlabs_;
    std::vector<Band> bands_ = bands();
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

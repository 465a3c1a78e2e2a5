#include "core/base/wall_panel.h"
#include "core/geometry/predicates.h"
#include "core/level/texture_placement.h"
#include "core/scene/meshing.h"
#include "core/scene/thresholds.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

/// What bounds a wall from above or below: a plane, with a terrain's heights added to it when there is one.
struct Bound {
    Plane plane;
    const Terrain* ground = nullptr;
    /// The floor or ceiling that it moves with.
    std::int32_t tie = sim::kNone;

    [[nodiscard]] sim::Scenery::Line along(const Segment& stretch) const {
        return {static_cast<float>(at(stretch.from)), static_cast<float>(at(stretch.to)), tie};
    }
    [[nodiscard]] double at(Point point) const {
        return plane.heightAt(point) + (ground ? heightAt(*ground, point) : 0);
    }
    [[nodiscard]] Bound raised(double by) const { return {plane.raised(by), ground, tie}; }
};
using Bounding = std::initializer_list<Bound>;

class SideMesher {
public:
    /// With `loose`, it adds to that rather than to the mesh.
    SideMesher(const MeshSource& source, WallSide side, Mesh& mesh, std::vector<LoosePanel>* loose)
        : source_(source),
          level_(source.level()),
          side_(side),
          segment_(level_.segment(side)),
          near_(level_.sectorOn(side)),
          far_(level_.sectorOn(side.other())),
          nearSlabs_(slabsIn(source.topology, near_)),
          mesh_(mesh),
          loose_(loose) {}

    void addAll() {
        const Bound floor = floorOf(near_);
        const Bound ceiling = outerBound(near_, FlatKind::Ceiling);
        if (!far_) parts_ = standingParts(source_, side_.wall);
        if (!far_)
            return add(Tier::Middle, level_.isHorizon(side_.wall) ? Patch::Look::Sky : Patch::Look::Solid, {floor},
                       {ceiling});

        const Sector& near = level_.sectors[near_];
        const Sector& far = level_.sectors[far_];
        const Bound farFloor =
            isFalseStep(FlatKind::Floor) ? Bound{source_.shownPlane(far_, FlatKind::Floor)} : floorOf(far_);
        const Bound farCeiling = isFalseStep(FlatKind::Ceiling) ? Bound{source_.shownPlane(far_, FlatKind::Ceiling)}
                                                                : outerBound(far_, FlatKind::Ceiling);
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

    [[nodiscard]] Bound outerBound(SectorId sector, FlatKind kind) const {
        const Plane plane = source_.outerPlane(sector, kind);
        const bool isFalse = source_.lookOf(sector).falseHeights && plane != source_.plane(sector, kind);
        return {plane, nullptr, isFalse ? sim::kNone : tieTo(sector, kind)};
    }
    [[nodiscard]] Bound floorOf(SectorId sector) const {
        const Terrain* ground = source_.topology.groundOf(sector);
        return ground ? Bound{Plane::level(level_.sectors[sector].floor.height), ground}
                      : outerBound(sector, FlatKind::Floor);
    }
    static Bound topOf(const SlabView& slab) { return {slab.top, nullptr, tieTo(slab.body, slab.topFlat)}; }
    static Bound bottomOf(const SlabView& slab) { return {slab.bottom, nullptr, tieTo(slab.body, slab.bottomFlat)}; }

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
        const Item peg = peggedFlat(level_, side_, tier);
        const Bound top = isFence ? floorOf(level_.terrainOf(near_) ? near_ : far_).raised(std::abs(height))
                                  : Bound{Plane::level(peggedTop(level_, side_, tier, std::abs(height))), nullptr,
                                          tieTo(peg.sector(), peg.flat().value())};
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
        std::optional<Bound> bottom;
        std::optional<Bound> top;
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
        std::vector<Bound> cuts;
        for (const SlabView& slab : nearSlabs_) {
            if (slab.lighting != SlabView::Lighting::None) cuts.push_back(topOf(slab));
            if (slab.lighting == SlabView::Lighting::Inside) cuts.push_back(bottomOf(slab));
        }
        std::stable_sort(cuts.begin(), cuts.end(),
                         [&](const Bound& a, const Bound& b) { return a.at(middle) > b.at(middle); });
        std::vector<Band> all(1);
        for (const Bound& cut : cuts) {
            constexpr double kHair = 1.0 / 16;
            all.back().bottom = cut;
            all.push_back({.top = cut, .light = lightSourceAt(nearSlabs_, middle, cut.at(middle) - kHair)});
        }
        return all;
    }

    /// Calls `take(bound, isLower)` with all that bounds a panel, the lower ones first.
    template <class Take>
    static void eachBound(Bounding lower, Bounding upper, const Band& band, const SlabView* slab, const Take& take) {
        for (const Bound& bound : lower) take(bound, true);
        if (band.bottom) take(*band.bottom, true);
        if (slab) take(bottomOf(*slab), true);
        for (const Bound& bound : upper) take(bound, false);
        if (band.top) take(*band.top, false);
        if (slab) take(topOf(*slab), false);
    }

    static WallPanel panelOn(const Segment& stretch, Bounding lower, Bounding upper, const Band& band,
                             const SlabView* slab) {
        std::array<WallPanel::Line, 8> lines{};
        std::size_t count = 0;
        std::size_t lowerCount = 0;
        eachBound(lower, upper, band, slab, [&](const Bound& bound, bool isLower) {
            lines.at(count++) = {bound.at(stretch.from), bound.at(stretch.to)};
            lowerCount += isLower;
        });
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
                {Plane::level(body.flat(slab.topFlat).height + down / placed.scaleY), nullptr, topOf(slab).tie},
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
        bool shows = loose_ != nullptr;
        for (std::size_t i = 0; i + 1 < points.size() && !shows; i += stride())
            shows = !panelOn({points[i], points[i + 1]}, lower, upper, {}, nullptr).corners().empty();
        if (!shows) return;
        const Mapping map = mapping(tier);
        for (const Band& band : bands_) addBand({Item(side_, tier), look, nullptr, aboveRoof}, map, lower, upper, band);
    }

    /// A wall with thresholds has a start and an end for each part of it that stands.
    [[nodiscard]] std::size_t stride() const { return parts_ ? 2 : 1; }

    void addBand(const Piece& piece, const Mapping& map, Bounding lower, Bounding upper, const Band& band) {
        if (loose_) return addLoose(piece, map, lower, upper, band);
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
        if (mesh_.vertices.size() > firstVertex) mesh_.close(patchOf(piece, map.texture, band));
    }

    void addLoose(const Piece& piece, const Mapping& map, Bounding lower, Bounding upper, const Band& band) {
        const std::span<const Point> points = stations();
        for (std::size_t i = 0; i + 1 < points.size(); i += stride()) {
            const Segment stretch{points[i], points[i + 1]};
            LoosePanel& loose = loose_->emplace_back(LoosePanel{patchOf(piece, map.texture, band)});
            loose.panel = {.top = map.top.along(stretch), .height = static_cast<float>(map.height)};
            for (const std::size_t end : {0, 1}) {
                loose.panel.x.at(end) = static_cast<float>(toUnits(points[i + end].x));
                loose.panel.y.at(end) = static_cast<float>(toUnits(points[i + end].y));
                loose.panel.u.at(end) =
                    static_cast<float>((distance(segment_.from, points[i + end]) - map.left) / map.width);
            }
            eachBound(lower, upper, band, piece.slab, [&](const Bound& bound, bool isLower) {
                (isLower ? loose.lower : loose.upper).push_back(bound.along(stretch));
            });
        }
    }

    [[nodiscard]] float opacityOf(const Piece& piece) const {
        if (piece.slab) return static_cast<float>(piece.slab->opacity);
        const bool mayBeClear = piece.look == Patch::Look::Masked && source_.transfers;
        return mayBeClear ? source_.transfers->opacityOf(side_.wall, level_.walls[side_.wall]) : 1;
    }

    [[nodiscard]] Patch patchOf(const Piece& piece, const Texture& texture, const Band& band) const {
        const Illumination lit = source_.illumination(near_, band.light);
        const Side& side = *level_.side(side_);
        const double base = [&]() -> double {
            if (side.extras.flag("lightabsolute")) return 0;
            return piece.isAboveRoof ? source_.daylightOver(near_) : lit.light;
        }();
        const Vector3 along = lifted(segment_.to - segment_.from, 0) / segment_.length();
        return {.item = piece.item,
                .look = piece.look,
                .textureName = textureOn(level_, piece.item),
                .texture = piece.look == Patch::Look::Sky ? source_.skyOf(near_) : &texture,
                .light = static_cast<int>(std::clamp(base + side.extras.number("light"), 0.0, 255.0)),
                .outdoors = piece.isAboveRoof || lit.outdoors,
                .normal = floatsOf({along.y(), -along.x(), 0}),
                .tint = lit.tint,
                .fade = lit.fade,
                .opacity = opacityOf(piece),
                .slab = piece.slab ? piece.slab->body : SectorId(),
                .litBy = piece.isAboveRoof || side.extras.flag("lightabsolute") ? SectorId() : lit.giver,
                .chart = {ChartKey::Kind::Wall, side_.wall.value, static_cast<std::uint8_t>(side_.facing)}};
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
    std::vector<LoosePanel>* loose_;
    std::array<Point, 2> ends_{segment_.from, segment_.to};
    std::vector<Point> profile_;
    std::optional<std::vector<Segment>> parts_;
};

Mesh meshSides(const MeshSource& source, WallId wall, std::vector<LoosePanel>* loose) {
    Mesh mesh;
    const Segment segment = source.level().segment(wall);
    for (const Facing facing : kFacings) {
        if (segment.from != segment.to && source.level().side({wall, facing}))
            SideMesher(source, {wall, facing}, mesh, loose).addAll();
    }
    return mesh;
}

}  // namespace

Mesh wallMesh(const MeshSource& source, WallId wall) { return meshSides(source, wall, nullptr); }

std::vector<LoosePanel> loosePanelsOf(const MeshSource& source, WallId wall) {
    std::vector<LoosePanel> panels;
    meshSides(source, wall, &panels);
    return panels;
}

}  // namespace merlon

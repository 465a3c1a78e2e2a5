#include "core/level/texture_placement.h"
#include "core/scene/meshing.h"

namespace merlon {
namespace {

/// A convex polygon on a wall, in shares of its length and heights.
class Panel {
public:
    struct Corner {
        double along;
        double height;
    };

    /// The part of the wall that is above all the lower planes and below all the upper ones.
    Panel(const Segment& wall, std::initializer_list<Plane> lower, std::initializer_list<Plane> upper) {
        double bottom = -std::numeric_limits<double>::infinity();
        double top = -bottom;
        for (const Plane& plane : lower)
            bottom = std::max(bottom, std::min(plane.heightAt(wall.from), plane.heightAt(wall.to)));
        for (const Plane& plane : upper)
            top = std::min(top, std::max(plane.heightAt(wall.from), plane.heightAt(wall.to)));
        if (!(top > bottom)) return;
        corners_ = {{{0, bottom}, {1, bottom}, {1, top}, {0, top}}};
        count_ = 4;
        for (const Plane& plane : lower) clip(wall, plane, 1);
        for (const Plane& plane : upper) clip(wall, plane, -1);
    }

    [[nodiscard]] std::span<const Corner> corners() const { return std::span(corners_).first(count_ < 3 ? 0 : count_); }

private:
    void clip(const Segment& wall, const Plane& plane, double keep) {
        if (plane.isLevel()) return;
        // Slopes that meet along a wall do so only to the precision of their planes.
        constexpr double kHair = 1.0 / 256;
        const auto inside = [&](Corner c) {
            const double gap =
                keep * (c.height - std::lerp(plane.heightAt(wall.from), plane.heightAt(wall.to), c.along));
            return std::abs(gap) < kHair ? 0 : gap;
        };
        const auto old = corners_;
        const std::size_t oldCount = std::exchange(count_, 0);
        for (std::size_t i = 0; i < oldCount; ++i) {
            const Corner a = old.at(i);
            const Corner b = old.at((i + 1) % oldCount);
            if (inside(a) >= 0) corners_.at(count_++) = a;
            if (inside(a) * inside(b) >= 0) continue;
            const double share = inside(a) / (inside(a) - inside(b));
            corners_.at(count_++) = {std::lerp(a.along, b.along, share), std::lerp(a.height, b.height, share)};
        }
    }

    std::array<Corner, 16> corners_{};
    std::size_t count_ = 0;
};

class SideMesher {
public:
    SideMesher(const MeshSource& source, WallSide side, Mesh& mesh)
        : source_(source), level_(source.level()), side_(side), segment_(level_.segment(side)), mesh_(mesh) {}

    void addAll() {
        const SectorId near = level_.sectorOn(side_);
        const SectorId far = level_.sectorOn(side_.other());
        const Plane floor = source_.plane(near, FlatKind::Floor);
        const Plane ceiling = source_.plane(near, FlatKind::Ceiling);
        if (!far) {
            add(Tier::Middle, Patch::Look::Solid, Panel(segment_, {floor}, {ceiling}));
            return;
        }
        const Plane farFloor = source_.plane(far, FlatKind::Floor);
        const Plane farCeiling = source_.plane(far, FlatKind::Ceiling);
        const bool betweenSkies = level_.sectors[near].ceiling.isSky() && level_.sectors[far].ceiling.isSky();
        add(Tier::Upper, betweenSkies ? Patch::Look::Sky : Patch::Look::Solid,
            Panel(segment_, {farCeiling, floor}, {ceiling}));
        add(Tier::Lower, Patch::Look::Solid, Panel(segment_, {floor}, {farFloor, ceiling}));

        const Side& side = *level_.side(side_);
        if (side.middle.empty()) return;
        if (side.extras.flag("wrapmidtex") || level_.walls[side_.wall].extras.flag("wrapmidtex")) {
            add(Tier::Middle, Patch::Look::Masked, Panel(segment_, {floor, farFloor}, {ceiling, farCeiling}));
            return;
        }
        // A middle texture in an opening hangs there once, without repeating downwards.
        const Mapping hung = mapping(Tier::Middle);
        const Plane bottom = Plane::level(hung.top - std::abs(hung.height));
        add(Tier::Middle, Patch::Look::Masked,
            Panel(segment_, {floor, farFloor, bottom}, {ceiling, farCeiling, Plane::level(hung.top)}));
    }

private:
    /// One repeat of the texture on the wall, in map units.
    struct Mapping {
        const Texture& texture;
        double left;
        double top;
        double width;
        double height;
    };

    [[nodiscard]] Mapping mapping(Tier tier) const {
        const Side& side = *level_.side(side_);
        const Name name = side.texture(tier);
        const Texture& texture = name.empty() ? bareTexture() : source_.assets.textures.get(name, TextureUse::Wall);
        const TexturePlacement placed = placementOf(side, tier);
        const double height = texture.height() / placed.scaleY;
        const double top =
            peggedTop(level_, side_, tier, std::abs(height)) + (side.offsetY + placed.offsetY) / placed.scaleY;
        return {texture, -(side.offsetX + placed.offsetX) / placed.scaleX, top, texture.width() / placed.scaleX,
                height};
    }

    void add(Tier tier, Patch::Look look, const Panel& panel) {
        if (panel.corners().empty()) return;
        const Mapping map = mapping(tier);
        const double length = segment_.length();
        const double x = toUnits(segment_.from.x);
        const double y = toUnits(segment_.from.y);
        const double east = toUnits(segment_.to.x) - x;
        const double north = toUnits(segment_.to.y) - y;
        for (const auto& [along, height] : panel.corners()) {
            mesh_.vertices.push_back({{static_cast<float>(x + east * along), static_cast<float>(y + north * along),
                                       static_cast<float>(height)},
                                      static_cast<float>((along * length - map.left) / map.width),
                                      static_cast<float>((map.top - height) / map.height)});
        }
        const Side& side = *level_.side(side_);
        const double base = side.extras.flag("lightabsolute") ? 0 : level_.sectors[side.sector].light;
        mesh_.closeFan({.item = Item(side_, tier),
                        .look = look,
                        .textureName = side.texture(tier),
                        .texture = look == Patch::Look::Sky ? nullptr : &map.texture,
                        .light = static_cast<int>(std::clamp(base + side.extras.number("light"), 0.0, 255.0)),
                        .outdoors = level_.sectors[side.sector].ceiling.isSky(),
                        .normal = {static_cast<float>(north / length), static_cast<float>(-east / length), 0}});
    }

    const MeshSource& source_;
    const Level& level_;
    WallSide side_;
    Segment segment_;
    Mesh& mesh_;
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

#pragma once

#include <map>

#include "core/sim/lamp_shadows.h"
#include "core/sim/render_state.h"
#include "core/sim/scenery.h"

namespace merlon::sim {

/// Triangles: those that are opaque, and those to be blended over them.
struct Drawing {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> translucent;

    [[nodiscard]] std::vector<std::uint32_t>& indicesFor(const Vertex& vertex) {
        return vertex.shade[3] == std::floor(vertex.shade[3]) ? indices : translucent;
    }
    void clear() {
        vertices.clear();
        indices.clear();
        translucent.clear();
    }
};

/// What a view looks along. The two others reach to the picture's edges, one unit ahead.
struct Viewpoint {
    Vec eye;
    Vec forward;
    Vec right;
    Vec up;
};

/// Turns render states into vertices, at any moment between the last two. The 3D window and the page both draw what
/// this gives them, so they cannot disagree.
class Painter {
public:
    /// All that the surfaces depend on. It takes far less time to compare two than to paint one.
    struct Moment {
        std::vector<double> numbers;
        bool operator==(const Moment&) const = default;
    };

    /// The world is that of the game which it will be shown.
    Painter(Scenery scenery, const World& world);

    /// Where each picture is in the atlas.
    void setPlaces(std::vector<std::array<float, 4>> places);
    /// In place of the scenery's own, for a lightmap that is still being baked.
    void setLight(std::vector<std::int32_t> charts, std::vector<LightStyle> styles);
    /// Takes the state of the next tic.
    void show(RenderState state);
    /// How far from the last state but one to the last it is to draw, from 0 to 1.
    void setShare(double share) { share_ = share; }

    [[nodiscard]] const Scenery& scenery() const { return scenery_; }
    [[nodiscard]] const RenderState& state() const { return now_; }
    [[nodiscard]] Vec eye() const { return now_.hasLeapt ? now_.eye : between(before_.eye, now_.eye); }

    [[nodiscard]] Moment moment() const;
    /// Brings `surfaces` up to date, and returns a number that is different after each change to them.
    std::int32_t paintSurfaces();
    [[nodiscard]] const Drawing& surfaces() const { return surfaces_; }

    /// Makes `sprites`, which has the weapon and the tint too, and `instances`, of what may be in view.
    void paintObjects(const Viewpoint& view, const CollisionWorld& space);
    [[nodiscard]] const Drawing& sprites() const { return sprites_; }
    /// By model.
    [[nodiscard]] const std::vector<std::vector<Instance>>& instances() const { return instances_; }
    [[nodiscard]] const std::vector<ContactShadow>& contacts() const { return contacts_; }
    [[nodiscard]] const std::vector<CarriedLamp>& lamps() const { return lamps_; }
    /// How strong each of the lightmap's styles is now, as `dimmingOf` gives it; then the lamps' shadow maps.
    [[nodiscard]] std::vector<std::array<float, 4>> dimming() const;

private:
    /// A `Scenery::Look` as it is now: all of a vertex but its position, and what becomes of its coordinates.
    struct Paint {
        Vertex vertex{};
        std::array<float, 2> scale{1, 1};
        std::array<float, 2> offset{};

        [[nodiscard]] Vertex at(const Float3& position, double u, double v) const;
    };

    [[nodiscard]] Vec between(const Vec& before, const Vec& now) const { return before + (now - before) * share_; }
    [[nodiscard]] double shiftOf(std::int32_t tie) const;
    [[nodiscard]] float brightnessIn(const Scenery::Lighting& lighting) const;
    [[nodiscard]] float chartIn(const Scenery::Lighting& lighting) const;
    [[nodiscard]] double levelOf(const Dimmer& dimmer) const;
    [[nodiscard]] std::int32_t turnOf(std::int32_t picture) const;
    [[nodiscard]] Vertex vertexOf(std::int32_t picture, float look, const Scenery::Lighting& lighting) const;
    [[nodiscard]] Paint paintOf(const Scenery::Look& look) const;
    void addPanel(const Scenery::Panel& panel, const Paint& paint);

    [[nodiscard]] Transform transformOf(std::int32_t object) const;
    [[nodiscard]] std::int32_t modelOf(const RenderState::Look& look) const;
    [[nodiscard]] const Scenery::Lighting& lightingIn(std::int32_t sector) const {
        return sector == kNone ? scenery_.sectors.back() : scenery_.sectors[sector];
    }
    /// The model of a likeness, put there.
    void addLikeness(const RenderState::Look& look, const Transform& place, Scenery::Lighting lighting, float nearness);
    [[nodiscard]] CarriedLamp lampNow(const Scenery::Lamp& lamp) const;
    /// 1 while it is on, and otherwise 0.
    [[nodiscard]] double switchOf(const Scenery::Lamp& lamp) const;
    [[nodiscard]] bool isGone(const Scenery::Prop& prop) const;
    [[nodiscard]] std::vector<Screen> screensNow() const;
    void moveLamps(const Viewpoint& view, const CollisionWorld& space);
    void addProps(const Viewpoint& view);
    void addFigures(const Viewpoint& view);
    void addOverlays(const Viewpoint& view);
    /// The axes are of one unit of the picture.
    void addQuad(Vertex vertex, const Scenery::View& view, const Vec& origin, const Vec& aside, const Vec& up);
    void addBillboard(const Vertex& vertex, const Scenery::Sprite& sprite, const Vec& feet, const Vec& facing,
                      const Vec& toEye, const Vec& scale);

    Scenery scenery_;
    std::vector<std::int32_t> startLights_;
    std::vector<std::array<std::int32_t, 2>> startTextures_;
    /// The scrollers of each wall and of each tie.
    std::multimap<std::int32_t, std::size_t> wallScrollers_;
    std::multimap<std::int32_t, std::size_t> flatScrollers_;
    /// By id, the number of each live object and its origin.
    std::map<std::int32_t, std::pair<std::int32_t, Vec>> liveObjects_;
    std::vector<std::array<float, 4>> places_;
    RenderState before_;
    RenderState now_;
    double share_ = 1;

    std::optional<Moment> painted_;
    std::int32_t revision_ = 0;
    Drawing surfaces_;
    Drawing sprites_;
    std::vector<std::vector<Instance>> instances_;
    std::vector<ContactShadow> contacts_;
    std::vector<CarriedLamp> lamps_;
    LampShadows lampShadows_;
};

}  // namespace merlon::sim

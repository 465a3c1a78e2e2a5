#pragma once

#include <unordered_map>

#include "core/geometry/pose.h"
#include "core/scene/light_sources.h"
#include "core/scene/meshing.h"

namespace merlon {

/// A sprite's picture as one eye sees it.
struct Billboard {
    /// Anticlockwise from the lower left.
    std::array<MeshVertex, 4> corners;
    const Texture* texture;
    /// Zero unless it is a decal.
    Float3 normal;
};

/// An object as it is drawn: its place in the world, and what it shows there.
struct Prop {
    struct Sprite {
        SpriteLibrary::Views views;
        /// It lies as its object does, facing the front, rather than turning to the eye.
        bool decal = false;
        Colour tint = rgb(255, 255, 255);
        float nearness = 1;

        bool operator==(const Sprite&) const = default;
    };

    /// A picture that lies under the plan.
    struct Tracing {
        const Texture* picture;
        /// Its top left corner, its top right one and its bottom left one.
        std::array<Float3, 3> corners;
        double opacity;

        bool operator==(const Tracing&) const = default;
    };

    ObjectId id;
    Pose pose;
    /// Its model, or the marker when it shows nothing else, or null. `meshPose` is where that stands.
    ModelMeshPtr mesh;
    Pose meshPose;
    Colour tint = rgb(255, 255, 255);
    /// A factor on its distance from the eye, a little under 1, by which it wins against what it lies flat on.
    float nearness = 1;
    std::optional<Sprite> sprite;
    std::optional<Tracing> tracing;
    std::optional<PointLight> light;
    Exposure exposure;
    /// The sector whose light that is.
    SectorId litBy;
    /// Its own where its model stands still, and otherwise its sector's probes.
    ChartKey chart;
    /// Nothing when it casts no baked shadow. One that may move or go has a dimmer, for the light that it then lets by.
    std::optional<Dimmer> shadow;
    /// The radius of its contact shadow; 0 for none.
    float contact = 0;
    Bounds bounds;

    Prop(const MeshSource& source, ObjectId object);

    [[nodiscard]] bool isMarker() const { return mesh == ModelLibrary::marker(); }
    [[nodiscard]] bool hasModel() const { return mesh && !isMarker(); }
    /// Nothing without a sprite, and for an eye that stands in it.
    [[nodiscard]] std::optional<Billboard> billboard(const Vector3& eye) const;
    bool operator==(const Prop&) const = default;
};

[[nodiscard]] ModelLook lookOf(const Extras& model, const Assets& assets);
/// The picture of a sprite component.
[[nodiscard]] const Texture& pictureOf(const Extras& sprite, const Assets& assets);

struct Hit {
    Item item;
    /// Along the ray.
    double distance;
    /// Of the surface, towards the ray.
    Vector3 normal = Vector3::UnitZ();
};

/// The cache of every object's place in the world and look, with a spatial index.
class Props {
public:
    [[nodiscard]] const std::map<ObjectId, Prop>& all() const { return props_; }
    [[nodiscard]] const Prop* find(ObjectId id) const;
    /// Those that are on as the level is built.
    [[nodiscard]] std::vector<PointLight> lights() const;
    /// Those that `lights` leaves out, since they move in a game.
    [[nodiscard]] std::vector<CarriedLamp> carriedLamps() const;
    /// Those whose bounds `accept` takes, in id order. It must also take any bounds around such ones.
    [[nodiscard]] std::vector<const Prop*> within(const std::function<bool(const Bounds&)>& accept) const;

    /// Adds or replaces each, and removes the `gone`.
    void change(std::vector<Prop> made, const std::vector<ObjectId>& gone);

    using Filter = std::function<bool(const Prop&)>;
    /// The nearest that the ray hits before `reach`, exact to the triangle and the texel. Of two in one plane, the one
    /// that is drawn on top.
    [[nodiscard]] std::optional<Hit> pick(const Ray& ray, double reach, const Filter& wanted = {}) const;

private:
    std::map<ObjectId, Prop> props_;
    std::map<ObjectId, PointLight> lights_;
    /// The tree's leaves are indices into `indexed_`. It is built anew only when many have changed since: until then
    /// those are `loose_`, and are tried one by one.
    BoundsTree tree_;
    std::vector<Prop> indexed_;
    std::vector<ObjectId> loose_;
};

}  // namespace merlon

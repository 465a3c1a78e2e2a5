#pragma once

#include "core/assets/model.h"
#include "core/geometry/bounds_tree.h"

namespace merlon {

/// What a model component's keys for its script's PARAMs begin with.
constexpr std::string_view kParameterPrefix = "param_";

/// How a model is brought into the level. Objects that agree in this share one mesh.
struct ModelLook {
    enum class Normals : std::uint8_t { Own, Flat, Smooth };

    std::string file;
    /// Map units in one of the file's.
    double unit = 32;
    bool zUp = false;
    Normals normals = Normals::Own;
    /// In place of all of the model's own; null for none.
    const Texture* texture = nullptr;
    /// Whether that is projected from six sides even where the model has coordinates.
    bool boxMapped = false;
    std::string animation;
    /// A script in place of the file's.
    std::string source;
    Parameters parameters;
    /// Its left and right are swapped, once it stands in the level with its front to the east.
    bool mirrored = false;
    /// Groups and materials that are left out, by their names in lower case.
    std::vector<std::string> hidden;

    /// Whether a script makes it. It is then in map units, with z up.
    [[nodiscard]] bool isScripted() const;

    auto operator<=>(const ModelLook&) const = default;
};

/// A model in map units and axes, with a normal of length 1 at every vertex.
struct ModelMesh {
    struct Part : ModelPart {
        /// The look's texture, or the part's own, or null.
        const Texture* shown = nullptr;
    };

    ModelLook look;
    std::shared_ptr<const Model> model;
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Part> parts;
    /// For each vertex, which of the rig's influences moves it. Empty for a model without a rig.
    std::vector<std::uint32_t> bones;
    Bounds bounds;
    /// Of its triangles. The library makes it, but a frame of an animation has none.
    BoundsTree tree;
    /// Why this is only a placeholder; empty when it is not.
    std::string problem;

    /// At that time in the look's animation.
    ModelMesh(std::shared_ptr<const Model> source, ModelLook how, double seconds = 0);

    void index();
    [[nodiscard]] bool isAnimated() const { return model->rig.animation(look.animation) != nullptr; }
    /// How far along the ray its nearest triangle is, if within reach, and that triangle's normal. The holes in a
    /// masked texture let it through.
    [[nodiscard]] std::optional<std::pair<double, Vector3>> hit(const Ray& ray, double reach) const;
};

}  // namespace merlon

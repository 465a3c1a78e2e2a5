#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/assets/texture_library.h"
#include "core/base/extras.h"
#include "core/geometry/ray.h"

namespace merlon {

/// Values for the PARAMs of a model's script, by name.
using Parameters = std::map<std::string, Value>;

struct ModelVertex {
    Float3 position{};
    /// All zero where the file gives none.
    Float3 normal{};
    /// v runs down.
    float u = 0;
    float v = 0;
    Colour colour = rgb(255, 255, 255);
};

/// A run of triangles with one material.
struct ModelPart {
    std::string name;
    /// Null for plain colour.
    std::shared_ptr<const Texture> texture;
    bool hasCoordinates = false;
    /// The texture's transparent pixels are holes.
    bool masked = false;
    bool twoSided = false;
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    /// From 0 to 1. The renderers show less than 1 by leaving out that share of its pixels, in a fine pattern.
    float opacity = 1;
};

/// Gives it coordinates as walls and flats have them: one pixel to the unit, upright, from whichever side the normal
/// faces most.
void projectTexture(ModelVertex& vertex, const Vector3& normal, const Texture& texture);

/// The skeleton that a model's vertices hang on, and its animations. Matrices are in columns.
struct Rig {
    using Matrix = std::array<float, 16>;
    using Float4 = std::array<float, 4>;

    struct Node {
        std::string name;
        /// Lower than the node's own index; -1 for none.
        int parent = -1;
        /// Translation, rotation as a quaternion with w last, and scale.
        std::array<Float4, 3> parts{{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 0}}};
        /// Stands in for the parts.
        std::optional<Matrix> matrix;
    };
    struct Joint {
        int node;
        Matrix inverseBind;
    };
    struct Influence {
        std::array<std::uint32_t, 4> joints{};
        Float4 weights{1, 0, 0, 0};
    };
    struct Channel {
        int node;
        /// Which of its parts.
        int part;
        bool stepped;
        /// Rising, and never empty.
        std::vector<float> times;
        std::vector<Float4> values;
    };
    struct Animation {
        std::string name;
        float seconds = 0;
        std::vector<Channel> channels;
    };

    std::vector<Node> nodes;
    std::vector<Joint> joints;
    /// One for each vertex.
    std::vector<Influence> influences;
    std::vector<Animation> animations;
    /// Each node is the joint of the same number, and at rest is only shifted from its parent.
    bool isPlain = false;

    [[nodiscard]] const Animation* animation(std::string_view name) const;
    /// Each node's place in the model, at rest without an animation.
    [[nodiscard]] std::vector<Matrix> places(const Animation* playing, double seconds) const;
};

/// What a model file holds, in its own units and axes. Triangles are anticlockwise from the front.
struct Model {
    /// No model has more.
    static constexpr std::size_t kMostTriangles = 4'000'000;

    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<ModelPart> parts;
    /// Some neighbouring triangles that have a name: those of an OBJ's group, or of a glTF's node.
    struct Group {
        /// In lower case. Several may have it.
        std::string name;
        std::uint32_t firstIndex = 0;
        std::uint32_t indexCount = 0;
    };
    std::vector<Group> groups;
    /// Empty for a model that cannot move.
    Rig rig;
    /// What is missing from it, such as a texture, in words.
    std::vector<std::string> warnings;
    /// Every file that was read for it, or looked for.
    std::vector<std::string> files;
    /// The PARAMs of the script that made it, with their defaults.
    Extras parameters;

    /// The vertices at that time in the animation, which repeats; at rest when it has none of that name.
    [[nodiscard]] std::vector<ModelVertex> posed(std::string_view animation, double seconds) const;
    /// Its groups, and its materials as groups too.
    [[nodiscard]] std::vector<Group> namedPieces() const;
};

}  // namespace merlon

#pragma once

#include "core/compile/light/settings.h"
#include "core/scene/ground_mesh.h"
#include "core/scene/scene.h"

// A scene as the baker sees it: only what light depends on, so that two states can be compared.
namespace merlon::bake {

struct Lamp {
    PointLight light;
    /// The object that it belongs to; none for a part of a glowing texture.
    ObjectId owner;
    auto operator<=>(const Lamp&) const = default;
};

struct Chart;

/// Triangles of the level that look alike.
struct Sheet {
    enum class Role : std::uint8_t {
        Solid,
        Ground,
        /// Terrain with fewer triangles than it has. It is too rough to stop anything but the sun.
        FarGround,
        /// A ray that comes to it has come to the sky.
        Sky,
        /// Glass and water take light, and stop none.
        Clear,
    };
    struct Look {
        Role role = Role::Solid;
        ChartKey chart;
        /// The probes that lie over it, and how high.
        ChartKey probes;
        float probeHeight = 0;
        Float3 normal{};
        bool isOutdoors = false;
        /// The sector whose terrain it is.
        SectorId ground;
        /// Null unless light passes through some of it.
        const Texture* holes = nullptr;
        Colour colour = 0;
        bool glows = false;
        /// What a glowing surface adds to its sector's light, to be fully bright.
        float ownLight = 0;
        /// The door that it is a face of.
        Dimmer shutter;
        bool operator==(const Look&) const = default;
    };

    Look look;
    /// Three to a triangle. They have texture coordinates only with holes.
    std::vector<MeshVertex> corners;
    /// Of each triangle's corners, and of all.
    std::vector<std::uint64_t> hashes;
    std::uint64_t hash = 0;
    std::vector<Lamp> lamps;
    /// That of `look.chart`, once the baker has taken the sheet in.
    const Chart* chart = nullptr;

    Sheet(const Look& own, std::vector<MeshVertex> triangles);
    [[nodiscard]] Vec corner(std::size_t triangle, std::size_t which) const {
        return vecOf(corners[3 * triangle + which].position);
    }
    [[nodiscard]] bool isGround() const { return static_cast<bool>(look.ground); }
};
using Sheets = std::vector<std::shared_ptr<Sheet>>;

[[nodiscard]] Sheets sheetsOf(const Scene& scene, const Scene::Chunk& chunk, const Settings& settings);
[[nodiscard]] Sheets sheetsOf(const Scene& scene, const GroundBlock& block);

/// Those that cover all terrain, at the finest level of detail that keeps each within some hundreds of cells across.
[[nodiscard]] std::vector<GroundBlock> groundBlocksOf(const Topology& topology);

/// A model that casts a shadow.
struct Body {
    ObjectId id;
    ModelMeshPtr mesh;
    Pose pose;
    Bounds bounds;
    Colour tint = 0;
    bool isOutdoors = false;
    /// It has a chart of its own.
    bool isStill = false;
    Dimmer shutter;

    /// A building shadows itself. What is smaller has too few texels for that.
    [[nodiscard]] bool isLarge() const {
        return std::max(bounds.high[0] - bounds.low[0], bounds.high[1] - bounds.low[1]) > 224;
    }
    bool operator==(const Body&) const = default;
};
[[nodiscard]] std::optional<Body> bodyOf(const Prop& prop);

[[nodiscard]] Colour meanOf(const Texture& texture);

}  // namespace merlon::bake

#pragma once

#include <QColor>
#include <vector>

#include "core/editor/workspace.h"
#include "core/render/atlas.h"
#include "core/render/camera.h"
#include "core/render/chunk_groups.h"
#include "core/render/ground_colours.h"
#include "core/render/ground_view.h"
#include "core/scene/lightmap.h"
#include "core/scene/texture_clock.h"

// The level and its overlays as plain vertex arrays, laid out as the shaders in resources/shaders read them.
namespace merlon {

using SurfaceVertex = sim::Vertex;
using sim::Instance;

struct GroundDrawVertex {
    GroundVertex ground;
    /// Its sector's brightness, whether it is outdoors, and its chart.
    Float3 exposure;
};

/// A terrain's textures, as ground.frag reads them.
struct GroundLook {
    std::array<Float4, kGroundLayers> places;
    std::array<Float4, kGroundLayers> means;
    std::array<Float4, kGroundLayers> scales;
};

/// A corner of a tinted triangle, or of a ribbon that the shader widens to face the eye.
struct OverlayVertex {
    Float3 position;
    /// The ribbon's direction, then how many pixels to one side of it this corner lies.
    std::array<float, 4> ribbon;
    std::array<float, 4> colour;
};

template <class Vertex>
struct DrawList {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// Gives a draw list the numbers of its charts, and remembers those that had none yet.
class ChartNumbers {
public:
    [[nodiscard]] float of(const ChartKey& key, const Lightmap& lightmap);
    /// Whether the list should be made again, now that one of those has light.
    [[nodiscard]] bool areOutdated(const Lightmap& lightmap);

private:
    std::vector<ChartKey> missing_;
    std::uint64_t checked_ = 0;
};

/// Without the meshes that a game has taken over. Nothing when the atlas has no room for one of the group's textures.
[[nodiscard]] std::optional<DrawList<SurfaceVertex>> drawListOf(const ChunkGroup& group, const TextureClock& clock,
                                                                const std::vector<Scene::Piece>& live, Atlas& atlas,
                                                                const Lightmap& lightmap, ChartNumbers& numbers);
[[nodiscard]] DrawList<SurfaceVertex> drawListOf(const sim::Drawing& drawing);

[[nodiscard]] std::optional<DrawList<SurfaceVertex>> drawListOf(const ModelMesh& mesh, Atlas& atlas);
[[nodiscard]] DrawList<GroundDrawVertex> drawListOf(const GroundView::Piece& piece, const MeshSource& source,
                                                    const Lightmap& lightmap, ChartNumbers& numbers);
[[nodiscard]] std::optional<GroundLook> lookOf(const GroundPalette& palette, Atlas& atlas);
/// Adds the prop's sprite, if the eye sees one. Returns false when the atlas has no room for it.
bool addSprite(DrawList<SurfaceVertex>& list, const Prop& prop, const Vector3& eye, Atlas& atlas,
               const Lightmap& lightmap);
[[nodiscard]] Instance instanceOf(const Prop& prop, const Lightmap& lightmap);

[[nodiscard]] DrawList<OverlayVertex> drawListOf(const DebugDraw& shapes, const Camera& camera);

/// The items' surfaces tinted and outlined, and a post for each vertex.
[[nodiscard]] DrawList<OverlayVertex> highlightOf(const Scene& scene, const Selection& items, const QColor& colour,
                                                  int fillAlpha);

[[nodiscard]] DrawList<OverlayVertex> drawListOf(const Overlay& overlay, const Camera& camera);
[[nodiscard]] DrawList<OverlayVertex> drawListOf(const Ghost::Shape& ghost);

}  // namespace merlon

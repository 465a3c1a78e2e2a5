#pragma once

#include "core/solids/facet.h"
#include "core/solids/shapes.h"

namespace merlon {
namespace solids {

/// How a face looks. A texture is projected in the space that the solid was in when it was painted.
struct Paint {
    std::optional<Colour> colour;
    std::string texture;
    Matrix3 toPainted = Matrix3::Identity();
    Vector3 origin = Vector3::Zero();
};

/// The whole surface of a solid, with no overlaps and nothing inside it.
struct Boundary {
    struct Piece {
        Facet facet;
        /// The solid is outside the facet's plane.
        bool reversed;
        std::uint32_t paint;
    };
    std::vector<Piece> pieces;
    std::vector<Paint> paints;
};

/// Each face of each convex part is tested against the other parts, so no result is ever rounded and used again.
/// Where faces of two solids lie in one place, the first solid's is kept. Fails past the limits on range and work.
[[nodiscard]] Result<Boundary> boundaryOf(std::span<const Recipe> recipes, std::uint32_t solid);

}  // namespace solids

}  // namespace merlon

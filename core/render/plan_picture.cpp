#include "core/render/plan_picture.h"

#include "core/render/ground_colours.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

struct Corner {
    double column;
    double row;
    std::array<double, 2> values;
};

/// Calls `span(pixels, count, values, stepPerPixel)` for each row of the pixels whose centres the triangle covers.
template <class Span>
void scan(std::array<Corner, 3> corners, const Canvas& canvas, const Span& span) {
    std::sort(corners.begin(), corners.end(), [](const Corner& a, const Corner& b) { return a.row < b.row; });
    const auto& [a, b, c] = corners;
    const double area = (b.column - a.column) * (c.row - a.row) - (c.column - a.column) * (b.row - a.row);
    if (area == 0) return;
    std::array<double, 2> perColumn{};
    std::array<double, 2> perRow{};
    for (std::size_t i = 0; i < 2; ++i) {
        const double toB = b.values[i] - a.values[i];
        const double toC = c.values[i] - a.values[i];
        perColumn[i] = (toB * (c.row - a.row) - toC * (b.row - a.row)) / area;
        perRow[i] = (toC * (b.column - a.column) - toB * (c.column - a.column)) / area;
    }
    const auto firstPixel = [](double edge, int low, int high) {
        return static_cast<int>(std::clamp<double>(std::ceil(edge - 0.5), low, high));
    };
    const auto columnAt = [](const Corner& from, const Corner& to, double row) {
        return from.column + (to.column - from.column) * (row - from.row) / (to.row - from.row);
    };
    const int end = firstPixel(c.row, canvas.top, canvas.bottom);
    for (int row = firstPixel(a.row, canvas.top, canvas.bottom); row < end; ++row) {
        const double centre = row + 0.5;
        const double one = columnAt(a, c, centre);
        const double other = centre < b.row ? columnAt(a, b, centre) : columnAt(b, c, centre);
        const int left = firstPixel(std::min(one, other), canvas.left, canvas.right);
        const int right = firstPixel(std::max(one, other), canvas.left, canvas.right);
        std::array<double, 2> values{};
        for (std::size_t i = 0; i < 2; ++i)
            values[i] = a.values[i] + perColumn[i] * (left + 0.5 - a.column) + perRow[i] * (centre - a.row);
        if (left < right)
            span(canvas.pixels + static_cast<std::ptrdiff_t>(row) * canvas.stride + left, right - left, values,
                 perColumn);
    }
}

/// Scales a colour by a factor in 256ths.
Colour scaled(Colour colour, unsigned factor) {
    return ((colour & 0xFF00FF) * factor >> 8 & 0xFF00FF) | ((colour & 0xFF00) * factor >> 8 & 0xFF00);
}

/// From deep blue through green to sand.
Colour heightColour(double share) {
    constexpr std::array kStops{rgb(44, 62, 124), rgb(48, 132, 142), rgb(128, 180, 112), rgb(240, 222, 164)};
    const double place = std::clamp(share, 0.0, 0.999) * (kStops.size() - 1);
    const auto stop = static_cast<std::size_t>(place);
    const auto blend = static_cast<unsigned>((place - std::floor(place)) * 256);
    return scaled(kStops.at(stop), 256 - blend) + scaled(kStops.at(stop + 1), blend);
}

/// `shows`, when given, says how much of the patch is seen at a pixel, in 256ths.
void paintPatch(const Mesh& mesh, const Patch& patch, const PlanView& view, const FloorStyle& style,
                const Canvas& canvas, const std::function<unsigned(const Colour* pixel)>& shows = {}) {
    const Colour backdrop = scaled(style.wash, static_cast<unsigned>(style.fade * 256)) | rgb(0, 0, 0);
    const bool textured = style.mode != FloorStyle::Mode::Heights && patch.texture;
    const float lit = textured ? 0.45F + 0.55F * brightness(patch.light) : 1;
    const auto strength = static_cast<unsigned>((1 - style.fade) * lit * 255);
    const auto corner = [&](const MeshVertex& vertex) {
        const double share = (vertex.position[2] - style.lowest) / std::max(1.0F, style.highest - style.lowest);
        return Corner{
            view.column(vertex.position[0]), view.row(vertex.position[1]), {textured ? vertex.u : share, vertex.v}};
    };
    const Texture& texture = textured ? *patch.texture : bareTexture();
    const double texelsPerPixel = texture.image().width / texture.width() / view.pixelsPerUnit;
    const Image& image = texture.mip(static_cast<int>(std::lround(std::log2(texelsPerPixel))));

    const auto span = [&](Colour* pixels, int count, std::array<double, 2> values, std::array<double, 2> steps) {
        if (!textured) {
            for (int i = 0; i < count; ++i)
                pixels[i] = backdrop + scaled(heightColour(values[0] + steps[0] * i), strength);
            return;
        }
        // As fractions of 2^32, texture coordinates repeat by overflowing.
        const auto fraction = [](double value) {
            return static_cast<std::uint32_t>(std::llround(std::fmod(value, 1) * 0x1p32));
        };
        std::uint32_t u = fraction(values[0]);
        std::uint32_t v = fraction(values[1]);
        const std::uint32_t stepU = fraction(steps[0]);
        const std::uint32_t stepV = fraction(steps[1]);
        for (int i = 0; i < count; ++i, u += stepU, v += stepV) {
            const Colour texel = image.at(static_cast<int>(std::uint64_t{u} * image.width >> 32),
                                          static_cast<int>(std::uint64_t{v} * image.height >> 32));
            pixels[i] = backdrop + scaled(texel, strength);
        }
    };
    std::vector<Colour> over;
    const auto blendedSpan = [&](Colour* pixels, int count, std::array<double, 2> values, std::array<double, 2> steps) {
        over.resize(count);
        span(over.data(), count, values, steps);
        for (int i = 0; i < count; ++i) {
            const unsigned share = shows(pixels + i);
            pixels[i] = rgb(0, 0, 0) | (scaled(over[i], share) + scaled(pixels[i], 256 - share));
        }
    };
    mesh.eachTriangle(patch, [&](const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
        shows ? scan({corner(a), corner(b), corner(c)}, canvas, blendedSpan)
              : scan({corner(a), corner(b), corner(c)}, canvas, span);
    });
}

void paintGround(const Scene& scene, const Mesh& mesh, const Patch& patch, const PlanView& view,
                 const FloorStyle& style, const Canvas& canvas) {
    const Relief relief(*scene.topology().groundOf(patch.item.sector()), *scene.assets(), view, style, canvas,
                        mesh.bounds.plan());
    const auto corner = [&](const MeshVertex& vertex) {
        return Corner{view.column(vertex.position[0]), view.row(vertex.position[1]), {}};
    };
    const auto span = [&](Colour* pixels, int count, std::array<double, 2>, std::array<double, 2>) {
        const std::ptrdiff_t place = pixels - canvas.pixels;
        relief.paint(pixels, static_cast<int>(place % canvas.stride), static_cast<int>(place / canvas.stride), count);
    };
    mesh.eachTriangle(patch, [&](const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
        scan({corner(a), corner(b), corner(c)}, canvas, span);
    });
}

void paintPlain(const Mesh& mesh, const Patch& patch, const PlanView& view, Colour colour, const Canvas& canvas) {
    const auto corner = [&](const MeshVertex& vertex) {
        return Corner{view.column(vertex.position[0]), view.row(vertex.position[1]), {}};
    };
    const auto span = [&](Colour* pixels, int count, std::array<double, 2>, std::array<double, 2>) {
        std::fill_n(pixels, count, colour);
    };
    mesh.eachTriangle(patch, [&](const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
        scan({corner(a), corner(b), corner(c)}, canvas, span);
    });
}

/// How much shows of what is under the storey, in 256ths.
constexpr unsigned kDimmed = 96;

/// Darkens what is under the storey, and greys a floor that is above it and so is a wall there.
void markOffStorey(const Scene& scene, const Mesh& mesh, const Patch& patch, const PlanView& view,
                   const Canvas& canvas) {
    constexpr Colour kCutWall = rgb(120, 126, 138);
    const std::optional<Storey>& storey = scene.storey();
    if (!storey) return;
    const Bounds bounds = scene.boundsOf(mesh, patch);
    const bool isGround = patch.look == Patch::Look::Ground;
    if (!isGround && bounds.low[2] >= storey->high) return paintPlain(mesh, patch, view, kCutWall, canvas);
    if (isGround ? !std::isfinite(storey->low) : bounds.high[2] >= storey->low) return;
    const auto corner = [&](const MeshVertex& vertex) {
        return Corner{view.column(vertex.position[0]), view.row(vertex.position[1]), {}};
    };
    const auto span = [&](Colour* pixels, int count, std::array<double, 2>, std::array<double, 2>) {
        for (int i = 0; i < count; ++i) pixels[i] = rgb(0, 0, 0) | scaled(pixels[i], kDimmed);
    };
    mesh.eachTriangle(patch, [&](const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
        scan({corner(a), corner(b), corner(c)}, canvas, span);
    });
}

/// The tops of the slabs that the plan shows, from the lowest up. Terrain hides what of them is under it.
void paintSlabs(const Scene& scene, SectorId sector, const Mesh& mesh, const PlanView& view, const FloorStyle& style,
                const Canvas& canvas) {
    const Level& level = scene.topology().level();
    std::multimap<float, const Patch*> tops;
    for (const Patch& patch : mesh.patches) {
        if (!patch.slab || patch.normal[2] <= 0) continue;
        const Bounds bounds = scene.boundsOf(mesh, patch);
        if (bounds.low[2] < planCeilingOf(level, sector, scene.storey())) tops.emplace(bounds.high[2], &patch);
    }
    const Terrain* ground = scene.topology().groundOf(sector);
    for (const auto& [height, patch] : tops) {
        const auto shows = [&, height = height, patch = patch](const Colour* pixel) {
            const std::ptrdiff_t place = pixel - canvas.pixels;
            const std::ptrdiff_t row = place / canvas.stride;
            const Point at =
                pointAt(view.x(static_cast<double>(place % canvas.stride)), view.y(static_cast<double>(row)));
            const bool isBuried = ground && heightAt(*ground, at) + level.sectors[sector].floor.height > height;
            const bool isFaint = patch->opacity < 1 && scene.storey() && height < scene.storey()->low;
            return isBuried ? 0U
                            : static_cast<unsigned>((isFaint ? static_cast<float>(kDimmed) : 256.0F) * patch->opacity);
        };
        paintPatch(mesh, *patch, view, style, canvas, shows);
        if (patch->opacity == 1) markOffStorey(scene, mesh, *patch, view, canvas);
    }
}

void paintFace(const Scene& scene, FaceId face, const Mesh& mesh, const PlanView& view, const FloorStyle& style,
               const Canvas& canvas) {
    using Mode = FloorStyle::Mode;
    constexpr Colour kOpenSky = rgb(58, 88, 128);
    SectorId withSlabs;
    for (const Patch& patch : mesh.patches) {
        if (patch.slab) withSlabs = scene.topology().face(face).sector;
        if (patch.slab) continue;
        const bool isFloor = patch.look == Patch::Look::Ground || patch.item.flat() == FlatKind::Floor;
        const Sector& sector = scene.topology().level().sectors[patch.item.sector()];
        if (style.mode == Mode::Ceilings) {
            if (isFloor && sector.ceiling.isSky()) paintPlain(mesh, patch, view, kOpenSky, canvas);
            if (!isFloor && patch.isReal() && patch.normal[2] < 0) paintPatch(mesh, patch, view, style, canvas);
        } else if (!isFloor) {
            continue;
        } else if (style.mode == Mode::Light) {
            // Short of white, which is the walls'.
            const auto grey = static_cast<unsigned>(20 + 190 * (brightness(sector.light) - brightness(0)));
            paintPlain(mesh, patch, view, rgb(grey, grey, grey * 9 / 10), canvas);
        } else if (style.mode == Mode::Tints) {
            paintPlain(mesh, patch, view, style.tintOf(face, patch.item.sector()), canvas);
        } else if (patch.look == Patch::Look::Ground) {
            paintGround(scene, mesh, patch, view, style, canvas);
        } else {
            paintPatch(mesh, patch, view, style, canvas);
        }
        if (isFloor && style.mode == Mode::Textures) markOffStorey(scene, mesh, patch, view, canvas);
    }
    if (withSlabs && (style.mode == Mode::Textures || style.mode == Mode::Heights))
        paintSlabs(scene, withSlabs, mesh, view, style, canvas);
}

}  // namespace

Colour FloorStyle::colourAt(double height) const {
    return heightColour((height - lowest) / std::max(1.0F, highest - lowest));
}

void paintFloors(const Scene& scene, const PlanView& view, const FloorStyle& style, const Canvas& canvas) {
    const auto shows = [&](const Bounds& bounds) {
        return view.column(bounds.high[0]) >= canvas.left && view.column(bounds.low[0]) <= canvas.right &&
               view.row(bounds.low[1]) >= canvas.top && view.row(bounds.high[1]) <= canvas.bottom;
    };
    for (const auto& [key, chunk] : scene.chunks()) {
        if (!shows(chunk.bounds)) continue;
        for (const auto& [piece, mesh] : *chunk.meshes) {
            if (piece.kind != Scene::Piece::Kind::Face) break;  // faces come first
            if (shows(mesh.bounds)) paintFace(scene, FaceId(piece.id), mesh, view, style, canvas);
        }
    }
}

}  // namespace merlon

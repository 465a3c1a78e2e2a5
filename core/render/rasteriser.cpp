#include "core/render/rasteriser.h"

#include <numbers>

#include "core/assets/palette.h"
#include "core/render/ground_colours.h"

namespace merlon {
namespace {

using Values = Eigen::Matrix<float, 11, 1>;
/// Where each quantity starts among them.
enum Slot { kWorld = 0, kNormal = 3, kCoordinates = 6, kShade = 8 };

/// The colour and, last, the opacity.
Eigen::Array4f texelAt(const Texture& texture, int level, float u, float v, bool crisp) {
    const Image& image = texture.mip(level);
    const auto at = [&](double across, double down) {
        const Colour texel = texture.sample(level, across, down);
        const float cover = alphaOf(texel) > 127 ? 1 : 0;
        return Eigen::Array4f(shadeOf(texel)[0] * cover, shadeOf(texel)[1] * cover, shadeOf(texel)[2] * cover, cover);
    };
    if (crisp) return at(u, v);
    const double x = u * image.width - 0.5;
    const double y = v * image.height - 0.5;
    Eigen::Array4f sum = Eigen::Array4f::Zero();
    for (const double column : {std::floor(x), std::floor(x) + 1}) {
        for (const double row : {std::floor(y), std::floor(y) + 1}) {
            sum += at((column + 0.5) / image.width, (row + 0.5) / image.height) *
                   static_cast<float>((1 - std::abs(column - x)) * (1 - std::abs(row - y)));
        }
    }
    return sum;
}

/// Where water takes its texture from, at the moment when it begins to move.
Eigen::Array2f rippled(const Eigen::Array2f& at) {
    return at + 0.04F * (2 * std::numbers::pi_v<float> * at.reverse()).sin();
}

Colour blended(Colour over, float opacity, Colour under) {
    const float shows = (1 - opacity) * static_cast<float>(alphaOf(under)) / 255;
    const Colour mixed = colourOf((shadeOf(over) * opacity + shadeOf(under) * shows) / (opacity + shows));
    return rgb(redOf(mixed), greenOf(mixed), blueOf(mixed), std::lround(255 * (opacity + shows)));
}

constexpr float kMipLevels = 4;

int nearestMip(float level) { return level > 0 ? static_cast<int>(std::lround(std::min(level, kMipLevels))) : 0; }

/// `unitLevel` is the mip level of a texture with one pixel to the map unit.
Shade groundColour(const GroundPalette& palette, const Values& values, float unitLevel, bool crisp) {
    std::array shares{1 - values.segment<3>(kShade).sum(), values[kShade], values[kShade + 1], values[kShade + 2]};
    Shade colour = palette.meanOf(shares);
    // Only the two strongest layers show their grain.
    for (int pass = 0; pass < 2; ++pass) {
        const auto i = static_cast<std::size_t>(std::max_element(shares.begin(), shares.end()) - shares.begin());
        const float share = std::exchange(shares.at(i), 0);
        const Texture& texture = *palette.textures[i];
        const auto width = static_cast<float>(texture.width());
        const float level = unitLevel + std::log2(static_cast<float>(texture.image().width) / width);
        const Shade texel = texelAt(texture, nearestMip(level), values[kCoordinates] / width,
                                    values[kCoordinates + 1] / static_cast<float>(texture.height()), crisp)
                                .head<3>();
        const float fade = std::clamp(
            (level - GroundPalette::kFadesFrom) / (GroundPalette::kFadedAt - GroundPalette::kFadesFrom), 0.0F, 1.0F);
        colour += (texel - palette.means[i]) * (1 - fade) * share;
    }
    return colour;
}

}  // namespace

Colour colourOf(const Shade& shade) {
    const Eigen::Array3i bytes = (shade.max(0.0F).min(1.0F) * 255 + 0.5F).cast<int>();
    return rgb(bytes[0], bytes[1], bytes[2]);
}

Rasteriser::Rasteriser(int width, int height, const View& view, const Atmosphere& air, const Lights& lights,
                       Shading shading)
    : image_(width, height),
      nearness_(image_.pixels.size(), -std::numeric_limits<float>::infinity()),
      view_(view),
      air_(air),
      lights_(lights),
      shading_(shading) {}

void Rasteriser::draw(const ModelVertex& a, const ModelVertex& b, const ModelVertex& c, const Material& material) {
    if (material.opacity >= 1) return clipAndFill({a, b, c}, material);
    if (material.opacity > 0) translucent_.push_back({{a, b, c}, material});
}

Image Rasteriser::finish(const std::function<Colour(int column, int row)>& backdrop) {
    for (int y = 0; y < image_.height && backdrop; ++y) {
        for (int x = 0; x < image_.width; ++x) {
            if (image_.at(x, y) == 0) image_.at(x, y) = backdrop(x, y);
        }
    }
    for (const auto& [triangle, material] : translucent_) clipAndFill(triangle, material);
    return std::move(image_);
}

void Rasteriser::clipAndFill(const std::array<ModelVertex, 3>& triangle, const Material& material) {
    std::array<Corner, 12> polygon;
    std::size_t count = 0;
    for (const ModelVertex& vertex : triangle) {
        Corner& corner = polygon.at(count++);
        const auto [x, y, z] = vertex.position;
        corner.clip = view_.toClip * Eigen::Vector4d(x, y, z, 1);
        corner.values << x, y, z, Eigen::Vector3f(vertex.normal.data()), vertex.u, vertex.v,
            shadeOf(multiplied(vertex.colour, material.tint)).matrix();
    }
    const Corner middle{(polygon[0].clip + polygon[1].clip + polygon[2].clip) / 3,
                        (polygon[0].values + polygon[1].values + polygon[2].values) / 3};
    for (std::size_t i = 0; i < 3 && shading_ != Shading::Pixel && !material.ground; ++i) {
        const Corner& where = shading_ == Shading::Flat ? middle : polygon.at(i);
        const float depth = view_.perspective ? std::max(0.0F, static_cast<float>(where.clip.w())) : 1e9F;
        polygon.at(i).values.segment<3>(kShade).array() *=
            lightOn(air_, lights_, material.exposure, where.values.segment<3>(kWorld),
                    where.values.segment<3>(kNormal).normalized(), depth);
    }
    // Against the near plane and the four sides.
    for (const auto& [axis, way] : {std::pair(2, 1), {0, 1}, {0, -1}, {1, 1}, {1, -1}}) {
        const auto inside = [axis = axis, way = way](const Corner& corner) {
            return corner.clip.w() + way * corner.clip[axis];
        };
        if (std::all_of(polygon.begin(), polygon.begin() + count,
                        [&](const Corner& corner) { return inside(corner) >= 0; }))
            continue;
        const std::array<Corner, 12> old = polygon;
        const std::size_t oldCount = std::exchange(count, 0);
        for (std::size_t i = 0; i < oldCount && count + 2 <= polygon.size(); ++i) {
            const Corner& from = old.at(i);
            const Corner& to = old.at((i + 1) % oldCount);
            if (inside(from) >= 0) polygon.at(count++) = from;
            if (inside(from) * inside(to) >= 0) continue;
            const double share = inside(from) / (inside(from) - inside(to));
            polygon.at(count++) = {from.clip + (to.clip - from.clip) * share,
                                   from.values + (to.values - from.values) * static_cast<float>(share)};
        }
    }
    for (std::size_t i = 2; i < count; ++i) fill({polygon[0], polygon.at(i - 1), polygon.at(i)}, material);
}

void Rasteriser::fill(const std::array<Corner, 3>& corners, const Material& material) {
    // On a grid of 1/256 pixel the edge tests are exact, so triangles that share an edge leave no crack.
    std::array<Eigen::Vector2d, 3> points;
    for (std::size_t i = 0; i < 3; ++i) {
        const Eigen::Vector4d& clip = corners.at(i).clip;
        points.at(i) =
            (Eigen::Array2d((1 + clip.x() / clip.w()) * image_.width, (1 - clip.y() / clip.w()) * image_.height) * 128)
                .round() /
            256;
    }
    const auto edge = [&](std::size_t opposite, double x, double y) {
        const Eigen::Vector2d& from = points[(opposite + 1) % 3];
        const Eigen::Vector2d& to = points[(opposite + 2) % 3];
        return (x - from.x()) * (to.y() - from.y()) - (y - from.y()) * (to.x() - from.x());
    };
    const double area = edge(0, points[0].x(), points[0].y());
    if (!(area > 0 || (area < 0 && material.twoSided))) return;
    const Eigen::Array3d inverseW(1 / corners[0].clip.w(), 1 / corners[1].clip.w(), 1 / corners[2].clip.w());
    const auto sharesAt = [&](double x, double y) {
        return Eigen::Array3d(Eigen::Array3d(edge(0, x, y), edge(1, x, y), edge(2, x, y)) / area);
    };
    const auto valuesFor = [&](const Eigen::Array3d& shares) {
        const Eigen::Array3f weights = (shares * inverseW / (shares * inverseW).sum()).cast<float>();
        return Values(corners[0].values * weights[0] + corners[1].values * weights[1] + corners[2].values * weights[2]);
    };
    const Eigen::Array2i first = points[0].cwiseMin(points[1]).cwiseMin(points[2]).array().floor().cast<int>().max(0);
    const Eigen::Array2i last = points[0].cwiseMax(points[1]).cwiseMax(points[2]).array().ceil().cast<int>().min(
        Eigen::Array2i(image_.width, image_.height));
    const Eigen::Array3d depths(corners[0].clip.z(), corners[1].clip.z(), corners[2].clip.z());
    for (int y = first.y(); y < last.y(); ++y) {
        for (int x = first.x(); x < last.x(); ++x) {
            const Eigen::Array3d shares = sharesAt(x + 0.5, y + 0.5);
            // A pixel that is on an edge between two triangles must not be blended twice.
            const bool isOutside =
                material.opacity < 1 ? (sharesAt(x + 0.5 + 0x1p-20, y + 0.5 + 0x1p-28) < 0).any() : (shares < 0).any();
            // Blending would leave a palette's colours, so with one some pixels are left out instead.
            if (isOutside || (air_.palette && ditherRank(x, image_.height - 1 - y) + 0.5 < 16 * (1 - material.opacity)))
                continue;
            const double inverseDepth = (shares * inverseW).sum();
            const auto nearness =
                static_cast<float>(view_.perspective ? inverseDepth / material.nearness
                                                     : (1 - material.nearness) / 10 - (shares * depths).sum());
            float& nearest = nearness_[static_cast<std::size_t>(y) * image_.width + x];
            if (nearness < nearest) continue;
            const Values values = valuesFor(shares);
            float mipLevel = 0;
            if (material.texture || material.ground) {
                const Eigen::Array2f size =
                    material.ground ? Eigen::Array2f(1, 1)
                                    : Eigen::Array2f(material.texture->image().width, material.texture->image().height);
                const auto stride = [&](double toX, double toY) {
                    return ((valuesFor(sharesAt(toX, toY)) - values).segment<2>(kCoordinates).array() * size)
                        .square()
                        .sum();
                };
                mipLevel = 0.25F * std::log2(stride(x + 1.5, y + 0.5) * stride(x + 0.5, y + 1.5));
            }
            const std::optional<Colour> colour =
                shade(values, view_.perspective ? static_cast<float>(1 / inverseDepth) : 1e9F, mipLevel, material);
            if (!colour) continue;
            const bool blends = material.opacity < 1 && !air_.palette;
            image_.at(x, y) = blends ? blended(*colour, material.opacity, image_.at(x, y)) : *colour;
            if (material.opacity >= 1) nearest = nearness;
        }
    }
}

std::optional<Colour> Rasteriser::shade(const Values& values, float depth, float mipLevel,
                                        const Material& material) const {
    const Eigen::Vector3f point = values.segment<3>(kWorld);
    const Vector3 sight = point.cast<double>() - view_.eye;
    if (material.kind == Material::Kind::Sky) return colourOf(air_.skyAt(sight, material.texture));
    Shade colour = material.ground ? groundColour(*material.ground, values, mipLevel, air_.crisp)
                                   : Shade(values.segment<3>(kShade));
    if (material.texture) {
        Eigen::Array2f at = values.segment<2>(kCoordinates);
        if (material.ripples) at = rippled(at);
        const Eigen::Array4f texel = texelAt(*material.texture, nearestMip(mipLevel), at[0], at[1], air_.crisp);
        if (material.masked && texel[3] < 0.35F) return std::nullopt;
        colour *= texel.head<3>() / std::max(texel[3], 0.004F);
    }
    if (shading_ == Shading::Pixel || material.ground)
        colour *= lightOn(air_, lights_, material.exposure, point, values.segment<3>(kNormal).normalized(), depth);
    if (const Fade fade = material.exposure.fade; fade != Fade() && view_.perspective) {
        const Shade fog(fade.colour().data());
        colour = fog + (colour.min(1.0F) - fog) * fade.clearnessAt(static_cast<float>(sight.norm()));
    }
    const float clear = view_.perspective ? std::exp2(-static_cast<float>(sight.norm()) * air_.fogDensity) : 1;
    return colourOf(air_.fog + (colour.min(1.0F) - air_.fog) * clear);
}

}  // namespace merlon

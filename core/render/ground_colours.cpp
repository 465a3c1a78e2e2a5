#include "core/render/ground_colours.h"

#include "core/render/rasteriser.h"
#include "core/scene/mesh.h"

namespace merlon {
namespace {

/// Every so-manyth sample, a power of two, is enough for places that far apart.
int strideFor(const Terrain& terrain, double spacing) {
    int stride = 1;
    while (toUnits(terrain.cell) * stride < spacing) stride *= 2;
    return stride;
}

/// The nodes round a box, on the grid of every so-manyth sample.
Window nodesAround(const Terrain& terrain, const Box& box, int stride) {
    const Window samples = windowAround(terrain, box);
    return Window{samples.west / stride, samples.south / stride, samples.east / stride, samples.north / stride}.grown(
        2);
}

/// The four nodes round a place, given in nodes from the window's south-west one, and how far past the first it lies.
struct Between {
    const Eigen::Array4f* south;
    const Eigen::Array4f* north;
    float east;
    float up;

    Between(const std::vector<Eigen::Array4f>& nodes, const Window& window, double x, double y) {
        const int column = std::clamp(static_cast<int>(x), 0, window.width() - 2);
        const int row = std::clamp(static_cast<int>(y), 0, window.height() - 2);
        south = &nodes[static_cast<std::size_t>(row) * window.width() + column];
        north = south + window.width();
        east = static_cast<float>(x - column);
        up = static_cast<float>(y - row);
    }
    [[nodiscard]] Eigen::Array4f onWest() const { return south[0] + (north[0] - south[0]) * up; }
    [[nodiscard]] Eigen::Array4f onEast() const { return south[1] + (north[1] - south[1]) * up; }
    [[nodiscard]] Eigen::Array4f value() const { return onWest() + (onEast() - onWest()) * east; }
};

}  // namespace

GroundPalette::GroundPalette(const Terrain& terrain, const Assets& assets) {
    for (std::size_t i = 0; i < kGroundLayers; ++i) {
        const Name name = terrain.layers[i].texture;
        textures[i] = name.empty() ? &bareTexture() : &assets.textures.get(name, TextureUse::Flat);
        means[i] = shadeOf(textures[i]->mip(16).at(0, 0));
    }
}

Shade GroundPalette::meanOf(const std::array<float, kGroundLayers>& shares) const {
    return means[0] * shares[0] + means[1] * shares[1] + means[2] * shares[2] + means[3] * shares[3];
}

Image bakedGround(const Terrain& terrain, const Assets& assets, const Box& box, int longestSide) {
    const Vector3 size = lifted(box.max - box.min, 0);
    const double texel = std::max(1.0, size.maxCoeff() / longestSide);
    Image image(std::max(1, static_cast<int>(std::lround(size.x() / texel))),
                std::max(1, static_cast<int>(std::lround(size.y() / texel))));
    const int stride = strideFor(terrain, texel);
    const Window window = nodesAround(terrain, box, stride);
    std::vector<Eigen::Array4f> shares;
    shares.reserve(window.size());
    window.each([&](int column, int row) {
        shares.emplace_back(spotAt(terrain, column * stride, row * stride).shares.data());
    });

    const GroundPalette palette(terrain, assets);
    std::array<const Image*, kGroundLayers> mips{};
    for (std::size_t i = 0; i < kGroundLayers; ++i) {
        const Texture& texture = *palette.textures[i];
        mips[i] =
            &texture.mip(static_cast<int>(std::lround(std::log2(texel * texture.image().width / texture.width()))));
    }
    const Vector3 corner = lifted(terrain.pointOf(window.west * stride, window.south * stride), 0);
    const double spacing = toUnits(terrain.cell) * stride;
    Window{0, 0, image.width - 1, image.height - 1}.each([&](int column, int row) {
        const double x = toUnits(box.min.x) + (column + 0.5) * size.x() / image.width;
        const double y = toUnits(box.max.y) - (row + 0.5) * size.y() / image.height;
        const Eigen::Array4f here =
            Between(shares, window, (x - corner.x()) / spacing, (y - corner.y()) / spacing).value();
        Shade colour = Shade::Zero();
        for (int i = 0; i < here.size(); ++i) {
            if (here[i] > 0)
                colour +=
                    shadeOf(mips[i]->sample(x / palette.textures[i]->width(), -y / palette.textures[i]->height())) *
                    here[i];
        }
        image.at(column, row) = colourOf(colour);
    });
    return image;
}

Relief::Relief(const Terrain& terrain, const Assets& assets, const PlanView& view, const FloorStyle& style,
               const Canvas& canvas, const Box& box)
    : view_(view) {
    constexpr double kPixelsToANode = 2;
    const int stride = strideFor(terrain, kPixelsToANode / view.pixelsPerUnit);
    const Box seen =
        Box::of(pointAt(view.x(canvas.left), view.y(canvas.bottom)), pointAt(view.x(canvas.right), view.y(canvas.top)));
    window_ = nodesAround(terrain, box, stride).within(nodesAround(terrain, seen, stride));
    window_.add(window_.west, window_.south);
    window_.add(window_.west + 1, window_.south + 1);
    spacing_ = toUnits(terrain.cell) * stride;
    west_ = toUnits(terrain.origin.x) + window_.west * spacing_;
    south_ = toUnits(terrain.origin.y) + window_.south * spacing_;

    const GroundPalette palette(terrain, assets);
    const Eigen::Vector3f toLight = Eigen::Vector3f(-1, 1, 1.2F).normalized();
    // Less washed out than a floor, or the hills would not show.
    const float fade = style.fade * 0.45F;
    nodes_.reserve(window_.size());
    window_.each([&](int column, int row) {
        const GroundSpot spot = spotAt(terrain, column * stride, row * stride);
        const Shade own = style.mode == FloorStyle::Mode::Textures ? palette.meanOf(spot.shares)
                                                                   : shadeOf(style.colourAt(spot.height));
        // The slope between the nodes, since that at one sample would make a grain of what is too small to see.
        const auto rise = [&](int east, int north) {
            return static_cast<float>((terrain.height((column + east) * stride, (row + north) * stride) -
                                       terrain.height((column - east) * stride, (row - north) * stride)) /
                                      (2 * spacing_));
        };
        const float light =
            0.25F + 1.05F * std::max(0.0F, Eigen::Vector3f(-rise(1, 0), -rise(0, 1), 1).normalized().dot(toLight));
        const Shade colour = ((own * (1 - fade) + shadeOf(style.wash) * fade) * light).min(1.0F) * 255;
        nodes_.emplace_back(colour[0], colour[1], colour[2], spot.height);
    });
}

double Relief::contourInterval(double pixelsPerUnit) {
    return std::exp2(std::max(3.0, std::ceil(std::log2(5 / pixelsPerUnit))));
}

void Relief::paint(Colour* pixels, int column, int row, int count) const {
    const double y = (view_.y(row + 0.5) - south_) / spacing_;
    const double x = (view_.x(column + 0.5) - west_) / spacing_;
    const double step = 1 / (view_.pixelsPerUnit * spacing_);
    const auto perContour = static_cast<float>(1 / contourInterval(view_.pixelsPerUnit));
    for (int i = 0; i < count; ++i) {
        const Between place(nodes_, window_, x + step * i, y);
        const Node west = place.onWest();
        const Node across = place.onEast() - west;
        const Node node = west + across * place.east;
        const float northwards = (place.north[0][3] - place.south[0][3]) * (1 - place.east) +
                                 (place.north[1][3] - place.south[1][3]) * place.east;
        const float contoursToAPixel =
            std::sqrt(across[3] * across[3] + northwards * northwards) * static_cast<float>(step) * perContour;
        const float contour = node[3] * perContour;
        const auto nearest = static_cast<int>(contour + (contour < 0 ? -0.5F : 0.5F));
        const float miss = std::abs(contour - static_cast<float>(nearest));
        // Ground that is level at a contour's very height has no line.
        const float line = miss < contoursToAPixel && contoursToAPixel > 1e-4F ? 1 - miss / contoursToAPixel : 0;
        const Eigen::Array4i bytes =
            (node * (1 - line * (nearest % 4 == 0 ? 0.42F : 0.2F))).max(0.0F).min(255.0F).cast<int>();
        pixels[i] = rgb(bytes[0], bytes[1], bytes[2]);
    }
}

}  // namespace merlon

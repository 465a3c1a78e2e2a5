#include "core/export/svg/plan_drawing.h"

#include <algorithm>
#include <cmath>

#include "core/assets/colours.h"
#include "core/base/text.h"
#include "core/render/overlay.h"
#include "core/render/pictures.h"

namespace merlon {
namespace {

Colour colourOf(const Wall& wall) {
    if (wall.action.special != 0) return rgb(102, 214, 154);
    return wall.isOpening() && !wall.closed ? rgb(150, 160, 176) : rgb(242, 244, 248);
}
double widthOf(const Wall& wall) { return wall.isOpening() && !wall.closed ? 0.7 : 1.4; }

/// Calls `visit(column, row, radius, colour)` for each object that has no model.
template <class Visit>
void eachDot(const Scene& scene, const PlanView& view, const Visit& visit) {
    for (const auto& [id, prop] : scene.props().all()) {
        const Object& object = scene.topology().level().objects[id];
        const ThingType& type = scene.assets()->definitions.thing(object.thingType());
        const double radius = std::max(1.5, (object.thing ? type.radius : 8) * 0.7 * view.pixelsPerUnit);
        if (!prop.hasModel())
            visit(view.column(prop.pose.position.x()), view.row(prop.pose.position.y()), radius,
                  object.thing ? type.colour : prop.tint);
    }
}

/// Paints, with a soft edge, what is within `radius` pixels of the line between two places.
void stroke(Image& image, const Eigen::Vector2d& from, const Eigen::Vector2d& to, double radius, Colour colour) {
    const Eigen::Vector2d along = to - from;
    const double reach = radius + 1;
    const auto within = [](double place, int size) { return static_cast<int>(std::clamp(place, 0.0, size - 1.0)); };
    const int lastRow = within(std::max(from.y(), to.y()) + reach, image.height);
    for (int row = within(std::min(from.y(), to.y()) - reach, image.height); row <= lastRow; ++row) {
        const auto columnAt = [&](double y, double ifLevel) {
            return from.x() + along.x() * (along.y() == 0 ? ifLevel : std::clamp((y - from.y()) / along.y(), 0.0, 1.0));
        };
        const double above = columnAt(row + 0.5 - reach, 0);
        const double below = columnAt(row + 0.5 + reach, 1);
        const int last = within(std::max(above, below) + reach, image.width);
        for (int column = within(std::min(above, below) - reach, image.width); column <= last; ++column) {
            const Eigen::Vector2d offset = Eigen::Vector2d(column + 0.5, row + 0.5) - from;
            const double share = from == to ? 0 : std::clamp(offset.dot(along) / along.squaredNorm(), 0.0, 1.0);
            const double cover = std::clamp(radius + 0.5 - (offset - share * along).norm(), 0.0, 1.0);
            Colour& pixel = image.at(column, row);
            const auto mixed = [&](auto channel) {
                return static_cast<unsigned>(std::lround(std::lerp(channel(pixel), channel(colour), cover)));
            };
            pixel = rgb(mixed(redOf), mixed(greenOf), mixed(blueOf));
        }
    }
}

}  // namespace

PlanView fittedView(const Scene& scene, int width, int height) {
    Box box = scene.topology().level().bounds();
    box.add(scene.bounds().plan());
    box = (box.empty() ? Box::around({}, 0) : box).grown(8 * kUnit);
    const double zoom =
        0.96 * std::min(width / toUnits(box.max.x - box.min.x), height / toUnits(box.max.y - box.min.y));
    return {toUnits(box.centre().x) - width / zoom / 2, toUnits(box.centre().y) + height / zoom / 2, zoom};
}

Image planImage(const Scene& scene, int width, int height) {
    const PlanView view = fittedView(scene, width, height);
    const Level& level = scene.topology().level();
    Image image(width, height, kVoidColour);
    image.stamp(pictureFromAbove(scene, view, width, height), 0, 0);
    const auto at = [&](Point point) {
        return Eigen::Vector2d(view.column(toUnits(point.x)), view.row(toUnits(point.y)));
    };
    for (const auto& [id, wall] : level.walls)
        stroke(image, at(level.segment(id).from), at(level.segment(id).to), widthOf(wall) / 2, colourOf(wall));
    eachDot(scene, view, [&](double column, double row, double radius, Colour colour) {
        stroke(image, {column, row}, {column, row}, radius, colour);
    });
    return image;
}

std::string planSvg(const Scene& scene, int width, int height) {
    const PlanView view = fittedView(scene, width, height);
    const Level& level = scene.topology().level();
    const auto number = [](double value) { return numberText(std::round(value * 100) / 100); };
    const auto at = [&](Point point) {
        return number(view.column(toUnits(point.x))) + " " + number(view.row(toUnits(point.y)));
    };
    const auto loop = [&](const std::vector<Point>& points) {
        std::string path;
        for (const Point point : points) path += (path.empty() ? "M" : "L") + at(point);
        return path + "Z";
    };
    const auto meanOf = [](const Texture& texture) { return colourText(texture.mip(16).at(0, 0)); };
    std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" + number(width) + R"(" height=")" +
                      number(height) + R"(" viewBox="0 0 )" + number(width) + " " + number(height) + "\">\n" +
                      R"(<rect width="100%" height="100%" fill=")" + colourText(kVoidColour) + "\"/>\n";
    const auto path = [&](const std::string& data, const std::string& style) {
        svg += "<path d=\"" + data + "\" " + style + "/>\n";
    };
    for (const auto& [id, face] : scene.topology().faces()) {
        for (const Area& area : face->areas) {
            std::string data;
            for (const RingPtr& ring : area.rings) data += loop(ring->points);
            path(data,
                 "fill=\"" +
                     meanOf(scene.assets()->textures.get(level.sectors[area.sector].floor.texture, TextureUse::Flat)) +
                     '"');
        }
    }
    for (const auto& [id, prop] : scene.props().all()) {
        if (!prop.hasModel()) continue;
        std::vector<Point> corners;
        for (const int corner : {0, 1, 3, 2})
            corners.push_back(planPoint(prop.pose.toWorld(cornerOf(prop.mesh->bounds, corner))));
        const Texture* texture = prop.mesh->parts[0].shown;
        path(loop(corners), "fill=\"" + (texture ? meanOf(*texture) : colourText(prop.mesh->vertices[0].colour)) +
                                R"(" fill-opacity="0.8" stroke="#000" stroke-width="0.5")");
    }
    for (const auto& [id, wall] : level.walls) {
        path("M" + at(level.segment(id).from) + "L" + at(level.segment(id).to),
             "stroke=\"" + colourText(colourOf(wall)) + "\" stroke-width=\"" + number(widthOf(wall)) + '"');
    }
    eachDot(scene, view, [&](double column, double row, double radius, Colour colour) {
        svg += "<circle cx=\"" + number(column) + "\" cy=\"" + number(row) + "\" r=\"" + number(radius) + "\" fill=\"" +
               colourText(colour) + "\"/>\n";
    });
    return svg + "</svg>\n";
}

}  // namespace merlon

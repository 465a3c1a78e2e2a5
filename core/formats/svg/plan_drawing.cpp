#include "core/formats/svg/plan_drawing.h"

#include <QImage>
#include <QPainter>

#include "core/base/text.h"
#include "core/scene/overlay.h"
#include "core/scene/pictures.h"

namespace merlon {
namespace {

Colour colourOf(const Wall& wall) {
    return wall.action.special != 0 ? rgb(102, 214, 154) : wall.isOpening() ? rgb(150, 160, 176) : rgb(242, 244, 248);
}
double widthOf(const Wall& wall) { return wall.isOpening() ? 0.7 : 1.4; }

/// Calls `visit(column, row, radius, colour)` for each object that has no model.
template <class Visit>
void eachDot(const Scene& scene, const PlanView& view, const Visit& visit) {
    for (const auto& [id, prop] : scene.props().all()) {
        const Object& object = scene.topology().level().objects[id];
        const ThingType& type = scene.assets()->definitions.thing(object.thing.type);
        const double radius = std::max(1.5, (object.isThing ? type.radius : 8) * 0.7 * view.pixelsPerUnit);
        if (!prop.hasModel())
            visit(view.column(prop.pose.position.x()), view.row(prop.pose.position.y()), radius,
                  object.isThing ? type.colour : prop.tint);
    }
}

std::string hex(Colour colour) { return QColor(colour).name().toStdString(); }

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
    QImage canvas(reinterpret_cast<uchar*>(image.pixels.data()), width, height, QImage::Format_RGB32);
    QPainter painter(&canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto at = [&](Point point) { return QPointF(view.column(toUnits(point.x)), view.row(toUnits(point.y))); };
    for (const auto& [id, wall] : level.walls) {
        painter.setPen(QPen(QColor(colourOf(wall)), widthOf(wall)));
        painter.drawLine(at(level.segment(id).from), at(level.segment(id).to));
    }
    painter.setPen(Qt::NoPen);
    eachDot(scene, view, [&](double column, double row, double radius, Colour colour) {
        painter.setBrush(QColor(colour));
        painter.drawEllipse(QPointF(column, row), radius, radius);
    });
    painter.end();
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
    const auto meanOf = [](const Texture& texture) { return hex(texture.mip(16).at(0, 0)); };
    std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" + number(width) + R"(" height=")" +
                      number(height) + R"(" viewBox="0 0 )" + number(width) + " " + number(height) + "\">\n" +
                      R"(<rect width="100%" height="100%" fill=")" + hex(kVoidColour) + "\"/>\n";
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
        path(loop(corners), "fill=\"" + (texture ? meanOf(*texture) : hex(prop.mesh->vertices[0].colour)) +
                                R"(" fill-opacity="0.8" stroke="#000" stroke-width="0.5")");
    }
    for (const auto& [id, wall] : level.walls) {
        path("M" + at(level.segment(id).from) + "L" + at(level.segment(id).to),
             "stroke=\"" + hex(colourOf(wall)) + "\" stroke-width=\"" + number(widthOf(wall)) + '"');
    }
    eachDot(scene, view, [&](double column, double row, double radius, Colour colour) {
        svg += "<circle cx=\"" + number(column) + "\" cy=\"" + number(row) + "\" r=\"" + number(radius) + "\" fill=\"" +
               hex(colour) + "\"/>\n";
    });
    return svg + "</svg>\n";
}

}  // namespace merlon

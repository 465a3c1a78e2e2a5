#include "tests/bench/editor/levels.h"

#include <cmath>
#include <numbers>
#include <random>

namespace merlon {

Level repeated(const Level& one, int copies) {
    Level level;
    level.settings = one.settings;
    level.origin = one.origin;
    const Point span = rounded(one.bounds().max - one.bounds().min, 64 * kUnit) + pointAt(256, 256);
    const int columns = static_cast<int>(std::ceil(std::sqrt(copies)));
    for (int copy = 0; copy < copies; ++copy) {
        const Point shift{span.x * (copy % columns), span.y * (copy / columns)};
        const auto renumbered = [copy]<class IdType>(IdType id, const auto& table) {
            return id ? IdType(id.value + copy * table.nextId().value) : id;
        };
        const auto retagged = [copy](int tag) { return tag == 0 ? 0 : tag + 1000 * copy; };
        for (const auto& [id, vertex] : one.vertices)
            level.vertices.put(renumbered(id, one.vertices), {vertex.at + shift, vertex.fromNodes});
        for (const auto& [id, record] : one.sectors) {
            Sector sector = record;
            sector.tag = retagged(sector.tag);
            level.sectors.put(renumbered(id, one.sectors), sector);
        }
        for (const auto& [id, record] : one.sides) {
            Side side = record;
            side.sector = renumbered(side.sector, one.sectors);
            level.sides.put(renumbered(id, one.sides), side);
        }
        for (const auto& [id, wall] : one.walls) {
            level.walls.put(renumbered(id, one.walls), {renumbered(wall.from, one.vertices),
                                                        renumbered(wall.to, one.vertices),
                                                        renumbered(wall.front, one.sides),
                                                        renumbered(wall.back, one.sides),
                                                        wall.flags,
                                                        retagged(wall.tag),
                                                        {wall.action.special, wall.action.args}});
        }
        for (const auto& [id, record] : one.objects) {
            Object object = record;
            object.at = object.at + shift;
            if (object.thingType() != kPlayerStart || copy == copies / 2) level.objects.add(object);
        }
    }
    return level;
}

Level oneFace(const std::string& shape, int vertices) {
    Level level;
    const SectorId sector = level.sectors.add(level.defaultSector());
    const auto addRing = [&](const std::vector<Point>& points) {
        const std::uint32_t first = level.vertices.nextId().value;
        for (std::uint32_t i = 0; i < points.size(); ++i) {
            level.walls.add({level.vertices.add({points[i]}),
                             VertexId(first + (i + 1) % points.size()),
                             level.sides.add({.sector = sector, .middle = level.settings->wallTexture}),
                             {},
                             kBlocking});
        }
    };
    const auto polar = [](double angle, double radius) {
        return pointAt(std::round(radius * std::cos(angle)), std::round(radius * std::sin(angle)));
    };
    std::vector<Point> outline;
    std::mt19937 dice(1);
    if (shape == "spiral") {
        // Out along one wall and back along the other, in steps of 32 units.
        std::vector<Point> inner;
        for (double angle = 20; std::ssize(outline) < vertices / 2; angle += 32 / (16 * angle)) {
            outline.push_back(polar(-angle, 16 * angle + 48));
            inner.push_back(polar(-angle, 16 * angle));
        }
        outline.insert(outline.end(), inner.rbegin(), inner.rend());
    } else if (shape == "holes") {
        const int side = static_cast<int>(std::ceil(std::sqrt(vertices / 10)));
        outline = {pointAt(0, 0), pointAt(0, 128 * side + 128), pointAt(128 * side + 128, 128 * side + 128),
                   pointAt(128 * side + 128, 0)};
        for (int hole = 0; hole < vertices / 10; ++hole) {
            const int row = hole / side;
            const Point centre = pointAt(128 + 128 * (hole % side) + dice() % 32, 128 + 128 * row + dice() % 32);
            std::vector<Point> ring;
            for (int i = 0; i < 10; ++i) ring.push_back(centre + polar(i * std::numbers::pi / 5, 32));
            addRing(ring);
        }
    } else {
        outline = {pointAt(2 * vertices, -64), pointAt(0, -64)};
        for (int x = 0; x < 2 * vertices; x += 8) {
            const double tip = 64 + dice() % 512;
            outline.insert(outline.end(), {pointAt(x, 0), pointAt(x, tip), pointAt(x + 4, tip), pointAt(x + 4, 0)});
        }
        for (Point& point : outline) point = shape == "rake" ? Point{point.y, -point.x} : point;
    }
    addRing(outline);
    return level;
}

}  // namespace merlon

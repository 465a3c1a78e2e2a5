#include "core/render/debug_draw.h"

#include <numbers>

namespace merlon {

std::vector<Vector3> ringAbout(const Vector3& centre, const Vector3& axis, double radius, int count) {
    const Vector3 arm =
        crossed(axis, std::abs(axis.normalized().z()) < 0.9 ? Vector3::UnitZ() : Vector3::UnitX()).normalized() *
        radius;
    std::vector<Vector3> points;
    for (int i = 0; i < count; ++i) points.emplace_back(centre + rotationAbout(axis, 360.0 * i / count) * arm);
    return points;
}

void DebugDraw::line(const Vector3& from, const Vector3& to, const Style& style) {
    elements_.push_back({floatsOf(from), floatsOf(to), std::nullopt, style});
}

void DebugDraw::polygon(const std::vector<Vector3>& corners, const Style& style) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (!style.solid) line(corners[i], corners[(i + 1) % corners.size()], style);
        if (style.solid && i > 1)
            elements_.push_back({floatsOf(corners[0]), floatsOf(corners[i - 1]), floatsOf(corners[i]), style});
    }
}

void DebugDraw::ray(const Ray& ray, double distance, const Style& style) {
    const Vector3 tip = ray.at(distance);
    const double head = std::min(0.2 * distance, 64 / ray.direction.norm());
    line(ray.origin, ray.at(distance - head), style);
    const std::vector<Vector3> rim =
        ringAbout(ray.at(distance - head), ray.direction, 0.35 * head * ray.direction.norm(), 8);
    for (std::size_t i = 0; i < rim.size(); ++i) polygon({tip, rim[i], rim[(i + 1) % rim.size()]}, style);
}

void DebugDraw::point(const Vector3& at, double size, const Style& style) {
    if (style.solid)
        return box({at, Matrix3::Identity(), Vector3::Constant(size / 2)}, {{-1, -1, -1}, {1, 1, 1}}, style);
    for (int axis = 0; axis < 3; ++axis)
        line(at - Vector3::Unit(axis) * size / 2, at + Vector3::Unit(axis) * size / 2, style);
}

void DebugDraw::plane(const Pose& pose, const Style& style) {
    const auto at = [&](double x, double y) { return pose.toWorld(Vector3(x, y, 0)); };
    polygon({at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}, style);
    if (!style.solid) ray({pose.position, pose.rotation.col(2)}, pose.scale.x() / 4, style);
}

void DebugDraw::grid(const Pose& pose, int cells, const Style& style) {
    for (int i = 0; i <= cells; ++i) {
        const double place = 2.0 * i / cells - 1;
        line(pose.toWorld(Vector3(place, -1, 0)), pose.toWorld(Vector3(place, 1, 0)), style);
        line(pose.toWorld(Vector3(-1, place, 0)), pose.toWorld(Vector3(1, place, 0)), style);
    }
}

void DebugDraw::box(const Pose& pose, const Bounds& bounds, const Style& style) {
    const auto at = [&](int corner) { return pose.toWorld(cornerOf(bounds, corner)); };
    for (const auto& [along, a, b] : {std::array{1, 2, 4}, {2, 4, 1}, {4, 1, 2}}) {
        for (const int start : {0, a, a | b, b}) {
            if (!style.solid) line(at(start), at(start | along), style);
        }
        for (const int side : {0, along}) {
            if (style.solid) polygon({at(side), at(side | a), at(side | a | b), at(side | b)}, style);
        }
    }
}

void DebugDraw::circle(const Vector3& centre, const Vector3& axis, double radius, const Style& style) {
    polygon(ringAbout(centre, axis, radius), style);
}

void DebugDraw::sphere(const Vector3& centre, double radius, const Style& style) {
    for (int axis = 0; axis < 3 && !style.solid; ++axis) circle(centre, Vector3::Unit(axis), radius, style);
    constexpr int kBands = 8;
    const auto at = [&](int round, int band) {
        return Vector3(centre + rotationOf({180.0 * round / kBands, 180.0 * band / kBands - 90}).col(0) * radius);
    };
    for (int band = 0; band < kBands && style.solid; ++band) {
        for (int round = 0; round < 2 * kBands; ++round)
            polygon({at(round, band), at(round + 1, band), at(round + 1, band + 1), at(round, band + 1)}, style);
    }
}

void DebugDraw::axes(const Pose& pose, double length, Style style) {
    for (int axis = 0; axis < 3; ++axis) {
        style.colour = kAxisColours.at(axis);
        ray({pose.position, pose.rotation.col(axis)}, length, style);
    }
}

void DebugDraw::gimbal(const Pose& pose, double radius, Style style) {
    for (int axis = 0; axis < 3; ++axis) {
        style.colour = kAxisColours.at(axis);
        circle(pose.position, pose.rotation.col(axis), radius, style);
    }
}

void DebugDraw::advance(double seconds) {
    std::erase_if(elements_, [&](const Element& element) {
        return element.style.seconds > 0 && element.style.seconds <= seconds;
    });
    for (Element& element : elements_) element.style.seconds = std::max(0.0, element.style.seconds - seconds);
}

std::optional<double> DebugDraw::nextExpiry() const {
    std::optional<double> soonest;
    for (const Element& element : elements_) {
        if (element.style.seconds > 0)
            soonest = std::min(soonest.value_or(element.style.seconds), element.style.seconds);
    }
    return soonest;
}

}  // namespace merlon

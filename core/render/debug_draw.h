#pragma once

#include <vector>

#include "core/assets/image.h"
#include "core/geometry/pose.h"

namespace merlon {

/// Lines and shapes in space, for gizmos, ranges, bounds and anything worth seeing while working on Merlon.
/// It holds plain lines and triangles, which each window paints in its own way.
class DebugDraw {
public:
    struct Style {
        Colour colour = rgb(255, 255, 255);
        /// Filled rather than in outline.
        bool solid = false;
        /// Of its lines, in pixels.
        float width = 1.5;
        /// In front of everything, rather than faint where the level hides it.
        bool onTop = false;
        /// How long `advance` leaves it; 0 for ever.
        double seconds = 0;

        bool operator==(const Style&) const = default;
    };

    /// A line, or with a third corner a triangle.
    struct Element {
        Float3 from;
        Float3 to;
        std::optional<Float3> third;
        Style style;

        bool operator==(const Element&) const = default;
    };

    void line(const Vector3& from, const Vector3& to, const Style& style);
    void triangle(const Vector3& a, const Vector3& b, const Vector3& c, Colour colour) {
        elements_.push_back({floatsOf(a), floatsOf(b), floatsOf(c), {.colour = colour, .solid = true}});
    }
    /// An arrow that far along it.
    void ray(const Ray& ray, double distance, const Style& style);
    void point(const Vector3& at, double size, const Style& style);
    /// A square of the pose's x and y that reaches 1 from its origin, and in outline its normal too.
    void plane(const Pose& pose, const Style& style);
    /// That square, in so many cells each way.
    void grid(const Pose& pose, int cells, const Style& style);
    void box(const Pose& pose, const Bounds& bounds, const Style& style);
    void circle(const Vector3& centre, const Vector3& axis, double radius, const Style& style);
    void sphere(const Vector3& centre, double radius, const Style& style);
    /// An arrow along, or a ring about, each of the pose's axes, in `kAxisColours`.
    void axes(const Pose& pose, double length, Style style);
    void gimbal(const Pose& pose, double radius, Style style);

    static constexpr std::array kAxisColours{rgb(238, 82, 82), rgb(112, 204, 72), rgb(76, 142, 250)};

    [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }
    void add(const DebugDraw& more) { elements_.insert(elements_.end(), more.elements_.begin(), more.elements_.end()); }
    /// Lets that much time pass, and removes what has had its own.
    void advance(double seconds);
    /// How long until something is to be removed; nothing when nothing is timed.
    [[nodiscard]] std::optional<double> nextExpiry() const;
    bool operator==(const DebugDraw&) const = default;

private:
    void polygon(const std::vector<Vector3>& corners, const Style& style);

    std::vector<Element> elements_;
};

/// Points round a circle.
[[nodiscard]] std::vector<Vector3> ringAbout(const Vector3& centre, const Vector3& axis, double radius, int count = 48);

}  // namespace merlon

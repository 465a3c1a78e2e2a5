#pragma once

#include "core/geometry/ray.h"
#include "core/scene/mesh.h"

namespace merlon {

/// A perspective view. Screen places are given from -1 to 1, rightwards and upwards.
struct Camera {
    /// Across the longer side of the picture, as in Doom.
    static constexpr double kFieldOfView = 90;
    static constexpr double kNear = 2;
    /// A Doom player's, above the floor.
    static constexpr double kEyeHeight = 41;

    Vector3 position{0, -256, 256};
    /// Degrees anticlockwise from east.
    double yaw = 90;
    /// Degrees above the horizon, from -90 to 90.
    double pitch = -45;
    /// The picture's width over its height.
    double aspect = 4.0 / 3;

    [[nodiscard]] Vector3 forward() const;
    [[nodiscard]] Vector3 right() const;
    [[nodiscard]] Vector3 up() const;
    /// Half the picture's width and height, one unit in front of the eye.
    [[nodiscard]] double halfWidth() const;
    [[nodiscard]] double halfHeight() const { return halfWidth() / aspect; }

    /// Distances along it are depths in front of the camera.
    [[nodiscard]] Ray rayThrough(double x, double y) const;
    /// From map space to OpenGL's clip space, with the far plane at infinity.
    [[nodiscard]] Eigen::Matrix4d viewProjection() const;
    /// False only when nothing in the bounds can be seen.
    [[nodiscard]] bool maySee(const Bounds& bounds) const;

    void turn(double left, double upwards);
    /// Turns likewise, but swings around the pivot so that it stays where it is in the picture.
    void orbit(const Vector3& pivot, double left, double upwards);
    /// Keeps its direction, and moves to where the bounds fill the picture.
    void frame(const Bounds& bounds);

    bool operator==(const Camera&) const = default;
};

/// A camera's `maySee`, for asking many times.
class Frustum {
public:
    explicit Frustum(const Camera& camera);
    [[nodiscard]] bool maySee(const Bounds& bounds) const;

private:
    Vector3 eye_;
    std::array<Vector3, 4> inwards_;
};

}  // namespace merlon

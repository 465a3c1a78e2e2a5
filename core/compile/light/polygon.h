#pragma once

#include <Eigen/Geometry>

#include "core/compile/light/settings.h"

namespace merlon::bake {

using Vec2 = Eigen::Vector2f;

/// The part of a triangle that is in some box.
struct Piece {
    float area = 0;
    Vec2 middle = Vec2::Zero();
    Eigen::AlignedBox2f box;
};

/// A triangle of the world, laid flat on a grid of unit cells.
class Triangle {
public:
    template <class Flatten>
    Triangle(const std::array<Vec, 3>& corners, const Flatten& flatten)
        : world_(corners), flat_{flatten(corners[0]), flatten(corners[1]), flatten(corners[2])} {}

    [[nodiscard]] Eigen::AlignedBox2f box() const {
        return {flat_[0].cwiseMin(flat_[1]).cwiseMin(flat_[2]), flat_[0].cwiseMax(flat_[1]).cwiseMax(flat_[2])};
    }
    /// The cells that it may touch, with both ends.
    [[nodiscard]] Eigen::AlignedBox2i cells() const;
    [[nodiscard]] Piece within(const Eigen::AlignedBox2f& box) const;
    /// In its plane, within it or not.
    [[nodiscard]] Vec pointAt(const Vec2& flat) const;

    /// Calls `visit(x, y, piece)` for each of those cells that it has some area in.
    template <class Visit>
    void eachCell(const Eigen::AlignedBox2i& among, const Visit& visit) const {
        for (int y = among.min().y(); y <= among.max().y(); ++y) {
            const auto [first, last] = spanIn(y, among);
            for (int x = first; x <= last; ++x) {
                const Vec2 corner = Eigen::Vector2i(x, y).cast<float>();
                if (const Piece piece = within({corner, corner + Vec2::Ones()}); piece.area > 0) visit(x, y, piece);
            }
        }
    }

private:
    /// The first and the last of those cells that it may touch in one row.
    [[nodiscard]] std::pair<int, int> spanIn(int row, const Eigen::AlignedBox2i& among) const;

    std::array<Vec, 3> world_;
    std::array<Vec2, 3> flat_;
};

}  // namespace merlon::bake

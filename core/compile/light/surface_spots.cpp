// A texel's own place may be inside a wall, or beyond one. So each piece of surface that shows the texel, its anchor,
// walks towards it and stops at any wall; where the anchors end up is where its light is found.
#include "core/compile/light/spots.h"

namespace merlon::bake {
namespace {

/// Rays start this far off a surface, and off any wall that they have been stopped by.
constexpr float kClearance = 0.25F;

class SpotLayer {
public:
    SpotLayer(const Tile& tile, int step, const Occluders& occluders, const Topology& topology)
        : chart_(*tile.chart),
          occluders_(occluders),
          topology_(topology),
          spacing_(chart_.lattice.spacing * static_cast<float>(step)),
          corner_(Eigen::Vector2i(tile.place[0], tile.place[1]) * (Lattice::kTileCells / step)),
          window_{tile.window.left / step, tile.window.top / step, (tile.window.right + step - 1) / step,
                  (tile.window.bottom + step - 1) / step},
          cells_(static_cast<std::size_t>(window_.width() + 1) * (window_.height() + 1)) {
        const Eigen::AlignedBox2i near(corner_ + Eigen::Vector2i(window_.left - 1, window_.top - 1),
                                       corner_ + Eigen::Vector2i(window_.right, window_.bottom));
        for (const Tile::Facet& facet : tile.facets) {
            const Triangle triangle = flattened(facet, chart_.lattice, static_cast<float>(step));
            triangle.eachCell(triangle.cells().intersection(near), [&](int x, int y, const Piece& piece) {
                Cell& cell = cellAt(x - corner_.x(), y - corner_.y());
                cell.area += piece.area;
                if (cell.pieces.size() < kMostPieces) cell.pieces.push_back({facet, piece.middle});
            });
        }
    }

    Spots run() && {
        for (int y = window_.top; y <= window_.bottom; ++y) {
            for (int x = window_.left; x <= window_.right; ++x) addTexel(x, y);
        }
        return {window_, std::move(spots_)};
    }

private:
    static constexpr std::size_t kMostPieces = 6;

    struct Cell {
        float area = 0;
        std::vector<std::pair<Tile::Facet, Vec2>> pieces;
    };
    struct Anchor {
        Vec start;
        /// As near to the texel as it has come.
        Vec end;
        bool hasArrived;
    };

    Cell& cellAt(int x, int y) {
        return cells_[static_cast<std::size_t>(y - window_.top + 1) * (window_.width() + 1) + x - window_.left + 1];
    }

    /// A little off the surface, or its plane, at that place on the lattice.
    [[nodiscard]] Vec pointOn(const Tile::Facet& facet, const Vec2& at) const {
        const Sheet::Look& look = facet.sheet->look;
        const Vec normal = vecOf(look.normal);
        const Vec corner = facet.sheet->corner(facet.triangle, 0);
        const Vec2 units = at * spacing_;
        if (chart_.key.kind == ChartKey::Kind::Wall)
            return Vec(-normal.y() * units.x(), normal.x() * units.x(), units.y()) +
                   normal * (normal.dot(corner) + kClearance);
        const float lift = chart_.lattice.isCube ? look.probeHeight : 0;
        if (!look.ground) {
            const float height = corner.z() - normal.head<2>().dot(units - corner.head<2>()) / normal.z();
            return Vec(units.x(), units.y(), height + lift) + normal * kClearance;
        }
        // Terrain is not flat between two texels, so rays start higher there.
        const double height = heightAt(*topology_.groundOf(look.ground), pointAt(units.x(), units.y())) +
                              topology_.level().sectors[look.ground].floor.height;
        return {units.x(), units.y(), static_cast<float>(height) + std::max(lift, chart_.lattice.spacing / 8)};
    }

    [[nodiscard]] std::optional<Occluders::Met> wallBetween(const Vec& from, const Vec& to) const {
        const float distance = (to - from).norm();
        Shutters unused;
        return occluders_.first({from, (to - from) / distance, distance, purpose_}, unused);
    }

    /// Slides along the walls that it meets, so that where it ends does not depend on where it began.
    [[nodiscard]] Anchor walked(const Vec& start, const Vec& texel) const {
        Vec goal = texel;
        for (int slide = 0;; ++slide) {
            const std::optional<Occluders::Met> wall = wallBetween(start, goal);
            if (!wall) return {start, goal, slide == 0};
            const Vec stop = start + (goal - start).normalized() * wall->distance;
            if (slide == 2) return {start, (start + stop) / 2, /*hasArrived=*/false};
            goal += wall->normal * (wall->normal.dot(stop - goal) + kClearance);
        }
    }

    [[nodiscard]] bool areJoined(const Anchor& one, const Anchor& other) const {
        return !wallBetween(one.start, other.start) && !wallBetween(other.start, one.start);
    }

    /// One for each stretch of surface that the walls part from the others.
    [[nodiscard]] std::vector<Vec> placesOf(const Vec& texel) {
        std::ranges::stable_sort(anchors_, {},
                                 [&](const Anchor& anchor) { return (anchor.end - texel).squaredNorm(); });
        // From inside a slab or a wall, nothing is in the way out.
        const bool isBuried = std::ranges::none_of(anchors_,
                                                   [&](const Anchor& anchor) {
                                                       return !anchor.hasArrived && wallBetween(texel, anchor.start);
                                                   }) &&
                              std::ranges::none_of(anchors_, [&](const Anchor& one) {
                                  return one.hasArrived && std::ranges::any_of(anchors_, [&](const Anchor& other) {
                                             return !other.hasArrived && areJoined(one, other);
                                         });
                              });
        if (isBuried) std::erase_if(anchors_, [](const Anchor& anchor) { return anchor.hasArrived; });
        std::vector<Vec> places;
        for (auto anchor = anchors_.begin(); anchor != anchors_.end(); ++anchor) {
            const auto isSame = [&](const Anchor& earlier) {
                return (earlier.end - anchor->end).squaredNorm() < 0.01F || areJoined(earlier, *anchor);
            };
            if (std::none_of(anchors_.begin(), anchor, isSame)) places.push_back(anchor->end);
        }
        return places;
    }

    void addTexel(int x, int y) {
        const Vec2 at = (corner_ + Eigen::Vector2i(x, y)).cast<float>();
        const auto cell = [&](int i) -> const Cell& { return cellAt(x - 1 + i % 2, y - 1 + i / 2); };
        const auto cornerward = [&](int i) { return Vec2(i % 2 == 0 ? -1 : 1, i / 2 == 0 ? -1 : 1); };
        const Tile::Facet* facet = nullptr;
        for (int i = 0; i < 4 && !facet; ++i) facet = cell(i).pieces.empty() ? nullptr : &cell(i).pieces[0].first;
        if (!facet) return;
        const Sheet::Look& look = facet->sheet->look;
        purpose_ = look.ground ? Occluders::Purpose::LayoutOnGround : Occluders::Purpose::Layout;
        Spot spot{.position = pointOn(*facet, at),
                  .normal = vecOf(look.normal),
                  .isOutdoors = look.isOutdoors,
                  .ownLight = chart_.lattice.isCube ? 0 : look.ownLight};
        if (look.ground)
            spot.normal =
                vecOf(spotAt(*topology_.groundOf(look.ground), pointAt(spot.position.x(), spot.position.y())).normal);
        anchors_.clear();
        bool hasRoom = true;
        for (int i = 0; i < 4; ++i) {
            // The far corner of a whole cell finds any wall that crosses it.
            const Vec farCorner = pointOn(*facet, at + cornerward(i) * 0.95F);
            if (cell(i).area > 0.999F) {
                anchors_.push_back(walked(farCorner, spot.position));
                continue;
            }
            hasRoom = hasRoom && !wallBetween(spot.position, farCorner);
            for (const auto& [own, middle] : cell(i).pieces)
                anchors_.push_back(walked(pointOn(own, middle), spot.position));
        }
        if (!std::ranges::all_of(anchors_, &Anchor::hasArrived)) {
            for (const Vec& place : placesOf(Vec(spot.position))) {
                spot.position = place;
                add(spot, x, y);
            }
            return;
        }
        if (hasRoom && !chart_.lattice.isCube) {
            const bool isWall = chart_.key.kind == ChartKey::Kind::Wall;
            const Vec& normal = spot.normal;
            spot.across = (isWall ? Vec(-normal.y(), normal.x(), 0) : Vec(1, 0, -normal.x() / normal.z())) * spacing_;
            spot.down = (isWall ? Vec(0, 0, 1) : Vec(0, 1, -normal.y() / normal.z())) * spacing_;
        }
        add(spot, x, y);
    }

    void add(Spot spot, int x, int y) {
        for (int facing = 0; facing < chart_.lattice.facings(); ++facing) {
            spot.texel = window_.indexOf(x, y, facing, chart_.lattice.facings());
            if (chart_.lattice.isCube) spot.normal = facingOf(facing);
            spots_.push_back(spot);
        }
    }

    const Chart& chart_;
    const Occluders& occluders_;
    const Topology& topology_;
    float spacing_;
    /// The tile's, on the lattice.
    Eigen::Vector2i corner_;
    TexelWindow window_;
    std::vector<Cell> cells_;
    Occluders::Purpose purpose_ = Occluders::Purpose::Layout;
    std::vector<Anchor> anchors_;
    std::vector<Spot> spots_;
};

}  // namespace

Spots surfaceSpots(const Tile& tile, int step, const Occluders& occluders, const Topology& topology) {
    return SpotLayer(tile, step, occluders, topology).run();
}

}  // namespace merlon::bake

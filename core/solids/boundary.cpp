#include "core/solids/boundary.h"

#include <Eigen/LU>

namespace merlon {
namespace solids {
namespace {

using Kind = Recipe::Kind;

/// Whether a solid is there just outside a facet's plane, and just inside it.
struct Cover {
    bool front = false;
    bool back = false;
    [[nodiscard]] bool isSurface() const { return front != back; }
    bool operator==(const Cover&) const = default;
};
using Covered = std::vector<std::pair<Facet, Cover>>;

Cover combined(Kind kind, Cover first, Cover second) {
    const auto one = [&](bool a, bool b) {
        return kind == Kind::Union ? a || b : a && b == (kind == Kind::Intersection);
    };
    return {one(first.front, second.front), one(first.back, second.back)};
}

class Carver {
public:
    explicit Carver(std::span<const Recipe> recipes) : recipes_(recipes) {}

    Result<Boundary> run(std::uint32_t solid) && {
        boundary_.paints.emplace_back();
        place(solid, Matrix3::Identity(), Vector3::Zero(), 0);
        if (outOfRange_)
            return Error{"the solid reaches past the limit of 16,384 units from its origin, or is scaled to nothing"};
        for (std::size_t leaf = 0; leaf < parts_.size(); ++leaf) {
            for (const Facet& face : parts_[leaf].faces) keepSurface(face, leaf);
        }
        if (isSpent()) return Error{"the solid is too intricate; give it fewer parts or fewer sides"};
        return std::move(boundary_);
    }

private:
    /// A convex solid where it finally is, or a boolean of two parts. The whole is the last.
    struct Part {
        Kind kind = Kind::Convex;
        std::array<std::size_t, 2> halves{};
        std::size_t parent = 0;
        Bounds bounds;
        std::vector<Facet> faces;
        std::uint32_t paint = 0;
    };

    [[nodiscard]] bool isSpent() const { return work_ > 150'000'000 || boundary_.pieces.size() > 200'000; }

    Part convexPart(const Convex& convex, const Matrix3& axes, const Vector3& shift) {
        Part part;
        std::vector<HalfSpace> planes;
        for (const auto& [point, outward] : convex.faces) {
            const Vector3 at = axes * point + shift;
            const Vector3 normal = (axes.inverse().transpose() * outward).normalized();
            outOfRange_ |= !(at.array().abs() <= kRange).all() || !(std::abs(normal.norm() - 1) < 1e-6);
            if (outOfRange_) return {};
            const HalfSpace plane = pool_.through(at, normal);
            if (std::find(planes.begin(), planes.end(), plane) == planes.end()) planes.push_back(plane);
        }
        for (const HalfSpace& plane : planes) {
            Facet face = Facet::on(plane);
            for (std::size_t i = 0; i < planes.size() && !face.edges.empty() && !isSpent(); ++i) {
                work_ += face.edges.size();
                const auto [in, out] = face.sidesOf(planes[i]);
                if (in && out) face = face.cut(planes[i]);
                if (!in && (out || plane.direction().dot(planes[i].direction()) < 0)) face.edges.clear();
            }
            if (face.edges.empty()) continue;
            part.bounds.add(face.bounds());
            part.faces.push_back(std::move(face));
        }
        for (std::size_t i = 0; i < 3 && !isSpent(); ++i)
            outOfRange_ |= std::max(-part.bounds.low[i], part.bounds.high[i]) > kRange;
        return part;
    }

    std::size_t place(std::uint32_t number, Matrix3 axes, Vector3 shift, std::uint32_t paint) {
        const Recipe* recipe = &recipes_[number];
        for (; recipe->kind == Kind::Moved || recipe->kind == Kind::Painted; recipe = &recipes_[recipe->first]) {
            shift += axes * recipe->shift;
            axes *= recipe->axes;
            // The last coat is the one that shows.
            if (recipe->kind != Kind::Painted || paint != 0) continue;
            paint = boundary_.paints.size();
            boundary_.paints.push_back({recipe->colour, recipe->texture, axes.inverse(), shift});
        }
        if (recipe->kind == Kind::Convex) {
            parts_.emplace_back(convexPart(recipe->convex, axes, shift)).paint = paint;
            return parts_.size() - 1;
        }
        const std::array halves{place(recipe->first, axes, shift, paint), place(recipe->second, axes, shift, paint)};
        Bounds bounds = parts_[halves[0]].bounds;
        if (recipe->kind == Kind::Union && !parts_[halves[1]].bounds.empty()) bounds.add(parts_[halves[1]].bounds);
        for (const std::size_t half : halves) parts_[half].parent = parts_.size();
        parts_.push_back({recipe->kind, halves, 0, bounds});
        return parts_.size() - 1;
    }

    Covered coverByConvex(const Facet& facet, const Part& part) {
        Covered pieces;
        Facet rest = facet;
        Cover cover{.front = true, .back = true};
        for (const Facet& face : part.faces) {
            work_ += rest.edges.size();
            const auto [in, out] = rest.sidesOf(face.plane);
            if (out && !in) return {{facet, {}}};
            if (!in) (facet.plane.direction().dot(face.plane.direction()) > 0 ? cover.front : cover.back) = false;
            if (!out) continue;
            work_ += 8 * rest.edges.size();
            pieces.emplace_back(rest.cut(face.plane.flipped()), Cover());
            rest = rest.cut(face.plane);
        }
        pieces.emplace_back(std::move(rest), cover);
        return pieces;
    }

    /// The facet in pieces, on each of which the part's cover is the same.
    Covered coverBy(const Facet& facet, const Bounds& bounds, const Part& part) {
        work_ += 16;
        if (!areNear(bounds, part.bounds) || isSpent()) return {{facet, {}}};
        if (part.kind == Kind::Convex) return coverByConvex(facet, part);
        Covered first = coverBy(facet, bounds, parts_[part.halves[0]]);
        const Part& other = parts_[part.halves[1]];
        if (part.kind != Kind::Intersection && !areNear(bounds, other.bounds)) return first;
        Covered pieces;
        for (auto& [piece, cover] : first) {
            if (combined(part.kind, cover, {}) == combined(part.kind, cover, {.front = true, .back = true})) {
                pieces.emplace_back(std::move(piece), cover);
                continue;
            }
            for (auto& [bit, second] : coverBy(piece, piece.bounds(), other))
                pieces.emplace_back(std::move(bit), combined(part.kind, cover, second));
        }
        const Cover any = pieces[0].second;
        if (std::all_of(pieces.begin(), pieces.end(), [&](const auto& piece) { return piece.second == any; }))
            return {{facet, any}};
        return pieces;
    }

    /// Follows a face from its own part up to the whole, and keeps what is still surface there.
    void keepSurface(const Facet& face, std::size_t leaf) {
        const Bounds bounds = face.bounds();
        std::vector<Facet> left{face};
        bool reversed = false;
        for (std::size_t own = leaf; own + 1 < parts_.size() && !left.empty() && !isSpent(); own = parts_[own].parent) {
            const Part& whole = parts_[parts_[own].parent];
            const bool isFirst = whole.halves[0] == own;
            const Part& other = parts_[whole.halves[isFirst]];
            const Cover mine{reversed, !reversed};
            const auto stays = [&](Cover theirs) {
                return isFirst ? combined(whole.kind, mine, theirs).isSurface()
                               : !theirs.isSurface() && combined(whole.kind, theirs, mine).isSurface();
            };
            reversed ^= !isFirst && whole.kind == Kind::Difference;
            if (stays({}) && !areNear(bounds, other.bounds)) continue;
            for (const Facet& facet : std::exchange(left, {})) {
                Covered pieces = coverBy(facet, facet.bounds(), other);
                if (std::erase_if(pieces, [&](const auto& piece) { return !stays(piece.second); }) == 0)
                    pieces = {{facet, {}}};
                for (auto& [piece, cover] : pieces) left.push_back(std::move(piece));
            }
        }
        for (Facet& facet : left) boundary_.pieces.push_back({std::move(facet), reversed, parts_[leaf].paint});
    }

    std::span<const Recipe> recipes_;
    PlanePool pool_;
    std::vector<Part> parts_;
    Boundary boundary_;
    std::size_t work_ = 0;
    bool outOfRange_ = false;
};

}  // namespace

Result<Boundary> boundaryOf(std::span<const Recipe> recipes, std::uint32_t solid) { return Carver(recipes).run(solid); }

}  // namespace solids

}  // namespace merlon

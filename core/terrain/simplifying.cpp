#include "core/terrain/simplifying.h"

#include <bit>

#include "core/base/sorted.h"
#include "core/geometry/predicates.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

/// Less than this is lost in the rounding of heights that large.
double noiseFloor(const Terrain& terrain) {
    const auto [low, high] = rangeIn(terrain, terrain.samples.whole());
    return 5e-7 * (std::max({std::abs(low), std::abs(high), 1.0}) + std::abs(terrain.offset));
}

/// Works in the terrain's own columns, rows and samples. An edge is named by the place of its first corner.
class Simplifier {
public:
    Simplifier(const Terrain& terrain, std::span<const Outline> outlines, double error)
        : terrain_(terrain),
          mesh_(fill(outlines)),
          tolerance_(static_cast<float>(std::max(error, noiseFloor(terrain)) / std::abs(terrain.scale))) {
        Box box;
        for (const Point point : mesh_.points) {
            box.add(point);
            const Vector3 place = lifted(point - terrain.origin, 0) / toUnits(terrain.cell);
            corners_.push_back({place.x(), place.y(), (heightAt(terrain, point) - terrain.offset) / terrain.scale});
        }
        constexpr int kFarthestPastTheEdge = 1024;
        window_ = windowAround(terrain, box).within(terrain.samples.whole().grown(kFarthestPastTheEdge));
        // Two rows more, for `worstIn` to read past the last.
        samples_ = terrain.samples.read({window_.west, window_.south, window_.east, window_.north + 2});
        linkEdges(outlines);
    }

    Fill run() && {
        states_.resize(mesh_.corners.size() / 3);
        for (int triangle = 0; triangle < std::ssize(states_); ++triangle) touch(triangle);
        for (scanTouched(); worstRank_ >= 0; scanTouched()) {
            if (queues_[worstRank_].empty()) {
                --worstRank_;
                continue;
            }
            const Candidate candidate = queues_[worstRank_].back();
            queues_[worstRank_].pop_back();
            if (states_[candidate.triangle].version == candidate.version) insert(candidate);
        }
        return std::move(mesh_);
    }

private:
    static constexpr int kFixed = -1;
    /// Errors are ranked by their exponents and first few bits, which orders them as well as is needed.
    static constexpr int kRankShift = 19;

    struct Corner {
        double x, y, z;
    };
    struct State {
        std::uint32_t version = 0;
        bool touched = false;
    };
    struct Candidate {
        int triangle;
        std::uint32_t version;
        int column;
        int row;
    };
    /// A triangle's plane.
    struct Facet {
        Corner base;
        double perColumn;
        double perRow;
        [[nodiscard]] double at(int column, int row) const {
            return base.z + perColumn * (column - base.x) + perRow * (row - base.y);
        }
    };

    static int next(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static int previous(int edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
    [[nodiscard]] Point startOf(int edge) const { return mesh_.points[mesh_.corners[edge]]; }

    void linkEdges(std::span<const Outline> outlines) {
        std::vector<Segment> fixed;
        for (const Outline outline : outlines) {
            for (std::size_t i = 0; i < outline.size(); ++i)
                fixed.push_back({outline[i], outline[(i + 1) % outline.size()]});
        }
        sortUnique(fixed);
        std::vector<std::pair<Segment, int>> edges;
        for (int edge = 0; edge < std::ssize(mesh_.corners); ++edge)
            edges.push_back({{startOf(edge), startOf(next(edge))}, edge});
        std::sort(edges.begin(), edges.end());
        mates_.assign(edges.size(), kFixed);
        for (const auto& [segment, edge] : edges) {
            const auto mate = std::lower_bound(edges.begin(), edges.end(), std::pair(segment.reversed(), 0));
            if (mate != edges.end() && mate->first == segment.reversed() && !containsSorted(fixed, segment))
                mates_[edge] = mate->second;
        }
    }

    void touch(int triangle) {
        if (std::exchange(states_[triangle].touched, true)) return;
        ++states_[triangle].version;
        touched_.push_back(triangle);
    }

    void scanTouched() {
        for (const int triangle : touched_) {
            states_[triangle].touched = false;
            scan(triangle, /*exactly=*/false);
        }
        touched_.clear();
    }

    /// The greatest miss along a row, as the bits of a float. Most rows are short, so it takes four samples at a time
    /// right to the end, and masks those that are past it.
    static std::int32_t worstIn(const float* samples, int count, float first, float step) {
        using Four = Eigen::Array4f;
        static constexpr std::array<float, 8> kMask{1, 1, 1, 1, 0, 0, 0, 0};
        Four places(0, 1, 2, 3);
        Four worst = Four::Zero();
        for (; count > 4; count -= 4, samples += 4, places += 4)
            worst = worst.max((Eigen::Map<const Four>(samples) - (first + step * places)).abs());
        worst = worst.max((Eigen::Map<const Four>(samples) - (first + step * places)).abs() *
                          Eigen::Map<const Four>(&kMask[4 - count]));
        return std::bit_cast<std::int32_t>(worst.maxCoeff());
    }

    /// Queues the triangle's worst sample. With `exactly`, only one that is sure to be fit to insert.
    void scan(int triangle, bool exactly) {
        Corner a = corners_[mesh_.corners[3 * triangle]];
        Corner b = corners_[mesh_.corners[3 * triangle + 1]];
        Corner c = corners_[mesh_.corners[3 * triangle + 2]];
        const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if (area <= 0) return;
        const Facet facet{a, ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) / area,
                          ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) / area};
        if (b.y < a.y) std::swap(a, b);
        if (c.y < b.y) std::swap(b, c);
        if (b.y < a.y) std::swap(a, b);
        const auto lean = [](const Corner& from, const Corner& to) {
            return to.y > from.y ? (to.x - from.x) / (to.y - from.y) : 0;
        };
        const double longLean = lean(a, c);
        const double southLean = lean(a, b);
        const double northLean = lean(b, c);
        // Truncating is far quicker than `floor`, and does the same once the number is positive.
        constexpr double kHair = 1e-7;
        constexpr int kLift = 1 << 25;
        const auto down = [](double value) { return static_cast<int>(value + (kLift + kHair)) - kLift; };
        const auto step = static_cast<float>(facet.perColumn);
        std::int32_t worst = std::bit_cast<std::int32_t>(tolerance_);
        Window best;
        for (int row = std::max(-down(-a.y), window_.south), last = std::min(down(c.y), window_.north); row <= last;
             ++row) {
            const double one = a.x + longLean * (row - a.y);
            const double other = b.x + (row < b.y ? southLean : northLean) * (row - b.y);
            int west = std::max(-down(-std::min(one, other)), window_.west);
            int east = std::min(down(std::max(one, other)), window_.east);
            while (exactly && west <= east && !edgeUnder(triangle, terrain_.pointOf(west, row))) ++west;
            while (exactly && west <= east && !edgeUnder(triangle, terrain_.pointOf(east, row))) --east;
            if (west > east) continue;
            const std::int32_t miss = worstIn(&samples_[window_.indexOf(west, row)], east - west + 1,
                                              static_cast<float>(facet.at(west, row)), step);
            best = miss > worst ? Window{west, row, east, row} : best;
            worst = std::max(worst, miss);
        }
        if (best.empty()) return;
        const float* samples = &samples_[window_.indexOf(best.west, best.south)];
        const auto first = static_cast<float>(facet.at(best.west, best.south));
        std::pair<float, int> peak;
        for (int i = 0; i < best.width(); ++i) {
            const float miss = std::abs(samples[i] - (first + step * static_cast<float>(i)));
            if (miss > peak.first) peak = {miss, i};
        }
        queues_[worst >> kRankShift].push_back(
            {triangle, states_[triangle].version, best.west + peak.second, best.south});
        worstRank_ = std::max(worstRank_, worst >> kRankShift);
    }

    /// The triangle's edge that the point is on, or `kFixed` when it is inside. Nothing when it is outside, on a corner
    /// or on a fixed edge.
    [[nodiscard]] std::optional<int> edgeUnder(int triangle, Point point) const {
        int under = kFixed;
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            const int side = turn(startOf(edge), startOf(next(edge)), point);
            if (side < 0 || (side == 0 && (under != kFixed || mates_[edge] == kFixed))) return std::nullopt;
            if (side == 0) under = edge;
        }
        return under;
    }

    void link(int edge, int mate) {
        mates_[edge] = mate;
        if (mate != kFixed) mates_[mate] = edge;
    }

    void insert(const Candidate& candidate) {
        const Point point = terrain_.pointOf(candidate.column, candidate.row);
        const std::optional<int> under = edgeUnder(candidate.triangle, point);
        if (!under) return scan(candidate.triangle, /*exactly=*/true);
        const auto centre = static_cast<std::uint32_t>(mesh_.points.size());
        mesh_.points.push_back(point);
        corners_.push_back({static_cast<double>(candidate.column), static_cast<double>(candidate.row),
                            samples_[window_.indexOf(candidate.column, candidate.row)]});

        // The edges round the one or two triangles that give way to a fan about the point.
        const int own = 3 * candidate.triangle;
        const int across = *under == kFixed ? kFixed : mates_[*under];
        const int count = across == kFixed ? 3 : 4;
        const std::array rim = across == kFixed
                                   ? std::array{own, own + 1, own + 2, own}
                                   : std::array{next(*under), previous(*under), next(across), previous(across)};
        const auto added = static_cast<int>(mesh_.corners.size());
        const std::array fan{own, added, added + 3, across / 3 * 3};
        std::array<std::pair<std::uint32_t, int>, 4> kept;
        for (int i = 0; i < count; ++i) kept[i] = {mesh_.corners[rim[i]], mates_[rim[i]]};
        for (int i = 0; i < 6; ++i) {
            mesh_.corners.push_back(0);
            mates_.push_back(kFixed);
        }
        states_.resize(states_.size() + 2);
        for (int i = 0; i < count; ++i) {
            const int following = i + 1 == count ? 0 : i + 1;
            mesh_.corners[fan[i]] = kept[i].first;
            mesh_.corners[fan[i] + 1] = kept[following].first;
            mesh_.corners[fan[i] + 2] = centre;
            link(fan[i], kept[i].second);
            link(fan[i] + 1, fan[following] + 2);
            touch(fan[i] / 3);
            doubtful_.push_back(fan[i]);
        }
        flipUntilDelaunay();
    }

    /// Each doubtful edge lies opposite the new point.
    void flipUntilDelaunay() {
        while (!doubtful_.empty()) {
            const int edge = doubtful_.back();
            doubtful_.pop_back();
            const int mate = mates_[edge];
            if (mate == kFixed) continue;
            const int edgeBack = previous(edge);
            const int mateBack = previous(mate);
            // On a grid many points share a circle, and either diagonal will do.
            if (!clearlyInCircle(startOf(edge), startOf(mate), startOf(edgeBack), startOf(mateBack))) continue;
            mesh_.corners[edge] = mesh_.corners[mateBack];
            mesh_.corners[mate] = mesh_.corners[edgeBack];
            const int beyond = mates_[edgeBack];
            link(edge, mates_[mateBack]);
            link(mate, beyond);
            link(edgeBack, mateBack);
            touch(mate / 3);
            doubtful_.push_back(edge);
            doubtful_.push_back(next(mate));
        }
    }

    const Terrain& terrain_;
    Fill mesh_;
    float tolerance_;
    std::vector<Corner> corners_;
    std::vector<int> mates_;
    std::vector<State> states_;
    Window window_;
    std::vector<float> samples_;
    std::vector<int> touched_;
    std::vector<int> doubtful_;
    std::vector<std::vector<Candidate>> queues_{std::size_t{1} << (31 - kRankShift)};
    int worstRank_ = -1;
};

}  // namespace

Fill simplifiedFill(const Terrain& terrain, std::span<const Outline> outlines, double error) {
    return Simplifier(terrain, outlines, error).run();
}

std::vector<Point> simplifiedProfile(const Terrain& terrain, const std::vector<Point>& profile, double error) {
    if (profile.size() < 3) return profile;
    error = std::max(error, noiseFloor(terrain));
    std::vector<Eigen::Vector2d> line;
    for (const Point point : profile) line.emplace_back(distance(profile[0], point), heightAt(terrain, point));
    std::vector<Point> kept{profile[0]};
    std::vector<std::size_t> ends{profile.size() - 1};
    for (std::size_t start = 0; !ends.empty();) {
        const Eigen::Vector2d chord = line[ends.back()] - line[start];
        std::pair worst(error, start);
        for (std::size_t i = start + 1; i < ends.back(); ++i) {
            const Eigen::Vector2d offset = line[i] - line[start];
            const double miss = std::abs(offset.y() - chord.y() * offset.x() / chord.x());
            if (miss > worst.first) worst = {miss, i};
        }
        if (worst.second != start) {
            ends.push_back(worst.second);
            continue;
        }
        kept.push_back(profile[start = ends.back()]);
        ends.pop_back();
    }
    return kept;
}

}  // namespace merlon

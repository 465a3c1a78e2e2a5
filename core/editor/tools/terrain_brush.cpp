#include "core/editor/tools/terrain_brush.h"

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/editor/workbench.h"
#include "core/geometry/shapes.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

using Kind = TerrainBrush::Kind;

std::optional<Point> aimOf(const Level& level, const Pointer& pointer) {
    if (level.terrains.empty()) return std::nullopt;
    if (pointer.inPlan) return pointer.on(0);
    const std::optional<Vector3> hit = naturalGroundUnder(level, pointer.ray);
    return hit ? std::optional(planPoint(*hit)) : std::nullopt;
}

void addRing(Overlay& overlay, const Topology& topology, Point centre, double radius) {
    constexpr int kPieces = 64;
    const Terrain& ground = *topology.ground(terrainUnder(topology, centre));
    const auto on = [&](double reach, int piece) {
        const Point point = pointToward(centre, 360.0 * piece / kPieces, reach);
        return lifted(point, heightAt(ground, point));
    };
    for (int i = 0; i < kPieces; ++i) {
        overlay.shapes.line(on(radius, i), on(radius, i + 1), {.colour = rgb(255, 190, 70), .width = 2});
        if (i % 2 == 0)
            overlay.shapes.line(on(radius / 2, i), on(radius / 2, i + 1), {.colour = rgb(255, 190, 70), .width = 1});
    }
}

std::string labelOf(Kind kind) {
    const std::array labels{tr("Raise terrain"), tr("Lower terrain"),   tr("Smooth terrain"), tr("Flatten terrain"),
                            tr("Ramp terrain"),  tr("Roughen terrain"), tr("Paint terrain"),  tr("Scatter")};
    return labels.at(static_cast<std::size_t>(kind));
}

/// Unlike other gestures it builds on its own last result, since a long stroke has thousands of dabs.
class BrushGesture : public Gesture {
public:
    BrushGesture(const Workbench& bench, Point start)
        : bench_(bench), brush_(bench.terrainBrush()), start_(start), aim_(start), result_(bench.committed()) {}

    bool update(const Pointer& pointer) override {
        reversed_ = pointer.modifiers.shift;
        // In 3D the ground that rises under a resting pointer must not draw the brush towards the eye.
        if (std::exchange(ray_, pointer.ray.origin + pointer.ray.direction) !=
                pointer.ray.origin + pointer.ray.direction &&
            last_)
            aim_ = aimOf(bench_.committed().level(), pointer).value_or(aim_);
        if (!last_ || brush_.kind == Kind::Ramp) {
            touch(*(last_ = aim_));
            return true;
        }
        const double gap = brush_.radius / 4;
        for (; distance(*last_, aim_) >= gap; touch(*last_))
            last_ = pointToward(*last_, Segment{*last_, aim_}.angle(), gap);
        moved_ = true;
        return true;
    }

    bool tick() override {
        if (std::exchange(moved_, false) || brush_.kind == Kind::Ramp || brush_.kind == Kind::Scatter) return false;
        touch(aim_);
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal{.label = labelOf(brush_.kind), .edit = result_};
        const Topology& shown = result_ ? *result_ : bench_.committed();
        addRing(proposal.overlay, shown, aim_, brush_.radius);
        proposal.overlay.readout = tr("Height %1", figure(heightAt(*shown.ground(terrainUnder(shown, aim_)), aim_)));
        if (brush_.kind == Kind::Ramp) proposal.overlay.trace({start_, aim_}, false, 0, true);
        return proposal;
    }

private:
    [[nodiscard]] double heightBefore(Point point) const {
        return heightAt(*bench_.committed().ground(terrainUnder(bench_.committed(), start_)), point);
    }

    void touch(Point at) {
        if (!result_) return;
        if (brush_.kind == Kind::Scatter) {
            const Scattering where{at, brush_.radius, std::max(brush_.spacing, brush_.radius / 32)};
            result_ = reversed_ ? unscatter(*result_, brush_.object, where) : scatter(*result_, brush_.object, where);
            return;
        }
        Dab dab{static_cast<Dab::Kind>(brush_.kind),
                at,
                brush_.radius,
                brush_.strength,
                heightBefore(start_),
                at,
                heightBefore(start_),
                brush_.layer};
        if (brush_.kind == Kind::Raise || brush_.kind == Kind::Lower || brush_.kind == Kind::Noise) dab.strength *= 0.3;
        if (reversed_ && brush_.kind <= Kind::Lower)
            dab.kind = brush_.kind == Kind::Raise ? Dab::Kind::Lower : Dab::Kind::Raise;
        if (reversed_ && brush_.kind == Kind::Paint) dab.kind = Dab::Kind::Unpaint;
        if (brush_.kind == Kind::Ramp) {
            result_ = bench_.committed();
            if (at == start_) return;
            dab = {Dab::Kind::Ramp, start_, brush_.radius, 1, heightBefore(start_), at, heightBefore(at)};
        }
        result_ = sculptTerrain(*result_, {&dab, 1});
    }

    const Workbench& bench_;
    TerrainBrush brush_;
    Point start_;
    Point aim_;
    Vector3 ray_ = Vector3::Zero();
    /// Where the last dab along the way went.
    std::optional<Point> last_;
    bool reversed_ = false;
    bool moved_ = false;
    Result<Topology> result_;
};

}  // namespace

std::optional<Vector3> naturalGroundUnder(const Level& level, const Ray& ray) {
    std::optional<double> nearest;
    for (const auto& [id, terrain] : level.terrains) {
        if (const auto hit = rayToGround(terrain, ray, terrain.box(), nearest, [](Point) { return true; }))
            nearest = hit;
    }
    return nearest ? std::optional(ray.at(*nearest)) : std::nullopt;
}

GesturePtr brushGesture(const Workbench& bench, const Pointer& press) {
    if (bench.committed().level().terrains.empty())
        bench.say(tr("There is no terrain to work on: see the Terrain menu."));
    const std::optional<Point> aim = aimOf(bench.committed().level(), press);
    return aim ? std::make_unique<BrushGesture>(bench, *aim) : nullptr;
}

Overlay brushOverlay(const Workbench& bench, const Pointer& pointer) {
    Overlay overlay;
    if (const std::optional<Point> aim = aimOf(bench.committed().level(), pointer))
        addRing(overlay, bench.committed(), *aim, bench.terrainBrush().radius);
    return overlay;
}

}  // namespace merlon

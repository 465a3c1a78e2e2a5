#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/terrain/landscape.h"
#include "core/editor/aiming.h"
#include "core/editor/workspace.h"
#include "core/geometry/shapes.h"
#include "core/terrain/sampling.h"

namespace merlon {
namespace {

/// All but the last are in the order of `Dab::Kind`.
enum class BrushKind : std::uint8_t { Raise, Lower, Smooth, Flatten, Ramp, Noise, Paint, Scatter };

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
        overlay.shapes.line(on(radius, i), on(radius, i + 1), {.colour = rgb(140, 220, 255), .width = 2});
        if (i % 2 == 0)
            overlay.shapes.line(on(radius / 2, i), on(radius / 2, i + 1), {.colour = rgb(140, 220, 255), .width = 1});
    }
}

std::string labelOf(BrushKind kind) {
    const std::array labels{tr("Raise terrain"), tr("Lower terrain"),   tr("Smooth terrain"), tr("Flatten terrain"),
                            tr("Ramp terrain"),  tr("Roughen terrain"), tr("Paint terrain"),  tr("Scatter")};
    return labels.at(static_cast<std::size_t>(kind));
}

/// Unlike other gestures it builds on its own last result, since a long stroke has thousands of dabs.
class BrushGesture : public Gesture {
public:
    BrushGesture(const Workspace& workspace, BrushKind kind, Point start)
        : workspace_(workspace),
          kind_(kind),
          brush_(workspace.settings.terrainBrush()),
          start_(start),
          aim_(start),
          result_(workspace.document.committed()) {}

    bool update(const Pointer& pointer) override {
        reversed_ = pointer.modifiers.shift;
        // In 3D the ground that rises under a resting pointer must not draw the brush towards the eye.
        if (std::exchange(ray_, pointer.ray.origin + pointer.ray.direction) !=
                pointer.ray.origin + pointer.ray.direction &&
            last_)
            aim_ = aimOf(workspace_.document.committed().level(), pointer).value_or(aim_);
        if (!last_ || kind_ == BrushKind::Ramp) {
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
        if (std::exchange(moved_, false) || kind_ == BrushKind::Ramp || kind_ == BrushKind::Scatter) return false;
        touch(aim_);
        return true;
    }

    [[nodiscard]] Proposal propose() const override {
        Proposal proposal{.label = labelOf(kind_), .edit = result_};
        const Topology& shown = result_ ? *result_ : workspace_.document.committed();
        addRing(proposal.overlay, shown, aim_, brush_.radius);
        proposal.overlay.readout = tr("Height %1", figure(heightAt(*shown.ground(terrainUnder(shown, aim_)), aim_)));
        if (kind_ == BrushKind::Ramp) proposal.overlay.trace({start_, aim_}, /*closed=*/false, 0, /*guide=*/true);
        return proposal;
    }

private:
    [[nodiscard]] double heightBefore(Point point) const {
        return heightAt(*workspace_.document.committed().ground(terrainUnder(workspace_.document.committed(), start_)),
                        point);
    }

    void touch(Point at) {
        if (!result_) return;
        if (kind_ == BrushKind::Scatter) {
            const Scattering where{at, brush_.radius, std::max(brush_.spacing, brush_.radius / 32)};
            result_ = reversed_ ? unscatter(*result_, brush_.object, where) : scatter(*result_, brush_.object, where);
            return;
        }
        Dab dab{static_cast<Dab::Kind>(kind_), at, brush_.radius,        brush_.strength,
                heightBefore(start_),          at, heightBefore(start_), brush_.layer};
        if (kind_ == BrushKind::Raise || kind_ == BrushKind::Lower || kind_ == BrushKind::Noise) dab.strength *= 0.3;
        if (reversed_ && kind_ <= BrushKind::Lower)
            dab.kind = kind_ == BrushKind::Raise ? Dab::Kind::Lower : Dab::Kind::Raise;
        if (reversed_ && kind_ == BrushKind::Paint) dab.kind = Dab::Kind::Unpaint;
        if (kind_ == BrushKind::Ramp) {
            result_ = workspace_.document.committed();
            if (at == start_) return;
            dab = {Dab::Kind::Ramp, start_, brush_.radius, 1, heightBefore(start_), at, heightBefore(at)};
        }
        result_ = sculptTerrain(*result_, {&dab, 1});
    }

    const Workspace& workspace_;
    BrushKind kind_;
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

/// One stroke, which is one undo step. Shift turns it round: it lowers, takes paint off, or removes objects.
GesturePtr brushGesture(const Workspace& workspace, BrushKind kind, const Pointer& press) {
    if (workspace.document.committed().level().terrains.empty())
        workspace.say(tr("There is no terrain to work on: see the Terrain menu."));
    const std::optional<Point> aim = aimOf(workspace.document.committed().level(), press);
    return aim ? std::make_unique<BrushGesture>(workspace, kind, *aim) : nullptr;
}

/// The brush's ring on the ground under the pointer.
Overlay brushOverlay(const Workspace& workspace, const Pointer& pointer) {
    Overlay overlay;
    if (const std::optional<Point> aim = aimOf(workspace.document.committed().level(), pointer))
        addRing(overlay, workspace.document.committed(), *aim, workspace.settings.terrainBrush().radius);
    return overlay;
}

void resizeBrush(Workspace& workspace, int steps) {
    TerrainBrush brush = workspace.settings.terrainBrush();
    brush.radius = std::max(4.0, std::round(brush.radius * std::pow(1.2, steps)));
    workspace.settings.setTerrainBrush(std::move(brush));
}

}  // namespace

std::vector<Tool> terrainBrushTools() {
    std::vector<Tool> tools;
    for (const auto& [kind, id, name] : {std::tuple(BrushKind::Raise, "brush-raise", tr("Raise")),
                                         {BrushKind::Lower, "brush-lower", tr("Lower")},
                                         {BrushKind::Smooth, "brush-smooth", tr("Smooth")},
                                         {BrushKind::Flatten, "brush-flatten", tr("Flatten")},
                                         {BrushKind::Ramp, "brush-ramp", tr("Ramp Between Two Points")},
                                         {BrushKind::Noise, "brush-noise", tr("Add Noise")},
                                         {BrushKind::Paint, "brush-paint", tr("Paint a Texture")},
                                         {BrushKind::Scatter, "brush-scatter", tr("Scatter Trees and Rocks")}}) {
        tools.push_back(
            {.id = id,
             .name = name,
             .keys = "Alt+" + std::to_string(tools.size() + 1),
             .icon = id,
             .group = Tool::Group::Terrain,
             .optionsDock = "terrain",
             .hint = tr("Drag or hold: brush · Shift: the opposite · Ctrl+wheel: size · Esc: back to selecting"),
             .staysInHand = true,
             .press = [kind = kind](Workspace& workspace,
                                    const Pointer& press) { return brushGesture(workspace, kind, press); },
             .idleOverlay = brushOverlay,
             .adjust = resizeBrush});
    }
    return tools;
}

}  // namespace merlon

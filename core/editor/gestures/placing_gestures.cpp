#include <numbers>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/objects/objects.h"
#include "core/edit/objects/tiles.h"
#include "core/editor/gestures/object_gestures.h"
#include "core/editor/viewpoints.h"
#include "core/scene/dropping.h"

namespace merlon {
namespace {

class PlaceGesture : public Gesture {
public:
    PlaceGesture(const Workspace& workspace, Object object) : workspace_(workspace), object_(std::move(object)) {
        const Extras* sprite = object_.component(component::kSprite);
        isDecal_ = sprite && sprite->flag(property::kDecal);
        const Extras* model = object_.component(component::kModel);
        if (!model) return;
        mesh_ = workspace.view.assets().models.mesh(lookOf(*model, workspace.view.assets()));
        bounds_ = mesh_->bounds;
        leans_ = !bounds_.empty() && leansOnSlopes(*mesh_, Vector3::Ones());
    }

    bool update(const Pointer& pointer) override {
        // The ghost is in the scene too, and must not be aimed at.
        const auto isBase = [ghost = workspace_.document.committed().level().objects.nextId()](const Prop& prop) {
            return prop.id != ghost && prop.hasModel();
        };
        const Ray ray = pointer.inPlan ? Ray{lifted(pointer.on(0), topAt(pointer.on(0))), {0, 0, -1}} : pointer.ray;
        const std::optional<Hit> hit = pick(workspace_.view.scene(), ray, isBase);
        Vector3 point = hit ? ray.at(hit->distance) : lifted(pointer.on(0), 0);
        const Vector3 normal = hit ? hit->normal : Vector3::UnitZ();
        const double step = pointer.modifiers.control || !workspace_.settings.snapping().toGrid
                                ? 1
                                : std::min(16, workspace_.settings.snapping().propGrid());
        Vector3 snapped = (point / step).array().round() * step;
        point = snapped - normal * normal.dot(snapped - point);
        if (std::abs(normal.z()) > 0.7)
            point = {snapped.x(), snapped.y(), snapped.z() - normal.dot(snapped - point) / normal.z()};
        const auto old = std::exchange(aim_, std::pair(point, normal));
        return old != aim_;
    }

    bool type(char character) override {
        const int letter = std::tolower(character);
        leans_ ^= letter == 't';
        return letter == 't' || (letter == 'r' && adjust(-6));
    }
    bool adjust(int steps) override {
        turn_ += 15 * steps;
        return true;
    }
    // With Shift there is another to place.
    Progress press(const Pointer& pointer) override {
        return pointer.modifiers.shift ? Progress::Repeats : Progress::Finished;
    }
    Progress release(const Pointer& /*pointer*/) override { return Progress::Continues; }

    [[nodiscard]] Proposal propose() const override {
        if (!aim_) return {};
        auto [point, normal] = *aim_;
        Object object = object_;
        const bool onWall = std::abs(normal.z()) < 0.7;
        const double outwards = onWall ? std::atan2(normal.y(), normal.x()) * 180 / std::numbers::pi : 0;
        // A model's front is to its south, as glTF has it, and anything else's is to its east.
        Angles angles{std::round(outwards) + turn_ + (onWall && !bounds_.empty() ? 90 : 0)};
        if (isDecal_)
            angles = {onWall ? outwards : turn_, std::asin(std::clamp(normal.z(), -1.0, 1.0)) * 180 / std::numbers::pi,
                      onWall ? turn_ : 0};
        angles = anglesOf(rotationOf(angles));
        Pose pose{Vector3::Zero(), rotationOf(angles)};
        const bool isSeated = !onWall && normal.z() > 0 && normal.z() < 0.9999 && !bounds_.empty();
        if (isSeated) {
            pose = seatedOn(*mesh_, pose, normal, 0, leans_);
            angles = anglesOf(pose.rotation);
            point += pose.position;
        }
        std::tie(object.angle, object.pitch, object.roll) = std::tuple(angles.yaw, angles.pitch, angles.roll);
        double sunk = 0;
        for (int corner = 0; corner < 8 && !bounds_.empty() && !isSeated; ++corner)
            sunk = std::max(sunk, -normal.dot(pose.toWorld(cornerOf(bounds_, corner))));
        // A light in the very surface would light nothing of it.
        if (object.component(component::kLight) && bounds_.empty()) sunk = normal.z() > 0.7 ? 56 : 24;
        point += normal * sunk;
        if (!isDecal_) point = (point * 8).array().round() / 8;
        return {.label = tr("Place object"),
                .edit = placeObjectAt(workspace_.document.committed(), std::move(object), point),
                .selection = Selection{workspace_.document.committed().level().objects.nextId()},
                .overlay = {.readout = tr("At %1, %2, %3", figure(point.x()), figure(point.y()), figure(point.z()))}};
    }

    [[nodiscard]] std::string hint() const override {
        return tr(
            "Click to place it · Shift: and another · R: quarter turn · + and -: by 15° · T: lean or stand · Esc: "
            "cancel");
    }

private:
    /// From where an object is let down. The plan shows a room's floor, not the roof or the models above its ceiling.
    [[nodiscard]] double topAt(Point point) const {
        const Scene& scene = workspace_.view.scene();
        const SectorId id = scene.topology().sectorAt(point);
        const std::optional<Span> span = spanUnder(scene.topology(), point, groundAt(scene, point));
        if (span && span->ceiling < scene.source().height(id, FlatKind::Ceiling, point)) return span->ceiling - 1;
        if (!id || scene.topology().level().sectors[id].ceiling.isSky()) return scene.bounds().high[2] + 64.0;
        return std::max(scene.source().height(id, FlatKind::Ceiling, point) - 1,
                        scene.source().height(id, FlatKind::Floor, point) + 1);
    }

    const Workspace& workspace_;
    Object object_;
    ModelMeshPtr mesh_;
    Bounds bounds_;
    bool leans_ = false;
    bool isDecal_ = false;
    double turn_ = 0;
    /// The point on the surface, and its normal.
    std::optional<std::pair<Vector3, Vector3>> aim_;
};

class TileGesture : public Gesture {
public:
    TileGesture(const Workspace& workspace, std::shared_ptr<TileSettings> settings)
        : workspace_(workspace), settings_(std::move(settings)) {
        const Extras* model = settings_->piece.component(component::kModel);
        const ModelMeshPtr mesh =
            workspace.view.assets().models.mesh(model ? lookOf(*model, workspace.view.assets()) : ModelLook());
        const Vector3 size = (vectorOf(mesh->bounds.high) - vectorOf(mesh->bounds.low)) / settings_->cell;
        ground_ = isGroundPiece(*mesh);
        fillsCell_ =
            size.x() > 0.75 && size.y() > 0.75 && centreOf(mesh->bounds).head<2>().norm() < settings_->cell / 8;
        if (std::max(size.x(), size.y()) > 0.75 && std::min(size.x(), size.y()) < 0.4) longAxis_ = size.y() > size.x();
    }

    bool update(const Pointer& pointer) override {
        const auto old = std::tuple(cells_, erasing_, runsNorth_);
        pointer_ = pointer;
        const Point point = pointer.on(height());
        const Place here{toUnits(point.x) / settings_->cell, toUnits(point.y) / settings_->cell};
        erasing_ = pointer.modifiers.shift;
        if (!painting_) {
            cells_ = {firstPlace(here)};
        } else {
            extendTo(here, pointer.modifiers.control);
        }
        return old != std::tuple(cells_, erasing_, runsNorth_);
    }

    Progress press(const Pointer& /*pointer*/) override {
        painting_ = !cells_.empty();
        return Progress::Continues;
    }
    Progress release(const Pointer& /*pointer*/) override {
        return painting_ ? Progress::Repeats : Progress::Continues;
    }
    Progress confirm() override { return Progress::Cancelled; }
    void restart() override { painting_ = false; }
    [[nodiscard]] bool isResting() const override { return !painting_; }

    bool type(char character) override {
        if (std::tolower(character) != 'r') return false;
        quarters_ = (quarters_ + 1) % 4;
        return aimAgain();
    }
    bool adjust(int steps) override {
        settings_->level = std::clamp(settings_->level + steps, -99, 99);
        return aimAgain();
    }

    [[nodiscard]] Proposal propose() const override {
        if (cells_.empty()) return {};
        std::vector<Vector3> places;
        for (const auto& [x, y] : cells_) places.emplace_back(x * settings_->cell, y * settings_->cell, height());
        Object piece = settings_->piece;
        const bool across = longAxis_ && runsNorth_ && (*longAxis_ != (quarters_ % 2 == 1)) != *runsNorth_;
        piece.angle = 90 * ((quarters_ + across) % 4);
        Proposal proposal{.label = erasing_ ? tr("Erase tiles") : tr("Paint tiles"), .selection = Selection()};
        proposal.edit = erasing_ ? eraseTiles(workspace_.document.committed(), ground_, places, settings_->cell * 0.3)
                                 : paintTiles(workspace_.document.committed(), piece, ground_, places);
        const Vector3 middle(std::round(cells_.back().first) * settings_->cell,
                             std::round(cells_.back().second) * settings_->cell, height());
        const auto square = [&](const Vector3& centre, double cells) {
            return Pose{centre, Matrix3::Identity(), Vector3::Constant(cells * settings_->cell / 2)};
        };
        proposal.overlay.shapes.grid(square(middle, 8), 8, {.colour = rgb(140, 190, 255, 90), .width = 1});
        proposal.overlay.shapes.plane(
            square(places.back(), 1),
            {.colour = erasing_ ? rgb(255, 90, 80, 90) : rgb(108, 180, 248, 60), .solid = true, .onTop = true});
        proposal.overlay.readout =
            painting_ ? tr("Storey %1, tiles: %2", settings_->level, places.size()) : tr("Storey %1", settings_->level);
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return tr("Drag: paint · Ctrl: a rectangle · Shift: erase · R: turn · + and -: storey · Esc: done");
    }

private:
    /// In cells.
    using Place = std::pair<double, double>;

    [[nodiscard]] double height() const { return settings_->level * settings_->storey; }

    bool aimAgain() {
        if (pointer_) update(Pointer(*pointer_));
        return true;
    }

    /// What fills a cell goes to its middle. Kits differ on where the rest goes, so that may take any half cell.
    Place firstPlace(Place here) {
        runsNorth_.reset();
        if (fillsCell_) return {std::floor(here.first) + 0.5, std::floor(here.second) + 0.5};
        const Place nearest{std::round(2 * here.first) / 2, std::round(2 * here.second) / 2};
        const bool onUpright = nearest.first == std::floor(nearest.first);
        if (onUpright != (nearest.second == std::floor(nearest.second)) && quarters_ % 2 == 0) runsNorth_ = onUpright;
        return nearest;
    }

    /// Further pieces go whole cells from the first: walls in a straight line, and the rest wherever the pointer
    /// passes.
    void extendTo(Place here, bool rectangle) {
        constexpr double kFarthest = 64;
        const Place first = cells_[0];
        const auto cellsTo = [&](double to, double from) {
            return static_cast<int>(std::clamp(std::round(to - from), -kFarthest, kFarthest));
        };
        int columns = cellsTo(here.first, first.first);
        int rows = cellsTo(here.second, first.second);
        if (longAxis_ && (columns != 0 || rows != 0)) {
            runsNorth_ = std::abs(rows) > std::abs(columns);
            (*runsNorth_ ? columns : rows) = 0;
        }
        if (longAxis_ || rectangle) {
            cells_.clear();
            for (int row = 0; row <= std::abs(rows); ++row) {
                for (int column = 0; column <= std::abs(columns); ++column)
                    cells_.emplace_back(first.first + std::copysign(column, columns),
                                        first.second + std::copysign(row, rows));
            }
            return;
        }
        const Place last = cells_.back();
        const Place step{first.first + columns - last.first, first.second + rows - last.second};
        const int count = static_cast<int>(std::max(std::abs(step.first), std::abs(step.second)));
        for (int i = 1; i <= count; ++i)
            cells_.emplace_back(last.first + std::round(step.first * i / count),
                                last.second + std::round(step.second * i / count));
    }

    const Workspace& workspace_;
    std::shared_ptr<TileSettings> settings_;
    bool ground_ = false;
    bool fillsCell_ = false;
    /// For a wall: whether it is long along its y rather than its x.
    std::optional<bool> longAxis_;
    int quarters_ = 0;
    std::optional<Pointer> pointer_;
    bool painting_ = false;
    bool erasing_ = false;
    std::optional<bool> runsNorth_;
    std::vector<Place> cells_;
};

}  // namespace

GesturePtr placeGesture(const Workspace& workspace, Object object) {
    return std::make_unique<PlaceGesture>(workspace, std::move(object));
}

GesturePtr tileGesture(const Workspace& workspace, std::shared_ptr<TileSettings> settings) {
    return std::make_unique<TileGesture>(workspace, std::move(settings));
}

}  // namespace merlon

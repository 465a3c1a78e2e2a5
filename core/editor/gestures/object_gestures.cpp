#include "core/editor/gestures/object_gestures.h"

#include <numbers>

#include "core/base/rounding.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/objects/objects.h"
#include "core/editor/gestures/typed_number.h"
#include "core/editor/play_shapes.h"
#include "core/scene/dropping.h"
#include "core/topology/layers.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

using GizmoKind = ObjectOptions::Gizmo;

/// The selected objects that no other selected one carries, and that may be touched.
std::vector<ObjectId> handledBy(const Workspace& workspace, const Topology& topology) {
    std::vector<ObjectId> objects = workspace.document.selection().existingIn(topology.level()).objects();
    std::erase_if(objects, [&](ObjectId id) { return isUntouchable(topology, id); });
    return topmostOf(topology.level(), objects);
}

/// Where the gizmo stands and how it is shaped: one unit of it is a fixed length on the screen.
struct Gizmo {
    Pose pose;
    GizmoKind kind;

    static std::optional<Gizmo> of(const Workspace& workspace, double pixel) {
        constexpr double kPixels = 84;
        const std::vector<ObjectId> objects =
            hasOnlyObjects(workspace.document.selection()) && workspace.tools.isSelecting()
                ? handledBy(workspace, workspace.view.scene().topology())
                : std::vector<ObjectId>();
        Gizmo gizmo{{}, workspace.settings.objectOptions().gizmo};
        for (const ObjectId id : objects) {
            const Prop* prop = workspace.view.scene().props().find(id);
            if (!prop) return std::nullopt;
            gizmo.pose.position += prop->pose.position / static_cast<double>(objects.size());
            if (objects.size() == 1 && gizmo.kind == GizmoKind::Scale) gizmo.pose.rotation = prop->pose.rotation;
        }
        const double depth =
            workspace.view.camera().forward().dot(gizmo.pose.position - workspace.view.camera().position);
        gizmo.pose.scale = Vector3::Constant(kPixels * pixel * depth);
        return objects.empty() || depth <= Camera::kNear ? std::nullopt : std::optional(gizmo);
    }

    [[nodiscard]] double size() const { return pose.scale.x(); }

    /// The axis whose arm or ring the ray passes within a few pixels, and where.
    [[nodiscard]] std::optional<std::pair<int, Vector3>> partAt(const Ray& ray) const {
        std::optional<std::pair<int, Vector3>> found;
        double least = 0.09 * size();
        const Vector3 along = ray.direction.normalized();
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<Vector3> points = kind == GizmoKind::Rotate
                                              ? ringAbout(pose.position, pose.rotation.col(axis), size(), 96)
                                              : std::vector<Vector3>();
            // The middle is left to the object itself.
            for (int step = 5; step <= 20 && kind != GizmoKind::Rotate; ++step)
                points.push_back(pose.toWorld(Vector3(Vector3::Unit(axis) * step / 20)));
            for (const Vector3& point : points) {
                const double miss = crossed(point - ray.origin, along).norm();
                if (miss >= least) continue;
                least = miss;
                found.emplace(axis, point);
            }
        }
        return found;
    }

    void draw(DebugDraw& shapes, std::optional<int> lit) const {
        const DebugDraw::Style style{.solid = kind != GizmoKind::Rotate, .width = 2.5, .onTop = true};
        if (kind == GizmoKind::Move) shapes.axes(pose, size(), style);
        if (kind == GizmoKind::Rotate) shapes.gimbal(pose, size(), style);
        for (int axis = 0; axis < 3; ++axis) {
            DebugDraw::Style own = style;
            own.colour = axis == lit ? rgb(255, 236, 150) : DebugDraw::kAxisColours.at(axis);
            const Vector3 tip = pose.toWorld(Vector3(Vector3::Unit(axis)));
            if (kind == GizmoKind::Scale) {
                shapes.line(pose.position, tip, own);
                shapes.point(tip, size() / 8, own);
            } else if (axis == lit && kind == GizmoKind::Move) {
                shapes.ray({pose.position, pose.rotation.col(axis)}, size(), own);
            } else if (axis == lit) {
                shapes.circle(pose.position, pose.rotation.col(axis), size(), own);
            }
        }
    }
};

/// Changes the poses of the selected objects about their common middle.
class PoseGesture : public TypingGesture {
public:
    PoseGesture(const Workspace& workspace, Pointer press, GizmoKind kind, std::optional<int> axis)
        : workspace_(workspace), press_(std::move(press)), kind_(kind), fixedAxis_(axis) {
        for (const ObjectId id : handledBy(workspace, workspace.document.committed()))
            start_.emplace_back(id, poseOf(workspace.document.committed(), id));
        grid_ = gridFor(workspace.document.committed().level(), workspace.document.selection().objects(),
                        workspace.settings.snapping());
        for (const auto& [id, pose] : start_) {
            pivot_ += pose.position / static_cast<double>(start_.size());
            if (id == start_[0].first || press_.item == Item(id)) anchor_ = pose;
        }
    }

    bool update(const Pointer& pointer) override {
        const auto old = std::tuple(shift_, amount_, axis_);
        const bool snaps = workspace_.settings.snapping().toGrid && !pointer.modifiers.control;
        axis_ = fixedAxis_ ? fixedAxis_ : pointer.modifiers.axis;
        if (kind_ == GizmoKind::Move) {
            shift_ = slid(pointer, snaps);
        } else if (kind_ == GizmoKind::Rotate) {
            amount_ =
                stepped(fixedAxis_ ? turnOfRing(pointer) : (pointer.column - press_.column) / 2, snaps ? 15 : 0.5);
        } else {
            const double factor =
                fixedAxis_ ? 1 + along(pointer, anchor_.rotation.col(*fixedAxis_)) / (press_.position - pivot_).norm()
                           : std::exp2(std::clamp((pointer.column - press_.column + press_.row - pointer.row) / 160,
                                                  -8.0, 8.0));
            amount_ = std::max(0.05, stepped(factor, snaps ? 0.05 : 0.001));
        }
        return old != std::tuple(shift_, amount_, axis_);
    }

    [[nodiscard]] Proposal propose() const override {
        Poses poses = start_;
        for (auto& [id, pose] : poses) pose = changed(id, pose);
        Proposal proposal{.edit = poseObjects(workspace_.document.committed(), poses)};
        const std::string label = [&]() -> std::string {
            if (kind_ == GizmoKind::Move) return tr("Move");
            return kind_ == GizmoKind::Rotate ? tr("Rotate") : tr("Scale");
        }();
        proposal.label = label;
        const std::string readout = [&]() -> std::string {
            if (kind_ == GizmoKind::Move)
                return tr("Move by %1, %2, %3", figure(shift().x()), figure(shift().y()), figure(shift().z()));
            if (kind_ == GizmoKind::Rotate) return tr("Turn by %1°", amount());
            return tr("Scale by %1", std::round(amount() * 1000) / 1000);
        }();
        proposal.overlay.readout = readout;
        if (axis_ && kind_ == GizmoKind::Move) {
            const Vector3 reach = Vector3::Unit(*axis_) * 4096;
            proposal.overlay.shapes.line(pivot_ - reach, pivot_ + reach,
                                         {.colour = DebugDraw::kAxisColours.at(*axis_), .width = 1});
        }
        return proposal;
    }

    [[nodiscard]] std::string hint() const override {
        return fixedAxis_ ? tr("Type how much · Ctrl: no snapping · Esc: cancel")
                          : tr("Type how much · hold X, Y or Z: one axis · Ctrl: no snapping · Esc: cancel");
    }

private:
    [[nodiscard]] double amount() const {
        const double value = typed().value_or(amount_);
        return kind_ == GizmoKind::Scale && value <= 0 ? amount_ : value;
    }

    [[nodiscard]] Vector3 shift() const {
        const std::optional<double> length = typed();
        if (axis_ && length) return Vector3::Unit(*axis_) * (shift_[*axis_] < 0 ? -*length : *length);
        const std::optional<Point> step = typedStep(planPoint(shift_));
        return step ? lifted(*step, 0) : shift_;
    }

    /// How far along the line through the pressed point the ray has come to pass it.
    [[nodiscard]] double along(const Pointer& pointer, const Vector3& axis) const {
        const Vector3 sight = press_.position - press_.ray.origin;
        const auto passing = [&](const Ray& ray) {
            const Vector3 way = ray.direction.normalized();
            const double slant = axis.dot(way);
            // Seen end-on the line has no length on the screen, so its speed is held back.
            return (slant * way.dot(sight) - axis.dot(sight)) / std::max(0.05, 1 - slant * slant);
        };
        return passing(pointer.ray) - passing(press_.ray);
    }

    [[nodiscard]] Vector3 slid(const Pointer& pointer, bool snaps) const {
        Vector3 shift = lifted(pointer.travelFrom(press_), 0);
        if (axis_ && fixedAxis_) {
            shift = Vector3::Unit(*axis_) * along(pointer, Vector3::Unit(*axis_));
        } else if (axis_) {
            shift = Vector3::Unit(*axis_) * (axis_ == 2 ? pointer.climbFrom(press_) : shift[*axis_]);
        }
        for (int axis = 0; axis < 3 && snaps; ++axis) {
            const double step = axis == 2 ? std::min(8, grid_) : grid_;
            const double start = anchor_.position[axis];
            shift[axis] = std::abs(shift[axis]) < step / 4 ? 0 : stepped(start + shift[axis], step) - start;
        }
        return shift;
    }

    [[nodiscard]] double turnOfRing(const Pointer& pointer) const {
        const Vector3 axis = Vector3::Unit(axis_.value_or(2));
        const Vector3 arm = press_.position - pivot_;
        const double facing = axis.dot(pointer.ray.direction.normalized());
        // A ring seen edge-on is dragged along its tangent.
        if (std::abs(axis.dot(press_.ray.direction.normalized())) < 0.25)
            return along(pointer, crossed(axis, arm).normalized()) / arm.norm() * 180 / std::numbers::pi;
        const Vector3 now = pointer.ray.origin +
                            pointer.ray.direction.normalized() * std::abs(axis.dot(pivot_ - pointer.ray.origin)) /
                                std::max(0.02, std::abs(facing)) -
                            pivot_;
        return std::atan2(crossed(arm, now).dot(axis), arm.dot(now)) * 180 / std::numbers::pi;
    }

    [[nodiscard]] Pose changed(ObjectId id, Pose pose) const {
        if (kind_ == GizmoKind::Rotate)
            return pose.carried({pivot_}, {pivot_, rotationAbout(Vector3::Unit(axis_.value_or(2)), amount())});
        if (kind_ == GizmoKind::Scale) {
            const Matrix3 frame = start_.size() == 1 ? anchor_.rotation : Matrix3::Identity();
            Vector3 factors = Vector3::Constant(axis_ ? 1 : amount());
            factors[axis_.value_or(0)] = amount();
            return pose.carried({pivot_, frame}, {pivot_, frame, factors});
        }
        constexpr double kStepOntoASlab = 24;
        const bool isThing = workspace_.document.committed().level().objects[id].thing.has_value();
        const auto floorUnder = [&, above = pose.position.z() + kStepOntoASlab](const Vector3& place) {
            const std::optional<Span> span = spanUnder(workspace_.document.committed(), planPoint(place), above);
            return span ? span->floor : groundUnder(workspace_.document.committed(), planPoint(place));
        };
        const double floorBefore = floorUnder(pose.position);
        pose.position += shift();
        // A Doom thing has no other height than that above its floor.
        if (isThing || workspace_.settings.objectOptions().followFloor)
            pose.position.z() += floorUnder(pose.position) - floorBefore;
        return pose;
    }

    const Workspace& workspace_;
    Pointer press_;
    GizmoKind kind_;
    /// That of the gizmo's part, as against one chosen by a key.
    std::optional<int> fixedAxis_;
    std::optional<int> axis_;
    Poses start_;
    int grid_;
    Vector3 pivot_ = Vector3::Zero();
    /// Of the object that snaps; the others keep their places beside it.
    Pose anchor_;
    Vector3 shift_ = Vector3::Zero();
    /// Degrees, or a factor.
    double amount_ = kind_ == GizmoKind::Scale ? 1 : 0;
};

void drawOutline(DebugDraw& shapes, const Prop& prop, Colour colour, const Vector3& eye, bool inPlan) {
    if (inPlan && !prop.hasModel()) return;
    if (prop.mesh) shapes.box(prop.meshPose, prop.mesh->bounds, {.colour = colour});
    const std::optional<Billboard> board = prop.billboard(eye);
    for (std::size_t i = 0; board && i < 4; ++i)
        shapes.line(vectorOf(board->corners.at(i).position), vectorOf(board->corners.at((i + 1) % 4).position),
                    {.colour = colour});
}

}  // namespace

bool hasOnlyObjects(const Selection& selection) {
    return !selection.empty() &&
           std::all_of(selection.begin(), selection.end(), [](const Item& item) { return bool(item.object()); });
}

GesturePtr slideGesture(const Workspace& workspace, const Pointer& press) {
    return std::make_unique<PoseGesture>(workspace, press, press.modifiers.scale ? GizmoKind::Scale : GizmoKind::Move,
                                         std::nullopt);
}

GesturePtr spinGesture(const Workspace& workspace, const Pointer& press) {
    return std::make_unique<PoseGesture>(workspace, press, GizmoKind::Rotate, std::nullopt);
}

GesturePtr gizmoGesture(const Workspace& workspace, const Pointer& press) {
    const bool plain = !press.inPlan && !press.modifiers.scale && !press.modifiers.axis;
    const std::optional<Gizmo> gizmo = plain ? Gizmo::of(workspace, press.pixel) : std::nullopt;
    const auto part = gizmo ? gizmo->partAt(press.ray) : std::nullopt;
    if (!gizmo || !part) return nullptr;
    Pointer onPart = press;
    onPart.position = part->second;
    return std::make_unique<PoseGesture>(workspace, onPart, gizmo->kind, part->first);
}

namespace {

/// Those that set off the object's trigger or script.
void drawCylinders(DebugDraw& shapes, const Workspace& workspace, const Prop& prop) {
    for (const char* type : {"trigger", "script"}) {
        const Extras* own = workspace.view.scene().topology().level().objects[prop.id].component(type);
        if (!own) continue;
        const Properties values = workspace.view.assets().definitions.properties(type, *own);
        const auto corner = [&](int step, int top) {
            return Vector3(prop.pose.position +
                           rotationOf({step * 15.0}) * Vector3(values.number(property::kRadius), 0,
                                                               0.5 + top * values.number(property::kHeight)));
        };
        for (int step = 0; step < 24; ++step) {
            for (const int top : {0, 1})
                shapes.line(corner(step, top), corner(step + 1, top), {.colour = rgb(140, 220, 255, 170), .width = 1});
        }
    }
}

}  // namespace

DebugDraw objectShapesOf(const Workspace& workspace, double pixel, Colour accent) {
    constexpr std::size_t kMostRanges = 16;
    DebugDraw shapes = playShapesOf(workspace.view.scene(), workspace.document.selection());
    const std::optional<Item>& hover = workspace.document.hover();
    if (const Prop* prop = hover ? workspace.view.scene().props().find(hover->object()) : nullptr)
        drawOutline(shapes, *prop, rgb(196, 240, 244, 150), workspace.view.camera().position, pixel == 0);
    for (const ObjectId id : workspace.document.selection().objects()) {
        const Prop* prop = workspace.view.scene().props().find(id);
        if (prop) drawOutline(shapes, *prop, accent, workspace.view.camera().position, pixel == 0);
        if (!prop || workspace.document.selection().size() > kMostRanges) continue;
        drawCylinders(shapes, workspace, *prop);
        if (!prop->light) continue;
        shapes.sphere(vectorOf(prop->light->position), prop->light->range,
                      {.colour = rgb(255, 226, 140, 170), .width = 1});
    }
    if (const std::optional<Gizmo> gizmo = pixel > 0 ? Gizmo::of(workspace, pixel) : std::nullopt) {
        const auto part = workspace.tools.busy() || !workspace.tools.pointerInView() || workspace.tools.pointer().inPlan
                              ? std::nullopt
                              : gizmo->partAt(workspace.tools.pointer().ray);
        gizmo->draw(shapes, part ? std::optional(part->first) : std::nullopt);
    }
    return shapes;
}

void dropTargets(Workspace& workspace) {
    const std::vector<ObjectId> objects =
        topmostOf(workspace.document.committed().level(), workspace.document.targets().objects());
    workspace.tools.putDown();
    Poses poses;
    if (!workspace.wait([&] { poses = droppedPoses(workspace.view.scene(), objects); })) return;
    workspace.view.drawDebug([&](DebugDraw& shapes) {
        for (const auto& [id, pose] : poses) {
            const Vector3 from = poseOf(workspace.document.committed(), id).position;
            if (from != pose.position)
                shapes.ray({from, pose.position - from}, 1,
                           {.colour = rgb(255, 226, 140), .onTop = true, .seconds = 0.8});
        }
    });
    workspace.tools.perform([&] {
        return Proposal{
            .label = tr("Drop to the floor"),
            .edit = poseObjects(workspace.document.committed(), poses),
            .excuse = objects.empty() ? tr("Select the objects to drop.") : tr("It stands on the floor already.")};
    });
}

Proposal proposeParenting(const Workspace& workspace, bool attach) {
    std::vector<ObjectId> objects = workspace.document.selection().objects();
    if (!attach)
        return {.label = tr("Detach"),
                .edit = setParent(workspace.document.committed(), objects, {}),
                .excuse = tr("Select objects that have a parent.")};
    if (objects.size() < 2) return {.excuse = tr("Select the children, and last their parent.")};
    const ObjectId parent = objects.back();
    objects.pop_back();
    return {.label = tr("Attach"),
            .edit = setParent(workspace.document.committed(), objects, parent),
            .selection = Selection{parent}};
}

}  // namespace merlon

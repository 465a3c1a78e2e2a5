#include "core/editor/play_shapes.h"

#include "core/base/text.h"
#include "core/compile/moving_objects.h"
#include "core/level/paths.h"
#include "core/sim/live_objects.h"
#include "core/topology/poses.h"

namespace merlon {
namespace {

const DebugDraw::Style kPathStyle{.colour = rgb(110, 226, 190), .width = 2};
const DebugDraw::Style kGhostStyle{.colour = rgb(110, 226, 190, 170), .width = 1};
const DebugDraw::Style kSightStyle{.colour = rgb(255, 226, 140, 200), .width = 1};
const DebugDraw::Style kHearingStyle{.colour = rgb(120, 200, 250, 170), .width = 1};

class PlayShapes {
public:
    explicit PlayShapes(const Scene& scene) : scene_(scene), level_(scene.topology().level()) {}

    void addObject(ObjectId id) {
        const Object& object = level_.objects[id];
        if (object.component(component::kWaypoint) && object.parent &&
            !level_.objects[object.parent].component(component::kWaypoint))
            return addObject(object.parent);
        const Definitions& definitions = scene_.assets()->definitions;
        const Vector3 at = poseOf(scene_.topology(), id).position;
        if (const Extras* actor = object.component(component::kActor)) {
            addSenses(object, at, definitions.properties(component::kActor, *actor));
            addPath(id);
        } else if (const Extras* motion = object.component(component::kMotion)) {
            addPath(id);
            addGhost(id);
            addWires(at, motion->text(property::kOpens));
        }
        if (const Extras* trigger = object.component(component::kTrigger)) addWires(at, trigger->text(property::kTo));
        if (const Extras* sound = object.component(component::kSound))
            shapes.sphere(at, definitions.properties(component::kSound, *sound).number(property::kRange),
                          kHearingStyle);
    }

    void addWall(WallId id) {
        const std::string name = level_.walls[id].extras.text(property::kOpens);
        const Point middle = level_.segment(id).middle();
        if (!name.empty()) addWires(lifted(middle, groundUnder(scene_.topology(), middle) + 32), name);
    }

    DebugDraw shapes;

private:
    const std::vector<ObjectId>& pathOf(ObjectId id) {
        if (!paths_) paths_ = pathsIn(level_);
        return (*paths_)[id];
    }

    /// Its head keeps its size however long it is.
    void addArrow(const Vector3& from, const Vector3& to, const DebugDraw::Style& style) {
        const double head = std::min(64.0, (to - from).norm());
        if (head == 0) return;
        const Vector3 way = (to - from).normalized();
        shapes.line(from, to, style);
        shapes.ray({(from + to - way * head) / 2, way}, head, style);
    }

    void addPath(ObjectId id) {
        const Vector3 lift(0, 0, 4);
        Vector3 last = poseOf(scene_.topology(), id).position;
        for (const ObjectId waypoint : pathOf(id)) {
            const Vector3 next = poseOf(scene_.topology(), waypoint).position;
            addArrow(std::exchange(last, next) + lift, next + lift, kPathStyle);
        }
    }

    void addWires(const Vector3& from, const std::string& name) {
        const std::string wanted = lowerCase(trimmed(name));
        if (wanted.empty()) return;
        for (const auto& [id, object] : level_.objects) {
            if (!object.name.empty() && lowerCase(object.name.text()) == wanted)
                addArrow(from, poseOf(scene_.topology(), id).position, kHearingStyle);
        }
    }

    /// Its box at the end of its way out.
    void addGhost(ObjectId id) {
        const Prop* prop = scene_.props().find(id);
        if (!prop || !prop->mesh) return;
        std::vector<sim::Waypoint> waypoints;
        const sim::LiveObject own = liveObjectOf(scene_.source(), id, prop->bounds, pathOf(id), waypoints);
        const sim::Transform end = sim::transformOf(own, waypoints, {.along = own.movement.tics});
        const auto vector = [](const sim::Vec& v) { return Vector3(v.x, v.y, v.z); };
        Matrix3 turn;
        turn << vector(end.x), vector(end.y), vector(end.z);
        const Pose& pose = prop->meshPose;
        shapes.box({turn * pose.position + vector(end.shift), turn * pose.rotation, pose.scale}, prop->mesh->bounds,
                   kGhostStyle);
    }

    void addSenses(const Object& object, const Vector3& at, const Properties& values) {
        constexpr int kPieces = 32;
        const Vector3 up = Vector3::UnitZ();
        const double height = values.number(property::kHeight);
        for (const double level : {0.5, height})
            shapes.circle(at + up * level, up, values.number(property::kRadius), kGhostStyle);
        const Vector3 eye = at + up * (0.75 * height);
        if (values.number(property::kHearing) > 0)
            shapes.circle(eye, up, values.number(property::kHearing), kHearingStyle);
        Vector3 last = eye;
        for (int piece = 0; piece <= kPieces; ++piece) {
            const double bearing =
                object.angle + frontOf(object) + values.number(property::kField) * (1.0 * piece / kPieces - 0.5);
            const Vector3 next = eye + rotationOf({bearing}) * Vector3(values.number(property::kSight), 0, 0);
            shapes.line(std::exchange(last, next), next, kSightStyle);
        }
        shapes.line(last, eye, kSightStyle);
    }

    const Scene& scene_;
    const Level& level_;
    std::optional<std::map<ObjectId, std::vector<ObjectId>>> paths_;
};

}  // namespace

DebugDraw playShapesOf(const Scene& scene, const Selection& selection) {
    constexpr std::size_t kMostShown = 16;
    PlayShapes all(scene);
    for (const Item& item :
         selection.size() > kMostShown ? Selection() : selection.existingIn(scene.topology().level())) {
        if (item.object()) all.addObject(item.object());
        if (item.wall()) all.addWall(item.wall());
    }
    return std::move(all.shapes);
}

}  // namespace merlon

#include "core/edit/objects/objects.h"

#include "core/base/rounding.h"
#include "core/base/sorted.h"
#include "core/base/words.h"

namespace merlon {
namespace {

Status checkRange(const Object& object) {
    if (!inRange(object.at)) return Error{"the point " + pointText(object.at) + " " + outOfRangeText()};
    if (!(std::abs(object.height) <= kHeightRange))
        return Error{tr("the height %1 is outside the range of ±%2 units", object.height, kHeightRange)};
    for (const double factor : object.scale) {
        if (!(factor >= 1e-6 && factor <= 1e6)) return Error{tr("a scale must be from 0.000001 to 1000000")};
    }
    return {};
}

/// Writes the poses into the level's records, and carries along the descendants that have none of their own.
Result<Topology> withPoses(const Topology& before, Level level, std::map<ObjectId, Pose> poses) {
    std::vector<ObjectId> moved;
    for (const auto& [id, pose] : poses) moved.push_back(id);
    moved = level.withDescendants(std::move(moved));
    std::stable_sort(moved.begin(), moved.end(),
                     [&](ObjectId a, ObjectId b) { return level.depthOf(a) < level.depthOf(b); });
    for (const ObjectId id : moved) {
        Object& object = level.objects.edit(id);
        const Pose old = poseOf(before, id);
        const Pose above = object.parent ? poseOf(before, object.parent) : Pose();
        const Pose& newAbove = poses.contains(object.parent) ? poses[object.parent] : above;
        const Pose pose = poses.try_emplace(id, old.carried(above, newAbove)).first->second;
        const std::optional<Point> at = checkedPoint(pose.position.x(), pose.position.y());
        if (!at) return Error{tr("an object would leave the coordinate range")};
        object.at = *at;
        if (object.parent) {
            object.height = tidy(pose.position.z() - newAbove.position.z());
        } else {
            standAt(before, object, pose.position.z());
        }
        object.scale = {tidy(pose.scale.x()), tidy(pose.scale.y()), tidy(pose.scale.z())};
        if (!pose.rotation.isApprox(rotationOf({object.angle, object.pitch, object.roll}), 1e-12)) {
            const Angles angles = anglesOf(pose.rotation);
            std::tie(object.angle, object.pitch, object.roll) =
                std::tuple(object.thing ? std::round(angles.yaw) : angles.yaw, angles.pitch, angles.roll);
        }
        if (const Status fits = checkRange(object); !fits) return fits.error();
    }
    return before.updated(std::move(level));
}

}  // namespace

Result<Topology> changeObjects(const Topology& before, const std::vector<ObjectId>& objects,
                               const std::function<void(Object&)>& change) {
    Level level = before.level();
    for (const ObjectId id : objects) {
        change(level.objects.edit(id));
        if (const Status fits = checkRange(level.objects[id]); !fits) return fits.error();
    }
    const Topology changed = before.updated(level);
    if (level.withDescendants(objects).size() == objects.size()) return changed;
    std::map<ObjectId, Pose> poses;
    for (const ObjectId id : objects) poses[id] = poseOf(changed, id);
    std::erase_if(poses, [&](const auto& entry) { return entry.second == poseOf(before, entry.first); });
    return withPoses(before, std::move(level), std::move(poses));
}

Result<Topology> poseObjects(const Topology& before, const Poses& poses) {
    return withPoses(before, before.level(), {poses.begin(), poses.end()});
}

Result<Topology> placeObjectAt(const Topology& before, Object object, const Vector3& position) {
    object.at = planPoint(position);
    standAt(before, object, position.z());
    if (const Status fits = checkRange(object); !fits) return fits.error();
    Level level = before.level();
    level.objects.add(std::move(object));
    return before.updated(std::move(level));
}

Result<Topology> setParent(const Topology& before, const std::vector<ObjectId>& children, ObjectId parent) {
    const std::vector<ObjectId> family = before.level().withDescendants(children);
    if (containsSorted(family, parent)) return Error{tr("an object cannot hang on itself or on its own descendant")};
    Level level = before.level();
    for (const ObjectId id : children) {
        Object& object = level.objects.edit(id);
        const double height = poseOf(before, id).position.z();
        if (parent) {
            object.height = tidy(height - poseOf(before, parent).position.z());
            object.storey = {};
        } else {
            standAt(before, object, height);
        }
        object.parent = parent;
        if (const Status fits = checkRange(object); !fits) return fits.error();
    }
    for (const ObjectId id : family) {
        if (level.depthOf(id) > kDeepestNesting) return Error{tr("objects nest at most %1 deep", kDeepestNesting)};
    }
    return before.updated(std::move(level));
}

std::vector<ObjectId> topmostOf(const Level& level, const std::vector<ObjectId>& objects) {
    const std::vector<ObjectId> family = level.withDescendants(objects);
    std::vector<ObjectId> topmost = objects;
    std::erase_if(topmost, [&](ObjectId id) { return containsSorted(family, level.objects[id].parent); });
    return topmost;
}

Level withThingsOnly(const Level& level) {
    std::vector<ObjectId> children;
    for (const auto& [id, object] : level.objects) {
        if (object.thing && object.parent) children.push_back(id);
    }
    Level things = level;
    if (!children.empty()) {
        if (const Result<Topology> loose = setParent(Topology(level), children, {})) things = loose->level();
    }
    for (const auto& [id, object] : level.objects) {
        if (!object.thing) things.objects.erase(id);
    }
    return things;
}

Result<Topology> pointObjectsAt(const Topology& before, const std::vector<ObjectId>& objects, Point point,
                                const GameConfig& game) {
    return changeObjects(before, topmostOf(before.level(), objects), [&](Object& object) {
        // A model's front is to its south, as glTF has it, and anything else's is to its east.
        const double ahead = object.component(component::kModel) ? 90 : 0;
        const double step = object.thing && !game.reads.contains("zscript") ? 45 : 1;
        if (object.at != point) object.angle = std::fmod(stepped(Segment{object.at, point}.angle(), step) + ahead, 360);
    });
}

}  // namespace merlon

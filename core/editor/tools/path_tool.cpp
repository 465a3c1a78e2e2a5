#include "core/base/words.h"
#include "core/edit/objects/paths.h"
#include "core/editor/tool.h"
#include "core/editor/tools/drawing.h"
#include "core/geometry/shapes.h"

namespace merlon {
namespace {

/// The object that is pressed on, or else the selected one. A waypoint stands for its owner.
ObjectId pathOwnerAt(const Workspace& workspace, const Pointer& press) {
    const std::vector<ObjectId> selected = workspace.document.selection().objects();
    ObjectId id = selected.size() == 1 ? selected[0] : ObjectId();
    const Level& level = workspace.document.committed().level();
    const Object* pressed = press.item ? level.objects.find(press.item->object()) : nullptr;
    if (pressed && !pressed->component(component::kTile) && !pressed->component(component::kWaypoint))
        id = press.item->object();
    return id && level.objects[id].component(component::kWaypoint) ? level.objects[id].parent : id;
}

Proposal proposePath(const Workspace& workspace, ObjectId owner, std::vector<Point> points, bool startsOnOwner,
                     double height) {
    const Topology& level = workspace.document.committed();
    if (startsOnOwner) points.erase(points.begin());
    Proposal proposal{.label = tr("Draw a path"), .selection = Selection{owner}};
    if (!points.empty()) proposal.edit = setPath(level, owner, points);
    points.insert(points.begin(), level.level().objects[owner].at);
    proposal.overlay.trace(points, /*closed=*/false, height);
    return proposal;
}

}  // namespace

Tool pathTool() {
    const auto press = [](Workspace& workspace, const Pointer& at) -> GesturePtr {
        const ObjectId owner = pathOwnerAt(workspace, at);
        if (!owner) {
            workspace.say(tr("A path starts at an object."));
            return nullptr;
        }
        const bool startsOnOwner = at.item == Item(owner);
        return strokeGesture(workspace, at, [&workspace, owner, startsOnOwner](const Stroke& stroke, double height) {
            return proposePath(workspace, owner, stroke.points, startsOnOwner, height);
        });
    };
    return {.id = "path",
            .name = tr("Draw a Path"),
            .keys = "7",
            .icon = "path",
            .hint = tr("Click an actor or a platform, and then each point of its way · Esc: cancel"),
            .press = press};
}

}  // namespace merlon

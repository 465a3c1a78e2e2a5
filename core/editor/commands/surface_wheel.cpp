#include "core/editor/commands/surface_wheel.h"

#include "core/editor/commands/selection_commands.h"

namespace merlon {

bool SurfaceWheel::takes(Workspace& workspace, const Pointer& pointer) {
    const Level& level = workspace.document.committed().level();
    const bool rests = rest_ && rest_->item && rest_->item->existsIn(level) && !pointer.hasLeft(*rest_) &&
                       pointer.ray.origin == rest_->ray.origin;
    if (!rests) {
        if (!rest_ || rest_->item != pointer.item) workspace.document.endStep();
        rest_ = pointer;
    }
    rest_->modifiers = pointer.modifiers;
    const std::optional<Item>& item = rest_->item;
    if (!item || !item->isSurface() || workspace.tools.busy()) return false;
    if (pointer.modifiers.control && !pointer.modifiers.shift) return true;
    if (flatsOf(level, {*item}, FlatKind::Floor).empty() || level.isOpenGround(item->sector())) return false;
    return pointer.modifiers.shift || workspace.settings.wheelSetsHeights() ||
           workspace.document.selection().covers(*item);
}

void SurfaceWheel::turn(Workspace& workspace, int notches) const {
    if (!rest_ || !rest_->item) return;
    const Item item = *rest_->item;
    const Modifiers& held = rest_->modifiers;
    const Selection targets =
        workspace.document.selection().covers(item) ? workspace.document.selection() : Selection{item};
    if (held.control && !held.shift) return brighten(workspace, targets, 16 * notches);
    const FlatKind kind =
        flatsOf(workspace.document.committed().level(), {item}, FlatKind::Floor).at(0).flat().value_or(FlatKind::Floor);
    raiseBy(workspace, targets, (held.control ? 1 : 8) * notches, kind);
}

}  // namespace merlon

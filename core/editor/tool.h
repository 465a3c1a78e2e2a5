#pragma once

#include "core/editor/gesture.h"

namespace merlon {

class Workspace;

/// Something to take in hand, which starts a gesture at each press. Each tool is described in one file under `tools/`,
/// and listed in `tools/registry.cpp`. The windows make its command, key, menu item and button from this alone.
struct Tool {
    enum class Group : std::uint8_t { Select, Draw, Slabs, Terrain };

    /// Stays the same between releases: key bindings are saved under it.
    std::string id;
    std::string name;
    /// Alternatives are parted by "; ".
    std::string keys;
    /// One of `resources/icons`.
    std::string icon;
    /// The menu and the tool bar that offer it.
    Group group = Group::Draw;
    /// The dock with its options, which opens when it is taken. Empty for none.
    std::string optionsDock;
    /// Its buttons and keys before the first press.
    std::string hint;
    /// Otherwise it is put down after each gesture.
    bool staysInHand = false;

    /// Null when there is nothing to do there. The gesture must not outlive the workspace.
    std::function<GesturePtr(Workspace&, const Pointer& press)> press;
    /// What it shows while no button is down. Without this, that is the point which a press would snap to.
    std::function<Overlay(const Workspace&, const Pointer&)> idleOverlay;
    /// Takes notches of the wheel, or plus and minus, between gestures. It may be empty.
    std::function<void(Workspace&, int steps)> adjust;
};

/// In the order of the menus. The first is the select tool, which is in hand when no other is.
[[nodiscard]] const std::vector<Tool>& allTools();
/// The tool must exist.
[[nodiscard]] const Tool& toolNamed(std::string_view id);

}  // namespace merlon

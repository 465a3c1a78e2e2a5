#pragma once

#include <thread>

#include "core/editor/live_light.h"
#include "core/editor/play_session.h"
#include "core/editor/tool_box.h"
#include "core/editor/tool_settings.h"

namespace merlon {

/// The editor without its windows. It only holds the parts together: each has its own job, and its own signals.
/// Windows turn input into calls on `tools`, and repaint when a part that they watch has changed.
class Workspace {
public:
    /// For a program without windows, which does all its work at once.
    explicit Workspace(const AssetsPtr& assets);
    /// The workers do what is too slow to wait for, and the waiter what must be waited for all the same.
    Workspace(const AssetsPtr& assets, const WorkerFactory& newWorker, Waiter waiter);

    /// Starts over with the scene's level. The camera goes to its player start, or else frames it.
    void open(Scene scene);
    void open(Level level, AssetsPtr assets);
    /// Work that is being waited for may call it too.
    void say(const std::string& message) const;

    /// Something to tell the user.
    Signal<std::string> said;
    const Waiter wait;
    Document document;
    ViewState view;
    ToolSettings settings;
    ToolBox tools;
    PlaySession play;
    LiveLight light;

private:
    bool waitWith(const Waiter& waiter, const std::function<void()>& work) const;

    std::thread::id ownThread_ = std::this_thread::get_id();
    /// What the work that is being waited for has said.
    mutable std::vector<std::string> unsaid_;
};

}  // namespace merlon

#pragma once

#include "core/editor/live_light.h"
#include "core/editor/play_session.h"
#include "core/editor/tool_box.h"
#include "core/editor/tool_settings.h"

namespace merlon {

/// The editor without its windows. It only holds the parts together: each has its own job, and its own signals.
/// Windows turn input into calls on `tools`, and repaint when a part that they watch has changed.
class Workspace {
public:
    /// The workers do what is too slow to wait for.
    explicit Workspace(
        const AssetsPtr& assets, const WorkerFactory& newWorker = [] { return std::make_unique<ImmediateWorker>(); })
        : view(document, assets), play(document, view, said, newWorker), light(document, view, said, newWorker) {}

    /// Starts over with the scene's level. The camera goes to its player start, or else frames it.
    void open(Scene scene);
    void open(Level level, AssetsPtr assets);
    void say(const std::string& message) const { said.emit(message); }

    /// Something to tell the user.
    Signal<std::string> said;
    Document document;
    ViewState view;
    ToolSettings settings;
    ToolBox tools{*this};
    PlaySession play;
    LiveLight light;
};

}  // namespace merlon

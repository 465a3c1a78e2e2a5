#pragma once

#include <atomic>
#include <chrono>

#include "core/compile/light/baker.h"
#include "core/editor/view_state.h"
#include "core/editor/worker.h"

namespace merlon {

/// Keeps a lightmap in step with the level as it is shown, on a worker, a slice of the work at a time. When it has
/// caught up, no thread runs.
class LiveLight {
public:
    /// The first three must outlive it.
    LiveLight(const Document& document, const ViewState& view, const Signal<std::string>& messages,
              const WorkerFactory& newWorker);

    Signal<> changed;

    /// Nothing is baked until a view asks for it.
    void start();
    [[nodiscard]] const Lightmap& lightmap() const { return lightmap_; }
    /// Different for each lightmap that has been begun anew, whose charts have other numbers.
    [[nodiscard]] int generation() const { return generation_; }
    [[nodiscard]] bool isBehind() const { return worker_->busy(); }

private:
    /// What the worker has to itself while it is busy.
    struct Oven {
        LightBaker baker;
        std::atomic<bool> isEdited = true;
    };

    void follow();
    void bakeASlice();

    const ViewState& view_;
    const Signal<std::string>& messages_;
    std::shared_ptr<Oven> oven_ = std::make_shared<Oven>();
    std::unique_ptr<Worker> worker_;
    Lightmap lightmap_;
    int generation_ = 0;
    bool isStarted_ = false;
    std::chrono::milliseconds slice_{};
    std::vector<Connection> connections_;
};

}  // namespace merlon

#pragma once

#include <gmock/gmock.h>

#include "core/editor/workspace.h"
#include "tests/support/levels.h"

namespace merlon {

/// Stands in for another thread: while told to, it holds its work back.
class HeldWorker : public Worker {
public:
    explicit HeldWorker(const bool& holds) : holds_(holds) {}

    void start(Work work) override {
        work_ = std::move(work);
        if (!holds_) finish();
    }
    void callOff() override { work_ = {}; }
    [[nodiscard]] bool busy() const override { return work_ != nullptr; }
    void finish() {
        if (work_) std::exchange(work_, {})({})();
    }

private:
    const bool& holds_;
    Work work_;
};

/// A workspace with a mouse over its plan, at one pixel to the unit.
class InAWorkspace : public testing::Test {
protected:
    [[nodiscard]] Pointer at(double x, double y) const {
        return {.ray = {{x, y, kHeightRange}, {0, 0, -1}}, .modifiers = held, .column = x, .row = -y};
    }
    /// In 3D, from the eye towards the point.
    [[nodiscard]] Pointer toward(const Vector3& eye, const Vector3& point) const {
        return {.ray = {eye, (point - eye).normalized()},
                .inPlan = false,
                .modifiers = held,
                .column = point.x(),
                .row = point.y() + point.z(),
                .pixel = 0.002};
    }
    void click(double x, double y) { drag(at(x, y), at(x, y)); }
    void drag(double x0, double y0, double x1, double y1) { drag(at(x0, y0), at(x1, y1)); }
    void drag(const Pointer& from, const Pointer& to) {
        workspace.tools.press(from);
        workspace.tools.move(to);
        workspace.tools.release(to);
    }
    void open(const Topology& topology) { workspace.open(topology.level(), starterAssets()); }
    [[nodiscard]] const Topology& shown() const { return workspace.document.shown(); }
    [[nodiscard]] const Level& level() const { return workspace.document.committed().level(); }
    [[nodiscard]] std::size_t steps() const { return workspace.document.history().position(); }

    void finishWork() const {
        for (HeldWorker* worker : workers) worker->finish();
    }

    bool holdsWork = false;
    bool callsWaitsOff = false;
    std::vector<HeldWorker*> workers;
    Workspace workspace{starterAssets(),
                        [this] {
                            auto worker = std::make_unique<HeldWorker>(holdsWork);
                            workers.push_back(worker.get());
                            return worker;
                        },
                        [this](const std::function<void()>& work) {
                            work();
                            return !callsWaitsOff;
                        }};
    Modifiers held;
};

}  // namespace merlon

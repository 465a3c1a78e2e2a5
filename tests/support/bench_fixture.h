#pragma once

#include <gmock/gmock.h>

#include "core/editor/workbench.h"
#include "tests/support/levels.h"

namespace merlon {

/// A workbench with a mouse over its plan, at one pixel to the unit.
class OnTheBench : public testing::Test {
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
        bench.press(from);
        bench.move(to);
        bench.release(to);
    }
    void open(const Topology& topology) { bench.open(topology.level(), starterAssets()); }
    [[nodiscard]] const Topology& shown() const { return bench.document().shown(); }
    [[nodiscard]] const Level& level() const { return bench.committed().level(); }
    [[nodiscard]] std::size_t steps() const { return bench.document().history().position(); }

    Workbench bench{starterAssets()};
    Modifiers held;
};

}  // namespace merlon

#pragma once

#include <utility>

#include "core/editor/gesture.h"
#include "core/editor/gestures/typed_number.h"
#include "core/editor/viewpoints.h"
#include "core/editor/workspace.h"

namespace merlon {

/// Sets one number by where the pointer is, or by typing.
class DialGesture : public Gesture {
public:
    DialGesture(const Workspace& workspace, Point near)
        : workspace_(workspace), height_(groundAt(workspace.view.scene(), near)) {}

    bool update(const Pointer& pointer) override {
        const double dialled = dial(pointer.on(height_), !pointer.modifiers.control);
        return std::exchange(dialled_, dialled) != dialled;
    }
    bool type(char character) override { return typed_.take(character); }
    Progress stepBack() override {
        typed_.stepBack();
        return Progress::Continues;
    }

protected:
    virtual double dial(Point point, bool snaps) = 0;
    [[nodiscard]] double value() const { return typed_.value().value_or(dialled_); }
    void startAgainFrom(double value) {
        typed_ = {};
        dialled_ = value;
    }
    [[nodiscard]] const Workspace& workspace() const { return workspace_; }
    [[nodiscard]] double height() const { return height_; }

private:
    const Workspace& workspace_;
    double height_;
    double dialled_ = 0;
    TypedNumber typed_;
};

/// No gesture, and the reason said.
inline GesturePtr excused(const Workspace& workspace, const std::string& why) {
    workspace.say(why);
    return nullptr;
}

}  // namespace merlon

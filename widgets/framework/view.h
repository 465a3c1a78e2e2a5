#pragma once

#include <QKeyEvent>
#include <QWidget>

#include "widgets/framework/session.h"

namespace merlon {

/// Where a key works.
enum class Scope : std::uint8_t { Everywhere, Plan, Viewport };

/// What the plan and the 3D view have in common: they feed the same tools, and own the keys while under the pointer.
class View : public QWidget {
public:
    View(Session& session, Scope scope) : session_(session), scope_(scope) {
        setMinimumSize(160, 120);
        setAcceptDrops(true);
    }

    [[nodiscard]] Scope scope() const { return scope_; }
    [[nodiscard]] bool hasPointer() const { return hasPointer_; }
    /// Called when the pointer comes into the view.
    std::function<void()> onEntered;
    /// Called when `hint` has changed for a reason that the workspace has no signal for.
    std::function<void()> onHintChanged;

    /// Offered each key press and release before any action. Returns whether it was used.
    virtual bool takeKey(const QKeyEvent& event);
    /// The mouse buttons and keys that matter just now, for the status bar.
    [[nodiscard]] virtual QString hint() const = 0;

protected:
    [[nodiscard]] Session& session() const { return session_; }
    [[nodiscard]] Workspace& workspace() const { return session_.workspace(); }
    [[nodiscard]] bool spaceHeld() const { return spaceHeld_; }
    /// The keys besides Shift and Ctrl that every pointer is given. Leaving the view lets go of them.
    Modifiers& held() { return held_; }

    /// The ray and pixel size at this place in the view.
    [[nodiscard]] virtual Pointer pointerThrough(QPointF position) const = 0;
    [[nodiscard]] Pointer pointerAt(QPointF position, Qt::KeyboardModifiers modifiers) const;
    void setHasPointer(bool inside);
    /// Whole notches; fractions from a touchpad add up.
    int notchesOf(const QWheelEvent& event);
    /// The hint for a tool or gesture that works alike in both views; empty for the select tool at rest.
    [[nodiscard]] QString toolHint() const;
    /// Follows a texture, a prefab, an asset or files that are dragged over the view. Returns whether the event was
    /// such a one.
    bool followDrag(QEvent& event);
    /// Whether the release of a button that is down will not come, because the view has been hidden or has lost the
    /// focus.
    [[nodiscard]] static bool endsDrags(const QEvent& event);
    /// Forgets the button that is down, and takes back what a tool has done with it so far.
    virtual void abandonDrag() = 0;
    bool event(QEvent* event) override;

private:
    /// A drag must not wait for the asset's model to be read, so its gesture begins when that has been.
    void awaitAsset(const QString& asset, const QDropEvent& drag);

    Session& session_;
    Scope scope_;
    bool hasPointer_ = false;
    bool spaceHeld_ = false;
    int wheelRemainder_ = 0;
    Modifiers held_;
    /// The workspace's gesture is that of something being dragged in.
    bool carrying_ = false;
    /// Where an asset is being dragged whose model is still being read.
    std::optional<Pointer> awaited_;
};

}  // namespace merlon

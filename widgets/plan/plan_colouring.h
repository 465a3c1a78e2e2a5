#pragma once

#include <QColor>
#include <functional>
#include <map>
#include <vector>

#include "core/editor/workspace.h"
#include "core/render/plan_picture.h"
#include "core/topology/sound.h"
#include "widgets/framework/background.h"

namespace merlon {

/// What the plan fills its sectors with. The preferences keep these numbers.
enum class PlanFill : std::uint8_t { Textures, Heights, None, Ceilings, Light, Sound, Keys };

inline constexpr QColor kSoundWallColour(210, 130, 255);

/// Follows the workspace with what that fill needs: a scale of heights, the spread of sound, or reach by keys.
class PlanColouring {
public:
    /// `onChanged` is called when the whole plan is to be painted anew.
    PlanColouring(const Workspace& workspace, std::function<void()> onChanged);

    [[nodiscard]] PlanFill fill() const { return fill_; }
    void setFill(PlanFill fill);

    /// It is good for as long as this object lives.
    [[nodiscard]] FloorStyle style() const;

    struct Key {
        QColor colour;
        QString text;
    };
    /// Empty for a fill that explains itself.
    [[nodiscard]] std::vector<Key> legend() const;

    /// Those at which the sound stops, while that is shown.
    [[nodiscard]] const std::vector<WallId>& stops() const { return sound_.stops; }

private:
    void followLevel();
    void followPointer();
    void spreadSound();
    void exploreByKeys();
    [[nodiscard]] Colour tintOf(FaceId face, SectorId sector) const;

    const Workspace& workspace_;
    std::function<void()> onChanged_;
    PlanFill fill_ = PlanFill::Textures;
    SectorId source_;
    SoundSpread sound_;
    std::vector<Key> stages_;
    std::map<FaceId, Colour> reach_;
    std::vector<Connection> connections_;
    /// Last, so that it is waited for first.
    Background explorer_;
};

}  // namespace merlon

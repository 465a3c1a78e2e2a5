#pragma once

#include "core/base/signal.h"
#include "core/edit/build/property_copy.h"
#include "core/edit/terrain/outdoors.h"
#include "core/editor/snapping.h"
#include "core/scene/picking.h"

namespace merlon {

struct ObjectOptions {
    enum class Gizmo : std::uint8_t { Move, Rotate, Scale };
    Gizmo gizmo = Gizmo::Move;
    /// Whether objects that slide in 3D keep their height above the floor rather than in the world.
    bool followFloor = false;
};

/// What the terrain brushes share.
struct TerrainBrush {
    double radius = 256;
    /// From 0 to 1.
    double strength = 0.5;
    /// What is painted.
    std::size_t layer = 1;
    /// What is scattered, and how far apart.
    Object object;
    double spacing = 192;
};

/// The choices that tools and commands go by, whichever tool is in hand.
class ToolSettings {
public:
    /// Any of them but the current texture.
    Signal<> changed;
    Signal<> textureChanged;

    [[nodiscard]] PickFilter filter() const { return filter_; }
    void setFilter(PickFilter filter) { change(filter_, filter); }
    [[nodiscard]] const Snapping& snapping() const { return snapping_; }
    void setSnapping(const Snapping& snapping) { change(snapping_, snapping); }
    /// Whether the textures of floors and ceilings go along when sectors are moved, and walls' when they are scaled.
    [[nodiscard]] bool texturesLocked() const { return texturesLocked_; }
    void setTexturesLocked(bool locked) { change(texturesLocked_, locked); }
    /// Whether the wheel alone raises any floor or ceiling in 3D, rather than moving the camera.
    [[nodiscard]] bool wheelSetsHeights() const { return wheelSetsHeights_; }
    void setWheelSetsHeights(bool on) { change(wheelSetsHeights_, on); }

    [[nodiscard]] const ObjectOptions& objectOptions() const { return objectOptions_; }
    void setObjectOptions(const ObjectOptions& options) { change(objectOptions_, options); }
    [[nodiscard]] const TerrainBrush& terrainBrush() const { return terrainBrush_; }
    void setTerrainBrush(TerrainBrush brush);
    /// What the drawing tools make on open ground.
    [[nodiscard]] Outdoors outdoors() const { return outdoors_; }
    void setOutdoors(Outdoors as) { change(outdoors_, as); }

    /// The type of the next thing to be placed, until it has been.
    [[nodiscard]] std::optional<int> chosenThing() const { return chosenThing_; }
    void setChosenThing(std::optional<int> type) { change(chosenThing_, type); }

    /// What Paste Properties gives. It outlasts the level that it came from.
    [[nodiscard]] const std::optional<CopiedProperties>& copiedProperties() const { return copiedProperties_; }
    void setCopiedProperties(CopiedProperties copied, const Item& source) {
        copiedProperties_ = std::move(copied);
        copiedFrom_ = source.whole();
    }
    [[nodiscard]] const std::optional<Item>& copiedFrom() const { return copiedFrom_; }

    /// The current texture, then those that were before it.
    [[nodiscard]] const std::vector<Name>& recentTextures() const { return recentTextures_; }
    void setCurrentTexture(Name texture);

private:
    template <class Value>
    void change(Value& setting, const Value& value) {
        setting = value;
        changed.emit();
    }

    PickFilter filter_;
    Snapping snapping_;
    bool texturesLocked_ = true;
    bool wheelSetsHeights_ = false;
    ObjectOptions objectOptions_;
    TerrainBrush terrainBrush_;
    Outdoors outdoors_ = Outdoors::House;
    std::optional<CopiedProperties> copiedProperties_;
    std::optional<Item> copiedFrom_;
    std::optional<int> chosenThing_;
    std::vector<Name> recentTextures_;
};

}  // namespace merlon

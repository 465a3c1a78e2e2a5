#pragma once

#include "core/edit/terrain/outdoors.h"
#include "core/editor/document.h"
#include "core/editor/gesture.h"
#include "core/editor/snapping.h"
#include "core/editor/tools/terrain_brush.h"
#include "core/editor/walk.h"
#include "core/render/camera.h"
#include "core/scene/facts.h"
#include "core/scene/picking.h"

namespace merlon {

enum class Tool : std::uint8_t { Select, Draw, Rectangle, Thing, Ellipse, Stair, CurvedStair, Brush };

/// The editor without its windows: a document, its scene and camera, and the tool in hand.
/// Windows turn input into calls on it, and repaint when it gives notice.
class Workbench {
public:
    struct Notice : Document::Notice {
        /// The part of the plan whose walls, floors or objects look different.
        Box planArea;
        /// The part of the plan to bring into sight.
        Box revealed;
        /// Every mesh and texture is new.
        bool assets = false;
        bool overlay = false;
        bool camera = false;
        /// The tool, its state, or how it picks and snaps.
        bool tool = false;
        bool brush = false;
        /// Something to tell the user.
        std::string message;
        /// What `collisionShapes` gives.
        bool collision = false;
    };
    using Observer = std::function<void(const Notice&)>;
    using Edit = std::function<Result<Topology>(const Topology&)>;

    explicit Workbench(const AssetsPtr& assets);
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;

    void observe(Observer observer) { observers_.push_back(std::move(observer)); }

    /// Starts over with this level. The camera goes to its player start, or else frames it.
    void open(Level level, AssetsPtr assets);
    void setAssets(AssetsPtr assets);
    /// The same two for a caller that has made the meshes, of the layers that are shown, on another thread. New assets
    /// may come with the scene of an earlier state of the level.
    void open(Scene scene);
    void setAssets(Scene scene);

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] const Topology& committed() const { return document_.committed(); }
    [[nodiscard]] const Selection& selection() const { return document_.selection(); }
    /// Of the level as shown, preview included.
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Assets& assets() const { return *scene_.assets(); }
    [[nodiscard]] const Overlay& overlay() const { return overlay_; }
    [[nodiscard]] GameFacts facts() const { return factsOf(assets()); }

    [[nodiscard]] const Camera& camera() const { return camera_; }
    void setCamera(const Camera& camera);
    /// Selects the items, and brings them into sight in both windows; with a point, that part of them.
    void reveal(const Selection& items, std::optional<Point> at = {});
    /// Brings the area into sight in the plan, and puts the camera there.
    void lookAt(const Box& area, const Camera& camera);

    [[nodiscard]] Tool tool() const { return tool_; }
    void setTool(Tool tool);
    [[nodiscard]] PickFilter filter() const { return filter_; }
    void setFilter(PickFilter filter);
    [[nodiscard]] const Snapping& snapping() const { return snapping_; }
    void setSnapping(const Snapping& snapping);
    /// Where the pointer snaps on the level plane at that height, or on the terrain that it points at. Ctrl suspends
    /// snapping.
    [[nodiscard]] Snap snapped(const Pointer& pointer, double height) const;

    /// Whether the textures of floors and ceilings go along when sectors are moved, and walls' when they are scaled.
    [[nodiscard]] bool texturesLocked() const { return texturesLocked_; }
    void setTexturesLocked(bool locked);
    struct ObjectOptions {
        enum class Gizmo : std::uint8_t { Move, Rotate, Scale };
        Gizmo gizmo = Gizmo::Move;
        /// Whether objects that slide in 3D keep their height above the floor rather than in the world.
        bool followFloor = false;
    };
    [[nodiscard]] const ObjectOptions& objectOptions() const { return objectOptions_; }
    void setObjectOptions(const ObjectOptions& options);

    [[nodiscard]] const TerrainBrush& terrainBrush() const { return terrainBrush_; }
    void setTerrainBrush(TerrainBrush brush);
    /// That of a selected sector, else the one under the camera or nearest to it; none when the level has none.
    [[nodiscard]] TerrainId currentTerrain() const;
    /// What the drawing tools make on open ground.
    [[nodiscard]] Outdoors outdoors() const { return outdoors_; }
    void setOutdoors(Outdoors as);

    /// Null unless the level is being walked, or a door or lift is being shown moving. The scene then shows the game.
    [[nodiscard]] const Walk* walk() const { return walk_.get(); }
    [[nodiscard]] bool walking() const { return walk_ && walk_->hasPlayer(); }
    void setWalking(bool on);
    /// Shows the targets' doors and lifts moving, once.
    void previewMotion();
    void advanceWalk(double seconds, const WalkKeys& keys = {});
    void typeInWalk(std::string_view command) {
        if (walking()) walk_->type(command);
    }
    /// When set, this is called whenever the walk's game is out of date, and the walk goes on in it until `setGame`.
    std::function<void()> onGameStale;
    void setGame(std::shared_ptr<sim::Game> game);

    [[nodiscard]] bool showsCollision() const { return collision_.has_value(); }
    void setShowsCollision(bool on);
    /// When set, this is called whenever the shapes are out of date, and they are not worked out here.
    std::function<void()> onCollisionStale;
    void setCollisionShapes(DebugDraw shapes);
    /// Of the committed level; null while it is not shown.
    [[nodiscard]] const DebugDraw* collisionShapes() const { return collision_ ? &*collision_ : nullptr; }

    /// Shapes that belong to no tool. Whoever shows them lets their time pass.
    [[nodiscard]] const DebugDraw& debug() const { return debug_; }
    void drawDebug(const std::function<void(DebugDraw&)>& draw);

    /// The texture in hand, then those that were before it.
    [[nodiscard]] const std::vector<Name>& recentTextures() const { return recentTextures_; }
    void setCurrentTexture(Name texture);

    /// Makes the edit one undo step, or tells the user why not. Returns whether the level changed.
    bool apply(const std::string& label, const Edit& edit, Document::Step step = Document::Step::Own);
    /// Likewise for a command's proposal.
    bool perform(Proposal proposal, Document::Step step = Document::Step::Own);
    /// Shows what a command would do, until it is called with nothing. It does not disturb a gesture.
    void preview(std::optional<Proposal> proposal);
    /// With a gesture under way, these cancel it instead.
    void undo();
    void redo();
    /// The selection, or with none the item under the pointer: what a command acts on.
    [[nodiscard]] Selection targets() const;
    void say(const std::string& message) const;

    /// Fills in what the pointer's ray points at.
    [[nodiscard]] Pointer aimed(Pointer pointer) const;
    /// The last one given.
    [[nodiscard]] const Pointer& pointer() const { return pointer_; }
    [[nodiscard]] bool pointerInView() const { return pointerInView_; }

    /// Input for the tool, or for its gesture while there is one.
    void move(const Pointer& pointer);
    void press(const Pointer& pointer);
    void release(const Pointer& pointer);
    void leave();
    void confirm();
    void stepBack();
    bool type(char character);
    bool adjust(int steps);
    void tick();
    /// Drops the gesture; else puts the tool down; else selects nothing.
    void cancel();

    /// Starts a gesture that a command rather than a press has made.
    void begin(GesturePtr gesture);
    [[nodiscard]] bool busy() const { return gesture_ != nullptr; }
    /// The buttons and keys of the gesture or tool; empty for the select tool at rest.
    [[nodiscard]] std::string hint() const;

private:
    void follow(const Document::Notice& notice);
    void advance(Gesture::Progress progress);
    /// Brings the scene in line with the level and the game. Returns the part of the plan that looks different.
    Box updateScene();
    void setWalk(std::unique_ptr<Walk> walk);
    void refreshGame();
    void refreshCollision();
    void showProposal();

    /// Turns an edit to a locked layer into a refusal.
    void vet(Proposal& proposal) const;
    void dropGesture();
    void travel(void (Document::*step)());
    void showIdle();
    void setOverlay(Overlay overlay);
    void notify(const Notice& notice) const;

    Document document_;
    Scene scene_;
    std::optional<Scene> pendingScene_;
    std::vector<AssetsPtr> outlived_;
    Camera camera_;
    Tool tool_ = Tool::Select;
    PickFilter filter_;
    Snapping snapping_;
    bool texturesLocked_ = true;
    std::vector<Name> recentTextures_;
    ObjectOptions objectOptions_;
    std::unique_ptr<Walk> walk_;
    std::optional<DebugDraw> collision_;
    TerrainBrush terrainBrush_;
    Outdoors outdoors_ = Outdoors::Building;
    DebugDraw debug_;
    Pointer pointer_;
    /// Otherwise `pointer_` is only where it was last seen.
    bool pointerInView_ = false;
    GesturePtr gesture_;
    Overlay overlay_;
    std::vector<Observer> observers_;
};

}  // namespace merlon

#pragma once

#include "core/compile/live_scenery.h"
#include "core/render/camera.h"
#include "core/sim/campaign.h"

namespace merlon {

/// The keys that are held in a walk.
struct WalkKeys {
    /// From -1 to 1.
    double forward = 0;
    double right = 0;
    double turnLeft = 0;
    bool run = false;
    bool jump = false;
    bool use = false;
    bool fire = false;
    /// The number key of a weapon; 0 for none.
    int slot = 0;
};

/// A walk that has come from other levels.
struct Journey {
    sim::Campaign campaign;
    /// The weapons of those levels.
    std::vector<Object> guests;
};

/// A level made ready to walk. Any thread may make one.
struct WalkedLevel {
    WalkedLevel(const Topology& edited, AssetsPtr own, const PlayOptions& options,
                const std::vector<Object>& guests = {});

    /// They own what `live` points at.
    AssetsPtr assets;
    /// Its scenery has gone to the session.
    LiveScenery live;
    std::optional<sim::Session> session;
};

/// The game, running in the editor. It changes nothing in the level.
class Walk {
public:
    /// From the camera, or from the start when there is nothing under that to stand on.
    Walk(const Topology& topology, const AssetsPtr& assets, const PlayOptions& options, Camera& camera);
    /// From where the journey has arrived.
    Walk(const Topology& topology, const AssetsPtr& assets, const PlayOptions& options, Camera& camera,
         Journey journey);
    /// Only sets off what moves these sectors, and these objects, with no player.
    Walk(const Topology& topology, const AssetsPtr& assets, const std::vector<SectorId>& sectors,
         const std::vector<ObjectId>& objects = {});

    [[nodiscard]] bool hasPlayer() const { return hasPlayer_; }
    /// At an exit; without a player, when all is still.
    [[nodiscard]] bool isOver() const { return hasPlayer_ ? exited_ : !game().isAnythingMoving(); }
    [[nodiscard]] const PlayOptions& options() const { return options_; }
    [[nodiscard]] const std::optional<Journey>& journey() const { return journey_; }
    [[nodiscard]] sim::Session& session() const { return level_->session.value(); }
    [[nodiscard]] const sim::Game& game() const { return session().game(); }
    [[nodiscard]] const AssetsPtr& assets() const { return level_->assets; }
    /// It is another after each edit to the level.
    [[nodiscard]] const LiveScenery& live() const { return level_->live; }
    /// It is the view's to give places and a viewpoint to.
    [[nodiscard]] sim::Painter& painter() const { return session().painter(); }

    /// A command, or the number of a choice.
    void type(std::string_view command) const { session().game().story().type(command); }
    /// Goes on in an edited level.
    void follow(std::shared_ptr<WalkedLevel> next);
    /// Lets that much time pass, and puts the camera at the eye. Returns what the player is told, or an empty string.
    std::string advance(double seconds, const WalkKeys& keys, Camera& camera);
    /// Whether it may look different since this was last asked, the camera aside.
    bool takeChange();

private:
    void step(const WalkKeys& keys, const Camera& camera);

    PlayOptions options_;
    std::shared_ptr<WalkedLevel> level_;
    bool hasPlayer_;
    bool exited_ = false;
    std::optional<Journey> journey_;
    /// A tap that is shorter than a tic still counts.
    WalkKeys tapped_;
    /// With how many objects were gone.
    std::pair<sim::Painter::Moment, std::size_t> shown_;
};

}  // namespace merlon

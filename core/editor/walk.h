#pragma once

#include "core/render/camera.h"
#include "core/scene/scene.h"
#include "core/sim/game.h"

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
};

[[nodiscard]] std::shared_ptr<sim::Game> gameOf(const Topology& topology, const Assets& assets);

/// The game, running in the editor. It changes nothing in the level: it gives a copy with its doors where they are.
class Walk {
public:
    /// From the camera, or from the start when that is in solid space.
    Walk(const Topology& topology, const Assets& assets, Camera& camera);
    /// Only sets off what moves these sectors, with no player.
    Walk(const Topology& topology, const Assets& assets, const std::vector<SectorId>& sectors);

    [[nodiscard]] bool hasPlayer() const { return hasPlayer_; }
    /// At an exit; without a player, when all is still.
    [[nodiscard]] bool isOver() const { return hasPlayer_ ? exited_ : game_->state().movers.empty(); }
    [[nodiscard]] const sim::Game& game() const { return *game_; }

    /// A command, or the number of a choice.
    void type(std::string_view command) { game_->story().type(command); }
    /// Goes on in an edited level.
    void follow(std::shared_ptr<sim::Game> next);
    /// Lets that much time pass, and puts the camera at the eye. Returns what the player is told, or an empty string.
    std::string advance(double seconds, const WalkKeys& keys, Camera& camera);
    /// The level with its floors and ceilings moved, its switches thrown and what has been taken hidden. It may be
    /// newer than the game.
    [[nodiscard]] Topology shown(const Topology& topology, const Assets& assets) const;
    /// Whether `shown` has changed since this was last asked.
    bool takeChange();

private:
    std::string tell(const sim::Event& event, Camera& camera);

    std::shared_ptr<sim::Game> game_;
    bool hasPlayer_;
    bool exited_ = false;
    double unspent_ = 0;
    /// A tap that is shorter than a step still counts.
    WalkKeys tapped_;
    std::vector<std::array<double, 2>> shownShifts_;
    std::vector<std::int32_t> shownThrown_;
    std::size_t shownTaken_ = 0;
};

}  // namespace merlon

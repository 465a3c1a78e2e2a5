#pragma once

#include "core/compile/scripted_play.h"
#include "tests/support/games.h"

namespace merlon {

/// A hall for that game from x = 0 to 768 and y = 0 to 128, in three sectors that part at 256 and 384, after those
/// operations. The start is at (64, 64), facing east, and the walls between the sectors face west.
[[nodiscard]] Topology hallFor(const std::string& game, const std::vector<std::string>& operations,
                               std::optional<MapFormat> format = {});

/// The operation that places a thing, facing west.
[[nodiscard]] std::string thingAt(int type, int x, int y = 64);

/// The operation that places one of the game's objects, with any changes to its components.
[[nodiscard]] std::string presetAt(const std::string& type, const std::string& name, int x, int y,
                                   const std::string& components = "", int angle = 0);
/// The operation that places a script called "director" at (64, 64).
[[nodiscard]] std::string scriptOf(const std::string& source);

/// A level that is being played by orders.
struct Played {
    explicit Played(const Topology& level, const PlayOptions& options = {});

    [[nodiscard]] std::int32_t sectorAt(double x, double y = 64) const { return game.collisionWorld().sectorAt(x, y); }
    [[nodiscard]] double heightAt(double x, sim::Part part) const {
        return game.collisionWorld().heightOf(sectorAt(x), part);
    }
    /// The first of that name that is there; null for none.
    [[nodiscard]] const sim::Entity* actor(const std::string& name) const;
    /// Where the origin of that live object is.
    [[nodiscard]] sim::Vec placeOf(std::size_t object) const {
        return game.state().objects.at(object).transform.of(game.world().objects[object].origin);
    }
    [[nodiscard]] const sim::Vec& feet() const { return game.player().feet; }
    [[nodiscard]] std::string said() const;
    /// Lets tics pass until that holds, and returns whether it has come to within the seconds.
    bool waitFor(const std::function<bool()>& holds, double seconds);
    [[nodiscard]] int health() const { return game.player().health; }

    sim::Game game;
    ScriptedPlayer player{game};
};

}  // namespace merlon

#pragma once

#include "core/compile/sim_world.h"
#include "core/sim/game.h"

namespace merlon {

/// Plays a game by orders rather than by keys, with no display and no clock.
class ScriptedPlayer {
public:
    /// It must outlive this.
    explicit ScriptedPlayer(sim::Game& game) : game_(game), facing_(game.player().facing) {}

    /// Walks there, or until stuck, and stops, facing that way. With `uses` it uses what it is stuck at. Returns
    /// whether it has got there.
    bool walkTo(Point target, bool uses = false);
    void face(Point point);
    /// Faces the nearest living thing of that type, if there is one.
    void faceThing(int type);
    /// Each takes one tic.
    void use() { pass({.use = true}); }
    void fire() { pass({.fire = true}); }
    void chooseWeapon(int slot) { pass({.slot = slot}); }
    void wait(double seconds);
    /// Waits until the player stands or swims.
    void land();

private:
    void pass(sim::Input input, const sim::Vec& velocity = {});

    sim::Game& game_;
    sim::Vec facing_;
};

}  // namespace merlon

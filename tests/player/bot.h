#pragma once

#include <iostream>

#include "core/sim/session.h"

// A player that plays by itself, and prints each of its tics for a browser to take again.
namespace merlon {

class Bot {
public:
    /// It never asks to begin again, so the session's game stays the same one.
    explicit Bot(sim::Session& session) : session_(session) { std::cout << '['; }
    Bot(const Bot&) = delete;
    Bot& operator=(const Bot&) = delete;
    ~Bot() { std::cout << ']'; }

    /// Takes a tic, and prints it as a JSON list: its ten inputs, where the feet then are, the health, and any answer.
    void step(const sim::Input& input, int answer = 0);
    /// By the monsters' own trail, fighting whatever it meets. Returns whether it has come there, or to an exit.
    bool goTo(const sim::Vec& goal);
    /// Fetches the pick-ups that lie near, such as what an enemy has dropped.
    void loot();
    /// Uses what it faces, and waits a little.
    void use();
    void face(const sim::Vec& point) { way_ = (point - game_.player().feet).heading(); }
    void wait(int tics);

    /// From how far it attacks.
    double reach = 600;

private:
    /// The nearest enemy in sight and in reach; null for none.
    [[nodiscard]] const sim::Entity* threat() const;
    [[nodiscard]] bool isOver() const { return game_.state().finished || game_.isPlayerDead(); }

    sim::Session& session_;
    const sim::Game& game_ = session_.game();
    sim::Trail trail_{game_.collisionWorld()};
    sim::Vec way_{1, 0};
    bool isFirst_ = true;
};

}  // namespace merlon

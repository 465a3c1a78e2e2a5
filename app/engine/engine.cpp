#include <cstring>

#include "core/sim/game.h"
#include "core/sim/world_bytes.h"

namespace merlon {

// What the browser player calls in the WebAssembly build of core/sim; app/player/src/engine.ts is the other side.
namespace {

std::string inbox;
std::optional<sim::World> pending;
std::unique_ptr<sim::Game> game;
std::vector<double> outbox;

template <class List>
void report(const List& list) {
    outbox.push_back(static_cast<double>(list.size()));
    outbox.insert(outbox.end(), list.begin(), list.end());
}

}  // namespace

extern "C" {

/// Room for the bytes that the next call takes.
char* engineInbox(std::uint32_t size) {
    inbox.assign(size, '\0');
    return inbox.data();
}

bool engineLoad() {
    pending = sim::worldFrom(inbox);
    return pending.has_value();
}

/// The inbox has its 32-bit indices, then its corners.
void engineShape(std::uint32_t number, std::uint32_t indices, std::uint32_t corners) {
    if (!pending || number >= pending->shapes.size()) return;
    sim::Shape& shape = pending->shapes[number];
    shape.indices.resize(indices);
    shape.corners.resize(corners);
    std::memcpy(shape.indices.data(), inbox.data(), indices * sizeof(shape.indices[0]));
    std::memcpy(shape.corners.data(), inbox.data() + indices * sizeof(shape.indices[0]),
                corners * sizeof(shape.corners[0]));
}

void engineBegin(bool resuming) {
    if (!pending) return;
    auto next = std::make_unique<sim::Game>(*std::move(pending));
    if (resuming && game) next->resume(*game);
    game = std::move(next);
    inbox = {};
}

void engineStep(double east, double north, double faceEast, double faceNorth, bool jump, bool use, double rise) {
    game->step({east, north, faceEast, faceNorth, jump, use, rise});
}

/// The feet, the eye's height, the number of movers and the water's colour; then, each after its length, the events'
/// kinds and subjects, the thrown switches and the spent objects.
const double* engineReport() {
    const sim::State& state = game->state();
    outbox = {state.feet.x,
              state.feet.y,
              state.feet.z,
              game->eyeHeight(),
              static_cast<double>(state.movers.size()),
              static_cast<double>(game->waterColour())};
    std::vector<std::int32_t> events;
    for (const auto& [kind, subject] : game->events()) events.insert(events.end(), {kind, subject});
    report(events);
    report(state.thrown);
    report(state.spentObjects);
    return outbox.data();
}

/// The inbox has a command.
void engineType() { game->story().type(inbox); }

/// The story's lines and then, after a tab each, its choices. Each ends with a line break, and the whole with a zero.
const char* engineScreen() {
    inbox.clear();
    for (const std::string& line : game->story().screen().lines) inbox += line + '\n';
    for (const std::string& choice : game->story().screen().choices) inbox += '\t' + choice + '\n';
    return inbox.c_str();
}

/// Two for each sector.
const void* engineShifts() { return game->collisionWorld().shifts.data(); }
}

}  // namespace merlon

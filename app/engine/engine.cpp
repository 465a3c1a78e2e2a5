#include <cstring>

#include "core/sim/campaign.h"
#include "core/sim/world_bytes.h"

namespace merlon {

// What the browser player calls in the WebAssembly build of core/sim; app/player/src/engine.ts is the other side.
namespace {

std::string inbox;
std::optional<sim::World> pendingWorld;
std::optional<sim::Scenery> pendingScenery;
std::unique_ptr<sim::Session> session;
std::optional<sim::Campaign> campaign;
std::vector<double> outbox;
std::string said;

/// Its address and its length.
template <class List>
void reportList(const List& list) {
    outbox.push_back(static_cast<double>(reinterpret_cast<std::uintptr_t>(list.data())));
    outbox.push_back(static_cast<double>(list.size()));
}

void reportDrawing(const sim::Drawing& drawing) {
    reportList(drawing.vertices);
    reportList(drawing.indices);
    reportList(drawing.translucent);
}

/// Each ends with a line break, and the whole with a zero.
const char* linesOf(const std::vector<std::string>& lines) {
    inbox.clear();
    for (const std::string& line : lines) inbox += line + '\n';
    return inbox.c_str();
}

}  // namespace

extern "C" {

/// Room for the bytes that the next call takes.
char* engineInbox(std::uint32_t size) {
    inbox.assign(size, '\0');
    return inbox.data();
}

/// The inbox has the levels' names, a line each, and from `namesSize` on any save. Returns whether that has been taken
/// up; otherwise a new game has begun.
bool engineStartGame(std::uint32_t namesSize) {
    std::vector<std::string> names(1);
    for (const char c : inbox.substr(0, namesSize)) c == '\n' ? void(names.emplace_back()) : void(names.back() += c);
    campaign = sim::Campaign::fromSave(names, std::string_view(inbox).substr(namesSize));
    if (campaign) return true;
    campaign.emplace(std::move(names));
    return false;
}

/// The one that is to be loaded.
std::size_t engineLevel() { return campaign.value().level(); }
/// Takes the exit that the player has come to. Returns false when that ends the game.
bool engineLeave() { return campaign.value().leave(*session); }
void engineRestartLevel() { campaign.value().restartLevel(); }

/// With `noting`, as far as the player has come; otherwise as the level was entered or last noted.
const char* engineSave(bool noting) {
    if (noting) campaign.value().note(*session);
    return (inbox = campaign.value().saved()).c_str();
}

/// The inbox has the world, of that size, and then the scenery.
bool engineLoad(std::uint32_t worldSize) {
    pendingWorld = sim::worldFrom(std::string_view(inbox).substr(0, worldSize));
    pendingScenery = sim::sceneryFrom(std::string_view(inbox).substr(worldSize));
    return pendingWorld && pendingScenery;
}

/// The inbox has its 32-bit indices, then its corners.
void engineShape(std::uint32_t number, std::uint32_t indices, std::uint32_t corners) {
    if (!pendingWorld || number >= pendingWorld->shapes.size()) return;
    sim::Shape& shape = pendingWorld->shapes[number];
    shape.indices.resize(indices);
    shape.corners.resize(corners);
    std::memcpy(shape.indices.data(), inbox.data(), indices * sizeof(shape.indices[0]));
    std::memcpy(shape.corners.data(), inbox.data() + indices * sizeof(shape.indices[0]),
                corners * sizeof(shape.corners[0]));
}

/// The inbox has four floats for each of the scenery's pictures: its place in the atlas.
void engineBegin(bool resuming) {
    if (!pendingWorld || !pendingScenery) return;
    std::vector<std::array<float, 4>> places(pendingScenery->pictures.size());
    std::memcpy(places.data(), inbox.data(), std::min(inbox.size(), places.size() * sizeof(places[0])));
    auto next = std::make_unique<sim::Session>(*std::move(pendingWorld), *std::move(pendingScenery));
    next->painter().setPlaces(std::move(places));
    resuming&& session ? next->resume(*session) : campaign.value().enter(*next);
    session = std::move(next);
    inbox = {};
}

int engineTics(double seconds) { return session->ticsAfter(seconds); }

void engineStep(double east, double north, double faceEast, double faceNorth, bool jump, bool use, double rise,
                bool fire, double aim, int slot) {
    session->step({east, north, faceEast, faceNorth, jump, use, rise, fire, aim, slot});
}

/// The feet, the eye between the last two tics, where the player faces, the health, the water's colour, the tic,
/// whether all is fully lit, whether the player has a weapon, whether commands are of any use, and whether the exit
/// names a level.
const double* engineReport() {
    const sim::Entity& player = session->game().player();
    const sim::RenderState& state = session->painter().state();
    const sim::Vec eye = session->painter().eye();
    outbox = {player.feet.x,
              player.feet.y,
              player.feet.z,
              eye.x,
              eye.y,
              eye.z,
              player.facing.x,
              player.facing.y,
              1.0 * player.health,
              1.0 * state.water,
              1.0 * state.tic,
              state.isFullyLit ? 1.0 : 0.0,
              session->game().state().arms.weapon != sim::kNone ? 1.0 : 0.0,
              session->game().story().takesCommands() ? 1.0 : 0.0,
              session->game().state().nextLevel.empty() ? 0.0 : 1.0};
    return outbox.data();
}

/// Whether the player has exited, whether it has been turned, whether it has passed a checkpoint, and the address and
/// length of what it has been told.
const double* engineNews() {
    sim::Session::News news = session->takeNews();
    said = std::move(news.said);
    outbox = {news.hasExited ? 1.0 : 0.0, news.facing ? 1.0 : 0.0, news.hasPassedCheckpoint ? 1.0 : 0.0};
    reportList(said);
    return outbox.data();
}

/// The inbox has the twelve doubles of a viewpoint. Gives the surfaces' revision, and then lists: three of
/// the surfaces, three of the sprites, and after their number one of each model's instances.
const double* enginePaint() {
    sim::Viewpoint view;
    std::memcpy(&view, inbox.data(), std::min(inbox.size(), sizeof view));
    sim::Painter& painter = session->painter();
    outbox = {1.0 * painter.paintSurfaces()};
    painter.paintObjects(view, session->game().collisionWorld());
    reportDrawing(painter.surfaces());
    reportDrawing(painter.sprites());
    outbox.push_back(static_cast<double>(painter.instances().size()));
    for (const std::vector<sim::Instance>& instances : painter.instances()) reportList(instances);
    for (const auto& entries : {painter.dimming(), painter.contacts(), entriesOf(painter.lamps())}) {
        outbox.push_back(static_cast<double>(4 * entries.size()));
        for (const std::array<float, 4>& entry : entries) outbox.insert(outbox.end(), entry.begin(), entry.end());
    }
    return outbox.data();
}

/// Their number, and then for each its id, its sound, its kind, and its loudness to the left and to the right.
const double* engineVoices() {
    const std::vector<sim::Voice>& voices = session->painter().state().voices;
    outbox = {static_cast<double>(voices.size())};
    for (const auto& [id, sound, kind, left, right] : voices)
        outbox.insert(outbox.end(), {1.0 * id, 1.0 * sound, static_cast<double>(kind), left, right});
    return outbox.data();
}

/// The inbox has a command.
void engineType() { session->game().story().type(inbox); }

/// The story's lines and then, after a tab each, its choices. Each ends with a line break, and the whole with a zero.
const char* engineScreen() {
    const sim::Story::Screen& screen = session->game().story().screen();
    inbox.clear();
    for (const std::string& line : screen.lines) inbox += line + '\n';
    for (const std::string& choice : screen.choices) inbox += '\t' + choice + '\n';
    return inbox.c_str();
}

/// Each of these four is such lines too.
const char* engineGauges() { return linesOf(session->painter().state().gauges); }
const char* engineInventory() { return linesOf(sim::inventoryOf(session->game())); }
const char* engineTally() { return linesOf(sim::tallyOf(session->game())); }
const char* engineParting() { return linesOf({session->game().state().parting}); }

/// The number of the automap's lines, and then for each its two ends and its kind.
const double* engineMap() {
    const std::vector<sim::Automap::Line> lines = session->automap().linesOf(session->game());
    outbox = {static_cast<double>(lines.size())};
    for (const auto& [x0, y0, x1, y1, kind] : lines)
        outbox.insert(outbox.end(), {x0, y0, x1, y1, static_cast<double>(kind)});
    return outbox.data();
}
}

}  // namespace merlon

#include "core/export/godot/godot_play.h"

#include "core/base/sorted.h"
#include "core/export/model/glb.h"
#include "core/sim/goals.h"
#include "core/sim/live_objects.h"

namespace merlon {
namespace {

class GodotPlayWriter {
public:
    GodotPlayWriter(tscn::Writer& out, const Level& level, const sim::World& world, double unitsPerMetre)
        : out_(out), level_(level), world_(world), unitsPerMetre_(unitsPerMetre) {}

    void run(std::span<const LevelPart> parts) {
        out_.node("Movers", "Node", ".");
        for (const LevelPart& part : parts) {
            if (!part.motion.empty()) addMover(part);
        }
        for (const sim::LiveObject& object : world_.objects) {
            if (object.movement.tics > 0) addMover(object);
        }
        out_.node("Triggers", "Node3D", ".");
        for (std::size_t wall = 0; wall < world_.walls.size(); ++wall) addWall(wall);
        for (const sim::Spot& spot : world_.spots) addSpot(spot);
        for (const sim::LiveObject& object : world_.objects) addHandle(object);
    }

private:
    /// What some actions that are set off together do.
    struct Deeds {
        tscn::Fields fields;
        std::vector<std::string> starts;
        std::set<std::int32_t> seen;
    };

    [[nodiscard]] std::string nameOf(std::int32_t object) const { return plainNodeName(level_, ObjectId(object)); }

    void addMover(const std::string& name, const std::vector<sim::Transform>& poses, const tscn::Fields& more) {
        std::vector<std::string> values;
        values.reserve(poses.size());
        for (const sim::Transform& pose : poses) values.push_back(tscn::pose(pose, unitsPerMetre_));
        tscn::Fields fields{{"script", out_.external("Script", "merlon/mover.gd")},
                            {"part", tscn::quoted(name)},
                            {"poses", tscn::array(values)}};
        fields.insert(fields.end(), more.begin(), more.end());
        out_.node(name, "Node", "Movers", fields);
    }

    /// It goes evenly to the farthest place in its motion.
    void addMover(const LevelPart& part) {
        const auto reach = [](const Motions::Key& key) { return std::abs(key.shift); };
        const auto out = std::ranges::max_element(part.motion, {}, reach);
        const bool waits = out + 1 != part.motion.end() && out[1].shift == out->shift;
        const bool returns = part.motion.back().shift != out->shift;
        addMover(part.name(), {{}, {.shift = {0, 0, out->shift}}},
                 {{"seconds", tscn::real(out->seconds)},
                  {"then", tscn::quoted(returns ? "returns" : "stays")},
                  {"wait", tscn::real(waits ? out[1].seconds - out->seconds : 0)},
                  {"is_door", part.kind == LevelPart::Kind::Door && out->shift > 0 ? "true" : "false"}});
        movers_[static_cast<std::int32_t>(part.id)].push_back(part.name());
    }

    void addMover(const sim::LiveObject& object) {
        static constexpr std::array kThens{"toggles", "returns", "stays", "repeats", "loops"};
        constexpr double kTicsBetweenPoses = 3;
        constexpr double kMostPoses = 512;
        const sim::Movement& movement = object.movement;
        const auto steps = static_cast<int>(std::min(std::ceil(movement.tics / kTicsBetweenPoses), kMostPoses));
        std::vector<sim::Transform> poses;
        for (int step = 0; step <= steps; ++step) {
            sim::Transform pose = sim::transformOf(object, world_.waypoints, {.along = movement.tics * step / steps});
            pose.shift = pose.of(object.origin) - object.origin;
            poses.push_back(pose);
        }
        addMover(nameOf(object.object), poses,
                 {{"seconds", tscn::real(movement.tics * sim::kSeconds)},
                  {"then", tscn::quoted(kThens.at(movement.then))},
                  {"wait", tscn::real(movement.wait * sim::kSeconds)},
                  {"always", movement.when == sim::Movement::kAlways ? "true" : "false"}});
    }

    void gatherEnding(std::int32_t index, tscn::Fields& fields) const {
        fields.emplace_back("exits", "true");
        const auto exit = std::ranges::find(world_.exits, index, &sim::Exit::action);
        if (exit == world_.exits.end()) return;
        for (const auto& [key, text] : {std::pair("level", exit->level), {"place", exit->place}}) {
            if (text != sim::kNone) fields.emplace_back(key, tscn::quoted(world_.texts[text]));
        }
    }

    void gather(std::int32_t first, Deeds& deeds) {
        for (std::int32_t index = first; index != sim::kNone && deeds.seen.insert(index).second;
             index = world_.actions[index].next) {
            const sim::Action& action = world_.actions[index];
            if (action.kind == sim::Action::kExit) gatherEnding(index, deeds.fields);
            if (action.kind == sim::Action::kTeleport)
                deeds.fields.emplace_back(
                    "teleports_to", tscn::array({tscn::pose(standingAt(action.to, action.facing), unitsPerMetre_)}));
            if (action.kind == sim::Action::kMoveObject) {
                deeds.starts.push_back(nameOf(world_.objects[action.object].object));
                gather(world_.objects[action.object].movement.opens, deeds);
            }
            if (!action.movesSectors()) continue;
            for (const std::int32_t target : world_.targetsOf(action)) {
                for (const std::int32_t sector : sectorsMovedBy(space_, action, target))
                    deeds.starts.insert(deeds.starts.end(), movers_[sector].begin(), movers_[sector].end());
            }
        }
    }

    /// Empty for an action that has nothing which the scene can do.
    tscn::Fields fieldsFor(std::int32_t index) {
        const sim::Action& action = world_.actions[index];
        Deeds deeds;
        gather(index, deeds);
        tscn::Fields fields = std::move(deeds.fields);
        sortUnique(deeds.starts);
        if (!deeds.starts.empty()) fields.emplace_back("starts", tscn::texts(deeds.starts));
        if (action.message != sim::kNone) fields.emplace_back("message", tscn::quoted(world_.texts[action.message]));
        std::vector<std::string> given;
        for (const std::int32_t item : {action.gives, action.form}) {
            if (item != sim::kNone) given.push_back(world_.texts[item]);
        }
        if (!given.empty()) fields.emplace_back("gives", tscn::texts(given));
        if (fields.empty()) return fields;
        if (!action.repeats) fields.emplace_back("once", "true");
        if (action.lock == sim::kNone) return fields;
        std::vector<std::string> needs;
        for (const std::vector<std::string>& anyOf : world_.locks[action.lock].needs)
            needs.push_back(tscn::texts(anyOf));
        fields.emplace_back("needs", tscn::array(needs));
        fields.emplace_back("refusal", tscn::quoted(world_.locks[action.lock].refusal));
        return fields;
    }

    /// `size` is along the pose's axes, and round its origin.
    void addTrigger(const std::string& name, bool isUsed, const sim::Transform& pose, const sim::Vec& size,
                    const tscn::Fields& own) {
        tscn::Fields fields{{"transform", tscn::pose(pose, unitsPerMetre_)},
                            {"collision_layer", std::to_string(isUsed ? kGodotUsable : 0)},
                            {"collision_mask", std::to_string(isUsed ? 0 : kGodotPlayer)},
                            {"script", out_.external("Script", "merlon/trigger.gd")}};
        fields.insert(fields.end(), own.begin(), own.end());
        out_.node(name, "Area3D", "Triggers", fields);
        const sim::Vec metres = size * (1 / unitsPerMetre_);
        const std::string box =
            out_.internal("BoxShape3D", {{"size", tscn::made("Vector3", {metres.x, metres.z, metres.y})}});
        out_.node("Shape", "CollisionShape3D", "Triggers/" + name, {{"shape", box}});
    }

    void addWall(std::size_t index) {
        constexpr double kThickness = 4;
        constexpr double kHeight = 8192;
        const sim::Wall& wall = world_.walls[index];
        if (wall.action == sim::kNone || wall.front == sim::kNone) return;
        const sim::Action& action = world_.actions[wall.action];
        tscn::Fields fields = fieldsFor(wall.action);
        if (fields.empty() || (action.causes & sim::Action::kByPlayer) == 0) return;
        if (action.teleports()) fields.emplace_back("only_from_front", "true");
        const sim::Vec way{wall.x1 - wall.x0, wall.y1 - wall.y0};
        const sim::Vec middle =
            sim::Vec{wall.x0, wall.y0, world_.sectors[wall.front].parts[sim::kFloor].height} + way * 0.5;
        addTrigger("Action " + std::to_string(index), (action.causes & sim::Action::kPlayerCrosses) == 0,
                   standingAt(middle, way.heading().turned({0, 1})), {way.across(), kThickness, kHeight}, fields);
    }

    void addSpot(const sim::Spot& spot) {
        tscn::Fields fields = fieldsFor(spot.action);
        if (fields.empty()) return;
        if (world_.actions[spot.action].kind == sim::Action::kTake)
            fields.emplace_back("removes", tscn::quoted(nameOf(spot.object)));
        if (spot.owner != sim::kNone)
            fields.emplace_back("rides", tscn::quoted(nameOf(world_.objects[spot.owner].object)));
        // The player's shape starts a step above its feet.
        const double height = spot.height + world_.body.step;
        addTrigger(nameOf(spot.object), /*isUsed=*/false, {.shift = spot.at + sim::Vec{0, 0, height / 2}},
                   {2 * spot.radius, 2 * spot.radius, height}, fields);
    }

    /// What sets off an object that is used or stood on.
    void addHandle(const sim::LiveObject& object) {
        constexpr double kMargin = 6;
        const bool isUsed = object.movement.when == sim::Movement::kUsed;
        if (object.movement.action == sim::kNone || !(isUsed || object.movement.when == sim::Movement::kStoodOn))
            return;
        tscn::Fields fields = fieldsFor(object.movement.action);
        fields.emplace_back("rides", tscn::quoted(nameOf(object.object)));
        sim::Vec middle = (object.low + object.high) * 0.5;
        sim::Vec size = object.high - object.low + sim::Vec{2 * kMargin, 2 * kMargin, 2 * kMargin};
        if (!isUsed) {
            middle.z = object.high.z + world_.body.height / 2;
            size = {kMargin, kMargin, world_.body.height};
            size.x = std::max(size.x, object.high.x - object.low.x - 4 * world_.body.radius);
            size.y = std::max(size.y, object.high.y - object.low.y - 4 * world_.body.radius);
        }
        addTrigger(nameOf(object.object) + " handle", isUsed, {.shift = middle}, size, fields);
    }

    tscn::Writer& out_;
    const Level& level_;
    const sim::World& world_;
    double unitsPerMetre_;
    sim::CollisionWorld space_{
        sim::World{.sectors = world_.sectors, .slabs = world_.slabs, .walls = world_.walls, .effects = world_.effects}};
    /// By sector.
    std::map<std::int32_t, std::vector<std::string>> movers_;
};

}  // namespace

sim::Transform standingAt(const sim::Vec& at, const sim::Vec& facing) {
    return {.x = {facing.y, -facing.x}, .y = {facing.x, facing.y}, .shift = at};
}

void addGodotPlay(tscn::Writer& out, const Level& level, const sim::World& world, std::span<const LevelPart> parts,
                  double unitsPerMetre) {
    GodotPlayWriter(out, level, world, unitsPerMetre).run(parts);
}

}  // namespace merlon

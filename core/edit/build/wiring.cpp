#include "core/edit/build/wiring.h"

#include <algorithm>
#include <set>

#include "core/base/rounding.h"
#include "core/base/words.h"
#include "core/edit/build/doors_and_lifts.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/objects/objects.h"
#include "core/edit/texture/texturing.h"
#include "core/game/links.h"
#include "core/game/wall_forms.h"
#include "core/geometry/shapes.h"
#include "core/level/tags.h"
#include "core/level/texture_placement.h"
#include "core/topology/queries.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

class Wirer {
public:
    Wirer(Topology before, Wire wire, const Wiring& wiring, const GameFacts& facts)
        : topology_(std::move(before)),
          wire_(std::move(wire)),
          wiring_(wiring),
          facts_(facts),
          origin_(*level().origin) {}

    Result<Wired> run() && {
        const bool isTrigger = wiring_.action.special == 0;
        Status done = [&]() -> Status {
            if (wiring_.does == "move") return prepareMover();
            if (wiring_.does == "teleport") return isTrigger ? leadTriggerThere() : prepareDestination();
            if (wire_.sectors.empty()) return Error{tr("there is no sector there")};
            const Status shut = wiring_.does.starts_with("open") ? shutTargets() : Status();
            return shut ? tagTargets() : shut;
        }();
        if (done && wire_.source.wall()) done = wireWall();
        if (done && wire_.source.object()) done = wireObject(isTrigger);
        if (!done) return done.error();
        return Wired{topology_, wire_.source, report()};
    }

private:
    [[nodiscard]] const Level& level() const { return topology_.level(); }

    Status take(Result<Topology> next) {
        if (!next) return next.error();
        topology_ = *std::move(next);
        return {};
    }

    Status shutTargets() {
        std::vector<SectorId> open;
        std::vector<SectorId> shut;
        for (const SectorId id : wire_.sectors)
            (!level().isSlab(id) && level().sectors[id].ceiling.height > level().sectors[id].floor.height ? open : shut)
                .push_back(id);
        if (open.empty()) return {};
        const Result<Doorways> doors = withLintels(topology_, open, facts_);
        if (!doors) return doors.error();
        wire_.sectors = shut;
        wire_.sectors.insert(wire_.sectors.end(), doors->sectors.begin(), doors->sectors.end());
        return take(shutAsDoors(doors->topology, doors->sectors, facts_));
    }

    Status tagTargets() {
        for (const SectorId id : wire_.sectors) {
            const int own = level().sectors[id].tag;
            // Giving one of them another would cut the wires that it has.
            if (own != 0 && tag_ != 0 && own != tag_)
                return Error{tr("those sectors have the tags %1 and %2, and one action takes one tag", tag_, own)};
            tag_ = own != 0 ? own : tag_;
        }
        if (tag_ == 0) tag_ = freeTag(usedTags(level()));
        return take(changeSectors(topology_, wire_.sectors, [&](Sector& sector) { sector.tag = tag_; }));
    }

    /// Doom's teleporters lead to the destination in a tagged sector, and Hexen's to one that has a tag itself.
    Status prepareDestination() {
        const int type = facts_.definitions.thingFor(ThingType::Role::Destination);
        if (wire_.sectors.empty()) return Error{tr("there is no sector there")};
        wire_.sectors.resize(1);
        const std::vector<ObjectId> all = level().thingsOfType(type);
        const auto known = std::find_if(all.begin(), all.end(), [&](ObjectId id) {
            return origin_.hasHexenActions() ? id == wire_.destination
                                             : topology_.sectorAt(level().objects[id].at) == wire_.sectors[0];
        });
        const ObjectId destination = known == all.end() ? level().objects.nextId() : *known;
        if (known == all.end()) topology_ = placeObject(topology_, newThing(level(), type, wire_.to));
        if (!origin_.hasHexenActions()) return tagTargets();
        tag_ = level().objects[destination].thing.value().tag;
        if (tag_ == 0) tag_ = freeTag(usedTags(level()));
        wire_.sectors.clear();
        return take(changeObjects(topology_, {destination}, [&](Object& object) { object.thing.value().tag = tag_; }));
    }

    Status leadTriggerThere() {
        if (!wire_.destination) {
            wire_.destination = level().objects.nextId();
            topology_ = placeObject(topology_, {.at = wire_.to});
        }
        wire_.sectors.clear();
        return level().objects[wire_.destination].name.empty() ? nameDestination(tr("arrival")) : Status();
    }

    /// It gets a name that no other has, and no longer moves by itself or by hand.
    Status prepareMover() {
        wire_.sectors.clear();
        const Name name = level().objects[wire_.destination].name;
        bool isShared = name.empty();
        for (const auto& [id, object] : level().objects) isShared |= id != wire_.destination && object.name == name;
        const Status named = isShared ? nameDestination(name.empty() ? tr("mover") : name.text()) : Status();
        if (!named) return named.error();
        return take(changeObjects(topology_, {wire_.destination}, [&](Object& object) {
            Extras motion = *object.component(component::kMotion);
            motion.set(property::kWhen, std::string("opened"));
            object.setComponent(component::kMotion, motion);
        }));
    }

    /// The name or the tag of what is wired to.
    [[nodiscard]] std::string target() const {
        return wiring_.does == "move" ? level().objects[wire_.destination].name.text() : std::to_string(tag_);
    }

    Status nameDestination(const std::string& stem) {
        std::set<Name> taken;
        for (const auto& [id, object] : level().objects) taken.insert(object.name);
        int number = 1;
        while (taken.contains(Name(stem + " " + std::to_string(number)))) ++number;
        return take(changeObjects(topology_, {wire_.destination},
                                  [&](Object& object) { object.name = Name(stem + " " + std::to_string(number)); }));
    }

    Status wireObject(bool isTrigger) {
        return take(changeObjects(topology_, {wire_.source.object()}, [&](Object& object) {
            if (!isTrigger) {
                (object.thing.value().action = wiring_.action).args[0] = tag_;
                return;
            }
            if (const Extras* own = object.component(component::kMotion)) {
                Extras motion = *own;
                motion.set(property::kOpens, target());
                return object.setComponent(component::kMotion, motion);
            }
            Extras trigger = *object.component(component::kTrigger);
            if (wiring_.does == "teleport" || wiring_.does == "move") {
                trigger.set(property::kDoes, std::string(wiring_.does == "move" ? "open" : "teleport"));
                trigger.set(property::kTo, level().objects[wire_.destination].name.text());
                return object.setComponent(component::kTrigger, trigger);
            }
            const Properties values = facts_.definitions.properties(component::kTrigger, trigger);
            Extras script;
            script.set(property::kRadius, values.number(property::kRadius));
            script.set(property::kHeight, values.number(property::kHeight));
            script.set(property::kSource,
                       "SUB enter\n    " + upperCase(wiring_.does) + " " + std::to_string(tag_) + "\nEND SUB\n");
            object.setComponent(component::kScript, script);
        }));
    }

    Status wireWall() {
        WallId wall = wire_.source.wall();
        if (wiring_.trigger.cause != Trigger::Cause::Crossing) {
            // An action is used from the front, so that must be the side that has something to show.
            if (surfacesOf(level(), WallSide{wall, Facing::Front}).empty()) topology_ = flipWalls(topology_, {wall});
            if (Status mounted = mountSwitch(wall); !mounted) return mounted;
        }
        wire_.source = wall;
        topology_ = changeWalls(topology_, {wall}, [&](Wall& own) {
            if (wiring_.does == "move") return own.extras.set(property::kOpens, target());
            own.action = wiring_.action;
            setAim(own, tag_, origin_);
            if (origin_.hasHexenActions()) setTrigger(own, wiring_.trigger, origin_.format == MapFormat::Hexen);
        });
        return {};
    }

    /// Leaves a switch that is there. On a long wall it is a panel of its own, which `wall` becomes.
    Status mountSwitch(WallId& wall) {
        const auto faceOf = [&] {
            const std::vector<Item> surfaces = surfacesOf(level(), WallSide{wall, Facing::Front});
            return surfaces.empty() ? std::nullopt : std::optional(surfaces.back());
        };
        const std::optional<Item> face = faceOf();
        if (!face || facts_.switchButton(textureOn(level(), *face))) return {};
        const Name texture = facts_.textureFor("switch", Name("SWITCHUP"));
        const double width = facts_.sizeOf(texture, /*onFlat=*/false).width;
        const Segment whole = level().segment(wall);
        constexpr double kLeastRest = 16;
        if (whole.length() >= width + kLeastRest && level().walls[wall].action.special == 0) {
            const double wanted = stepped(distance(whole.from, whole.nearest(wire_.from)) - width / 2, kLeastRest);
            const double start = std::clamp(wanted, 0.0, whole.length() - width);
            const Segment panel{pointAlong(whole, start / whole.length()),
                                pointAlong(whole, (start + width) / whole.length())};
            if (Status split = take(splitWalls(topology_, {{wall, panel.from}, {wall, panel.to}})); !split)
                return split;
            wall = topology_.walls().nearest(panel.middle(), 2 * kUnit);
        }
        if (const std::optional<Item> panel = faceOf()) topology_ = paintSurfaces(topology_, {*panel}, texture, facts_);
        return {};
    }

    [[nodiscard]] std::string report() const {
        if (tag_ == 0) return tr("Wired.");
        std::string text = tr("Wired, with the tag %1.", tag_);
        if (wire_.sectors.empty()) return text;
        std::size_t tagged = 0;
        for (const auto& [id, sector] : level().sectors) tagged += hasTag(sector, tag_);
        if (tagged > wire_.sectors.size())
            text += " " + tr("Other sectors that have it too: %1.", tagged - wire_.sectors.size());
        const auto isHandle = [&](WallSide side) {
            return side.facing == Facing::Back && actsBehind(level(), facts_.definitions, level().walls[side.wall]);
        };
        if (std::ranges::any_of(sidesOf(level(), wire_.sectors), isHandle))
            text += " " + tr("The door still opens by hand as well.");
        return text;
    }

    Topology topology_;
    Wire wire_;
    const Wiring& wiring_;
    const GameFacts& facts_;
    Origin origin_;
    int tag_ = 0;
};

}  // namespace

Result<Wired> wireUp(const Topology& before, Wire wire, const Wiring& wiring, const GameFacts& facts) {
    return Wirer(before, std::move(wire), wiring, facts).run();
}

}  // namespace merlon

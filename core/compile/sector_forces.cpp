#include "core/compile/sector_forces.h"

namespace merlon {
namespace {

/// A scroller's speed for each unit of its wall's length.
constexpr double kScrollPerUnit = 1.0 / 32;

/// The effect and the bits that add to it, in ZDoom's numbering.
std::vector<const EffectType*> partsOfEffect(const WorldDraft& draft, int special) {
    const Numbering& own = draft.definitions.numbering(*draft.level.origin);
    const Numbering& hexen = draft.definitions.hexen;
    std::vector<const EffectType*> parts;
    const auto add = [&](const EffectType& type) {
        const std::map<int, EffectType>& known =
            hexen.effects.contains(type.counterpart) ? hexen.effects : hexen.effectBits;
        parts.push_back(known.contains(type.counterpart) ? &known.at(type.counterpart) : &type);
    };
    if (own.effects.contains(own.plainEffect(special))) add(own.effects.at(own.plainEffect(special)));
    for (const auto& [value, bits] : own.effectBits) {
        if ((special & bits.mask) == value) add(bits);
    }
    return parts;
}

/// The change in a flat's offsets that moves its texture that far east and north.
sim::Vec offsetsFor(const sim::Vec& way) { return {-way.x, way.y}; }

sim::Vec wayAlong(const sim::Wall& wall) { return {wall.x1 - wall.x0, wall.y1 - wall.y0}; }

void addScroller(WorldDraft& draft, const sim::Action& action, sim::Scroller::Kind kind, std::int32_t target,
                 const sim::Vec& by) {
    draft.world.scrollers.push_back(
        {kind, target, action.manner > 0 ? draft.world.walls[action.wall].front : sim::kNone, action.manner > 1, by});
}

void addWallScrollers(WorldDraft& draft, const sim::Action& action, const std::vector<WallId>& walls) {
    const Side* front = draft.level.side({WallId(action.wall), Facing::Front});
    for (const WallId id : walls) {
        sim::Vec by{action.east, action.north};
        if (action.has(sim::Action::kByOffsets) && front)
            by = sim::Vec{-front->offsetX, front->offsetY} * (1 / std::max(1.0, action.by));
        if (action.has(sim::Action::kAlongWall)) {
            const sim::Vec way =
                wayAlong(draft.world.walls[action.wall]).turnedBack(wayAlong(draft.world.walls[id.value]).heading());
            by = offsetsFor(way * kScrollPerUnit);
        }
        addScroller(draft, action, sim::Scroller::kWallTexture, static_cast<std::int32_t>(id.value), by);
    }
}

void addPointForces(WorldDraft& draft, const sim::Action& action, double strength) {
    const std::span<const std::int32_t> sectors = draft.world.targetsOf(action);
    for (const std::int32_t sector : sectors) {
        const auto& topology = draft.source.topology;
        for (const FaceId face : topology.facesNaming({SectorId(sector)})) {
            for (const ObjectId id : topology.objectsIn(topology.face(face).rings[0]->box)) {
                const ThingType::Role role = draft.definitions.thing(draft.level.objects[id].thingType()).role;
                if ((role == ThingType::Role::Pusher || role == ThingType::Role::Puller) &&
                    topology.faceAt(draft.level.objects[id].at) == face)
                    draft.world.pointForces.push_back(
                        {draft.placeOf(id), role == ThingType::Role::Pusher ? strength : -strength});
            }
        }
    }
}

/// As Boom has it, 100 is that of any floor, more is ice and less is mud.
void setFriction(sim::Sector& sector, double length) {
    constexpr double kUsualLoss = 3.0 / 32;
    const double loss = std::max(0.002, 2 * kUsualLoss - kUsualLoss * length / 100);
    sector.grip = loss / kUsualLoss;
    sector.pace = std::clamp((length - 40) / 60, 0.1, 1.0);
}

}  // namespace

void addEffects(WorldDraft& draft) {
    constexpr double kTextureShare = 0.3;
    sim::World& world = draft.world;
    std::map<int, std::vector<SectorId>> bySpecial;
    for (const auto& [id, sector] : draft.level.sectors) {
        if (sector.special != 0) bySpecial[sector.special].push_back(id);
    }
    for (const auto& [special, sectors] : bySpecial) {
        sim::Effect effect{.number = special};
        for (const EffectType* part : partsOfEffect(draft, special)) {
            effect.traits |= part->does.traits;
            effect.push = effect.push + part->does.push;
            if (part->does.damage != 0)
                std::tie(effect.damage, effect.every) = std::pair(part->does.damage, part->does.every);
            if (!part->starts) continue;
            sim::Action opener = *part->starts;
            opener.targets = draft.targetsOf(sectors);
            opener.causes = 0;
            world.openers.push_back(draft.add(opener));
        }
        for (const SectorId id : sectors) {
            world.sectors[id.value].effect = static_cast<std::int32_t>(world.effects.size());
            if (effect.push != sim::Vec() && !(effect.traits & sim::Effect::kWindy))
                world.scrollers.push_back({.target = simNumberOf(id), .by = offsetsFor(effect.push * kTextureShare)});
        }
        world.effects.push_back(effect);
    }
    // UDMF can say a sector's damage outright.
    for (const auto& [id, sector] : draft.level.sectors) {
        const auto damage = static_cast<std::int32_t>(std::clamp(sector.extras.number("damageamount"), -1e6, 1e6));
        if (damage == 0) continue;
        sim::Effect effect = world.effects[world.sectors[id.value].effect];
        effect.damage = damage;
        effect.every = static_cast<std::int32_t>(std::clamp(sector.extras.number("damageinterval", 32), 1.0, 1e6));
        world.sectors[id.value].effect = static_cast<std::int32_t>(world.effects.size());
        world.effects.push_back(effect);
    }
}

void addForce(WorldDraft& draft, const sim::Action& action, const std::vector<WallId>& walls) {
    using sim::Action;
    // Boom adds a 128th of the strength to the speed in each tic, which its friction holds at this many times that.
    constexpr double kSpeedPerStrength = 32.0 / 3 / 128;
    const sim::Vec along = wayAlong(draft.world.walls[action.wall]);
    const sim::Vec force =
        action.has(Action::kAlongWall) ? along : WorldDraft::headingOf(action.manner * 360 / 256) * action.by;
    if (action.kind == Action::kScrollWalls) return addWallScrollers(draft, action, walls);
    if (action.kind == Action::kPointForce) return addPointForces(draft, action, force.across());
    for (const std::int32_t index : draft.world.targetsOf(action)) {
        sim::Sector& sector = draft.world.sectors[index];
        if (action.kind == Action::kWind) sector.wind = sector.wind + force * kSpeedPerStrength;
        if (action.kind == Action::kCurrent) sector.current = sector.current + force * kSpeedPerStrength;
        if (action.kind == Action::kFriction) setFriction(sector, force.across());
        if (action.kind != Action::kScroll) continue;
        const sim::Vec speed =
            action.has(Action::kAlongWall) ? along * kScrollPerUnit : sim::Vec{action.east, action.north};
        if (action.carries != 1)
            addScroller(draft, action,
                        action.part == sim::kFloor ? sim::Scroller::kFloorTexture : sim::Scroller::kCeilingTexture,
                        index, offsetsFor(speed));
        if (action.carries != 0) addScroller(draft, action, sim::Scroller::kThings, index, speed);
    }
}

}  // namespace merlon

#include "core/edit/games/translation.h"

#include <algorithm>
#include <set>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/edit/games/effect_translation.h"
#include "core/game/doom_matching.h"
#include "core/game/motions.h"
#include "core/level/tags.h"
#include "core/topology/topology.h"

namespace merlon {
namespace {

class Translation {
public:
    Translation(const Level& level, const Definitions& from, const Definitions& to, const Origin& target,
                Losses& losses)
        : old_(level), from_(from), to_(to), source_(*level.origin), target_(target), losses_(losses), level_(level) {}

    Level run() && {
        level_.origin = target_;
        for (const auto& [id, wall] : old_.walls) {
            const ActionTypePtr type = source_.hasHexenActions() ? nullptr : from_.doom.action(wall.action.special);
            if (!type) continue;
            const Action action = inUdmfForm(wall, source_, from_).action;
            for (const Referent referent : {Referent::Walls, Referent::OwnWall})
                soughtWalls_.insert(argumentNaming(referent, action, from_.hexen));
        }
        // Effects go first, since a wall may give a sector a tag.
        for (const auto& [id, sector] : old_.sectors) {
            if (sector.special != 0) translateEffect(id, sector);
        }
        for (const auto& [id, wall] : old_.walls) {
            const Wall changed = target_.hasHexenActions() ? withHexenAction(id, wall) : withDoomAction(id, wall);
            if (changed != wall) level_.walls.put(id, changed);
        }
        translateThings();
        for (auto& [what, items] : notes_)
            losses_.push_back(
                {tr("%1 (%2)", what.first, counted(items.size(), nounFor(items[0]))), std::move(items), what.second});
        return std::move(level_);
    }

private:
    static const char* nounFor(const Item& item) {
        if (item.wall()) return "wall";
        return item.sector() ? "sector" : "thing";
    }

    void note(const std::string& message, const Item& item, bool isSlight = false) {
        notes_[{message, isSlight}].push_back(item);
    }

    /// The game, or where that has several formats, the format.
    [[nodiscard]] std::string targetName() const {
        static constexpr std::array kFormats{"Doom's format", "Hexen's format", "UDMF"};
        return to_.game.formats.size() > 1 ? kFormats.at(static_cast<std::size_t>(target_.format)) : to_.game.title;
    }

    [[nodiscard]] std::string nameOfAction(const Wall& wall) const {
        const ActionTypePtr type = from_.numbering(source_).action(wall.action.special);
        return type ? tr("“%1”", from_.labelOf(*type)) : tr("the unknown action %1", wall.action.special);
    }

    void noteNoEqual(WallId id) {
        note(tr("%1 has no equal in %2, and is left out", nameOfAction(old_.walls[id]), targetName()), id);
    }
    void noteNearest(WallId id) {
        note(tr("%1 becomes the nearest that %2 has", nameOfAction(old_.walls[id]), targetName()), id);
    }

    void translateEffect(SectorId id, const Sector& sector) {
        const Numbering& before = from_.numbering(source_);
        const Numbering& after = to_.numbering(target_);
        const std::string name = before.effect(sector.special);
        constexpr int kLargestInBinary = 0xFFFF;
        const int fits = target_.format == MapFormat::Udmf || !target_.hasHexenActions() ? ~0 : kLargestInBinary;
        if (keepsNumbering() && (name.empty() || name == after.effect(sector.special)) &&
            (sector.special & fits) == sector.special)
            return;
        const TranslatedEffect effect =
            translatedEffect(sector.special, before, source_.hasHexenActions(), after, target_.hasHexenActions());
        level_.sectors.edit(id).special = effect.special & fits;
        if (!effect.isWhole || (effect.special & fits) != effect.special)
            note(tr("%1 has not all of the effect “%2”", targetName(),
                    name.empty() ? std::to_string(sector.special) : name),
                 id);
    }

    void translateThings() {
        const bool changesFamily =
            from_.game.family != to_.game.family && !from_.game.isMerlons() && !to_.game.isMerlons();
        for (const auto& [id, object] : old_.objects) {
            if (!object.thing) continue;
            // Doom has no classes, which is the same as all of them.
            if (target_.hasHexenActions() && !source_.hasHexenActions())
                level_.objects.edit(id).thing->flags |= kEveryClass;
            const std::string& name = from_.thing(object.thingType()).name;
            if (changesFamily && name != to_.thing(object.thingType()).name)
                note(tr("things keep their numbers, which mean something else in %1", to_.game.title), id);
        }
    }

    [[nodiscard]] bool keepsNumbering() const { return source_.hasHexenActions() == target_.hasHexenActions(); }

    Wall withHexenAction(WallId id, const Wall& old) {
        const bool keepsForm =
            keepsNumbering() && (source_.format == MapFormat::Hexen) == (target_.format == MapFormat::Hexen);
        Wall wall = keepsForm ? old : inUdmfForm(old, source_, from_);
        if (!keepsNumbering() && old.action.special != 0) {
            if (wall.action.special == 0) noteNoEqual(id);
            // Doom's one number named the wall only if something looks for it.
            if (!soughtWalls_.contains(wall.tag)) wall.tag = 0;
        }
        fitAction(id, wall);
        if (target_.format != MapFormat::Hexen || keepsForm) return wall;
        if (wall.action.special != 0 && hasPlainTrigger(wall)) {
            const bool mayShare = to_.hasWallFlag("monsteractivate");
            Trigger trigger = triggerOf(wall);
            trigger.byMonsters &= mayShare || !trigger.byPlayer;
            setTrigger(wall, trigger, /*hasOneCause=*/true);
        }
        return inHexenForm(std::move(wall), to_.hexen);
    }

    /// Changes an action in Hexen's numbering to one that the game and the format have.
    void fitAction(WallId id, Wall& wall) {
        constexpr int kLargestInBinary = 255;
        const auto fits = [&](int special) {
            return to_.hexen.actions.contains(special) &&
                   (special <= kLargestInBinary || target_.format == MapFormat::Udmf);
        };
        ActionTypePtr type = from_.hexen.action(wall.action.special);
        if (!type) return;
        const Action wanted = wall.action;
        // Definitions could send this round in a circle.
        for (int tries = 0; type && !fits(wall.action.special) && tries < 4; ++tries) {
            wall.action.special = type->instead;
            type = from_.hexen.action(type->instead);
        }
        if (!type || !fits(wall.action.special)) {
            wall.action = {};
            setTrigger(wall, {}, /*hasOneCause=*/true);
            return noteNoEqual(id);
        }
        for (std::size_t i = to_.hexen.actions.at(wall.action.special)->args.size(); i < type->args.size(); ++i)
            wall.action.args.at(i) = 0;
        if (wall.action != wanted) noteNearest(id);
    }

    Wall withDoomAction(WallId id, const Wall& old) {
        if (keepsNumbering() && meansTheSame(old.action.special)) return old;
        Wall wall = inUdmfForm(old, source_, from_);
        const bool acts = wall.action.special != 0 || (keepsNumbering() && old.action.special != 0);
        const bool hasOneDestination = aimAtDestinationsSector(wall);
        if (acts && !matcher_) matcher_.emplace(to_);
        std::optional<DoomMatcher::Match> match = acts ? matcher_->match(wall) : std::nullopt;
        if (match && match->lacksTag) match->tag = tagFor(old_.sectorOn({id, Facing::Back}));
        if (acts && !match) noteNoEqual(id);
        const bool isStatic = match && to_.doom.action(match->special)->trigger.cause == Trigger::Cause::None;
        if (match && (!match->isExact || !hasOneDestination || (!isStatic && !hasPlainTrigger(wall)))) noteNearest(id);
        if (match && match->differsForMonsters)
            note(tr("%1 decides for itself whether monsters can set off %2", targetName(), nameOfAction(old)), id,
                 /*isSlight=*/true);

        const int own = wall.tag;
        const int aim = match ? match->tag : 0;
        const bool takesTag =
            match &&
            (aim != 0 || std::ranges::any_of(to_.doom.action(match->special)->counterpart.isTag, std::identity()));
        wall.action = {match ? match->special : 0};
        setTrigger(wall, {}, /*hasOneCause=*/true);
        setTag(wall, takesTag ? aim : own, target_);
        if (own != 0 && wall.tag != own)
            note(tr("a wall in %1 has one tag, which is now that of what it acts on", targetName()), id);
        return wall;
    }

    /// Whether a number of Doom's can stay. One that neither game knows is none of Merlon's business.
    [[nodiscard]] bool meansTheSame(int special) const {
        const ActionTypePtr before = from_.doom.action(special);
        const ActionTypePtr after = to_.doom.action(special);
        return !before ||
               (after && before->counterpart.withTag(1) == after->counterpart.withTag(1) &&
                before->trigger.cause == after->trigger.cause && before->trigger.repeats == after->trigger.repeats);
    }

    /// A teleporter of Doom's finds its destination by the tag of the sector that it stands in, where one of Hexen's
    /// may go by the thing's own. Returns false when that sector has another destination too.
    bool aimAtDestinationsSector(Wall& wall) {
        const std::optional<Motion> motion = motionOf(wall.action, from_.hexen);
        const int thingTag = argumentNaming(Referent::Things, wall.action, from_.hexen);
        if (!motion || motion->action.kind != sim::Action::kTeleport || thingTag == 0) return true;
        if (!topology_) findTaggedThings();
        const auto thing = taggedThings_.find(thingTag);
        const int tag = thing == taggedThings_.end() ? 0 : tagFor(topology_->sectorAt(old_.objects[thing->second].at));
        if (tag == 0) return false;
        const Referents referents = from_.hexen.action(wall.action.special)->referents();
        for (std::size_t i = 0; i < referents.size(); ++i) {
            if (referents.at(i) != Referent::Nothing)
                wall.action.args.at(i) = referents.at(i) == Referent::Sectors ? tag : 0;
        }
        Thing& destination = level_.objects.edit(thing->second).thing.value();
        destination.type = to_.thingFor(ThingType::Role::Destination);
        destination.tag = 0;
        return destinations_.try_emplace(tag, thingTag).first->second == thingTag;
    }

    void findTaggedThings() {
        topology_.emplace(old_);
        for (const auto& [id, object] : old_.objects) {
            if (!object.thing || object.thing->tag == 0) continue;
            const bool isDestination = from_.thing(object.thingType()).role == ThingType::Role::Destination;
            if (isDestination || from_.thing(object.thingType()).sprite.empty())
                taggedThings_.try_emplace(object.thing->tag, id);
        }
    }

    /// The sector's tag, after giving it one if need be; 0 for no sector.
    int tagFor(SectorId sector) {
        if (!sector) return 0;
        if (level_.sectors[sector].tag != 0) return level_.sectors[sector].tag;
        if (lastTag_ == 0) usedTags_ = usedTags(old_);
        while (containsSorted(usedTags_, ++lastTag_)) continue;
        return level_.sectors.edit(sector).tag = lastTag_;
    }

    const Level& old_;
    const Definitions& from_;
    const Definitions& to_;
    const Origin& source_;
    const Origin& target_;
    Losses& losses_;
    Level level_;
    /// By message, and whether that is slight.
    std::map<std::pair<std::string, bool>, std::vector<Item>> notes_;
    /// The tags by which Doom's actions look for walls.
    std::set<int> soughtWalls_;
    std::vector<int> usedTags_;
    int lastTag_ = 0;

    // These are made when first needed.
    std::optional<DoomMatcher> matcher_;
    std::optional<Topology> topology_;
    std::map<int, ObjectId> taggedThings_;
    /// For each sector tag that a teleporter now aims at, the thing tag that it stands for.
    std::map<int, int> destinations_;
};

}  // namespace

Level translated(const Level& level, const Definitions& from, const Definitions& to, MapFormat format, Losses& losses,
                 const std::string& udmfNamespace) {
    const Origin& old = *level.origin;
    Origin origin = old;
    origin.format = format;
    const bool staysUdmf =
        old.format == MapFormat::Udmf && (to.game.takes(old) || !to.game.has(format)) && udmfNamespace.empty();
    if (format != MapFormat::Udmf) {
        if (old.format == MapFormat::Udmf) origin.keys.erase("namespace");
    } else if (!staysUdmf) {
        std::string space = udmfNamespace.empty() ? to.game.udmfNamespace : udmfNamespace;
        // ZDoom has keys for some of the flags of Hexen's format, and Hexen's own namespace has not.
        if (space.empty()) space = old.hasHexenActions() ? "zdoom" : "doom";
        origin.keys.set("namespace", space);
    }
    if (origin == old && from.game.name == to.game.name) return level;
    return Translation(level, from, to, origin, losses).run();
}

MapFormat formatIn(const GameConfig& game, const Origin& origin) {
    return game.takes(origin) ? origin.format : game.formats[0];
}

void useTexturesOf(const GameConfig& game, Settings& settings) {
    const Settings starter;
    const auto own = [&](std::string_view purpose, Name fallback) {
        return game.isMerlons() || game.texture(purpose).empty() ? fallback : game.texture(purpose);
    };
    settings.wallTexture = own("wall", starter.wallTexture);
    settings.floorTexture = own("floor", starter.floorTexture);
    settings.ceilingTexture = own("ceiling", starter.ceilingTexture);
}

Level fragmentFor(const Level& host, const Level& fragment, const GameFacts& facts, Losses& losses) {
    const Origin& own = *fragment.origin;
    const Origin& target = *host.origin;
    // Where nobody has said what it is for, and it could be for this game, it is.
    const bool isForeign = !own.game.empty() || !facts.definitions.game.takes(own);
    const DefinitionsPtr from =
        isForeign && own.game != facts.definitions.game.name && facts.gameOf ? facts.gameOf(fragment) : nullptr;
    const std::string space = target.keys.text("namespace");
    return translated(fragment, from ? *from : facts.definitions, facts.definitions, target.format, losses,
                      space.empty() ? "doom" : space);
}

}  // namespace merlon

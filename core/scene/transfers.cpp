#include "core/scene/transfers.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "core/game/wall_forms.h"
#include "core/level/tags.h"

namespace merlon {
namespace {

using Shows = ActionType::Shows;

// Values of the second argument of an action that shows `SetUp`.
constexpr int kSetsUpColours = 1;
constexpr int kSetsUpSky = 255;

Shows showsOf(int special, const Origin& origin, const Definitions& definitions) {
    if (!origin.hasHexenActions()) {
        const auto own = definitions.doom.actions.find(special);
        special = own == definitions.doom.actions.end() ? 0 : own->second->counterpart.action.special;
    }
    const auto found = definitions.hexen.actions.find(special);
    return found == definitions.hexen.actions.end() ? Shows::Nothing : found->second->shows;
}

bool isSetter(const ThingType& type) {
    return type.role == ThingType::Role::LightColour || type.role == ThingType::Role::Fade;
}

/// In Hexen's format a wall gets its tag from an action.
bool mayBeTagged(const Wall& wall, const Origin& origin) {
    return wall.tag != 0 || (origin.format == MapFormat::Hexen && wall.action.special != 0);
}

Colour colourOfKey(const Sector& sector, std::string_view key, Colour fallback) {
    const double number = sector.extras.number(key, -1);
    return number >= 0 && number <= UINT32_MAX ? static_cast<Colour>(number) | rgb(0, 0, 0) : fallback;
}

}  // namespace

class Transfers::Builder {
public:
    Builder(const Topology& topology, const Assets& assets, Transfers& made)
        : topology_(topology), level_(topology.level()), assets_(assets), made_(made) {}

    void run() {
        const Definitions& definitions = assets_.definitions;
        std::vector<WallId> walls;
        for (const auto& [special, type] : definitions.numbering(*level_.origin).actions) {
            if (showsOf(special, *level_.origin, definitions) == Shows::Nothing) continue;
            for (const WallId id : level_.wallsWithAction(special)) walls.push_back(id);
        }
        std::sort(walls.begin(), walls.end());
        for (const WallId id : walls) addWall(id);
        for (const auto& [number, type] : definitions.things) {
            if (!isSetter(type)) continue;
            for (const ObjectId id : level_.thingsOfType(number)) {
                const Object& object = level_.objects[id];
                const SectorId sector = topology_.sectorAt(object.at);
                made_.setters_[id] = sector;
                if (sector)
                    (type.role == ThingType::Role::Fade ? made_.sectors_[sector].fade : made_.sectors_[sector].colour) =
                        colourOfArguments(object.thing->action.args);
            }
        }
    }

private:
    void indexTags() {
        for (const auto& [id, sector] : level_.sectors) {
            for (const int tag : tagsOf(sector)) sectors_[tag].push_back(id);
        }
    }

    const std::vector<WallId>& wallsTagged(int tag) {
        if (!std::exchange(made_.aimsAtWalls_, true)) {
            for (const auto& [id, wall] : level_.walls) {
                if (!mayBeTagged(wall, *level_.origin)) continue;
                for (const int own : tagsOf(inUdmfForm(wall, *level_.origin, assets_.definitions)))
                    walls_[own].push_back(id);
            }
        }
        return walls_[tag];
    }

    void addWall(WallId id) {
        if (made_.sourceWalls_.empty()) indexTags();
        made_.sourceWalls_.insert(id);
        const Wall wall = inUdmfForm(level_.walls[id], *level_.origin, assets_.definitions);
        const ActionArguments& args = wall.action.args;
        const Shows shows = assets_.definitions.hexen.action(wall.action.special)->shows;
        const Side* front = level_.side({id, Facing::Front});
        if (!front) return;
        made_.sourceSides_.insert(wall.front);
        made_.controls_.insert(front->sector);
        if (shows == Shows::Translucency) {
            const float opacity = static_cast<float>(std::clamp(args[1], 0, 255)) / 255;
            for (const WallId other : args[0] == 0 ? std::vector{id} : wallsTagged(args[0]))
                made_.opacities_[other] = opacity;
            return;
        }
        for (const SectorId sector : sectors_[args[0]]) apply(shows, args, *front, made_.sectors_[sector]);
    }

    void apply(Shows shows, const ActionArguments& args, const Side& front, SectorLook& look) const {
        const Sector& control = level_.sectors[front.sector];
        if (shows == Shows::FloorLight) look.floorLight = control.light;
        if (shows == Shows::CeilingLight) look.ceilingLight = control.light;
        if (shows == Shows::SetUp && args[1] == kSetsUpSky && assets_.textures.contains(front.upper))
            look.sky = front.upper;
        if (shows == Shows::SetUp && args[1] == kSetsUpColours) {
            if (const auto colour = colourNamed(front.upper)) look.colour = colour;
            if (const auto colour = colourNamed(front.lower)) look.fade = colour;
        }
        if (shows != Shows::FalseHeights) return;
        constexpr int kFloorAlone = 2;
        constexpr int kNotDrawn = 16;
        if (const auto colour = colourNamed(front.middle)) look.colour = colour;
        if (args[1] & kNotDrawn) return;
        look.falseHeights = {control.floor, control.ceiling, control.light,
                             colourNamed(front.lower).value_or(rgb(255, 255, 255))};
        if (args[1] & kFloorAlone) look.falseHeights->ceiling.height = std::numeric_limits<double>::infinity();
    }

    /// A colour map's, or one spelled as RRGGBB, or as AARRGGBB with how strongly it tints.
    [[nodiscard]] std::optional<Colour> colourNamed(Name name) const {
        if (const auto map = assets_.colourMaps.find(name.upper()); map != assets_.colourMaps.end()) return map->second;
        const std::string_view text = std::string_view(name.text()).substr(name.text().starts_with('#'));
        Colour colour = 0;
        const bool isSpelled =
            (text.size() == 6 || text.size() == 8) &&
            std::from_chars(text.data(), text.data() + text.size(), colour, 16).ptr == text.data() + text.size();
        if (!isSpelled || assets_.textures.contains(name)) return std::nullopt;
        const unsigned strength = text.size() == 8 ? alphaOf(colour) : 255;
        const auto part = [&](unsigned channel) { return 255 - (255 - channel) * strength / 255; };
        return rgb(part(redOf(colour)), part(greenOf(colour)), part(blueOf(colour)));
    }

    const Topology& topology_;
    const Level& level_;
    const Assets& assets_;
    Transfers& made_;
    /// By tag.
    std::unordered_map<int, std::vector<SectorId>> sectors_;
    std::unordered_map<int, std::vector<WallId>> walls_;
};

Colour SectorLook::tintOf(const Sector& sector) const {
    return colour.value_or(colourOfKey(sector, "lightcolor", rgb(255, 255, 255)));
}

Fade SectorLook::fadeOf(const Sector& sector) const {
    constexpr int kClearLight = 248;
    constexpr int kThinnest = 30;
    const Colour own = fade.value_or(colourOfKey(sector, "fadecolor", rgb(0, 0, 0)));
    // Black is only the darkness that every sector has.
    if (own == rgb(0, 0, 0)) return {};
    const double byLight = sector.light >= kClearLight ? 0 : std::max(kThinnest, 255 - sector.light);
    const double density = sector.extras.number("fogdensity");
    return {own, density > 0 ? density : byLight};
}

Transfers::Transfers(const Topology& topology, const Assets& assets) { Builder(topology, assets, *this).run(); }

const SectorLook& Transfers::lookOf(SectorId sector) const {
    static const SectorLook plain;
    const auto found = sectors_.find(sector);
    return found == sectors_.end() ? plain : found->second;
}

float Transfers::opacityOf(WallId id, const Wall& wall) const {
    if (const auto found = opacities_.find(id); found != opacities_.end()) return found->second;
    double opacity = wall.extras.flag("translucent") ? 0.75 : 1;
    if (wall.extras.flag("transparent")) opacity = 0.25;
    return static_cast<float>(std::clamp(wall.extras.number("alpha", opacity), 0.0, 1.0));
}

bool Transfers::mayDiffer(const Topology& topology, const Changes& changes, const Definitions& definitions) const {
    const Level& after = topology.level();
    const auto wallMatters = [&](WallId id) {
        if (sourceWalls_.contains(id) || opacities_.contains(id)) return true;
        const Wall* wall = after.walls.find(id);
        return wall && (showsOf(wall->action.special, *after.origin, definitions) != Shows::Nothing ||
                        (aimsAtWalls_ && mayBeTagged(*wall, *after.origin)));
    };
    const auto sideMatters = [&](SideId id) { return sourceSides_.contains(id); };
    const auto sectorMatters = [&](SectorId id) {
        return controls_.contains(id) || sectors_.contains(id) ||
               (!sourceWalls_.empty() && after.sectors.contains(id) && !tagsOf(after.sectors[id]).empty());
    };
    const auto objectMatters = [&](ObjectId id) {
        return setters_.contains(id) ||
               (after.objects.contains(id) && isSetter(definitions.thing(after.objects[id].thingType())));
    };
    const auto isElsewhere = [&](const auto& setter) {
        return topology.sectorAt(after.objects[setter.first].at) != setter.second;
    };
    return changes.header || std::ranges::any_of(changes.walls, wallMatters) ||
           std::ranges::any_of(changes.sides, sideMatters) || std::ranges::any_of(changes.sectors, sectorMatters) ||
           std::ranges::any_of(changes.objects, objectMatters) || std::ranges::any_of(setters_, isElsewhere);
}

void Transfers::addDifferences(const Transfers& a, const Transfers& b, std::vector<SectorId>& sectors,
                               std::vector<WallId>& walls) {
    for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        for (const auto& [id, look] : one->sectors_) {
            if (other->lookOf(id) != look) sectors.push_back(id);
        }
        for (const auto& [id, opacity] : one->opacities_) {
            if (!other->opacities_.contains(id) || other->opacities_.at(id) != opacity) walls.push_back(id);
        }
    }
}

bool namesNoTexture(const Level& level, const Assets& assets, const Item& surface) {
    if (!surface.tier() || surface.side().facing != Facing::Front) return false;
    const Wall& wall = level.walls[surface.wall()];
    const Shows shows = showsOf(wall.action.special, *level.origin, assets.definitions);
    if (shows == Shows::Nothing || assets.textures.contains(level.side(surface.side())->texture(*surface.tier())))
        return false;
    if (shows == Shows::Translucency) return surface.tier() == Tier::Middle && !level.origin->hasHexenActions();
    if (shows != Shows::SetUp) return shows == Shows::FalseHeights;
    return surface.tier() != Tier::Middle &&
           inUdmfForm(wall, *level.origin, assets.definitions).action.args[1] == kSetsUpColours;
}

std::map<SectorId, const Sector*> falseHeightsIn(const Level& level, const Definitions& definitions) {
    std::map<int, const Sector*> byTag;
    for (const auto& [special, type] : definitions.numbering(*level.origin).actions) {
        if (showsOf(special, *level.origin, definitions) != Shows::FalseHeights) continue;
        for (const WallId id : level.wallsWithAction(special))
            byTag[aimOf(level.walls[id], *level.origin)] = level.sectors.find(level.sectorOn({id, Facing::Front}));
    }
    std::map<SectorId, const Sector*> controls;
    if (byTag.empty()) return controls;
    for (const auto& [id, sector] : level.sectors) {
        for (const int tag : tagsOf(sector)) {
            if (byTag.contains(tag) && byTag[tag]) controls[id] = byTag[tag];
        }
    }
    return controls;
}

}  // namespace merlon

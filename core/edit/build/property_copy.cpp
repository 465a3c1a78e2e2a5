#include "core/edit/build/property_copy.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/objects/objects.h"
#include "core/game/wall_forms.h"
#include "core/level/fields.h"
#include "core/level/tags.h"
#include "core/topology/layers.h"

namespace merlon {
namespace {

constexpr std::string_view kOtherKeys = "keys";
constexpr std::string_view kComponents = "components";

/// The first of the fields that are copied together with this one. Its key is that of them all.
template <class Record>
const FieldDescriptor<Record>& leaderOf(const FieldDescriptor<Record>& field) {
    return *std::find_if(fieldsOf<Record>().begin(), fieldsOf<Record>().end(),
                         [&](const FieldDescriptor<Record>& other) { return other.copiedAs == field.copiedAs; });
}

template <class Record, class Holds>
void addChoices(std::vector<PropertyChoice>& choices, const Holds& holds) {
    for (const FieldDescriptor<Record>& field : fieldsOf<Record>()) {
        const bool isHeld = holds(field.group == FieldGroup::Outdoors ? Feature::Terrain : field.needs);
        if (!field.copiedAs.empty() && &leaderOf(field) == &field && isHeld)
            choices.push_back({std::string(field.key), field.copiedAs});
    }
}

template <class Record>
void copyFields(Record& record, const Record& model, const ChosenProperties& chosen) {
    for (const FieldDescriptor<Record>& field : fieldsOf<Record>()) {
        if (field.copiedAs.empty() || !chosen.contains(leaderOf(field).key)) continue;
        if (field.change) {
            field.change(record, std::get<Member<Record, double>>(field.member).of(model));
        } else {
            std::visit([&](const auto& member) { member.in(record) = member.of(model); }, field.member);
        }
    }
}

void copyInto(Sector& sector, const Sector& model, const ChosenProperties& chosen) {
    const std::vector<int> tags = tagsOf(chosen.contains("tag") ? model : sector);
    copyFields(sector, model, chosen);
    if (chosen.contains(kOtherKeys)) sector.extras = model.extras;
    if (tagsOf(sector) != tags) setTags(sector, tags);
}

void copyInto(Object& object, const Object& model, const ChosenProperties& chosen) {
    const double height = object.height;
    copyFields(object, model, chosen);
    // A child's height is above its parent, and means nothing to another object.
    if (object.parent != model.parent) object.height = height;
    if (object.thing && model.thing) copyFields(*object.thing, *model.thing, chosen);
    if (chosen.contains(kComponents)) object.components = model.components;
    if (chosen.contains(kOtherKeys)) object.extras = model.extras;
}

void copyInto(Wall& wall, const Wall& model, const ChosenProperties& chosen, const Origin& origin) {
    const Wall old = wall;
    copyFields(wall, model, chosen);
    const Flags ownFlags = wall.isOpening() == model.isOpening() ? kTwoSided : kTwoSided | kBlocking;
    wall.flags = (wall.flags & ~ownFlags) | (old.flags & ownFlags);
    if (chosen.contains(kOtherKeys)) wall.extras = model.extras;
    // Further tags, and the flags that say how an action is set off, lie among the other keys.
    const std::vector<int> tags = tagsOf(chosen.contains("tag") ? model : old);
    if (tagsOf(wall) != tags) setTags(wall, tags);
    const Trigger trigger = triggerOf(chosen.contains("special") ? model : old);
    if (triggerOf(wall) != trigger) setTrigger(wall, trigger, origin.format == MapFormat::Hexen);
}

/// Between a solid wall and an opening, neither may lose a texture that it shows, and no grate is hung.
void copyInto(Side& side, const Side& model, const ChosenProperties& chosen, bool isAlike) {
    const Side old = side;
    copyFields(side, model, chosen);
    if (chosen.contains(kOtherKeys)) side.extras = model.extras;
    if (isAlike) return;
    side.middle = old.middle;
    for (const Tier tier : {Tier::Upper, Tier::Lower}) {
        if (side.texture(tier).empty()) side.texture(tier) = old.texture(tier);
    }
}

}  // namespace

Item::Kind CopiedProperties::kind() const {
    return std::array{Item::Kind::Sector, Item::Kind::Wall, Item::Kind::Object}.at(record.index());
}

std::optional<CopiedProperties> copyProperties(const Level& level, const Item& item, const GameFacts& facts) {
    if (item.vertex()) return std::nullopt;
    CopiedProperties copied{.family = facts.definitions.game.family,
                            .hasHexenActions = level.origin->hasHexenActions()};
    if (item.sector()) copied.record = level.sectors[item.sector()];
    if (item.object()) copied.record = level.objects[item.object()];
    if (item.wall()) {
        const auto sideAt = [&](WallSide side) {
            return level.side(side) ? std::optional(*level.side(side)) : std::nullopt;
        };
        copied.record = CopiedProperties::WallWithSides{level.walls[item.wall()],
                                                        {sideAt(item.side()), sideAt(item.side().other())}};
    }
    return copied;
}

std::vector<PropertyChoice> propertyChoices(Item::Kind kind, const Level& level, const GameFacts& facts) {
    const auto holds = [&](Feature feature) { return facts.definitions.game.holds(feature, level.origin->format); };
    std::vector<PropertyChoice> choices;
    if (kind == Item::Kind::Sector) addChoices<Sector>(choices, holds);
    if (kind == Item::Kind::Wall) {
        addChoices<Side>(choices, holds);
        addChoices<Wall>(choices, holds);
    }
    if (kind == Item::Kind::Object) {
        addChoices<Thing>(choices, holds);
        std::erase_if(choices, [&](const PropertyChoice& choice) {
            return (choice.key == "tag" || choice.key == "special") && !holds(Feature::ThingHeights);
        });
        addChoices<Object>(choices, holds);
        if (holds(Feature::Lights)) choices.push_back({std::string(kComponents), tr("Components")});
    }
    choices.push_back({std::string(kOtherKeys), tr("Everything else")});
    return choices;
}

ChosenProperties allProperties(Item::Kind kind, const Level& level, const GameFacts& facts) {
    ChosenProperties all;
    for (const PropertyChoice& choice : propertyChoices(kind, level, facts)) all.insert(choice.key);
    return all;
}

ChosenProperties tellingProperties(Item::Kind kind) {
    if (kind == Item::Kind::Wall) return {"upper", "special"};
    if (kind == Item::Kind::Object) return {"type", std::string(kComponents)};
    return {"floor", "floor-texture", "ceiling", "ceiling-texture", "light", "special"};
}

Result<Topology> pasteProperties(const Topology& before, const CopiedProperties& copied, const ChosenProperties& chosen,
                                 const Selection& targets, const GameFacts& facts) {
    const Level& level = before.level();
    const bool hasNumbers = chosen.contains("special") || chosen.contains("type");
    if (hasNumbers &&
        (copied.family != facts.definitions.game.family || copied.hasHexenActions != level.origin->hasHexenActions()))
        return Error{tr("they were copied in a game whose numbers mean other things")};
    if (const auto* sector = std::get_if<Sector>(&copied.record))
        return changeSectors(before, targets.sectors(), [&](Sector& own) { copyInto(own, *sector, chosen); });
    if (const auto* object = std::get_if<Object>(&copied.record))
        return changeObjects(before, targets.objects(), [&](Object& own) { copyInto(own, *object, chosen); });

    const auto& model = std::get<CopiedProperties::WallWithSides>(copied.record);
    Topology after =
        changeWalls(before, targets.walls(), [&](Wall& own) { copyInto(own, model.wall, chosen, *level.origin); });
    for (const bool isOpening : {false, true}) {
        std::array<std::vector<WallSide>, 2> sides;
        for (const Item& item : targets) {
            if (!item.wall() || level.walls[item.wall()].isOpening() != isOpening) continue;
            sides[0].push_back(item.side());
            sides[1].push_back(item.side().other());
        }
        // The side that was pointed at comes last, in case both of a wall's are targets.
        for (const std::size_t i : {1, 0}) {
            const std::optional<Side>& side = model.sides.at(i);
            if (!side) continue;
            after = changeSides(after, sides.at(i),
                                [&](Side& own) { copyInto(own, *side, chosen, isOpening == model.wall.isOpening()); });
        }
    }
    return after;
}

std::vector<Item> similarTo(const Topology& topology, const CopiedProperties& copied, const ChosenProperties& chosen) {
    const Level& level = topology.level();
    std::vector<Item> items;
    const auto staysTheSame = [&](const auto& record, const auto& model, const auto&... more) {
        auto pasted = record;
        copyInto(pasted, model, chosen, more...);
        return pasted == record;
    };
    if (const auto* model = std::get_if<Sector>(&copied.record)) {
        for (const auto& [id, sector] : level.sectors) {
            if (staysTheSame(sector, *model)) items.emplace_back(id);
        }
    } else if (const auto* object = std::get_if<Object>(&copied.record)) {
        for (const auto& [id, other] : level.objects) {
            if (other.thing.has_value() == object->thing.has_value() && staysTheSame(other, *object))
                items.emplace_back(id);
        }
    } else {
        const auto& wanted = std::get<CopiedProperties::WallWithSides>(copied.record);
        const auto looksAlike = [&](WallSide side) {
            return level.side(side) && wanted.sides[0] &&
                   staysTheSame(*level.side(side), *wanted.sides[0], /*isAlike=*/true);
        };
        for (const auto& [id, wall] : level.walls) {
            if (wall.isOpening() == wanted.wall.isOpening() && staysTheSame(wall, wanted.wall, *level.origin) &&
                (looksAlike({id, Facing::Front}) || looksAlike({id, Facing::Back})))
                items.emplace_back(id);
        }
    }
    std::erase_if(items, [&](const Item& item) { return isUntouchable(topology, item); });
    return items;
}

}  // namespace merlon

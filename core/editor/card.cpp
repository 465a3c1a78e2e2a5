#include "core/editor/card.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/level/tags.h"
#include "core/level/texture_placement.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

std::string titleOf(const Level& level, const Definitions& definitions, const Item& item) {
    if (item.vertex()) return tr("Vertex %1", item.vertex().value);
    if (item.wall()) return tr("Wall %1", item.wall().value);
    if (level.isSlab(item.sector())) return tr("Slab %1", item.sector().value);
    if (item.sector()) return tr("Sector %1", item.sector().value);
    const Object& object = level.objects[item.object()];
    if (!object.name.empty()) return object.name.text();
    if (!object.thing) return tr("Object %1", item.object().value);
    const std::string& name = definitions.thing(object.thing->type).name;
    return name.empty() ? tr("Unknown thing %1", object.thing->type) : name;
}

std::string partName(const Level& level, const Item& surface) {
    if (surface.isEdges()) return tr("edges");
    if (level.isSlab(surface.sector())) return surface.flat() == FlatKind::Floor ? tr("underside") : tr("top");
    if (surface.flat()) return surface.flat() == FlatKind::Floor ? tr("floor") : tr("ceiling");
    if (surface.tier() == Tier::Middle) return tr("middle");
    return surface.tier() == Tier::Upper ? tr("upper") : tr("lower");
}

/// Each of these is empty when there is nothing to say.
std::string numbersText(const std::vector<int>& numbers) {
    std::vector<std::string> words;
    for (const int number : numbers) {
        if (number != 0) words.push_back(std::to_string(number));
    }
    return listed(words);
}

std::string tagsText(const std::vector<int>& tags) {
    return numbersText(tags).empty() ? "" : tr("tag %1", numbersText(tags));
}

std::string actionText(const Action& action, const Level& level, const Definitions& definitions) {
    if (action.special == 0) return {};
    const ActionTypePtr type = definitions.numbering(*level.origin).action(action.special);
    return std::to_string(action.special) + " " + (type ? definitions.labelOf(*type) : tr("Unknown"));
}

std::string effectText(const Sector& sector, const Level& level, const Definitions& definitions) {
    if (sector.special == 0) return {};
    const std::string name = definitions.numbering(*level.origin).effect(sector.special);
    return std::to_string(sector.special) + " " + (name.empty() ? tr("Unknown") : name);
}

std::string skillsOf(const Thing& thing, const Definitions& definitions) {
    std::vector<std::string> skills;
    for (const ThingFilter::Skill skill : kSkills) {
        if (appearsOn(skill, thing, definitions.thing(thing.type))) skills.push_back(nameOf(skill));
    }
    if (skills.empty()) return tr("No skill");
    return skills.size() == kSkills.size() ? tr("Every skill") : listed(skills);
}

class CardMaker {
public:
    CardMaker(const ViewState& view, const Item& item)
        : view_(view), level_(view.scene().topology().level()), definitions_(view.assets().definitions), item_(item) {}

    Card make() && {
        card_.title = titleOf(level_, definitions_, item_) + (item_.isSurface() ? ", " + partName(level_, item_) : "");
        if (item_.vertex()) add(tr("At"), pointText(level_.vertices[item_.vertex()].at));
        if (item_.sector()) describe(level_.sectors[item_.sector()]);
        if (item_.wall()) describe(level_.walls[item_.wall()]);
        if (item_.object()) describe(level_.objects[item_.object()]);
        addLinks();
        return std::move(card_);
    }

private:
    void add(const std::string& label, const std::string& text) {
        if (!text.empty()) card_.rows.push_back({label, text});
    }

    void addPicture(const std::string& caption, Name name, TextureUse use) {
        if (name.empty()) return;
        card_.pictures.push_back(
            {caption, name, Flat{.texture = name}.isSky() ? nullptr : &view_.assets().textures.get(name, use)});
    }

    void describe(const Sector& sector) {
        add(tr("Heights"), tr("%1 to %2, %3 high", figure(sector.floor.height), figure(sector.ceiling.height),
                              figure(sector.ceiling.height - sector.floor.height)));
        if (sector.slab) add(tr("Kind"), std::string(kSlabKindNames.at(static_cast<std::size_t>(sector.slab->kind))));
        if (!sector.slab || sector.slab->shades)
            add(sector.slab ? tr("Light below") : tr("Light"), std::to_string(sector.light));
        if (const std::size_t hosts = hostsOf(view_.scene().topology(), {item_.sector()}).size();
            hosts > 0 && !sector.slab)
            add(tr("3D floor"), tr("in sectors: %1", hosts));
        if (const std::size_t slabs = slabsIn(view_.scene().topology(), item_.sector()).size(); slabs > 0)
            add(tr("Slabs"), std::to_string(slabs));
        add(tr("Effect"), effectText(sector, level_, definitions_));
        add(tr("Tag"), numbersText(tagsOf(sector)));
        for (const FlatKind kind : kFlatKinds)
            addPicture(partName(level_, {item_.sector(), kind}), sector.flat(kind).texture, TextureUse::Flat);
        if (sector.slab) addPicture(tr("edges"), sector.slab->edges, TextureUse::Wall);
    }

    void describe(const Action& action) {
        add(tr("Action"), actionText(action, level_, definitions_));
        const ActionTypePtr type =
            level_.origin->hasHexenActions() ? definitions_.hexen.action(action.special) : nullptr;
        std::vector<std::string> arguments;
        for (std::size_t i = 0; type && i < type->args.size(); ++i) {
            if (action.args.at(i) != 0)
                arguments.push_back(type->args[i].name + " " + std::to_string(action.args.at(i)));
        }
        add(tr("With"), listed(arguments));
    }

    void describe(const Wall& wall) {
        describe(wall.action);
        add(tr("Tag"), numbersText(tagsOf(wall)));
        add(tr("Length"), figure(level_.segment(item_.wall()).length()));
        if (item_.isSurface()) {
            const auto [bottom, top] = heightsOf(level_, item_);
            add(tr("Heights"), tr("%1 to %2, %3 high", figure(bottom), figure(top), figure(top - bottom)));
            add(tr("Light"), std::to_string(level_.sectors[level_.sectorOn(item_.side())].light));
        }
        std::vector<std::string> flags;
        for (const FlagType& flag : definitions_.wallFlags) {
            const auto bit =
                std::find(kWallFlagNames.begin(), kWallFlagNames.end(), flag.keys[0]) - kWallFlagNames.begin();
            const bool isSet =
                bit < std::ssize(kWallFlagNames) ? (wall.flags >> bit & 1) != 0 : wall.extras.flag(flag.keys[0]);
            if (isSet && (wall.isOpening() || flag.keys[0] != "blocking")) flags.push_back(flag.name);
        }
        add(tr("Flags"), listed(flags));
        for (const WallSide side : {item_.side(), item_.side().other()}) {
            if (!level_.side(side) || (item_.isSurface() && side != item_.side())) continue;
            if (const Side& own = *level_.side(side); own.offsetX != 0 || own.offsetY != 0)
                add(side.facing == Facing::Front ? tr("Offsets") : tr("At back"),
                    figure(own.offsetX) + ", " + figure(own.offsetY));
            for (const Item& surface : surfacesOf(level_, side))
                addPicture(
                    side.facing == Facing::Front ? partName(level_, surface) : tr("back %1", partName(level_, surface)),
                    textureOn(level_, surface), TextureUse::Wall);
        }
    }

    void describe(const Object& object) {
        if (object.thing) {
            const ThingType& type = definitions_.thing(object.thing->type);
            add(tr("Type"), std::to_string(object.thing->type) + (type.category.empty() ? "" : " · " + type.category));
            std::string appears = skillsOf(*object.thing, definitions_);
            if (!type.isStart() && !ThingFilter{.mode = ThingFilter::Mode::Single}.passes(object, definitions_))
                appears += " · " + tr("not in single player");
            add(tr("Appears"), appears);
            describe(object.thing->action);
            add(tr("Tag"), numbersText({object.thing->tag}));
            if (const SpriteLibrary::Views* views = view_.assets().sprites.views(type.sprite))
                card_.pictures.push_back({{}, {}, views->front().texture});
        }
        std::vector<std::string> parts;
        for (const Component& own : *object.components) {
            const auto known = definitions_.components.find(own.type.text());
            const std::string file = own.properties.text(property::kFile);
            parts.push_back((known == definitions_.components.end() ? own.type.text() : known->second.name) +
                            (file.empty() ? "" : " " + file.substr(file.rfind('/') + 1)));
        }
        add(tr("Has"), listed(parts));
        if (const Extras* trigger = object.component(component::kTrigger)) {
            add(tr("Does"), definitions_.properties(component::kTrigger, *trigger).text(property::kDoes));
            add(tr("Leads to"), trigger->text(property::kTo));
            add(tr("Says"), trigger->text(property::kMessage));
        }
        add(tr("At"), tr("%1, facing %2°", pointText(rounded(object.at, kUnit)), figure(object.angle)));
        if (object.height != 0) add(tr("Height"), figure(object.height));
    }

    void addLinks() {
        constexpr std::size_t kMostNamed = 3;
        std::vector<std::string> targets;
        std::vector<WallId> sources;
        for (const Link& link : view_.links()) {
            if (std::ranges::count(link.sources, item_.wall()) > 0) {
                for (const Item& target : link.targets) {
                    if (target != item_.whole()) targets.push_back(titleOf(level_, definitions_, target));
                }
            }
            if (std::ranges::count(link.targets, item_.whole()) > 0)
                sources.insert(sources.end(), link.sources.begin(), link.sources.end());
        }
        std::erase_if(sources, [&](WallId id) { return id == item_.wall() || !level_.walls.contains(id); });
        add(tr("Acts on"), listed(targets, kMostNamed));
        for (std::size_t i = 0; i < std::min(sources.size(), kMostNamed); ++i) {
            add(i == 0 ? tr("Set off by") : "",
                tr("Wall %1: %2", sources[i].value, actionText(level_.walls[sources[i]].action, level_, definitions_)));
        }
        if (sources.size() > kMostNamed) add("", tr("and %1 more", sources.size() - kMostNamed));
    }

    const ViewState& view_;
    const Level& level_;
    const Definitions& definitions_;
    Item item_;
    Card card_;
};

}  // namespace

Card cardOf(const ViewState& view, const Item& item) { return CardMaker(view, item).make(); }

std::string summaryOf(const Level& level, const Definitions& definitions, const Item& item) {
    std::vector<std::string> parts;
    if (item.isSurface()) parts = {partName(level, item) + " " + textureOn(level, item).text()};
    if (const Object* object = level.objects.find(item.object())) {
        parts = {tr("at %1", pointText(object->at))};
        if (object->thing)
            parts.insert(parts.end(), {skillsOf(*object->thing, definitions), tagsText({object->thing->tag})});
    } else if (const Wall* wall = item.isSurface() ? nullptr : level.walls.find(item.wall())) {
        parts = {actionText(wall->action, level, definitions), tagsText(tagsOf(*wall))};
    } else if (const Sector* sector = item.isSurface() ? nullptr : level.sectors.find(item.sector())) {
        parts = {effectText(*sector, level, definitions), tagsText(tagsOf(*sector)),
                 tr("floor at %1", sector->floor.height)};
    }
    std::string text = titleOf(level, definitions, item);
    for (const std::string& part : parts) text += part.empty() ? "" : " · " + part;
    return text;
}

}  // namespace merlon

#include <algorithm>

#include "core/base/text.h"
#include "core/formats/mods/actors.h"

namespace merlon {
namespace {

/// Works out each class from its ancestors, once.
class ClassTree {
public:
    ClassTree(const ModActors& actors, const Definitions& definitions) : actors_(actors) {
        for (const ThingType& type : definitions.baseClasses) known_[lowerCase(type.className)] = type;
        for (const auto& [number, type] : definitions.things) known_.emplace(lowerCase(type.className), type);
        known_.erase("");
        for (const ActorClass& actor : actors.classes) declared_[lowerCase(actor.name)] = &actor;
    }

    /// A class that nothing declares is one of the engine's, and counts as a plain actor.
    ThingType typeOf(const std::string& name) {
        std::vector<const ActorClass*> lineage;
        std::string ancestor = name;
        // Taking each out of the declared ones also ends the walk where parents run in a circle.
        for (auto found = declared_.find(ancestor); found != declared_.end(); found = declared_.find(ancestor)) {
            ancestor = lineage.emplace_back(declared_.extract(found).mapped())->parent;
        }
        ThingType type = known_.contains(ancestor) ? known_[ancestor]
                                                   : ThingType{.name = ancestor, .category = "From mods", .radius = 20};
        for (auto actor = lineage.rbegin(); actor != lineage.rend(); ++actor) {
            inherit(**actor, type);
            known_[lowerCase((*actor)->name)] = type;
        }
        return type;
    }

private:
    /// Turns the parent's type into the actor's.
    void inherit(const ActorClass& actor, ThingType& type) const {
        constexpr double kLargest = 8192;
        const auto key = [&](const std::string& name) {
            return actor.editorKeys.contains(name) ? actor.editorKeys.at(name) : std::string();
        };
        type.className = actor.name;
        // A tag that starts with a dollar names a translation.
        type.name = actor.tag.empty() || actor.tag[0] == '$' ? actor.name : actor.tag;
        type.radius = std::clamp(actor.radius.value_or(type.radius), 1.0, kLargest);
        type.height = std::clamp(actor.height.value_or(type.height), 1.0, kLargest);
        type.health = static_cast<int>(std::clamp<double>(actor.health.value_or(type.health), 0, 1e9));
        type.scaleX = actor.scaleX.value_or(type.scaleX);
        type.scaleY = actor.scaleY.value_or(type.scaleY);
        type.solid = actor.solid.value_or(type.solid);
        type.moves = actor.isMonster.value_or(type.moves);
        type.hangs = actor.hangs.value_or(type.hangs);
        type.sprite = actor.sprite.value_or(type.sprite.empty() ? actor.anySprite.value_or("") : type.sprite);
        type.dehackedNumber = 0;
        type.isInSequel = false;
        if (actor.isMonster.value_or(false)) {
            type.category = "Monsters";
            type.colour = rgb(232, 88, 76);
        }
        if (actors_.models.contains(lowerCase(actor.name))) type.model = actors_.models.at(lowerCase(actor.name));
        if (!key("title").empty()) type.name = key("title");
        if (!key("category").empty()) type.category = key("category");
        if (!key("sprite").empty()) type.sprite = upperCase(key("sprite")).substr(0, 5);
        for (std::size_t i = 0; i < ActionArguments().size(); ++i) {
            const std::string prefix = "arg" + std::to_string(i);
            if (key(prefix).empty()) continue;
            type.args.resize(std::max(type.args.size(), i + 1));
            type.args[i] = {
                .name = key(prefix),
                .fallback = static_cast<int>(std::clamp(parseNumber(key(prefix + "default")).value_or(0), -1e9, 1e9))};
        }
    }

    const ModActors& actors_;
    std::map<std::string, const ActorClass*> declared_;
    std::map<std::string, ThingType> known_;
};

}  // namespace

void addActors(const ModActors& actors, Definitions& definitions) {
    ClassTree tree(actors, definitions);
    std::map<int, std::string> numbers;
    std::map<std::string, std::string> replacements;
    for (const auto& [number, type] : definitions.things) {
        if (actors.models.contains(lowerCase(type.className)))
            definitions.things[number].model = actors.models.at(lowerCase(type.className));
    }
    for (const ActorClass& actor : actors.classes) {
        if (actor.number > 0) numbers[actor.number] = lowerCase(actor.name);
        if (!actor.replaces.empty()) replacements[actor.replaces] = lowerCase(actor.name);
    }
    for (const auto& [number, name] : actors.numbers) numbers[number] = name;
    for (const auto& [number, name] : numbers) {
        if (name == "none") {
            definitions.things.erase(number);
        } else {
            definitions.things[number] = tree.typeOf(name);
        }
    }
    for (auto& [number, type] : definitions.things) {
        const auto replacement = replacements.find(lowerCase(type.className));
        if (replacement == replacements.end()) continue;
        ThingType shown = tree.typeOf(replacement->second);
        // One that only spawns something else tells the mapper less than what it replaces.
        if (shown.sprite.empty() && !shown.model) continue;
        shown.name = type.name + " (" + shown.name + ")";
        shown.category = type.category;
        type = std::move(shown);
    }
}

}  // namespace merlon

#include "core/edit/build/identities.h"

#include <map>
#include <set>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/level/tags.h"
#include "core/script/tokens.h"

namespace merlon {
namespace {

/// Sectors, walls and things each count their tags apart.
using Tag = std::pair<Referent, int>;

/// The tokens of a script that name a door, a place or an object: the text or number right after OPEN, CLOSE or
/// TELEPORT, and any text that is given to a word which works on objects.
std::vector<script::Token> cuesIn(const Object& object) {
    const Extras* own = object.component(component::kScript);
    const Result<std::vector<script::Token>> tokens = script::tokensOf(own ? own->text(property::kSource) : "");
    std::vector<script::Token> cues;
    for (std::size_t i = 0; tokens && i + 2 < tokens->size(); ++i) {
        const script::Token& verb = (*tokens)[i];
        const bool directs = std::ranges::any_of(
            std::array{"move", "turn", "show", "hide", "spawn", "animate", "sound", "hurt", "heal", "health"},
            [&](const char* word) { return verb.is(word); });
        const auto isArgument = [](const script::Token& token) {
            return token.kind != script::Token::kLineEnd && !token.is("=") && !token.is(")") && !token.is("else") &&
                   !token.is("then");
        };
        while (directs && i + 2 < tokens->size() && isArgument((*tokens)[i + 1])) {
            if ((*tokens)[++i].kind == script::Token::kText) cues.push_back((*tokens)[i]);
        }
        if (!verb.is("open") && !verb.is("close") && !verb.is("teleport")) continue;
        const script::Token& cue = (*tokens)[i + 1 + (*tokens)[i + 1].is("(")];
        if (cue.kind == script::Token::kText || cue.kind == script::Token::kNumber) cues.push_back(cue);
    }
    return cues;
}

Tag tagOfCue(const script::Token& cue) {
    return {Referent::Sectors, static_cast<int>(std::clamp(cue.number, -1e9, 1e9))};
}

/// The tag that a text stands for, where it could also have been a name; 0 for none.
int tagSpelledBy(const std::string& text) {
    return static_cast<int>(std::clamp(parseNumber(trimmed(text)).value_or(0), -1e9, 1e9));
}

/// The properties that name an object, or a door by its tag.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kNamingProperties{
    {{component::kTrigger, property::kTo},
     {component::kMotion, property::kOpens},
     {component::kActor, property::kDrops},
     {component::kActor, property::kProjectile},
     {component::kWeapon, property::kProjectile}}};

std::size_t offsetOf(const std::string& source, script::Place place) {
    std::size_t at = 0;
    for (int line = 1; line < place.line; ++line) {
        at = source.find_first_of("\r\n", at);
        at += source.compare(at, 2, "\r\n") == 0 ? 2 : 1;
    }
    // Columns count characters, not bytes.
    for (int column = 1; column < place.column; ++column) {
        while ((source[++at] & 0xC0) == 0x80) continue;
    }
    return at;
}

/// Who bears each tag in a level, and what its actions and scripts aim at.
struct TagUses {
    std::map<Tag, int> bearers;
    std::set<Tag> aims;

    TagUses(const Level& level, const GameFacts& facts) {
        const Origin& origin = *level.origin;
        const auto addAims = [&](const Action& action) {
            const Referents referents = facts.referents(action.special, origin);
            for (std::size_t i = 0; i < referents.size(); ++i) {
                const bool isOwn = referents.at(i) == Referent::OwnWall;
                if (isOwn && origin.format != MapFormat::Udmf) ++bearers[{Referent::Walls, action.args.at(i)}];
                aims.emplace(isOwn ? Referent::Walls : referents.at(i), action.args.at(i));
            }
        };
        for (const auto& [id, sector] : level.sectors) {
            for (const int tag : tagsOf(sector)) ++bearers[{Referent::Sectors, tag}];
        }
        for (const auto& [id, wall] : level.walls) {
            for (const int tag : tagsOf(wall)) ++bearers[{Referent::Walls, tag}];
            Action action = wall.action;
            action.args[0] = aimOf(wall, origin);
            if (action.special != 0) addAims(action);
            if (const int tag = tagSpelledBy(wall.extras.text(property::kOpens))) aims.emplace(Referent::Sectors, tag);
        }
        for (const auto& [id, object] : level.objects) {
            if (object.thing) ++bearers[{Referent::Things, object.thing->tag}];
            if (object.thing && object.thing->action.special != 0) addAims(object.thing->action);
            for (const script::Token& cue : cuesIn(object)) aims.insert(tagOfCue(cue));
            for (const auto& [type, key] : kNamingProperties) {
                if (const int tag = object.component(type) ? tagSpelledBy(object.component(type)->text(key)) : 0)
                    aims.emplace(Referent::Sectors, tag);
            }
        }
    }
};

class Renaming {
public:
    Renaming(const Level& fragment, const Level& host, const GameFacts& facts, const Identities& kept)
        : origin_(*fragment.origin), facts_(facts), names_(kept.names) {
        for (const auto& [tag, own] : kept.tags) tags_[{static_cast<Referent>(tag.first), tag.second}] = own;
        chooseTags(fragment, host);
        chooseNames(fragment, host);
    }

    [[nodiscard]] Identities identitiesOf(const Level& fragment) const {
        Identities all;
        for (const auto& [tag, count] : TagUses(fragment, facts_).bearers) {
            if (tag.second != 0) all.tags[{static_cast<int>(tag.first), tag.second}] = fresh(tag.first, tag.second);
        }
        for (const auto& [id, object] : fragment.objects) {
            if (!object.name.empty()) all.names[lowerCase(object.name.text())] = fresh(object.name.text());
        }
        return all;
    }

    void apply(Sector& sector) const {
        if (const std::vector<int> tags = fresh(Referent::Sectors, tagsOf(sector)); tags != tagsOf(sector))
            setTags(sector, tags);
    }

    void apply(Wall& wall) const {
        if (const std::string opens = wall.extras.text(property::kOpens); !opens.empty())
            wall.extras.set(property::kOpens, freshTarget(opens));
        if (origin_.hasHexenActions()) {
            if (const std::vector<int> tags = fresh(Referent::Walls, tagsOf(wall)); tags != tagsOf(wall))
                setTags(wall, tags);
            return apply(wall.action);
        }
        // Doom has one number for what a wall is and for what it aims at.
        const int old = aimOf(wall, origin_);
        int tag = fresh(facts_.referents(wall.action.special, origin_)[0], old);
        if (tag == old && wall.action.special == 0) tag = fresh(Referent::Walls, old);
        if (tag != old) setAim(wall, tag, origin_);
    }

    void apply(Object& object) const {
        if (object.thing) {
            object.thing->tag = fresh(Referent::Things, object.thing->tag);
            apply(object.thing->action);
        }
        const auto change = [&](std::string_view component, std::string_view key, const std::string& text) {
            Extras values = *object.component(component);
            if (values.text(key) == text) return;
            values.set(key, text);
            object.setComponent(component, values);
        };
        const Name old = std::exchange(object.name, Name(fresh(object.name.text())));
        // A pick-up without an item of its own gives its name, and a copy of a key is still that key.
        if (const Extras* pickup = object.component(component::kPickup);
            pickup && pickup->text(property::kItem).empty() && old != object.name)
            change(component::kPickup, property::kItem, old.text());
        for (const auto& [type, key] : kNamingProperties) {
            if (const Extras* own = object.component(type)) change(type, key, freshTarget(own->text(key)));
        }
        if (object.component(component::kScript)) change(component::kScript, property::kSource, rewired(object));
    }

private:
    void chooseTags(const Level& fragment, const Level& host) {
        const TagUses own(fragment, facts_);
        const TagUses around(host, facts_);
        std::vector<int> used = usedTags(host);
        for (const int tag : usedTags(fragment)) used.push_back(tag);
        for (const TagUses* wiring : {&own, &around}) {
            for (const auto& [tag, count] : wiring->bearers) used.push_back(tag.second);
            for (const auto& [referent, number] : wiring->aims) {
                if (referent != Referent::Nothing) used.push_back(number);
            }
        }
        for (const auto& [tag, own] : tags_) used.push_back(own);
        sortUnique(used);
        int next = 0;
        for (const auto& [tag, count] : own.bearers) {
            const bool isDoomWall = tag.first == Referent::Walls && !origin_.hasHexenActions();
            const bool isWiredWithin = own.aims.contains(tag) && (!isDoomWall || count > 1);
            const bool mayBeShared = tag.first == Referent::Sectors || isDoomWall;
            if (tag.second == 0 || tags_.contains(tag) || !around.bearers.contains(tag) ||
                (mayBeShared && !isWiredWithin))
                continue;
            while (containsSorted(used, ++next)) continue;
            tags_[tag] = next;
        }
    }

    void chooseNames(const Level& fragment, const Level& host) {
        std::set<std::string> taken;
        for (const auto& [id, object] : host.objects) taken.insert(lowerCase(object.name.text()));
        std::set<std::string> used = taken;
        for (const auto& [id, object] : fragment.objects) used.insert(lowerCase(object.name.text()));
        for (const auto& [name, own] : names_) used.insert(lowerCase(own));
        std::map<std::string, int> lastNumbers;
        for (const auto& [id, object] : fragment.objects) {
            const std::string& name = object.name.text();
            if (name.empty() || !taken.contains(lowerCase(name)) || names_.contains(lowerCase(name))) continue;
            // The copy of "gate 2" is "gate 3".
            const std::size_t last = name.find_last_not_of("0123456789");
            const std::string stem = last != std::string::npos && name[last] == ' ' ? name.substr(0, last) : name;
            int& number = lastNumbers.try_emplace(stem, 1).first->second;
            std::string& copy = names_[lowerCase(name)];
            while (!used.insert(lowerCase(copy = stem + " " + std::to_string(++number))).second) continue;
        }
    }

    [[nodiscard]] int fresh(Referent referent, int tag) const {
        const auto found = tags_.find({referent == Referent::OwnWall ? Referent::Walls : referent, tag});
        return found == tags_.end() ? tag : found->second;
    }
    [[nodiscard]] std::vector<int> fresh(Referent referent, std::vector<int> tags) const {
        for (int& tag : tags) tag = fresh(referent, tag);
        return tags;
    }
    [[nodiscard]] std::string fresh(const std::string& name) const {
        const auto found = names_.find(lowerCase(name));
        return found == names_.end() ? name : found->second;
    }

    [[nodiscard]] std::string freshTarget(const std::string& text) const {
        const int tag = tagSpelledBy(text);
        return tag != fresh(Referent::Sectors, tag) ? std::to_string(fresh(Referent::Sectors, tag)) : fresh(text);
    }

    void apply(Action& action) const {
        const Referents referents = facts_.referents(action.special, origin_);
        for (std::size_t i = 0; i < referents.size(); ++i)
            action.args.at(i) = fresh(referents.at(i), action.args.at(i));
    }

    [[nodiscard]] std::string rewired(const Object& object) const {
        std::string source = object.component(component::kScript)->text(property::kSource);
        const std::vector<script::Token> cues = cuesIn(object);
        // From the end, so that the places of those still to come stay true.
        for (auto cue = cues.rbegin(); cue != cues.rend(); ++cue) {
            const bool isText = cue->kind == script::Token::kText;
            const int tag = tagOfCue(*cue).second;
            const std::string old = isText ? cue->text : std::to_string(tag);
            const std::size_t at = offsetOf(source, cue->place) + isText;
            if (source.compare(at, old.size(), old) != 0) continue;
            source.replace(at, old.size(), isText ? fresh(old) : std::to_string(fresh(Referent::Sectors, tag)));
        }
        return source;
    }

    const Origin& origin_;
    const GameFacts& facts_;
    std::map<Tag, int> tags_;
    /// By the old name in lower case.
    std::map<std::string, std::string> names_;
};

/// Doom would put the player at the later start, and leave a helpless double at the first.
void dropSecondStarts(Level& fragment, const Level& host) {
    constexpr int kPlayers = 4;
    for (int type = kPlayerStart; type < kPlayerStart + kPlayers; ++type) {
        if (host.thingsOfType(type).empty()) continue;
        for (const ObjectId id : fragment.thingsOfType(type)) {
            if (fragment.objects[id].components->empty() && fragment.withDescendants({id}).size() == 1) {
                fragment.objects.erase(id);
                continue;
            }
            fragment.objects.edit(id).thing.reset();
        }
    }
}

}  // namespace

Identities giveOwnIdentities(Level& fragment, const Level& host, const GameFacts& facts, const Identities& kept) {
    dropSecondStarts(fragment, host);
    const Level old = fragment;
    const Renaming renaming(old, host, facts, kept);
    for (const auto& [id, sector] : old.sectors) renaming.apply(fragment.sectors.edit(id));
    for (const auto& [id, wall] : old.walls) renaming.apply(fragment.walls.edit(id));
    for (const auto& [id, object] : old.objects) renaming.apply(fragment.objects.edit(id));
    return renaming.identitiesOf(old);
}

}  // namespace merlon

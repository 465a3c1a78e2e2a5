#include "core/edit/build/search.h"

#include <set>

#include "core/base/words.h"
#include "core/edit/texture/texturing.h"
#include "core/level/tags.h"
#include "core/topology/layers.h"
#include "core/topology/queries.h"
#include "core/topology/surfaces.h"

namespace merlon {
namespace {

bool matches(std::string_view pattern, std::string_view text) {
    std::size_t at = 0;
    std::optional<std::pair<std::size_t, std::size_t>> star;
    for (std::size_t i = 0; i < text.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            star.emplace(++at, i);
        } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[i])) {
            ++at;
            ++i;
        } else if (star) {
            at = star->first;
            i = ++star->second;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

Result<int> wholeNumber(std::string_view text) {
    const std::optional<double> number = parseNumber(trimmed(text));
    if (!number || *number != std::floor(*number) || std::abs(*number) > 2e9)
        return Error{tr("“%1” is not a whole number", text)};
    return static_cast<int>(*number);
}

std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words(1);
    for (const char letter : lowerCase(text)) {
        if (std::string_view(" \t,:;()-_").find(letter) == std::string_view::npos) {
            words.back() += letter;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

/// Each number with each name that it goes by.
std::vector<std::pair<int, std::string>> namesOf(Sought sought, const Level& level, const Definitions& definitions) {
    const Numbering& numbering = definitions.numbering(*level.origin);
    std::vector<std::pair<int, std::string>> names;
    std::set<int> numbers;
    if (sought == Sought::ThingType) {
        for (const auto& [number, type] : definitions.things)
            names.insert(names.end(), {{number, type.name}, {number, type.className}});
    } else if (sought == Sought::Action) {
        // Those that have options packed into them are in no list.
        for (const auto& [number, type] : numbering.actions) numbers.insert(number);
        for (const auto& [id, wall] : level.walls) numbers.insert(wall.action.special);
        for (const int number : numbers) {
            if (const ActionTypePtr type = numbering.action(number))
                names.insert(names.end(), {{number, definitions.labelOf(*type)}, {number, type->engineName}});
        }
    } else if (sought == Sought::Effect) {
        for (const auto& [number, type] : numbering.effects) numbers.insert(number);
        for (const auto& [id, sector] : level.sectors) numbers.insert(sector.special);
        for (const int number : numbers) names.emplace_back(number, numbering.effect(number));
    }
    return names;
}

/// A thing's whole name, even in the plural, means that thing alone: "imps" are no stealthy imps.
Result<std::set<int>> numbersMeantBy(std::string_view text, Sought sought, const Level& level,
                                     const Definitions& definitions) {
    const Result<int> number = wholeNumber(text);
    if (number) return std::set{*number};
    const std::vector<std::string> typed = wordsOf(text);
    if (sought == Sought::Tag || typed.empty() || parseNumber(trimmed(text))) return number.error();
    std::set<int> exact;
    std::set<int> partial;
    for (const auto& [own, name] : namesOf(sought, level, definitions)) {
        const std::vector<std::string> words = wordsOf(name);
        const auto isSame = [](const std::string& wanted, const std::string& word) {
            return wanted == word || wanted == word + "s";
        };
        const auto startsAWord = [&](const std::string& wanted) {
            return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
                return word.starts_with(wanted) || isSame(wanted, word);
            });
        };
        if (std::equal(typed.begin(), typed.end(), words.begin(), words.end(), isSame)) exact.insert(own);
        if (std::all_of(typed.begin(), typed.end(), startsAWord)) partial.insert(own);
    }
    if (partial.empty()) return Error{tr("this game has nothing called “%1”", trimmed(text))};
    return exact.empty() || sought != Sought::ThingType ? partial : exact;
}

/// Calls `visit` with each of the item's numbers of that kind. It works on copies, and keeps those that it changed.
template <class Visit>
void eachNumber(Level& level, const Item& item, Sought sought, const GameFacts& facts, const Visit& visit) {
    const auto within = [](auto& table, auto id, const auto& look) {
        auto record = table[id];
        look(record);
        if (record != table[id]) table.put(id, std::move(record));
    };
    const auto inAction = [&](Action& action, int& tag) {
        if (sought == Sought::Action) visit(action.special);
        if (sought != Sought::Tag) return;
        visit(tag);
        if (level.origin->hasHexenActions() && facts.referents(action.special, *level.origin)[0] == Referent::Sectors)
            visit(action.args[0]);
    };
    if (item.wall()) within(level.walls, item.wall(), [&](Wall& wall) { inAction(wall.action, wall.tag); });
    if (item.object() && level.objects[item.object()].thing) {
        within(level.objects, item.object(), [&](Object& object) {
            if (sought == Sought::ThingType) visit(object.thing->type);
            inAction(object.thing->action, object.thing->tag);
        });
    }
    if (item.sector() && (sought == Sought::Effect || sought == Sought::Tag)) {
        within(level.sectors, item.sector(),
               [&](Sector& sector) { visit(sought == Sought::Tag ? sector.tag : sector.special); });
    }
}

std::vector<Item> withNumber(Level level, Sought sought, const std::set<int>& numbers, const GameFacts& facts) {
    std::vector<Item> items;
    for (const auto& [id, sector] : level.sectors) items.emplace_back(id);
    for (const auto& [id, wall] : level.walls) items.emplace_back(id);
    for (const auto& [id, object] : level.objects) items.emplace_back(id);
    std::erase_if(items, [&](const Item& item) {
        bool has = false;
        eachNumber(level, item, sought, facts, [&](int number) { has |= numbers.contains(number); });
        return !has;
    });
    return items;
}

std::vector<Item> connectedTo(const Topology& topology, const Selection& selection) {
    const Level& level = topology.level();
    std::vector<Item> items;
    std::vector<SectorId> sectors;
    std::vector<WallId> walls;
    for (const Item& item : selection) {
        if (item.isSurface()) {
            for (const Item& surface : floodFrom(topology, item)) items.push_back(surface);
        } else if (item.sector()) {
            sectors.push_back(item.sector());
        } else if (item.wall()) {
            walls.push_back(item.wall());
        } else if (item.vertex()) {
            for (const WallId wall : topology.walls().endingAt(level.vertices[item.vertex()].at)) walls.push_back(wall);
        }
    }
    for (const SectorId id : connectedSectors(level, sectors, [](WallSide) { return true; })) items.emplace_back(id);
    std::set<WallId> seen(walls.begin(), walls.end());
    for (std::size_t i = 0; i < walls.size(); ++i) {
        items.emplace_back(walls[i]);
        for (const Point end : {level.segment(walls[i]).from, level.segment(walls[i]).to}) {
            for (const WallId next : topology.walls().endingAt(end)) {
                if (seen.insert(next).second) walls.push_back(next);
            }
        }
    }
    return items;
}

/// Surfaces bring surfaces, and whole records bring whole records.
std::vector<Item> sharing(const Level& level, const Selection& selection, Likeness likeness) {
    const bool whole = !selection.begin()->isSurface();
    const auto traitOf = [&](const Item& surface) {
        const double height = likeness == Likeness::Height && surface.flat()
                                  ? level.sectors[surface.sector()].flat(*surface.flat()).height
                                  : 0;
        return std::tuple(surface.flat(), height,
                          likeness == Likeness::Texture ? textureOn(level, surface).upper().text() : "");
    };
    std::set<decltype(traitOf(*selection.begin()))> traits;
    for (const Item& surface : surfacesOf(level, selection)) {
        if (likeness == Likeness::Texture || surface.flat()) traits.insert(traitOf(surface));
    }
    std::vector<Item> all;
    for (const auto& [id, sector] : level.sectors)
        all.insert(all.end(), {Item(id, FlatKind::Floor), Item(id, FlatKind::Ceiling)});
    for (const auto& [id, wall] : level.walls) all.emplace_back(id);
    std::vector<Item> items;
    for (const Item& surface : surfacesOf(level, Selection(all))) {
        if (traits.contains(traitOf(surface))) items.push_back(whole ? surface.whole() : surface);
    }
    return items;
}

}  // namespace

Result<std::vector<Item>> findItems(const Topology& topology, Sought sought, std::string_view value,
                                    const GameFacts& facts) {
    const Level& level = topology.level();
    std::vector<Item> items;
    if (sought == Sought::Texture) {
        const std::string pattern = upperCase(trimmed(value));
        items = texturedSurfaces(level);
        std::erase_if(items,
                      [&](const Item& surface) { return !matches(pattern, textureOn(level, surface).upper().text()); });
    } else {
        const Result<std::set<int>> numbers = numbersMeantBy(value, sought, level, facts.definitions);
        if (!numbers) return numbers.error();
        items = withNumber(level, sought, *numbers, facts);
    }
    std::erase_if(items, [&](const Item& item) { return isUntouchable(topology, item); });
    return items;
}

Result<Topology> replaceIn(const Topology& before, const std::vector<Item>& items, Sought sought,
                           std::string_view value, std::string_view replacement, const GameFacts& facts) {
    if (sought == Sought::Texture) {
        if (trimmed(replacement).empty()) return Error{tr("name a texture to put in its place, or - for none")};
        return paintSurfaces(before, items, trimmed(replacement) == "-" ? Name() : Name(trimmed(replacement)).upper());
    }
    const Result<std::set<int>> from = numbersMeantBy(value, sought, before.level(), facts.definitions);
    const Result<std::set<int>> to = numbersMeantBy(replacement, sought, before.level(), facts.definitions);
    if (!from || !to) return (from ? to : from).error();
    if (to->size() > 1)
        return Error{
            tr("“%1” could mean any of %2: give more of its name, or its number", trimmed(replacement), to->size())};
    Level level = before.level();
    for (const Item& item : items)
        eachNumber(level, item, sought, facts,
                   [&](int& number) { number = from->contains(number) ? *to->begin() : number; });
    return before.updated(std::move(level));
}

Selection selectLike(const Topology& topology, const Selection& selection, Likeness likeness, const GameFacts& facts) {
    if (selection.empty()) return {};
    Level level = topology.level();
    std::vector<Item> items;
    if (likeness == Likeness::Connected) {
        items = connectedTo(topology, selection);
    } else if (likeness == Likeness::Tag) {
        std::set<int> tags;
        for (const Item& item : selection)
            eachNumber(level, item, Sought::Tag, facts, [&](int tag) { tags.insert(tag); });
        tags.erase(0);
        items = withNumber(level, Sought::Tag, tags, facts);
    } else {
        items = sharing(level, selection, likeness);
    }
    std::erase_if(items, [&](const Item& item) { return isUntouchable(topology, item); });
    return selection.with(Selection(items));
}

}  // namespace merlon

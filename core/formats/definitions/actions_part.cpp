#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/definitions/parts.h"
#include "core/formats/refusal.h"

namespace merlon {
namespace {

ActionArguments argumentValuesFrom(std::span<const JsonField> numbers) {
    ActionArguments args{};
    for (std::size_t i = 0; i < numbers.size(); ++i) args.at(i) = numbers[i].whole();
    return args;
}

void readActionTraits(JsonFields& in, const Definitions& definitions, ActionType& type) {
    static constexpr std::array<std::string_view, 5> kTargets{"none", "sectors", "walls", "behind",
                                                              "sectors-or-behind"};
    static constexpr std::array<std::string_view, 6> kShows{"nothing",     "translucency",  "false-heights",
                                                            "floor-light", "ceiling-light", "set-up"};
    if (const auto target = in.find("target")) type.target = static_cast<ActionType::Target>(target->choice(kTargets));
    if (const auto args = in.find("args")) type.args = argumentsFrom(*args, definitions);
    if (const auto names = in.find("refers-to")) {
        const std::vector<JsonField> referents = names->list(0, ActionArguments().size());
        type.args.resize(std::max(type.args.size(), referents.size()));
        for (std::size_t i = 0; i < referents.size(); ++i)
            type.args[i].referent = static_cast<Referent>(referents[i].choice(kReferentNames));
    }
    if (const auto does = in.find("does")) {
        type.deeds = deedsFrom(*does);
    }
    if (const auto as = in.find("as")) type.counterpart = counterpartFrom(*as, definitions);
    if (const auto shows = in.find("shows")) type.shows = static_cast<ActionType::Shows>(shows->choice(kShows));
    if (const auto test = in.find("behind-when")) type.behindWhen = bitTestFrom(*test);
    if (const auto test = in.find("names-wall-when")) type.namesWallWhen = bitTestFrom(*test);
    in.read("engine", type.engineName);
    in.read("counts-as", type.countsAs);
    in.read("only-names-wall", type.onlyNamesWall);
    in.read("sets-up", type.worksFromTheStart);
    in.read("instead", type.instead);
}

/// One entry may give a number for each trigger.
void addNumbers(JsonFields& in, const ActionType& type, Numbering& numbering) {
    std::vector<int> byMonsters;
    for (const JsonField& number : entriesOf(in, "monsters-too")) byMonsters.push_back(number.whole());
    const bool monstersOnly = in.find("monsters-only") && in["monsters-only"].flag();
    bool isNumbered = false;
    for (const std::string_view key : {"number", "d1", "dr", "s1", "sr", "w1", "wr", "g1", "gr"}) {
        const auto number = in.find(key);
        if (!number) continue;
        if (number->whole() == 0) number->refuse("other than 0");
        ActionType own = type;
        if (key != "number") setTriggerLetters(own, key);
        own.trigger.byPlayer = !monstersOnly;
        own.trigger.byMonsters = monstersOnly || std::count(byMonsters.begin(), byMonsters.end(), number->whole()) > 0;
        numbering.actions[number->whole()] = std::make_shared<const ActionType>(std::move(own));
        isNumbered = true;
    }
    if (!isNumbered && in.find("like"))
        numbering.actions[in["like"].whole()] = std::make_shared<const ActionType>(type);
}

/// A category's traits are the defaults of its actions, but for one that is "like" another.
void readActions(JsonFields category, const Definitions& definitions, Numbering& numbering) {
    ActionType common{.category = category["category"].text()};
    readActionTraits(category, definitions, common);
    for (const JsonField& field : category["types"].list()) {
        JsonFields in(field);
        const auto like = in.find("like");
        if (like && !numbering.actions.contains(like->whole())) like->refuse("the number of an action that is defined");
        ActionType type = like ? *numbering.actions.at(like->whole()) : common;
        if (!like || in.find("name")) type.name = in["name"].text();
        readActionTraits(in, definitions, type);
        addNumbers(in, type, numbering);
        in.finish();
    }
    category.finish();
}

GeneralisedKind generalisedKindFrom(JsonFields in, const Definitions& definitions) {
    constexpr int kLargestNumber = 0xFFFF;
    GeneralisedKind kind{in["name"].text(), in["first"].whole(), in["last"].whole(),
                         counterpartFrom(in["as"], definitions)};
    if (kind.first < 1 || kind.last < kind.first || kind.last > kLargestNumber)
        throw Refusal("generalised actions are numbered upwards, from 1 to 65535");
    for (const JsonField& entry : in["fields"].list(0, 16)) {
        JsonFields own(entry);
        GeneralisedKind::Field& field = kind.fields.emplace_back(GeneralisedKind::Field{own["name"].text()});
        // [bits, name, the bits that it sets in the arguments, whether monsters may set it off]
        for (const JsonField& option : own["options"].list(1, 64)) {
            const std::vector<JsonField> row = option.list(2, 4);
            field.mask |= row[0].whole();
            field.options.push_back({.bits = row[0].whole(),
                                     .name = row[1].text(),
                                     .args = row.size() > 2 ? argumentValuesFrom(row[2].list(0, 5)) : ActionArguments(),
                                     .byMonsters = row.size() > 3 && row[3].flag(),
                                     .isWorthNaming = row.size() > 2});
        }
        own.finish();
    }
    in.finish();
    return kind;
}

/// Each run is [first, last].
template <class Type>
void eraseRuns(const std::vector<JsonField>& runs, std::map<int, Type>& types) {
    for (const JsonField& run : runs) {
        const std::vector<JsonField> ends = run.list(2, 2);
        std::erase_if(
            types, [&](const auto& entry) { return entry.first >= ends[0].whole() && entry.first <= ends[1].whole(); });
    }
}

}  // namespace

Counterpart counterpartFrom(const JsonField& field, const Definitions& definitions) {
    const std::vector<JsonField> words = field.list(1, 6);
    const std::string name = words[0].text();
    const auto& actions = definitions.hexen.actions;
    const auto found = std::find_if(actions.begin(), actions.end(),
                                    [&](const auto& entry) { return entry.second->engineName == name; });
    if (found == actions.end()) words[0].refuse("the name of an action in Hexen's numbering, such as Door_Raise");
    Counterpart counterpart{{found->first}};
    for (std::size_t i = 1; i < words.size(); ++i) {
        counterpart.isTag.at(i - 1) = words[i].json() == "tag";
        if (!counterpart.isTag.at(i - 1)) counterpart.action.args.at(i - 1) = words[i].whole();
    }
    return counterpart;
}

std::vector<std::pair<std::string, JsonField>> namedEntriesOf(JsonFields& in, std::string_view key) {
    std::vector<std::pair<std::string, JsonField>> entries;
    const std::optional<JsonField> object = in.find(key);
    if (!object) return entries;
    if (!object->json().is_object()) object->refuse("an object");
    for (const auto& [name, value] : object->json().items())
        entries.emplace_back(lowerCase(trimmed(name)), JsonField(value, '"' + name + '"'));
    return entries;
}

void readArgumentTypes(JsonFields& file, Definitions& definitions) {
    static constexpr std::array<std::string_view, 10> kKinds{"number", "choice", "bits", "speed",     "tics",
                                                             "octics", "lock",   "red",  "high-byte", "wall-flags"};
    for (const auto& [name, field] : namedEntriesOf(file, "arguments")) {
        JsonFields in(field);
        ArgumentType& type = definitions.arguments[name] = {in["name"].text()};
        if (const auto kind = in.find("kind")) type.kind = static_cast<ArgumentType::Kind>(kind->choice(kKinds));
        if (const auto names = in.find("names")) type.referent = static_cast<Referent>(names->choice(kReferentNames));
        in.read("stays-in-udmf", type.staysInUdmf);
        in.read("default", type.fallback);
        ArgumentType::Choices choices;
        for (const JsonField& choice : entriesOf(in, "choices")) {
            const std::vector<JsonField> pair = choice.list(2, 2);
            choices.emplace_back(pair[0].whole(), pair[1].text());
        }
        type.choices = std::move(choices);
        in.finish();
    }
}

std::vector<ArgumentType> argumentsFrom(const JsonField& list, const Definitions& definitions) {
    std::vector<ArgumentType> args;
    for (const JsonField& entry : list.list(0, ActionArguments().size())) {
        const std::vector<JsonField> words = entry.isList() ? entry.list(2, 2) : std::vector{entry};
        const auto type = definitions.arguments.find(words.back().text());
        if (entry.isList() && type == definitions.arguments.end())
            words.back().refuse(R"(the name of one of the "arguments")");
        args.push_back(type == definitions.arguments.end() ? ArgumentType{entry.text()} : type->second);
        if (entry.isList()) args.back().name = words[0].text();
    }
    return args;
}

void readNumbering(JsonFields in, const Definitions& definitions, Numbering& numbering) {
    eraseRuns(entriesOf(in, "without-actions"), numbering.actions);
    eraseRuns(entriesOf(in, "without-effects"), numbering.effects);
    for (const JsonField& category : entriesOf(in, "actions"))
        readActions(JsonFields(category), definitions, numbering);
    for (const JsonField& kind : entriesOf(in, "generalised")) {
        constexpr std::size_t kMostKinds = 16;
        if (numbering.generalised.size() == kMostKinds)
            throw Refusal("a game has at most 16 kinds of generalised action");
        numbering.generalised.push_back(generalisedKindFrom(JsonFields(kind), definitions));
    }
    for (const JsonField& field : entriesOf(in, "effects")) {
        const std::vector<JsonField> row = field.list(2, 3);
        EffectType& effect = numbering.effects[row[0].whole()] = {row[1].text()};
        if (row.size() > 2) readEffect(row[2], effect);
    }
    for (const JsonField& field : entriesOf(in, "effect-bits")) {
        const std::vector<JsonField> row = field.list(3, 4);
        EffectType& effect = numbering.effectBits[row[0].whole()] = {.name = row[2].text(), .mask = row[1].whole()};
        if (row.size() > 3) readEffect(row[3], effect);
    }
    if (in.find("secrets")) numbering.secrets.clear();
    for (const JsonField& secret : entriesOf(in, "secrets")) numbering.secrets.push_back(secret.whole());
    for (const auto& [what, field] : namedEntriesOf(in, "makes")) {
        const std::vector<JsonField> numbers = field.list(1, 6);
        numbering.makes[what] = {numbers[0].whole(), argumentValuesFrom(std::span(numbers).subspan(1))};
    }
    in.finish();
}

}  // namespace merlon

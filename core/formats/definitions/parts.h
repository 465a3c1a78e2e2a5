#pragma once

#include "core/formats/json/fields.h"
#include "core/game/definitions.h"

namespace merlon {

// The readers of the parts of a definitions file. Each throws a `Refusal` for what it cannot take.

/// The elements of a list that may be left out.
[[nodiscard]] inline std::vector<JsonField> entriesOf(JsonFields& in, std::string_view key) {
    const std::optional<JsonField> list = in.find(key);
    return list ? list->list() : std::vector<JsonField>();
}

/// An object's keys in lower case, which may have hyphens, with their values.
[[nodiscard]] std::vector<std::pair<std::string, JsonField>> namedEntriesOf(JsonFields& in, std::string_view key);
[[nodiscard]] Colour colourFrom(const JsonField& field);

void readArgumentTypes(JsonFields& file, Definitions& definitions);
/// Each is the name of a type, a label for a plain number, or a label and the name of a type.
[[nodiscard]] std::vector<ArgumentType> argumentsFrom(const JsonField& list, const Definitions& definitions);
/// [argument, mask, value]
[[nodiscard]] BitTest bitTestFrom(const JsonField& field);
/// One, or a list of them.
[[nodiscard]] std::vector<Deed> deedsFrom(const JsonField& field);
/// The number of its counterpart, or what it does.
void readEffect(const JsonField& field, EffectType& effect);
/// An engine's name for an action, and then its arguments: numbers, or "tag".
[[nodiscard]] Counterpart counterpartFrom(const JsonField& field, const Definitions& definitions);
/// It replaces any cast that the definitions have.
void readCast(JsonFields in, Definitions& definitions);
/// The numbering is one of the definitions' own.
void readNumbering(JsonFields in, const Definitions& definitions, Numbering& numbering);
void readThings(JsonFields& file, Definitions& definitions);
/// With the flags and the engines.
void readGame(JsonFields& file, Definitions& definitions);

}  // namespace merlon

#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/level/level.h"

namespace merlon {

/// Reads a TEXTMAP lump. Keys and blocks that have no field become extras. References are not checked.
[[nodiscard]] Result<Level> readUdmf(std::string_view bytes);

/// Writes the records as they are: `lowerForUdmf` has made them fit.
[[nodiscard]] std::string writeUdmf(const Level& level);

/// Whether UDMF's grammar allows the text as a key.
[[nodiscard]] bool isUdmfKey(std::string_view text);

/// A value as UDMF spells it.
[[nodiscard]] std::string udmfText(const Value& value);

/// The number, true or false that a bare word spells; any other word is itself, as a string.
[[nodiscard]] Value udmfValue(std::string_view word);

/// Refuses a lower-case key that UDMF cannot spell, or that Merlon keeps in a field of its own.
Status checkExtraKey(std::string_view key);

}  // namespace merlon

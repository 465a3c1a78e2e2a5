#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/result.h"

namespace merlon {

// Merlon Basic. Like `core/sim` it is also built for the browser, so it uses only arithmetic and square roots, which
// give the same bits on every machine. docs/scripting.md describes the language.
namespace script {

using Numbers = std::vector<double>;

/// A solid, by its number in whatever made it.
struct Handle {
    std::uint32_t number;
    bool operator==(const Handle&) const = default;
};

/// The first alternative is that of a variable that has not been set.
using Datum = std::variant<std::monostate, double, std::string, Numbers, Handle>;
/// By name, in lower case.
using Variables = std::map<std::string, Datum>;

/// Both count from 1. A column counts characters.
struct Place {
    int line = 1;
    int column = 1;
    bool operator==(const Place&) const = default;
};

/// Its message is "line L, column C: cause".
[[nodiscard]] Error errorAt(Place place, const std::string& cause);
/// The place in such a message.
[[nodiscard]] std::optional<Place> placeIn(std::string_view message);

/// "a number", "text" and so on.
[[nodiscard]] std::string kindOf(const Datum& datum);
/// Numbers have at most six decimals.
[[nodiscard]] std::string textOf(const Datum& datum);
/// Takes an unsigned decimal number off the front of the text.
[[nodiscard]] std::optional<double> takeNumber(std::string_view& text);
/// Of ASCII letters only.
[[nodiscard]] std::string lowered(std::string_view text);
/// Of degrees. Exact at right angles.
[[nodiscard]] double sine(double degrees);
[[nodiscard]] inline double cosine(double degrees) { return sine(degrees + 90); }

}  // namespace script

}  // namespace merlon

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace merlon::sim {

/// One fact about a game in progress: its kind, and then its fields. Things go by their ids in the level or by their
/// names, so a record still means the same in a level that has been edited. docs/campaigns.md lists the kinds.
using Record = std::vector<std::string>;
using Records = std::vector<Record>;

/// A line each, with tabs between its fields.
[[nodiscard]] std::string textOf(const Records& records);
[[nodiscard]] Records recordsIn(std::string_view text);

/// Empty for a field that is not there.
[[nodiscard]] const std::string& textAt(const Record& record, std::size_t field);
/// 0 for a field that is not there or is no number, and never beyond ±10⁹.
[[nodiscard]] double numberAt(const Record& record, std::size_t field);
[[nodiscard]] std::string fieldOf(double number);

/// Whether it is of something that the player takes from one level to the next.
[[nodiscard]] bool isCarried(const Record& record);

}  // namespace merlon::sim

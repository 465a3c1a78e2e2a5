#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/assets/assets.h"
#include "core/topology/topology.h"

// Edits as lines of JSON; docs/command-line.md lists them.
namespace merlon {

struct OperationLine {
    /// From 1.
    int number;
    std::string text;
};

/// The lines of an operations file that are not blank, however it was saved.
[[nodiscard]] std::vector<OperationLine> operationLines(std::string_view bytes);

enum class HistoryMove : std::uint8_t { Undo, Redo };

/// The level that an operation leads to, or the step through history that it asks for.
using Outcome = std::variant<Topology, HistoryMove>;

/// What some operations need from the layers above this one. Without it they are refused.
struct OperationHost {
    std::function<Result<Level>(const std::string& path)> openLevel;
    /// The absolute path that a name means.
    std::function<std::string(const std::string& name)> locate;
    /// An object that shows the model or picture at that path.
    std::function<Object(const std::string& path)> objectFor;
    /// Fixes the problems of a kind, or of any when it is empty; with a point, only the nearest.
    std::function<Result<Topology>(const Topology&, const Assets&, const std::string& kind, std::optional<Point> near)>
        fix;
};

[[nodiscard]] Result<Outcome> runOperation(std::string_view line, const Topology& topology, const Assets& assets,
                                           const OperationHost& host = {});

}  // namespace merlon

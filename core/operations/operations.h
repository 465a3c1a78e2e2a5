#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/progress.h"
#include "core/edit/build/bitmap.h"
#include "core/scene/assets.h"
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
    /// The bytes of a file that `locate` has found.
    std::function<Result<std::string>(const std::string& path)> read;
    /// Told what the user should know of a file. It may be empty, as may `progress`.
    std::function<void(const std::string& path, const std::string& warning)> warn;
    Progress progress;
    /// As a level keeps it: that of the picture or WAD at a path, or with none Doom's.
    std::function<Result<std::string>(const Level&, const std::string& path)> palette;
};

/// A legend as plain JSON, however it was saved: colours as #rrggbb, and they and all keys in lower case.
[[nodiscard]] Result<std::string> tidiedLegend(std::string_view bytes);
/// A bitmap's legend from JSON text, as the operation `import-bitmap` takes it.
[[nodiscard]] Result<Legend> readLegend(std::string_view bytes, const Topology& topology, const Assets& assets,
                                        const OperationHost& host);

[[nodiscard]] Result<Outcome> runOperation(std::string_view line, const Topology& topology, const Assets& assets,
                                           const OperationHost& host = {});

}  // namespace merlon

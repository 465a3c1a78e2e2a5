#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/progress.h"
#include "core/edit/build/bitmap.h"
#include "core/scene/assets.h"
#include "core/storage/level_io.h"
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

/// What the user should know of a file that an operation has read.
struct FileWarning {
    std::string path;
    std::string text;
};

/// The circumstances in which operations run.
struct OperationContext {
    /// A relative path starts from this file's folder when it is there, and else from the current one.
    std::string operationsFile;
    /// Gains each file that an operation names. It may be null, as may `warnings`.
    Trust* trust = nullptr;
    std::vector<FileWarning>* warnings = nullptr;
    double unitsPerMetre = kDefaultUnitsPerMetre;
    /// Otherwise an operation that names a file is refused.
    bool mayReadFiles = true;
    Progress progress;
};

/// A legend as plain JSON, however it was saved: colours as #rrggbb, and they and all keys in lower case.
[[nodiscard]] Result<std::string> tidiedLegend(std::string_view bytes);
/// A bitmap's legend from JSON text, as the operation `import-bitmap` takes it.
[[nodiscard]] Result<Legend> readLegend(std::string_view bytes, const Topology& topology, const Assets& assets,
                                        const OperationContext& context);

/// All but `undo` and `redo`.
[[nodiscard]] std::vector<std::string_view> operationNames();

[[nodiscard]] Result<Outcome> runOperation(std::string_view line, const Topology& topology, const Assets& assets,
                                           const OperationContext& context = {});

}  // namespace merlon

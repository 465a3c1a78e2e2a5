#include "core/operations/operations.h"

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/operations/call.h"
#include "core/topology/layers.h"

namespace merlon {
namespace {

const OperationTable& allOperations() {
    static const OperationTable all = [] {
        OperationTable table = shapeOperations();
        for (const auto more :
             {propertyOperations, buildingOperations, fragmentOperations, textureOperations, objectOperations,
              terrainOperations, slabOperations, bitmapOperations, problemOperations, gameOperations})
            table.merge(more());
        return table;
    }();
    return all;
}

}  // namespace

std::vector<OperationLine> operationLines(std::string_view bytes) {
    const std::string text = decodedText(bytes);
    std::vector<OperationLine> lines;
    int number = 1;
    for (std::size_t at = 0; at < text.size(); ++number) {
        const std::size_t end = std::min(text.size(), text.find_first_of("\r\n", at));
        // Files joined end to end have a byte order mark at each seam, and DOS ends one with Ctrl+Z.
        const std::string line = decodedText(trimmed(std::string_view(text).substr(at, end - at)));
        if (!line.empty() && line != "\x1A" && !line.starts_with("//") && line[0] != '#')
            lines.push_back({number, line});
        at = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
    return lines;
}

std::vector<std::string_view> operationNames() {
    std::vector<std::string_view> names;
    for (const auto& [name, operation] : allOperations()) names.push_back(name);
    return names;
}

Result<Outcome> runOperation(std::string_view line, const Topology& topology, const Assets& assets,
                             const OperationContext& context) {
    return refusalsAsErrors([&]() -> Outcome {
        const Json json = parseJson(line);
        JsonFields in(JsonField(json, "an operation"));
        std::vector<std::string_view> names = operationNames();
        names.insert(names.begin(), {"undo", "redo"});
        const std::string_view name = names[in["op"].choice(names)];
        Outcome outcome = name == "undo" ? HistoryMove::Undo : HistoryMove::Redo;
        if (allOperations().contains(name))
            outcome = orRefuse(allOperations().at(name)({in, topology, assets, context}));
        in.finish();
        if (const auto* after = std::get_if<Topology>(&outcome)) {
            if (const Status allowed = checkLocks(topology, after->level()); !allowed)
                throw Refusal(allowed.error().message);
        }
        return outcome;
    });
}

}  // namespace merlon

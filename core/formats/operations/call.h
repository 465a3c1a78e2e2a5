#pragma once

#include <map>

#include "core/assets/assets.h"
#include "core/formats/json/fields.h"
#include "core/formats/refusal.h"
#include "core/topology/queries.h"

namespace merlon {

/// What an operation is given, and the ways in which operations name things by place.
/// Naming something that is not there throws a `Refusal`.
struct Call {
    Fields& in;
    const Topology& topology;
    const Assets& assets;

    [[nodiscard]] const Level& level() const { return topology.level(); }

    /// Each takes one point or a list of points, and gives for each the sector there, or what is nearest to it.
    [[nodiscard]] std::vector<SectorId> sectors(const Field& at) const;
    [[nodiscard]] std::vector<WallSide> sides(const Field& at) const;
    [[nodiscard]] std::vector<WallId> walls(const Field& at) const;
    [[nodiscard]] std::vector<VertexId> vertices(const Field& at) const;
    [[nodiscard]] std::vector<ObjectId> objects(const Field& at) const;

    /// What the fields `sectors`, `walls`, `vertices`, `objects` and `box` name. At least one must be there.
    [[nodiscard]] Selection selection() const;
};

/// [x0, y0, x1, y1]
[[nodiscard]] Box boxFrom(const Field& field);

using Operation = Result<Topology> (*)(const Call&);
using OperationTable = std::map<std::string_view, Operation>;

/// Those that add, move and remove walls and objects.
[[nodiscard]] OperationTable shapeOperations();
/// Those that change what records say.
[[nodiscard]] OperationTable propertyOperations();

}  // namespace merlon

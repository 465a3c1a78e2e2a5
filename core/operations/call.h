#pragma once

#include <map>

#include "core/edit/terrain/outdoors.h"
#include "core/formats/json/fields.h"
#include "core/formats/refusal.h"
#include "core/operations/operations.h"
#include "core/scene/assets.h"
#include "core/scene/facts.h"
#include "core/topology/queries.h"

namespace merlon {

/// What an operation is given, and the ways in which operations name things by place.
/// Naming something that is not there throws a `Refusal`.
struct Call {
    JsonFields& in;
    const Topology& topology;
    const Assets& assets;
    const OperationContext& context;

    [[nodiscard]] const Level& level() const { return topology.level(); }
    [[nodiscard]] GameFacts facts() const { return factsOf(assets); }

    /// Each takes one point or a list of points, and gives for each the sector there, or what is nearest to it.
    /// Objects may be given by a name instead. For sectors, a point with a height means the slab that is there.
    [[nodiscard]] std::vector<SectorId> sectors(const JsonField& at) const;
    [[nodiscard]] std::vector<WallSide> sides(const JsonField& at) const;
    [[nodiscard]] std::vector<WallId> walls(const JsonField& at) const;
    [[nodiscard]] std::vector<VertexId> vertices(const JsonField& at) const;
    [[nodiscard]] std::vector<ObjectId> objects(const JsonField& at) const;

    /// What the fields `sectors`, `walls`, `vertices`, `objects` and `box` name. At least one must be there.
    [[nodiscard]] Selection selection() const;
    /// The surfaces at `at`: the one that `part` names, else all that the wall shows on that side.
    [[nodiscard]] std::vector<Item> surfaces() const;
    /// The floors of the sectors at `at`, or their ceilings when `part` says so.
    [[nodiscard]] std::vector<Item> flats() const;
    /// What `as` says that a stroke on open ground is to make.
    [[nodiscard]] Outdoors outdoors() const;

    /// The absolute path that a name means. Naming a file trusts it.
    [[nodiscard]] std::string pathOf(const JsonField& name) const;
    void warn(const std::string& path, const std::string& text) const;
    /// A file that an operation names.
    struct File {
        std::string path;
        std::string bytes;
        /// In lower case, without the dot.
        [[nodiscard]] std::string extension() const;
    };
    [[nodiscard]] File file(const JsonField& name) const;

    /// The field's value, or the fallback when it is missing.
    template <class Value>
    [[nodiscard]] Value valueOr(std::string_view key, Value fallback) const {
        in.read(key, fallback);
        return fallback;
    }
};

/// [x0, y0, x1, y1]
[[nodiscard]] Box boxFrom(const JsonField& field);

using Operation = Result<Topology> (*)(const Call&);
using OperationTable = std::map<std::string_view, Operation>;

/// Those that add, move and remove walls and objects.
[[nodiscard]] OperationTable shapeOperations();
/// Those that change what records say.
[[nodiscard]] OperationTable propertyOperations();

/// Those that build stairs, doors and the like, and reshape what is there.
[[nodiscard]] OperationTable buildingOperations();
/// Those that turn, copy and paste.
[[nodiscard]] OperationTable fragmentOperations();
[[nodiscard]] OperationTable textureOperations();

[[nodiscard]] OperationTable objectOperations();
[[nodiscard]] OperationTable terrainOperations();
/// Those that add slabs, water and the parts of houses.
[[nodiscard]] OperationTable slabOperations();
[[nodiscard]] OperationTable bitmapOperations();
[[nodiscard]] OperationTable problemOperations();
/// Those that say what the level is for.
[[nodiscard]] OperationTable gameOperations();

/// Reads the fields of `set-sector`.
void readSector(const Call& call, Sector& sector);
/// From `thing`, `model`, `sprite` or `object`, and the fields that `set-object` takes too.
[[nodiscard]] Object newObject(const Call& call);
/// Adds, changes and removes what `components` names.
void readComponents(const Call& call, Object& object);

}  // namespace merlon

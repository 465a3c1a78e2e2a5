#pragma once

#include <span>
#include <variant>

#include "core/level/feature.h"
#include "core/level/records.h"

namespace merlon {

/// How a field's value is read, checked and shown, where its type does not say.
enum class FieldKind : std::uint8_t {
    Plain,
    /// A `Name` for which "-" is none, and that the inspector shows as a picture.
    WallTexture,
    FlatTexture,
    /// In an operation it may be "free", for the lowest that the level does not use.
    Tag,
};

/// When the level file has the field.
enum class Presence : std::uint8_t {
    /// Unless it has the record's default.
    WhenSet,
    Always,
    /// Always, and a file without it is refused.
    Required,
};

/// Where the inspector puts a field that has a label.
enum class FieldGroup : std::uint8_t {
    Heights,
    Main,
    /// Shown only where there is terrain, or something that was made for it.
    Outdoors,
};

/// Points to one field in any record of its kind.
template <class Record, class Type>
struct Member {
    Type& (*in)(Record&);
    const Type& (*of)(const Record&);
};

/// All that is known of one field of a record, declared once. The level file, the `set-` operations, the inspector and
/// the list of what a WAD loses all go by these; docs/contributing.md shows how to add one.
template <class Record>
struct FieldDescriptor {
    template <class... Types>
    using AnyMemberOf = std::variant<Member<Record, Types>...>;

    /// In the level file and in operations.
    std::string_view key;
    AnyMemberOf<double, int, bool, Name, Point, std::optional<Plane>, Scale, ActionArguments, Flags, VertexId, SideId,
                SectorId, ObjectId, TerrainId, InstanceId, Slab::Kind>
        member;
    /// Its key in UDMF, or the first of several. Empty for a field that no WAD can hold.
    std::string_view udmfName;
    FieldKind kind = FieldKind::Plain;
    Presence presence = Presence::WhenSet;
    /// Whether the record's `set-` operation takes it. The others have edits of their own, which keep the level sound.
    bool isSettable = true;
    /// A number is refused beyond this, either way.
    double limit = 1e9;
    /// The name of each bit of `Flags`, lowest first.
    std::span<const std::string_view> bitNames;
    /// The name of each value of an enumeration.
    std::span<const std::string_view> choices;
    /// For a number that takes more than an assignment to change.
    void (*change)(Record&, double) = nullptr;

    /// Empty for a field that the inspector leaves out, or gives a control of its own.
    std::string label;
    std::string tip;
    FieldGroup group = FieldGroup::Main;
    /// The inspector leaves it out for a game without this.
    Feature needs = Feature::Any;
    double step = 1;
    /// The inspector holds a typed number within these.
    double least = -limit;
    double most = limit;
    /// What it is called among the properties that can be copied. Fields with one name go together, and one without
    /// any stays behind.
    std::string copiedAs;

    /// Whether the record's value is not that of a new record.
    [[nodiscard]] bool isSetIn(const Record& record) const {
        static const Record blank;
        return std::visit([&](const auto& own) { return own.of(record) != own.of(blank); }, member);
    }
};

/// In the order of the level file. There are some for `Vertex`, `Wall`, `Side`, `Sector`, `Slab`, `Object` and `Thing`.
/// Extras and components are open sets of keys, and so have none.
template <class Record>
[[nodiscard]] const std::vector<FieldDescriptor<Record>>& fieldsOf();
template <>
const std::vector<FieldDescriptor<Vertex>>& fieldsOf();
template <>
const std::vector<FieldDescriptor<Wall>>& fieldsOf();
template <>
const std::vector<FieldDescriptor<Side>>& fieldsOf();
template <>
const std::vector<FieldDescriptor<Sector>>& fieldsOf();
template <>
const std::vector<FieldDescriptor<Slab>>& fieldsOf();
template <>
const std::vector<FieldDescriptor<Object>>& fieldsOf();
template <>
const std::vector<FieldDescriptor<Thing>>& fieldsOf();

}  // namespace merlon

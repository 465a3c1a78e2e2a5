#include "core/level/fields.h"

#include "core/base/words.h"

namespace merlon {
namespace {

/// The field at the end of a path of members, such as a sector's floor's height.
template <class Record, auto... Path>
auto memberAt() {
    using Type = std::remove_reference_t<decltype((std::declval<Record&>().*....*Path))>;
    return Member<Record, Type>{[](Record& record) -> Type& { return (record.*....*Path); },
                                [](const Record& record) -> const Type& { return (record.*....*Path); }};
}

template <Flat Sector::*Which>
FieldDescriptor<Sector> heightField(std::string_view key, std::string_view udmfName, const std::string& label) {
    return {.key = key,
            .member = memberAt<Sector, Which, &Flat::height>(),
            .udmfName = udmfName,
            .presence = Presence::Required,
            .limit = kHeightRange,
            .change = [](Sector& sector, double height) { (sector.*Which).moveTo(height); },
            .label = label,
            .group = FieldGroup::Heights,
            .step = 8,
            .least = -1e9,
            .most = 1e9,
            .copiedAs = label};
}

}  // namespace

template <>
const std::vector<FieldDescriptor<Vertex>>& fieldsOf() {
    static const std::vector<FieldDescriptor<Vertex>> fields{
        {.key = "at",
         .member = memberAt<Vertex, &Vertex::at>(),
         .udmfName = "x",
         .presence = Presence::Required,
         .isSettable = false},
        {.key = "from-nodes", .member = memberAt<Vertex, &Vertex::fromNodes>(), .isSettable = false},
    };
    return fields;
}

template <>
const std::vector<FieldDescriptor<Wall>>& fieldsOf() {
    static const std::vector<FieldDescriptor<Wall>> fields{
        {.key = "from",
         .member = memberAt<Wall, &Wall::from>(),
         .udmfName = "v1",
         .presence = Presence::Required,
         .isSettable = false},
        {.key = "to",
         .member = memberAt<Wall, &Wall::to>(),
         .udmfName = "v2",
         .presence = Presence::Required,
         .isSettable = false},
        {.key = "front", .member = memberAt<Wall, &Wall::front>(), .udmfName = "sidefront", .isSettable = false},
        {.key = "back", .member = memberAt<Wall, &Wall::back>(), .udmfName = "sideback", .isSettable = false},
        {.key = "flags",
         .member = memberAt<Wall, &Wall::flags>(),
         .udmfName = "blocking",
         .isSettable = false,
         .bitNames = kWallFlagNames,
         .copiedAs = tr("Flags")},
        {.key = "instance", .member = memberAt<Wall, &Wall::instance>(), .isSettable = false},
        {.key = "closed",
         .member = memberAt<Wall, &Wall::closed>(),
         .label = tr("Closed"),
         .tip = tr("Solid, though it has a sector on each side: a building's outer wall"),
         .group = FieldGroup::Outdoors},
        {.key = "tag",
         .member = memberAt<Wall, &Wall::tag>(),
         .udmfName = "id",
         .kind = FieldKind::Tag,
         .isSettable = false,
         .copiedAs = tr("Tag")},
        {.key = "special",
         .member = memberAt<Wall, &Wall::action, &Action::special>(),
         .udmfName = "special",
         .copiedAs = tr("Action")},
        {.key = "args",
         .member = memberAt<Wall, &Wall::action, &Action::args>(),
         .udmfName = "arg0",
         .copiedAs = tr("Action")},
    };
    return fields;
}

template <>
const std::vector<FieldDescriptor<Side>>& fieldsOf() {
    static const std::vector<FieldDescriptor<Side>> fields{
        {.key = "sector",
         .member = memberAt<Side, &Side::sector>(),
         .udmfName = "sector",
         .presence = Presence::Required,
         .isSettable = false},
        {.key = "upper",
         .member = memberAt<Side, &Side::upper>(),
         .udmfName = "texturetop",
         .kind = FieldKind::WallTexture,
         .label = tr("Upper"),
         .copiedAs = tr("Textures")},
        {.key = "middle",
         .member = memberAt<Side, &Side::middle>(),
         .udmfName = "texturemiddle",
         .kind = FieldKind::WallTexture,
         .label = tr("Middle"),
         .copiedAs = tr("Textures")},
        {.key = "lower",
         .member = memberAt<Side, &Side::lower>(),
         .udmfName = "texturebottom",
         .kind = FieldKind::WallTexture,
         .label = tr("Lower"),
         .copiedAs = tr("Textures")},
        {.key = "offset-x",
         .member = memberAt<Side, &Side::offsetX>(),
         .udmfName = "offsetx",
         .label = tr("Offset X"),
         .copiedAs = tr("Offsets")},
        {.key = "offset-y",
         .member = memberAt<Side, &Side::offsetY>(),
         .udmfName = "offsety",
         .label = tr("Offset Y"),
         .copiedAs = tr("Offsets")},
    };
    return fields;
}

template <>
const std::vector<FieldDescriptor<Sector>>& fieldsOf() {
    static const std::vector<FieldDescriptor<Sector>> fields{
        heightField<&Sector::floor>("floor", "heightfloor", tr("Floor height")),
        {.key = "floor-texture",
         .member = memberAt<Sector, &Sector::floor, &Flat::texture>(),
         .udmfName = "texturefloor",
         .kind = FieldKind::FlatTexture,
         .label = tr("Floor"),
         .copiedAs = tr("Floor texture")},
        {.key = "floor-slope",
         .member = memberAt<Sector, &Sector::floor, &Flat::slope>(),
         .udmfName = "floorplane_a",
         .isSettable = false},
        heightField<&Sector::ceiling>("ceiling", "heightceiling", tr("Ceiling height")),
        {.key = "ceiling-texture",
         .member = memberAt<Sector, &Sector::ceiling, &Flat::texture>(),
         .udmfName = "textureceiling",
         .kind = FieldKind::FlatTexture,
         .label = tr("Ceiling"),
         .copiedAs = tr("Ceiling texture")},
        {.key = "ceiling-slope",
         .member = memberAt<Sector, &Sector::ceiling, &Flat::slope>(),
         .udmfName = "ceilingplane_a",
         .isSettable = false},
        {.key = "light",
         .member = memberAt<Sector, &Sector::light>(),
         .udmfName = "lightlevel",
         .presence = Presence::Always,
         .label = tr("Light"),
         .step = 16,
         .least = 0,
         .most = 255,
         .copiedAs = tr("Light")},
        {.key = "special",
         .member = memberAt<Sector, &Sector::special>(),
         .udmfName = "special",
         .copiedAs = tr("Effect")},
        {.key = "tag",
         .member = memberAt<Sector, &Sector::tag>(),
         .udmfName = "id",
         .kind = FieldKind::Tag,
         .copiedAs = tr("Tag")},
        {.key = "layer", .member = memberAt<Sector, &Sector::layer>(), .isSettable = false},
        {.key = "terrain", .member = memberAt<Sector, &Sector::terrain>(), .isSettable = false},
        {.key = "instance", .member = memberAt<Sector, &Sector::instance>(), .isSettable = false},
        {.key = "house", .member = memberAt<Sector, &Sector::house>(), .isSettable = false},
        {.key = "roof",
         .member = memberAt<Sector, &Sector::roof>(),
         .limit = kHeightRange,
         .label = tr("Roof rise"),
         .tip = tr("How far above the ceiling the roof is; 0 for none"),
         .group = FieldGroup::Outdoors,
         .step = 8,
         .copiedAs = tr("Roof")},
        {.key = "roof-texture",
         .member = memberAt<Sector, &Sector::roofTexture>(),
         .kind = FieldKind::FlatTexture,
         .label = tr("Roof"),
         .group = FieldGroup::Outdoors,
         .copiedAs = tr("Roof")},
        {.key = "levelling",
         .member = memberAt<Sector, &Sector::levelling>(),
         .limit = kWidestLevelling,
         .label = tr("Levelling"),
         .tip = tr("How far out the terrain is brought to the height of the floor; 0 for not at all"),
         .group = FieldGroup::Outdoors,
         .step = 32},
        {.key = "plinth",
         .member = memberAt<Sector, &Sector::plinth>(),
         .limit = kHeightRange,
         .label = tr("Plinth"),
         .tip = tr("How far the floor is above the terrain that it levels"),
         .group = FieldGroup::Outdoors,
         .step = 8},
    };
    return fields;
}

template <>
const std::vector<FieldDescriptor<Slab>>& fieldsOf() {
    static const std::vector<FieldDescriptor<Slab>> fields{
        {.key = "kind",
         .member = memberAt<Slab, &Slab::kind>(),
         .presence = Presence::Always,
         .choices = kSlabKindNames,
         .label = tr("Kind")},
        {.key = "opacity",
         .member = memberAt<Slab, &Slab::opacity>(),
         .limit = 1,
         .label = tr("Opacity"),
         .step = 0.1,
         .least = 0},
        {.key = "travel",
         .member = memberAt<Slab, &Slab::travel>(),
         .limit = kHeightRange,
         .label = tr("Travel"),
         .tip = tr("How far it goes down as a lift"),
         .step = 8,
         .least = 0},
        {.key = "shades",
         .member = memberAt<Slab, &Slab::shades>(),
         .label = tr("Lights below"),
         .tip = tr("What is under it has its light, and no sun")},
        {.key = "edge-texture",
         .member = memberAt<Slab, &Slab::edges>(),
         .kind = FieldKind::WallTexture,
         .label = tr("Edges")},
    };
    return fields;
}

template <>
const std::vector<FieldDescriptor<Object>>& fieldsOf() {
    static const std::vector<FieldDescriptor<Object>> fields{
        {.key = "name", .member = memberAt<Object, &Object::name>(), .label = tr("Name"), .needs = Feature::Entities},
        {.key = "parent", .member = memberAt<Object, &Object::parent>(), .isSettable = false},
        {.key = "at",
         .member = memberAt<Object, &Object::at>(),
         .udmfName = "x",
         .presence = Presence::Required,
         .isSettable = false},
        {.key = "height",
         .member = memberAt<Object, &Object::height>(),
         .udmfName = "height",
         .limit = kHeightRange,
         .label = tr("Height"),
         .needs = Feature::ThingHeights,
         .step = 8,
         .copiedAs = tr("Height")},
        {.key = "instance", .member = memberAt<Object, &Object::instance>(), .isSettable = false},
        {.key = "storey", .member = memberAt<Object, &Object::storey>(), .isSettable = false},
        {.key = "angle",
         .member = memberAt<Object, &Object::angle>(),
         .udmfName = "angle",
         .label = tr("Angle"),
         .step = 45,
         .copiedAs = tr("Angle")},
        {.key = "pitch",
         .member = memberAt<Object, &Object::pitch>(),
         .label = tr("Pitch"),
         .needs = Feature::Entities,
         .step = 15,
         .copiedAs = tr("Tilt and scale")},
        {.key = "roll",
         .member = memberAt<Object, &Object::roll>(),
         .label = tr("Roll"),
         .needs = Feature::Entities,
         .step = 15,
         .copiedAs = tr("Tilt and scale")},
        {.key = "scale", .member = memberAt<Object, &Object::scale>(), .copiedAs = tr("Tilt and scale")},
        {.key = "hidden", .member = memberAt<Object, &Object::hidden>()},
        {.key = "locked", .member = memberAt<Object, &Object::locked>()},
        {.key = "layer", .member = memberAt<Object, &Object::layer>(), .isSettable = false},
    };
    return fields;
}

template <>
const std::vector<FieldDescriptor<Thing>>& fieldsOf() {
    static const std::vector<FieldDescriptor<Thing>> fields{
        {.key = "type",
         .member = memberAt<Thing, &Thing::type>(),
         .udmfName = "type",
         .presence = Presence::Required,
         .isSettable = false,
         .copiedAs = tr("Type")},
        {.key = "flags",
         .member = memberAt<Thing, &Thing::flags>(),
         .udmfName = "skill1",
         .bitNames = kThingFlagNames,
         .copiedAs = tr("Flags")},
        {.key = "tag",
         .member = memberAt<Thing, &Thing::tag>(),
         .udmfName = "id",
         .kind = FieldKind::Tag,
         .copiedAs = tr("Tag")},
        {.key = "special",
         .member = memberAt<Thing, &Thing::action, &Action::special>(),
         .udmfName = "special",
         .copiedAs = tr("Action")},
        {.key = "args",
         .member = memberAt<Thing, &Thing::action, &Action::args>(),
         .udmfName = "arg0",
         .copiedAs = tr("Action")},
    };
    return fields;
}

}  // namespace merlon

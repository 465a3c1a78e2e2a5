#pragma once

#include "core/base/text.h"
#include "core/formats/json/fields.h"
#include "core/formats/json/json_line.h"
#include "core/level/fields.h"

// A record's fields to and from JSON, by their descriptors.

namespace merlon {

/// Refuses an id that is out of range.
[[nodiscard]] std::uint32_t idNumberFrom(const JsonField& json);
[[nodiscard]] Plane slopeFrom(const JsonField& json);
[[nodiscard]] ActionArguments argumentsFrom(const JsonField& json);
[[nodiscard]] std::string slopeText(const Plane& plane);
/// Without the zeros at their end.
[[nodiscard]] std::string argumentsText(const ActionArguments& arguments);

/// Throws a `Refusal` for a value that does not suit the field.
template <class Type, class Record>
[[nodiscard]] Type valueFrom(const JsonField& json, const FieldDescriptor<Record>& field) {
    if constexpr (std::is_same_v<Type, double>) {
        return json.number(field.limit);
    } else if constexpr (std::is_same_v<Type, int>) {
        return json.whole();
    } else if constexpr (std::is_same_v<Type, bool>) {
        return json.flag();
    } else if constexpr (std::is_same_v<Type, Name>) {
        return field.kind == FieldKind::Plain ? Name(json.text()) : json.texture();
    } else if constexpr (std::is_same_v<Type, Point>) {
        return json.point();
    } else if constexpr (std::is_same_v<Type, std::optional<Plane>>) {
        return slopeFrom(json);
    } else if constexpr (std::is_same_v<Type, Scale>) {
        return json.scale();
    } else if constexpr (std::is_same_v<Type, ActionArguments>) {
        return argumentsFrom(json);
    } else if constexpr (std::is_same_v<Type, Flags>) {
        return json.bits(field.bitNames);
    } else if constexpr (std::is_enum_v<Type>) {
        return static_cast<Type>(json.choice(field.choices));
    } else {
        return Type(idNumberFrom(json));
    }
}

template <class Type, class Record>
[[nodiscard]] std::string jsonOfValue(const Type& value, const FieldDescriptor<Record>& field) {
    if constexpr (std::is_same_v<Type, double> || std::is_same_v<Type, int>) {
        return numberText(value);
    } else if constexpr (std::is_same_v<Type, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_same_v<Type, Name>) {
        return jsonText(value.text());
    } else if constexpr (std::is_same_v<Type, Point>) {
        return jsonPoint(value);
    } else if constexpr (std::is_same_v<Type, std::optional<Plane>>) {
        return slopeText(value.value());
    } else if constexpr (std::is_same_v<Type, Scale>) {
        return jsonList({numberText(value[0]), numberText(value[1]), numberText(value[2])});
    } else if constexpr (std::is_same_v<Type, ActionArguments>) {
        return argumentsText(value);
    } else if constexpr (std::is_same_v<Type, Flags>) {
        return jsonBits(value, field.bitNames);
    } else if constexpr (std::is_enum_v<Type>) {
        return jsonText(field.choices[static_cast<std::size_t>(value)]);
    } else {
        return std::to_string(value.value);
    }
}

template <class Record>
void readField(const JsonField& json, const FieldDescriptor<Record>& field, Record& record) {
    std::visit([&]<class Type>(const Member<Record, Type>& own) { own.in(record) = valueFrom<Type>(json, field); },
               field.member);
}

/// Reads every field that the record has a descriptor for.
template <class Record>
void readFields(JsonFields& in, Record& record) {
    for (const FieldDescriptor<Record>& field : fieldsOf<Record>()) {
        if (field.presence == Presence::Required) {
            readField(in[field.key], field, record);
        } else if (const std::optional<JsonField> json = in.find(field.key)) {
            readField(*json, field, record);
        }
    }
}

template <class Record>
void writeFields(JsonLine& out, const Record& record) {
    for (const FieldDescriptor<Record>& field : fieldsOf<Record>()) {
        if (field.presence == Presence::WhenSet && !field.isSetIn(record)) continue;
        out.raw(field.key,
                std::visit([&](const auto& own) { return jsonOfValue(own.of(record), field); }, field.member));
    }
}

}  // namespace merlon

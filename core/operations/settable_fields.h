#pragma once

#include "core/formats/merlon/record_fields.h"
#include "core/operations/call.h"

namespace merlon {

/// A number, or "free" for the lowest that the level does not use.
[[nodiscard]] int tagFrom(const Call& call, const JsonField& json);

/// Changes each settable field that the operation gives a value for, but for the one with the key `except`.
template <class Record>
void readSettableFields(const Call& call, Record& record, std::string_view except = {}) {
    for (const FieldDescriptor<Record>& field : fieldsOf<Record>()) {
        const auto json = field.isSettable && field.key != except ? call.in.find(field.key) : std::nullopt;
        if (!json) continue;
        if (field.change) {
            field.change(record, json->number());
        } else if (field.kind == FieldKind::Tag) {
            std::get<Member<Record, int>>(field.member).in(record) = tagFrom(call, *json);
        } else {
            readField(*json, field, record);
        }
    }
}

}  // namespace merlon

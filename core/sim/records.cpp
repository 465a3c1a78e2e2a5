#include "core/sim/records.h"

#include <algorithm>

#include "core/script/value.h"

namespace merlon::sim {

std::string textOf(const Records& records) {
    std::string text;
    for (const Record& record : records) {
        for (const std::string& field : record) {
            for (const char c : field) {
                // A backslash, and the control character's letter: "\\I" for a tab.
                const bool isControl = static_cast<unsigned char>(c) < ' ';
                if (isControl || c == '\\') text += '\\';
                text += isControl ? static_cast<char>(c + '@' + (c == 28 ? ' ' : 0)) : c;
            }
            text += &field == &record.back() ? '\n' : '\t';
        }
    }
    return text;
}

Records recordsIn(std::string_view text) {
    Records records;
    Record record(1);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\n') {
            records.push_back(std::move(record));
            record = Record(1);
        } else if (text[i] == '\t') {
            record.emplace_back();
        } else if (text[i] == '\\' && i + 1 < text.size()) {
            ++i;
            record.back() += text[i] == '\\' ? text[i] : static_cast<char>(text[i] & 31);
        } else {
            record.back() += text[i];
        }
    }
    return records;
}

const std::string& textAt(const Record& record, std::size_t field) {
    static const std::string none;
    return field < record.size() ? record[field] : none;
}

double numberAt(const Record& record, std::size_t field) {
    std::string_view text = textAt(record, field);
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative ? 1 : 0);
    return std::min(script::takeNumber(text).value_or(0), 1e9) * (isNegative ? -1 : 1);
}

std::string fieldOf(double number) { return script::textOf(number); }

bool isCarried(const Record& record) {
    constexpr std::string_view kKinds = " health counter weapon holding item form variable ";
    return kKinds.find(' ' + textAt(record, 0) + ' ') != std::string_view::npos;
}

}  // namespace merlon::sim
